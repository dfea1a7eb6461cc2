"""`make bench`, or `make bench ONLY="dice commands"`. docs/performance.md gives the method."""

import asyncio
import os
import platform
import sqlite3
import sys

from tests.benchmarks import commands, crowd, dice

PARTS = {
    "dice": dice.main,
    "commands": commands.main,
    "memory": crowd.memory,
    "tables": crowd.tables,
}

if __name__ == "__main__":
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores, {platform.machine()}"
    )
    for name in sys.argv[1:] or PARTS:
        asyncio.run(PARTS[name]())
