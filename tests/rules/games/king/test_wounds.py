import pytest

from bot.rules.games.king.injuries import row_of


async def injuries(t, name="Ysolde"):
    return [row_of(injury).name for injury in (await t.get(name)).injuries]


async def test_wounds_go_through_vigor_and_slots_to_an_injury_and_then_dying(brawl):
    await brawl("gm: /damage targets:Ysolde amount:6")
    hero = await brawl.get("Ysolde")
    assert (hero.vigor, hero.wounds, hero.injuries) == (0, 4, [])
    await brawl("dice d4: 1 3 \n gm: /damage targets:Ysolde amount:1")
    assert ((await brawl.get("Ysolde")).life, await injuries(brawl)) == ("up", ["Nicked Artery"])
    await brawl("gm: /damage targets:Ysolde amount:2")
    hero = await brawl.get("Ysolde")
    assert (hero.life, hero.timer) == ("dying", 3 + 2 - 1)


async def test_the_timer_drops_on_each_turn_and_only_the_gm_learns_it(brawl):
    await brawl.begin("Corvin", "Ysolde", "Ogre")
    await brawl("dice d4: 1 1 \n gm: /damage targets:Ysolde amount:8")
    out = await brawl("ben: /next")
    assert "death timer now 2" in out.dm("gm")
    assert await brawl.acting() == "Ogre"
    assert "Death timer 2" in (await brawl("gm: /gm screen")).only("gm")
    await brawl("ana: /status \n ana: /character sheet \n ana: /log \n ana: /character export")
    assert "timer" not in brawl.ever_seen_by("ana").lower()
    assert b"timer" not in brawl.stage.newest_file("ana")[1]
    await brawl("gm: /next \n gm: /combat proceed")
    assert "Declare in secret: Corvin\n" in brawl.ever_seen_by("ana")
    await brawl(
        "gm: /combat proceed \n gm: /next \n gm: /next \n gm: /combat proceed \n gm: /combat proceed"
    )
    assert "Ysolde dies" in (await brawl("gm: /next")).table


@pytest.mark.parametrize(("faces", "life"), [("6 6", "stable"), ("6 5", "dying")])
async def test_stabilizing_is_a_body_check_at_the_patients_tier(king, faces, life):
    await king(
        f"gm: /damage targets:Ysolde amount:6 \n dice d6: {faces} \n ben: /action name:Stabilise"
    )
    assert (await king.get("Ysolde")).life == life


async def test_the_stable_fall_again_with_a_new_timer_and_wake_when_healed(king):
    await king("""
        dice d4: 1 1 4
        gm: /damage targets:Ysolde amount:6
        gm: /gm set targets:Ysolde field:stable value:yes
        gm: /damage targets:Ysolde amount:1
    """)
    assert (await king.get("Ysolde")).timer == 6
    await king("gm: /heal targets:Ysolde amount:1")
    hero = await king.get("Ysolde")
    assert (hero.life, hero.wounds) == ("up", 4)
    await king("gm: /damage targets:Ysolde amount:1")
    assert len(await injuries(king)) == 2


async def test_the_gm_ticks_the_dying_after_a_fight_and_can_revive(brawl):
    out = await brawl("dice d4: 1 2 \n gm: /damage targets:Ysolde amount:8 \n gm: /combat end")
    assert "Ysolde is still dying. Death timer 4" in out.only("gm")
    await brawl("gm: click Tick \n gm: /gm time amount:2 rounds")
    assert (await brawl.get("Ysolde")).timer == 1
    await brawl("gm: click Tick \n gm: /heal targets:Ysolde amount:5")
    assert (await brawl.get("Ysolde")).life == "dead"
    await brawl("gm: /gm revive targets:Ysolde")
    hero = await brawl.get("Ysolde")
    assert (hero.life, hero.wounds) == ("up", 4)


async def test_foes_take_no_injuries_and_are_defeated_and_minions_fall_to_one(brawl):
    await brawl("gm: /combat add name:Rat level:9 role:minion \n gm: /damage targets:Ogre amount:5")
    assert ((await brawl.get("Ogre")).life, await injuries(brawl, "Ogre")) == ("up", [])
    await brawl("gm: /damage targets:Ogre, Rat amount:1")
    assert [(await brawl.get(name)).life for name in ("Ogre", "Rat")] == ["defeated"] * 2


