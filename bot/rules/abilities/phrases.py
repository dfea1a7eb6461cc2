"""Every phrase: how it is written, what it means, and what reads it.

The manual's table of phrases is made from `PHRASES`.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from bot.rules.abilities import readers, tree
from bot.rules.abilities.readers import Found, Parts
from bot.rules.abilities.tree import Aim, Duration
from bot.rules.abilities.vocabulary import Vocabulary

_NUMBER = "[0-9]{1,9}"
_ADDEND = f"(?:(?:{_NUMBER})?d{_NUMBER}|{_NUMBER})"
_ROLL = f"{_ADDEND}(?:[+-]{_ADDEND}){{0,4}}"
_WORDS = r"[^\W\d][^\d]*"
# A name is free text, but ends before any word that would start another phrase or qualify it.
JOINING = "and|or|plus|for|until|this|when|if|after|at|with|dc|negates|halves|bonus|penalty"
_WORD = rf"(?!(?:{JOINING})(?: |$))[^\W\d][^ /]*"
_NAME = f"{_WORD}(?: {_WORD}){{0,7}}?"
_TYPE = rf"(?!(?:<units>|to|less|fewer|temporary|per tier)\b)(?P<type>{_WORD}(?: {_WORD})??)"
_WEAPON = rf"(?:an? |the )?(?P<weapon>(?:\+[0-9] )?{_NAME})(?: attacks?)?"
_EACH_ROUND = "(?P<tiered> (?:per|a|each) tier)?(?P<each> (?:each|every|per|a) (?:round|turn))?"
_UNTIL = {
    "this attack": "attack",
    "this round": "round",
    "until next turn": "turn",
    "until the fight ends": "fight",
    "until rest": "rest",
    "until removed": None,
}
UNTIL_WORDS = {until: words for words, until in _UNTIL.items()}


class Phrase(NamedTuple):
    forms: tuple[str, ...]
    meaning: str
    pattern: str  # `<saves>` and the like stand for the game's words.
    read: Callable[[Found, Vocabulary], Parts | None]  # None if it was not this phrase after all.


_AMOUNT = rf"(?P<amount>{_ROLL})(?: ?\+ ?(?P<score><scores>)(?: mod(?:ifier)?)?)?"
_DEALS = (
    rf"(?:deals? )?(?P<ongoing>ongoing )?(?P<plus>\+)?{_AMOUNT}"
    "(?: (?P<manner>ongoing|extra|more|additional))?"
)
_DC = f"dc ?(?P<%s>{_NUMBER})"
_DEFENCE = "(?P<kind>resists?|resistance|resistant|immune|immunity|vulnerable|vulnerability)"
_EDGE = "(?P<edge>(?:dis)?adv(?:antage)?|dis)"
_FEET = f"(?P<feet>{_NUMBER})[ -]?(?:ft\\.?|feet|foot|')"
_ROUND = "(?:rounds?|rn?ds?|turns?)"
_ROUNDS = rf"(?P<rounds>{_NUMBER}|(?:{_NUMBER})?d{_NUMBER}(?:\+{_NUMBER})?)"

PHRASES = (
    Phrase(
        (), "", "(?:an? |as an? )?(?P<timing><timings>)(?: action| maneuver)?", readers.read_timing
    ),
    Phrase(
        ("on hit", "on hit with bite"),
        "It works on whoever its owner hits, with any weapon or the one named. Alone, it works by "
        "itself on every hit. With a timing, using it readies the next hit.",
        f"on (?:an? )?hit(?: with {_WEAPON})?",
        lambda found, words: [tree.OnHit(readers.read_weapon(found))],
    ),
    Phrase(
        ("when hit",),
        "It works when an attack hits its owner: on whoever hit, or on self. With a reaction's "
        "timing it is offered under the hit, and alone it works by itself. What lasts on self "
        "comes before the harm, so it can turn the hit.",
        "(?:when|whenever|if|on being) (?:you are |you're |i am |it is )?(?:hit|struck)"
        "(?: by an attack)?",
        lambda found, words: [readers.Setting("when_hit", True)],
    ),
    Phrase(
        ("passive",),
        "Its modifiers and defences, and whatever comes each round, hold for as long as it is on "
        "the sheet.",
        "passive|always(?: on)?",
        lambda found, words: [readers.Setting("passive", True)],
    ),
    Phrase(
        ("worn",),
        "For an item that is not used up. It works as an ability of whoever has it equipped.",
        "(?:(?:while|when) )?(?:worn|equipped|wielded)",
        lambda found, words: [readers.Setting("worn", True)],
    ),
    Phrase(
        ("tier 2",),
        "KING: its tier, which is also the tier of its save or its check. A spell is Tier 1 unless "
        "given one, and anything else has its user's Tier.",
        f"(?:tier|t) ?(?P<tier>{_NUMBER})",
        readers.read_tier,
    ),
    Phrase(
        ("self",),
        "It works on its user.",
        "self|yourself|personal|me",
        lambda found, words: [Aim("self")],
    ),
    Phrase(
        ("1 foe", "3 foes", "foes", "1 ally", "allies", "2 creatures"),
        "The side and the greatest number of its targets. With no number it takes any number. "
        "Foes are whoever is on the other side from its user, and allies include the user.",
        f"(?:all |any |an? |(?:up to )?(?P<most>{_NUMBER}) ?)?"
        "(?P<noun>foes?|enemy|enemies|ally|allies|friends?|creatures?|targets?)",
        readers.read_aim,
    ),
    Phrase(
        ("60 ft", "touch range"),
        "How far it reaches on a battlefield. With no range, any distance will do. `touch` alone "
        "is a touch attack in an Earthblood line that harms, and a range in any other.",
        f"(?:range |within )?{_FEET}(?: range| away)?|touch range|range(?: of)? touch|melee range",
        readers.read_range,
    ),
    Phrase((), "", "touch", lambda found, words: [readers.Setting("touch", True)]),
    Phrase(
        ("20 ft radius", "20 ft radius around self", "30 ft cone", "60 ft line"),
        "Its area. On a battlefield it catches everyone there, unless it names foes or allies. "
        "With no battlefield it takes whichever creatures are chosen.",
        f"(?:in )?(?:an? )?{_FEET}[ -]?(?P<shape>radius|burst|spread|sphere|cone|line)"
        "(?: burst| spread| sphere)?"
        "(?P<around> (?:around|cent(?:re|ere)d on) "
        "(?:self|me|you|it|itself|(?:the |its )?(?:caster|user)))?",
        readers.read_area,
    ),
    Phrase(
        ("2 stamina", "1 fate", "3 vit", "costs 5 hp"),
        "What it costs its user.",
        f"(?P<costs>costs? |spends? |pays? )?(?P<number>{_NUMBER}) ?(?P<resource><costs>)"
        "(?: points?)?",
        readers.read_cost,
    ),
    Phrase(
        ("once per rest", "2 per day", "3 per fight", "once per round"),
        "How often it can be used. Uses per day and per rest both come back with a long rest.",
        f"(?P<uses>once|twice|{_NUMBER})(?: ?[x*]| times?| uses?)?(?: per | an? | each | ?/ ?)"
        "(?:long )?(?P<per>round|turn|fight|combat|encounter|rest|day)",
        readers.read_limit,
    ),
    Phrase((), "", "at[ -]will", lambda found, words: [readers.Setting("limit", None)]),
    Phrase(
        ("recharge 1d4 rounds",),
        "In a fight, it cannot be used again until so many of its user's turns have started.",
        "(?:recharges?(?: in| after)?|(?:once |usable )?every) "
        # With no unit it must be dice, since other games' "recharge 6" is a roll to be made.
        f"(?=[0-9]*d[0-9]|.*[a-z]$){_ROUNDS} ?{_ROUND}?",
        lambda found, words: [readers.Setting("recharge", readers.read_rounds(found["rounds"]))],
    ),
    Phrase(
        (
            *("attack", "attack with dagger", "attack at +2", "attack with advantage"),
            *("ranged attack", "touch attack", "ranged touch attack"),
        ),
        "An attack on each target, and the rest lands only on a hit. A weapon deals its own damage "
        "too, and “at +2” adds to the usual roll. A touch attack, in Earthblood, has no damage of "
        "its own.",
        "(?:an? |1 )?(?P<range>ranged |melee )?(?:(?:weapon )?attack|(?P<touch>touch)(?: attack)?)"
        rf"(?: with (?!(?:dis)?adv(?:antage)?\b){_WEAPON})?(?: at (?P<bonus>[+-]{_NUMBER}))?"
        f"(?: (?:with|and) {_EDGE}(?: at (?P<late_bonus>[+-]{_NUMBER}))?)?",
        readers.read_attack,
    ),
    Phrase(
        ("mind save negates", "reflex dc 19 halves", "DC 19 Reflex half", "fortitude partial"),
        "Each target saves. A passed save negates everything, halves the damage and stops the "
        "rest, or (partial) stops all but the damage. By default it halves any damage.",
        "(?:save (?:vs\\.? |against )?)?"
        f"(?:{_DC % 'before'} )?(?P<stat><saves>)(?= |$)(?: saving throw| saves?)?"
        f"(?: {_DC % 'after'})?(?: saves?)?"
        f"(?: (?:for |to )?(?P<result>half|halves|negates|partial)(?: damage)?)?"
        f"(?: {_DC % 'last'})?",
        lambda found, words: None if found[0] in words.scores else readers.read_save(found, words),
    ),
    Phrase(
        ("dc 15", "dc from con"),
        "Earthblood: the save's DC. From a score it is 10 + half the user's level + that modifier. "
        "With none given, Bloodcraft uses VIT, and anything else the user's highest score.",
        f"(?:save )?dc ?(?:(?:from |based on )?(?P<score><scores>)|(?P<number>{_NUMBER}))",
        lambda found, words: [readers.read_dc(found["score"] or found["number"], words)],
    ),
    Phrase(
        ("body",),
        "KING: the stat of a deed's check.",
        "(?P<score><scores>)(?: check)?",
        lambda found, words: [readers.Setting("check", readers.read_word(found["score"], words))],
    ),
    Phrase(
        ("3 rounds", "1d4 rounds"),
        "How long its conditions and modifiers last.",
        f"(?:for |lasts )?{_ROUNDS} ?{_ROUND}",
        lambda found, words: [Duration(readers.read_rounds(found["rounds"]))],
    ),
    Phrase(
        ("1 min", "2 hours"),
        "The same, by the clock. A minute is 10 rounds.",
        f"(?:for |lasts )?(?P<time>{_NUMBER} ?(?:m|mins?|minutes?|h|hrs?|hours?|days?))",
        readers.read_time,
    ),
    Phrase(
        tuple(_UNTIL),
        "The same, until a moment. Next turn is the start of the target's. With no duration, an "
        "instant Maneuver lasts this round, what works when hit lasts for this attack, and "
        "anything else lasts until it is removed.",
        "(?:for |against )?(?:this|that) attack"
        "|(?:for )?this round|until (?:the )?(?:start of )?(?:your |its |their |my )?next turn"
        "|until (?:the )?(?:(?:fight|combat) ends|end of (?:the )?(?:fight|combat))"
        "|until (?:an? )?(?:long )?rest|until removed",
        readers.read_until,
    ),
    Phrase(
        ("2 cold wounds", "1 wound per tier", "6d10 fire", "2d6+str damage", "1d6 fire each round"),
        "Damage, rolled once for all the targets. With “each round” it comes as each of the "
        "target's turns starts instead. In KING, “per tier” multiplies it, or healing, by the tier "
        "at which it is used.",
        f"{_DEALS}(?: {_TYPE})??(?: (?P<unit><units>))?{_EACH_ROUND}",
        readers.read_harm,
    ),
    Phrase((), "", f"{_DEALS} (?P<unit><units>) of {_TYPE}{_EACH_ROUND}", readers.read_harm),
    Phrase(
        ("heal 1 wound", "heal 1d8+3", "restore 1 vigor", "1d10 temporary hp", "heal 2 each round"),
        "Healing, or points of another pool.",
        f"(?P<verb>(?:heals?|cures?|restores?|regains?|gains?|grants?|removes?) )?{_AMOUNT}"
        f"(?: ?(?P<pool><pools>))?{_EACH_ROUND}",
        readers.read_restore,
    ),
    Phrase((), "", f"fast healing {_AMOUNT}", readers.read_fast_healing),
    Phrase(
        ("leech",),
        "Its user heals as much as the damage that gets through.",
        "leech(?:es)?|drains? life",
        lambda found, words: [tree.Leech()],
    ),
    Phrase(
        ("push", "pull", "teleport"),
        "On a battlefield, it moves the target one zone from its user or towards it. A teleport "
        "goes to any zone within the line's range. None of them draws an opportunity attack.",
        "(?P<how>push|pull|teleport)(?:e?s|ed)?(?: back| away| closer)?",
        readers.read_displace,
    ),
    Phrase(
        ("+30 ft speed", "half speed", "cannot move"),
        "They change how far the target can go on a battlefield.",
        f"(?P<sign>[+-]){_FEET}(?: (?:to |of )?(?:speed|movement))",
        readers.read_speed,
    ),
    Phrase((), "", f"(?:speed|movement) (?P<sign>[+-]){_FEET}", readers.read_speed),
    Phrase(
        (),
        "",
        "(?:cannot|can not|can't|cant|unable to) move|immobili[sz]ed|rooted",
        lambda found, words: [tree.GiveTrait("cannot move")],
    ),
    Phrase(
        (),
        "",
        "(?:at )?half speed|speed (?:is )?halved",
        lambda found, words: [tree.GiveTrait("half speed")],
    ),
    Phrase(
        ("senses life",),
        "On a battlefield, its target is told how many living creatures are in each zone within "
        "60 ft, the hidden included.",
        "senses? life",
        lambda found, words: [tree.GiveTrait("senses life")],
    ),
    Phrase(
        ("+2 ac", "-1 saves", "+1 crit", "+1d4 attack"),
        "A modifier to anything that `/condition add` can modify. A die is rolled anew each time.",
        f"(?P<by>[+-]{_ADDEND}) ?(?:bonus |penalty )?(?:to |on )?(?P<what>{_WORDS})",
        readers.read_modify,
    ),
    Phrase((), "", f"(?P<what>{_WORDS}?) ?(?P<by>[+-]{_ADDEND})", readers.read_modify),
    Phrase(
        ("advantage on attacks", "disadvantage on saves"),
        "Advantage or disadvantage on attacks, checks or saves.",
        f"{_EDGE} (?:on |to )?(?P<what>{_WORDS})",
        readers.read_edge,
    ),
    Phrase((), "", f"(?!attackers)(?P<what>{_WORDS}?) {_EDGE}", readers.read_edge),
    Phrase(
        ("attackers have disadvantage",),
        "Advantage or disadvantage for whoever attacks the target.",
        f"attackers (?:have |get )?{_EDGE}",
        readers.read_attackers,
    ),
    Phrase(
        ("resist slashing", "resist fire 10", "immune poison", "vulnerable cold"),
        "A defence against a type of damage. In Earthblood a resistance has a number.",
        f"{_DEFENCE}(?: to)?(?: (?P<first>{_NUMBER}))? {_TYPE}(?: <units>)?"
        f"(?: (?P<number>{_NUMBER}))?",
        readers.read_defend,
    ),
    Phrase(
        (),
        "",
        f"(?:(?P<first>{_NUMBER}) )?(?P<type><types>) {_DEFENCE}(?: (?P<number>{_NUMBER}))?",
        readers.read_defend,
    ),
    Phrase(
        ("cannot act",),
        "The target loses its turns, its reactions and anything that it had declared.",
        "(?:cannot|can not|can't|cant|unable to) act|no actions?",
        lambda found, words: [tree.CannotAct()],
    ),
    Phrase(
        ("ends sickened",),
        "It ends the condition, or the effect of the ability, with that name. With “ends dying” it "
        "stabilizes, and in KING “ends exhaustion” removes one level.",
        f"(?:ends?|removes?|cures?) (?!(?:on|of|in|an?|all|any|every) )(?P<name>{_NAME})",
        readers.read_cure,
    ),
    Phrase(
        ("sickened", "becomes fatigued"),
        "Any of the game's own conditions. In a line that also ends something, it needs “becomes”.",
        f"(?:becomes? |is )?(?P<name>{_WORDS})",
        readers.read_afflict,
    ),
)


def _either(known: Iterable[str], words: Vocabulary) -> str:
    known = set(known)
    spelled = known | {other for other, word in words.spellings.items() if word in known}
    return f"(?:{'|'.join(map(re.escape, sorted(spelled, key=lambda word: (-len(word), word))))})"


@cache
def patterns(words: Vocabulary) -> list[tuple[re.Pattern[str], Phrase]]:
    """Each phrase, with this game's words in it."""
    lists = {
        "timings": words.timings,
        "saves": words.saves,
        "scores": words.scores,
        "costs": words.costs,
        "pools": words.pools,
        "types": words.damage_types,
        "units": {*words.unit, "damage", "dmg"},
    }

    def filled(pattern: str) -> str:
        return re.sub(r"(?<!\?P)<(\w+)>", lambda name: _either(lists[name[1]], words), pattern)

    return [(re.compile(filled(phrase.pattern)), phrase) for phrase in PHRASES]
