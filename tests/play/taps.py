"""Scripts in which nothing is typed once the fight begins."""

from pathlib import Path

from bot.demo.script import steps

SCRIPTS = Path(__file__).parents[1] / "scripts"


async def by_taps(t, script):
    """Play it, and give what each step after Begin showed, with that step."""
    text = (SCRIPTS / script).read_text(encoding="utf-8")
    lines = [step for _, step in steps(text.replace("submit text:", f"submit text:{SCRIPTS}/"))]
    played = [(step, await t(step)) for step in lines][lines.index("gm: click Begin") :]
    assert not any(": /" in step for step, _ in played)
    return played


def after(played, words):
    return next(out for step, out in played if words in step)
