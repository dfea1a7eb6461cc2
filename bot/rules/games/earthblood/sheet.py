"""An Earthblood creature, and the values that follow from its sheet."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.rules.engine.core.game import Scene
from bot.rules.games.bloodcraft.sheet import BloodCreature
from bot.rules.games.earthblood import printed
from bot.rules.games.earthblood.house_rules import EarthRules
from bot.rules.games.earthblood.notation.attacks import scan_routines
from bot.rules.games.earthblood.notation.parts import ENTRY
from bot.rules.games.earthblood.tables import FIELDS, SIZES, Ability, Size
from bot.rules.games.earthblood.weapons import Damage, Multiplier, Threat, Weapon, damage_shorthand
from bot.rules.state.creature import UNREAD_ATTACKS
from bot.rules.state.effect import Defence
from bot.rules.state.model import Bonus, Count, Model, Name, Read, entry, many
from bot.text.cleaning import plain
from bot.text.wording import counted, with_notes

Score = Annotated[int, Field(ge=1, le=100)]
Total = Literal["fortitude", "reflex", "will", "vital", "initiative"]
Printed = Annotated[str, Field(max_length=ENTRY)]


class Skill(Model):
    name: Name
    ranks: int = Field(default=0, ge=0, le=100)
    ability: Ability | None = None
    bonus: Bonus = 0
    trained_only: bool = False

    def __str__(self) -> str:
        notes = [counted(self.ranks, "rank"), (self.ability or "").upper()]
        if self.bonus:
            notes.append(f"{self.bonus:+}")
        if self.trained_only:
            notes.append("trained only")
        return with_notes(self.name, notes)


class EarthCreature(BloodCreature):
    strength: Score | None = entry(10, "The STR score.", "str")
    dexterity: Score | None = entry(10, "The DEX score.", "dex")
    constitution: Score | None = entry(10, "The CON score.", "con")
    intelligence: Score | None = entry(10, "The INT score.", "int")
    wisdom: Score | None = entry(10, "The WIS score.", "wis")
    charisma: Score | None = entry(10, "The CHA score.", "cha")
    max_hp: int | None = entry(None, "Total hit points.", "hp", "hit points", ge=1, le=10_000)
    bab: Bonus = entry(0, "The base attack bonus.", "base attack")
    size: Size = entry("medium", "From fine to colossal.")
    fortitude: Bonus = entry(0, "The base Fortitude save.", "fort")
    reflex: Bonus = entry(0, "The base Reflex save.", "ref")
    will: Bonus = entry(0, "The base Will save.")
    vital: Bonus = entry(0, "The base Vital save.", "vital save")
    armour: Bonus = entry(0, "The armour bonus to AC.", "armor")
    shield: Bonus = entry(0, "The shield bonus to AC.")
    natural: Bonus = entry(0, "Natural armour.", "natural armour", "natural armor")
    dodge: Bonus = entry(0, "The dodge bonus to AC.")
    deflection: Bonus = entry(0, "The deflection bonus to AC.")
    ac: int | None = entry(None, "A final AC, in place of its parts.", ge=1, le=100)
    touch: int | None = entry(None, "A final touch AC.", "touch ac", ge=1, le=100)
    flat_footed: int | None = entry(None, "A final flat-footed AC.", "flat-footed ac", ge=1, le=100)
    attack: Bonus | None = entry(None, "A final attack bonus, in place of BAB and the rest.", "atk")
    damage: Damage | None = entry(None, "Final damage, such as 1d8+2, with no weapon.", "dmg")
    threat: Threat = entry(20, "The threat range of that final damage.")
    multiplier: Multiplier = entry(2, "The crit multiplier of that final damage.")
    attacks: Annotated[Printed, Read(printed.tidy_attacks)] = entry(
        "", "A printed routine, such as 2 claws +9 (1d6+6) and bite +4 (1d6+3).", "full attack"
    )
    reach: int = entry(5, "In feet. From 10, it strikes past an ally.", ge=0, le=1_000)
    dr: Annotated[Printed, Read(printed.tidy_dr)] = entry(
        "", "Damage reduction, such as 10/silver.", "damage reduction"
    )
    resist: Annotated[Printed, Read(printed.tidy_resistances)] = entry(
        "", "Damage that it shrugs off, such as fire 10.", "resists", "resistance", "resistances"
    )
    immune: Annotated[Printed, Read(printed.tidy_kinds)] = entry(
        "", "What does nothing to it, such as fire, poison.", "immunity", "immunities"
    )
    vulnerable: Annotated[Printed, Read(printed.tidy_kinds)] = entry(
        "", "Damage that it takes half again, such as cold.", "vulnerability", "vulnerabilities"
    )
    regeneration: Annotated[Printed, Read(printed.tidy_regeneration)] = entry(
        "", "HP regained each turn, and what stops that: 5 (acid or fire).", "regen"
    )
    fast_healing: int = entry(0, "HP regained each turn while it is alive.", ge=0, le=1000)
    skill_totals: Annotated[Printed, Read(printed.tidy_skills)] = entry(
        "", "Skills as printed, such as Stealth +8, Perception +5.", "skills"
    )
    unplayed: Printed = entry("", "Printed powers that change no roll, for a forecast to name.")
    totals: list[Total] = entry(
        [], "The saves, or initiative, given as totals and not as base values.", max_length=5
    )
    weapons: list[Weapon] = many()
    skills: list[Skill] = many(50)
    hp_lost: Count = 0
    nonlethal: Count = 0
    temporary_hp: Count = 0
    regeneration_stopped: bool = False  # For its next turn.
    treated: bool = False
    dropped: bool = False  # Its usual weapon lies at its feet.

    sheet_lists = ("weapons", "skills")

    @classmethod
    def shorthand(cls, words: list[str]) -> list[str]:
        return ["size", *words] if words[0] in SIZES else damage_shorthand(words)

    @property
    def full_hp(self) -> int:
        return self.max_hp or self.level * max(1, 6 + self.modifier("con"))

    @property
    def hp(self) -> int:
        return self.full_hp - self.hp_lost

    @hp.setter
    def hp(self, points: int) -> None:
        self.hp_lost = max(0, self.full_hp - points)

    @property
    def staggered(self) -> bool:
        return self.nonlethal > 0 and self.up and self.nonlethal >= self.hp

    @property
    def wielded(self) -> Weapon | None:
        """Its usual weapon. Final damage and printed attacks come before any."""
        return self.weapons[0] if self.weapons and not (self.damage or self.attacks) else None

    @property
    def hands_full(self) -> bool:
        """Whether its usual weapon leaves no hand for a shield."""
        return bool((weapon := self.wielded) and weapon.two_handed)

    @property
    def is_living(self) -> bool:
        return not self.gone and not self.lacks("con")

    @property
    def share_lost(self) -> float:
        return min(1, self.hp_lost / self.full_hp)

    @property
    def printed_defenses(self) -> printed.Defenses:
        texts = self.dr, self.resist, self.immune, self.vulnerable, self.regeneration
        return printed.read_defenses(*texts)

    @property
    def defences(self) -> Sequence[Defence]:
        if not (self.resist or self.immune or self.vulnerable):
            return ()
        _, resist, immune, vulnerable, _ = self.printed_defenses
        return [
            *(Defence("resist", *each) for each in resist.items()),
            *(Defence("immune", each) for each in immune),
            *(Defence("vulnerable", each) for each in vulnerable),
        ]

    def not_played(self, powers: Iterable[str]) -> list[str]:
        """An ability plays a power if its name holds the power's, as Grab (claw) does."""
        names = [f" {plain(each.name)} " for each in self.abilities]

        def is_played(power: str) -> bool:
            whole = plain(power.partition("(")[0])
            bare = re.sub(r"^\d[\dd+]* | [+-]?\d.*", "", whole)
            return any(f" {whole} " in name or name.startswith(f" {bare} ") for name in names)

        return [each for each in powers if not is_played(each)]

    @property
    def powers_left_out(self) -> tuple[list[str], bool]:
        names = self.not_played(filter(None, map(str.strip, self.unplayed.split(","))))
        first = [each[0] for each in scan_routines(self.attacks)[0][:1]]
        riders = [rider for each in first for rider in self.not_played(each.riders)]
        if first or self.damage or self.weapons:
            names = [each for each in names if each != UNREAD_ATTACKS]
        is_main = UNREAD_ATTACKS in names or bool(riders)
        return names + [e for e in riders if not any(name in e for name in names)], is_main

    def score(self, ability: Ability) -> int:
        """A missing score counts as 10, which adds nothing."""
        return getattr(self, FIELDS[ability]) or 10

    def lacks(self, ability: Ability) -> bool:
        return getattr(self, FIELDS[ability]) is None

    def modifier(self, ability: Ability) -> int:
        return (self.score(ability) - 10) // 2


EarthScene: TypeAlias = Scene[EarthCreature, EarthRules]
