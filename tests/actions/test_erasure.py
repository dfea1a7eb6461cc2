import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.actions.campaign import campaigns, erasure, sessions
from bot.actions.core.member import Member
from bot.actions.play import combat, health, history, rolling, tactics
from bot.actions.prep import characters, edits, players
from bot.rules.state.ability import Ability, Item
from bot.rules.state.facts import Damaged
from bot.rules.state.options import AttackOptions, CheckOptions
from bot.sheets import upgrade_names
from bot.storage import campaigns as stored
from bot.storage import erasure as stored_erasure
from bot.storage import journal
from bot.storage.database import prepare
from bot.storage.journal import Journal
from bot.views.kit.markup import unmark
from bot.views.narration import events
from tests.actions.stored_table import ANA, BEN, CAMPAIGN, GM


def told(table):
    return "\n".join(line for entry in table.log for line in events.lines(entry.record))


def test_only_their_lines_go(crypt):
    crypt(GM, health.damage, "party", "1", None)
    crypt(GM, rolling.attempt, CheckOptions(stat="mind", note="The riddle"), "party")
    crypt(BEN, rolling.roll, "d20 # Bens note", {}, None)
    crypt(ANA, erasure.erase)
    hurt = [e for entry in crypt.log for e in entry.record.events if isinstance(e, Damaged)]
    assert [event.subject for event in hurt] == [crypt["Corvin"].id]
    assert told(crypt).count("The riddle") == 1
    assert "Bens note" in told(crypt)


def test_a_line_that_only_mentions_them_stays_without_the_name(ford):
    ford.fight("Maeve", "Torvald", "Ogre")
    ford(BEN, combat.attack, "Torvald", AttackOptions(), None)
    ford(ANA, erasure.erase)
    assert any("Maeve" in line and "Someone" in line for line in told(ford).splitlines())
    assert "Torvald" not in ford.dump


def test_what_others_typed_is_never_rewritten(crypt):
    typed = "The Ysolde of the gate"
    crypt(BEN, sessions.note, typed, False)
    crypt(BEN, rolling.roll, f"d20 # {typed}", {}, None)
    crypt(BEN, rolling.attempt, CheckOptions(stat="mind", note=typed), None)
    crypt(ANA, erasure.erase)
    assert told(crypt).count(typed) == 3
    assert crypt.scene.sessions.notes[0].text == typed


@pytest.mark.parametrize("taken_back", [True, False])
@pytest.mark.parametrize(("leaver", "stays"), [(ANA, True), (BEN, False)])
def test_a_deleted_hero_was_its_owners_and_not_its_borrowers(crypt, taken_back, leaver, stays):
    crypt(BEN, players.lend, ANA, None)
    crypt(ANA, health.damage, "Corvin", "9", None)  # It falls, and so is in the recap.
    if taken_back:
        crypt(BEN, players.lend, None, None)
    crypt(BEN, characters.delete, corvin := crypt["Corvin"].id)
    crypt(leaver, erasure.erase)
    assert (corvin in crypt.scene.sessions.heroes) == stays
    assert ("Corvin" in told(crypt)) == stays
    assert stays == any(isinstance(e, Damaged) for entry in crypt.log for e in entry.record.events)


def test_an_old_log_tells_whose_each_deleted_hero_was(tmp_path):
    def entry(hero, player, *words):
        said = {"kind": "said", "words": [hero, *words]}
        return json.dumps({"action": "a", "events": [said], "cast": {hero: ["Wren", player]}})

    log = [
        *((0, entry(hero, BEN, " joins the party.")) for hero in (1, 2, 3, 4)),
        (0, entry(1, ANA, " is lent to ", {"user": ANA})),
        (0, entry(1, ANA, " is deleted.")),
        (0, entry(2, ANA, " now belongs to ", {"user": ANA})),
        (1, entry(3, ANA, " now belongs to ", {"user": ANA})),
        (0, entry(4, ANA, " is lent to ", {"user": ANA})),
        (0, entry(4, BEN, " is back with their owner.")),
    ]
    path = shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-2.db", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("INSERT INTO campaigns (id, guild, system) VALUES (1, 1, 'king')")
        query = "INSERT INTO journal VALUES (NULL, 1, ?, NULL, 0, ?, ?, 0)"
        db.executemany(query, [(n, text, undone) for n, (undone, text) in enumerate(log)])
        prepare(db)
        assert stored_erasure.leaver(db, 1, ANA).creatures == {2}
        assert stored_erasure.leaver(db, 1, BEN).creatures == {1, 3, 4}


def test_a_borrowed_hero_keeps_its_past(crypt):
    crypt(BEN, players.lend, ANA, None)
    crypt(GM, health.damage, "Corvin", "2", None)
    crypt(ANA, erasure.erase)
    assert crypt["Corvin"].borrower is None
    assert any(isinstance(e, Damaged) for entry in crypt.log for e in entry.record.events)
    assert str(ANA) not in crypt.dump


