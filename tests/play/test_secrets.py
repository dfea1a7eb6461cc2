import pytest

READ_EVERYTHING = """
    ana: /combat show
    ana: /status who:foes
    ana: /character list
    ana: /character sheet who:Ogre
    ana: /campaign info
    ana: /odds attack targets:Ogre
    ana: /luck
    ana: /log file:true
    ana: /log
"""


async def test_a_hidden_foe_leaves_no_name_gap_count_or_marker(brawl):
    await brawl("""
        gm: /combat add name:Goblin count:2
        gm: /combat add name:Goblin hidden:true
        gm: /combat add name:Assassin role:leader hidden:true
        gm: /combat add name:Goblin
    """)
    await brawl.fix_order(
        "Ysolde", "Assassin", "Corvin", "Ogre", "Goblin 1", "Goblin (hidden)", "Goblin 3"
    )
    await brawl("gm: /combat begin")
    assert (await brawl.campaign()).combat.steps[0] == "initiative"
    await brawl("gm: click All: Defend \n gm: /combat proceed")
    out = await brawl("ana: /next")
    assert "Assassin (hidden) to act, unseen" in out.dm("gm")
    assert "Corvin to act" in brawl.tracker
    await brawl(
        "gm: /damage targets:Assassin amount:1 \n gm: /condition add targets:Assassin name:Pinned \n gm: /undo"
    )
    await brawl.finish_round()
    await brawl(READ_EVERYTHING)
    seen = brawl.ever_seen_by("ana") + brawl.stage.newest_file("ana")[1].decode()
    seen += str(await brawl.suggest("ana", "attack", "targets"))
    hidden = [str(c.id) for c in (await brawl.campaign()).creatures if c.hidden]
    assert [
        word for word in ("Assassin", "hidden)", "Goblin 4", "leader", *hidden) if word in seen
    ] == []
    missing = [await brawl.refused(f"ana: /status who:{name}") for name in ("Assassin", "Butchers")]
    assert missing[0].replace("Assassin", "Butchers") == missing[1]
    assert "Foes down: 0 of 4" in (await brawl("gm: /combat end")).table


async def test_attacking_shows_a_hidden_foe_and_gives_it_its_number(brawl):
    await brawl(
        "gm: /combat add name:Goblin count:2 \n gm: /combat add name:Goblin count:2 hidden:true"
    )
    await brawl.begin("Ysolde", "Goblin A", "Corvin", "Ogre", "Goblin 1")
    out = await brawl("ana: /next \n gm: /attack who:Goblin B targets:Ysolde")
    assert "Goblin 3 appears" in out.table
    assert await brawl.acting() == "Corvin"
    out = await brawl("gm: /gm screen \n gm: click Act as \n gm: select Corvin")
    assert "Goblin 4 attacks Corvin" in out.table


async def test_a_foes_numbers_reach_the_gm_alone(king):
    out = await king(
        "gm: /combat start \n gm: /combat add name:Ogre stats:ac 37, slots 41, attack 29"
    )
    assert out.news[0].where == "only gm"  # Discord shows a command's options with its first reply.
    await king("""
        dice d20: 2 2
        ana: /attack targets:Ogre
        gm: /attack who:Ogre targets:Ysolde
        gm: /gm set targets:Ogre field:wounds value:23
        gm: /character edit who:Ogre field:ac value:38
        gm: /status who:Ogre
        gm: /character sheet who:Ogre
    """)
    await king(READ_EVERYTHING)
    seen = "\n".join(n.text for n in king.everything if n.where in ("table", "only ana"))
    assert [word for word in ("AC 37", "AC 38", "/41", "Attack 29", "23/") if word in seen] == []
    assert "Wounds 23/41" in (await king("gm: /gm screen")).only("gm")
    assert "AC 38" in (await king("gm: /odds attack who:Ysolde targets:Ogre")).only("gm")


@pytest.mark.parametrize(("secret", "roller_sees"), [("gm", True), ("blind", False)])
async def test_a_secret_roll_and_its_reveal(king, secret, roller_sees):
    out = await king(f"dice d1000: 777 \n ana: /roll dice:d1000 secret:{secret}")
    assert ("777" in out.only("ana"), "777" in out.dm("gm")) == (roller_sees, True)
    await king("ana: /log \n ben: /log \n ben: /luck")
    assert ("(777)" in king.ever_seen_by("ana"), "(777)" in king.ever_seen_by("ben")) == (
        roller_sees,
        False,
    )
    assert "777" in (await king("restart \n gm: click Reveal")).table
    assert "already revealed" in await king.refused("gm: click Reveal")


async def test_a_blind_checks_ones_wait_for_the_reveal(king):
    await king("dice d6: 1 1 6 6 6 \n ana: /check stat:body secret:blind")
    assert "Stamina 14/14" in (await king("ana: /status")).table
    out = await king("gm: click Reveal")
    assert "5d6 (1, 1, 6, 6, 6)" in out.table
    assert "Stamina 12/14" in out.table


async def test_a_gms_secret_roll_and_its_undo_say_nothing_to_the_table(king):
    for step in (
        "gm: /check stat:sense who:Ysolde secret:gm",
        "gm: /undo",
        "gm: /gm bestiary add name:Lich",
        "gm: /undo",
    ):
        assert {shown.where for shown in (await king(step)).news} == {"only gm"}


