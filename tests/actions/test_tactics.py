"""Standing orders, the Auto buttons and overdue play, through the real actions."""

import pytest

from bot.actions.campaign import campaigns, erasure
from bot.actions.core.member import Member
from bot.actions.play import combat, health, history, pace, rolling, tactics
from bot.actions.prep import edits, fights, players
from bot.rules.state.options import CheckOptions
from bot.rules.state.orders import Orders
from bot.sheets import campaign_export
from bot.storage import alarms
from bot.views.narration import events
from tests.actions.stored_table import ANA, BEN, CAT, GM
from tests.sheets.test_campaign_file import installed


def orders(table, user, who=None, *, maneuver=None, target=None, spend=None, auto=None):
    return table(user, tactics.give_orders, maneuver, target, spend, auto, who)


def acting(table):
    scene = table.scene
    return scene[scene.fight.current.members[0]].name


def stamp(table):
    return table.scene.waiting_on


def press_auto(table, user):
    return table(user, tactics.auto_turn, stamp(table))


def ring(table):
    """Let the earliest alarm go off."""
    alarm = alarms.earliest(table.db)
    acts = {"deadline": tactics.deadline, "turn": tactics.overdue, "request": tactics.overdue_roll}
    return table(None, acts[alarm.kind], alarm.stamp)


@pytest.fixture
def duel(ford):
    """Nobody falls soon. Torvald acts, then Maeve, then the Ogre."""
    ford(GM, fights.start, None)
    ford(GM, fights.add, "Ogre", 1, None, "hp 900, attack -20, damage 1d2")
    orders(ford, BEN, spend=False)
    for count, name in enumerate(["Ogre", "Maeve", "Torvald"]):
        ford(GM, fights.set_initiative, name, str(count), None)
    ford(GM, fights.begin)
    return ford


def test_orders_add_up_and_best_takes_one_back(crypt):
    orders(crypt, ANA, maneuver="  DEFEND", target="Leader")
    orders(crypt, ANA, spend=False)
    assert crypt["Ysolde"].orders == Orders(maneuver="Defend", target="leader", spend=False)
    orders(crypt, ANA, maneuver="best")
    assert crypt["Ysolde"].orders == Orders(target="leader", spend=False)


def test_orders_are_only_for_ones_own_and_name_nobody_hidden(crypt):
    crypt(GM, fights.start, None)
    crypt(GM, fights.add, "Lurker", 1, 1, None, None, True)
    for maneuver, target, who in [
        (None, "weakest", "Corvin"),
        (None, "weakest", "foes"),
        ("Juggle", None, None),
        (None, "Lurker", None),
    ]:
        said = crypt.refused(ANA, tactics.give_orders, maneuver, target, None, None, who)
        assert "hidden" not in said
    # Its player could read the name in a hero's orders.
    assert crypt.refused(GM, tactics.give_orders, None, "Lurker", None, None, "Corvin")


def test_a_standing_maneuver_is_as_secret_as_a_pick(crypt):
    record = orders(crypt, ANA, maneuver="Provoke", auto=True).record
    assert "Provoke" not in record.seen(gm=False, actor=False).model_dump_json()


def test_orders_for_the_foes_hold_for_later_ones(ford):
    orders(ford, GM, "foes", auto=True)
    ford.fight("Ogre", "Torvald", "Maeve")
    assert acting(ford) == "Torvald"
    assert ford["Ogre"].fight.used


def test_an_order_follows_a_rename_and_is_erased_with_its_target(duel):
    orders(duel, GM, "foes", target="Maeve")
    duel(BEN, edits.edit, "name", "Morwen", None, None)
    assert duel.scene.settings.foe_orders.target == "Morwen"
    duel(BEN, erasure.erase)
    assert "Morwen" not in duel.dump


def test_auto_plays_one_turn_for_its_owner_and_can_be_undone(duel):
    before, first = duel.rows, stamp(duel)
    duel.refused(BEN, tactics.auto_turn, first)
    duel.refused(CAT, tactics.auto_turn, first)
    press_auto(duel, ANA)
    assert acting(duel) == "Maeve"
    assert "over" in duel.refused(ANA, tactics.auto_turn, first)
    after = duel.rows
    duel(GM, history.undo)
    assert duel.rows == before
    duel(GM, history.redo)
    assert duel.rows == after


