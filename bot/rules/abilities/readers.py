"""For each phrase, the parts of the tree that its words make. None if it was not that phrase."""

import re
from dataclasses import dataclass
from typing import Any, cast

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Aim, Amount, Duration
from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.state.effect import Addend
from bot.rules.state.impact import Shift
from bot.rules.state.model import Edge
from bot.text import limits
from bot.text.cleaning import fold
from bot.text.durations import ROUND_SECONDS, read_duration
from bot.text.names import exact, find, read_name, refuse_typo
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import quote

MOST_DICE = 100  # In one addend.
_RESULTS = {"half": "halves", "halves": "halves", "negates": "negates", "partial": "partial"}

Found = re.Match[str]
Parts = list[Any]


@dataclass(frozen=True)
class Setting:
    """A part that is one plain field of `Mechanics`."""

    field: str
    value: Any


def read_word(text: str, words: Vocabulary) -> str:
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
    per_tier = bool(found.groupdict().get("tiered"))
    amount = Amount(_addends(found["amount"]), read_word(found["score"] or "", words), per_tier)
    if per_tier and words.dcs:
        raise Refusal(f"This game has no tiers, so {quote(found[0])} needs a plain amount.")
    if not words.dice and (amount.score or amount.addends[1:] or amount.addends[0].sides):
        raise Refusal(f"This game rolls no damage or healing, so {quote(found[0])} needs a number.")
    if not words.dice:
        within(amount.addends[0].number, 1, limits.BONUS, f"A number of {words.unit[1]}")
    return amount


def read_aim(found: Found, words: Vocabulary) -> Parts:
    noun, most = found["noun"], found["most"]
    sides: dict[str, tree.Side] = {"f": "foe", "e": "foe", "a": "ally"}
    side = "ally" if noun.startswith("fr") else sides.get(noun[0], "creature")
    if most:
        return [Aim(side, within(int(most), 1, limits.COMBATANTS, "A number of targets"))]
    return [Aim(side, None if noun.endswith("s") else 1)]


def _feet(found: Found) -> int:
    return within(int(found["feet"]), 1, limits.FEET, "A number of feet")


def read_range(found: Found, words: Vocabulary) -> Parts:
    return [Setting("range", _feet(found) if found["feet"] else 0)]


def read_area(found: Found, words: Vocabulary) -> Parts:
    shape: Any = found["shape"]
    if shape not in ("cone", "line"):
        shape = "around" if found["around"] else "radius"
    return [tree.Area(shape, _feet(found))]


def read_displace(found: Found, words: Vocabulary) -> Parts:
    return [tree.Displace(cast(Shift, found["how"]))]


def read_speed(found: Found, words: Vocabulary) -> Parts:
    feet = within(_feet(found), 1, limits.BONUS, "A change of speed")
    return [tree.Modify("speed", Addend(-feet if found["sign"] == "-" else feet))]


def read_limit(found: Found, words: Vocabulary) -> Parts:
    uses = {"once": 1, "twice": 2}.get(found["uses"]) or int(found["uses"])
    per = {"combat": "fight", "encounter": "fight", "turn": "round"}.get(found["per"], found["per"])
    return [tree.Limit(within(uses, 1, limits.BONUS, "A number of uses"), cast(tree.Period, per))]


def read_cost(found: Found, words: Vocabulary) -> Parts:
    resource = read_word(found["resource"], words)
    if resource == words.pools[0] and not found["costs"]:
        raise Refusal(
            f"Is {quote(found[0])} a cost, damage or healing? Write costs {found[0]}, "
            f"{found['number']} {words.unit[1]} or heal {found['number']}."
        )
    return [tree.Cost(resource, within(int(found["number"]), 1, limits.BONUS, "A cost"))]


def read_weapon(found: Found) -> str:
    return read_name(found["weapon"]) if found["weapon"] else ""


def read_attack(found: Found, words: Vocabulary) -> Parts | None:
    if found["bonus"] and found["late_bonus"]:
        return None
    if found["touch"] and not words.touch:
        raise Refusal("This game has no touch attack. Write attack.")
    if found["touch"] and found["weapon"]:
        raise Refusal("A touch attack is made with no weapon. Leave out one or the other.")
    ranged, edge = found["range"] == "ranged ", _edge(found) if found["edge"] else None
    bonus = int(found["bonus"] or found["late_bonus"] or 0)
    within(bonus, -limits.BONUS, limits.BONUS, "An attack's bonus")
    return [tree.Attack(bool(found["touch"]), ranged, read_weapon(found), bonus, edge)]


def _edge(found: Found) -> Edge:
    return "disadvantage" if found["edge"].startswith("dis") else "advantage"


def read_dc(text: str, words: Vocabulary) -> Setting:
    if not words.dcs:
        raise Refusal("In this game a save has a tier and no DC. Write tier 2, for instance.")
    dc = within(int(text), 1, limits.BONUS, "A DC") if text.isdecimal() else read_word(text, words)
    return Setting("dc", dc)


