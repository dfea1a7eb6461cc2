"""What bears on a creature now. Every rule that reads its effects asks here."""

from functools import lru_cache

from bot.rules.abilities import reading, scaling, tree
from bot.rules.abilities.tree import Mechanics
from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.abilities.writing import unit_of
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Defence, Effect, Ongoing, Passive, Situational, Trait, in_force
from bot.text.cleaning import fold

_OF_THEIR_OWN_KIND = ("armour", "shield", tree.MISS_CHANCE)  # Two of these never add up.


def on(words: Vocabulary, who: Creature) -> list[Effect]:
    """Its conditions as the game's table has them, its other effects, and its passive abilities."""
    row = words.table.get
    found = [row(each.condition, each) for each in held(words, who)] if who.effects else []
    for ability in who.features:
        does, passive = _passive(words, ability.name, ability.does)
        if passive and (not does.proviso or does.proviso.holds(own_tags(who))):
            found.append(
                _scaled(words, ability.name, scaling.for_user(does, who))
                if does.scales
                else passive
            )
    return found


def shown(words: Vocabulary, who: Creature) -> list[Effect]:
    """What the tracker shows of it to anyone: all but its passive abilities."""
    return [words.table.get(each.condition, each) for each in who.effects]


def own_tags(who: Creature) -> set[str]:
    """What a test can ask of a creature, apart from where it stands."""
    tags = {
        who.role,
        "hurt" if 2 * who.share_lost >= 1 else "not hurt",
        *who.kind.replace(",", " ").split(),
    }
    tags |= {f"has {fold(each.name)}" for each in who.effects}
    tags |= {each.condition for each in who.effects}
    asked = {
        "unhurt": not who.share_lost,
        "surprised": who.fight.surprised,
        "living": who.is_living and tags.isdisjoint(("undead", "construct")),
    }
    return tags | {tag for tag, is_so in asked.items() if is_so} | {who.life}


def has(words: Vocabulary, who: Creature, trait: Trait) -> bool:
    """From any effect, or from a passive ability."""
    return bool(who.effects or who.features) and any(trait in e.traits for e in on(words, who))


def held(words: Vocabulary, who: Creature) -> list[Effect]:
    """Its effects as they are stored, less any that a stronger one puts in the shade."""
    if len(who.effects) < 2:
        return who.effects
    found = in_force(who.effects)
    for effect in who.effects:
        if (row := words.table.get(effect.condition)) and row.replaces:
            found = [each for each in found if each.condition != row.replaces]
    return found


def with_trait(words: Vocabulary, who: Creature, trait: Trait) -> Effect | None:
    """The condition that gives it this trait, as it is stored."""
    for effect in reversed(who.effects):  # The newest, since Exhausted follows Fatigued.
        if trait in words.table.get(effect.condition, effect).traits:
            return effect
    return None


def defences(words: Vocabulary, who: Creature) -> list[Defence]:
    """Its resistances, immunities and vulnerabilities, from its sheet and from its effects."""
    return [*who.defences, *(defence for effect in on(words, who) for defence in effect.defences)]


def helpless(words: Vocabulary, who: Creature, *, reacting: bool = False) -> str:
    """Why it can take no action, or with `reacting` no reaction. Empty if it can."""
    if who.life != "up":
        return who.life
    for effect in who.effects:
        if effect.stance:
            continue
        row = words.table.get(effect.condition, effect)
        if row.cannot_act and not (reacting and "still threatens" in row.traits):
            return row.name.lower() if row.condition else "unable to act"
        if reacting and "only moves" in row.traits:
            return row.name.lower()
    return ""


@lru_cache(maxsize=4096)
def _passive(words: Vocabulary, name: str, line: str) -> tuple[Mechanics, Effect | None]:
    does = reading.read(words, line)
    return does, given_by(words, Passive(name=name), does) if does.passive else None


@lru_cache(maxsize=1024)
def _scaled(words: Vocabulary, name: str, does: Mechanics) -> Effect:
    return given_by(words, Passive(name=name), does)


def given_by(words: Vocabulary, effect: Effect, does: Mechanics) -> Effect:
    """The effect, filled in with all of a line that lasts but for the game's own conditions."""
    for outcome in does.outcomes:
        match outcome:
            case tree.Modify(what, by, kind, versus=versus, when=when) if versus or when:
                limited = Situational(what=what, by=by, kind=kind, versus=[*versus], when=when)
                effect.situational.append(limited)
            case tree.GiveEdge(what, edge, versus, when) if versus or when:
                effect.situational.append(
                    Situational(what=what, edge=edge, versus=[*versus], when=when)
                )
            case tree.Modify(what, by) if by.sides:
                effect.dice[what] = by
            case tree.Modify(what, by, kind):
                effect.modifiers[what] = by.number
                if kind := kind or what * (what in _OF_THEIR_OWN_KIND and by.number > 0):
                    effect.kinds[what] = kind
            case tree.Grant(line):
                effect.grants = line
            case tree.GiveEdge(what, edge):
                effect.edges[what] = edge
            case tree.Defend(how, against, amount):
                effect.defences.append(Defence(how, against, amount))
            case tree.GiveTrait(trait):
                effect.traits |= {trait}
            case tree.CannotAct():
                effect.cannot_act = True
            case tree.Harm(rolled, kind, True):
                unit = "" if words.dice else unit_of(words, rolled)
                effect.ongoing.append(Ongoing(rolled.addends, type=kind, unit=unit))
            case tree.Restore(rolled, pool, True):
                unit = unit_of(words, rolled) if pool in words.unit and not words.dice else ""
                effect.ongoing.append(Ongoing(rolled.addends, pool=pool, unit=unit))
    return effect