def test_auto_on_a_picker_picks_for_everyone_of_that_member(crypt):
    crypt(GM, fights.start, None)
    crypt(GM, fights.add, "Ditch Bandit", 3)
    crypt(GM, fights.begin)
    crypt.refused(ANA, tactics.auto_pick, stamp(crypt), combat.THE_REST)
    crypt(GM, tactics.auto_pick, stamp(crypt), combat.THE_REST)
    assert crypt.scene.fight.phase == "party"
    orders(crypt, ANA, maneuver="Step")
    crypt.refused(BEN, tactics.auto_pick, stamp(crypt), crypt["Ysolde"].id)
    crypt(ANA, tactics.auto_pick, stamp(crypt), crypt["Ysolde"].id)
    assert (crypt["Ysolde"].fight.pick.name, crypt["Corvin"].fight.pick) == ("Step", None)


def test_at_most_one_round_goes_by_with_nobodys_tap(duel):
    orders(duel, GM, "foes", auto=True)
    orders(duel, BEN, auto=True)
    orders(duel, ANA, auto=True)
    assert (duel.scene.fight.round, acting(duel)) == (2, "Torvald")
    duel(GM, fights.set_initiative, "Ogre", None, 1)
    assert duel.scene.fight.round == 2, "A GM's correction is no tap."
    press_auto(duel, BEN)
    assert (duel.scene.fight.round, acting(duel)) == (3, "Torvald")


def test_an_undo_does_not_set_those_who_play_themselves_off_again(duel):
    before = duel.rows
    orders(duel, ANA, auto=True)
    assert acting(duel) == "Maeve"
    duel(GM, history.undo)
    assert duel.rows == before


def test_a_hidden_foe_waits_for_the_gm(ford):
    orders(ford, GM, "foes", auto=True)
    ford(GM, fights.start, None)
    ford(GM, fights.add, "Lurker", 1, 1, None, None, True)
    ford(GM, fights.set_initiative, "Lurker", "90", None)
    ford(GM, fights.begin)
    lurker = next(each for each in ford.scene.creatures if not each.is_hero)
    assert (lurker.hidden, lurker.fight.used) == (True, [])
    ford(GM, tactics.auto_turn, ford.scene.slot_of(lurker).turn)
    assert ford["Lurker"].fight.used


def test_the_clock_plays_each_turn_once_and_then_waits_for_a_tap(duel):
    duel(GM, campaigns.set_pace, None, None, "1 day")
    assert alarms.earliest(duel.db).due == 86400
    for name in ("Torvald", "Maeve", "Ogre"):
        assert acting(duel) == name
        ring(duel)
    assert (duel.scene.fight.round, alarms.earliest(duel.db)) == (2, None)
    press_auto(duel, ANA)
    assert alarms.earliest(duel.db).kind == "turn"


def test_an_alarm_for_a_turn_that_is_over_does_nothing(duel):
    duel(GM, campaigns.set_pace, None, None, "1 day")
    alarm = alarms.earliest(duel.db)
    press_auto(duel, ANA)
    duel.refused(None, tactics.overdue, alarm.stamp)


def test_overdue_picks_come_from_orders_and_the_gms_do_too(crypt):
    crypt(GM, campaigns.set_pace, None, None, "1 day")
    orders(crypt, GM, "foes", maneuver="Step")
    orders(crypt, ANA, maneuver="Provoke")
    crypt(GM, fights.start, None)
    crypt(GM, fights.add, "Ditch Bandit")
    crypt(GM, fights.begin)
    ring(crypt)
    ring(crypt)
    assert crypt.scene.fight.phase == "turns"
    assert [crypt[name].fight.pick.name for name in ("Ditch Bandit", "Ysolde")] == [
        "Step",
        "Provoke",
    ]
    assert crypt["Corvin"].fight.pick


