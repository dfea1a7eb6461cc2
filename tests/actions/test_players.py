"""Players with two heroes, heroes who are lent or away, and two GMs."""

from types import SimpleNamespace

import pytest

from bot.actions.campaign import campaigns
from bot.actions.core.action import Action, Origin
from bot.actions.core.member import Member
from bot.actions.play import health
from bot.actions.runtime import runner
from bot.views.cards import help, play
from tests.actions.stored_table import ANA, BEN, CAMPAIGN, CAT, GM


def lend(table, user, to, **options):
    return table(user, "character lend", player=to and SimpleNamespace(id=to), **options)


def what_now(table, user):
    return help.now(0, table.view(user)).plain()


def test_a_loan_ends_whichever_hero_is_active(keep):
    lend(keep, BEN, ANA)
    assert "Wizard is back" in lend(keep, ANA, None)


def test_a_hero_who_is_away_lent_or_dead_gives_way_to_another(keep):
    keep(ANA, "character create", template="Reaver")
    keep(ANA, "character away")
    assert "Warden: Body check" in keep(ANA, "check", stat="body")
    assert "Reaver is back" in keep(ANA, "character away")
    lend(keep, ANA, CAT)
    assert "Warden: Body check" in keep(ANA, "check", stat="body")


def test_a_party_that_was_sent_away_is_named_and_comes_back(keep):
    keep(GM, "character away", who="party")
    assert "Away: Warden and Wizard" in keep(GM, "combat start")
    assert "called off" in keep(GM, "combat end")
    keep(GM, "character away", who="party")
    assert len(keep.scene.party) == 2


def test_join_brings_in_the_hero_who_is_outside(fen):
    fen.begin("Gore Boar", "Sellsword")
    fen(ANA, "character create", template="Tracker")
    assert "Tracker joins" in fen(ANA, "combat join")


def test_help_fits_a_dead_hero_and_a_gm_who_has_one(fen):
    fen.begin("Gore Boar")
    fen(GM, "damage", targets="Sellsword", amount="100")
    assert "is dead" in what_now(fen, ANA).lines[1]
    assert "Sellsword 2" in fen(ANA, "character create", template="Sellsword")
    fen(GM, "character create", template="Tracker")
    assert "My sheet" in [getattr(each, "label", "") for each in what_now(fen, GM).controls]


async def test_help_tells_a_lender_where_their_hero_is(king):
    out = await king("ana: /character lend player:ben \n ana: /help")
    assert "Ysolde is lent out" in out.only("ana")
    assert "Ysolde" in (await king("ana: click My sheet")).only("ana")


def test_a_picker_for_two_heroes_changes_both_picks_once_they_are_in(keep):
    keep(ANA, "character create", template="Reaver")
    keep.begin("Footpad")
    keep(GM, "combat proceed")
    keep(ANA, "declare")
    keep.press(ANA, "Warden: Defend")
    partly = keep.last
    keep.press(ANA, "The rest: Brace")
    all_in = keep.last
    assert "nobody for you" in keep.press(ANA, "The rest: Brace", on=partly)
    keep.press(ANA, "All: Empower", on=all_in)
    assert [keep[name].fight.pick.name for name in ("Warden", "Reaver")] == ["Empower"] * 2
    lend(keep, BEN, CAT)
    assert "Declare" in keep.labels(CAT)


def test_a_gm_who_runs_the_foes_leaves_the_other_gm_in_peace(fen):
    second_gm = Action.of(campaigns.set_gms, CAT, None, None, False)
    runner.play(fen.db, Origin(CAMPAIGN, GM, 2), second_gm, fen, 0)
    fen.begin("Gore Boar", "Gore Boar", "Sellsword", "Bloodwitch")
    assert play.public(fen.last.result)[0].pings == []
    for user in (GM, ANA, BEN):
        fen(user, "next")
    assert play.public(fen.last.result)[0].pings == [GM, CAT]


def test_the_menu_under_a_reaction_says_whose_it_is(fen):
    fen.begin("Gore Boar", "Gore Boar")
    told = fen(ANA, "attack", targets="Gore Boar", kind="opportunity")
    assert "Gore Boar is still to act" in told
    assert "Auto" in fen.labels(GM)


def test_a_turns_menu_wastes_no_potion(fen):
    fen(ANA, "item add", name="Potion", does="heal 1d8")
    fen.begin("Gore Boar", "Sellsword")
    fen.press(ANA, "Potion")
    assert "would be wasted" in fen.press(ANA, "Potion → Bloodwitch")
    assert fen["Sellsword"].items[0].count == 1


