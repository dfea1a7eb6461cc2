"""Lethal, nonlethal and vital damage; dying, stabilising and death."""

from bot.rules.engine import declarations
from bot.rules.engine.attacks import tally
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.tables import DRAINED
from bot.rules.games.earthblood import checks, conditions
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.creature import Life
from bot.rules.state.damage import PendingDamage
from bot.rules.state.options import CheckOptions
from bot.text import limits
from bot.text.refusal import Refusal

KINDS = {"lethal": "off HP", "nonlethal": "tallied apart", "vital": "off the VIT pool, then HP"}
_BECOMES: dict[Life, str] = {
    "up": " wakes.",
    "unconscious": " is knocked unconscious.",
    "dying": " falls unconscious, and is dying.",
    "stable": " is stable, though still unconscious.",
    "defeated": " is defeated.",
    "dead": " dies.",
}


def death_at(scene: EarthScene, who: EarthCreature) -> int:
    return -10 if scene.rules.death_at == "minus_10" else -who.constitution


def _due(scene: EarthScene, who: EarthCreature) -> Life:
    if who.hp > 0:
        return "unconscious" if who.nonlethal >= who.full_hp else "up"
    if not who.is_hero:
        return "defeated"
    if who.hp <= death_at(scene, who):
        return "dead"
    return "stable" if who.life == "stable" else "dying"


def _become(scene: EarthScene, who: EarthCreature, life: Life) -> None:
    if life != who.life:
        who.life = life
        scene.say(who, _BECOMES[life], style="plain" if life in ("up", "stable") else "grave")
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
    tally(scene, source, who, amount)
    shown = ["HP"]
    if kind == "nonlethal":
        who.nonlethal += amount
        shown.append("Nonlethal")
    elif kind == "vital":
        spilled = vitality.spend(scene, who, amount)
        who.hp -= spilled
        shown = ["VIT", *shown * bool(spilled)]
    else:
        who.hp -= amount
    words = f" takes {amount} {'' if kind == 'lethal' else kind + ' '}damage."
    standing = _due(scene, who) == "up"
    scene.report(who, words, show=shown if standing or who.is_hero else [])
    if was_stable and amount and _due(scene, who) == "stable":
        _become(scene, who, "dying")
    follow_hp(scene, who)
    if who.staggered and not was_staggered:
        scene.say(who, " is staggered: one action a turn.")
    if vitality.marks(scene, who) and not was_drained:
        scene.say(who, f" is {DRAINED}.")


def mend(scene: EarthScene, who: EarthCreature, amount: int) -> None:
    if who.gone:
        scene.say(who, f" is {who.life}, and beyond healing.")
        return
    # How much a foe had lost is the GM's secret.
    told = "fully" if amount == limits.AMOUNT else f"{amount} HP"
    healed = f"{min(amount, who.hp_lost)} HP" if who.is_hero else told
    who.hp += amount
    who.nonlethal = max(0, who.nonlethal - amount)
    scene.report(who, f" heals {healed}.", show=["HP", "Nonlethal"])
    follow_hp(scene, who)


def fell(scene: EarthScene, who: EarthCreature) -> None:
    """Down to 0 HP, never up to it, and dying."""
    who.hp = min(who.hp, 0)
    if who.is_hero:
        scene.report(who, " drops.", show=["HP"])
    _become(scene, who, "dying" if who.life == "stable" else _due(scene, who))


def land(scene: EarthScene, who: EarthCreature, blow: PendingDamage) -> None:
    if who.gone:
        return
    save = CheckOptions(
        stat=blow.save, kind="save", difficulty=str(max(1, blow.dc)), note=blow.name
    )
    passed = bool(blow.save) and checks.roll(scene, who, save)
    source = scene.get(blow.source)
    if blow.amount:
        amount = blow.amount // (1 + passed)
        hurt(scene, who, amount, blow.type or "lethal", source)
        if blow.leech and source and amount:
            mend(scene, source, amount)
    if blow.fells and not passed:
        fell(scene, who)
    if blow.sickens and not passed:
        conditions.begin(scene, who, "Sickened", blow.sickens)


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
            scene.report(who, " loses 1 HP.", show=["HP"])
            follow_hp(scene, who)


def stabilize(scene: EarthScene, who: EarthCreature) -> None:
    if who.life == "dying":
        _become(scene, who, "stable")


def revive(scene: EarthScene, who: EarthCreature) -> None:
    if who.up:
        raise Refusal(f"{who.name} is already standing.")
    who.life, who.nonlethal, who.hp = "up", 0, max(1, who.hp)
    scene.report(who, " is back on their feet.", show=["HP"])


def afflict(scene: EarthScene, who: EarthCreature, condition: str, rounds: int | None) -> None:
    """Dying and Vitally Drained follow from HP and the pool, so those are what change."""
    if condition == "Dying":
        fell(scene, who)
    elif condition == DRAINED:
        vitality.spend(scene, who, vitality.pool(scene, who))
        scene.report(who, f" is {DRAINED}.", show=["VIT"])
    else:
        conditions.begin(scene, who, condition, rounds)
