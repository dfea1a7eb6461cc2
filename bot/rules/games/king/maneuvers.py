"""The tactical phase: Vigor, and each creature's one Maneuver."""

from bot.rules.abilities.tree import Usable
from bot.rules.engine.core.menus import PickOption
from bot.rules.engine.fight.declarations import PASS
from bot.rules.engine.lasting import effects, uses
from bot.rules.engine.resolution import moving, using
from bot.rules.engine.rolling.rolls import roll_test, show
from bot.rules.games.bloodcraft import casting, vitality
from bot.rules.games.bloodcraft.tables import BLOODCRAFT, DRAINED, POWERS
from bot.rules.games.king import spells, wounds
from bot.rules.games.king.ability_tests import ability_test
from bot.rules.games.king.sheet import KingCreature, KingScene, label, stats_in_play
from bot.rules.games.king.tables import DRINK, MANEUVERS, STATES
from bot.rules.state.creature import Pick
from bot.text.cleaning import fold
from bot.text.names import choose, exact, find, head, read_name, refuse_typo, same_name
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import listed, quote

FREE_TEXT = False
QUICK = ("Defend", "Empower", "Brace")
_PICKED = ("instant", *spells.DECLARED, BLOODCRAFT)
_HIGHEST_TIER = 5


def is_played(scene: KingScene) -> bool:
    return True


def shows_foes(scene: KingScene) -> bool:
    return scene.rules.enemy_tactics == "shown"


def open_phase(scene: KingScene) -> None:
    """The party regains Vigor."""
    for who in scene.combatants:
        if not (who.in_party and who.up and who.vigor < who.vigor_cap):
            continue
        if scene.rules.vigor_regain == "always":
            wounds.regain_vigor(scene, who, 1)
            continue
        test = ability_test(who, "Vigor", "heart", 1)
        test.purpose = ""
        rolled = roll_test(scene, test)
        passed = bool(test.passes(rolled.natural, rolled.total))
        who.vigor += passed
        outcome = "Success" if passed else "Failure"
        outcome += f", Vigor {who.vigor}/{who.vigor_cap}" if who.is_hero else ""
        show(
            scene,
            who,
            rolled,
            who,
            " tests Heart",
            test=test,
            outcome=outcome,
            passed=passed,
            style="brief",
        )


def _focuses(scene: KingScene) -> dict[str, str]:
    return {f"Focus: {label(stat)}": label(stat) for stat in stats_in_play(scene).values()}


def _potions(scene: KingScene, who: KingCreature) -> dict[str, Usable]:
    own = uses.own(scene.game, who) if who.items else []
    return {each.name: each for each in own if each.does.timing == "potion"}


def options(scene: KingScene, who: KingCreature) -> list[PickOption]:
    until_turn = scene.rules.stance_lasts == "until_turn"
    found = [
        PickOption(name, MANEUVERS[name], "quick", until_turn and name == "Defend")
        for name in QUICK
    ]
    found += own_options(scene, who)
    found += [
        PickOption(name, f"Advantage on {stat} saves", until_turn=until_turn)
        for name, stat in _focuses(scene).items()
    ]
    shown = (*QUICK, "Focus", DRINK) if _potions(scene, who) else (*QUICK, "Focus")
    found += [PickOption(name, hint) for name, hint in MANEUVERS.items() if name not in shown]
    return [*found, PickOption(PASS, "Make no pick this round")]


def own_options(scene: KingScene, who: KingCreature) -> list[PickOption]:
    """Its abilities, spells and potions that could be picked now."""
    found = []
    for usable in uses.known(scene, who):
        timing = usable.does.timing
        if timing not in (*_PICKED, "potion") or (timing == "spell" and who.casts_undeclared):
            continue
        if usable.does.tier > who.tier and scene.rules.high_spells == "refused":
            continue
        if not uses.why_not(scene, who, usable):
            name = f"{DRINK}: {usable.name}" if usable.is_item else usable.name
            hint = "" if scene.unwatched else uses.hint(usable)
            found.append(PickOption(name, hint, "own", usable=usable))
    return found


def read(scene: KingScene, who: KingCreature, text: str, tier: int | None, detail: str) -> Pick:
    if tier is not None:
        within(tier, 1, _HIGHEST_TIER, "A tier")
    elif text in QUICK:
        return Pick(name=text, detail=detail)
    own = {each.name: each for each in uses.known(scene, who) if not each.is_item}
    if scene.has_bloodcraft:
        own |= casting.powers(scene, who)
    if text in own:  # As a menu and tactics give it.
        return _own(scene, who, own[text], tier, detail)
    known = {name: name for name in (*MANEUVERS, PASS)} | {"None": PASS, "Pass": PASS}
    known |= {name: each.name for name, each in own.items()}
    detailed = {name: ("Focus", stat) for name, stat in _focuses(scene).items()}
    for potion in _potions(scene, who):
        detailed |= dict.fromkeys((f"{DRINK}: {potion}", potion), (DRINK, potion))
    name: str | None
    if not exact(text, known) and (both := exact(text, detailed)):
        name, detail = both
    else:
        # With a tier it may well be a new name, and must not be taken for the start of a known one.
        name = exact(text, known) if tier else find(text, known, "Maneuver")
    if name is None:
        if not tier:
            refuse_typo(text, known, "For a spell that is not on the sheet, give its tier.")
        return _unsaved(scene, who, read_name(head(text)), tier, detail)
    if name in own:
        return _own(scene, who, own[name], tier, detail)
    if tier:
        raise Refusal(f"{name} is instant, and has no tier. Leave the tier out.")
    if name == "Focus":
        return Pick(name=name, detail=_focus(scene, detail))
    if name == DRINK and _potions(scene, who):
        return Pick(name=name, detail=_potion(scene, who, detail), of_an_item=True)
    return Pick(name=name, detail=detail)