def read_save(found: Found, words: Vocabulary) -> Parts:
    result: Any = _RESULTS.get(found["result"])
    dcs = [read_dc(dc, words) for dc in (found["before"], found["after"], found["last"]) if dc]
    return [tree.Save(read_word(found["stat"], words), result), *dcs]


def read_harm(found: Found, words: Vocabulary) -> Parts | None:
    kind = found["type"] or ""
    bare_dice = not kind and "d" in found["amount"]
    if not (found["unit"] or kind in words.damage_types or bare_dice):
        return None
    if found["plus"] and kind not in words.damage_types:  # `+2 damage` is a modifier.
        return None
    each_round = bool(found["each"] or found["ongoing"]) or found["manner"] == "ongoing"
    return [tree.Harm(_amount(found, words), kind and words.read_type(kind), each_round)]


def read_restore(found: Found, words: Vocabulary) -> Parts | None:
    pool = read_word(found["pool"] or words.pools[0], words)
    if not found["verb"] and (pool in words.costs or pool == words.pools[0]):
        return None
    is_harm = pool in (words.unit[1], "nonlethal")
    if (found["verb"] or "").startswith("remove") and not is_harm:  # That would take it away.
        return None
    return [tree.Restore(_amount(found, words), pool, bool(found["each"]))]


def read_fast_healing(found: Found, words: Vocabulary) -> Parts:
    return [tree.Restore(_amount(found, words), words.pools[0], each_round=True)]


def _modifiable(text: str, words: Vocabulary) -> str | None:
    """By its name, or by a start of three letters or more that fits only one, as `att` does."""
    named = re.sub(" (?:rolls?|bonus)$", "", text).split()
    name = " ".join(read_word(word, words) for word in named)
    if (whole := exact(name, words.modifiable)) or len(name) < 3 or name == "for":
        return whole
    begun = {what for each, what in words.modifiable.items() if fold(each).startswith(fold(name))}
    return begun.pop() if len(begun) == 1 else None


def read_modify(found: Found, words: Vocabulary) -> Parts | None:
    if not (what := _modifiable(found["what"], words)):
        return None
    (by,) = _addends(found["by"])
    if by.sides and what not in words.rolled:
        raise Refusal(f"No die can modify {quote(found['what'])}. Give it a plain number.")
    within(by.number, -limits.BONUS, limits.BONUS, "A modifier")
    return [tree.Modify(what, by)]


def read_edge(found: Found, words: Vocabulary) -> Parts | None:
    what = "attackers" if found["what"] is None else _modifiable(found["what"], words)
    if what and what != "attackers" and what not in words.edged:
        raise Refusal(f"{what} cannot have advantage. Attacks, checks and saves can.")
    return [tree.GiveEdge(what, _edge(found))] if what else None


def read_attackers(found: Found, words: Vocabulary) -> Parts:
    return [tree.GiveEdge("attackers", _edge(found))]


def read_defend(found: Found, words: Vocabulary) -> Parts:
    if found["type"] in ("all", "any", "everything") or _condition(found["type"], words):
        raise Refusal(
            f"A defence is against one type of damage, such as fire, unlike {quote(found[0])}."
        )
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


def read_afflict(found: Found, words: Vocabulary) -> Parts | None:
    condition = _condition(found["name"], words)
    return [tree.Afflict(condition)] if condition else None


def read_cure(found: Found, words: Vocabulary) -> Parts:
    name = read_name(found["name"])
    known = find(read_word(name, words), {each: each for each in words.conditions}, "condition")
    if not known:
        refuse_typo(name, map(str.title, words.conditions), "Write the condition's name in full.")
    return [tree.Cure(known or name)]


def read_rounds(text: str) -> Amount:
    addends = _addends(text) if "d" in text else ()
    if not addends:
        return Amount((Addend(within(int(text), 1, limits.AMOUNT, "A number of rounds")),))
    return Amount(addends)


def read_time(found: Found, words: Vocabulary) -> Parts:
    rounds = read_duration(found["time"]) // ROUND_SECONDS
    return [Duration(Amount((Addend(within(rounds, 1, limits.ROUNDS, "A number of rounds")),)))]


def read_until(found: Found, words: Vocabulary) -> Parts:
    moments = ("attack", "round", "turn", "rest")
    until: Any = next((moment for moment in moments if moment in found[0]), None)
    return [Duration(until=until or (None if "removed" in found[0] else "fight"))]


def read_timing(found: Found, words: Vocabulary) -> Parts:
    return [Setting("timing", read_word(found["timing"], words))]


def read_tier(found: Found, words: Vocabulary) -> Parts:
    if words.dcs:
        raise Refusal("This game has no tiers. A save takes a DC, as in will dc 15 negates.")
    return [Setting("tier", within(int(found["tier"]), 1, 5, "A tier"))]