def test_a_player_is_not_asked_on_whom_only_to_be_refused(fen):
    fen(GM, "combat start", encounter="Causeway Ambush")
    fen(GM, "combat battlefield", zones="none")
    fen(GM, "combat initiative", targets="Sellsword", count="30")
    fen(GM, "combat begin")
    assert "not Bloodwitch's turn" in fen(BEN, "use", name="Curdle")
    assert "on whom?" in fen(ANA, "use", name="Shield Slam")


def test_the_fight_can_be_ended_by_a_tap_when_the_last_foe_flees(fen):
    fen.begin("Gore Boar", "Sellsword")
    fen(GM, "combat add", name="Bog Raider")
    fen(GM, "damage", targets="Bog Raider", amount="50")
    fen(GM, "combat remove", targets="Gore Boar")
    assert "The fight ends" in fen.press(GM, r"End fight \(GM\)")


def test_uses_are_set_by_the_start_of_a_name_on_those_who_have_it(keep):
    keep(GM, "gm set", targets="party", field="gri", value="0")
    scene = keep.scene
    assert health.limited_abilities(Member(scene, GM, None), scene.party) == {
        "Grit": "0 of 1 left",
        "Leaden Eyes": "2 of 2 left",
    }
    assert "Did you mean Grit" in keep(GM, "gm set", targets="Warden", field="Grt", value="1")


def test_the_gm_is_called_to_end_a_fight_that_the_party_has_lost(fen):
    fen.begin("Gore Boar", "Gore Boar")
    fen(GM, "damage", targets="Bloodwitch", amount="8")
    assert "Nobody in the party" in fen(ANA, "damage", targets="Sellsword", amount="9")
    assert play.public(fen.last.result)[0].pings == [GM]
    assert "End fight (GM)" in fen.labels(GM)


def test_a_groups_leftover_attacks_are_said_to_be_left(fen):
    fen(GM, "gm bestiary add", name="Brute", stats="attack +40, damage 8")
    fen.begin("9 Brutes", "Brute")
    assert "Some of the group are still to act" in fen.press(GM, "Bloodwitch")
    assert "Auto" in fen.labels(GM)


def test_a_burst_offers_all_the_foes_however_many_they_are(fen):
    fen.begin("9 Bog Raiders", "Bloodwitch")
    fen.press(BEN, "Vital Burst")
    fen.is_lucky = True
    fen.press(BEN, "Vital Burst → All the foes")
    saves = [e for e in fen.last.events if getattr(e, "purpose", "") == "save"]
    assert {fen.scene[e.subjects[0]].group for e in saves} == {"Bog Raider"}
    assert len({e.subjects[0] for e in saves}) == 9


def test_a_player_with_two_heroes_is_told_who_has_yet_to_declare(keep):
    keep(ANA, "character create", template="Reaver")
    keep.begin("Footpad")
    keep(GM, "combat proceed")
    assert "Still to declare: Warden" in keep(ANA, "declare", maneuver="Defend")
    assert "Still" not in keep(ANA, "declare", maneuver="Brace", who="Warden")


def test_on_a_foes_turn_what_only_the_gms_hero_can_do_is_theirs(fen):
    fen(GM, "character create", template="Tracker")
    fen.begin("2 Bog Raiders", "Bog Raider")
    assert "Bog Raider 1" in fen(GM, "character sheet")
    assert "Tracker uses Steady Breath" in fen(GM, "use", name="Steady Breath")
    assert "Tracker is away" in fen(GM, "character away")


def test_a_request_leaves_out_whoever_may_not_try(fen):
    told = fen(GM, "gm request", stat="Knowledge: Bloodcraft")
    assert "cannot try it: Sellsword" in told
    assert fen.scene.requests[0].asked == [fen["Bloodwitch"].id]


@pytest.mark.parametrize(("game", "hero"), [("keep", "Warden"), ("fen", "Sellsword")])
def test_the_dying_are_tended_by_a_tap_once_the_fight_is_over(request, game, hero):
    table = request.getfixturevalue(game)
    table(GM, "damage", targets=hero, amount="5" if game == "keep" else "9")
    assert f"First aid: {hero}" in table.labels(BEN)
    table(GM, "combat start")
    table(GM, "combat end")
    ended = table.last
    assert "no hero who is standing" in table.press(GM, f"First aid: {hero}")
    assert f"tries to stabilize {hero}" in table.press(BEN, f"First aid: {hero}", on=ended)
