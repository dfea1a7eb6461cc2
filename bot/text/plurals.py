"""Names in the singular and the plural."""

import re
from functools import lru_cache

import inflection


def singulars(name: str) -> list[str]:
    """What a name may be the plural of. The endings are for `Axes`, `Leaves` and `Walruses`."""
    endings = (("(?i)s$", ""), ("(?i)ves$", "f"), ("(?i)(?<=[sz])es$", ""))
    return [singular(name), *(re.sub(*ending, name) for ending in endings)]


@lru_cache(maxsize=1024)
def singular(name: str) -> str:
    return inflection.singularize(name)


def spellings(name: str) -> list[str]:
    """The name as it was given, and then in the other number."""
    return [name, *singulars(name), inflection.pluralize(name), f"{name}s"]
