"""The games' tables, as TOML."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)


def load(name: str, shape: type[M]) -> M:
    """Read one table and check it against its shape."""
    text = files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return shape.model_validate(tomllib.loads(text))


def load_all(folder: str, shape: type[M]) -> list[M]:
    """Every table in a folder, in the order of their names."""
    names = sorted(file.name for file in files(__name__).joinpath(folder).iterdir())
    return [load(f"{folder}/{name.removesuffix('.toml')}", shape) for name in names]
