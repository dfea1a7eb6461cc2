"""Each game's rules of thumb, by its key."""

from typing import Any

from bot.rules.autoplay import earthblood, king
from bot.rules.autoplay.outlook import Judgement

JUDGEMENTS: dict[str, Judgement[Any]] = {"king": king, "earthblood": earthblood}
