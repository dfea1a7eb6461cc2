"""What must hold on a battlefield after every move of a random fight."""

from collections import Counter

from bot.rules.engine.battlefield import positions, routes
from bot.rules.engine.fight import roster
from bot.rules.engine.player_view import PlayerView
from bot.rules.state.events import Happened
from bot.views.cards import turn
from tests.actions.direct_table import CAMPAIGN

_BY_LEAVE = {"by_leave", "out_of_turn", "extra_action"}
_CARRIED = {"pushed", "pulled", "teleports", "crowded_out"}


def _field(scene):
    return scene.combat and scene.combat.battlefield


def everyone_has_room(table, move):
    scene = move.after
    if not (field := _field(scene)):
        return
    zones = positions.layout_of(scene).zones
    assert field.places.keys() == set(scene.combat.members)
    assert set(field.places.values()) <= zones.keys()
    standing = (each for each in scene.combatants if each.up and not (each.hidden or each.flying))
    for (zone, _), count in Counter((field.places[e.id], e.in_party) for e in standing).items():
        assert count <= (zones[zone].holds or count), f"{zone} is over full."


def engagement_is_mutual_and_within_one_zone(table, move):
    scene = move.after
    for one, foes in field.engaged.items() if (field := _field(scene)) else ():
        for foe in foes:
            assert field.engaged[foe].count(one) == 1
            assert field.places[one] == field.places[foe]
            assert scene[one].in_party != scene[foe].in_party
            assert scene[one].up
            assert not scene[one].hidden


def a_hidden_foe_changes_nothing_in_sight(table, move):
    def in_sight(scene):
        view = PlayerView(scene)
        return view.battlefield, turn.now(CAMPAIGN, view)

    scene = move.after
    # The question of one who is hidden may hold up play, which the table can see.
    if _field(scene) and not scene.combat.paused and any(e.hidden for e in scene.combatants):
        with table.trial():
            without = table.scene
            for who in [each for each in without.combatants if each.hidden]:
                roster.remove(without, who)
        assert in_sight(scene) == in_sight(without)


def nobody_outruns_their_moves(move, walked):
    """`walked` is how many zones each has gone in each turn. Gives it as it now stands."""
    before, after = move.before, move.after
    told = move.events(Happened)
    if move.restores or not (_field(before) and _field(after)):
        return Counter()
    if _field(before).line != _field(after).line or any(e.what in _CARRIED for e in told):
        return walked
    ends = {
        who: e.values["zone"] for e in told if e.what in ("moves", "move") for who in e.subjects
    }
    for who in before.each(ends):
        slot = before.slot_of(who)
        if not slot or not slot.turn or after.combat.round > before.combat.round + 1:
            continue
        zones = positions.layout_of(before).apart[positions.zone_of(before, who)][ends[who.id]]
        walked[slot.turn, who.id] += zones
        # What a GM allows may be any distance, and so may a move that was faster as it began.
        if any(e.what in _BY_LEAVE for e in told) or before.combat.paused:
            walked[slot.turn, who.id] = 0
        now = after.get(who.id)
        is_still_on = now and after.slot_of(now) and after.slot_of(now).turn == slot.turn
        moves = _paid_for(after.game.key, now.fight.used if is_still_on else ["full-round"])
        pace = max(1, routes.speed(before, who) // 30)
        assert walked[slot.turn, who.id] <= moves * pace, f"{who.name} went too far."
    return walked


def _paid_for(game, used):
    if game == "king":
        return 2 if used else 1
    return 4 if "full-round" in used else used.count("move")
