import pytest


async def swing(t, natural, options="", *, by="ana", at="Ogre"):
    return (
        await t(f"dice d20: {natural} \n dice d6: 3 \n {by}: /attack targets:{at} {options}")
    ).table


@pytest.mark.parametrize(
    ("rule", "shown"),
    [
        ("die_and_tier", "d20 (7) + Body d6 (3) + Tier 2 = 12 · Hit"),
        ("flat", "d20 (7) + Body 3 = 10 · Miss"),
    ],
)
async def test_the_attack_roll_hits_when_it_meets_the_ac(brawl, rule, shown):
    await brawl(f"gm: /campaign rules rule:attack_roll value:{rule}")
    assert shown in await swing(brawl, 7)


async def test_naturals_decide_whatever_the_total(brawl):
    assert "Miss" in await swing(brawl, 1, "bonus:50")
    assert "Critical hit" in await swing(brawl, 20, "bonus:-50")
    ogre = await brawl.get("Ogre")
    assert (ogre.vigor, ogre.wounds) == (0, 1)


async def test_the_untrained_use_body_in_melee_and_cunning_at_range_and_bank_nothing(brawl):
    await brawl(
        "cy: /character create name:Pell stats:body 8, cunning 14 \n dice d3: 2 \n dice d4: 4"
    )
    assert "d20 (5) - Body d3 (2) + Tier 1 = 4" in await swing(brawl, 5, by="cy")
    assert "d20 (5) + Cunning d4 (4) + Tier 1 = 10" in await swing(
        brawl, 5, "range:normal", by="cy"
    )
    await brawl("cy: /character edit field:body value:16")
    assert "banks" not in await swing(brawl, 2, by="cy")


async def test_the_crit_range_stacks_to_twelve_and_no_further(brawl):
    await brawl("""
        ana: /character edit field:cunning value:22
        ana: /character weapon add name:Maul properties:heavy
        gm: /character edit who:Ogre field:slots value:20
    """)
    assert "· Hit" in await swing(brawl, 12)
    assert "Critical hit" in await swing(brawl, 13)
    await brawl.fix_order("Ysolde")
    await brawl(
        "gm: /combat begin \n gm: /combat proceed \n ana: click Empower \n gm: /combat proceed"
    )
    assert "Critical hit" in await swing(brawl, 12)
    await brawl("ana: /character edit field:crit value:3")
    assert "· Hit" in await swing(brawl, 11, "who:Ysolde", by="gm")


@pytest.mark.parametrize(
    ("cover", "needed"), [("half", 9), ("three-quarters", 12), ("creature", 9)]
)
async def test_cover(brawl, cover, needed):
    await brawl("ana: /character weapon add name:Bow properties:ranged")
    assert "Miss" in await swing(brawl, needed - 1, f"cover:{cover}")
    assert "Hit" in await swing(brawl, needed, f"cover:{cover}")


async def test_long_range_gives_disadvantage_and_a_magical_weapon_its_bonus(brawl):
    await brawl("ana: /character weapon add name:Bow damage:piercing properties:ranged, magical +2")
    assert "d20 (~~18~~, 4) + Body d6 (3) + Tier 2 + Magical 2 = 11 · Miss" in await swing(
        brawl, "18 4", "range:long"
    )
    assert (await brawl.get("Ogre")).banked == []


async def test_a_light_weapon_gains_only_on_last_turns_target(brawl):
    await brawl(
        "ana: /character weapon add name:Knife properties:light \n gm: /combat add name:Imp"
    )
    await brawl.begin("Ysolde", "Corvin", "Ogre", "Imp")
    for target, gains in (("Ogre", False), ("Ogre", True), ("Imp", False)):
        assert ("Light 1" in await swing(brawl, 10, at=target)) == gains
        await brawl.finish_round()
        await brawl.skip_declarations()


