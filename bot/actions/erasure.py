"""Taking one person out of a campaign, for `/privacy`."""

from bot.actions.action import action
from bot.actions.characters import discard
from bot.actions.journal_changes import Erased
from bot.actions.member import Member
from bot.actions.runner import ActionRunner
from bot.rules.engine import sessions
from bot.rules.state.erasure import Leaver
from bot.storage import journal
from bot.text.wording import listed

_NEW_GM = "A member with Manage Server names one with /campaign gm replace."
_AT_A_TIME = 40  # Entries of the log.


def losses(member: Member) -> list[str]:
    """What an erasure would cost this campaign, for the question that comes first."""
    scene, name = member.scene, member.scene.settings.name
    owned = [hero.name for hero in scene.heroes if hero.owner == member.user]
    other_gms = [gm for gm in scene.settings.gms if gm != member.user]
    if not other_gms and len(owned) == len(scene.heroes):
        return [f"{name} has nobody else, so it is deleted, with its foes, encounters and log."]
    lines = []
    if owned:
        lines.append(f"{name} loses {listed(owned, most=5)}, with their abilities and items.")
    if member.is_gm and not other_gms:
        lines.append(f"{name} is left with no GM. To keep one, use /campaign gm there first.")
    return lines


async def thin_the_log(runner: ActionRunner, campaign: int, user: int) -> None:
    """Before `erase`: most of the log, in pieces, so that other tables play in between."""

    def plan(member: Member) -> tuple[Leaver, list[int]]:
        owned = [hero.id for hero in member.scene.heroes if hero.owner == user]
        return journal.erasable_early(member.journal.db, campaign, user, owned)

    leaver, entries = await runner.read(campaign, user, plan)
    for at in range(0, len(entries), _AT_A_TIME):
        batch = entries[at : at + _AT_A_TIME]
        await runner.database.write(journal.erase_from, campaign, leaver, batch)


@action("an erasure", undo="clear")
def erase(member: Member) -> Erased:
    """Take out the person and their characters. Its own journal entry goes too."""
    assert member.user
    scene, settings = member.scene, member.scene.settings
    owned = [hero for hero in scene.heroes if hero.owner == member.user]
    for hero in owned:
        discard(member, hero)
    for hero in scene.heroes:
        if hero.borrower == member.user:
            hero.borrower = None
    settings.gms = [gm for gm in settings.gms if gm != member.user]
    settings.active.pop(member.user, None)
    former = member.journal.former_characters(member.user)
    sessions.forget(scene, member.user, [*former, *(hero.id for hero in owned)])
    scene.events.clear()
    scene.say("A member erased their data, so earlier actions can no longer be undone.")
    if owned:
        scene.say("Their characters have left the campaign.")
    if not settings.gms:
        scene.say(f"This campaign now has no GM. {_NEW_GM} Everything else is as it was.")
    return Erased([hero.id for hero in owned])