def _focus(scene: KingScene, detail: str) -> str:
    if not detail:
        stats = listed(_focuses(scene).values(), "or")
        raise Refusal(f"Focus on which save? Put it in detail: {stats}.")
    return label(choose(detail, stats_in_play(scene), "save"))


def _potion(scene: KingScene, who: KingCreature, detail: str) -> str:
    potions = _potions(scene, who)
    if not detail and len(potions) > 1:
        raise Refusal(f"Which potion? Put it in detail: {listed(potions, 'or')}.")
    potion = choose(detail or next(iter(potions)), potions, f"potion of {who.name}'s")
    uses.check(scene, who, potion)
    return potion.name


def _unsaved(scene: KingScene, who: KingCreature, name: str, tier: int | None, detail: str) -> Pick:
    if tier and scene.has_bloodcraft and (not who.tree_stat or fold(detail) == BLOODCRAFT):
        return Pick(name=name, tier=tier, stat="vit", detail=detail)
    unknown = f"{quote(name)} is not on {who.name}'s sheet, so the table says what it does."
    scene.say(unknown, style="aside", to="actor")
    timing = "spell" if who.caster and not who.casts_undeclared else "maneuver"
    line = f"{timing}, tier {tier}, creatures" if tier else "instant, creatures"
    return _own(scene, who, uses.unsaved(scene.game, name, line), tier, detail)


def _own(
    scene: KingScene, who: KingCreature, usable: Usable, tier: int | None, detail: str
) -> Pick:
    name, timing = usable.name, usable.does.timing
    if timing not in _PICKED:
        when = "works by itself" if not timing else "is used with /use, and is no Maneuver"
        raise Refusal(f"{name} {when}. Pick something else.")
    if timing == BLOODCRAFT:
        return _casting(scene, who, usable, tier, detail)
    if not who.tree_stat and not usable.stored:
        scene.forbid(
            f"{quote(name)} is no universal Maneuver, and {who.name} has no tree. Choose "
            f"{listed(MANEUVERS, 'or')}, or set tree or caster with /character edit."
        )
    uses.check(scene, who, usable)
    if timing == "instant":
        if tier:
            raise Refusal(f"{name} is instant, and has no tier. Leave the tier out.")
        return Pick(name=name, detail=detail)
    if timing == "spell" and who.casts_undeclared:
        raise Refusal(
            f"A {who.caster} never declares a spell. Pick a Maneuver, and /cast on your turn."
        )
    tier = tier or usable.does.tier
    spells.check_tier(scene, who, usable, tier)
    return Pick(name=name, tier=tier, stat=spells.tested_stat(who, timing) or "body", detail=detail)


def _casting(
    scene: KingScene, who: KingCreature, power: Usable, tier: int | None, detail: str
) -> Pick:
    cost = casting.cost_of(power)
    if tier not in (None, min(cost, _HIGHEST_TIER)):
        raise Refusal(f"The tier of {power.name} is its cost, {cost}. Leave the tier out.")
    if vitality.is_drained(scene, who):
        scene.forbid(f"{who.name} is {DRAINED}, and has no Bloodcraft.")
    elif power.name not in POWERS:
        uses.check(scene, who, power)
    pick = Pick(name=power.name, tier=min(cost, _HIGHEST_TIER), stat="vit", detail=detail)
    if cost > _HIGHEST_TIER:
        pick.cost = cost
    return pick


def take_effect(scene: KingScene, who: KingCreature, pick: Pick) -> None:
    """Instant Maneuvers work from the reveal, which has named them, so a stance needs no word."""
    stance = f"focus {pick.detail.lower()}" if pick.name == "Focus" else pick.name.lower()
    if pick.name == DRINK:
        _drink(scene, who, pick)
    elif pick.name == "Step":
        moving.step_back(scene, who)
    elif pick.name == "Brace":
        if who.vigor < who.vigor_cap:
            wounds.regain_vigor(scene, who, 1)
    elif pick.name in MANEUVERS and stance in STATES:
        longer = STATES[stance].until == "turn" and scene.rules.stance_lasts == "whole_round"
        effects.stance(scene, who, stance, until="round" if longer else STATES[stance].until)
    elif not pick.tier:
        for usable in uses.own(scene.game, who):
            if usable.name == pick.name and usable.does.timing == "instant":
                using.resolve_or_ask(scene, who, usable, pick.at)


def _drink(scene: KingScene, who: KingCreature, pick: Pick) -> None:
    """What it holds now counts, and not what it held when it picked."""
    potions = _potions(scene, who)
    named = same_name(pick.detail, potions)
    if potion := named or (None if pick.detail else next(iter(potions.values()), None)):
        using.resolve_or_ask(scene, who, potion, pick.at)
    elif pick.of_an_item:
        scene.tell("potion_gone", who, name=pick.detail)
    else:
        scene.tell("potion_untracked", who)
