"""What the host's log says of an unexpected error."""

import os
import subprocess
import sys

FAILING = """
import logging, sys, traceback
from bot import cli
from bot.workers.process import JobFailed

def look_up():
    return {}[sys.argv[1]]

cli.main(["backup", "nowhere/copy.db"])
try:
    look_up()
except KeyError:
    logging.exception("Here")
    logging.error("In a worker", exc_info=JobFailed(traceback.format_exc()))
"""


def test_a_traceback_has_the_place_and_the_kind_of_error_but_none_of_its_data(tmp_path):
    log = subprocess.run(
        [sys.executable, "-c", FAILING, "Mysecret"],
        env=os.environ
        | {
            "KINGSBLOOD_DATABASE": str(tmp_path / "none.db"),
            "PYTHONPATH": os.pathsep.join(sys.path),
        },
        capture_output=True,
        text=True,
        check=True,
    ).stderr
    assert (log.count("in look_up"), log.count("KeyError"), "Mysecret" in log) == (2, 2, False)
