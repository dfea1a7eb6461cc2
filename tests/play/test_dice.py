"""`/roll`, macros, `/odds attack` and `/log`, as people meet them."""


async def test_macros_are_suggested_and_deleted_only_by_their_whole_name(king):
    await king("""
        gm: /macro save name:heal dice:d8+1 scope:campaign
        ana: /macro save name:hit dice:d20+5
        ana: /macro save name:both dice:hit+heal
    """)
    assert set(await king.suggest("ana", "roll", "dice", "")) == {"hit", "heal", "both"}
    assert await king.suggest("ana", "roll", "dice", "d4+hi") == {"d4+hit": "d4+hit · d20+5"}
    assert list(await king.suggest("ana", "roll", "dice", "d20+5 h")) == ["d20+5 h"]
    assert "Did you mean both" in await king.refused("ana: /macro delete name:b")
    assert "no macro" in await king.refused("gm: /macro delete name:h scope:campaign")
    assert "= 20" in (await king("dice d20: 10 \n dice d8: 4 \n ana: /roll dice:both")).table
    assert "It was hit+heal" in (await king("ana: /macro delete name:BOTH")).only("ana")


async def test_a_stat_points_to_its_command_and_a_doubtful_roll_has_a_tip(king):
    assert "/check stat:body" in (await king.refused("ana: /roll dice:body")).lower()
    assert "/save stat:Body" in await king.refused("ana: /roll dice:body save")
    assert "/attack" in await king.refused("ana: /roll dice:attack")
    assert "Try d20+5" in await king.refused("ana: /roll dice:banana")
    out = await king("dice d20: 8 \n ana: /roll dice:-d20+3")
    assert "= -5" in out.table
    assert "d20+3 dis" in out.table


async def test_a_roll_that_cannot_be_stored_is_rolled_all_the_same(king):
    await king("gm: /macro save name:seven dice:7d1 scope:campaign")
    await king.services.database.run(lambda db: db.execute("PRAGMA query_only=ON"))
    public = (await king("ana: /roll dice:seven")).table
    assert "= 7" in public
    assert "not logged" in public
    assert "or sent to a GM" in await king.refused("ana: /roll dice:seven secret:gm")
    assert "= 7" not in await king.refused("ana: /roll dice:seven secret:blind")


async def test_the_log_is_newest_first(king):
    await king("ana: /roll dice:d6 # early \n ana: /roll dice:d6 # late")
    text = (await king("ben: /log")).only("ben")
    assert text.index("late") < text.index("early")


async def test_a_players_odds_of_an_attack_are_short_and_keep_the_foes_secrets(skirmish):
    await skirmish("gm: /combat add name:Ooze stats:hp 30, ac 14, immune critical hits")
    text = await skirmish.refused("ana: /odds attack targets:Ghoul")
    # +7 hits AC 15 on an 8, and confirms a 19 or 20 as often.
    assert "AC 10 90% · AC 15 65% · AC 20 40%" in text
    assert "6.5%" in text
    assert len(text.splitlines()) == 4
    assert await skirmish.refused("ana: /odds attack targets:Ooze") == text.replace("Ghoul", "Ooze")


async def test_a_gm_may_name_a_saved_foe_on_either_side(earth):
    await earth("gm: /gm bestiary add name:Gravemaw stats:hp 30, ac 19, attack +9, damage 1d8")
    # +7 needs a 12 against AC 19, and +9 needs a 9 against AC 18.
    assert "Hit: 45%" in await earth.refused("gm: /odds attack who:Torvald targets:gravem")
    assert "Hit: 60%" in await earth.refused("gm: /odds attack who:Gravemaw targets:Torvald")
    assert "no creature" in await earth.refused("ana: /odds attack targets:Gravemaw")
    assert "Gravemaw" in await earth.suggest("gm", "odds attack", "targets", "grav")
    assert "Gravemaw" not in await earth.suggest("ana", "odds attack", "targets", "grav")


async def test_a_macro_that_is_left_as_a_comment_is_pointed_out(t):
    await t("ana: /macro save name:hit dice:d20+5 \n ana: /macro save name:dmg dice:d8+3")
    assert "hit; dmg" in (await t("ana: /roll dice:hit dmg")).table
