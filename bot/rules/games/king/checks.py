"""Checks and saves: pools of d6, their 1s, and spending Fate."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.plans import (
    Lean,
    Mod,
    Pool,
    Test,
    circumstance,
    edges_from,
    from_effects,
    judged,
    net_edge,
    situational,
)
from bot.rules.engine.core.reports import report
from bot.rules.engine.rolling.rolls import is_screened, roll_mods
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.tables import DRAINED
from bot.rules.games.king import conditions, injuries, wounds
from bot.rules.games.king.ability_tests import ability_test, exhaustion
from bot.rules.games.king.sheet import KingCreature, KingScene, label, stats_in_play
from bot.rules.games.king.tables import TIERS
from bot.rules.state.events import PoolRolled, Purpose, Term
from bot.rules.state.facts import Gained, Spent
from bot.rules.state.impact import Impact
from bot.rules.state.model import Count, Id, Note
from bot.rules.state.options import CheckOptions
from bot.rules.state.steps import Landing, Step, Steps
from bot.text.cleaning import plain
from bot.text.names import choose
from bot.text.numbers import as_number, within
from bot.text.refusal import Refusal

_WITH_FATE = ("With 1 Fate die", "With 2 Fate dice", "With 3 Fate dice")


def read_tier(text: str) -> int:
    number = as_number(plain(text).removeprefix("tier").removeprefix("t"))
    return within(choose(text, TIERS, "tier") if number is None else number, 1, 5, "A tier")


def plan(scene: KingScene, who: KingCreature, options: CheckOptions) -> Pool:
    stat, kind = choose(options.stat, stats_in_play(scene), "stat"), options.kind
    if options.activity and kind == "save":
        raise Refusal("A save never rolls an injury's die. Leave activity out.")
    modifier = vitality.modifier(who) if stat == "vit" else who.modifier(stat)
    active = conditions.active(who)
    active += situational(active, options.versus) if options.versus else []
    edges = [Lean("", options.edge), *edges_from(active, kind, f"{stat} {kind}")]
    if stat == "vit" and kind == "save":
        edges.append(vitality.save_edge(who))
        edges.append(Lean(DRAINED, "disadvantage" if vitality.is_drained(scene, who) else None))
    edge, notes = net_edge(edges)
    step = int(scene.rules.pool_advantage)
    sources = [
        Mod(label(stat), max(0, modifier)),
        Mod("Tier", who.tier),
        *([circumstance(notes.pop(), step if edge == "advantage" else -step)] if edge else []),
        exhaustion(who),
        *from_effects(active, kind, stat, f"{stat} {kind}"),
        circumstance("Bonus", options.bonus),
    ]
    if sum(source.value for source in sources) < 1:
        notes.append("a pool never falls below one die")
    if modifier <= 0:
        notes.append(f"only a 6 succeeds, with {label(stat)} at {modifier:+}")
    at_risk = injuries.at_risk(who, options.activity) if kind == "check" else []
    return Pool(
        name=f"{label(stat)} {kind}",
        sources=[source for source in sources if source.value],
        lowest=int(scene.rules.pool_success) if modifier > 0 else 6,
        need=read_tier(options.difficulty) if options.difficulty else who.tier,
        risks=[Mod(row.name, 1, row.die) for row in at_risk],
        judged=judged(active, options.versus, kind, stat, f"{stat} {kind}") if active else (),
        more=_WITH_FATE,
        notes=notes,
    )


def contest(scene: KingScene, who: KingCreature, options: CheckOptions) -> Test:
    """An ability test, as in KING's one contest, which is to escape a pin."""
    stat = choose(options.stat, stats_in_play(scene), "stat")
    if options.activity:
        raise Refusal("A contest is a d20 test, and rolls no injury's die. Leave activity out.")
    conditions.check_able(scene, who)
    name = f"{label(stat)} test" + (f": {options.note}" if options.note else "")
    test = ability_test(who, name, stat, None)
    test.mods.append(circumstance("Bonus", options.bonus))
    test.edges.append(Lean("", options.edge))
    return test


