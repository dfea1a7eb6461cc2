"""Lasting Injuries: rolling them, their dice on checks, and treating them."""

import re
from typing import Literal

from bot.rules.engine.core import choices
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.plans import Mod
from bot.rules.engine.core.reports import report
from bot.rules.engine.rolling.rolls import roll_mods, show
from bot.rules.games.king.sheet import Injury, KingCreature, KingScene
from bot.rules.games.king.tables import INJURIES, WOUND_TYPES, InjuryRow, InjuryTable
from bot.rules.state.facts import Injured, InjuryRemoved
from bot.rules.state.model import many
from bot.text.cleaning import plain
from bot.text.names import choose, choose_word, exact, find, head, split_list
from bot.text.numbers import as_number, means_all, within
from bot.text.refusal import Refusal, Stale
from bot.text.wording import listed, quote

ROLL_TWICE = 20
OF_WOUNDS: tuple[InjuryTable, ...] = ("wound", "trauma", "burn", "corruption")
TABLES: dict[str, InjuryTable] = {name: name for name in INJURIES}
LITANIES = {row.litany: row.litany for rows in INJURIES.values() for row in rows if row.litany}
ROWS = {
    row.name: Injury(table=table, row=number)
    for table, rows in INJURIES.items()
    for number, row in enumerate(rows, 1)
    if row.treatment
}


def row_of(injury: Injury) -> InjuryRow:
    return INJURIES[injury.table][injury.row - 1]


def describe(injury: Injury) -> str:
    row = row_of(injury)
    rested = f", rested {injury.rests}" if injury.rests and row.rests else ""
    return str(row) + rested + (f", {injury.miracles} done" if injury.miracles else "")


def from_wound(scene: KingScene, who: KingCreature, kind: str) -> None:
    """The last slot has filled. The GM may then change the table, or skip it."""
    table = WOUND_TYPES.get(kind, "wound")
    rows = _roll(scene, who, table)
    choice = InjuryChoice(kind="injury", owner=who.id, table=table, rows=rows, for_gm=True)
    choices.ask(
        scene, choice, who, f"'s injury is from the {table} table. Does another fit better?"
    )


def roll(scene: KingScene, who: KingCreature, table: str) -> None:
    chosen = choose_word(table or "wound", [*TABLES, "mixed"], "injury table")
    _roll(scene, who, TABLES.get(chosen) or _mixed(scene))


def _mixed(scene: KingScene) -> InjuryTable:
    rolled = roll_mods(scene, [Mod("", 1, 4)])
    show(scene, None, rolled, "A mixed cause", outcome=OF_WOUNDS[rolled.total - 1], style="brief")
    return OF_WOUNDS[rolled.total - 1]


def _roll(scene: KingScene, who: KingCreature, table: InjuryTable) -> list[int]:
    plain_d20 = table == "disease" or scene.rules.injury_roll == "d20"
    mods = [Mod("", 1, 20)] if plain_d20 else [Mod("", 1, 4), Mod("Tier", who.tier)]
    rows: list[int] = []
    wanted = 1
    while len(rows) < wanted:
        rolled = roll_mods(scene, mods)
        twice = rolled.total == ROLL_TWICE and table != "disease"
        outcome = ("Roll twice" if wanted == 1 else "Rerolled") if twice else ""
        show(scene, who, rolled, f"Lasting Injury, {table} table", outcome=outcome, style="brief")
        if twice:
            wanted = 2
        else:
            rows.append(rolled.total)
            _suffer(scene, who, Injury(table=table, row=rolled.total))
    return rows


def _suffer(scene: KingScene, who: KingCreature, injury: Injury) -> None:
    # The oldest makes way on a full sheet, so that a wound is never refused.
    who.injuries = [*who.injuries[-99:], injury]
    report(scene, who, Injured(name=row_of(injury).name, description=str(row_of(injury))))


class InjuryChoice(Choice):
    kind: Literal["injury"]
    table: InjuryTable
    rows: list[int] = many(2)

    summary = "which table an injury comes from"

    @property
    def lasts(self) -> choices.Lasts:
        return "rest"

    def options(self, scene: KingScene) -> list[Option]:
        others = {f"{table}": table.title() for table in OF_WOUNDS if table != self.table}
        others |= {"mixed": "Mixed cause", "skip": "Skip injury"}
        return [Option(key, label, gm_only=True) for key, label in others.items()]

    def answer(self, scene: KingScene, key: str | None) -> None:
        if not key:
            return
        who = scene[self.owner]
        for row in self.rows:
            if (injury := Injury(table=self.table, row=row)) in who.injuries:
                _clear(scene, who, injury)
        if key != "skip":
            self.table = TABLES.get(key) or _mixed(scene)
            for row in self.rows:
                _suffer(scene, who, Injury(table=self.table, row=row))


def add(scene: KingScene, who: KingCreature, name: str, table: str) -> None:
    """Any row, by its name or by its table and number."""
    if (number := as_number(name)) is None:
        _suffer(scene, who, _named(name, table))
        return
    if not table:
        raise Refusal(f"Row {number} of which table? Give table as well.")
    chosen = choose(table, TABLES, "injury table")
    last = ROLL_TWICE if chosen == "disease" else ROLL_TWICE - 1
    _suffer(scene, who, Injury(table=chosen, row=within(number, 1, last, "The row")))