def test_a_deadline_alone_leaves_those_without_orders_with_no_pick(crypt):
    crypt(GM, campaigns.set_pace, None, "1 day", None)
    orders(crypt, ANA, maneuver="Provoke")
    crypt(GM, fights.start, None)
    crypt(GM, fights.begin)
    ring(crypt)
    assert (crypt["Ysolde"].fight.pick.name, crypt["Corvin"].fight.pick) == ("Provoke", None)


def test_a_wait_has_alarms_only_while_it_lasts(duel):
    duel(GM, campaigns.set_pace, "2h", None, "1 day")
    assert [each.kind for each in pace.alarms(1, duel.scene, 0)] == ["reminder", "turn"]
    duel(GM, fights.end)
    assert alarms.earliest(duel.db) is None


def said(result):
    return "\n".join(events.lines(result.record))


def test_a_clock_that_would_never_go_off_is_pointed_out(ford):
    told = said(ford(GM, campaigns.set_pace, "1 day", "1h", "8h"))
    assert "no declarations" in told
    assert "Turns are overdue before their first reminder" in told
    assert "-#" not in said(ford(GM, campaigns.set_pace, "1h", "off", None))


def test_the_table_is_told_when_the_clock_stops_playing(duel):
    duel(GM, campaigns.set_pace, None, None, "1h")
    assert ["clock waits" in said(ring(duel)) for _ in range(3)] == [False, False, True]
    assert alarms.earliest(duel.db) is None


def test_nobody_is_reminded_of_a_request_that_play_has_left_behind(ford):
    ford(GM, campaigns.set_pace, "1h", None, None)
    ford(GM, rolling.request, CheckOptions(stat="Stealth"), "Maeve")
    assert alarms.earliest(ford.db)
    ford(BEN, players.away, None)
    assert alarms.earliest(ford.db) is None
    ford(BEN, players.away, None)
    ford.fight("Torvald", "Maeve", "Ogre")
    reminder = pace.reminder(Member(ford.scene, None, None), alarms.earliest(ford.db))
    assert (reminder.people, reminder.requests) == ([ANA], [])


def test_the_clock_rolls_an_overdue_request_for_those_who_have_not(ford):
    ford(GM, campaigns.set_pace, None, None, "1h")
    ford(GM, rolling.request, CheckOptions(stat="Stealth"), None)
    request = ford.scene.requests[0].id
    ford(ANA, rolling.roll_requested, request)
    assert "rolled for **Maeve**." in said(ring(ford))
    assert set(ford.scene.requests[0].results) == {ford["Torvald"].id, ford["Maeve"].id}
    assert alarms.earliest(ford.db) is None
    ford.refused(None, tactics.overdue_roll, request)


def test_an_overdue_saves_consequence_does_not_wait_on_fate(crypt):
    crypt(GM, campaigns.set_pace, None, None, "1h")
    crypt(GM, health.set_value, "Corvin", "fate", "1")
    save = CheckOptions(stat="body", kind="save", difficulty="5")
    crypt(GM, rolling.request, save, "Corvin", "1 fire wound")
    ring(crypt)
    assert crypt["Corvin"].wounds == 1


def test_a_requests_clock_runs_on_while_turns_go_by(duel):
    duel(GM, campaigns.set_pace, None, None, "1h")
    duel(GM, rolling.request, CheckOptions(stat="Stealth"), "Maeve")
    duel.db.execute("UPDATE alarms SET due = due - 60")
    press_auto(duel, ANA)
    assert dict(duel.db.execute("SELECT kind, due FROM alarms")) == {"request": 3540, "turn": 3600}


def test_what_the_table_has_seen_is_kept_through_undo_redo_and_a_file(ford):
    ford(GM, fights.start, None)
    ford(GM, fights.add, "Imp", 1, None, "hp 90, immune fire")
    ford(GM, fights.begin)
    ford(GM, health.damage, "Imp", "5", "fire")
    seen = ford["Imp"].fight  # Each look reads the database anew, as a restart would.
    assert list(seen.stopped) == ["fire"]
    ford(GM, history.undo)
    assert not ford["Imp"].fight.stopped
    ford(GM, history.redo)
    ((_, file),) = campaign_export.export("earthblood", "ford.json", ford.scene.every_row())
    (imp,) = installed(file).side(in_party=False)
    assert imp.fight == ford["Imp"].fight == seen
