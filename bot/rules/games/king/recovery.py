"""Rest, Recovery, and wounds or healing given by hand."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.engine.core import choices
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.reports import remark, report
from bot.rules.engine.lasting import clock, expiry, ongoing, uses
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.king import injuries, wounds
from bot.rules.games.king.sheet import KingCreature, KingScene, read_wound_type
from bot.rules.state.facts import Gained, Spent
from bot.text import limits
from bot.text.durations import ROUND_SECONDS
from bot.text.names import choose, choose_word
from bot.text.numbers import means_all, read_number, within

RESTS = {"rest": "8 hours: wounds heal and stamina refills", "recovery": "10 minutes: patch up"}
_RESTS = {name: name for name in RESTS} | {"long rest": "rest", "short rest": "recovery"}
POOLS = {"wounds": "", "vigor": "", "stamina": "", "fate": ""}
_RECOVERY_ROUNDS = 100


def _amount(text: str) -> int:
    return within(
        read_number(text, "KING has no damage dice, so the amount"), 1, limits.BONUS, "The amount"
    )


def damage(scene: KingScene, targets: Sequence[KingCreature], amount: str, kind: str) -> None:
    count, kind = _amount(amount), read_wound_type(kind) if kind else ""
    for who in targets:
        wounds.wound(scene, who, count, kind)


def pools(scene: KingScene) -> dict[str, str]:
    return POOLS | ({"vit": ""} if scene.has_bloodcraft else {})


def heal(scene: KingScene, targets: Sequence[KingCreature], amount: str, pool: str) -> None:
    pool = choose_word(pool or "wounds", pools(scene), "pool")
    count = limits.AMOUNT if means_all(amount) and pool != "fate" else _amount(amount)
    for who in targets:
        restore(scene, who, pool, count)


def restore(scene: KingScene, who: KingCreature, pool: str, count: int) -> None:
    """Any pool that KING lacks, such as Bloodcraft's HP, is wounds."""
    match "wounds" if who.gone else pool:
        case "vigor":
            wounds.regain_vigor(scene, who, count)
        case "stamina":
            had = who.stamina
            who.stamina += count
            gained = who.stamina - had if who.is_hero else None
            report(scene, who, Gained(resource="stamina", amount=gained), show=["Stamina"])
        case "fate":
            who.fate_points += count
            report(scene, who, Gained(resource="Fate", amount=count), show=["Fate"])
        case "vit":
            vitality.regain(scene, who, count)
        case _:
            wounds.mend(scene, who, count)


def rest(scene: KingScene, party: Sequence[KingCreature], kind: str, nights: int = 1) -> int:
    kind = choose(kind or "rest", _RESTS, "kind of rest")
    scene.tell("rest_begins", rest=f"{nights} nights of Rest" if nights > 1 else kind.title())
    rounds = clock.rounds_in(nights) if kind == "rest" else _RECOVERY_ROUNDS
    for who in party:
        able = ("up", "stable") if kind == "rest" else ("up",)
        if who.life in able:  # What comes each round runs its course first.
            ongoing.time_passes(scene, who, rounds)
        if who.life not in able:
            scene.tell("beyond_rest", who, life=who.life)
        elif kind == "rest":
            _full_rest(scene, who, nights)
        else:
            remark(scene, who, " patches up.", show=["Wounds", "Stamina", "Fate"])
            Recovering(kind="recovering", owner=who.id).go_on(scene)
    return 0 if kind == "rest" else rounds * ROUND_SECONDS


def nights_to_mend(who: KingCreature) -> int:
    return max(1, who.exhaustion)


def new_day(who: KingCreature) -> None:
    """KING has nothing of its own that goes by the day."""


def treatments(scene: KingScene, who: KingCreature) -> list[Option]:
    return [] if scene.under_way(who) else injuries.cures(who)


def _full_rest(scene: KingScene, who: KingCreature, nights: int) -> None:
    slots = "wound slot" if who.wounds == 1 else "wound slots"
    stamina = who.full_stamina - who.stamina
    back = {slots: who.wounds, "stamina": stamina, "Fate": -who.fate_gained, "VIT": who.vit_spent}
    if not who.up:
        wounds.wake(scene, who)
    who.wounds = who.stamina_spent = who.fate_gained = who.vit_spent = 0
    was, who.exhaustion = who.exhaustion, max(0, who.exhaustion - nights)
    eased = f" Exhaustion falls to {who.exhaustion}." if was else ""
    remark(
        scene,
        who,
        f" rests{clock.what_came_back(who, back)}{eased}",
        show=["Wounds", "Stamina", "Fate", "VIT"],
    )
    uses.refresh(scene.game, who, "rest")
    injuries.rest(scene, who, nights)
    expiry.rested(scene, who, nights)


class Recovering(Choice):
    kind: Literal["recovering"]

    summary = "what to spend in a Recovery"

    @property
    def holds_up(self) -> bool:
        return False

    def options(self, scene: KingScene) -> list[Option]:
        who, rules = scene[self.owner], scene.rules
        options = []
        if who.up and who.wounds and who.stamina >= rules.wound_cost:
            options.append(Option("wound", f"Heal a wound ({rules.wound_cost} stamina)"))
        if who.up and who.fate_points and who.stamina < who.full_stamina and rules.fate_exchange:
            options.append(Option("fate", f"Trade Fate for {rules.fate_exchange} stamina"))
        return options

    def answer(self, scene: KingScene, key: str | None) -> None:
        who = scene[self.owner]
        rules = scene.rules
        if key == "wound":
            who.stamina -= rules.wound_cost
            report(scene, who, Spent(resource="stamina", amount=rules.wound_cost), ["Stamina"])
            wounds.mend(scene, who, 1)
        elif key == "fate":
            had = who.stamina
            who.fate_points -= 1
            who.stamina += rules.fate_exchange
            report(scene, who, Spent(resource="Fate", amount=1), ["Fate"])
            report(scene, who, Gained(resource="stamina", amount=who.stamina - had), ["Stamina"])
        if key:
            self.go_on(scene)

    def go_on(self, scene: KingScene) -> None:
        if self.options(scene):
            choices.ask(scene, self)
