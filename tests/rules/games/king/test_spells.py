import pytest


@pytest.fixture
async def casting(brawl):
    """The ogre's turn. Corvin has declared a Tier 2 spell (DC 13), and has no Vigor."""
    await brawl("ben: /character spell add name:Frost tier:2 type:cold save:sense")
    await brawl.fix_order("Ogre", "Corvin", "Ysolde")
    await brawl("""
        gm: /combat begin
        gm: /combat proceed
        ben: select Frost
        gm: /combat proceed
        gm: /gm set targets:Corvin field:vigor value:0
        dice d8: 1 1 1 1
    """)
    return brawl


async def state(t):
    corvin = await t.get("Corvin")
    return corvin.fight.pick.state, corvin.stamina


async def test_each_wound_past_vigor_forces_one_check(casting):
    await casting("gm: /gm set targets:Corvin field:vigor value:1")
    out = await casting("dice d20: 10 10 \n gm: /damage targets:Corvin amount:3")
    assert out.table.count("d20 (10) + Mind d8 (1) + Tier 2 = 13 vs DC 13 · Success") == 2
    assert await state(casting) == ("ready", 14)


async def test_each_failure_is_paid_for_apart(casting):
    await casting(
        "dice d20: 9 9 \n gm: /damage targets:Corvin amount:2 \n restart \n ben: click Pay 2"
    )
    assert await state(casting) == ("ready", 12)
    await casting("gm: click Pay 2")
    assert await state(casting) == ("ready", 10)


async def test_checks_stop_once_it_is_lost(casting):
    out = await casting(
        "dice d20: 9 9 \n gm: /damage targets:Corvin amount:2 \n ben: click Lose it"
    )
    assert "disruption check" not in out.table
    await casting("gm: /next")
    assert "already lost" in await casting.refused("ben: /cast targets:Ogre")


@pytest.mark.parametrize(
    "step",
    [
        "gm: /gm set targets:Corvin field:stamina value:1 \n gm: /damage targets:Corvin amount:1",
        "gm: /damage targets:Corvin amount:6",
    ],
)
async def test_it_is_lost_outright_without_stamina_or_on_falling(casting, step):
    await casting(f"dice d20: 2 \n {step}")
    assert (await state(casting))[0] == "lost"


@pytest.mark.parametrize(
    ("step", "after"), [("ben: /cast targets:Ogre", ("resolved", 12)), ("ben: /next", ("lost", 14))]
)
async def test_the_choice_waits_for_its_owners_turn(casting, step, after):
    out = await casting("dice d20: 2 \n gm: /damage targets:Corvin amount:1 \n gm: /next")
    assert "Pay 2 stamina" in out.table
    await casting(step)
    assert await state(casting) == after


@pytest.mark.parametrize(("answer", "after"), [("pay", ("ready", 10)), ("lose", ("lost", 14))])
async def test_a_standing_answer_is_given_without_asking(casting, answer, after):
    out = await casting(
        f"ben: /preferences keep_spell:{answer} \n dice d20: 2 2 \n gm: /damage targets:Corvin amount:2"
    )
    assert "Lose it" not in out.table
    assert await state(casting) == after


async def test_it_resolves_with_no_roll_or_cost_and_a_passed_save_halves_before_resistance(casting):
    await casting("""
        gm: /combat add name:Wolf level:3 stats:sense 14, resist cold
        gm: /combat add name:Elk level:3 stats:sense 14
        gm: /next
        dice d6: 2 6 6 2 2 4 4 2 2
        ben: /cast spell:frost targets:Ogre, Wolf, Elk
    """)
    lost = [
        c.vigor_cap - c.vigor + c.wounds
        for c in [await casting.get(n) for n in ("Ogre", "Wolf", "Elk")]
    ]
    assert lost == [2, 0, 1]
    assert await state(casting) == ("resolved", 14)
    assert "had this turn's action" in await casting.refused("ben: /attack targets:Ogre")


async def test_an_unresolved_spell_is_lost_as_the_round_ends(casting):
    assert "Corvin loses Frost" in (await casting.finish_round()).table
    await casting.skip_declarations()
    await casting("gm: /next")
    assert "has not declared Frost" in await casting.refused("ben: /cast spell:Frost targets:Ogre")


