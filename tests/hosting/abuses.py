"""Files and floods with which one person could once hurt every table."""

import itertools
import json
import sqlite3
from contextlib import closing

_interactions = itertools.count(1)


def repeat_newest_entry(table, times):
    query = (
        "INSERT INTO journal (campaign, interaction, actor, at, record) "
        "SELECT campaign, ?, actor, at, record FROM journal "
        "WHERE campaign = ? ORDER BY id DESC LIMIT 1"
    )
    with closing(sqlite3.connect(table.discord.database)) as db, db:
        db.executemany(query, [(next(_interactions), table.campaign) for _ in range(times)])


def _campaign(**fields):
    return json.dumps({"system": "king", "name": "Large", **fields}, separators=",:").encode()


def huge_encounter():
    return _campaign(encounters={"Horde": [{"sheet": {"name": "a"}}] * 100_000})


def huge_active():
    return _campaign(active={str(user): 1 for user in range(1, 200_000)})


def huge_key():
    return _campaign(**{"k" * 7_000_000: 1})


def large_campaign(foes=500):
    """Legal. With 500 foes it is 6.4 MB."""

    def entries(kind):
        return [{"name": f"{kind} {number} ".ljust(50, "x")} for number in range(25)]

    def foe(number):
        return {
            "name": f"Foe {number}",
            "role": "foe",
            "weapons": [each | {"type": "t" * 50} for each in entries("Weapon")],
            "spells": [each | {"type": "t" * 50} for each in entries("Spell")],
            "injuries": [{"table": "burn", "row": 16}] * 100,
            "notes": "n" * 4000,
        }

    return _campaign(bestiary=[foe(number) for number in range(foes)])


def party(heroes, conditions, modifier, *, full=False):
    """Legal. A full sheet has as many abilities, items and notes as it can hold."""

    def hero(number):
        sheet = {"name": f"Hero {number}", "owner": 1_000_000 + number, "slots": 100}
        sheet["effects"] = [{"name": f"Hex {n}"} | modifier for n in range(conditions)]
        return sheet | (full_sheet() if full else {})

    return _campaign(creatures=[hero(number) for number in range(heroes)])


def full_sheet():
    line = "action, 1 foe, 1 wound, note: " + "n" * 190
    return {
        "notes": "n" * 4000,
        "abilities": [{"name": f"Art {n} ".ljust(50, "x"), "does": line} for n in range(25)],
        "items": [{"name": f"Thing {n} ".ljust(50, "x"), "does": line} for n in range(100)],
    }


def one_full_foe():
    return _campaign(bestiary=[{"name": "Lich", "role": "foe"} | full_sheet()])


def edited_foes(foes, edit):
    """With 5,000 foes it is 7 MB."""
    rows = (f"Foe {number},{1 + edit % 10},{f'{edit % 10} ' * 700}\n" for number in range(foes))
    return "foes.csv", f"name,level,notes\n{''.join(rows)}".encode()
