"""The tactical phase: Vigor, and each creature's one Maneuver."""

from bot.rules.engine import effects
from bot.rules.engine.declarations import PASS
from bot.rules.engine.menus import PickOption
from bot.rules.engine.rolls import roll_test, show
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.tables import DRAINED, POWERS
from bot.rules.games.king import wounds
from bot.rules.games.king.ability_tests import ability_test
from bot.rules.games.king.sheet import KingCreature, KingScene, Spell, label, stats_in_play
from bot.rules.games.king.tables import MANEUVERS
from bot.rules.state.creature import Effect, Pick
from bot.text.cleaning import fold
from bot.text.names import choose, exact, find, head, read_name, refuse_typo
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import listed, quote

QUICK = ("Defend", "Empower", "Brace")


FREE_TEXT = False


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


def options(scene: KingScene, who: KingCreature) -> list[PickOption]:
    found = [PickOption(name, MANEUVERS[name], "quick") for name in QUICK]
    for spell in who.spells:
        if spell.kind != "spell" or not who.casts_undeclared:
            found.append(PickOption(spell.name, spell.hint, "own"))
    if scene.has_bloodcraft and who.bloodcraft and not vitality.is_drained(scene, who):
        found += [PickOption(p.name, f"Bloodcraft, {p.cost} VIT", "own") for p in POWERS.values()]
    found += [
        PickOption(name, f"Advantage on {stat} saves") for name, stat in _focuses(scene).items()
    ]
    found += [
        PickOption(name, hint) for name, hint in MANEUVERS.items() if name not in (*QUICK, "Focus")
    ]
    return [*found, PickOption(PASS, "Make no pick this round")]


def read(scene: KingScene, who: KingCreature, text: str, tier: int | None, detail: str) -> Pick:
    if tier is not None:
        within(tier, 1, 5, "A tier")
    focuses = _focuses(scene)
    powers = POWERS if scene.has_bloodcraft else {}
    spells = {spell.name: spell for spell in who.spells}
    known = {name: name for name in (*MANEUVERS, PASS, *spells, *powers)} | {
        "None": PASS,
        "Pass": PASS,
    }
    # With a tier it may well be a new name, which must not be taken for the start of a known one.
    name = exact(text, {name: name for name in focuses}) or (
        exact(text, known) if tier else find(text, known, "Maneuver")
    )
    if name in spells:
        return _own(scene, who, spells[name], tier, detail)
    if name in powers:
        if vitality.is_drained(scene, who):
            scene.forbid(f"{who.name} is {DRAINED}, and has no Bloodcraft.")
        return Pick(name=name, tier=powers[name].cost, stat="vit", detail=detail)
    if name is None:
        if not tier:
            refuse_typo(text, known, "For a spell that is not on the sheet, give its tier.")
        declared = "spell" if who.caster and not who.casts_undeclared else "maneuver"
        if tier and scene.has_bloodcraft and (not who.tree_stat or fold(detail) == "bloodcraft"):
            return Pick(name=read_name(head(text)), tier=tier, stat="vit", detail=detail)
        unsaved = {"name": read_name(head(text)), "kind": declared if tier else "instant"}
        return _own(scene, who, Spell.model_validate(unsaved), tier, detail)
    if tier:
        raise Refusal(f"{name} is instant, and has no tier. Leave the tier out.")
    if name == "Focus" and not detail:
        raise Refusal(f"Focus on which save? Put it in detail: {listed(focuses.values(), 'or')}.")
    if name == "Focus" or name in focuses:
        stat = focuses.get(name) or label(choose(detail, stats_in_play(scene), "save"))
        return Pick(name="Focus", detail=stat)
    return Pick(name=name, detail=detail)


def _own(scene: KingScene, who: KingCreature, spell: Spell, tier: int | None, detail: str) -> Pick:
    if not who.tree_stat:
        scene.forbid(
            f"{quote(spell.name)} is no universal Maneuver, and {who.name} has no tree. Choose "
            f"{listed(MANEUVERS, 'or')}, or set tree or caster with /character edit."
        )
    if spell.kind == "instant":
        return Pick(name=spell.name, detail=detail)
    if spell.kind == "spell" and who.casts_undeclared:
        raise Refusal(
            f"A {who.caster} never declares a spell. Pick a Maneuver, and /cast on your turn."
        )
    stat = (who.casting_stat if spell.kind == "spell" else who.tree_stat) or "body"
    return Pick(name=spell.name, tier=tier or spell.tier, stat=stat, detail=detail)


def take_effect(scene: KingScene, who: KingCreature, pick: Pick) -> None:
    """Instant Maneuvers work from the reveal."""
    effect = Effect(name=pick.name[:50], until="round")
    if pick.name in ("Defend", "Focus") and scene.rules.stance_lasts == "until_turn":
        effect.until = "turn"
    match pick.name:
        case "Defend":
            effect.modifiers["ac"] = 2
        case "Empower":
            effect.modifiers["crit"] = 1
        case "Focus":
            effect.edges[f"{pick.detail.lower()} save"] = "advantage"
        case "Provoke" | "Disengage":
            pass
        case "Brace" if who.vigor < who.vigor_cap:
            wounds.regain_vigor(scene, who, 1)
            return
        case _:
            return
    effects.stance(scene, who, effect)
