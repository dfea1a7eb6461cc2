"""Discord's limits and failures."""

import json
import logging
import re
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.delivery.permissions import NEEDED
from bot.rules.state.campaign import Campaign
from bot.storage import profiles
from bot.views.kit.markup import escape, unmark
from tests.harness import is_tracker

HOSTILE = "@everyone **__~~||`[a](https://x.y) <@1> 😀😀😀😀"


def walk(options):
    for option in options:
        yield option
        yield from walk(option.get("options", []))


async def test_every_command_definition_is_within_the_limits(t):
    tree = t.stage.bot.tree
    definitions = [command.to_dict(tree) for command in tree.get_commands()]
    assert len(definitions) <= 100
    for definition in definitions:
        parts = list(walk([definition]))
        choices = [choice for part in parts for choice in part.get("choices", [])]
        words = [part[key] for part in parts for key in ("name", "description")] + [
            str(c[k]) for c in choices for k in ("name", "value")
        ]
        assert sum(map(len, words)) <= 8000
        # Every command works in a server, and only a user install can reach a group DM.
        installs, places = definition["integration_types"], definition["contexts"]
        assert (0 in installs, 0 in places) == (True, True)
        assert (1 in installs) == (2 in places)
        for part in parts:
            assert re.fullmatch("[a-z_]{1,32}", part["name"])
            assert 1 < len(part["description"]) <= 100
            assert not part["description"].endswith("…")  # discord.py cut it short.
            assert len(part.get("options", [])) <= 25
            assert len(part.get("choices", [])) <= 25
            assert not (part.get("choices") and part.get("autocomplete"))
            required = [option.get("required", False) for option in part.get("options", [])]
            assert required == sorted(required, reverse=True)


async def test_commands_sync_only_when_changed_and_no_privileged_intent_is_used(t):
    await t("restart")
    assert [r.method for r in t.stage.env.http_requests if r.path.endswith("/commands")] == [
        "GET",
        "PUT",
        "GET",
    ]
    assert t.stage.bot.intents == discord.Intents(guilds=True)
    assert NEEDED.value == 2252074691693568


@pytest.mark.parametrize(
    "text",
    [HOSTILE, "# big", "-# small", "> quote", "1. list", "- item", "a\\", "<t:1:R> </roll:1> <#2>"],
)
def test_text_is_escaped_and_comes_back_whole(text):
    assert unmark(escape(text)) == text
    assert not re.search(r"[*_~|`\[<@#>]|^-|^\d+\.|://", re.sub(r"\\.", "x", escape(text)))


async def test_peoples_text_pings_nobody(king):
    for step in (
        f"ana: /roll dice:d20 # {HOSTILE} @ben",
        f"ana: /character create name:{HOSTILE}",
        "ana: /check stat:body note:@ben @here",
    ):
        out = await king(step)
        assert (out.pinged, "@" in out.table) == (set(), True)


@pytest.mark.parametrize(
    "dice",
    [
        "1000d1000000",
        "20x 50d1000000kh1",
        "20x " + "+".join(["d1000000[**]"] * 30),
        "999999999*" * 49 + "d6",
        "20x " + "999999999*" * 49 + "d6",
    ],
)
async def test_the_largest_rolls_arrive_with_their_totals(t, dice):
    out = await t(f"ana: /roll dice:{(dice + ' # ' + '*' * 500)[:500]}")
    assert len(re.findall(r" = \d+$", out.table, re.MULTILINE)) >= 1
    assert "Roll again" in out.table


async def test_a_hundred_macros_are_paged(t):
    macros = {f"{'m_' * 23}{number}": f"d20 # {'*' * 490}" for number in range(99)}
    await t.services.database.write(
        profiles.update, t.stage.person("ana").id, lambda profile: profile.macros.update(macros)
    )
    await t("ana: /macro save name:last dice:d20")
    assert "at most 100 macros" in await t.refused("ana: /macro save name:more dice:d4")
    assert "Page 2 of" in (await t("ana: /macro list \n ana: click Next page")).only("ana")


@pytest.mark.parametrize("grouped", ["on", "off"])
async def test_the_largest_fight_fits(king, grouped):
    await king(f"""
        gm: /campaign rules rule:group_turns value:{grouped}
        gm: /combat start
        gm: /combat add name:{HOSTILE} count:98 stats:fate 20
        gm: /condition add targets:foes name:{"*_" * 25} rounds:9 modifier:+1 ac
    """)
    assert "at most 100 combatants" in await king.refused("gm: /combat add name:One more")
    await king(
        "gm: /combat initiative targets:foes count:30 \n gm: /combat begin \n gm: click Defend \n gm: /combat proceed"
    )
    assert "End turn" in (await king("gm: select Ysolde")).table
    await king(
        "gm: click Adjust \n gm: /gm screen \n gm: click Next page \n ana: /combat show \n gm: /status who:foes \n gm: /log"
    )
    await king(
        "gm: /check stat:body who:foes \n gm: /gm request stat:body targets:foes \n gm: click Roll \n gm: /combat end"
    )
    assert (await king.campaign()).combat is None


