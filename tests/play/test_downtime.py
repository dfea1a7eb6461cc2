"""Gear, loot and downtime, by commands and taps."""

from pathlib import Path

import pytest

from bot.rules.abilities.reading import normalise
from bot.rules.games.registry import GAMES

SCRIPTS = Path(__file__).parents[1] / "scripts"
KING = """
gm: /campaign start system:king
ana: /character create template:Warden name:Ysolde
ben: /character create template:Reaver name:Brand
"""
EARTHBLOOD = """
gm: /campaign start system:earthblood
ana: /character create template:Sellsword name:Torvald level:6
ben: /character create template:Bonesetter name:Maeve
"""


def carried(holder):
    return {item.name: item.count for item in getattr(holder, "items", holder)}


async def evening(t, game):
    script = (SCRIPTS / f"{game}_downtime.txt").read_text(encoding="utf-8")
    assert script.partition("click End fight")[2].count(": /") <= 3
    await t(script)
    scene = await t.campaign()
    assert carried(scene.stash) == {"Gold": 1}
    assert [carried(hero)["Gold"] for hero in scene.heroes] == [50, 50]
    assert scene.downtime.clock == 7 * 86400
    assert scene.combat
    assert not scene.downtime.loot
    return *scene.heroes, t.ever_seen_by("ben")


async def test_a_king_evening(t):
    ysolde, corvin, seen = await evening(t, "king")
    assert "Body 3 + Tier 1 + Ring of the Ox 1" in seen
    assert "Sap" not in seen
    assert (ysolde.injuries, corvin.injuries, corvin.wounds) == ([], [], 0)
    assert (ysolde.level, ysolde.abilities[-1].name) == (3, "Catch the Blow")


async def test_an_earthblood_evening(t):
    torvald, _, seen = await evening(t, "earthblood")
    assert "d20 (10) + Ring of Nerve 2 = 12" in seen
    assert "gets back 5 HP" in seen  # Of the 7 lost, treatment gave back 2.
    assert (torvald.level, torvald.bab, torvald.hp, torvald.treated) == (2, 2, 16, False)
    assert torvald.abilities[-1].name == "Heavy Hand"


async def test_loot_is_the_gms_until_it_is_found(t):
    await t(f"""{KING}
        gm: /combat start
        gm: /combat add name:Footpad
        gm: /combat add name:Bone Rat hidden:true
        gm: /item add name:Key who:Footpad
        gm: /item add name:Pearl who:Bone Rat
        gm: /damage targets:Footpad amount:9
        gm: /combat end""")
    assert "Only a GM" in await t.refused("ana: /item list who:loot")
    await t("gm: click Loot\ngm: click Search the bodies")
    assert "already found" in await t.refused("gm: click Search the bodies")
    assert not any(word in t.ever_seen_by("ana") for word in ("Pearl", "Loot", "Sap"))
    await t("gm: select Sap\nana: click Take from the stash\nana: select Sap")
    assert (await t.get("Ysolde")).weapons[-1].name == "Sap"
    await t("gm: /undo\ngm: /undo")
    assert carried((await t.campaign()).stash) == {"Key": 1}


async def test_two_who_both_take_it_all_get_it_once(t):
    await t(f"{KING}gm: /item add name:1,000 gold who:stash\nana: /item list\nana: select gold")
    await t("ana: click Another number")
    assert "only 1,000" in await t.refused("ana: submit count:1,001")
    await t("ben: /item list\nben: select gold\nana: click All 1,000")
    assert "none of that left" in await t.refused("ben: click All 1,000")
    assert [carried(hero) for hero in (await t.campaign()).heroes] == [{"gold": 1000}, {}]


async def test_a_weapon_is_taken_from_the_dead_and_a_heavy_one_leaves_no_hand_for_a_shield(t):
    await t(KING)
    assert "not yours" in await t.refused("ana: /item give name:Greataxe to:me who:Brand")
    await t("""gm: /gm set targets:Brand field:timer value:0
        ana: /item give name:Greataxe to:me who:Brand""")
    assert ((await t.get("Brand")).weapons, (await t.get("Ysolde")).armour_class) == ([], 16)
    out = await t("ana: /character weapon add name:Greataxe usual:true\nana: /character sheet")
    assert "The shield gives nothing" in out.table
    assert (await t.get("Ysolde")).armour_class == 13 + 1


async def test_a_worn_item_works_while_it_is_on_and_keeps_its_uses_as_it_changes_hands(t):
    await t(f"""{KING}
        ana: /item add name:Rope
        ana: /item add name:Ring does:worn, +1 ac
        ana: /item add name:Amulet does:worn, action, self, +1 attack, 1 min, once per day""")
    assert "but Ring or Amulet can" in await t.refused("ana: /item equip name:Rope")
    assert "AC 16" in (await t("ana: /item equip name:Ring off:true")).table
    assert "AC 17" in (await t("ana: /item equip name:Ring")).table
    await t("ana: /use name:Amulet\nana: /item give name:Amulet to:Brand")
    assert "no use of Amulet" in await t.refused("ben: /use name:Amulet")
    await t("gm: /gm time amount:23 hours")
    assert "no use of Amulet" in await t.refused("ben: /use name:Amulet")
    await t("gm: /gm time amount:1 hour\nben: /use name:Amulet")
    assert carried(await t.get("Brand")) == {"Amulet": 1}


async def test_an_import_does_not_bring_back_what_was_given_away(t):
    await t(f"""{KING}
        ana: /item add name:100 gold
        ana: /character export
        ana: save hero.json
        ana: /item give name:gold to:party split:true
        ana: /character import file:hero.json""")
    assert [carried(hero) for hero in (await t.campaign()).heroes] == [{"gold": 50}] * 2


