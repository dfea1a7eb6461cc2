"""`/help`, `/rules` and the welcome's house rules."""

import re

import pytest
from discord import app_commands

from bot.rules.games.reference import TOPICS
from bot.views.cards import help, reference


async def test_help_gives_each_person_their_next_step_and_its_button(brawl):
    assert "/campaign start in a server" in (await brawl("ana: dm /help")).dm("ana")
    assert "no hero here yet" in (await brawl("cy: /help")).only("cy")
    assert "joins the party" in (await brawl("cy: click Warden")).table
    assert "/combat add brings in foes" in (await brawl("gm: /help")).only("gm")
    await brawl.fix_order("Ysolde", "Corvin", "Ogre")
    await brawl("gm: /combat begin \n gm: /combat proceed")
    assert "pick a Maneuver in secret" in (await brawl("ana: /help")).only("ana")
    await brawl.skip_declarations()
    assert "I will ping you" in (await brawl("ben: /help")).only("ben")
    assert "It is your turn" in (await brawl("ana: /help")).only("ana")
    assert "Ysolde attacks Ogre" in (await brawl("ana: select Ogre")).table


async def test_only_a_gm_is_offered_a_gms_pages_and_each_game_has_its_own_lines(earth):
    assert "Preparing" not in (await earth("ana: /help")).only("ana")
    page = (await earth("restart \n ana: select In a fight")).only("ana")
    assert ("/bloodcraft" in page, "/declare" in page) == (True, False)
    assert "/gm encounter add" in (await earth("gm: /help \n gm: select Preparing")).only("gm")


async def test_every_command_in_help_exists_and_can_be_tapped(king):
    tree = king.stage.bot.tree.walk_commands()
    real = {each.qualified_name for each in tree if isinstance(each, app_commands.Command)}
    texts = [text for page in help.PAGES for text in (page.text, *page.of_game.values())]
    assert set(re.findall(r"`/([^`]+)`", "\n".join(texts))) - real == set()
    [shown] = (await king("gm: /help")).news
    combat = king.services.command_ids["combat"]
    assert f"</combat start:{combat}>" in str(shown.message.components)


@pytest.mark.parametrize(
    ("game", "asked", "topic"),
    [
        ("KING", "fate", "Fate points"),
        ("KING", "heal", "Healing"),
        ("KING", "How do I heal?", "Healing"),
        ("KING", "roll", "Rolling"),
        ("KING", "TURN", "Your turn"),
        ("KING", "stats", "Stats"),
        ("KING", "macro", "Macros"),
        ("KING", "kh", "Keep or drop dice (kh, kl, dh, dl)"),
        ("KING", "vit", "VIT"),
        ("KING", "crit", "Attacks and crits"),
        ("KING", "defend", "Defend (Maneuver)"),
        ("KING", "What happens when I am dying?", "Dying and the death timer"),
        ("KING", "damage", "Damage"),
        ("KING", "hp", "Damage"),
        ("KING", "How do I attack?", "Attacking"),
        ("KING", "armor", "Armour and AC"),
        ("KING", "saving throw", "Checks and saves"),
        ("KING", "minions", "Foes, minions and Leaders"),
        ("KING", "conditions", "Conditions"),
        ("KING", "stash", "Items, potions and gold"),
        ("KING", "level up", "Your sheet, and gaining levels"),
        ("KING", "flee", "Leaving a fight"),
        ("KING", "sleep", "Rest and Recovery"),
        ("Earthblood", "dr", "Damage types and defenses"),
        ("Earthblood", "resistance", "Damage types and defenses"),
        ("Earthblood", "spells", "Spells"),
        ("Earthblood", "attack of opportunity", "Reactions and advantage"),
        ("Earthblood", "prone", "Prone (condition)"),
        ("Earthblood", "heal", "Healing"),
        ("Earthblood", "roll", "Rolling"),
        ("Earthblood", "turn", "Your turn"),
        ("Earthblood", "stats", "Ability scores"),
        ("Earthblood", "macro", "Macros"),
        ("Earthblood", "vit", "VIT"),
        ("Earthblood", "initiative", "Initiative, Delay and surprise"),
        ("Earthblood", "entangeld", "Entangled (condition)"),
    ],
)
def test_a_beginners_word_finds_the_rule_of_this_game(game, asked, topic):
    best = reference.search(asked, game)[0]
    assert (best.name, best.game or game) == (topic, game)


def test_every_topic_is_found_by_its_menu_entry_and_every_link_leads_somewhere():
    for topic in TOPICS:
        assert reference.search(reference.key(topic), "KING")[0] == topic
        assert set(topic.see) <= {each.name for each in TOPICS if each.game in (topic.game, "")}


async def test_a_topic_that_both_games_have_is_suggested_as_this_games(king):
    label = (await king.suggest("ana", "rules", "topic", "heal"))["Healing"]
    assert label == "Healing · KING"


async def test_the_other_games_rule_is_marked_as_such(earth):
    text = (await earth("ana: /rules topic:fate")).only("ana")
    assert text.startswith("Fate points\nIn KING, not Earthblood\n")
    both = (await earth("ana: dm /rules topic:turn")).dm("ana")
    assert ("In KING\n" in both, "In Earthblood\n" in both) == (True, True)


async def test_rules_puts_the_rule_before_our_rulings_and_leads_on(king):
    text = (await king("ana: /rules topic:body rule")).only("ana")
    marks = ["banks their Body die", "Our rulings, not the game's", "A Body die that"]
    assert sorted(marks, key=text.index) == marks
    await king("ana: /rules topic:fate")
    assert "modifier + your Tier" in (await king("ana: select Checks and saves")).only("ana")
    await king("gm: /campaign rules rule:Pool Success value:5")
    assert "Here it is 5" in (await king("ana: /rules topic:pool_success")).only("ana")
    assert "found nothing" in await king.refused("ana: /rules topic:zzz")
    assert "4 or 5" in await king.refused("gm: /campaign rules rule:pool_success value:6")


async def test_a_gm_changes_a_house_rule_by_taps_from_the_welcome(king):
    seen = (await king("ana: click House rules")).only("ana")
    assert ("pool_success = 4" in seen, "Use 5" in seen) == (True, False)
    out = await king("gm: click House rules \n gm: click Use 5")
    assert "pool_success is now 5" in out.table
    assert "(Use 4)" in out.only("gm")
    assert (await king.campaign()).rules.pool_success == "5"


async def test_help_knows_that_a_pick_is_in(brawl):
    await brawl("gm: /combat begin \n gm: /combat proceed \n ana: /declare maneuver:Defend")
    assert "Your pick is in" in (await brawl("ana: /help")).only("ana")


@pytest.mark.parametrize(("condition", "is_ours"), [("Prone", True), ("Shaken", False)])
async def test_a_condition_that_the_game_lacks_is_marked_as_ours(earth, condition, is_ours):
    text = (await earth(f"ana: /rules topic:{condition}")).only("ana")
    assert text.startswith(f"{condition} (condition)")
    assert ("Our rulings" in text) == is_ours
