"""Lethal, nonlethal and vital damage; dying, stabilising and death."""

from bot.rules.engine import declarations
from bot.rules.engine.reports import remark, report, report_damage
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.tables import DRAINED
from bot.rules.games.earthblood import checks, conditions
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.creature import Effect, Life
from bot.rules.state.damage import PendingDamage
from bot.rules.state.facts import Damaged, Died, EffectAdded, Fell, Healed, Stabilized, Woke
from bot.rules.state.options import CheckOptions
from bot.text import limits
from bot.text.refusal import Refusal

KINDS = {"lethal": "off HP", "nonlethal": "tallied apart", "vital": "off the VIT pool, then HP"}


_HP = ("HP", "HP")
NONLETHAL = ("nonlethal damage", "nonlethal damage")


def death_at(scene: EarthScene, who: EarthCreature) -> int:
    return -10 if scene.rules.death_at == "minus_10" else -who.score("con")


def _due(scene: EarthScene, who: EarthCreature) -> Life:
    if who.hp > 0:
        return "unconscious" if who.nonlethal >= who.full_hp else "up"
    if not who.is_hero:
        return "defeated"
    if who.hp <= death_at(scene, who):
        return "dead"
    return "stable" if who.life == "stable" else "dying"


def _become(scene: EarthScene, who: EarthCreature, life: Life) -> None:
    if life == who.life:
        return
    who.life = life
    match life:
        case "up":
            report(scene, who, Woke())
        case "stable":
            report(scene, who, Stabilized())
        case "dead":
            report(scene, who, Died())
        case _:
            report(scene, who, Fell(life=life))
    if not who.up:
        declarations.lose(scene, who, "they fell")


def follow_hp(scene: EarthScene, who: EarthCreature) -> None:
    """Let its state follow its HP. Only the GM's word undoes death."""
    if who.life != "dead":
        _become(scene, who, _due(scene, who))


def follow_set_hp(scene: EarthScene, who: EarthCreature) -> None:
    """As `follow_hp`, for HP that the GM has set, which may raise the dead."""
    _become(scene, who, _due(scene, who))


def hurt(
    scene: EarthScene,
    who: EarthCreature,
    amount: int,
    kind: str = "lethal",
    source: EarthCreature | None = None,
) -> None:
    if who.gone:
        return
    was_staggered, was_drained, was_stable = (
        who.staggered,
        vitality.is_drained(scene, who),
        who.life == "stable",
    )
    had = max(0, who.hp)
    shown = ["HP"]
    if kind == "nonlethal":
        who.nonlethal += amount
        shown.append("Nonlethal")
    elif kind == "vital":
        spilled = vitality.spend(scene, who, amount)
        who.hp -= spilled
        shown = ["VIT", "HP"] if spilled else ["VIT"]
    else:
        who.hp -= amount
    fact = Damaged(
        source=source.id if source else None,
        amount=amount,
        type="" if kind == "lethal" else kind,
        lost=had - max(0, who.hp),
    )
    standing = _due(scene, who) == "up"
    report_damage(scene, who, fact, show=shown if standing or who.is_hero else [])
    if was_stable and amount and _due(scene, who) == "stable":
        _become(scene, who, "dying")
    follow_hp(scene, who)
    if who.staggered and not was_staggered:
        scene.say(who, " is staggered: one action a turn.")
    if not was_drained:
        vitality.report_if_drained(scene, who)


def mend(scene: EarthScene, who: EarthCreature, amount: int) -> None:
    if who.gone:
        scene.say(who, f" is {who.life}, and beyond healing.")
        return
    hp, bruises = min(amount, who.hp_lost), min(amount, who.nonlethal)
    who.hp += hp
    who.nonlethal -= bruises
    if not who.is_hero:  # How much a foe had lost is the GM's secret.
        healed = Healed(amount=None if amount == limits.AMOUNT else amount, unit=_HP)
    elif bruises and not hp:
        healed = Healed(amount=bruises, unit=NONLETHAL)
    else:
        healed = Healed(amount=hp, unit=_HP)
    report(scene, who, healed, show=["HP", "Nonlethal"])
    follow_hp(scene, who)


def fell(scene: EarthScene, who: EarthCreature) -> None:
    """Down to 0 HP, never up to it, and dying."""
    who.hp = min(who.hp, 0)
    if who.is_hero:
        remark(scene, who, " drops.", show=["HP"])
    _become(scene, who, "dying" if who.life == "stable" else _due(scene, who))


def land(scene: EarthScene, who: EarthCreature, damage: PendingDamage) -> None:
    if who.gone:
        return
    save = CheckOptions(
        stat=damage.save, kind="save", difficulty=str(max(1, damage.dc)), note=damage.name
    )
    passed = bool(damage.save) and checks.roll(scene, who, save)
    source = scene.get(damage.source)
    if damage.amount:
        amount = damage.amount // (1 + passed)
        hurt(scene, who, amount, damage.type or "lethal", source)
        if damage.leech and source and amount:
            mend(scene, source, amount)
    if damage.fells and not passed:
        fell(scene, who)
    if damage.sickens and not passed:
        conditions.begin(scene, who, "Sickened", damage.sickens)


def tick_dying(scene: EarthScene, who: EarthCreature, rounds: int) -> None:
    """Each round the dying save first, and lose 1 HP only on a failure."""
    for _ in range(rounds):
        if who.life != "dying":
            return
        if checks.roll(
            scene, who, CheckOptions(stat="Fortitude", kind="save", difficulty="10", note="dying")
        ):
            stabilize(scene, who)
        else:
            who.hp -= 1
            report(scene, who, Damaged(amount=1), show=["HP"])
            follow_hp(scene, who)


def stabilize(scene: EarthScene, who: EarthCreature) -> None:
    if who.life == "dying":
        _become(scene, who, "stable")


def revive(scene: EarthScene, who: EarthCreature) -> None:
    if who.up:
        raise Refusal(f"{who.name} is already standing.")
    who.life, who.nonlethal, who.hp = "up", 0, max(1, who.hp)
    report(scene, who, Woke(revived=True), show=["HP"])


def afflict(scene: EarthScene, who: EarthCreature, condition: str, rounds: int | None) -> None:
    """Dying and Vitally Drained follow from HP and the pool, so those are what change."""
    if condition == "Dying":
        fell(scene, who)
    elif condition == DRAINED:
        vitality.spend(scene, who, vitality.pool(scene, who))
        report(scene, who, EffectAdded(effect=Effect(name=DRAINED), condition=True), ["VIT"])
    else:
        conditions.begin(scene, who, condition, rounds)
