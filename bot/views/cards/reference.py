"""`/rules`: finding a topic and showing it. Also a campaign's house rules, as a list."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from bot.rules.games.reference import TOPICS, Topic
from bot.rules.state.house_rules import HouseRules
from bot.sheets.fields import entries
from bot.text.cleaning import fold, plain
from bot.text.names import head
from bot.views.kit.card import Accent, Card, Control, Item, Menu, Section, encode
from bot.views.kit.markup import aside, bold, dotted, escape, heading


class HouseRule(NamedTuple):
    name: str
    value: str
    default: str
    values: tuple[str, ...]
    description: str


def house_rules(rules: HouseRules) -> list[HouseRule]:
    """The game's own rulings first, then those that every game shares."""
    fields = sorted(entries(type(rules)).values(), key=lambda f: f.name in HouseRules.model_fields)
    return [
        HouseRule(
            f.name, str(getattr(rules, f.name)), str(f.default), f.shape.values, f.description
        )
        for f in fields
    ]


_ASKING = re.compile(
    "an?|a[mst]|and|another|are|be|been|can|do|does|for|from|get|happen(s|ed)?|have|how|i|i[fnst]|"
    "many|me|mean|much|my|o[fnr]|out|rules?|s|someone|th(e|at|is)|to|too|use|ve|we|"
    "wh(at|en|ere|o|y)|with|works?|you"
)
_ENDING = re.compile(r"(?<=\w{3})(ie[sd]|ing|e[sd]?|y|(?<!s)s)$")
_IN_THE_TEXT = 0.3  # Of what the same word counts for in a topic's name.
_LEAST = 0.4  # More than one word of two, found in the text alone.
_MOST_RELATED = 8
_SENTENCE_END = re.compile(r"(?<=[a-zA-Z)]{2}\.) (?=[A-Z])|(?<= \d\.) (?=[A-Z])")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", plain(text))


@lru_cache(maxsize=2048)
def _stems(*texts: str) -> str:
    """Each between spaces. Every letter typed into `/rules` searches every topic."""
    return "".join(f" {_ENDING.sub('', word)}" for text in texts for word in _words(text)) + " "


def _weights(topic: Topic, asked: str, keys: Sequence[str]) -> list[float]:
    """How much it is about each key. A phrase that it is looked up by counts only when whole."""
    phrases = [_stems(each) for each in topic.words if _stems(each) in asked]
    name, text = _stems(topic.name.partition(" (")[0]), _stems(topic.rule, *topic.rulings)
    named = [word for word in name.split() if not _ASKING.fullmatch(word)]
    share = sum(word in keys for word in named) / len(named)
    # A row of a table is meant only where all of its name is given.
    by_name = 1 if share == 1 else 0 if topic.name.endswith(")") else 0.7 + 0.3 * share
    return [
        max(
            by_name * (key in named),
            *(0.9 + 0.1 * len(each.split()) for each in phrases if key in each.split()),
            _IN_THE_TEXT * (f" {key}" in text or f" {key}" in name),
        )
        for key in keys
    ]


def _relevance(topics: Sequence[Topic], words: Sequence[str], keys: Sequence[str]) -> list[float]:
    """From 0 to about 2, for each topic. The fewer that have a word, the more it counts."""
    stems = _stems(*keys).split()
    weights = [_weights(topic, _stems(*words), stems) for topic in topics]
    having = [sum(map(bool, column)) for column in zip(*weights, strict=True)]
    rarity = [math.log(1 + len(topics) / (count + 5)) for count in having]
    found = (sum(a * b for a, b in zip(each, rarity, strict=True)) for each in weights)
    return [2 * each / sum(rarity) if rarity else 0 for each in found]


def _by_name(topic: Topic, keys: Sequence[str]) -> float:
    """A name, then whole words of it, its start, and a near miss."""
    wanted, short = fold("".join(keys)), fold(topic.name.partition(" (")[0])
    if wanted in (fold(topic.name), short, *map(fold, topic.words)):
        return 6
    named = _words(topic.name)
    if all(key in named or f"{key}s" in named for key in keys):
        return 5
    if all(any(word.startswith(key) for word in named) for key in keys):
        return 4
    return 3 if fuzz.ratio(wanted, short) >= 80 else 0


def _topics(game: str, rules: HouseRules | None) -> list[Topic]:
    return TOPICS + [
        Topic(name=rule.name, game=game, rulings=[f"{rule.description} Here it is {rule.value}."])
        for rule in (house_rules(rules) if rules else [])
    ]


def search(text: str, game: str = "", rules: HouseRules | None = None) -> list[Topic]:
    """The best matches first. The other game's come first only where their name is asked for."""
    words = _words(head(text)) or [text]
    keys = [word for word in words if not _ASKING.fullmatch(word)] or words
    # A suggestion's label ends with its game.
    hinted = text.partition(head(text))[2].strip(" ·")
    if hinted in {topic.game for topic in TOPICS} - {""}:
        game = hinted

    def rank(topic: Topic, relevance: float) -> float:
        score = max(_by_name(topic, words), 0.8 * _by_name(topic, keys), relevance)
        if score < _LEAST:
            return 0
        return score + 2.5 if not game or topic.game in (game, "") else score

    topics = _topics(game, rules)
    scores = map(rank, topics, _relevance(topics, words, keys))
    ranked = [(score, topic) for score, topic in zip(scores, topics, strict=True) if score]
    return [topic for _, topic in sorted(ranked, key=lambda pair: -pair[0])]


def key(topic: Topic) -> str:
    """What `search` finds it by, and nothing else."""
    return dotted([topic.name, topic.game])


def _section(topic: Topic, game: str) -> Section:
    lines = [heading(topic.name)]
    if topic.game and topic.game != game:
        lines.append(aside(f"In {topic.game}, not {game}" if game else f"In {topic.game}"))
    for paragraph in topic.rule.splitlines():
        lines += map(escape, _SENTENCE_END.split(paragraph))
    if topic.rulings:
        lines.append(bold("Our rulings, not the game's"))
        lines += [aside(f"• {escape(ruling)}") for ruling in topic.rulings]
    return Section(lines)


def card(found: Sequence[Topic], game: str = "") -> Card:
    """The best match, and a menu of the rest. With no campaign, each game's topic of that name."""
    best = found[0]
    shown = [each for each in found if each is best or (not game and each.name == best.name)]
    linked = [
        t for name in best.see for t in TOPICS if t.name == name and t.game in (best.game, "")
    ]
    others = [each for each in found if not game or each.game in (game, best.game, "")]
    related = {key(each): each for each in (*linked, *others) if each not in shown}
    items = [Item(each.name, value, each.game) for value, each in related.items()]
    controls: list[Control] = []
    if items:
        controls.append(Menu("See also…", encode("topic", 0), items[:_MOST_RELATED]))
    sections = [_section(each, game)._replace(divided=each is not best) for each in shown]
    return Card([], controls, private=True, accent=Accent.INFO, sections=sections)
