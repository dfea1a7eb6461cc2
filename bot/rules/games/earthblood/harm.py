"""Lethal, nonlethal and vital damage; dying, stabilising and death."""

from collections.abc import Collection, Sequence

from bot.rules.engine.core.reports import count_harm, note_defence, remark, report, report_damage
from bot.rules.engine.fight import declarations, forms
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.earthblood import checks, defenses
from bot.rules.games.earthblood.defenses import WEAPON, Damage
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.creature import IMMUNE, Life
from bot.rules.state.facts import (
    Damaged,
    Died,
    Fell,
    Gained,
    Healed,
    Spent,
    Stabilized,
    Woke,
)
from bot.text import limits
from bot.text.refusal import Refusal

KINDS = {"lethal": "off HP", "nonlethal": "tallied apart", "vital": "off the VIT pool, then HP"}
TEMPORARY = "Temp HP"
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
    if life == who.life or (life == "defeated" and forms.take_next(scene, who)):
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


def strike(
    scene: EarthScene,
    who: EarthCreature,
    hit: Sequence[Damage],
    source: EarthCreature | None = None,
    qualities: Collection[str] = (),
) -> int:
    """One hit, less what its target's defenses stop. Says how much it took from the target."""
    if who.gone:
        return 0
    left, named = defenses.apply(who, hit, qualities)
    if named:
        _note_defences(scene, who, hit, qualities)
    kinds = dict.fromkeys(KINDS, 0)
    for amount, types in left:
        kinds[next((each for each in types if each in KINDS), "lethal")] += amount
    names = ["/".join(name for name in each.types if name != WEAPON) for each in left]
    fact = Damaged(
        source=source.id if source else None,
        amount=sum(kinds.values()),
        type=" and ".join(names) if all(names) else "",
        defences=named,
    )
    form, had = who.fight.form, max(0, who.hp) + who.temporary_hp
    had += min(kinds["vital"], vitality.pool(scene, who)) if kinds["vital"] else 0
    _lose(scene, who, fact, kinds["lethal"], kinds["nonlethal"], kinds["vital"])
    if who.regeneration and who.fight.form == form:
        _stop_regeneration(scene, who, [each for each in left if each.amount], qualities)
    return min(kinds["lethal"] + kinds["vital"], had) + kinds["nonlethal"]


def _note_defences(
    scene: EarthScene, who: EarthCreature, hit: Sequence[Damage], qualities: Collection[str]
) -> None:
    """A blow that is wholly stopped shows only that the defense is at least so much."""
    for dealt in hit:
        (left,), named = defenses.apply(who, [dealt], qualities)
        kind, stopped = defenses.kind_of(dealt.types, qualities), dealt.amount - left.amount
        if named and not left.amount:
            is_total = named[0].startswith(("immune", defenses.INCORPOREAL))
            stopped = IMMUNE if is_total else max(stopped, who.fight.stopped.get(kind, 0))
        if named:
            note_defence(scene, who, kind, stopped)


def bleed(scene: EarthScene, who: EarthCreature, amount: int) -> None:
    """HP that nothing absorbs."""
    if not who.gone:
        _lose(scene, who, Damaged(amount=amount), amount, temporary_first=False)


def pay(scene: EarthScene, who: EarthCreature, amount: int) -> None:
    """A cost, which is no damage."""
    was_staggered = who.staggered
    who.hp -= amount
    report(scene, who, Spent(resource="HP", amount=amount), show=["HP"])
    follow_hp(scene, who)
    _say_if_staggered(scene, who, was_staggered)


def _say_if_staggered(scene: EarthScene, who: EarthCreature, was_staggered: bool) -> None:
    if who.staggered and not was_staggered:
        scene.tell("staggered", who)


