"""Every interaction is answered, whatever becomes of its reply, and the log says why."""

import asyncio
import math

import pytest

from bot.delivery import errors
from tests.hosting.rest import DM, Fault, components
from tests.hosting.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

TOO_LONG = {"_errors": [{"code": "BASE_TYPE_MAX_LENGTH", "message": "Mysecret is too long."}]}


def spoil(table, *args, **how):
    table.discord.faults.append(fault := Fault(f"token-{table.channel}-", *args, **how))
    return fault


def refuse_holding(table, words):
    at_fault = {"data": {"components": {"0": {"label": TOO_LONG}}}}
    return spoil(table, 400, errors.INVALID_BODY, math.inf, holding=words, errors=at_fault)


@pytest.mark.parametrize("arrives", [False, True])
@pytest.mark.parametrize("age", [0, 1.6], ids=["reply", "deferral"])
async def test_a_first_answer_whose_connection_drops_comes_once(discord, table, arrives, age):
    logged = len(discord.log)
    spoil(table, drops=True, arrives=arrives)
    exchange = await (await table.gain(age=age)).reply(5)
    await table.ask("status")
    assert (len(exchange.messages), exchange.is_private, table.fate()) == (1, False, 1)
    assert discord.posted[table.channel] == []
    await until(lambda: "made again: " in discord.log[logged:], 5)


async def test_a_dm_whose_connection_drops_comes_once(discord, table):
    discord.faults.append(Fault(f"/channels/{DM + table.gm}/", drops=True, arrives=True))
    await table.ask("roll", by=table.players[0], dice="d20", secret="blind")
    await until(lambda: not table.query("SELECT id FROM outbox WHERE campaign = ?"), 5)
    assert len(discord.dms(table.gm)) == 1


async def test_a_refused_card_comes_plain_and_the_log_names_the_field(discord, table):
    logged = len(discord.log)
    refuse_holding(table, "accent_color")
    sheet = await (await table.send("character sheet", by=table.players[0])).reply(5)
    assert "Ysolde" in sheet.messages[0]["content"]
    assert any(each.get("label") == "Body" for each in components(sheet.messages[0]))

    refuse_holding(table, "custom_id")
    rolled = await (await table.send("roll", dice="7d1 # Mysecret")).reply(5)
    assert ("**7**" in rolled.text, rolled.messages[0]["components"]) == (True, [])
    log = discord.log[logged:]
    assert f"/character sheet in channel {table.channel}" in log
    assert "data.components.0.label: BASE_TYPE_MAX_LENGTH" in log
    assert ("Mysecret" in log, "interaction-token" in log) == (False, False)


async def test_a_refused_chart_leaves_its_figures(table):
    spoil(table, 413, errors.REQUEST_TOO_LARGE, math.inf, holding=".png")
    told = await (await table.send("odds dice", dice="2d6")).reply(30)
    assert ("Average 7" in told.text, "refused the file" in told.text) == (True, True)


async def test_a_refused_form_is_owned_up_to(discord, table):
    logged = len(discord.log)
    refuse_holding(table, "title")
    told = await (await table.send("character create")).reply(5)
    assert (told.is_private, "could not open the form" in told.text) == (True, True)
    assert "BASE_TYPE_MAX_LENGTH" in discord.log[logged:]


async def test_words_that_are_refused_in_every_form_still_get_an_answer(discord, table):
    spoil(table, 400, errors.BLOCKED_BY_AUTOMOD, math.inf, holding="Ysolde")
    told = await (await table.send("status")).reply(5)
    assert (told.is_private, "did not take my reply" in told.text) == (True, True)


async def test_suggestions_for_an_unknown_command_are_answered(table):
    assert (await (await table.send("teleport", to="a", typing="to")).reply(5)).choices == []


async def test_a_menu_is_used_twice_running(discord, table):
    await table.ask("item add", name="Rope", count=3, who="stash")
    (stash,) = (await table.ask("item list", by=table.players[0], who="stash")).messages
    for _ in range(2):
        asked = await (await discord.click(stash, "Rope", by=table.players[0])).reply(5)
        taken = await (await discord.click(asked.messages[0], "One", by=table.players[0])).reply(5)
        assert ("Rope" in taken.text, taken.is_private) == (True, False)


async def test_a_channel_that_refuses_is_left_alone_until_the_bot_is_let_in(discord, table):
    thread = table.channel = 1000 + table.campaign
    discord.threads[thread] = table.campaign
    closed = Fault(f"/channels/{thread}/", 403, errors.MISSING_ACCESS, math.inf)
    discord.faults.append(closed)
    await table.ask("combat start")
    await until(lambda: closed.hits)
    logged = discord.log.count(f"Campaign {table.campaign}'s tracker lags")
    await (await table.gain()).reply()
    await until(
        lambda: discord.log.count(f"Campaign {table.campaign}'s tracker lags") > max(logged, 1)
    )
    assert closed.hits == 1

    discord.faults.clear()
    await discord.let_into(thread)
    await (await table.gain()).reply()
    await until(lambda: "Fate 2" in discord.tracker(thread), 5)


async def test_a_tracker_over_an_hour_old_is_edited_at_most_three_times_in_six_seconds(
    discord, table
):
    discord.backdated[table.channel] = 3700
    await table.ask("combat start")
    await until(lambda: discord.tracker(table.channel))
    for _ in range(17):
        await (await table.gain()).reply()
        await asyncio.sleep(0.25)
    await until(lambda: "Fate 17" in discord.tracker(table.channel))
    assert (discord.earned_429s, len(discord.posted[table.channel])) == (0, 1)
