"""Solo play: the steps between fights, which any player may take."""

from bot.actions.core.action import action
from bot.actions.core.build_batch import Wanted
from bot.actions.core.member import Member
from bot.actions.play import health
from bot.actions.prep import edits, fights
from bot.rules.autoplay.foe_pool import Lineup
from bot.rules.autoplay.risk import Risk
from bot.rules.engine.battlefield.layout import READY_MADE
from bot.rules.engine.campaign import items, loot, solo
from bot.rules.state.downtime import Solo
from bot.rules.state.prep import Squad
from bot.text import limits
from bot.text.names import by_name
from bot.text.refusal import Refusal, Stale

_LADDER: tuple[Risk, ...] = ("easy", "fair", "fair", "hard", "hard", "hard", "deadly")


@action("/campaign solo", gm=True)
def switch(member: Member, on: bool) -> None:
    scene = member.scene
    if on == bool(scene.downtime.solo):
        how = "off:true ends it" if on else "With no option, this command starts it"
        raise Refusal(f"Solo play is already {'on' if on else 'off'}. {how}.")
    scene.downtime.solo = Solo() if on else None
    orders = {"auto": on or None, "brace": False if on else None}
    scene.settings.foe_orders = scene.settings.foe_orders.model_copy(update=orders)
    if on:
        scene.say("Solo play is on: the foes play themselves, and the players run the table.")
    else:
        scene.say("Solo play is off. The GM runs the table and the foes again.")


def due(member: Member, step: solo.Step) -> Solo:
    """How solo play stands, provided that this member may take that step now."""
    member.require_gm_unless_solo()
    if member.scene.combat:
        raise Stale("A fight is on. /help has your next step.")
    if not (state := member.scene.downtime.solo) or step not in solo.steps(member.scene):
        raise Stale("That step is past. /help has the next one.")
    return state


@action("Loot")
def search(member: Member) -> None:
    """A hero who is alone needs no stash."""
    due(member, "loot")
    scene = member.scene
    finds = [each for each in scene.downtime.loot if each.at_hand]
    first, *others = items.sharers(scene.party)
    loot.find(scene, finds, None if others else first)


@action("/rest")
def rest(member: Member) -> None:
    """For as many nights as the worst hurt needs."""
    due(member, "rest").rested = True
    scene = member.scene
    nights = max(map(scene.game.recovery.nights_to_mend, scene.party))
    health.rest_together(scene, scene.party, None, min(nights, limits.NIGHTS))


@action("a level")
def level_up(member: Member) -> None:
    due(member, "level").levels -= 1
    for hero in solo.can_rise(member.scene):
        edits.gain_level(member, hero)


def next_fight(member: Member) -> Wanted:
    """Of the ready-made foes alone, since the bestiary is the GM's secret."""
    state, scene = due(member, "fight"), member.scene
    if not any(hero.up for hero in scene.party):
        raise Refusal("No hero is standing. Rest first, or make another with /character create.")
    risk = _LADDER[min(state.rung, len(_LADDER) - 1)]
    zones = [*READY_MADE.values()][state.wins % len(READY_MADE)]
    rows, met = scene.fight_rows(), tuple(state.met)
    return Wanted(scene.game.key, rows, risk, (), None, "ready-made", zones, met)


@action("/combat start")
def start(member: Member, foes: Lineup, zones: str) -> None:
    due(member, "fight")
    sheets = by_name(member.scene.game.stock.foes)
    squads = [Squad.of(sheets[name].model_copy(deep=True), count=count) for name, count in foes]
    fights.start_against(member, squads, zones)