def _lose(
    scene: EarthScene,
    who: EarthCreature,
    fact: Damaged,
    lethal: int = 0,
    nonlethal: int = 0,
    vital: int = 0,
    *,
    temporary_first: bool = True,
) -> None:
    was_staggered, had = who.staggered, max(0, who.hp)
    shown = ["HP", TEMPORARY]
    drained = False
    if vital:
        drained = 0 < vitality.pool(scene, who) <= vital
        lethal += vitality.spend(scene, who, vital)
        shown = ["VIT", *shown] if lethal else ["VIT"]
    if nonlethal:
        who.nonlethal += nonlethal
        shown.append("Nonlethal")
    if temporary_first and (absorbed := min(lethal, who.temporary_hp)):
        who.temporary_hp -= absorbed
        lethal -= absorbed
        if who.is_hero:  # What a foe has left is the GM's secret.
            fact.absorbed = {TEMPORARY: absorbed}
    who.hp -= lethal
    fact.lost = had - max(0, who.hp)
    due = _due(scene, who)
    report_damage(scene, who, fact, show=shown if due == "up" or who.is_hero else [])
    if vital and not lethal:  # How it looks says nothing of its VIT.
        fact.health = ""
    _become(scene, who, "dying" if due == "stable" and fact.amount else due)
    _say_if_staggered(scene, who, was_staggered)
    if drained and not who.gone:
        vitality.report_if_drained(scene, who)


def _stop_regeneration(
    scene: EarthScene, who: EarthCreature, hit: Sequence[Damage], qualities: Collection[str]
) -> None:
    regeneration = who.printed_defenses.regeneration
    if not regeneration or not hit:
        return
    kinds = [*qualities, *(name for each in hit for name in each.types)]
    if any(defenses.matches(regeneration.stopped_by, kinds)):
        who.regeneration_stopped = True
    if who.life == "defeated" and not who.regeneration_stopped:
        scene.tell("still_regenerates", who, to="gm")


def regenerate(scene: EarthScene, who: EarthCreature) -> None:
    """Regeneration and fast healing, as its turn starts."""
    amount = who.fast_healing
    if who.regeneration and (regeneration := who.printed_defenses.regeneration):
        if who.regeneration_stopped:
            scene.tell("wounds_stay_open", who)
        else:
            amount += regeneration.amount
        who.regeneration_stopped = False
    if amount and (who.hp_lost or who.nonlethal):
        mend(scene, who, amount)
        stabilize(scene, who)


def grant_temporary(scene: EarthScene, who: EarthCreature, amount: int) -> None:
    """Temporary HP do not add up: the larger number stands."""
    if who.gone:
        scene.tell("beyond_healing", who, life=who.life)
    elif amount <= who.temporary_hp:
        remark(scene, who, " keeps the temporary HP that they have.", show=[TEMPORARY])
    else:
        who.temporary_hp = amount
        for effect in who.effects:  # These are not the ones that end with it.
            effect.traits -= {"holds temporary hp"}
        report(scene, who, Gained(resource="temporary HP", amount=amount), show=[TEMPORARY])


def as_told(amount: int) -> int | None:
    """A foe's healing is told as it was given, since how much it had lost is the GM's secret."""
    return None if amount == limits.AMOUNT else amount


def mend(scene: EarthScene, who: EarthCreature, amount: int) -> None:
    if who.gone:
        scene.tell("beyond_healing", who, life=who.life)
        return
    hp, bruises = min(amount, who.hp_lost), min(amount, who.nonlethal)
    who.fight.seen_taken = max(0, who.fight.seen_taken - amount)
    who.hp += hp
    who.nonlethal -= bruises
    if not who.is_hero:
        healed = Healed(amount=as_told(amount), unit=_HP)
    elif bruises and not hp:
        healed = Healed(amount=bruises, unit=NONLETHAL)
    else:
        healed = Healed(amount=hp, unit=_HP)
    report(scene, who, healed, show=["HP", "Nonlethal"])
    follow_hp(scene, who)


def fell(scene: EarthScene, who: EarthCreature, source: EarthCreature | None = None) -> None:
    """Down to 0 HP, never up to it, and dying."""
    count_harm(scene, who, source, max(0, who.hp))
    who.hp = min(who.hp, 0)
    if who.is_hero:
        remark(scene, who, " drops.", show=["HP"])
    _become(scene, who, "dying" if who.life == "stable" else _due(scene, who))


def tick_dying(scene: EarthScene, who: EarthCreature, rounds: int) -> None:
    """Each round the dying save first, and lose 1 HP only on a failure."""
    for _ in range(rounds):
        if who.life != "dying":
            return
        if checks.save(scene, who, "Fortitude", 10, "dying"):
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
