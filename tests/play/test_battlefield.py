"""Fights on a battlefield, as the table sees them."""

import pytest
from simcord.components import walk_components

from tests.harness import Output
from tests.play.taps import after, by_taps


def hints(out):
    """The small print of every option in its menus, by label."""
    parts = (part for shown in out.news for part in walk_components(shown.message.components))
    return {e["label"]: e.get("description") or "" for p in parts for e in p.get("options", ())}


async def zone(t, name):
    return (await t.campaign()).combat.battlefield.places[(await t.get(name)).id]


async def test_a_king_fight_on_a_bridge_is_played_by_taps(t):
    played = await by_taps(t, "bridge.txt")
    offered = [hints(out) for _, out in played]

    # The hound comes up against the Warden, and the archers shoot from the tower's cover.
    assert "Barrow Hound attacks Brann" in after(played, "select Brann · Bridge").table
    assert "moves" not in after(played, "select Corvin · Road").table
    assert "Cover +2 AC" in after(played, "Tower · half cover").table

    # It runs past him, and his attack comes before its move.
    assert "moves to" not in after(played, "provokes Brann").table
    told = after(played, "click Opportunity attack").table
    order = ["opportunity attack on Barrow Hound", "moves to Road", "Barrow Hound attacks Corvin"]
    assert sorted(order, key=told.index) == order

    told = after(played, "select Step").table
    assert "Corvin steps clear" in told
    assert "opportunity" not in told

    areas = next(each for each in offered if "Fireball → Tower: Archer ×2" in each)
    assert "Catches Brann" in areas["Fireball → Bridge: Brann and Barrow Hound"]
    assert "Catches" not in areas["Fireball → Tower: Archer ×2"]
    assert "on Archer 1 and Archer 2." in played[-1][1].table
    assert await zone(t, "Brann") == "Bridge"


async def test_an_earthblood_fight_has_a_charge_a_withdraw_and_a_vital_burst_by_taps(t):
    played = await by_taps(t, "ford.txt")
    told = after(played, "Gore Boar 1 · Far Side").table
    assert "Torvald moves to Far Side" in told
    assert "Charge 2" in told

    told = after(played, "Withdraw to Near Side").table
    assert "Torvald moves to Near Side" in told
    assert "opportunity attack on" not in told

    told = played[-1][1].table
    assert told.count("takes 12 vital damage") == 2
    assert "Torvald" not in told


@pytest.fixture
async def leaving(skirmish):
    """The Ghoul is leaving Torvald in the Ford to attack Maeve on the Bank, and he is asked."""
    await skirmish("""
        gm: /combat battlefield zones:Bank, Ford, Marsh
        gm: /combat place targets:Torvald, Ghoul zone:Ford
    """)
    await skirmish.begin("Torvald", "Ghoul", "Maeve")
    await skirmish("""
        dice d20: 2 2 2
        ana: /move to:Ghoul
        ana: click End turn
        gm: select Maeve · Bank · provokes Torvald
    """)
    return skirmish


def assert_it_went_on(out: Output):
    order = ["opportunity attack on Ghoul", "Ghoul moves to Bank", "Ghoul attacks Maeve"]
    assert sorted(order, key=out.table.index) == order


async def test_a_move_that_waits_outlives_a_restart_an_undo_and_a_redo(leaving):
    assert_it_went_on(await leaving("restart\nana: click Opportunity attack"))
    assert "Opportunity attack" in (await leaving("gm: /undo")).table
    assert await zone(leaving, "Ghoul") == "Ford"
    await leaving("gm: /redo")
    assert await zone(leaving, "Ghoul") == "Bank"
    assert_it_went_on(await leaving("gm: /undo\ndice d20: 2 2\nana: click Opportunity attack"))


async def test_a_move_that_waits_outlives_an_export(leaving):
    await leaving("gm: /campaign export\ngm: save ford.json\nchannel elsewhere")
    await leaving("gm: /campaign import file:ford.json")
    assert_it_went_on(await leaving("ana: click Opportunity attack"))


async def test_adjust_makes_an_opportunity_attack_fell_the_mover_where_it_stood(leaving):
    await leaving("gm: /damage targets:Ghoul amount:29\nana: click Opportunity attack")
    assert await zone(leaving, "Ghoul") == "Bank"
    out = await leaving("gm: click Adjust\ngm: select Hit: Torvald → Ghoul")
    assert "attacks Maeve" not in out.table
    assert await zone(leaving, "Ghoul") == "Ford"


async def test_adjust_after_a_move_moves_once(leaving):
    await leaving("ana: click Pass\ngm: click Adjust\ndice d8: 3\ngm: click Hit")
    assert (await zone(leaving, "Ghoul"), (await leaving.get("Maeve")).hp) == ("Bank", 12 - 5)
    assert (await leaving.get("Ghoul")).fight.used == ["move", "standard"]


async def test_a_lent_heros_opportunity_attack_is_the_borrowers(leaving):
    await leaving("ana: /character lend player:ben")
    assert_it_went_on(await leaving("ben: click Opportunity attack"))


async def test_an_undo_takes_back_a_redrawing(leaving):
    before = await leaving.rows()
    out = await leaving("gm: /combat battlefield layout:Cave")
    assert "Ghoul is in Lair" in out.table
    await leaving("gm: /undo")
    assert await leaving.rows() == before


async def test_an_encounters_battlefield_and_zones_outlive_an_export(earth):
    await earth("""
        gm: /gm encounter add name:Ambush foe:Gore Boar
        gm: /gm encounter battlefield name:Ambush zones:Path, Reeds (half cover), Den
        gm: /gm encounter add name:Ambush foe:Gore Boar zone:reeds round:2
        gm: /campaign export
        gm: save ford.json
        channel elsewhere
        gm: /campaign import file:ford.json
        gm: /combat start encounter:Ambush
    """)
    await earth.begin()
    await earth.finish_round()
    zones = [await zone(earth, each) for each in ("Maeve", "Gore Boar 1", "Gore Boar 2")]
    assert zones == ["Path", "Den", "Reeds"]


async def test_auto_answers_its_own_heros_opportunity_attack_and_plays_the_turn(t):
    await t("""
        gm: /campaign start system:earthblood
        ana: /character create name:Torvald template:Sellsword
        gm: /combat start
        gm: /combat battlefield zones:Road, Wood
        gm: /combat add name:Ogre zone:Road stats:hp 200
        gm: /combat initiative targets:Torvald count:40
        gm: click Begin
        ana: /move to:Ogre
    """)
    assert "Opportunity attack" in (await t("gm: /move to:Wood who:Ogre")).table
    told = (await t("ana: click Auto")).table
    order = ["opportunity attack on Ogre", "Ogre moves to Wood", "Ogre to act"]
    assert sorted(order, key=told.index) == order


async def test_a_charge_at_one_who_is_away_is_refused(t):
    await t("""
        gm: /campaign start system:earthblood
        ana: /character create name:Torvald template:Sellsword
        ben: /character create name:Isa template:Tracker
        ben: /character away
        gm: /combat start encounter:Causeway Ambush
        gm: /combat initiative targets:Torvald count:40
        gm: click Begin
    """)
    assert "Isa is not on the battlefield" in await t.refused(
        "ana: /attack targets:Isa kind:charge"
    )
