"""`make bench`, or `make bench ONLY="dice commands"`. docs/performance.md gives the method.

Each module here that has a `main` is a benchmark.
"""

import asyncio
import importlib
import os
import pkgutil
import platform
import sqlite3
import sys
import time
from pathlib import Path

ON_REQUEST = {"kills"}


def benchmarks():
    names = [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)])]
    names.remove("__main__")
    modules = {name: importlib.import_module(f"tests.benchmarks.{name}") for name in names}
    return {name: module.main for name, module in modules.items() if hasattr(module, "main")}


if __name__ == "__main__":
    known = benchmarks()
    wanted = sys.argv[1:] or [name for name in known if name not in ON_REQUEST]
    if unknown := set(wanted) - set(known):
        sys.exit(f"There is no benchmark {unknown.pop()}. There are: {', '.join(known)}.")
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores, {platform.machine()}"
    )
    for name in wanted:
        print(f"\n{name}", flush=True)
        started = time.monotonic()
        asyncio.run(known[name]())
        print(f"({time.monotonic() - started:.0f} s)")
