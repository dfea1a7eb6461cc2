"""Names in the singular and the plural."""

import re

import inflection


def singulars(name: str) -> list[str]:
    """What a name may be the plural of. The last two are for such as `Axes` and `Leaves`."""
    endings = (("(?i)s$", ""), ("(?i)ves$", "f"))
    return [inflection.singularize(name), *(re.sub(*ending, name) for ending in endings)]


def spellings(name: str) -> list[str]:
    """The name as it was given, and then in the other number."""
    return [name, *singulars(name), inflection.pluralize(name), f"{name}s"]
