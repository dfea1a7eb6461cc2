"""What the open session gathers for its recap, action by action."""

from collections import Counter
from collections.abc import Mapping
from math import comb

from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.events import DiceRolled, Person, PoolRolled, Rolled
from bot.rules.state.facts import (
    Died,
    Fact,
    Fell,
    FightEnded,
    Gained,
    Injured,
    ItemMoved,
    Levelled,
    Measured,
    Tallied,
    Woke,
)
from bot.rules.state.sessions import (
    FIGHTS,
    FOE_KINDS,
    LOOT_KINDS,
    SCARS,
    FightSummary,
    HeroSummary,
    Highlight,
    Session,
)
from bot.text import limits
from bot.text.names import same_name
from bot.text.wording import shorten


def remember(scene: Scene) -> None:
    """Add an action's events to the open session. It reads no secret, so it can hold none."""
    new, scene.remembered = scene.events[scene.remembered :], len(scene.events)
    for event in new:
        if event.audience != "table":
            continue
        match event:
            case FightEnded() if event.rounds:
                _add_fight(scene, event)
            case DiceRolled():
                _weigh_notation(scene, event)
            case Rolled() | PoolRolled() if _is_about_a_hero(scene, event):
                _weigh_test(scene, event)
            case ItemMoved() if event.gained:
                _add_loot(scene.sessions.loot, event)
            case Measured() if event.lasting and _is_about_a_hero(scene, event):
                _add_to_hero(scene, event)
            case Fell() | Died() | Woke() | Injured() | Levelled() | Gained(lasting=True):
                if _is_about_a_hero(scene, event):
                    _add_to_hero(scene, event)


def correct_level(scene: Scene, hero: Creature) -> None:
    """A level that was raised too far, and lowered again, is told as it now is."""
    if summary := scene.sessions.heroes.get(hero.id):
        summary.level = min(summary.level, hero.level)


def _is_about_a_hero(scene: Scene, event: Fact | Rolled | PoolRolled) -> bool:
    subject = scene.get(event.subjects[0]) if event.subjects else None
    return subject is not None and subject.is_hero


def _add_fight(scene: Scene, fight: FightEnded) -> None:
    session = scene.sessions
    if len(session.fights) >= FIGHTS:
        session.other_fights += 1
        return
    named = dict(Counter(fight.foes).most_common(FOE_KINDS))
    summary = FightSummary(
        foes=named,
        other_foes=len(fight.foes) - sum(named.values()),
        rounds=fight.rounds,
        outcome="broken off",
    )
    lives = [event.life for event in scene.events if isinstance(event, Tallied)]
    if fight.foes and fight.foes_down == len(fight.foes):
        summary.outcome = "won"
    elif lives and "up" not in lives:
        summary.outcome = "lost"
    session.fights.append(summary)


def _add_loot(loot: dict[str, int], moved: ItemMoved) -> None:
    """Loot is what the party came by, less what it has since given up."""
    name = same_name(moved.name, {each: each for each in loot}) or moved.name
    count = min(loot.get(name, 0) + moved.gained, limits.NUMBER)
    if count <= 0:
        loot.pop(name, None)
    elif name in loot or len(loot) < LOOT_KINDS:
        loot[name] = count


def _add_to_hero(scene: Scene, fact: Fact) -> None:
    heroes = scene.sessions.heroes
    name = scene[fact.subject].name
    hero = heroes.get(fact.subject) or HeroSummary(name=name)
    hero.name = name
    match fact:
        case Fell():
            hero.fell = True
        case Died():
            hero.dead = True
        case Woke() if hero.dead:
            hero.dead, hero.fell = False, True
        case Levelled():
            hero.level = fact.level
        case Gained(amount=int(points)):
            _add_points(hero, {fact.resource: points})
        case Measured():
            _add_points(hero, fact.lasting)
        case Injured() if len(hero.scars) < SCARS:
            hero.scars.append(shorten(fact.name, limits.NOTE))
    if hero == HeroSummary(name=name):
        heroes.pop(fact.subject, None)
    elif len(heroes) < limits.CHARACTERS:
        heroes[fact.subject] = hero


def _add_points(hero: HeroSummary, changes: Mapping[str, int]) -> None:
    """Points that a GM takes back come off those gained."""
    for resource, change in changes.items():
        points = min(hero.lasting.pop(resource, 0) + change, limits.NUMBER)
        if points > 0 and len(hero.lasting) < SCARS:
            hero.lasting[resource] = points


def _weigh_test(scene: Scene, roll: Rolled | PoolRolled) -> None:
    """Checks, saves and attacks count. Initiative, damage and tables do not."""
    if isinstance(roll, PoolRolled):
        if not roll.sources or not roll.faces:  # A pool shown again has no sources.
            return
        dice, each = len(roll.faces), (7 - roll.lowest) / 6
        chances = [comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)]
        got = sum(face >= roll.lowest for face in roll.faces)
        shown, as_good, as_bad = (
            f"{got} of {dice} dice",
            sum(chances[got:]),
            sum(chances[: got + 1]),
        )
    elif roll.purpose and roll.terms and roll.terms[0].sides == 20:
        shown, as_good, as_bad = _of_d20(roll.terms[0].value)
    else:
        return
    named = [part for part in roll.words if isinstance(part, int)]
    words = (scene.names[part].name if isinstance(part, int) else part for part in roll.words)
    what = shorten("".join(word for word in words if isinstance(word, str)), limits.NOTE)
    creatures = sorted({abs(each) for each in (*roll.subjects, *named)})[: limits.ENTRIES]
    highlight = Highlight(chance=1, dice=shown, what=what, creatures=creatures)
    _weigh(scene.sessions, highlight, as_good, as_bad)


def _weigh_notation(scene: Scene, roll: DiceRolled) -> None:
    """Of typed dice, those count that start with one d20, or with the one kept of several."""
    user = next((part.user for part in roll.words if isinstance(part, Person)), None)
    for result in roll.results:
        if not result.thrown or (thrown := result.thrown[0]).sides != 20:
            continue
        kept = [value for at, value in enumerate(thrown.values) if at not in thrown.struck]
        if len(kept) == 1 and thrown.values == thrown.faces:
            shown, as_good, as_bad = _of_d20(kept[0])
            what = shorten(result.comment or "".join(result.pieces), limits.NOTE)
            highlight = Highlight(chance=1, dice=shown, what=what, user=user)
            _weigh(scene.sessions, highlight, as_good, as_bad)


def _of_d20(natural: int) -> tuple[str, float, float]:
    return f"natural {natural}", (21 - natural) / 20, natural / 20


def _weigh(session: Session, roll: Highlight, as_good: float, as_bad: float) -> None:
    """The rarer roll wins, which lets a pool stand against a d20. A tie goes to the first."""
    as_good, as_bad = min(as_good, 1.0), min(as_bad, 1.0)  # A sum of floats can pass 1.
    if not session.best or as_good < session.best.chance:
        session.best = roll.model_copy(update={"chance": as_good})
    if not session.worst or as_bad < session.worst.chance:
        session.worst = roll.model_copy(update={"chance": as_bad})
