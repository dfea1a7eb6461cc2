"""Rules that are one clause each, and that a careless change would drop."""

from bot.actions.play import abilities
from bot.rules.engine.resolution import reactions
from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged
from bot.views.narration import events


def test_a_hidden_foes_secret_roll_cannot_be_revealed(ghoul):
    ghoul.foe("Lurker", hidden=True)
    played = ghoul.check("Lurker", "STR", secret="gm", by="gm")
    assert [(e.audience, e.sealed) for e in played.all(Rolled)] == [("screen", False)]


def test_a_fall_bars_a_players_undo_though_no_die_was_rolled(ghoul):
    assert not ghoul.damage("Torvald", 1).record.told_something
    played = ghoul.damage("Torvald", 19)
    assert (played.drawn, played.record.told_something) == ([], True)


def test_damage_reduction_counts_once_in_a_hit_of_two_physical_types(ford):
    ford.weapon("Torvald", "Flail", "damage 1d8 bludgeoning + 1d6 piercing")
    ford.foe("Golem", "hp 30, ac 5, dr 5/-")
    played = ford.dice(d20=10, d8=6, d6=6).attack("Torvald", "Golem", weapon="Flail")
    assert played.one(Damaged).amount == 6 + 3 + 6 - 5


def test_a_limited_use_is_not_spent_on_one_whom_the_hit_has_felled(ghoul):
    ghoul.run(abilities.add, "Smite", "on hit, 1d6 fire, once per day", "Torvald")
    ghoul.gm_set("Ghoul", "hp", 1)
    ghoul.dice(d20=15).attack("Torvald", "Ghoul")
    assert (ghoul["Ghoul"].life, ghoul["Torvald"].abilities[0].used) == ("defeated", 0)


def test_the_surprised_cannot_react(ghoul):
    ghoul.surprise("Torvald")
    ghoul.begin("Ghoul")
    scene = ghoul.scene
    assert [reactions.can_react(scene, hero) for hero in scene.heroes] == [False, True]


def test_a_volley_counts_its_crits(crypt):
    crypt.foe("Rat", count=3)
    played = crypt.dice(d20=[20, 15, 2]).attack("Rat", "Ysolde", by="gm")
    assert "1 crit, 1 hit, 1 miss" in "\n".join(events.lines(played.record.seen()))
