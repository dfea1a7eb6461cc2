"""For each phrase, the parts of the tree that its words make. None if it was not that phrase."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Aim, Amount, Duration, Scale
from bot.rules.abilities.vocabulary import BONUSES, KINDS, PHYSICAL, STATES, Vocabulary
from bot.rules.state.effect import ALL, DODGE, FEAR, Addend
from bot.rules.state.impact import Shift
from bot.rules.state.model import Edge
from bot.text import limits, plurals
from bot.text.cleaning import fold
from bot.text.durations import ROUND_SECONDS, read_duration
from bot.text.names import exact, find, read_name, refuse_typo
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import quote

MOST_DICE = 100  # In one addend.
MOST_STACKS = 20
CORRUPTION = "corruption"
_MOST_TERMS = 6
# These point at one creature, or at any, and so could never match a sheet's kind.
_NO_KINDS = (
    "the",
    "it",
    "them",
    "that",
    "this",
    "him",
    "her",
    "you",
    "me",
    "target",
    "foe",
    "foes",
    "enemy",
    "enemies",
    "all",
    "your",
    "marked",
    "chosen",
    "adjacent",
)
_OWN_STATES = ("hurt", "unhurt", "surprised")
_PASSES_DR = "magic|silver|cold iron|adamantine|good|evil|lawful|chaotic|epic|" + "|".join(PHYSICAL)
_RESULTS = {"half": "halves", "halves": "halves", "negates": "negates", "partial": "partial"}

Found = re.Match[str]
Parts = list[Any]


@dataclass(frozen=True)
class Setting:
    """A part that is one plain field of `Mechanics`."""

    field: str
    value: Any


@dataclass(frozen=True)
class Ends:
    on: tree.EndsOn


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
    given = found.groupdict()
    per_tier, score = bool(given.get("tiered")), read_word(given.get("score") or "", words)
    amount = Amount(_addends(found["amount"]), score, per_tier)
    if score.endswith(tree.LEVEL):
        most = within(int(found["most"]), 1, limits.BONUS, "The most") if found["most"] else 0
        amount = Amount(amount.addends, "", per_tier, plus=Scale(1 + ("half" in score), most=most))
    elif given.get("most"):
        raise Refusal(f"Only a level can have a max, unlike {quote(found[0])}.")
    if per_tier and words.dcs:
        raise Refusal(f"This game has no tiers, so {quote(found[0])} needs a plain amount.")
    if not words.dice and (amount.score or amount.addends[1:] or amount.addends[0].sides):
        raise Refusal(f"This game rolls no damage or healing, so {quote(found[0])} needs a number.")
    if not words.dice:
        within(amount.addends[0].number, 1, limits.BONUS, f"A number of {words.unit[1]}")
    return amount


def trigger(event: tree.Event) -> Callable[[Found, Vocabulary], Parts]:
    def read(found: Found, words: Vocabulary) -> Parts:
        given = found.groupdict()
        how: Any = given.get("nth") or given.get("edge") or given.get("how") or ""
        weapon = read_name(given["weapon"]) if given.get("weapon") else ""
        parts: Parts = [tree.Trigger(event, weapon, "ranged" if how == "range" else how)]
        if given.get("feet") or given.get("near"):
            parts.append(Setting("range", _feet(found) if given["feet"] else 0))
        return parts

    return read


def ending(kind: tree.EndsOn) -> Callable[[Found, Vocabulary], Parts]:
    return lambda found, words: [Ends(kind)]


def read_save_ends(found: Found, words: Vocabulary) -> Parts:
    """`body save ends` names the save, and by itself gives none at the start."""
    repeated = [Setting("ends_by", read_word(found["stat"], words))] if found["stat"] else []
    if times := found["times"]:
        repeated.append(Setting("saves_to_end", within(int(times), 1, 5, "A number of saves")))
    return [Ends("save ends"), *repeated]


def read_then(found: Found, words: Vocabulary) -> Parts | None:
    condition = _condition(found["name"], words)
    if not condition or condition == tree.DYING:
        return None
    rounds = int(found["rounds"] or 0) * (10 if "min" in (found["unit"] or "") else 1)
    return [Setting("then", (condition, within(rounds, 0, limits.AMOUNT, "A number of rounds")))]


def read_stacks(found: Found, words: Vocabulary) -> Parts:
    return [
        Setting("stacks", within(int(found["most"] or 5), 2, MOST_STACKS, "A number of stacks"))
    ]


def read_terms(text: str, words: Vocabulary, *, any_noun: bool = False) -> tuple[str, ...] | None:
    """`flat-footed or flanked`. A noun that is no known kind needs an article, or `any_noun`."""
    if text in STATES:
        return (STATES[text],)
    terms = []
    for typed in re.split(" (?:or|and) |/" if any_noun else " or |/", text):
        bare = re.sub(
            "^an? | (?:foes?|creatures?|targets?|enemies|effects|attacks|damage)$", "", typed
        )
        one = next((e for e in (bare, *plurals.singulars(bare)) if e in KINDS or e in STATES), None)
        known = STATES.get(one or "") or one or _condition(bare, words)
        is_a_noun = (any_noun or re.match("an? ", typed)) and re.fullmatch(r"[^\W\d][\w'-]*", bare)
        if not known and (not is_a_noun or bare in _NO_KINDS):
            return None
        terms.append(known or plurals.singular(read_name(bare)))
    return tuple(dict.fromkeys(terms)) if len(terms) <= _MOST_TERMS else None


def read_proviso(found: Found, words: Vocabulary) -> Parts | None:
    given = found.groupdict()
    has = (f"has {fold(read_name(found['terms']))}",) if given.get("has") else None
    if has and re.search(r"\d|^(?:an?|no|more|less|advantage)\b| (?:and|or) ", found["terms"]):
        return None
    terms = has or read_terms(found["terms"], words)
    if not terms or (
        given.get("own") and not has and not {*terms} <= {*_OWN_STATES, *words.conditions}
    ):
        return None
    if given.get("level") and (has or given.get("not")):
        return None
    most = within(int(given["level"]), 1, 40, "A level") if given.get("level") else 0
    return [tree.Proviso(not given.get("own"), terms, bool(given.get("not")), most)]


def read_aim_at_kind(found: Found, words: Vocabulary) -> Parts:
    most = within(int(found["most"]), 1, limits.COMBATANTS, "A number of targets")
    return [Aim("creature", most), tree.Proviso(True, (found["kind"],))]


def _points(found: Found) -> int:
    return within(int(found["number"]), 1, limits.BONUS, "A cost")


def read_corruption(found: Found, words: Vocabulary) -> Parts:
    return [tree.Cost(CORRUPTION, _points(found))]


def _counter(found: Found) -> str:
    return plurals.singular(read_name(found["name"]))


def read_own_cost(found: Found, words: Vocabulary) -> Parts | None:
    if re.search(r"\b(?:actions?|rounds?|turns?|minutes?|damage|hp|wounds?)$", found["name"]):
        return None
    refuse_typo(found["name"], words.costs, "A counter of your own needs a more distinct name.")
    return [tree.Cost(_counter(found), _points(found))]


def read_refill(found: Found, words: Vocabulary) -> Parts:
    return [tree.Refill(_counter(found), _points(found))]


def read_contest(found: Found, words: Vocabulary) -> Parts:
    own = read_word(found["own"], words)
    total = int(found["total"]) if found["total"] else None
    if total is not None:
        if not words.dcs:
            raise Refusal("In this game a contest has no total. Leave it out.")
        within(total, -limits.BONUS, limits.BONUS, "A contest's total")
    return [tree.Save(read_word(found["theirs"] or own, words), "negates", own, total)]


def read_recharge_on(found: Found, words: Vocabulary) -> Parts:
    return [Setting("recharge", read_rounds("1")), Setting("recharge_on", int(found["face"]))]


def read_caster_level(found: Found, words: Vocabulary) -> Parts:
    return [Setting("caster_level", within(int(found["level"]), 1, 40, "A caster level"))]


def read_spell_resistance(found: Found, words: Vocabulary) -> Parts:
    if not words.dcs:
        raise Refusal("This game has no spell resistance. Write such as +2 saves vs spells.")
    if not found["number"]:
        return [Setting("unresisted", True)]
    number = within(int(found["number"]), 1, limits.BONUS, "Spell resistance")
    return [tree.Modify(tree.SPELL_RESISTANCE, Addend(number))]


def read_drain(found: Found, words: Vocabulary) -> Parts | None:
    pool = read_word(found["pool"], words)
    if pool == words.pools[0] or pool not in words.costs:
        return None
    return [tree.Drain(_amount(found, words), pool)]


def read_sap(found: Found, words: Vocabulary) -> Parts | None:
    score = read_word(found["sapped"] or tree.LEVEL, words)
    return [tree.Sap(_amount(found, words), score)] if words.saps and score != "vit" else None


def read_strike_again(found: Found, words: Vocabulary) -> Parts:
    return [tree.StrikeAgain(within(int(found["count"] or 1), 1, 5, "A number of extra attacks"))]


def read_summon(found: Found, words: Vocabulary) -> Parts:
    count = Amount(_addends(found["amount"] or "1"))
    within(
        sum(number * max(1, sides) for number, sides in count.addends),
        1,
        limits.SUMMONED,
        "A number summoned",
    )
    return [tree.Summon(count, read_name(found["name"]).title())]


def read_miss_chance(found: Found, words: Vocabulary) -> Parts:
    percent = int(found["percent"] or (50 if found["total"] else 20))
    return [tree.Modify(tree.MISS_CHANCE, Addend(within(percent, 1, 95, "A miss chance")))]


def read_reduction(found: Found, words: Vocabulary) -> Parts:
    if not words.resist_by_number:
        raise Refusal("This game has no damage reduction. Write resist physical.")
    passed_by = (found["passed_by"] or "").strip(" -").replace("cold-iron", "cold iron")
    if not re.fullmatch(f"(?:(?:{_PASSES_DR})(?: (?:or|and) (?:{_PASSES_DR}))?)?", passed_by):
        raise Refusal(f"No weapon is {quote(passed_by)}. Write such as dr 5/silver, or dr 5/-.")
    amount = within(int(found["number"]), 1, limits.BONUS, "Damage reduction")
    return [tree.Defend("dr", passed_by or "-", amount)]


def read_lessen(found: Found, words: Vocabulary) -> Parts:
    if found["number"] and not words.resist_by_number:
        raise Refusal("In this game a defence halves wounds. Write half damage.")
    return [tree.Defend("resist", ALL, within(int(found["number"] or 0), 0, limits.AMOUNT, "That"))]


def read_aim(found: Found, words: Vocabulary) -> Parts:
    noun, most = found["noun"], found["most"]
    sides: dict[str, tree.Side] = {"f": "foe", "e": "foe", "a": "ally"}
    side = "ally" if noun.startswith("fr") else sides.get(noun[0], "creature")
    if most:
        return [Aim(side, within(int(most), 1, limits.COMBATANTS, "A number of targets"))]
    return [Aim(side, None if noun.endswith("s") or found["each"] else 1)]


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


def read_cost(found: Found, words: Vocabulary) -> Parts | None:
    resource = read_word(found["resource"], words)
    if resource == words.unit[1] and not found["costs"]:
        return None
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
    count = int(found["count"] or 1) * (2 if found["twice"] else 1)
    return [tree.Attack(bool(found["touch"]), ranged, read_weapon(found), bonus, edge, count)]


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
    named = re.sub(" (?:rolls?|bonus|score)$", "", text.replace("saving throw", "save")).split()
    name = " ".join(read_word(word, words) for word in named)
    if (whole := exact(name, words.modifiable)) or len(name) < 3 or name == "for":
        return whole
    begun = {what for each, what in words.modifiable.items() if fold(each).startswith(fold(name))}
    return begun.pop() if len(begun) == 1 else None


def read_modify(found: Found, words: Vocabulary) -> Parts | None:
    given = found.groupdict()
    kind, named = given.get("kind") or "", found["what"]
    if named == "bonus" and kind in ("deflection", "dodge", "resistance"):
        named = "save" if kind == "resistance" else "ac"
    elif worn := re.fullmatch("(armou?r|shield)(?: bonus)?(?: to ac)?", named):
        named = worn[1].replace("armor", "armour")
    if not (what := _modifiable(named, words)):
        return None
    (by,) = _addends(found["by"] or "1")
    if by.sides and what not in words.rolled:
        raise Refusal(f"No die can modify {quote(found['what'])}. Give it a plain number.")
    within(by.number, -limits.BONUS, limits.BONUS, "A modifier")
    kind = kind if kind in (*BONUSES, DODGE) and by.number > 0 and not by.sides else ""
    return [tree.Modify(what, by, kind, read_word(given.get("score") or "", words))]


def read_edge(found: Found, words: Vocabulary) -> Parts | None:
    what = "attackers" if found["what"] is None else _modifiable(found["what"], words)
    if what and what != "attackers" and what not in words.edged:
        raise Refusal(f"{what} cannot have advantage. Attacks, checks and saves can.")
    return [tree.GiveEdge(what, _edge(found))] if what else None


def read_bare_edge(found: Found, words: Vocabulary) -> Parts:
    edge = _edge(found)
    raise Refusal(f"On what? Write such as {edge} on attacks, or {edge} on saves.")


def read_attackers(found: Found, words: Vocabulary) -> Parts:
    return [tree.GiveEdge("attackers", _edge(found))]


def read_defend(found: Found, words: Vocabulary) -> Parts:
    kinds: dict[str, Any] = {"r": "resist", "i": "immune", "v": "vulnerable"}
    kind, number = kinds[found["kind"][0]], found["first"] or found["number"]
    against = found["type"]
    if against == FEAR or (condition := _condition(read_word(against, words), words)):
        if kind != "immune" or number:
            raise Refusal(f"One can be immune to {against}, or have such as +2 saves vs {against}.")
        return [tree.Defend(kind, FEAR if against == FEAR else str(condition))]
    by_number = kind == "resist" and words.resist_by_number
    if number and not by_number:
        raise Refusal(f"{quote(found[0])} takes no number in this game.")
    if by_number and not number:
        raise Refusal(f"Say how much it resists, as in resist {against} 10.")
    amount = within(int(number), 1, limits.AMOUNT, "A resistance") if number else 0
    if against in (ALL, "any", "everything"):
        return [tree.Defend(kind, ALL, amount)]
    types = PHYSICAL if against in ("physical", "weapon", "weapons") else [words.read_type(against)]
    return [tree.Defend(kind, each, amount) for each in types]


def _condition(text: str, words: Vocabulary) -> str | None:
    return exact(read_word(text, words), {name: name for name in words.conditions})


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
    if re.search("end of .*next turn", found[0]):
        return [Duration(until="turn's end")]
    moments = ("fight", "combat", "encounter", "attack", "round", "turn", "rest")
    until: Any = next((moment for moment in moments if moment in found[0]), None)
    return [Duration(until="fight" if until in moments[:3] else until)]


def read_timing(found: Found, words: Vocabulary) -> Parts:
    return [Setting("timing", read_word(found["timing"], words))]


def read_tier(found: Found, words: Vocabulary) -> Parts:
    if words.dcs:
        raise Refusal("This game has no tiers. A save takes a DC, as in will dc 15 negates.")
    return [Setting("tier", within(int(found["tier"]), 1, 5, "A tier"))]