@pytest.mark.parametrize(
    ("kind", "injury"),
    [
        ("slashing", "Stiff Joint"),
        ("falling", "Trick Joint"),
        ("acid", "Tight Skin"),
        ("psychic", "Cold Spot"),
    ],
)
async def test_the_injury_table_fits_the_wound(king, kind, injury):
    await king(f"dice d4: 3 \n gm: /damage targets:Ysolde amount:5 type:{kind}")
    assert await injuries(king) == [injury]


@pytest.mark.parametrize(
    ("button", "left"), [("Burn", ["Tight Skin"]), ("Mixed", ["Trick Joint"]), ("Skip", [])]
)
async def test_the_gm_changes_the_table_or_skips(king, button, left):
    await king(f"dice d4: 3 2 \n ana: /damage targets:Ysolde amount:5 \n gm: click {button}")
    assert await injuries(king) == left


@pytest.mark.parametrize(
    ("rule", "table", "expected"),
    [
        ("d4_plus_tier", "wound", ["Torn Muscle"]),
        ("d20", "wound", ["Hamstrung", "Ragged Scar"]),
        ("d4_plus_tier", "disease", ["Plague"]),
    ],
)
async def test_the_injury_roll(king, rule, table, expected):
    await king(
        f"gm: /campaign rules rule:injury_roll value:{rule} \n dice d4: 4 \n dice d20: 20 17 20 2 \n ana: /injury roll table:{table}"
    )
    assert await injuries(king) == expected


async def test_treatment_by_rest_medicine_and_litany(king):
    await king("""
        ana: /injury add name:2 table:wound
        ana: /injury add name:Sliced Ear
        ana: /injury add name:Mangled Hand
        ana: /rest
        gm: /injury treat who:Ysolde name:Sliced medicine:9
        gm: /injury treat who:Ysolde name:Mangled medicine:30 litany:Seal Wounds
    """)
    assert len(await injuries(king)) == 3
    await king("""
        ana: /rest
        gm: /injury treat who:Ysolde name:Sliced medicine:10
        gm: /injury treat who:Ysolde name:Mangled litany:restore the maimed
    """)
    assert await injuries(king) == []


async def test_a_rest_restores_the_party_and_wakes_the_stable(king):
    await king("""
        gm: /damage targets:party amount:6
        gm: /gm set targets:Ysolde field:stable value:yes
        gm: /gm set targets:Ysolde field:stamina value:-9
        gm: /gm set targets:Ysolde field:fate value:+4
        gm: /gm set targets:Ysolde field:exhaustion value:2
        gm: /rest
    """)
    hero = await king.get("Ysolde")
    assert (hero.life, hero.wounds, hero.stamina, hero.fate_points, hero.exhaustion) == (
        "up",
        0,
        14,
        0,
        1,
    )
    assert (await king.get("Corvin")).life == "dying"


@pytest.mark.parametrize(("exchange", "cost"), [(1, 3), (2, 5)])
async def test_a_recovery_trades_at_the_house_rates(king, exchange, cost):
    await king(f"""
        gm: /campaign rules rule:fate_exchange value:{exchange}
        gm: /campaign rules rule:wound_cost value:{cost}
        gm: /gm set targets:Ysolde field:fate value:1
        gm: /damage targets:Ysolde amount:2
        ana: /rest kind:recovery
        ana: click Heal a wound
        ana: click Trade Fate
    """)
    hero = await king.get("Ysolde")
    assert (hero.wounds, hero.stamina, hero.fate_points) == (1, 14 - cost + exchange, 0)


async def test_setting_a_value_rolls_nothing_and_dying_follows_it(king):
    await king("gm: /gm set targets:Ysolde field:wounds value:5")
    assert await injuries(king) == []
    out = await king("gm: /gm set targets:Ysolde field:timer value:7")
    assert ((await king.get("Ysolde")).life, "7" in out.table) == ("dying", False)
    await king("gm: /gm set targets:Ysolde field:wounds value:-2")
    assert (await king.get("Ysolde")).life == "up"
    assert "from 0 to 5" in await king.refused("gm: /gm set targets:Ysolde field:wounds value:6")
