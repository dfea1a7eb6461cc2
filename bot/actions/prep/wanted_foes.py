"""From what a GM typed to the squads that it stands for, in a fight or in an encounter."""

from dataclasses import dataclass, replace

from bot.actions.core.finding import read_creature_name
from bot.actions.core.member import Member
from bot.rules.engine.battlefield import layout
from bot.rules.engine.campaign import encounters
from bot.rules.state.creature import Creature, FoeRole
from bot.rules.state.prep import LAST_WAVE, SAY, Squad
from bot.sheets import fields
from bot.text import limits
from bot.text.cleaning import clean, name_key
from bot.text.names import (
    exact,
    find,
    head,
    refuse_typo,
)
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import quote

AN_ENCOUNTER = " (encounter)"  # Tells an encounter from a foe of the same name.


@dataclass(frozen=True)
class Wanted:
    """What a GM typed to ask for foes."""

    name: str
    count: int = 1
    level: int | None = None
    stats: str | None = None
    role: FoeRole | None = None
    hidden: bool = False
    round: int | None = None
    say: str | None = None
    zone: str | None = None

    @property
    def has_numbers(self) -> bool:
        return bool(self.stats) or self.level is not None


def zone_meant(member: Member, typed: str | None, zones: str) -> str:
    """The one that was meant, of a battlefield's line."""
    if typed and not zones:
        raise Refusal(
            "There is no battlefield to have that zone. Give it one first, or leave zone out."
        )
    return layout.read(member.scene.game.vocabulary, zones).named(typed) if typed else ""


def squad(member: Member, wanted: Wanted, zones: str) -> tuple[Squad[Creature], list[str]]:
    """Foes from the bestiary, or made up on the spot, and the fields that were typed for them."""
    wanted = _in_the_singular(member, wanted)
    scene, name = member.scene, wanted.name
    within(wanted.count, 1, limits.COMBATANTS, "The count")
    if wanted.round is not None:
        within(wanted.round, 1, LAST_WAVE, "The round")
    if len(say := clean(wanted.say or "")) > SAY:
        raise Refusal(f"say can have at most {SAY} characters; that has {len(say)}.")
    known = encounters.foe_names(scene, name)
    present = {each.group: each for each in scene.combatants if each.group}
    # With numbers of its own, a short name is a new foe and not the start of a saved one.
    saved = exact(name, known)
    kin = None if saved or wanted.has_numbers else exact(name, present)
    if not (saved or kin or wanted.has_numbers):
        saved = find(name, known, "saved foe")
    if saved:
        sheet = encounters.choose_foe(scene, saved)
    elif kin:  # Reinforcements are like those already in the fight.
        sheet = kin.fresh()
    else:
        sheet = scene.game.creature(name=read_creature_name(head(name)), role="foe")
        if not wanted.has_numbers:
            _flag_unknown(member, sheet.name, [*known, *encounters.encounter_names(scene, name)])
    typed = fields.fill(sheet, wanted.stats, level=wanted.level)
    becomes = sheet.becomes
    check_form(member, sheet)
    made = Squad.of(
        sheet,
        count=wanted.count,
        role=wanted.role,
        hidden=wanted.hidden,
        round=wanted.round or 0,
        say=say,
        zone=zone_meant(member, wanted.zone, zones),
        linked=not (kin or wanted.has_numbers) and sheet.becomes == becomes,
    )
    return made, typed


def _in_the_singular(member: Member, wanted: Wanted) -> Wanted:
    """`2 Goblins` is two of the saved Goblin."""
    count, name = encounters.count_and_name(member.scene, head(wanted.name))
    several = count != 1 or (wanted.count != 1 and not wanted.has_numbers)
    if not several or not (saved := encounters.whole_name(member.scene, name)):
        if count != 1 and wanted.count == 1:
            hint = f"That is one foe, called {head(wanted.name)}. For several, give count."
            member.scene.say(hint, style="aside", to="actor")
        return wanted
    if count != 1 and wanted.count not in (1, count):
        raise Refusal(f"The name says {count}, and count says {wanted.count}. Give one of them.")
    return replace(wanted, name=saved, count=wanted.count if count == 1 else count)


def check_form(member: Member, foe: Creature) -> None:
    """Complete the name in `becomes`, or warn while the GM can still mend it."""
    if not foe.becomes:
        return
    if foe.is_hero:
        raise Refusal("Only a foe becomes another in place of defeat. Leave becomes out.")
    names = encounters.foe_names(member.scene, foe.becomes)
    typed, found = foe.becomes, find(foe.becomes, {name: name for name in names}, "saved foe")
    foe.becomes = found or typed
    if not found:
        missing = f"{foe.name} is to become {quote(typed)}, but no saved foe has that name yet."
        member.scene.say(missing, to="actor")
    elif name_key(found) != name_key(typed):
        member.scene.say(f"{quote(typed)} is taken to mean {found}.", style="aside", to="actor")


def _flag_unknown(member: Member, name: str, known: list[str]) -> None:
    others = [each for each in known if name_key(each) != name_key(name)]  # Not its encounter.
    refuse_typo(name, others, "For a new foe, give a level or stats.")
    member.scene.say(
        f"No foe is saved as {name}, so it has a blank level 1 sheet. If that was a slip, /undo.",
        to="actor",
    )


def _encounter_meant(member: Member, wanted: Wanted) -> str | None:
    """Only a whole name means an encounter, and a foe of the same name comes first."""
    scene, name = member.scene, head(wanted.name)
    if name.endswith(AN_ENCOUNTER):
        return name.removesuffix(AN_ENCOUNTER)
    present = {each.group: each.group for each in scene.combatants if each.group}
    foe = exact(name, encounters.foe_names(scene, name) | present)
    if foe or wanted.has_numbers:
        return None
    return exact(name, encounters.encounter_names(scene, name))


def encounter_squads(member: Member, wanted: Wanted, zones: str) -> list[Squad[Creature]]:
    """Those of the encounter that was asked for. There are none if it was a foe."""
    if not (name := _encounter_meant(member, wanted)):
        return []
    if replace(wanted, hidden=False, zone=None) != Wanted(wanted.name):
        raise Refusal(f"{name} is an encounter, which comes as it was prepared, or hidden.")
    squads = encounters.squads_of(member.scene, name)
    for each in squads:
        each.hidden |= wanted.hidden
        each.zone = zone_meant(member, wanted.zone, zones) or each.zone
    return squads
