import pytest

from bot.actions.play import health, history, rolling
from bot.actions.prep import players
from bot.rules.state.events import PoolRolled
from bot.rules.state.options import CheckOptions
from tests.actions.stored_table import ANA, BEN, CAT, GM


def ask(table, **options):
    table(GM, rolling.request, CheckOptions.typed(**options), None)
    return table.scene.requests[-1].id


def rolled(table):
    return {each.name for each in table.scene.each(table.scene.requests[-1].results)}


def test_a_gm_with_a_hero_rolls_for_others_only_with_that_button(ford):
    ford.hero(GM, "Guide")
    request = ask(ford, stat="str")
    ford(GM, rolling.roll_requested, request)
    assert "already made" in ford.refused(GM, rolling.roll_requested, request)
    assert rolled(ford) == {"Guide"}
    assert "Only a GM" in ford.refused(ANA, rolling.roll_the_rest, request)
    assert "not asked of you" in ford.refused(CAT, rolling.roll_requested, request)
    ford(GM, rolling.roll_the_rest, request)
    assert rolled(ford) == {"Guide", "Torvald", "Maeve"}


@pytest.mark.parametrize(
    ("stat", "damage", "rollers"),
    [
        ("str", "99", {"Torvald"}),
        ("will", "99", {"Torvald"}),
        ("str", "13", {"Torvald"}),
        ("will", "13", {"Torvald", "Maeve"}),
    ],
)
def test_the_dead_roll_nothing_and_the_dying_only_saves(ford, stat, damage, rollers):
    request = ask(ford, stat=stat)
    ford(GM, health.damage, "Maeve", damage, None)
    ford(GM, rolling.roll_the_rest, request)
    assert rolled(ford) == rollers
    ford.refused(GM, rolling.roll_the_rest, request)
    ford.refused(BEN, rolling.roll_requested, request)


@pytest.mark.parametrize(
    ("stat", "title"),
    [
        ("Fortitude", "Fortitude save"),
        ("fort", "Fortitude save"),
        ("WILL", "Will save"),
        ("Vital", "Vital save"),
        ("vit", "VIT check"),
        ("con", "CON check"),
        ("Stealth", "Stealth check"),
    ],
)
def test_a_stat_that_can_only_be_a_save_is_asked_as_one(ford, stat, title):
    ask(ford, stat=stat)
    assert ford.scene.requests[-1].title == title


def test_revealed_results_reach_the_players_log_until_that_is_undone(crypt):
    def in_the_log():
        standing = (entry for entry in crypt.log if not entry.undone)
        records = [entry.record.seen() for entry in standing]
        return [
            record.names[event.subjects[0]].name
            for record in records
            for event in record.events
            if isinstance(event, PoolRolled)
        ]

    request = ask(crypt, stat="body", secret="blind")
    for user in (ANA, BEN):
        crypt(user, rolling.roll_requested, request)
    assert in_the_log() == []
    crypt(GM, rolling.reveal_requested, request)
    assert in_the_log() == ["Ysolde", "Corvin"]
    crypt(GM, history.undo)
    assert in_the_log() == []


def test_a_request_is_redrawn_when_someone_it_waits_on_dies(ford):
    request = ask(ford, stat="str")
    assert ford(GM, health.damage, "Maeve", "1", None).requests == []
    assert ford(GM, health.damage, "Maeve", "99", None).requests == [request]


def test_a_requests_offers_are_redrawn_when_their_hero_is_lent(crypt):
    request = ask(crypt, stat="body", difficulty="3")
    crypt.dice.queue(6, [1, 1, 2, 2, 2, 2, 2, 2])
    crypt(ANA, rolling.roll_requested, request)
    assert crypt(ANA, players.lend, BEN, "Ysolde").requests == [request]


@pytest.mark.parametrize(
    ("stat", "title"), [("body SAVE", "Body save"), ("Mind check", "Mind check")]
)
def test_a_stat_may_be_typed_with_its_kind_of_roll(crypt, stat, title):
    ask(crypt, stat=stat)
    assert crypt.scene.requests[-1].title == title
