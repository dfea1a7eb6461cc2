"""The `kingsblood demo` command itself."""

import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from bot.demo.page import Page

SCRIPTS = Path(__file__).parents[1] / "scripts"
DEMO = [sys.executable, "-m", "bot", "demo"]


def demo(*args, script=b""):
    done = subprocess.run(
        [*DEMO, *args], input=script, capture_output=True, timeout=120, check=False
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize("game", ["king", "earthblood"])
def test_with_no_terminal_it_plays_a_round_and_exits(game):
    code, out, err = demo(game)
    assert (code, err, "Round 2" in out) == (0, "", True)


def test_a_script_is_printed_step_by_step_however_it_was_saved():
    script = "\ufeff# A comment\r\nDice D6: 6 5\r\nAna: /Roll Dice:2d6\r\nana: /check stat:body\r\nana: dm /help\r\n"
    code, out, _ = demo("--script", "-", script=script.encode())
    assert code == 0
    assert ">>> Ana: /Roll Dice:2d6\n[table]\n@ana\n2d6 (6, 5) = 11\n" in out
    assert re.findall(r"(?m)^\[.*\]$", out) == ["[table]", "[only ana]", "[dm ana]"]


def test_a_step_that_cannot_be_played_names_its_line():
    code, _, err = demo("--script", "-", script=b"ana: /help\n\nana: click Nothing\n")
    assert (code, err.splitlines()[0]) == (1, "Line 3: ana: click Nothing")


def test_it_serves_the_table_on_loopback():
    with subprocess.Popen(
        [*DEMO, "--serve", "--script", "-"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
                assert page.status == 200
        finally:
            process.terminate()


async def test_a_command_that_is_pasted_into_the_page_runs(t):
    await t("gm: /help")
    async with Page(t.player).preview as preview:
        tab = preview._open_page(None, None)

        async def paste(text):
            action = {"protocol_version": 3, "kind": "send_message", "content": text}
            action |= {"sequence": tab.last_sequence + 1, "request_id": text}
            action |= {"generation": tab.generation, "bot_generation": t.stage.env._generation}
            receipt = await preview._action(tab.id, action | {"published_revision": tab.revision})
            return receipt["settlement"], "\n".join(map(str, t.player.transcript.news()))

        await paste("```text\n/campaign start system:king\nana: /character create name:Wren\n```")
        assert (await t.get("Wren")).player == t.stage.person("ana").id
        assert "= 7" in (await paste("`/roll 3+4`"))[1]
        settlement, shown = await paste("/rol 3+4")
        assert (settlement, shown.partition("\n")[0]) == ("failed", "[only gm]")
        assert "no such command" in shown
        assert await paste("and/or chat") == ("settled", "[table]\nand/or chat")
        await paste("/gm bestiary paste")
        assert tab.snapshot["modal"]


async def test_three_rounds_with_closed_dms_and_a_restart(t):
    out = await t((SCRIPTS / "three_rounds.txt").read_text(encoding="utf-8"))
    assert (
        "The fight ends after 3 rounds\nFoes down: 4 of 4.\nYsolde dealt 5 wounds, took 0, 2 crits."
        in out.table
    )
    assert not any(shown.where == "dm cy" for shown in t.everything)


async def test_bloodcraft_through_success_failure_misfire_and_overreach(t):
    out = await t((SCRIPTS / "bloodcraft.txt").read_text(encoding="utf-8"))
    told = t.ever_seen_by("ana")
    marks = [
        "16 vs DC 16 · Success",
        "13 vs DC 14 · Failure",
        "5 · It fails, and leaves a Corruption mark",
        "Overreaches by 1",
        "Vital Armour ends",
    ]
    assert [told.index(mark) for mark in marks] == sorted(told.index(mark) for mark in marks)
    assert ["HP 20/21" in out.table, "VIT 0/8" in out.table, "Corruption 2" in out.table] == [
        True
    ] * 3


def test_a_reader_that_stops_early_gets_no_traceback():
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(DEMO, **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


async def test_the_guide_to_preparing_plays_as_written(earth):
    guide = (SCRIPTS.parents[1] / "docs/preparing.md").read_text(encoding="utf-8")
    for command in re.findall(r"(?m)^/.+$", guide):
        if not command.startswith("/gm forecast"):  # It takes seconds, and has its own tests.
            await earth(f"gm: {command}")
    witch = (await earth.campaign()).saved_foe("Mire Witch")
    assert (witch.becomes, witch.abilities[0].name) == ("Drowned Mother", "Rot")
    table = earth.ever_seen_by("ana")
    assert all(words in table for words in ("Eel Cultist ×2", "120", "owed a debt"))
    assert not any(secret in table for secret in ("Drowned Mother", "Rot", "water boils"))