@pytest.mark.parametrize(
    ("step", "vigor"), [("ana: click Spend Fate", 1), ("ana: click Accept", 0), ("gm: /next", 0)]
)
async def test_a_foe_casts_and_fate_comes_before_the_save_takes_effect(brawl, step, vigor):
    await brawl.fix_order("Ogre", "Ysolde", "Corvin")
    await brawl("""
        gm: /character edit who:Ogre field:caster value:druid
        gm: /character spell add who:Ogre name:Thorns tier:2 save:body
        gm: /gm set targets:Ysolde field:fate value:1
        gm: /combat begin
        gm: select Thorns
        gm: /combat proceed
        dice d6: 6 2 2 2 2 5
        gm: select Thorns → Ysolde
    """)
    assert (await brawl.get("Ysolde")).vigor == 2
    await brawl(step)
    assert (await brawl.get("Ysolde")).vigor == vigor


@pytest.mark.parametrize("caster", ["psion", "martial artist"])
async def test_some_casters_never_declare_and_keep_their_maneuver(brawl, caster):
    await brawl(
        f"ben: /character edit field:caster value:{caster} \n ben: /character spell add name:Spike"
    )
    await brawl.fix_order("Corvin", "Ysolde", "Ogre")
    await brawl("gm: /combat begin \n gm: /combat proceed")
    assert "never declares" in await brawl.refused("ben: /declare maneuver:Spike")
    out = await brawl(
        "ben: click Empower \n gm: /combat proceed \n gm: /damage targets:Corvin amount:3"
    )
    assert "disruption" not in out.table
    await brawl("ben: click Cast Spike \n ben: select Ogre")
    assert (await brawl.get("Ogre")).vigor == 0


async def test_a_trees_maneuver_is_disrupted_on_the_attack_stat_and_is_closed_to_the_untrained(
    brawl,
):
    await brawl("""
        cy: /character create name:Pell
        ana: /character spell add name:Cleave tier:1 kind:maneuver wounds:2
        gm: /combat begin
        gm: /combat proceed
    """)
    assert "has no tree" in await brawl.refused("cy: /declare maneuver:Rage")
    assert "Did you mean Defend" in await brawl.refused("ana: /declare maneuver:Defnd")
    out = await brawl(
        "ana: select Cleave \n gm: /combat proceed \n gm: /damage targets:Ysolde amount:3"
    )
    assert "Body d6" in out.table
    assert "vs DC 11" in out.table


@pytest.mark.parametrize(
    ("faces", "answer", "wounds", "stamina", "fate"),
    [
        ("12", "", 1, 14, 1),
        ("11", "Pay 3", 1, 11, 1),
        ("11 12", "Spend Fate", 1, 14, 0),
        ("11", "Let it fail", 4, 14, 1),
    ],
)
async def test_casting_out_of_combat(king, faces, answer, wounds, stamina, fate):
    await king(f"""
        ben: /character spell add name:Mend tier:3 effect:heal
        gm: /gm set targets:Corvin field:fate value:1
        gm: /damage targets:Ysolde amount:4
        dice d8: 1 1
        dice d20: {faces}
        ben: /cast spell:Mend targets:Ysolde
        {answer and "ben: click " + answer}
    """)
    corvin = await king.get("Corvin")
    assert ((await king.get("Ysolde")).wounds, corvin.stamina, corvin.fate_points) == (
        wounds,
        stamina,
        fate,
    )


async def test_a_rerolled_spell_test_stands(king):
    out = await king("""
        gm: /gm set targets:Corvin field:fate value:2
        dice d20: 1 1
        ben: /cast spell:Light tier:5
        ben: click Spend Fate
    """)
    assert "Spend Fate" not in out.table
    assert "Pay 5 stamina" in out.table


async def test_conditions_on_checks_touch_ability_tests(king):
    await king("""
        ben: /condition add targets:Corvin name:Sickened
        ben: /condition add targets:Corvin name:Muddled modifier:-1 mind checks, advantage on body saves
        dice d20: 18 4
        dice d8: 3
    """)
    # The worse d20 (4), Mind 3, Tier 2, and -1.
    assert "= 8 vs DC 11" in (await king("ben: /cast spell:Light tier:1")).table