@pytest.mark.parametrize("early", [0, 3, 1000])
def test_nothing_of_theirs_is_left_anywhere_however_far_the_first_pieces_got(crypt, early):
    scene = crypt.scene
    hero = scene[crypt["Ysolde"].id]
    hero.items.append(Item(name="Myitem"))
    hero.abilities.append(Ability(name="Myability", does="instant, self, +1 ac, 1 round"))
    scene.stash.append(Item(name="Rope"))
    stored.put_rows(crypt.db, CAMPAIGN, scene.changes())
    crypt.hero(ANA, "Mysecond")
    crypt(GM, health.damage, "Mysecond", "9", None)  # It falls, and so is in the recap.
    crypt(ANA, characters.delete, crypt["Mysecond"].id)
    crypt(GM, edits.edit, "name", "Myrename", "Ysolde", None)
    crypt(ANA, sessions.note, "Mynote", False)
    crypt(GM, sessions.end, None)
    crypt(ANA, sessions.note, "Mysecret", True)
    crypt(GM, history.reveal, crypt(ANA, rolling.roll, "d20 # Myroll", {}, "gm").origin.interaction)
    crypt(ANA, rolling.roll, "d20 # Myblind", {}, "blind")
    crypt(GM, rolling.request, CheckOptions(stat="body"), None)
    crypt(GM, rolling.roll_the_rest, crypt.scene.requests[0].id)
    crypt(GM, campaigns.set_gms, ANA, None, None, False)
    crypt(ANA, rolling.roll, "d20 # Myundone", {}, None)
    crypt(GM, history.undo)
    leaver = stored_erasure.leaver(crypt.db, CAMPAIGN, ANA)
    entries = stored_erasure.with_traces(crypt.db, CAMPAIGN, leaver)
    stored_erasure.erase_from(crypt.db, CAMPAIGN, leaver, entries[:early])
    crypt(ANA, erasure.erase)
    assert [line for line in crypt.dump.splitlines() if "My" in line or "Ysolde" in line] == []
    assert str(ANA) not in crypt.dump
    assert [item.name for item in crypt.scene.stash] == ["Rope"]


def test_the_question_says_what_else_is_lost_and_the_table_how_to_go_on(crypt):
    def losses(user):
        return " ".join(erasure.losses(Member(crypt.scene, user, Journal(crypt.db, CAMPAIGN))))

    assert "loses Ysolde" in losses(ANA)
    assert "no GM" not in losses(ANA)
    assert "no GM" in losses(GM)
    assert "/campaign gm replace" in str(events.lines(crypt(GM, erasure.erase).record))
    crypt(BEN, erasure.erase)
    assert "is deleted" in losses(ANA)
    crypt(ANA, campaigns.set_gms, None, None, ANA, True)
    assert crypt.scene.settings.gms == [ANA]


def test_the_owner_of_the_largest_party_can_erase_it_in_mid_fight(keep):
    effects = [{"name": f"Hex {n}", "until": "fight"} for n in range(50)]
    heroes = [{"name": f"Hero {n}", "owner": ANA, "effects": effects} for n in range(98)]
    file = {
        "system": "king",
        "name": "Host",
        "creatures": [*heroes, {"name": "Wren", "owner": BEN}],
    }
    keep(GM, "campaign import", file=json.dumps(file).encode(), replace=True)
    keep.begin("Bone Rat")
    keep.act(ANA, erasure.erase)
    assert [hero.name for hero in keep.scene.heroes] == ["Wren"]


def test_orders_that_aimed_at_their_hero_lose_the_name(crypt):
    crypt.fight("Ysolde", "Corvin", "Ogre")
    for who in ("Ogre", "foes"):
        crypt(GM, tactics.give_orders, None, "Ysolde", None, None, who)
    assert told(crypt).count("aims at **Ysolde**, spends what helps") == 2
    crypt(ANA, erasure.erase)
    assert ("Ysolde" in crypt.dump, "aims at **Someone**" in told(crypt)) == (False, True)


@pytest.mark.parametrize(
    "sentence",
    [
        "Away: Corvin and Ysolde. /combat join enters.",
        "Still to declare: Corvin, Ysolde and 2 more. Name them in who.",
        "Not asked, as they cannot try it: Ysolde.",
        "From now on, every foe picks Brace, aims at Ysolde, spends nothing and waits for a tap.",
    ],
)
def test_a_name_in_a_sentence_of_format_2_reads_the_same_and_is_erased(crypt, sentence):
    tree = {"events": [{"kind": "said", "words": [sentence]}]}
    upgrade_names.record(tree, {name: crypt[name].id for name in ("Ysolde", "Corvin")})
    journal.append(crypt.db, CAMPAIGN, 1, GM, 0, json.dumps(tree))
    assert sentence in unmark(told(crypt))
    crypt(ANA, erasure.erase)
    assert "Ysolde" not in crypt.dump
