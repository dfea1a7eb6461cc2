import pytest


@pytest.mark.parametrize(
    ("face", "shown"),
    [("4", "2 successes vs Tier 2 · Success"), ("5", "1 success vs Tier 2 · Failure")],
)
async def test_a_pool_is_modifier_plus_tier_at_the_rollers_own_tier(king, face, shown):
    out = await king(f"""
        gm: /campaign rules rule:pool_success value:{face}
        dice d6: 6 4 3 2 2
        ana: /check stat:body
    """)
    assert f"5d6 (6, 4, 3, 2, 2) = {shown}" in out.table


async def test_with_no_modifier_only_sixes_count_on_tier_dice(king):
    out = await king("dice d6: 5 6 \n ana: /check stat:heart difficulty:Improved")
    assert "2d6 (5, 6) = 1 success vs Tier 2 · Failure" in out.table


@pytest.mark.parametrize(("rule", "each"), [("each", 2), ("once", 1)])
async def test_ones_cost_stamina_and_give_fate(king, rule, each):
    await king(
        f"gm: /campaign rules rule:ones value:{rule} \n dice d6: 1 1 3 3 3 \n ana: /check stat:body"
    )
    hero = await king.get("Ysolde")
    assert (hero.stamina, hero.fate_points) == (14 - each, each)


async def test_ones_on_a_save_or_a_fate_die_do_nothing(king):
    await king("""
        gm: /gm set targets:Ysolde field:fate value:1
        dice d6: 1 1 1 1 1 1
        ana: /save stat:body
        ana: click Spend Fate
    """)
    hero = await king.get("Ysolde")
    assert (hero.stamina, hero.fate_points) == (14, 0)


async def test_each_fate_point_adds_a_die(king):
    out = await king("""
        dice d6: 1 1 6 2 2 3 5
        ana: /check stat:body
        ana: click Spend Fate
        ana: click Spend Fate
    """)
    assert "+ Fate (3, 5) = 2 successes vs Tier 2 · Success" in out.table
    assert "Spend Fate" not in out.table


async def test_a_setback_returns_the_stamina_and_leaves_the_fate(king):
    await king("dice d6: 1 4 4 4 4 \n ana: /check stat:body")
    assert "Only a GM" in await king.refused("ana: click Setback")
    await king("gm: click Setback")
    hero = await king.get("Ysolde")
    assert (hero.stamina, hero.fate_points) == (14, 1)


@pytest.mark.parametrize(
    ("step", "edge", "dice"),
    [(1, "advantage", 6), (2, "advantage", 7), (1, "disadvantage", 4), (2, "disadvantage", 3)],
)
async def test_an_edge_changes_the_pool(king, step, edge, dice):
    out = await king(
        f"gm: /campaign rules rule:pool_advantage value:{step} \n ana: /save stat:body edge:{edge}"
    )
    assert f"{dice}d6 (" in out.table


async def test_edges_cancel_and_do_not_stack_and_help_is_used_up(king):
    help_ = "ben: /action name:Help targets:Ysolde \n"
    assert "6d6 (" in (await king(help_ + "ana: /check stat:body edge:advantage")).table
    assert "5d6 (" in (await king(help_ + "ana: /check stat:body edge:disadvantage")).table
    assert "5d6 (" in (await king("ana: /check stat:body")).table


async def test_a_penalty_larger_than_the_pool_leaves_one_die_and_says_why(king):
    out = await king("""
        cy: /character create name:Pell
        gm: /gm set targets:Pell field:exhaustion value:3
        cy: /check stat:body edge:disadvantage
    """)
    assert "1d6 (" in out.table
    assert "Tier 1 - disadvantage 1 - Exhaustion 3 · a pool never falls below one die" in out.table


async def test_failing_at_no_stamina_exhausts_but_only_after_fate(king):
    await king(
        "gm: /gm set targets:Ysolde field:stamina value:0 \n dice d6: 1 2 2 2 6 6 \n ana: /check stat:body"
    )
    hero = await king.get("Ysolde")
    assert (hero.stamina, hero.exhaustion) == (0, 0)
    await king("ana: click Spend Fate")
    assert (await king.get("Ysolde")).exhaustion == 0
    await king("dice d6: 2 2 2 2 2 \n ana: /check stat:body")
    assert (await king.get("Ysolde")).exhaustion == 1


async def test_the_next_action_settles_an_open_check(king):
    await king("""
        gm: /gm set targets:Ysolde field:stamina value:0
        dice d6: 1 2 2 2 2
        ana: /check stat:body
        ana: /save stat:mind
    """)
    assert (await king.get("Ysolde")).exhaustion == 1
    assert "already settled" in await king.refused("ana: click oldest Spend Fate")


async def test_an_injury_die_ruins_a_check_that_involves_it(king):
    await king("ana: /injury add name:Nicked Artery \n ana: /injury add name:Cauliflower Ear")
    out = await king(
        "dice d6: 6 6 6 6 6 \n dice d20: 1 \n ana: /check stat:body activity:Physical Exertion"
    )
    assert "Critical failure" in out.table
    assert "Injury: Nicked Artery d20 (1)" in out.table
    assert "Injury: Cauliflower" not in out.table
    assert (
        "Injury: Cauliflower Ear d10"
        in (await king("ana: /check stat:heart activity:social interaction")).table
    )
    assert "No injury involves" in await king.refused("ana: /check stat:body activity:knitting")


async def test_all_activity_is_always_rolled_but_never_on_a_save(king):
    await king("ana: /injury add name:Seizures \n ana: /injury add name:Hamstrung")
    assert "Injury: Seizures d4" in (await king("dice d4: 2 1 \n ana: /check stat:mind")).table
    assert "Critical failure" in (await king("ana: click Roll Hamstrung")).table
    assert "Injury" not in (await king("ana: /save stat:mind")).table


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("ana: /check stat:strength", "no stat called"),
        ("ana: /check stat:body difficulty:6", "tier must be from 1 to 5"),
        ("ana: /check stat:body bonus:1000", "bonus must be from"),
        ("ana: /check stat:body who:Corvin", "not yours"),
        ("ana: /bloodcraft effect:Vital Surge", "no Bloodcraft"),
        ("ana: /combat start", "Only a GM"),
        ("cy: /check stat:body", "no character"),
    ],
)
async def test_bad_input_gets_a_private_reason(king, step, reason):
    assert reason in await king.refused(step)