def roll(
    scene: KingScene,
    who: KingCreature,
    options: CheckOptions,
    *,
    against: Impact | None = None,
    deed: Sequence[Step] = (),
    patient: KingCreature | None = None,
) -> None:
    pool = plan(scene, who, options)
    is_check = options.kind == "check"
    if is_check:
        conditions.check_able(scene, who)
        who.effects = [effect for effect in who.effects if effect.until != "check"]
    risked = [risk.label for risk in pool.risks]
    # A result is not kept waiting on injuries once the activity has said which of them count.
    undecided = is_check and not ((patient or deed) and options.activity)
    rolled = OpenPool(
        kind="pool",
        owner=who.id,
        title=pool.name + (f": {options.note}" if options.note else ""),
        lowest=pool.lowest,
        need=pool.need,
        faces=scene.dice.roll(pool.dice, 6),
        risks=[term for term, _ in roll_mods(scene, pool.risks).terms],
        unrisked={
            row.name: row.die
            for row in map(injuries.row_of, who.injuries if undecided else [])
            if row.die and row.name not in risked
        },
        purpose=options.kind,
        spent=is_check and who.stamina == 0,
        against=against,
        deed=list(deed),
        patient=patient and patient.id,
        blind=options.secret == "blind",
    )
    if pool.judged and not scene.unwatched:
        advantage = int(scene.rules.pool_advantage)
        rolled.judged = {e.label: min(e.mod.value, 20) if e.mod else advantage for e in pool.judged}
    ones = rolled.faces.count(1) * is_check
    rolled.ones = ones if scene.rules.ones == "each" else min(ones, 1)
    rolled.show(scene, pool)
    rolled.go_on(scene)