def _named(name: str, table: str) -> Injury:
    if not table:
        return choose(name, ROWS, "injury").model_copy()
    chosen = choose(table, TABLES, "injury table")
    rows = {row_name: each for row_name, each in ROWS.items() if each.table == chosen}
    if (injury := exact(name, ROWS)) and injury.table != chosen:
        found = row_of(injury).name
        raise Refusal(f"{found} is on the {injury.table} table, not {chosen}. Leave table out.")
    return choose(name, rows, f"injury on the {chosen} table").model_copy()


def _carried(who: KingCreature, name: str) -> Injury:
    if not who.injuries:
        raise Refusal(f"{who.name} has no injuries.")
    return choose(
        name, {row_of(each).name: each for each in who.injuries}, f"injury of {who.name}'s"
    )


def remove(scene: KingScene, who: KingCreature, name: str) -> None:
    _clear(scene, who, _carried(who, name))


def _clear(scene: KingScene, who: KingCreature, injury: Injury) -> None:
    who.injuries.remove(injury)
    report(scene, who, InjuryRemoved(name=row_of(injury).name))


def treat(
    scene: KingScene, who: KingCreature, name: str, medicine: int | None, litany: str
) -> None:
    injury = _carried(who, name)
    row = row_of(injury)
    if medicine is None and not litany:
        raise Refusal(f"Give a medicine result or a litany. {row.name} needs {row.treatment}.")
    sung = choose(re.sub("(?i)^litany:? ", "", litany), LITANIES, "litany") if litany else None
    if row.medicine and medicine is not None and medicine >= row.medicine:
        _clear(scene, who, injury)
    elif sung == row.litany:
        _apply_litany(scene, who, injury)
    else:
        tried = listed(
            filter(None, [sung, "" if medicine is None else f"Medicine {medicine}"]), "or"
        )
        scene.tell("not_mended", who, tried=tried, name=row.name, treatment=row.treatment)


def cures(who: KingCreature) -> list[Option]:
    """A key holds the miracles so far, so that a double tap is not two of them."""
    found = {}
    for injury in who.injuries:
        row, key = row_of(injury), f"{injury.table}.{injury.row}.{injury.miracles}"
        if row.medicine:
            found[f"medicine {key}"] = f"Treat {row.name}: Medicine {row.medicine}+"
        if row.litany:
            step = f" ({injury.miracles + 1} of {row.miracles})" if row.miracles > 1 else ""
            found[f"litany {key}"] = f"Treat {row.name}: {row.litany}{step}"
    return [Option(key, label, gm_only=True) for key, label in found.items()]


def cure(scene: KingScene, who: KingCreature, key: str) -> None:
    how, _, which = key.partition(" ")
    for injury in who.injuries:
        if which == f"{injury.table}.{injury.row}.{injury.miracles}":
            (_apply_litany if how == "litany" else _clear)(scene, who, injury)
            return
    raise Stale("That is already treated. /status shows how things stand.")


def _apply_litany(scene: KingScene, who: KingCreature, injury: Injury) -> None:
    row = row_of(injury)
    injury.miracles += 1
    if injury.miracles >= row.miracles:
        _clear(scene, who, injury)
    else:
        scene.tell("miracle", who, name=row.name, done=injury.miracles, needed=row.miracles)


def rest(scene: KingScene, who: KingCreature, nights: int) -> None:
    for injury in list(who.injuries):
        if needed := row_of(injury).rests:
            injury.rests += nights
            if injury.rests >= needed:
                _clear(scene, who, injury)


def _facets(activity: str) -> list[set[str]]:
    """`Social and physical` is two activities, and `Physical activity` is anything physical."""
    parts = re.split(r" and | or ", plain(activity).replace("socializing", "social"))
    return [set(part.split()) - {"activity"} for part in parts]


def _involves(row: InjuryRow, activity: str) -> bool:
    pairs = ((mine, said) for mine in _facets(row.activity) for said in _facets(activity))
    return bool(row.die) and any(mine <= said or said <= mine for mine, said in pairs if said)


def at_risk(who: KingCreature, activities: str) -> list[InjuryRow]:
    """The injuries whose dice a check rolls: those it involves, and any that touch everything."""
    rows = [row_of(injury) for injury in who.injuries if row_of(injury).die]
    named = [row for row in rows if row.activity == "All activity"]
    for activity in map(head, split_list(activities) if rows else []):
        if means_all(activity):
            named += rows
        elif any(_involves(row, activity) for table in INJURIES.values() for row in table):
            named += [row for row in rows if _involves(row, activity)]
        elif row := find(
            activity, {n: row for row in rows for n in (row.name, row.activity)}, "injury"
        ):
            named.append(row)
        else:
            theirs = listed(dict.fromkeys(row.activity for row in rows), "or")
            raise Refusal(f"No injury involves {quote(activity)}. {who.name}'s involve: {theirs}.")
    return [row for row in rows if row in named]
