from bot.rules.games.earthblood import totals


def test_typed_saves_are_bases_until_they_are_marked_as_totals(ford):
    ford.foe("Troll", "dex 14, con 23, wis 9, fort 11, init 2, ac 16")
    troll, typed = ford["Troll"], ["ac", "fortitude", "initiative"]
    assert totals.from_bases(troll, typed) == {"fortitude": 17, "initiative": 4}
    totals.mark(troll, typed)
    assert totals.from_bases(troll, typed) == {}
    saves = {"fortitude": 11, "reflex": 2, "will": -1, "vital": 0}
    assert totals.of(troll) == saves | {"initiative": 2, "ac": 16, "touch": 12, "flat_footed": 14}


def test_final_damage_and_weapons_in_the_printed_form(ghoul):
    ghoul.set("Torvald", bab=6)
    ghoul.weapon("Torvald", "Bow", "1d8 piercing + 1d6 fire, x3, bow")
    assert totals.attacks(ghoul["Ghoul"]) == "strike +4 (1d8+2)"
    assert totals.attacks(ghoul["Torvald"]) == (
        "sword +9/+4 (1d8+3/19-20) or bow +8/+3 ranged (1d8+3 piercing/x3 plus 1d6 fire)"
    )