async def test_a_contest_shows_who_wins_and_nothing_of_the_foe(t):
    await t(f"""{EARTHBLOOD}
        gm: /gm bestiary add name:Reeve Maud stats:wis 24
        gm: /gm bestiary add name:Reeve Tom""")
    before = await t.rows()
    out = await t("dice d20: 12 9\ngm: /check stat:Intimidate who:Torvald against:Reeve Maud wis")
    # Her 12 + 7 beats his 9 + 6 ranks + 3.
    assert "Reeve Maud wins" in out.table
    assert "19" in out.only("gm")
    assert "19" not in out.table
    assert {**await t.rows(), "sessions": ""} == {**before, "sessions": ""}
    assert "Maud or Reeve Tom" in await t.refused("gm: /check stat:str who:Maeve against:Reeve wis")
    assert "Maud" not in await t.refused("ana: /check stat:str against:Reeve wis")
    await t("gm: /combat start\ngm: /combat add name:Gore Boar hidden:true")
    assert not (await t("gm: /check stat:Stealth who:Gore Boar against:Maeve wis")).table


async def test_each_who_fails_a_request_suffers_its_line(t):
    await t(f"""{EARTHBLOOD}
        dice d6: 3 2
        dice d20: 19 2
        gm: /gm request stat:Reflex difficulty:15 fail:2d6 fire, shaken, 1 min, half
        gm: click Roll for the rest""")
    torvald, maeve = (await t.campaign()).heroes
    assert (torvald.hp_lost, torvald.effects) == (2, [])
    assert (maeve.hp_lost, maeve.effects[0].name) == (5, "Shaken")
    assert "Give a difficulty" in await t.refused("gm: /gm request stat:Will fail:shaken")


async def test_a_consequence_waits_for_fate_and_a_blind_requests_costs_are_one_tap(t):
    await t(f"""{KING}
        dice d6: 2 2 2 2
        gm: /gm request stat:Body kind:save targets:Ysolde fail:4 wounds
        ana: click Roll""")
    assert (await t.get("Ysolde")).wounds == 0
    out = await t("ana: click Accept")
    assert (await t.get("Ysolde")).wounds == 4
    assert "0 successes" in out.table
    assert "Does another fit better?" in out.dm("gm")
    await t("""dice d6: 1 6 6 6 1 1 6 6 6
        gm: /gm request stat:Body secret:blind
        gm: click Roll for the rest
        gm: click Apply all the costs""")
    assert [hero.stamina_spent for hero in (await t.campaign()).heroes] == [1, 2]


async def test_days_heal_unless_they_are_marched_and_renew_treatment(t):
    await t(f"""{EARTHBLOOD}
        gm: /damage targets:Torvald amount:40
        dice d20: 2
        ben: /action name:Treat Wounds targets:Torvald
        gm: /gm time amount:2 days rest:false""")
    assert ((await t.get("Torvald")).hp_lost, (await t.get("Torvald")).treated) == (40, False)
    await t("gm: /gm time amount:3 days\nana: /rest")
    assert (await t.get("Torvald")).hp_lost == 40 - 4 * 6
    assert (await t.campaign()).downtime.clock == 5 * 86400  # One hero's rest does not move it.


async def test_a_hundred_nights_are_one_action_even_with_something_each_round(t):
    await t(f"""{EARTHBLOOD}
        gm: /item add name:Troll Ring does:worn, heal 1 each round who:party
        gm: /damage targets:party amount:7""")
    assert "It is day 101." in (await t("gm: /rest nights:100")).table


async def test_demon_pox_takes_four_miracles_and_a_double_tap_is_one(t):
    await t(f"{KING}gm: /injury add name:Demon Pox who:Brand")
    for done in range(4):
        assert (await t.get("Brand")).injuries[0].miracles == done
        await t("gm: /character sheet who:Brand\ngm: click Treat Demon Pox")
        await t.refused("gm: click Treat Demon Pox")
    assert not (await t.get("Brand")).injuries


async def test_a_ready_made_hero_grows_and_shrinks_with_its_level_and_keeps_its_edits(t):
    await t(EARTHBLOOD)
    assert (await t.get("Torvald")).bab == 6
    await t("ana: /character edit field:bab value:7\nana: /character edit field:level value:4")
    torvald = await t.get("Torvald")
    assert (torvald.bab, torvald.abilities[-1].name) == (5, "Heavy Hand")


@pytest.mark.parametrize("game", GAMES.values())
def test_every_ready_made_hero_has_abilities_to_grow_into(game):
    for hero in game.stock.heroes:
        lines = [each.does for each in game.stock.growth[hero.name].abilities.values()]
        assert lines
        assert [normalise(game.vocabulary, line) for line in lines] == lines


async def test_the_stunned_drop_their_weapon_and_spend_a_move_on_it(t):
    await t(f"{EARTHBLOOD}gm: /combat start\ngm: /combat add name:Bog Raider")
    await t.begin("Maeve", "Torvald", "Bog Raider")
    out = await t("gm: /condition add targets:Torvald name:stunned")
    assert "drops Longsword" in out.table
    out = await t("gm: /condition remove targets:Torvald name:stunned\ngm: /next")
    assert "picks up Longsword" in out.table
    assert "Full attack" not in out.table


async def test_notes_can_be_added_to(t):
    await t(f"""{KING}
        ana: /character edit field:notes value:Elf
        ana: /character edit field:notes value:+ Owes 5 gold""")
    assert (await t.get("Ysolde")).notes == "Elf\nOwes 5 gold"
    assert "vit" not in await t.suggest("ana", "character edit", "field", "vit")
