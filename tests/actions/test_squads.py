"""An encounter and a wave name their foes, and hold no copy."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.rules.engine.campaign import encounters
from bot.sheets import upgrade_squads
from bot.storage import database
from tests.actions.stored_table import GM

FIXTURES = Path(__file__).parents[1] / "fixtures"
LORE = "Unrepeatable"


def copies(table):
    return "".join(table.rows.values()).count(LORE)


def prepare(table):
    table(GM, "gm bestiary add", name="Lich", level=7, role="leader")
    table(GM, "character edit", who="Lich", field="notes", value=LORE)
    table(GM, "gm encounter add", name="Pair", foe="Lich")
    table(GM, "gm encounter add", name="Pair", foe="Lich", round=2)
    for name in ("North", "South"):
        table(GM, "gm encounter add", name=name, foe="Pair")


def to_round_2(table):
    table(GM, "combat begin")
    for _ in range(20):
        if table.scene.fight.round < 2:
            table(GM, "combat proceed" if table.scene.fight.declaring else "next")


def test_a_foe_is_stored_once_however_many_squads_and_waves_name_it(keep):
    prepare(keep)
    keep(GM, "combat start")
    keep(GM, "combat add", name="Lich", round=2)
    assert copies(keep) == 1
    keep(GM, "character edit", who="Lich", field="level", value="9")
    to_round_2(keep)
    assert (keep["Lich"].level, keep["Lich"].role) == (9, "leader")


def test_its_squads_share_one_copy_of_a_removed_foe_until_the_last_of_them_goes(keep):
    prepare(keep)
    keep(GM, "gm bestiary remove", name="Lich")
    keep(GM, "gm bestiary add", name="Lich", level=1)
    assert copies(keep) == 1
    keep(GM, "combat start", encounter="North")
    for name in ("Pair", "North", "South"):
        keep(GM, "gm encounter remove", name=name)
    to_round_2(keep)
    assert [keep[name].level for name in ("Lich 1", "Lich 2")] == [7, 7]
    keep(GM, "combat end")
    assert copies(keep) == 0


def test_a_squad_follows_its_foes_role_unless_it_was_given_another(keep):
    prepare(keep)
    keep(GM, "gm encounter add", name="Pair", foe="Lich", role="ally")
    keep(GM, "character edit", who="Lich", field="role", value="minion")
    roles = [squad.role for squad in encounters.squads_of(keep.scene, "Pair")]
    assert roles == ["minion", "minion", "ally"]


def test_an_old_squad_loses_its_copy_only_if_there_is_a_foe_to_follow():
    def old(name, **more):
        return {"sheet": {"name": name, "role": "foe", "level": 3}, **more}

    squads = [
        old("Lich", linked=True, role="ally"),
        old("Bone Rat", linked=True),
        old("Lich"),
        old("Lost", linked=True),
    ]
    upgrade_squads.row("prep.encounter:Crypt", squads, upgrade_squads.known_foes(["LICH"], "king"))
    assert squads == [
        {"foe": "Lich", "role": "ally", "own_role": True},
        {"foe": "Bone Rat"},
        old("Lich", foe="Lich"),
        old("Lost", foe="Lost"),
    ]


def test_the_released_formats_encounters_follow_their_saved_foes(tmp_path):
    for name in ("format-1.db", "format-2.db"):
        path = shutil.copy(FIXTURES / name, tmp_path)
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            database.prepare(db)
            rows = db.execute("SELECT json FROM state WHERE key GLOB 'prep.encounter:*'")
            assert any("sheet" not in squad for (row,) in rows for squad in json.loads(row))
