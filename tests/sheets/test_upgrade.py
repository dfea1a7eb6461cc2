import pytest

from bot.rules.state.record import Record
from bot.sheets import upgrade


def old_record(*events, **more):
    return {"events": list(events), "cast": {"7": ["Ysolde", 11]}, **more}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"amount": 3, "type": "fire"}, {"damage": [[3, "fire"]]}),
        ({"fells": True}, {"conditions": ["dying"]}),
        ({"sickens": 10}, {"conditions": ["sickened"], "rounds": 10}),
        ({"damage": [[3, ""]]}, {"damage": [[3, ""]]}),
    ],
)
def test_an_open_save_keeps_what_it_saves_against(old, new):
    choices = [{"kind": "pool", "blow": {"name": "Rend", **old}}]
    upgrade.row("choices", choices, "king")
    assert choices == [{"kind": "pool", "against": {"name": "Rend", **new}}]


def test_a_sentence_of_format_1_gets_its_subject_and_a_fall_bars_a_players_undo():
    entry = old_record({"kind": "said", "words": [7, " falls."], "style": "grave"})
    upgrade.journal_entry(entry, "king")
    record = Record.model_validate(entry)
    assert record.events[0].subjects == [7]
    assert record.told_something


def test_the_end_of_a_fight_from_which_foes_fled_still_opens():
    ended = {"kind": "fight ended", "rounds": 2, "foes": ["Rat"], "foes_down": 0, "foes_fled": 1}
    entry = old_record(ended, action="the end of the fight")
    upgrade.journal_entry(entry, "king")
    assert Record.model_validate(entry).events[0].foes == ["Rat"]


def test_records_are_converted_within_requests_and_the_notices_of_undo():
    attack = {"kind": "attacked", "strike": {}, "swings": [{"attacker": 7, "target": 8}]}
    notice = {"kind": "restored", "way": "undo", "by": 11, "entry": 1, "retold": old_record(attack)}
    requests = [{"results": {"7": old_record(notice)}}]
    upgrade.row("requests", requests, "king")
    retold = Record.model_validate(requests[0]["results"]["7"]).events[0].retold
    assert (retold.names[7].name, retold.events[0].rolls[0].target) == ("Ysolde", 8)


def test_every_creature_and_effect_in_a_file_is_reached_once(monkeypatch):
    def sheet(name):
        return {"name": name, "Effects": [{"name": name}]}

    reached = []
    monkeypatch.setattr(upgrade, "effect", lambda tree, _: reached.append(tree["name"]))
    file = {
        "Creatures": [sheet("a"), "a slip"],
        "bestiary": [sheet("b")],
        "encounters": {"Ford": [{"sheet": sheet("c")}]},
        "combat": {"waves": [{"sheet": sheet("d")}], "order": [{"faced": {"7": [{"name": "e"}]}}]},
        "choices": [
            {"blow": {"effect": {"name": "f"}}, "deed": {"impact": {"effect": {"name": "g"}}}}
        ],
    }
    upgrade.campaign_file(file, "king")
    upgrade.character_file({"character": sheet("h")}, "king")
    upgrade.character_file(sheet("i"), "king")
    assert sorted(reached) == list("abcdefghi")
