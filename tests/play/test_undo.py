from simcord.results import ResponseMessage


async def test_undo_crosses_turns_rounds_fights_and_restarts(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    steps = [
        "gm: /condition add targets:Ysolde name:Slow rounds:1 modifier:-1 ac",
        "gm: /damage targets:Corvin amount:8",
        "ana: /next",
        "gm: /next",
        "gm: click Defend",
        "ana: click Brace",
        "gm: /combat end",
        "gm: /gm time amount:2 rounds",
        "ana: /character delete name:Ysolde \n ana: click Delete Ysolde",
        "gm: /campaign rules rule:ones value:once",
    ]
    states = []
    for step in steps:
        states.append(await brawl.rows())
        await brawl(step)
    for state in reversed(states):
        assert "took back" in str((await brawl("restart \n gm: /undo")).news)
        assert await brawl.rows() == state
    assert "Ysolde to act" in brawl.tracker


async def test_a_button_from_the_undone_future_is_refused(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    await brawl("ana: /next")
    future = next(m for m in brawl.stage.seen_by("ben") if "Mystic Attack" in str(m.components))
    await brawl("gm: /undo \n ana: /next")
    button = future.components[-1]["components"][0]["custom_id"]
    await brawl.stage.person("ben").click(
        ResponseMessage(brawl.stage.env, future), custom_id=button
    )
    assert "earlier moment" in brawl.player.transcript.news()[0].text
    assert await brawl.acting() == "Corvin"


async def test_a_click_from_last_round_is_refused(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    await brawl.finish_round()
    await brawl.skip_declarations()
    assert "earlier moment" in await brawl.refused("ana: click oldest Defend")
    assert "turn is over" in await brawl.refused("ana: select oldest Ogre")


async def test_a_player_undoes_only_their_own_action_that_rolled_nothing(king):
    await king("ana: /damage targets:Ysolde amount:1")
    assert "only the newest action" in await king.refused("ben: /undo")
    assert "@ana took back /damage.\nYsolde takes 1 wound" in (await king("ana: /undo")).table
    await king("ana: /check stat:body")
    assert "only the newest action" in await king.refused("ana: /undo")


async def test_a_player_cannot_undo_a_reveal(brawl):
    await brawl(
        "gm: /combat begin \n gm: /combat proceed \n ana: click Defend \n ben: click Defend"
    )
    assert "only the newest action" in await brawl.refused("ben: /undo")


async def test_the_log_keeps_what_was_undone(king):
    log = (
        await king("dice d6: 2 2 2 2 2 \n ana: /check stat:body \n gm: /undo \n ben: /log")
    ).only("ben")
    assert "undone\nYsolde: Body check\n❌ 0 successes" in log


async def test_a_change_of_gms_cannot_be_undone_or_undone_past(king):
    assert "Only a GM" in await king.refused("ana: /campaign gm add:ana")
    assert "Now: @ben" in (await king("admin: /campaign gm replace:ben")).table
    assert "nothing left" in await king.refused("ben: /undo")
    assert "Only a GM" in await king.refused("gm: /gm screen")
    assert "Only a GM" in await king.refused("admin: /gm screen")
    assert "Crypt" in (await king("ben: /campaign gm add:gm \n gm: /gm screen")).only("gm")


async def test_a_player_cannot_undo_their_way_to_the_death_timer(brawl):
    await brawl("dice d4: 4 \n gm: /damage targets:Corvin amount:8")
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    assert "Corvin is dying" in (await brawl("ana: /next")).table
    assert "only the newest action" in await brawl.refused("ana: /undo")


async def test_the_notice_names_all_that_is_taken_back(brawl):
    await brawl("dice d20: 2 \n ana: /attack targets:Ogre \n gm: click Adjust \n gm: click Hit")
    assert "attacks Ogre: 6 · Hit\nOgre takes 1 wound" in (await brawl("gm: /undo")).table


async def test_a_double_tap_spends_one_fate_point_of_two(king):
    await king("gm: /gm set targets:Ysolde field:fate value:2 \n dice d6: 2 2 2 2 2 2")
    await king("ana: /check stat:body \n ana: click Spend Fate")
    assert "already settled" in await king.refused("ana: click oldest Spend Fate")


async def test_an_override_lapses_when_play_moves_on(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    await brawl("gm: /rest \n ana: /next")
    assert "moved on" in await brawl.refused("gm: click Override")


async def test_a_plain_roll_is_an_action_and_undo_does_not_reach_past_it(king):
    await king("gm: /damage targets:Ysolde amount:1 \n dice d20: 7 \n gm: /roll dice:d20")
    assert "1d20 = 7" in (await king("gm: /undo")).table
    assert (await king.get("Ysolde")).wounds == 1


async def test_a_notice_names_what_was_tapped_on_a_turns_card(brawl):
    await brawl.begin("Ysolde")
    assert "took back Dodge." in (await brawl("ana: click Dodge \n gm: /undo")).table
