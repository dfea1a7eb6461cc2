"""Every phrase: how it is written, what it means, and the part of the tree that it makes.

The manual's table of phrases is made from `PHRASES`.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, cast

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Aim, Amount, Duration
from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.state.effect import Addend
from bot.text import limits
from bot.text.durations import ROUND_SECONDS, read_duration
from bot.text.names import exact, find
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import quote

MOST_DICE = 100  # In one addend.
_NUMBER = "[0-9]{1,9}"
_ADDEND = f"(?:(?:{_NUMBER})?d{_NUMBER}|{_NUMBER})"
_ROLL = f"{_ADDEND}(?:[+-]{_ADDEND}){{0,4}}"
_WORDS = r"[^\W\d][^\d]*"
_EACH_ROUND = "(?P<each> (?:each|every|per|a) (?:round|turn))?"
_RESULTS = {"half": "halves", "halves": "halves", "negates": "negates", "partial": "partial"}
_UNTIL = {
    "this round": "round",
    "until next turn": "turn",
    "until the fight ends": "fight",
    "until rest": "rest",
    "until removed": None,
}
UNTIL_WORDS = {until: words for words, until in _UNTIL.items()}


@dataclass(frozen=True)
class Setting:
    """A part that is one plain field of `Does`."""

    field: str
    value: Any


Found = re.Match[str]
Parts = list[Any]


class Phrase(NamedTuple):
    forms: tuple[str, ...]
    meaning: str
    pattern: str  # `<saves>` and the like stand for the game's words.
    read: Callable[[Found, Vocabulary], Parts | None]  # None if it was not this phrase after all.


def _word(text: str, words: Vocabulary) -> str:
    return words.spellings.get(text, text)


def _addends(text: str) -> tuple[Addend, ...]:
    addends = []
    for sign, count, sides, flat in re.findall(r"([+-]?)(?:(\d*)d(\d+)|(\d+))", text):
        if sides:
            number = within(int(count or 1), 1, MOST_DICE, "A number of dice")
            addend = Addend(number, within(int(sides), 2, limits.DICE, "A die's sides"))
        else:
            addend = Addend(within(int(flat), 1, limits.AMOUNT, "A number"))
        addends.append(addend._replace(number=-addend.number) if sign == "-" else addend)
    return tuple(addends)


def _amount(found: Found, words: Vocabulary) -> Amount:
    amount = Amount(_addends(found["amount"]), _word(found["score"] or "", words))
    if not words.dice and (amount.score or amount.addends[1:] or amount.addends[0].sides):
        raise Refusal(f"This game rolls no damage or healing, so {quote(found[0])} needs a number.")
    if not words.dice:
        within(amount.addends[0].number, 1, limits.BONUS, f"A number of {words.unit[1]}")
    return amount


def _aim(found: Found, words: Vocabulary) -> Parts:
    noun, most = found["noun"], found["most"]
    sides: dict[str, tree.Side] = {"f": "foe", "e": "foe", "a": "ally"}
    side = "ally" if noun.startswith("fr") else sides.get(noun[0], "creature")
    if most:
        return [Aim(side, within(int(most), 1, limits.COMBATANTS, "A number of targets"))]
    return [Aim(side, None if noun.endswith("s") else 1)]


def _limit(found: Found, words: Vocabulary) -> Parts:
    uses = {"once": 1, "twice": 2}.get(found["uses"]) or int(found["uses"])
    per = {"combat": "fight", "encounter": "fight", "turn": "round"}.get(found["per"], found["per"])
    return [tree.Limit(within(uses, 1, limits.BONUS, "A number of uses"), cast(tree.Period, per))]


def _cost(found: Found, words: Vocabulary) -> Parts:
    resource = _word(found["resource"], words)
    if resource == words.pools[0] and not found["costs"]:
        raise Refusal(
            f"Is {quote(found[0])} a cost, damage or healing? Write costs {found[0]}, "
            f"{found['number']} {words.unit[1]} or heal {found['number']}."
        )
    return [tree.Cost(resource, within(int(found["number"]), 1, limits.BONUS, "A cost"))]


def _attack(found: Found, words: Vocabulary) -> Parts:
    if found["touch"] and not words.touch:
        raise Refusal("This game has no touch attack. Write attack.")
    if found["touch"] and found["weapon"]:
        raise Refusal("A touch attack is made with no weapon. Leave out one or the other.")
    ranged = found["range"] == "ranged "
    return [tree.Attack(bool(found["touch"]), ranged, found["weapon"] or "")]


def _dc(text: str, words: Vocabulary) -> Setting:
    if not words.dcs:
        raise Refusal("In this game a save has a tier and no DC. Write tier 2, for instance.")
    dc = within(int(text), 1, limits.BONUS, "A DC") if text.isdecimal() else _word(text, words)
    return Setting("dc", dc)


def _save(found: Found, words: Vocabulary) -> Parts:
    result: Any = _RESULTS.get(found["result"])
    dcs = [_dc(dc, words) for dc in (found["before"], found["after"], found["last"]) if dc]
    return [tree.Save(_word(found["stat"], words), result), *dcs]


def _harm(found: Found, words: Vocabulary) -> Parts | None:
    kind = found["type"] or ""
    if not found["unit"] and kind not in words.damage_types:
        if kind or "d" not in found["amount"]:
            return None
    each_round = bool(found["each"] or found["ongoing"])
    return [tree.Harm(_amount(found, words), kind and words.read_type(kind), each_round)]


def _restore(found: Found, words: Vocabulary) -> Parts | None:
    pool = _word(found["pool"] or words.pools[0], words)
    if not found["verb"] and (pool in words.costs or pool == words.pools[0]):
        return None
    return [tree.Restore(_amount(found, words), pool, bool(found["each"]))]


def _modifiable(text: str, words: Vocabulary) -> str | None:
    return exact(re.sub(" (?:rolls?|bonus)$", "", text), words.modifiable)


def _modify(found: Found, words: Vocabulary) -> Parts | None:
    if not (what := _modifiable(found["what"], words)):
        return None
    (by,) = _addends(found["by"])
    if by.sides and what not in words.rolled:
        raise Refusal(f"No die can be added to {what}. Give {quote(found[0])} a plain number.")
    within(by.number, -limits.BONUS, limits.BONUS, "A modifier")
    return [tree.Modify(what, by)]


def _edge(found: Found, words: Vocabulary) -> Parts | None:
    what = "attackers" if found["what"] is None else _modifiable(found["what"], words)
    if what and what != "attackers" and what not in words.edged:
        raise Refusal(f"{what} cannot have advantage. Attacks, checks and saves can.")
    edge: Any = "disadvantage" if found["edge"].startswith("dis") else "advantage"
    return [tree.GiveEdge(what, edge)] if what else None


def _attackers(found: Found, words: Vocabulary) -> Parts:
    edge: Any = "disadvantage" if found["edge"].startswith("dis") else "advantage"
    return [tree.GiveEdge("attackers", edge)]


def _defend(found: Found, words: Vocabulary) -> Parts | None:
    if " and " in found["type"] or " for " in found["type"]:
        return None
    kinds: dict[str, Any] = {"r": "resist", "i": "immune", "v": "vulnerable"}
    kind, number = kinds[found["kind"][0]], found["first"] or found["number"]
    by_number = kind == "resist" and words.resist_by_number
    if number and not by_number:
        raise Refusal(f"{quote(found[0])} takes no number in this game.")
    if by_number and not number:
        raise Refusal(f"Say how much it resists, as in resist {found['type']} 10.")
    amount = within(int(number), 1, limits.AMOUNT, "A resistance") if number else 0
    return [tree.Defend(kind, words.read_type(found["type"]), amount)]


def _condition(text: str, words: Vocabulary) -> str | None:
    return exact(text, {name: name for name in words.conditions})


def _afflict(found: Found, words: Vocabulary) -> Parts | None:
    condition = _condition(found["name"], words)
    return [tree.Afflict(condition)] if condition else None


def _cure(found: Found, words: Vocabulary) -> Parts | None:
    name = found["name"]
    if " and " in name or len(name) > limits.NAME:
        return None
    known = find(name, {each: each for each in words.conditions}, "condition")
    return [tree.Cure(known or name)]


def _rounds(text: str) -> Amount:
    addends = _addends(text) if "d" in text else ()
    if not addends:
        return Amount((Addend(within(int(text), 1, limits.AMOUNT, "A number of rounds")),))
    return Amount(addends)


def _time(found: Found, words: Vocabulary) -> Parts:
    rounds = read_duration(found["time"]) // ROUND_SECONDS
    return [Duration(Amount((Addend(within(rounds, 1, limits.ROUNDS, "A number of rounds")),)))]


def _until(found: Found, words: Vocabulary) -> Parts:
    until: Any = next((moment for moment in ("round", "turn", "rest") if moment in found[0]), None)
    return [Duration(until=until or (None if "removed" in found[0] else "fight"))]


def _timing(found: Found, words: Vocabulary) -> Parts:
    return [Setting("timing", _word(found["timing"], words))]


def _tier(found: Found, words: Vocabulary) -> Parts:
    if words.dcs:
        raise Refusal("This game has no tiers. A save takes a DC, as in will dc 15 negates.")
    return [Setting("tier", within(int(found["tier"]), 1, 5, "A tier"))]


_AMOUNT = rf"(?P<amount>{_ROLL})(?: ?\+ ?(?P<score><scores>)(?: mod(?:ifier)?)?)?"
_DC = f"dc ?(?P<%s>{_NUMBER})"
_EDGE = "(?P<edge>(?:dis)?adv(?:antage)?)"
_ROUNDS = rf"(?P<rounds>{_NUMBER}|(?:{_NUMBER})?d{_NUMBER}(?:\+{_NUMBER})?)"

PHRASES = (
    Phrase((), "", "(?:an? |as an? )?(?P<timing><timings>)(?: action| maneuver)?", _timing),
    Phrase(
        ("on hit", "on hit with bite"),
        "It works on whoever its owner hits, with any weapon or the one named. Alone, it works by "
        "itself on every hit. With a timing, using it readies the next hit.",
        rf"on (?:an? )?hit(?: with (?:an? |the )?(?P<weapon>.{{1,{limits.NAME}}}))?",
        lambda found, words: [tree.OnHit(found["weapon"] or "")],
    ),
    Phrase(
        ("tier 2",),
        "KING: its tier, which is also the tier of its save or its check. A spell is Tier 1 unless "
        "given one, and anything else has its user's Tier.",
        f"(?:tier|t) ?(?P<tier>{_NUMBER})",
        _tier,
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
        _aim,
    ),
    Phrase(
        ("2 stamina", "1 fate", "3 vit", "costs 5 hp"),
        "What it costs its user.",
        f"(?P<costs>costs? |spends? |pays? )?(?P<number>{_NUMBER}) ?(?P<resource><costs>)"
        "(?: points?)?",
        _cost,
    ),
    Phrase(
        ("once per rest", "2 per day", "3 per fight", "once per round"),
        "How often it can be used. Uses per day and per rest both come back with a long rest.",
        f"(?P<uses>once|twice|{_NUMBER})(?: ?[x*]| times?| uses?)?(?: per | an? | each | ?/ ?)"
        "(?:long )?(?P<per>round|turn|fight|combat|encounter|rest|day)",
        _limit,
    ),
    Phrase(
        ("recharge 1d4 rounds",),
        "In a fight, it cannot be used again until so many of its user's turns have started.",
        f"(?:recharges?(?: in| after)?|(?:once |usable )?every) {_ROUNDS} ?(?:rounds?|turns?)",
        lambda found, words: [Setting("recharge", _rounds(found["rounds"]))],
    ),
    Phrase(
        ("attack", "attack with dagger", "ranged attack", "touch attack", "ranged touch attack"),
        "An attack on each target, and the rest lands only on a hit. A weapon deals its own damage "
        "too. A touch attack, in Earthblood, has no damage of its own.",
        "(?:an? |1 )?(?P<range>ranged |melee )?(?:weapon |(?P<touch>touch ))?attack"
        f"(?: with (?:an? |the )?(?P<weapon>.{{1,{limits.NAME}}}))?",
        _attack,
    ),
    Phrase(
        ("mind save negates", "reflex dc 19 halves", "DC 19 Reflex half", "fortitude partial"),
        "Each target saves. A passed save negates everything, halves the damage and stops the rest, "
        "or (partial) stops all but the damage. Unless told, it halves if there is damage.",
        f"(?:{_DC % 'before'} )?(?P<stat><saves>)(?= |$)(?: saving throw| saves?)?"
        f"(?: {_DC % 'after'})?(?: saves?)?"
        f"(?: (?:for |to )?(?P<result>half|halves|negates|partial)(?: damage)?)?"
        f"(?: {_DC % 'last'})?",
        lambda found, words: None if found[0] in words.scores else _save(found, words),
    ),
    Phrase(
        ("dc 15", "dc from con"),
        "Earthblood: the save's DC. From a score it is 10 + half the user's level + that modifier. "
        "With none given, Bloodcraft uses VIT, and anything else the user's highest score.",
        f"(?:save )?dc ?(?:(?:from |based on )?(?P<score><scores>)|(?P<number>{_NUMBER}))",
        lambda found, words: [_dc(found["score"] or found["number"], words)],
    ),
    Phrase(
        ("body",),
        "KING: the stat of a deed's check.",
        "(?P<score><scores>)(?: check)?",
        lambda found, words: [Setting("check", _word(found["score"], words))],
    ),
    Phrase(
        ("3 rounds", "1d4 rounds"),
        "How long its conditions and modifiers last.",
        f"(?:for |lasts )?{_ROUNDS} ?(?:rounds?|rnds?|turns?)",
        lambda found, words: [Duration(_rounds(found["rounds"]))],
    ),
    Phrase(
        ("1 min", "2 hours"),
        "The same, by the clock. A minute is 10 rounds.",
        f"(?:for |lasts )?(?P<time>{_NUMBER} ?(?:m|mins?|minutes?|h|hrs?|hours?|days?))",
        _time,
    ),
    Phrase(
        tuple(_UNTIL),
        "The same, until a moment. Next turn is the start of the target's. With no duration, an "
        "instant Maneuver lasts this round, and anything else until it is removed.",
        "(?:for )?this round|until (?:the )?(?:start of )?(?:your |its |their |my )?next turn"
        "|until (?:the )?(?:(?:fight|combat) ends|end of (?:the )?(?:fight|combat))"
        "|until (?:an? )?(?:long )?rest|until removed",
        _until,
    ),
    Phrase(
        ("2 cold wounds", "6d10 fire", "2d6+str damage", "1d6 fire each round"),
        "Damage, rolled once for all the targets. With each round, it comes as each of the target's "
        "turns starts instead.",
        f"(?:deals? )?(?P<ongoing>ongoing )?{_AMOUNT}(?: (?!<units>\\b)(?P<type>{_WORDS}?))??"
        f"(?: (?P<unit><units>))?{_EACH_ROUND}",
        _harm,
    ),
    Phrase(
        ("heal 1 wound", "heal 1d8+3", "restore 1 vigor", "1d10 temporary hp", "heal 2 each round"),
        "Healing, or points of another pool.",
        f"(?P<verb>(?:heals?|restores?|regains?|gains?|grants?) )?{_AMOUNT}(?: ?(?P<pool><pools>))?"
        + _EACH_ROUND,
        _restore,
    ),
    Phrase(
        ("leech",),
        "Its user heals as much as the damage that gets through.",
        "leech(?:es)?|drains? life",
        lambda found, words: [tree.Leech()],
    ),
    Phrase(
        ("+2 ac", "-1 saves", "+1 crit", "+1d4 attack"),
        "A modifier to anything that `/condition add` can modify. A die is rolled anew each time.",
        f"(?P<by>[+-]{_ADDEND}) ?(?:bonus |penalty )?(?:to |on )?(?P<what>{_WORDS})",
        _modify,
    ),
    Phrase((), "", f"(?P<what>{_WORDS}?) ?(?P<by>[+-]{_ADDEND})", _modify),
    Phrase(
        ("advantage on attacks", "disadvantage on saves"),
        "Advantage or disadvantage on attacks, checks or saves.",
        f"{_EDGE} (?:on |to )?(?P<what>{_WORDS})",
        _edge,
    ),
    Phrase(
        ("attackers have disadvantage",),
        "Advantage or disadvantage for whoever attacks the target.",
        f"attackers (?:have |get )?{_EDGE}",
        _attackers,
    ),
    Phrase(
        ("resist slashing", "resist fire 10", "immune poison", "vulnerable cold"),
        "A defence against a type of damage. In Earthblood a resistance has a number.",
        "(?P<kind>resists?|resistance|resistant|immune|immunity|vulnerable|vulnerability)(?: to)?"
        f"(?: (?P<first>{_NUMBER}))? (?P<type>{_WORDS}?)(?: <units>)?(?: (?P<number>{_NUMBER}))?",
        _defend,
    ),
    Phrase(
        ("cannot act",),
        "The target loses its turns, its reactions and anything that it had declared.",
        "(?:cannot|can not|can't|cant|unable to) act|no actions?",
        lambda found, words: [tree.CannotAct()],
    ),
    Phrase(
        ("ends sickened",),
        "It ends the condition, or the effect of the ability, with that name.",
        "(?:ends?|removes?|cures?) (?P<name>.+)",
        _cure,
    ),
    Phrase(
        ("sickened",),
        "Any of the game's own conditions.",
        f"(?:becomes? |is )?(?P<name>{_WORDS})",
        _afflict,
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
        "units": {*words.unit, "damage", "dmg"},
    }

    def filled(pattern: str) -> str:
        return re.sub(r"(?<!\?P)<(\w+)>", lambda name: _either(lists[name[1]], words), pattern)

    return [(re.compile(filled(phrase.pattern)), phrase) for phrase in PHRASES]