class OpenPool(Choice):
    """A pool on the table, with whatever hangs on it."""

    kind: Literal["pool"]
    title: str = Field(max_length=300)
    purpose: Purpose = ""
    lowest: int
    need: int
    faces: list[int]
    bought: list[int] = Field(default_factory=list)
    risks: list[Term] = Field(default_factory=list)
    unrisked: dict[Note, int] = Field(default_factory=dict)
    judged: dict[Note, Count] = Field(default_factory=dict)  # Dice that the table may grant it.
    ones: Count = 0  # Not yet paid for.
    paid: Count = 0  # Stamina that a setback would return.
    spent: bool = False  # Begun at 0 stamina.
    against: Impact | None = None  # What it saves against.
    deed: Steps = Field(default_factory=list)  # What follows if it passes.
    patient: Id | None = None
    # A blind roll changes nothing until it is revealed, or the sheet would give it away.
    blind: bool = False

    summary = "whether to spend Fate"

    @property
    def about(self) -> str:
        if self.blind:
            return f"the cost of a blind {self.title}"
        return f"whether a {self.title} stands" if self.passed else self.summary

    @property
    def successes(self) -> int:
        return sum(face >= self.lowest for face in self.faces + self.bought)

    @property
    def ruined(self) -> bool:
        return any(risk.value == 1 for risk in self.risks)

    @property
    def passed(self) -> bool:
        return self.successes >= self.need and not self.ruined

    @property
    def outlasts_the_round(self) -> bool:
        return bool(self.against and self.against.frees)

    @property
    def holds_up(self) -> bool:
        return bool(self.against or self.deed or self.patient or (self.spent and not self.passed))

    @property
    def lasts(self) -> choices.Lasts:
        return "rest" if self.blind else "turn"

    @property
    def standing(self) -> str:
        return "fate_on_saves" if self.against else ""

    def _fate_could_mend(self, who: KingCreature) -> bool:
        """Each point buys one die, and so at most one success."""
        short = self.need - self.successes
        return (
            who.up and not self.ruined and 0 < short <= who.fate_points and len(self.bought) < 100
        )

    def _could_change(self, who: KingCreature) -> bool:
        return (
            bool(self.unrisked)
            if self.passed
            else self._fate_could_mend(who) or self._may_be_judged
        )

    @property
    def _may_be_judged(self) -> bool:
        return not self.passed and not self.ruined and bool(self.judged)

    def options(self, scene: KingScene) -> list[Option]:
        if self.blind:
            return [Option("apply", f"Apply the cost of {self.title}", gm_only=True)]
        who = scene[self.owner]
        options = []
        if self._fate_could_mend(who):
            options.append(Option("fate", f"Spend Fate ({who.fate_points})"))
        for number, name in enumerate(self.judged if self._may_be_judged else ()):
            options.append(Option(f"judge{len(self.judged)}.{number}", name))
        if self.holds_up:
            options.append(Option("accept", "Accept"))
        if self.paid:
            options.append(Option("setback", "Setback instead", gm_only=True))
        if not self.ruined:
            for number, (name, sides) in enumerate(list(self.unrisked.items())[:3]):
                options.append(Option(f"risk{len(self.risks)}.{number}", f"Roll {name} d{sides}"))
        return options

    def answer(self, scene: KingScene, key: str | None) -> None:
        who = scene[self.owner]
        if key is None or key == "accept":
            if not self.blind:
                self._conclude(scene)
            return
        if key == "apply":
            self.blind = False
        elif key == "setback":
            who.stamina += self.paid
            back = Gained(resource="stamina", amount=self.paid, reason="a setback instead")
            report(scene, who, back, show=["Stamina"])
            self.paid = 0
        elif key.startswith("judge"):
            name = list(self.judged)[int(key[-1])]
            self.faces += scene.dice.roll(self.judged.pop(name), 6)
            scene.say(who, f" adds {name}.", style="aside")
            self.show(scene)
        elif key == "fate":
            who.fate_points -= 1
            self.bought.append(scene.die(6))
            self.show(scene)
            report(scene, who, Spent(resource="Fate", amount=1), show=["Fate"])
        else:
            name = list(self.unrisked)[int(key[-1])]
            self.risks.append(roll_mods(scene, [Mod(name, 1, self.unrisked.pop(name))]).terms[0][0])
            self.show(scene)
        self.go_on(scene)

    def reveal(self, scene: KingScene) -> None:
        self.audience = "table"
        if self.blind:
            choices.close(scene, self, "apply")

    def show(self, scene: KingScene, pool: Pool | None = None) -> None:
        if scene.unwatched:
            return
        who = scene[self.owner]
        outcome = "Success" if self.passed else "Critical failure" if self.ruined else "Failure"
        event = PoolRolled(
            successes=self.successes,
            need=self.need,
            outcome=outcome,
            passed=self.passed,
            purpose=self.purpose,
            label=self.title,
        )

        if is_screened(scene, who):
            scene.emit(event.model_copy(), who, f": {self.title}", about=[who])
            event.audience = "screen"
        event.faces, event.bought, event.extra = self.faces, [*self.bought], [*self.risks]
        event.lowest = self.lowest
        if pool:
            event.sources = [Term(source.label, source.value) for source in pool.sources]
            event.notes = pool.notes
        scene.emit(event, who, f": {self.title}", about=[who])

    def go_on(self, scene: KingScene) -> None:
        """Apply all that is settled, and ask about the rest."""
        who = scene[self.owner]
        if self.blind:
            if self.ones or self.holds_up:
                choices.ask(scene, self, "Its cost waits until you reveal or apply it.")
            return
        if self.ones:
            self.paid = min(self.ones, who.stamina)
            who.stamina -= self.ones
            who.fate_points += self.ones
            cause = "a 1" if self.faces.count(1) == 1 else "rolling 1s"
            with scene.visible_to("table" if who.is_hero else "screen"):
                if self.paid:
                    report(
                        scene,
                        who,
                        Spent(resource="stamina", amount=self.paid, purpose=f"for {cause}"),
                        ["Stamina"],
                    )
                report(
                    scene, who, Gained(resource="Fate", amount=self.ones, reason=cause), ["Fate"]
                )
            self.ones = 0
        is_save = self.against is not None
        if self.holds_up and not self._could_change(who):
            self._conclude(scene)
            if is_save:
                return
        if self.holds_up and self.passed:
            choices.ask(
                scene, self, who, " is injured. Roll any injury's die that applies, or accept."
            )
        elif self.holds_up:
            choices.ask(scene, self, who, " may spend Fate before it counts.")
        elif self.options(scene):
            choices.ask(scene, self)

    def _conclude(self, scene: KingScene) -> None:
        who, patient = scene[self.owner], scene.get(self.patient)
        against, deed = self.against, self.deed
        self.against, self.deed, self.patient = None, [], None
        if against:
            stages.run(scene, [Landing("land", who.id, against, self.passed)])
        if self.passed:
            stages.run(scene, deed)
        if patient and self.passed:
            wounds.stabilize(scene, patient)
        if self.spent and not self.passed:
            self.spent = False
            exhaust(scene, who)


def exhaust(scene: KingScene, who: KingCreature) -> None:
    who.exhaustion = min(who.exhaustion + 1, 100)
    gained = Gained(resource="Exhaustion", amount=1, reason="a failure with no stamina left")
    report(scene, who, gained, show=["Exhaustion"])
