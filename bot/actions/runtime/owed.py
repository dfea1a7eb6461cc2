"""Who must be told of an action, besides the one who took it."""

from bot.actions.core.action import Origin
from bot.actions.core.entropy import stamp
from bot.rules.engine.core.game import Scene
from bot.rules.engine.player_view import PlayerView
from bot.storage.outbox import TABLE, Kind, Owed


def messages(origin: Origin, scene: Scene, *, moved: bool) -> list[Owed]:
    opened = scene.waiting_on if moved else 0

    def owe(kind: Kind, user: int) -> Owed:
        interaction = None if kind == "picker" else origin.interaction
        return Owed(origin.campaign, kind, user, interaction, opened, stamp())

    audiences = {event.audience for event in scene.events if not event.gathered}
    owed = []
    if not origin.channel and (moved or "table" in audiences):
        owed.append(owe("public", TABLE))
    # A GM who acts is shown the secrets in the reply.
    if audiences & {"gm", "secret"} and origin.user not in scene.settings.gms:
        owed += [owe("secret", gm) for gm in scene.settings.gms]
    if moved and scene.combat and scene.combat.declaring:
        # One who plays solo has Declare under the reply, and would get a DM with every round.
        spared = origin.user if scene.downtime.solo and origin.channel else None
        owed += [owe("picker", user) for user in _pickers(scene, origin.user) if user != spared]
    return owed


def _pickers(scene: Scene, actor: int | None) -> list[int]:
    """A GM who is at the table picks for the foes, and the other GMs are left in peace."""
    gms = scene.settings.gms
    for_foes = [actor] if actor and actor in gms else gms
    users = []
    for creature in PlayerView(scene).awaited:
        users += [creature.player] if creature.player else for_foes
    return list(dict.fromkeys(users))
