"""The sheet is wording, so these look only for its values."""

import pytest

from bot.rules.games.king import summary


def sheet(table, who):
    return summary.sheet(table.scene, table[who])


@pytest.mark.parametrize(
    ("state", "word"),
    [
        ({}, "unhurt"),
        ({"vigor": 0}, "winded"),
        ({"wounds": 2}, "wounded"),
        ({"wounds": 3}, "badly wounded"),
        ({"life": "defeated"}, "defeated"),
    ],
)
def test_health_in_a_word(ogre, state, word):
    ogre.set("Ogre", **state)
    assert summary.health(ogre.scene, ogre["Ogre"]) == word


def test_a_sheet_has_each_stats_modifier_and_die(crypt):
    crypt.set("Ysolde", heart=4)
    stats = sheet(crypt, "Ysolde")["Stats"]
    assert (stats[0], stats[3]) == ("Body 16 (+3, d6)", "Heart 4 (-3, -d4)")
    assert len(stats) == 6


def test_a_sheet_has_all_that_counts_in_a_fight(crypt):
    crypt.hero("Pell", "cunning 14, heavy armour, shield, attack 3, initiative -1, resist fire")
    text = " ".join(sheet(crypt, "Pell")["In a fight"])
    for value in ("Heavy", "shield", "Vigor 1", "18-20", "+3", "-1", "fire"):
        assert value in text


def test_a_sheet_lists_weapons_with_their_properties(crypt):
    crypt.weapon("Corvin", "Maul", "bludgeoning, heavy, +2")
    crypt.weapon("Corvin", "Sling", "ranged")
    lists = sheet(crypt, "Corvin")
    assert lists["Weapons"] == ["Maul (bludgeoning, melee, heavy, magical +2)", "Sling (ranged)"]


def test_an_injury_shows_the_rests_that_have_counted_towards_it(crypt):
    crypt.injure("Ysolde", "Nicked Artery")
    (fresh,) = summary.ailments(crypt.scene, crypt["Ysolde"])
    crypt.rest("Ysolde")
    assert summary.ailments(crypt.scene, crypt["Ysolde"]) == [f"{fresh}, rested 1"]


def test_a_minion_has_only_an_ac_and_only_the_dying_have_a_secret(ogre):
    ogre.foe("Rat", "ac 11", role="minion")
    assert summary.gauges(ogre.scene, ogre["Rat"]) == [("AC", 11, None)]
    ogre.gm_set("Ysolde", "timer", 3)
    assert [summary.secrets(each) for each in ogre.scene.heroes] == [["Death timer 3"], []]


def test_a_heros_gauges_and_calling(ogre):
    ogre.set("Corvin", stamina=9, wounds=1)
    assert summary.gauges(ogre.scene, ogre["Corvin"]) == [
        ("Vigor", 2, 2), ("Wounds", 1, 5), ("Stamina", 9, 14), ("Fate", 0, None), ("AC", 10, None),
    ]  # fmt: skip
    assert summary.level_line(ogre["Corvin"]) == "Level 3, Tier 2, Wizard"
