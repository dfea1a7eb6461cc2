"""Who is sent a campaign's secrets and pickers, as people and campaigns come and go."""

from unittest.mock import Mock

import pytest

from bot.delivery import dispatcher

FOUNDINGS = ["/campaign start system:king", "/campaign import file:crypt.json"]


@pytest.mark.parametrize("founding", FOUNDINGS)
async def test_only_its_gm_parts_a_thread_from_a_campaign_and_never_in_a_fight(king, founding):
    await king("gm: /campaign export \n gm: save crypt.json \n thread cave")
    assert "only its GM" in await king.refused(f"ana: {founding}")
    await king("gm: /combat start")
    assert "has a fight on" in await king.refused(f"gm: {founding}")
    out = await king("ben: /roll dice:d20 # Mysecret secret:blind")
    assert ("Mysecret" in out.dm("gm"), "Mysecret" in out.dm("ana")) == (True, False)

    await king(f"channel table \n thread other \n gm: {founding}")
    assert await king.rows()


async def test_anyone_starts_a_campaign_in_the_thread_of_a_channel_that_has_none(t):
    assert "run by @ana" in (await t("thread cave \n ana: /campaign start system:king")).table


async def test_a_gm_who_leaves_the_server_is_sent_no_more_secrets(king):
    await king("gm: /campaign gm add:cy \n cy: /campaign info")
    assert "Before" in (await king("ana: /roll dice:d20 # Before secret:blind")).dm("gm")
    king.stage.guild.remove_member(king.stage.person("gm"))
    out = await king("ana: /roll dice:d20 # After secret:blind")
    assert (out.dm("gm"), "After" in out.dm("cy")) == ("", True)
    assert "cannot find you" in await king.refused("gm: click Reveal")


async def test_a_gm_who_leaves_the_server_cannot_fetch_the_foes_picker(brawl):
    await brawl("gm: /combat begin")
    assert "Ogre" in (await brawl("gm: dm /declare")).dm("gm")
    brawl.stage.guild.remove_member(brawl.stage.person("gm"))
    assert "Ogre" not in await brawl.refused("gm: dm /declare")


async def test_a_copy_sends_no_dm_to_a_player_until_they_play_in_it(brawl):
    await brawl("""
        gm: /campaign export
        gm: save crypt.json
        channel rehearsal
        gm: /campaign import file:crypt.json
        gm: /combat begin
    """)
    out = await brawl("gm: /combat proceed")
    assert (out.dm("ana"), out.dm("ben"), "Press Declare" in out.table) == ("", "", True)
    out = await brawl("gm: /undo \n ana: /status \n gm: /combat proceed")
    assert ("Ysolde" in out.dm("ana"), out.dm("ben")) == (True, "")


async def test_a_player_who_leaves_the_server_gets_no_picker_and_cannot_use_an_old_one(brawl):
    assert "Ysolde" in (await brawl("gm: /combat begin \n gm: /combat proceed")).dm("ana")
    brawl.stage.guild.remove_member(brawl.stage.person("ana"))
    await brawl("wait 11m")
    assert "cannot find you" in await brawl.refused("ana: click Brace")
    out = await brawl("gm: /undo \n gm: /combat proceed")
    assert (out.dm("ana"), "Corvin" in out.dm("ben")) == ("", True)


async def test_no_picker_is_drawn_for_someone_whom_no_dm_can_reach(brawl, monkeypatch):
    await brawl("ana: /preferences dm_prompts:off \n gm: /combat begin")
    drawn = Mock(wraps=dispatcher.picker_card)
    monkeypatch.setattr(dispatcher, "picker_card", drawn)
    assert "@ana" in (await brawl("gm: /combat proceed")).table
    assert [call.args[1] for call in drawn.call_args_list] == [brawl.stage.person("ben").id]


async def test_after_a_restart_only_the_gm_is_looked_up_for_a_picker(brawl, monkeypatch):
    await brawl("gm: /combat begin \n restart")
    look_up = Mock(wraps=brawl.stage.bot.http.get_member)
    monkeypatch.setattr(brawl.stage.bot.http, "get_member", look_up)
    assert "Ysolde" in (await brawl("gm: /combat proceed")).dm("ana")
    await brawl("ana: click Brace")
    assert {call.args[1] for call in look_up.call_args_list} <= {brawl.stage.person("gm").id}
