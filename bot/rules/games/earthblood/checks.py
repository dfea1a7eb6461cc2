"""Ability checks, skill checks and the four saves."""

from bot.rules.engine.plans import Mod, Test, circumstance, edges_from, from_effects
from bot.rules.engine.rolls import make_test
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.tables import DRAINED
from bot.rules.games.earthblood import conditions
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene, Skill
from bot.rules.games.earthblood.tables import ABILITIES, FIELDS, SAVES, SKILLS, Ability
from bot.rules.state.options import CheckOptions
from bot.text.names import choose, exact
from bot.text.refusal import Refusal

ABILITY_NAMES: dict[str, Ability] = {each.upper(): each for each in ABILITIES}
ABILITY_NAMES |= {name: each for each, name in FIELDS.items()} | {"Vital Force": "vit"}
_SAVES = {name: name for name in SAVES} | {each.upper(): name for name, each in SAVES.items()}


def skill_of(who: EarthCreature, name: str) -> Skill:
    return exact(name, {skill.name: skill for skill in who.skills}) or Skill(name=name)


def skill_mods(who: EarthCreature, name: str) -> tuple[Ability, list[Mod]]:
    skill = skill_of(who, name)
    usual: list[Ability] = SKILLS[name].abilities if name in SKILLS else ["int"]
    which = skill.ability or max(usual, key=who.score)
    mods = [*conditions.ability(who, which), Mod("Ranks", skill.ranks)]
    return which, [*mods, Mod("Trained", 3 * bool(skill.ranks)), Mod("Other", skill.bonus)]


def save_mods(who: EarthCreature, name: str) -> list[Mod]:
    return [*conditions.ability(who, SAVES[name]), Mod("Base", getattr(who, name.lower()))]


def _subject(who: EarthCreature, text: str) -> str:
    """An ability's three letters, or a skill's name."""
    skills = {name: name for name in (*SKILLS, *(skill.name for skill in who.skills))}
    if not exact(text, skills) and (save := exact(text, {name: name for name in SAVES})):
        raise Refusal(f"{save} is a save. Use /save.")
    return choose(text, {**ABILITY_NAMES, **skills}, "ability or skill")


def plan(scene: EarthScene, who: EarthCreature, options: CheckOptions) -> Test:
    if options.activity:
        raise Refusal("Earthblood has no injury dice. Leave activity out.")
    active = conditions.active(who)
    edges = [("", options.edge), *edges_from(active, options.kind)]
    if options.kind == "save":
        name = choose(options.stat, _SAVES, "save")
        mods = [*save_mods(who, name), *from_effects(active, "save", name.lower())]
        if name == "Vital":
            mods.append(circumstance(DRAINED, -4 * vitality.is_drained(scene, who)))
            edges.append(vitality.save_edge(who))
    else:
        name = _subject(who, options.stat)
        if name in ABILITIES:
            which = ABILITY_NAMES[name.upper()]
            name, mods = name.upper(), conditions.ability(who, which)
            mods += from_effects(active, "check")
        else:
            which, mods = skill_mods(who, name)
            mods += from_effects(active, "check", "skill", name.lower())
        if (which == "cha" or name == "Vital Presence") and who.corruption >= vitality.MODERATE:
            mods.append(circumstance("Corruption", -2))
    mods.append(circumstance("Bonus", options.bonus))
    dc = vitality.read_dc(options.difficulty) if options.difficulty else None
    title = f"{name} {options.kind}" + (f": {options.note}" if options.note else "")
    return Test(title, mods, dc, edges, naturals=True)


def roll(scene: EarthScene, who: EarthCreature, options: CheckOptions) -> bool:
    test = plan(scene, who, options)
    if options.kind == "check":
        if (why := conditions.helpless(who)) not in ("", "dazed"):
            scene.forbid(f"{who.name} is {why}, and cannot try that.")
        skill = skill_of(who, name := _subject(who, options.stat))
        needs_rank = skill.trained_only or (name in SKILLS and SKILLS[name].trained_only)
        if needs_rank and not skill.ranks:
            scene.forbid(f"{name} cannot be tried without a rank. Add one: /character skill add.")
    return bool(make_test(scene, who, test)[0])
