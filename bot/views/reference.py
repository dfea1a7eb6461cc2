"""Searching the rules reference, and listing a campaign's house rules."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz

from bot.rules.games.reference import TOPICS, Topic
from bot.rules.state.house_rules import HouseRules
from bot.sheets.fields import entries
from bot.text.cleaning import fold, plain
from bot.text.names import head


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


_ASKING = ("what", "when", "does", "work", "works", "happens", "many", "much", "rule", "rules")


def search(text: str, game: str = "", rules: HouseRules | None = None) -> list[Topic]:
    """The best matches first, with the campaign's game ahead of the other."""
    topics = TOPICS + [
        Topic(name=rule.name, game=game, rulings=[f"{rule.description} Here it is {rule.value}."])
        for rule in (house_rules(rules) if rules else [])
    ]
    wanted, words = fold(head(text)), re.findall(r"\w+", plain(head(text))) or [text]
    # In a question, the longer words carry the meaning.
    keys = [word for word in words if len(word) > 3 and word not in _ASKING] or words
    hinted = text.partition(head(text))[2].strip(" ·") or game

    def score(topic: Topic) -> float:
        name, short = fold(topic.name), fold(topic.name.partition(" (")[0])
        body = plain(" ".join([topic.name, topic.rule, *topic.rulings]))
        if wanted in (name, short):
            return 4
        if wanted in name:
            return 3
        if fuzz.ratio(wanted, short) >= 80:
            return 2
        share = sum(word in body for word in keys) / len(keys)
        return share + sum(word in name for word in keys) / 10 if share > 0.5 else 0

    scored = [
        (points + (topic.game == hinted) / 4, topic) for topic in topics if (points := score(topic))
    ]
    return [topic for _, topic in sorted(scored, key=lambda pair: -pair[0])]
