"""Format 2 wrote heroes' names into a few of its own sentences, where no erasure finds them."""

import re
from collections.abc import Mapping

from bot.sheets.upgrade import Tree

# What comes before a list of names, the list, and what follows it.
_SENTENCES = [
    re.compile(each)
    for each in (
        r"(Away: )(.*)(\. /combat join enters\.)",
        r"(Still to declare: )(.*)(\. Name them in who\.)",
        r"(Not asked, as they cannot try it: )(.*)(\.)",
        r"((?:: |From now on, every foe )(?:picks .*, )?aims at )(.*)(, spends .*)",
    )
]


def record(tree: Tree, heroes: Mapping[str, int]) -> None:
    """Put each hero's id in place of their name, in a record that is otherwise of today's shape."""
    for event in tree.get("events", []):
        if event["kind"] == "restored":
            record(event["retold"], heroes)
        *start, last = event.get("words") or [""]
        if event["kind"] != "said" or not isinstance(last, str):
            continue
        if found := next(filter(None, (each.fullmatch(last) for each in _SENTENCES)), None):
            listed = [found[2]] if found[2] in heroes else re.split("(, | and )", found[2])
            event["words"] = [*start, found[1], *(heroes.get(e, e) for e in listed), found[3]]
            for name in filter(heroes.__contains__, listed):
                tree.setdefault("names", {}).setdefault(str(heroes[name]), [name, None])
