"""Redo, Reveal, and the guards on a turn's menu."""

import pytest

from bot.actions.campaign import campaigns, erasure
from bot.actions.play import combat, health, history, rolling
from bot.actions.prep import fights, preparation, wanted_foes
from bot.rules.state.options import AttackOptions, CheckOptions
from bot.rules.state.record import Restored
from bot.text import limits
from bot.views.cards import play
from tests.actions.stored_table import ANA, BEN, GM


def notice(result):
    (found,) = [event for event in result.record.events if isinstance(event, Restored)]
    return found


def test_redo_puts_back_the_same_dice_and_rolls_none(ford):
    ford.fight("Torvald", "Maeve", "Ogre")
    ford.dice.queue(20, [19])
    ford(ANA, combat.attack, "Ogre", AttackOptions(), None)
    hit = ford.rows
    assert ford["Ogre"].hp_lost > 0
    ford(GM, history.undo)
    assert ford["Ogre"].hp_lost == 0
    ford.dice.queue(20, [1])
    assert not ford(GM, history.redo).record.rolled
    assert ford.rows == hit
    assert [entry.undone for entry in ford.log[:3]] == [False] * 3


def test_redo_goes_as_far_forward_as_undo_went_back(crypt):
    states = [crypt.rows]
    for _ in range(limits.UNDO_DEPTH):
        crypt(GM, health.set_value, "Ysolde", "fate", "+1")
        states.append(crypt.rows)
    for state in states[-2::-1]:
        crypt(GM, history.undo)
        assert crypt.rows == state
    assert "nothing left" in crypt.refused(GM, history.undo)
    for state in states[1:]:
        crypt(GM, history.redo)
        assert crypt.rows == state
    assert "nothing to redo" in crypt.refused(GM, history.redo)


def test_a_new_action_ends_redo_and_a_refusal_does_not(crypt):
    crypt(GM, health.damage, "Ysolde", "1", None)
    crypt(GM, history.undo)
    crypt.refused(GM, health.damage, "Nobody", "1", None)
    crypt(GM, history.redo)
    assert crypt["Ysolde"].wounds == 1
    crypt(GM, history.undo)
    crypt(BEN, rolling.roll, "d20", {}, None)
    assert "nothing to redo" in crypt.refused(GM, history.redo)


def test_a_player_redoes_only_what_they_could_undo(crypt):
    crypt(ANA, health.damage, "Ysolde", "1", None)
    crypt(ANA, history.undo)
    assert "Ask a GM" in crypt.refused(BEN, history.redo)
    crypt(ANA, history.redo)
    assert crypt["Ysolde"].wounds == 1
    crypt(ANA, rolling.attempt, CheckOptions(stat="body"), None)
    crypt(GM, history.undo)
    assert "Ask a GM" in crypt.refused(ANA, history.redo)


def test_a_redo_button_redoes_its_own_action_once(crypt):
    for _ in range(2):
        crypt(GM, health.damage, "Ysolde", "1", None)
    second, first = (notice(crypt(GM, history.undo)).entry for _ in range(2))
    assert "not the next" in crypt.refused(GM, history.redo, second)
    crypt(GM, history.redo, first)
    assert "not the next" in crypt.refused(GM, history.redo, first)
    assert crypt["Ysolde"].wounds == 1


@pytest.mark.parametrize(
    "secret",
    [
        (fights.add, "Lurker", 1, None, "ac 12", None, True),
        (rolling.roll, "d20", {}, "gm"),
        (preparation.add_to_encounter, "Lurker", wanted_foes.Wanted("Ogre")),
    ],
)
def test_a_secret_is_undone_and_redone_in_secret(crypt, secret):
    crypt.fight("Ysolde", "Corvin", "Ogre")
    crypt(GM, *secret)
    for way in (history.undo, history.redo):
        result = crypt(GM, way)
        assert not result.record.seen().events
        public, private = play.replies(result)
        assert not public
        assert result.record.events[0].retold.action in str(private)


def test_erasure_leaves_nothing_to_redo(crypt):
    crypt(ANA, health.damage, "Ysolde", "1", None)
    crypt(GM, history.undo)
    crypt(ANA, erasure.erase)
    assert "nothing to redo" in crypt.refused(GM, history.redo)
    assert "Ysolde" not in crypt.dump


def test_notices_name_the_action(crypt):
    crypt(GM, preparation.add_to_encounter, "Bridge", wanted_foes.Wanted("Ogre"))
    crypt(GM, preparation.remove_encounter, "Bridge", None)
    crypt(GM, health.set_value, "Corvin", "stamina", "3")
    ways = [history.undo, history.undo, history.redo, history.redo]
    names = ["/gm set", "/gm encounter remove", "/gm encounter remove", "/gm set"]
    for way, name in zip(ways, names, strict=True):
        assert name in str(play.replies(crypt(GM, way)))


def test_only_its_roller_or_a_gm_reveals_a_secret_roll(crypt):
    secret = crypt(ANA, rolling.roll, "d20", {}, "gm").origin.interaction
    assert "Only a GM" in crypt.refused(BEN, history.reveal, secret)
    assert "dice" in [
        event.kind for event in crypt(ANA, history.reveal, secret).record.seen().events
    ]
    assert "already revealed" in crypt.refused(GM, history.reveal, secret)


def test_only_a_gm_reveals_a_blind_roll_or_a_request(crypt):
    blind = crypt(ANA, rolling.roll, "d20", {}, "blind").origin.interaction
    for player in (ANA, BEN):
        assert "Only a GM" in crypt.refused(player, history.reveal, blind)
    crypt(GM, history.reveal, blind)
    crypt(GM, rolling.request, CheckOptions(stat="body", secret="blind"), None)
    assert "Only a GM" in crypt.refused(ANA, rolling.reveal_requested, crypt.scene.requests[0].id)


def test_a_menu_takes_only_a_target_that_it_offered(ford):
    ford.fight("Torvald", "Maeve", "Ogre")
    ford(GM, fights.add, "Lurker", 1, None, "hp 5", None, True)
    turn = ford.view(ANA).turn(ford.scene.waiting_on)
    attack = next(option for option in turn.options if option.targets)
    assert [target.name for target in attack.targets] == ["Ogre"]
    for chosen in ([ford["Maeve"].id], [ford["Lurker (hidden)"].id], [12345], []):
        assert "on offer" in ford.refused(ANA, combat.take_option, turn.stamp, attack.key, chosen)
    assert ford(ANA, combat.take_option, turn.stamp, attack.key, [ford["Ogre"].id]).record.rolled


def test_naming_a_gm_who_is_one_already_keeps_the_way_back(crypt):
    assert "already" in crypt.refused(GM, campaigns.set_gms, GM, None, None, False)
    crypt(GM, history.undo)
    assert [hero.name for hero in crypt.scene.heroes] == ["Ysolde"]
