"""The host's log, which says where a fault lies and never what anyone said."""

import logging
import re
import sqlite3
import traceback
from typing import Any

from bot.delivery.errors import TROUBLE, describe
from bot.workers.process import JobFailed

# The texts of these are about the code. Others, such as a KeyError's, quote the data.
_ABOUT_CODE = (ArithmeticError, AttributeError, ImportError, IndexError, TypeError, sqlite3.Error)
# In a printed traceback: a frame, and after the last one the error's name.
_FRAME = re.compile(r'^  File ".*\n(?:    .*\n)*[\w.]*', re.MULTILINE)


class _Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        return _story(ei[1]) if ei[1] else ""


def _story(error: BaseException) -> str:
    """A traceback as Python prints one."""
    cause = f"{_story(error.__cause__)}\n\n" if error.__cause__ else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{cause}Traceback (most recent call last):\n{frames}{_last_line(error)}"


def _last_line(error: BaseException) -> str:
    if isinstance(error, TROUBLE):
        return describe(error)
    name = type(error).__name__
    if isinstance(error, JobFailed):
        return f"{name}, in a worker:\n{''.join(_FRAME.findall(str(error)))}"
    return f"{name}: {error}" if isinstance(error, _ABOUT_CODE) else name


def start(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=level, handlers=[handler])
