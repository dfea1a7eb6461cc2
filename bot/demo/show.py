"""`kingsblood demo`."""

import sys
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.page import Page
from bot.demo.script import Player, steps
from bot.demo.stage import Stage, StepError

_OPENINGS = Path(__file__).parent


def _read(script: str) -> str:
    raw = sys.stdin.buffer.read() if script == "-" else Path(script).read_bytes()
    return raw.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")


async def main(game: str, script: str | None, *, serve: bool) -> int:
    path = str(_OPENINGS / f"{game}.txt") if script is None else script
    try:
        text = _read(path)
    except (OSError, UnicodeError) as error:
        why = error.strerror if isinstance(error, OSError) else "it is not UTF-8. Save it as UTF-8"
        print(f"Cannot read {path}: {why}.", file=sys.stderr)
        return 1
    with TemporaryDirectory(prefix="kingsblood-") as scratch:
        async with Stage.open(Path(scratch) / "demo.db") as stage:
            player = Player(stage, Path(path).parent)
            for number, step in steps(text):
                print(f">>> {step}")
                try:
                    news = await player.play(step)
                except StepError as error:
                    print(*player.transcript.news(), sep="\n\n")
                    print(f"Line {number}: {step}\n{error}", file=sys.stderr)
                    return 1
                for shown in filter(None, [*map(str, news), player.form]):
                    print(shown, end="\n\n")
            if serve or (script is None and sys.stdin.isatty() and sys.stdout.isatty()):
                await _serve(player)
    return 0


async def _serve(player: Player) -> None:
    async with Page(player).preview as preview:
        print(f"Play on at {preview.url}")
        print(f"Switch between {', '.join(player.stage.people)} on the page. Ctrl+C ends the demo.")
        if sys.stdout.isatty():
            webbrowser.open(preview.url)
        await preview.wait_closed()
