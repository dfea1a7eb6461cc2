"""Ability checks, skill checks and the four saves."""

from collections.abc import Sequence

from bot.rules.engine.core import stages
from bot.rules.engine.core.plans import (
    Lean,
    Mod,
    Test,
    circumstance,
    edges_from,
    from_effects,
    judged,
    situational,
)
from bot.rules.engine.rolling import boosts
from bot.rules.engine.rolling.rolls import make_test
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.tables import DRAINED
from bot.rules.games.earthblood import conditions, printed
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene, Skill
from bot.rules.games.earthblood.tables import (
    ABILITIES,
    FIELDS,
    PRINTED_SKILLS,
    SAVES,
    SKILLS,
    Ability,
)
from bot.rules.state.effect import Effect
from bot.rules.state.impact import Impact
from bot.rules.state.options import CheckOptions
from bot.rules.state.steps import Landing
from bot.text.names import by_name, choose, exact
from bot.text.refusal import Refusal

ABILITY_NAMES: dict[str, Ability] = {each.upper(): each for each in ABILITIES}
ABILITY_NAMES |= {name: each for each, name in FIELDS.items()} | {"Vital Force": "vit"}
_SAVES = {name: name for name in SAVES} | {each.upper(): name for name, each in SAVES.items()}


def skill_of(who: EarthCreature, name: str) -> Skill:
    return exact(name, by_name(who.skills)) or Skill(name=name)


def with_total(mods: list[Mod], total: int) -> list[Mod]:
    """A printed total stands in for the ability's modifier. What conditions do to that stays."""
    return [Mod("Printed", total), *mods[1:]]


def _corruption(who: EarthCreature, social: bool) -> list[Mod]:
    hindered = social and who.corruption >= vitality.MODERATE
    return [Mod("Corruption", -2)] if hindered else []


def skill_mods(who: EarthCreature, name: str) -> list[Mod]:
    skill = skill_of(who, name)
    usual: list[Ability] = SKILLS[name].abilities if name in SKILLS else [_printed_ability(name)]
    which = skill.ability or max(usual, key=who.score)
    mods = conditions.ability(who, which)
    if (total := printed.read_skills(who.skill_totals).get(name)) is not None:
        mods = with_total(mods, total)
    else:
        mods += [Mod("Ranks", skill.ranks), Mod("Trained", 3 if skill.ranks else 0)]
        mods.append(Mod("Other", skill.bonus))
    mods += from_effects(conditions.active(who), "check", "skill", name.lower())
    return mods + _corruption(who, which == "cha" or name == "Vital Presence")


def _printed_ability(skill: str) -> Ability:
    return PRINTED_SKILLS.get(skill, "int")


def save_mods(
    scene: EarthScene, who: EarthCreature, name: str, limited: Sequence[Effect] = ()
) -> list[Mod]:
    field = name.lower()
    mods = conditions.ability(who, SAVES[name])
    if field in who.totals:
        mods = with_total(mods, getattr(who, field))
    else:
        mods.append(Mod("Base", getattr(who, field)))
    mods += from_effects([*conditions.active(who), *limited], "save", field)
    if name == "Vital" and vitality.is_drained(scene, who):
        mods.append(Mod(DRAINED, -4))
    return mods


def _subject(who: EarthCreature, text: str) -> str:
    """An ability's three letters, or a skill's name."""
    own = (*(skill.name for skill in who.skills), *printed.read_skills(who.skill_totals))
    skills = {name: name for name in (*SKILLS, *own)}
    if not exact(text, skills) and (save := exact(text, {name: name for name in SAVES})):
        raise Refusal(f"{save} is a save. Use /save.")
    return choose(text, {**ABILITY_NAMES, **skills}, "ability or skill")


def plan(scene: EarthScene, who: EarthCreature, options: CheckOptions) -> Test:
    if options.activity:
        raise Refusal("Earthblood has no injury dice. Leave activity out.")
    active = conditions.active(who)
    limited = situational(active, options.versus) if options.versus else []
    edges = [Lean("", options.edge), *edges_from(active + limited, options.kind)]
    if options.kind == "save":
        name = options.stat if options.stat in SAVES else choose(options.stat, _SAVES, "save")
        mods = save_mods(scene, who, name, limited)
        if name == "Vital":
            edges.append(vitality.save_edge(who))
    elif (name := _subject(who, options.stat)) in ABILITIES:
        bonuses, name = from_effects(active, "check", f"{name} check"), name.upper()
        mods = [*conditions.ability(who, ABILITY_NAMES[name]), *bonuses]
        mods += _corruption(who, name == "CHA")
    else:
        mods = skill_mods(who, name)
    mods.append(circumstance("Bonus", options.bonus))
    dc = vitality.read_dc(options.difficulty) if options.difficulty else None
    title = f"{name} {options.kind}" + (f": {options.note}" if options.note else "")
    test = Test(title, mods, dc, edges, naturals=True, purpose=options.kind)
    if active:
        is_a_skill = options.kind == "check" and name.lower() not in ABILITIES
        keys = name.lower(), "skill" if is_a_skill else f"{name.lower()} {options.kind}"
        test.judged = judged(active, options.versus, options.kind, *keys)
    return test


def contest(scene: EarthScene, who: EarthCreature, options: CheckOptions) -> Test:
    test = plan(scene, who, options)
    _check_allowed(scene, who, options)
    return test


def roll(
    scene: EarthScene,
    who: EarthCreature,
    options: CheckOptions,
    *,
    against: Impact | None = None,
    may_change: bool = True,
) -> bool:
    """A rule that acts on the result at once offers no bonus for the table to judge."""
    test = plan(scene, who, options)
    _check_allowed(scene, who, options)
    passed, rolled = make_test(scene, who, test)
    waits = test.judged and may_change and boosts.offer(scene, who, test, rolled, against)
    if against and not waits:
        stages.run(scene, [Landing("land", who.id, against, bool(passed))])
    return bool(passed)


def _check_allowed(scene: EarthScene, who: EarthCreature, options: CheckOptions) -> None:
    if options.kind == "check":
        if (why := scene.helpless(who)) and scene.helpless(who, reacting=True):
            scene.forbid(f"{who.name} is {why}, and cannot try that.")
        skill = skill_of(who, name := _subject(who, options.stat))
        needs_rank = skill.trained_only or (name in SKILLS and SKILLS[name].trained_only)
        if needs_rank and not skill.ranks and name not in printed.read_skills(who.skill_totals):
            scene.forbid(f"{name} cannot be tried without a rank. Add one: /character skill add.")


def save(scene: EarthScene, who: EarthCreature, name: str, dc: int, against: str) -> bool:
    """A save that a rule calls for."""
    test = plan(scene, who, CheckOptions(stat=name, kind="save", note=against))
    test.target = dc
    return bool(make_test(scene, who, test)[0])
