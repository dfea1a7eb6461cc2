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