async def test_autocomplete_keeps_the_gms_preparation(brawl):
    await brawl(
        "gm: /gm bestiary add name:Lich \n gm: /gm encounter add name:Finale foe:Lich \n gm: /character weapon add who:Ogre name:Tree"
    )
    asks = [
        ("combat add", "name", {}),
        ("combat start", "encounter", {}),
        ("character sheet", "who", {}),
        ("attack", "weapon", {"who": "Ogre"}),
    ]
    for command, option, filled in asks:
        assert not {"Lich", "Lich (saved)", "Finale", "Tree"} & set(
            await brawl.suggest("ana", command, option, **filled)
        )
        assert {"Lich", "Lich (saved)", "Finale", "Tree"} & set(
            await brawl.suggest("gm", command, option, **filled)
        )


@pytest.mark.parametrize(
    "command",
    [
        "gm screen",
        "gm bestiary list",
        "gm encounter list",
        "campaign export",
        "gm inspire",
        "campaign delete",
    ],
)
async def test_the_desk_is_the_gms(king, command):
    assert "Only a GM" in await king.refused(f"admin: /{command}")


async def test_a_secret_that_was_held_for_one_gm_is_dropped_once_another_reveals_it(king):
    await king("""
        gm: /campaign gm add:@dee
        dice d1000: 777
        ana: /roll dice:d1000 secret:blind
        gm: click Reveal
    """)
    assert "777" not in (await king("dee: /roll dice:d4")).only("dee")


async def test_a_gm_with_closed_dms_gets_secrets_on_their_next_visit_and_on_the_screen(king):
    await king("gm: close dms \n dice d1000: 777 \n ana: /roll dice:d1000 secret:blind")
    assert "777" in (await king("gm: /roll dice:d4")).only("gm")
    assert "777" in (await king("restart \n gm: /gm screen")).only("gm")
    assert "777" in (await king("gm: click Reveal")).table


@pytest.mark.parametrize(
    "step",
    [
        "dice d20: 1 \n dice d6: 3 \n gm: /bloodcraft who:Shade effect:Vital Armour",
        "gm: /damage targets:Shade amount:1d4",
        "gm: /heal targets:Shade amount:1d4",
        "gm: /condition add targets:Shade name:Glowing",
        "gm: /rest who:Shade",
    ],
)
async def test_nothing_that_befalls_only_the_hidden_reaches_the_table(skirmish, step):
    await skirmish("gm: /combat add name:Shade hidden:true stats:hp 30")
    assert {shown.where for shown in (await skirmish(step)).news} == {"only gm"}


async def test_a_hidden_casters_stray_effect_shows_it(skirmish):
    await skirmish(
        "gm: /combat add name:Shade hidden:true \n dice d20: 1 \n dice d6: 4 \n dice d3: 1"
    )
    out = await skirmish("gm: /bloodcraft who:Shade effect:Vital Surge")
    assert "Shade appears!\nThe lot falls on Torvald" in out.table


async def test_a_gms_secret_roll_for_a_hero_is_kept_from_its_player(king):
    await king("gm: /gm set targets:Ysolde field:fate value:1 \n dice d6: 1 2 2 2 2")
    await king("gm: /check stat:body who:Ysolde secret:gm")
    status = (await king("ana: /status")).table
    assert ("Stamina 14/14" in status, "Spend Fate" in status) == (True, False)


async def test_a_command_with_any_secret_is_first_answered_in_private(king):
    for secret in ("gm", "blind"):
        out = await king(f"ana: /roll dice:d20 # pick his pocket secret:{secret}")
        assert out.news[0].where == "only ana"


async def test_undoing_a_reveal_lets_it_be_revealed_again(king):
    await king(
        "dice d1000: 777 \n ana: /roll dice:d1000 secret:blind \n gm: click Reveal \n gm: /undo"
    )
    assert "777" in (await king("gm: click Reveal")).table


async def test_a_hidden_turn_played_late_meets_the_stances_that_were_up(brawl):
    await brawl("gm: /combat add name:Shade hidden:true")
    await brawl.fix_order("Shade", "Ysolde", "Corvin", "Ogre")
    await brawl(
        "gm: /combat begin \n gm: /combat proceed \n ana: click Defend \n gm: /combat proceed"
    )
    # Ysolde's turn has begun, and ended her Defend. 13 + Tier 1 would hit her usual AC of 13.
    assert "14 vs AC 15 · Miss" in (await brawl("dice d20: 13 \n gm: select Ysolde")).table
    assert (await brawl.get("Ysolde")).effects == []


async def test_an_attack_on_a_foe_is_one_message_and_adjust_has_the_foes_resources(brawl):
    out = await brawl("dice d20: 15 \n gm: /attack who:Ysolde targets:Ogre")
    assert ("Hit" in out.table, out.only("gm")) == (True, "")
    assert "Vigor 0/1" in (await brawl("gm: click Adjust")).only("gm")


async def test_healing_a_foe_fully_does_not_say_how_much_it_had_lost(skirmish):
    await skirmish("gm: /gm set targets:Ghoul field:hp value:7")
    told = (await skirmish("gm: /heal targets:Ghoul amount:all")).table
    assert ("Ghoul heals fully" in told, "23" in told) == (True, False)
