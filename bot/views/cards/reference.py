"""`/rules`: finding a topic and showing it. Also a campaign's house rules, as a list."""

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
    "an?|am|are|can|do|does|happens|how|i|i[ns]|many|me|much|my|o[fn]|rules?|the|to|what|when|works?"
)
_MOST_RELATED = 8
_SENTENCE_END = re.compile(r"(?<=[a-zA-Z)]{2}\.) (?=[A-Z])|(?<= \d\.) (?=[A-Z])")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", plain(text))


@lru_cache(maxsize=1024)
def _spaced(*texts: str) -> str:
    """Their words, each after a space. Every letter typed into `/rules` searches every topic."""
    return "".join(f" {word}" for text in texts for word in _words(text))


def _score(topic: Topic, keys: Sequence[str]) -> float:
    """A name, then whole words of it, its start, a near miss, and last the text."""
    wanted, short = fold("".join(keys)), fold(topic.name.partition(" (")[0])
    if wanted in (fold(topic.name), short, *map(fold, topic.words)):
        return 6
    named = _words(topic.name)
    if all(key in named or f"{key}s" in named for key in keys):
        return 5
    if all(any(word.startswith(key) for word in named) for key in keys):
        return 4
    if fuzz.ratio(wanted, short) >= 80:
        return 3
    named += topic.words
    text = _spaced(topic.name, *topic.words, topic.rule, *topic.rulings)
    share = sum(f" {key}" in text for key in keys) / len(keys)
    return share + sum(key in named for key in keys) / len(keys) if share > 0.5 else 0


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

    def rank(topic: Topic) -> float:
        score = max(_score(topic, words), 0.8 * _score(topic, keys))
        return score + 2.5 if score and topic.game in (game, "") else score

    ranked = [(score, topic) for topic in _topics(game, rules) if (score := rank(topic))]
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