async def test_the_largest_party_and_sheet_fit(t):
    await t(f"gm: /campaign start system:king name:{HOSTILE}")
    spells = [{"name": f"{HOSTILE}{n}", "type": "*" * 50} for n in range(25)]
    sheet = {
        "caster": "wizard",
        "fate": 20,
        "spells": spells,
        "weapons": spells,
        "injuries": [{"table": "burn", "row": 16}] * 100,
    }
    owner = t.stage.person("ana").id
    heroes = [
        {"name": f"{HOSTILE}{n}", "owner": owner} | (sheet if n < 2 else {"fate": 20})
        for n in range(100)
    ]
    (t.folder / "c.json").write_text(
        json.dumps(
            {
                "system": "king",
                "name": HOSTILE,
                "creatures": heroes,
                "house_rules": {"bloodcraft": "on"},
            }
        )
    )
    await t("gm: /campaign import file:c.json")
    assert "at most 100 characters" in await t.refused("ana: /character create name:More")
    await t(
        "ana: /character sheet \n ana: /character list \n gm: /status \n gm: /save stat:body who:party \n gm: /gm screen \n gm: /rest"
    )
    await t(f"gm: /combat start \n gm: /combat initiative targets:{HOSTILE}0 count:30")
    await t(f"gm: /combat begin \n ana: select {HOSTILE}0")
    assert "Picks revealed" in (await t("ana: click Defend \n ana: click The rest: Brace")).table


async def test_the_tracker_is_one_pinned_message_and_is_unpinned_at_the_end(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    (pinned,) = brawl.stage.channel.pinned_messages()
    await brawl("restart \n ana: /next")
    assert {shown.message.id for shown in brawl.everything if is_tracker(shown)} == {pinned.id}
    await brawl("gm: /combat end")
    assert (brawl.stage.channel.pinned_messages(), brawl.tracker) == ([], "This fight is over")


@pytest.mark.parametrize(
    "code", [10008, 30046, 50083], ids=["deleted", "old-edit quota", "archived thread"]
)
async def test_a_tracker_that_cannot_be_edited_is_posted_anew(brawl, code):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    (old,) = brawl.stage.channel.pinned_messages()
    if code == 10008:
        brawl.stage.env.backend.delete_message(old.channel.id, old.id)
    else:
        brawl.stage.env.inject_error(
            "PATCH",
            f"/channels/*/messages/{old.id}",
            status=429 if code == 30046 else 400,
            code=code,
            times=None,
        )
    await brawl("ana: /next")
    (new,) = brawl.stage.channel.pinned_messages()
    assert (new.id != old.id, "Corvin to act" in brawl.tracker) == (True, True)


async def test_a_failed_reply_or_edit_leaves_the_game_right_and_the_table_told(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    env = brawl.stage.env
    env.inject_error("PATCH", "/channels/*", status=503, times=3)
    env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await brawl.stage.person("ana").slash(brawl.stage.channel, "next")
    told = brawl.player.transcript.news()
    assert ["Corvin to act" in shown.text for shown in told] == [True, True]


@pytest.mark.parametrize("forum", [False, True])
async def test_a_fight_in_a_thread_or_a_forum_post(t, forum):
    if forum:
        t.stage.channel = t.stage.guild.create_forum_channel("games")
    await t("""
        thread post
        gm: /campaign start system:king
        ana: /character create name:Ysolde
        gm: /combat start
        gm: click Begin
        ana: click Defend
    """)
    assert "Ysolde to act" in t.tracker
    assert {shown.message.channel_id for shown in t.everything if shown.where == "table"} == {
        t.stage.channel.id
    }


def deny(t, permission):
    backend = t.stage.env.backend
    denied = discord.Permissions(**{permission: True}).value
    backend.set_overwrite(
        t.stage.channels["table"].id,
        Overwrite(target_id=backend.bot_user.id, type=1, allow=0, deny=denied),
    )


@pytest.mark.parametrize("permission", [name for name, needed in NEEDED if needed])
async def test_each_missing_permission_is_named_once_to_the_gm_and_play_goes_on(king, permission):
    if permission == "send_messages_in_threads":
        await king("thread side")
    deny(king, permission)
    named = permission.replace("read_messages", "view_channel").replace("_", " ")
    assert "lack" not in str((await king("ana: /check stat:body")).news)
    assert f"i lack {named} in" in (await king("gm: /combat start")).only("gm").lower()
    assert "lack" not in (await king("restart \n gm: /combat begin")).only("gm")
    assert "to act" in (await king("gm: /combat proceed")).table


async def test_without_attach_files_odds_are_text_and_files_come_by_dm(king):
    deny(king, "attach_files")
    out = await king("ana: /odds dice dice:2d6")
    assert ("Average 7" in out.table, "file" in out.table) == (True, False)
    assert "ysolde.json" in (await king("ana: /character export")).dm("ana")


async def test_an_unexpected_error_is_an_apology_whose_reference_is_in_the_log(
    king, monkeypatch, caplog
):
    before = await king.rows()
    monkeypatch.setattr(Campaign, "changes", lambda self: 1 / 0)
    await king.stage.person("ana").slash(king.stage.channel, "check", stat="body", note="my secret")
    (shown,) = king.player.transcript.news()
    reference = re.search(r"reference (\w+)", shown.text)[1]
    assert shown.where == "only ana"
    assert [record.levelno for record in caplog.records if reference in record.getMessage()] == [
        logging.ERROR
    ]
    assert ("my secret" in caplog.text, await king.rows()) == (False, before)


async def test_a_locked_database_is_a_clear_refusal(king):
    with closing(sqlite3.connect(king.folder / "table.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked by another program. Nothing was changed" in await king.refused(
            "ana: /check stat:body"
        )


async def test_a_sheets_menu_rolls_the_same_skill_twice_running(earth):
    await earth("ana: /character sheet")
    for face in (11, 12):
        out = await earth(f"dice d20: {face} \n ana: select Perception")
        assert ("Perception" in out.table, str(face) in out.table) == (True, True)


async def test_an_unexpected_error_in_suggestions_is_an_empty_list(king, monkeypatch, caplog):
    monkeypatch.setattr(type(king.services.runner), "read", lambda *args, **kwargs: 1 / 0)
    ana = king.stage.person("ana")
    assert await ana.autocomplete(king.stage.channel, "check", "stat", "b") == []
    assert "suggestions for /check" in caplog.text
