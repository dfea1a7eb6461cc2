"""Taking one person out of a campaign, for `/privacy`."""

from bot.actions.core.action import action
from bot.actions.core.journal_changes import Erased
from bot.actions.core.member import Member
from bot.actions.prep.characters import discard
from bot.actions.runtime.runner import ActionRunner
from bot.rules.engine.campaign import sessions
from bot.storage import campaigns, erasure
from bot.text.refusal import Stale
from bot.text.wording import listed

_NEW_GM = "A member with Manage Server names one with /campaign gm replace."
_AT_A_TIME = 40  # Entries of the log.


def is_alone(member: Member) -> bool:
    """Whether the campaign holds nothing of anyone else's, and so goes with them."""
    return campaigns.members(member.journal.db, member.journal.campaign) <= {member.user}


def losses(member: Member) -> list[str]:
    """What an erasure would cost this campaign, for the question that comes first."""
    scene, name = member.scene, member.scene.settings.name
    if is_alone(member):
        return [f"{name} has nobody else, so it is deleted, with its foes, encounters and log."]
    lines = []
    if owned := [hero for hero in scene.heroes if hero.owner == member.user]:
        names = listed((hero.name for hero in owned), most=5)
        lines.append(f"{name} loses {names}, with their abilities and items.")
    if lent := [hero.name for hero in owned if hero.borrower]:
        lines.append(
            f"Others play {listed(lent, most=5)}. To leave a character with its player, "
            "first give it to them with /character edit field:owner."
        )
    if scene.settings.gms == [member.user]:
        lines.append(f"{name} is left with no GM. To keep one, use /campaign gm there first.")
    return lines


async def thin_the_log(runner: ActionRunner, campaign: int, user: int) -> None:
    """Before `erase`: the log, in pieces, so that other tables play in between."""
    database = runner.database
    leaver = await database.run(erasure.leaver, campaign, user)
    entries = await database.run(erasure.with_traces, campaign, leaver)
    for at in range(0, len(entries), _AT_A_TIME):
        await database.write(erasure.erase_from, campaign, leaver, entries[at : at + _AT_A_TIME])


@action("an erasure", undo="clear")
def erase(member: Member) -> Erased:
    """Take out the person and their characters. Its own journal entry goes too."""
    assert member.user
    scene, settings = member.scene, member.scene.settings
    db, campaign = member.journal.db, member.journal.campaign
    if member.user not in campaigns.members(db, campaign):
        raise Stale("That is already erased.")
    owned = [hero for hero in scene.heroes if hero.owner == member.user]
    scene.must_finish = scene.unwatched = True  # Nothing of this is told.
    for hero in owned:
        discard(member, hero)
    scene.unwatched = False
    for hero in scene.heroes:
        if hero.borrower == member.user:
            hero.borrower = None
    settings.gms = [gm for gm in settings.gms if gm != member.user]
    settings.active.pop(member.user, None)
    sessions.forget(scene, member.user, list(erasure.leaver(db, campaign, member.user).creatures))
    scene.say("A member erased their data, so earlier actions can no longer be undone.")
    if owned:
        scene.say("Their characters have left the campaign.")
    if not settings.gms:
        scene.say(f"This campaign now has no GM. {_NEW_GM} Everything else is as it was.")
    return Erased()
