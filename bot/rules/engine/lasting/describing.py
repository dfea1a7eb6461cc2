"""An effect in words, for the tracker and the sheet."""

from bot.rules.abilities.phrases.grammar import UNTIL_WORDS
from bot.rules.abilities.tree import EXTRA_ATTACK, MISS_CHANCE, SPELL_RESISTANCE
from bot.rules.abilities.writing import limits_of
from bot.rules.state.effect import Effect, Ending, Ongoing, formula
from bot.text.durations import ROUND_SECONDS, duration
from bot.text.wording import counted

_TRAITS = {
    "cannot move": "cannot move",
    "half speed": "half speed",
    "evasion": "evasion",
    "bound to its source": "must attack its source",
}


def describe(effect: Effect, *, in_full: bool = False, row: Effect | None = None) -> str:
    """`row` is its entry in the game's table, which has the numbers of one of the game's own."""
    notes = [numbers(row or effect), effect.weapon and f"on {effect.weapon}"] if in_full else []
    if effect.rounds is not None:
        whole_minutes = effect.rounds > 20 and effect.rounds % 10 == 0
        span = duration(effect.rounds * ROUND_SECONDS) if whole_minutes else ""
        notes.append(span or (counted(effect.rounds, "round") if effect.rounds else "ending"))
    elif effect.turns and not effect.stance:
        notes.append(counted(effect.turns, "turn"))
    elif in_full and effect.until in UNTIL_WORDS and effect.until:
        notes.append(UNTIL_WORDS[effect.until])
    if in_full and effect.ending:
        notes += _ending(effect.ending)
    elif effect.stacked and not in_full:
        notes.insert(0, str(effect.stacked))
    return effect.name + (f" ({'; '.join(filter(None, notes))})" if any(notes) else "")


def numbers(effect: Effect) -> str:
    """What it does, as it would be typed."""
    parts = [
        _modifier(key, value, effect.kinds.get(key, "")) for key, value in effect.modifiers.items()
    ]
    parts += [f"{die.number:+}d{die.sides} {key}" for key, die in effect.dice.items()]
    parts += [_edge(key, edge) for key, edge in effect.edges.items()]
    for each in effect.situational:
        by = f"+{formula([each.by])}".replace("+-", "-") if each.by else ""
        said = f"{by} {each.what}" if by else _edge(each.what, each.edge or "")
        said = f"{by[1:]}% {MISS_CHANCE}" if each.what == MISS_CHANCE else said
        parts.append(said + limits_of(each.versus, each.when))
    parts += map(str, effect.defences)
    parts += [f"{_each_round(ongoing)} each round" for ongoing in effect.ongoing]
    parts += ["cannot act"] * effect.cannot_act
    parts += [said for trait, said in _TRAITS.items() if trait in effect.traits]
    return ", ".join(filter(None, [*parts, effect.grants]))


def _modifier(key: str, value: int, kind: str) -> str:
    worded = {
        "attackers": f"attackers have {value:+}",
        MISS_CHANCE: f"{value}% {MISS_CHANCE}",
        SPELL_RESISTANCE: f"{SPELL_RESISTANCE} {value}",
        EXTRA_ATTACK: counted(value, EXTRA_ATTACK),
    }
    return worded.get(key) or f"{value:+} {kind + ' ' if kind not in ('', key) else ''}{key}"


def _edge(key: str, edge: str) -> str:
    return f"attackers have {edge}" if key == "attackers" else f"{edge} on {key}"


def _ending(ending: Ending) -> list[str]:
    said = {
        f"{ending.save} save ends{f' after {ending.saves} in a row' * (ending.saves > 1)}": (
            ending.save
        ),
        "while held": ending.with_a_hold,
        "concentration": ending.held_by,
        "until damaged": ending.on_damage,
        "next attack": ending.on_attack,
        f"then {ending.then}": ending.then,
    }
    return [words for words, is_so in said.items() if is_so]


def _each_round(ongoing: Ongoing) -> str:
    amount, kind, pool, unit = ongoing
    if not pool:
        words = ["takes", formula(amount), kind, unit or "damage"]
    else:
        words = ["heals" if unit else "regains", formula(amount), unit or pool]
    return " ".join(filter(None, words))
