from tests.sheets.reading import BLOCKS

PASTE = "gm: /gm bestiary paste \n gm: submit text:"


def write(t, name, text):
    (t.folder / name).write_text(text, encoding="utf-8")


async def saved(t):
    return sorted(key.partition(":")[2] for key in await t.rows() if key.startswith("prep.foe:"))


async def test_a_pasted_block_is_shown_in_private_and_fought(earth):
    out = await earth(PASTE + str(BLOCKS / "pathfinder-pdf.txt"))
    assert out.table == ""
    assert "Saved Slag Drake" in out.only("gm")
    assert "Fortitude +9" in out.only("gm")
    await earth("restart \n gm: /combat start \n gm: /combat add name:slag")
    await earth.begin("Slag Drake", "Torvald", "Maeve")
    await earth("dice d6: 1 1 1 1 2 2 2 \n dice d20: 20")
    await earth("gm: /use name:Breath who:Slag Drake targets:Torvald")
    assert (await earth.get("Torvald")).hp == 20 - 10 // 2


async def test_an_import_is_one_action_and_says_what_it_replaced_and_left_out(earth):
    rows = "".join(f"Imp {n},{n}\n" for n in range(1, 31)) + "Bad,x\n" * 6 + "Party,5\n"
    write(earth, "a.csv", f"Name,HP\n{rows}")
    out = await earth(
        "gm: /gm bestiary add name:IMP 1 stats:hp 99 \n gm: /gm bestiary import file:a.csv"
    )
    for words in ("Saved 30 foes", "Replaced IMP 1", "Left out (7)", "Row 32 (Bad)"):
        assert words in out.only("gm")
    for words in (b"Row 37 (Bad)", b"Party has"):
        assert words in earth.stage.newest_file("gm")[1]
    assert len(await saved(earth)) == 30

    out = await earth("gm: /gm bestiary list search:imp \n gm: click Next page")
    assert "Page 2 of 3" in out.only("gm")
    assert "Imp 17" in await earth.suggest("gm", "combat add", "name", "imp 17")
    assert await earth.suggest("ana", "combat add", "name", "imp") == {}

    await earth("gm: /undo")
    assert await saved(earth) == ["IMP 1"]
    await earth("gm: /redo \n gm: /gm bestiary export \n gm: save b.csv")
    before = await earth.rows()
    await earth("gm: /gm bestiary import file:b.csv")
    assert await earth.rows() == before
    assert "Imp" not in earth.ever_seen_by("ana")


async def test_only_a_gm_reaches_the_bestiary_and_a_wrong_file_changes_nothing(king):
    write(king, "a.csv", "Name,Level\nOgre,3")
    write(king, "b.txt", "Dear diary")
    for command in ("paste", "import file:a.csv", "export", "list"):
        assert "Only a GM" in await king.refused(f"ana: /gm bestiary {command}")
    assert "no foe" in await king.refused("gm: /gm bestiary import file:b.txt")
    assert "no saved foes" in await king.refused("gm: /gm bestiary export")


async def test_a_paste_that_fills_the_form_warns_that_its_end_may_be_missing(king):
    write(king, "a.txt", "Ogre\nlevel 3\nnotes " + "a" * 3_975)
    assert "may be missing" in (await king(PASTE + "a.txt")).only("gm")


async def test_a_character_comes_from_one_block_or_one_row(earth):
    write(earth, "one.csv", "Name,HP,Con,Fort,Faith\nBryn,14,14,5,Owls")
    out = await earth("cy: /character import file:one.csv")
    bryn = await earth.get("Bryn")
    assert (bryn.is_hero, bryn.owner, bryn.full_hp) == (True, earth.stage.person("cy").id, 14)
    assert "Columns kept as notes: Faith" in out.only("cy")
    assert "Fortitude +5" in (await earth("cy: /character sheet")).table
    two = BLOCKS / "pathfinder-web.txt"
    assert "several creatures" in await earth.refused(f"cy: /character import file:{two}")


async def test_an_encounter_follows_its_saved_foe_and_comes_by_name(king):
    await king("""
        gm: /gm bestiary add name:ガイ level:2
        gm: /gm bestiary add name:カイ level:3
        gm: /gm encounter add name:Gate foe:ガイ
        gm: /gm encounter add name:Gate foe:カイ stats:body 18
        gm: /gm encounter add name:Gate foe:Ghast level:2 round:2 say:The lid slides off.
        gm: /gm bestiary add name:ガイ level:5
        gm: /gm bestiary add name:カイ level:7
        gm: /combat start
        gm: /combat add name:gate
    """)
    foes = {each.name: each.level for each in (await king.campaign()).combatants[2:]}
    assert foes == {"ガイ": 5, "カイ": 3}
    assert "Ghast (round 2)" in (await king("gm: /gm screen")).only("gm")
    assert "Ghast (round 2)" in await king.suggest("gm", "combat remove", "targets", "gha")
    assert await king.suggest("ana", "combat remove", "targets", "ghast") == {}
    assert "Ghast" not in king.ever_seen_by("ana")
    assert "There is no" in await king.refused("ana: /combat remove targets:Ghast (round 2)")

    out = await king("gm: /combat remove targets:Ghast (round 2)")
    assert (out.table, (await king.campaign()).combat.waves) == ("", [])
    assert "No foe is saved as Wyrm" in (await king("gm: /combat add name:Wyrm")).only("gm")


async def test_a_typed_save_shows_its_total_and_can_be_made_one(skirmish):
    stats = "stats:hp 63, con 23, fort +11"
    for command in ("/gm bestiary add name:Troll", "/combat add name:Ogre count:2"):
        out = await skirmish(f"gm: {command} {stats}")
        assert "Fortitude +17" in out.only("gm")
        assert "Fortitude" not in out.table
        assert "now rolls Fortitude +11" in (await skirmish("gm: click These are totals")).only(
            "gm"
        )
    assert (await skirmish.get("Ogre 2")).totals == ["fortitude"]
    out = await skirmish(f"gm: /gm encounter add name:Den foe:Ettin {stats}")
    assert "add the word totals" in out.only("gm")