async def test_banked_dice_go_to_the_next_attacker(brawl):
    await swing(brawl, 2)
    assert "Banked d6" in brawl.tracker
    await brawl("dice d8: 1")
    assert "d20 (6) + Mind d8 (1) + Tier 2 + Banked d6 (3) = 12 · Hit" in await swing(
        brawl, 6, by="ben"
    )
    assert (await brawl.get("Ogre")).banked == []
    await brawl(
        "gm: /gm set targets:Ogre field:banked value:d8 \n gm: /gm set targets:Ogre field:banked value:d4"
    )
    assert (await brawl.get("Ogre")).banked == [8, 4]


@pytest.mark.parametrize(
    ("defence", "hit", "crit"), [("resist", 0, 1), ("immune", 0, 0), ("vulnerable", 2, 4)]
)
async def test_wound_types(brawl, defence, hit, crit):
    await brawl(f"""
        ana: /character weapon add name:Torch damage:Fire
        gm: /combat add name:Troll stats:ac 5, slots 20, {defence} fire
        gm: /gm set targets:Troll field:vigor value:0
    """)
    await swing(brawl, 10, at="Troll")
    assert (await brawl.get("Troll")).wounds == hit
    await swing(brawl, 20, at="Troll")
    assert (await brawl.get("Troll")).wounds == hit + crit


async def test_a_mystic_attack_kills_a_minion_and_takes_only_vigor_from_others(brawl):
    await brawl("gm: /combat add name:Rat role:minion")
    assert "Mind d8" in await swing(brawl, 20, "kind:mystic", by="ben")
    await swing(brawl, 15, "kind:mystic", by="ben")
    await swing(brawl, 15, "kind:mystic", by="ben", at="Rat")
    ogre = await brawl.get("Ogre")
    assert (ogre.vigor, ogre.wounds, (await brawl.get("Rat")).life) == (0, 0, "defeated")
    assert "no Mystic Attack" in await brawl.refused("ana: /attack targets:Ogre kind:mystic")


async def test_dodge_lasts_until_the_next_turn(brawl):
    await brawl.begin("Ysolde", "Ogre", "Corvin")
    await brawl("ana: click Dodge \n ana: click End turn")
    assert "Disadvantage (Dodge)" in await swing(brawl, "19 3", by="gm", at="Ysolde")
    await brawl.finish_round()
    assert (await brawl.get("Ysolde")).effect("Dodge")
    await brawl.skip_declarations()
    assert not (await brawl.get("Ysolde")).effect("Dodge")


