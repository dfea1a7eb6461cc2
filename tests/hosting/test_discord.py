"""Where Discord fails, refuses or is set up otherwise than the bot would like."""

import asyncio
import math
import re

import pytest

from bot.delivery import errors
from tests.hosting.rest import DM, TOKEN, Fault, text_of
from tests.hosting.standin import Person, until

pytestmark = pytest.mark.asyncio(loop_scope="session")


def move_to_thread(table, number=1):
    table.channel = 1000 * number + table.campaign
    table.discord.threads[table.channel] = table.campaign


def refuse(discord, channel, status, code):
    discord.faults.append(fault := Fault(f"/channels/{channel}/", status, code, times=math.inf))
    return fault


def dm_text(discord, person):
    return "\n".join(map(text_of, discord.dms(person)))


async def test_the_log_holds_an_invite_and_no_secret(discord, table):
    discord.faults.append(Fault(f"token-{table.channel}-", 400, errors.INVALID_BODY))
    refuse(discord, DM + table.gm, 400, errors.INVALID_BODY)
    await table.send("roll", by=table.players[0], dice="d20 # Mysecret", secret="blind")
    await until(lambda: "A DM failed" in discord.log and "Invite" in discord.log)
    assert re.search(r"client_id=900\S*permissions=2252074691693568", discord.log)
    assert [word for word in (TOKEN, "interaction-token", "Mysecret") if word in discord.log] == []


async def test_replies_and_trackers_come_through_429s_and_5xx(discord, new_table):
    async def meet(reply, edit):
        table = await new_table()
        await table.ask("combat start")
        await until(lambda: discord.tracker(table.channel))
        reply.where, edit.where = f"token-{table.channel}-", f"PATCH /channels/{table.channel}/"
        discord.faults += [reply, edit]
        exchange = await (await table.gain()).reply()
        await until(lambda: "Fate 1" in discord.tracker(table.channel))
        assert (len(exchange.messages), table.fate(), reply.hits, edit.times) == (1, 1, 1, 0)

    await asyncio.gather(
        meet(Fault("", 429), Fault("", 429, times=2)),
        meet(Fault("", 502), Fault("", 503)),
        meet(Fault("", 502, arrives=True), Fault("", 500)),
        meet(Fault("", delay=1), Fault("", delay=1)),
    )
    assert discord.earned_429s == 0


async def test_a_dropped_gateway_is_resumed(discord, table):
    await discord.drop_gateway()
    missed = await table.gain()
    await discord.connected.wait()
    await (await table.gain()).reply()
    # discord.py waits a random while to reconnect, so the missed one may have expired.
    await until(lambda: table.fate() == 1 + (missed.took is not None))
    assert (discord.identifies, discord.resumes) == (1, 1)


async def test_in_a_private_thread_people_are_told_to_let_the_bot_in_and_nothing_is_lost(
    discord, table
):
    move_to_thread(table)
    refuse(discord, table.channel, 403, errors.MISSING_ACCESS)
    await table.start_fight()
    await table.play(3)  # The last pick, by DM, sets off the reveal.
    await table.played[-1].told("mention me there")
    await until(
        lambda: "mention me there" in dm_text(discord, table.gm) or table.said("mention me")
    )
    await table.played[-1].told("I could not tell the table")
    visit = await (await table.send("status")).told("could not post this when it happened")
    assert "Defend" in text_of(visit.messages[-1])
    await until(lambda: not table.query("SELECT id FROM outbox WHERE campaign = ?"))


async def test_a_fight_follows_play_when_its_thread_is_deleted_or_locked(discord, new_table):
    async def lose_thread(status, code):
        table = await new_table()
        move_to_thread(table)
        await table.start_fight()
        await until(lambda: discord.tracker(table.channel))
        refuse(discord, table.channel, status, code)
        move_to_thread(table, 2)
        await table.play(3)
        await until(lambda: any("Defend" in text_of(m) for m in discord.posted[table.channel]))
        await until(lambda: discord.tracker(table.channel))
        assert table.scene().combat.channel == table.channel

    await asyncio.gather(
        lose_thread(404, errors.UNKNOWN_CHANNEL), lose_thread(403, errors.THREAD_LOCKED)
    )


async def test_dms_go_only_to_those_who_have_used_the_bot_until_they_stop_them(discord, table):
    (willing, unwilling), stranger = table.players, table.gm + 9
    await table.ask("character create", name="Pell", player=Person(stranger))
    await table.start_fight()
    await table.ask("combat proceed")
    await until(lambda: table.said("Press Declare"))
    assert f"<@{stranger}>" in table.said("Press Declare")[0]
    assert [len(discord.dms(each)) for each in (willing, unwilling, stranger)] == [1, 1, 0]

    await (await discord.click(discord.dms(unwilling)[0], "Stop DMs", by=unwilling)).reply()
    await table.ask("undo")
    await table.ask("combat proceed")
    await until(lambda: any(f"<@{unwilling}>" in each for each in table.said("Press Declare")))
    assert (len(discord.dms(willing)) > 1, len(discord.dms(unwilling))) == (True, 1)


async def test_an_unknown_command_is_answered(table):
    for command, options in (("teleport", {}), ("gm teleport", {}), ("roll", {"sides": 6})):
        told = await table.ask(command, **options)
        assert (told.is_private, "nothing was done" in told.text) == (True, True)


async def test_an_invite_in_a_name_stays_text(table):
    made = await table.ask("character create", name="discord.gg/abc")
    assert ("discord.gg/abc" in made.text, "gg/abc" in made.text) == (False, True)