async def test_one_action_and_one_reaction(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    assert "not Corvin's turn" in await brawl.refused("ben: /attack targets:Ogre")
    await swing(brawl, 2)
    assert "had this turn's action" in await brawl.refused("ana: /attack targets:Ogre")
    assert "opportunity attack" in await swing(brawl, 2, "kind:opportunity", by="ben")
    assert "used this round's reaction" in await brawl.refused(
        "ben: /attack targets:Ogre kind:opportunity"
    )
    await brawl.refused("gm: /attack targets:Ogre kind:opportunity who:Corvin")
    assert "opportunity attack" in (await brawl("gm: click Override")).table
    await brawl.finish_round()
    assert not (await brawl.get("Corvin")).fight.reacted


async def test_disengage_allows_no_opportunity_attack(brawl):
    await brawl("gm: /combat begin \n gm: select Disengage \n gm: /combat proceed")
    assert "disengaged" in await brawl.refused("ana: /attack targets:Ogre kind:opportunity")


async def test_provoke_marks_only_the_first_foe_wounded_for_one_turn(brawl):
    await brawl("gm: /combat add name:Imp")
    await brawl.fix_order("Ysolde", "Ogre", "Corvin", "Imp")
    await brawl(
        "gm: /combat begin \n gm: /combat proceed \n ana: select Provoke \n gm: /combat proceed"
    )
    await swing(brawl, 15)
    await swing(brawl, 15, "kind:opportunity", at="Imp")
    assert not (await brawl.get("Imp")).effect("Provoked")
    assert "<Attack… Ysolde>" in (await brawl("ana: /next")).table
    assert "must aim its turn at Ysolde" in await brawl.refused("gm: /attack targets:Corvin")
    await brawl("gm: /next")
    assert not (await brawl.get("Ogre")).effect("Provoked")


async def test_a_groups_attacks_are_spread_in_one_message(brawl):
    await brawl("gm: /combat add name:Rat count:3 role:minion")
    await brawl.begin("Rat", "Ysolde", "Corvin", "Ogre")
    out = await brawl("dice d20: 15 15 15 \n gm: select The whole party")
    assert [n.text.count("attacks") for n in out.news if "attacks" in n.text] == [3]
    assert [(await brawl.get(name)).vigor for name in ("Ysolde", "Corvin")] == [0, 1]


async def test_one_attacker_is_never_aimed_at_a_guess(brawl):
    await brawl("gm: /combat add name:Rat count:2")
    assert "Which: Rat 1 or Rat 2?" in await brawl.refused("ana: /attack targets:Rat")


@pytest.mark.parametrize(("button", "lost", "banked"), [("Miss", 0, [6]), ("Critical hit", 2, [])])
async def test_adjust_remakes_the_outcome_with_the_same_dice(brawl, button, lost, banked):
    await swing(brawl, 10)
    assert "Only a GM" in await brawl.refused("ana: click Adjust")
    out = await brawl(f"dice d20: 1 \n gm: click Adjust \n gm: click {button}")
    assert f"d20 (10) + Body d6 (3) + Tier 2 = 15 · {button}" in out.table
    ogre = await brawl.get("Ogre")
    assert (1 - ogre.vigor + ogre.wounds, ogre.banked) == (lost, banked)
    await brawl("gm: /undo")
    assert (await brawl.get("Ogre")).vigor == 1


async def test_adjust_changes_one_roll_of_a_group(brawl):
    await brawl(
        "gm: /combat add name:Rat count:2 \n dice d20: 15 15 \n gm: /attack who:Rat targets:party"
    )
    await brawl("gm: click Adjust \n gm: select Miss: Rat 2")
    assert [(await brawl.get(name)).vigor for name in ("Ysolde", "Corvin")] == [1, 2]
    await brawl("gm: /heal targets:Ysolde amount:1 pool:vigor")
    assert "Only the newest action" in await brawl.refused("gm: click Adjust")


async def test_a_custom_condition_and_exhaustion_show_in_the_roll(brawl):
    await brawl("""
        gm: /condition add targets:Ysolde name:Blessed modifier:+2 attack, -1 ac, +1 body
        gm: /gm set targets:Ysolde field:exhaustion value:1
    """)
    assert "Tier 2 - Exhaustion 1 + Blessed 2 = 11" in await swing(brawl, 5)
    assert "vs AC 12" in await swing(brawl, 5, "who:Ogre", by="gm", at="Ysolde")
    assert "5d6 (" in (await brawl("ana: /save stat:body")).table


@pytest.mark.parametrize(("faces", "free"), [("7 10", True), ("6 10", False)])
async def test_escaping_a_pin_is_a_contest_and_a_tie_changes_nothing(brawl, faces, free):
    await brawl(f"""
        gm: /condition add targets:Ysolde name:pinned
        dice d20: {faces}
        dice d6: 3
        ana: /action name:Escape Pin targets:Ogre
    """)
    assert ((await brawl.get("Ysolde")).effect("Pinned") is None) == free


@pytest.mark.parametrize("action", ["Sprint", "Disengage", "Use Item"])
async def test_any_action_is_the_turns_one(brawl, action):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    await brawl(f"ana: /action name:{action}")
    assert "had this turn's action" in await brawl.refused("ana: /attack targets:Ogre")
