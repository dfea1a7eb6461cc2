import pytest


@pytest.fixture
async def blood(brawl):
    """Ysolde has VIT 14 (+2, d4) and 3 ranks."""
    await brawl("""
        gm: /campaign rules rule:bloodcraft value:on
        ana: /character edit field:vit value:14
        ana: /character edit field:bloodcraft value:3
        dice d20: 18
    """)
    return brawl


async def test_in_a_fight_it_is_declared_at_its_cost_and_disrupted_on_vit(blood):
    await blood.fix_order("Ysolde", "Corvin", "Ogre")
    out = await blood(
        "gm: /combat begin \n gm: /combat proceed \n ana: select Vital Burst \n gm: /combat proceed"
    )
    assert "Ysolde: Vital Burst (Tier 4)" in out.table
    assert "declared first" in await blood.refused("ana: /bloodcraft effect:Vital Surge")
    out = await blood("dice d20: 14 13 \n dice d4: 1 \n gm: /damage targets:Ysolde amount:3")
    assert "d20 (14) + VIT d4 (1) + Tier 2 = 17 vs DC 17" in out.table
    out = await blood("ana: select Vital Burst → Ogre")
    assert "d20 (13) + VIT 2 + Bloodcraft 3 = 18 vs DC 18 · Success" in out.table
    assert "vs Tier 4 · Failure" in out.table
    ogre = await blood.get("Ogre")
    assert (ogre.vigor, ogre.wounds, (await blood.get("Ysolde")).vit_spent) == (0, 2, 4)


async def test_each_die_is_one_wound(blood):
    await blood(
        "gm: /gm set targets:Ysolde field:wounds value:3 \n dice d20: 18 18 \n ana: /bloodcraft effect:Vital Surge"
    )
    await blood("ana: /bloodcraft effect:Life Leech targets:Ogre")
    assert ((await blood.get("Ysolde")).wounds, (await blood.get("Ogre")).vigor) == (1, 0)


async def test_overreach_wounds_past_vigor(blood):
    await blood(
        "gm: /gm set targets:Ysolde field:vit value:1 \n ana: /bloodcraft effect:Vital Armour \n ana: click Overreach"
    )
    hero = await blood.get("Ysolde")
    assert (hero.vigor, hero.wounds, hero.corruption) == (2, 2, 2)
    assert "AC 17" in (await blood("ana: /status")).table


async def test_a_sanguine_blade_adds_a_wound_and_sickens_to_disadvantage(blood):
    await blood(
        "ana: /bloodcraft effect:Sanguine Blade \n dice d20: 15 \n ana: /attack targets:Ogre"
    )
    assert (await blood.get("Ogre")).wounds == 1
    assert "Disadvantage (Sickened)" in (await blood("gm: /attack who:Ogre targets:Ysolde")).table


async def test_rend_life_is_a_body_save_at_tier_five_and_leaves_its_target_dying(blood):
    out = await blood("ana: /bloodcraft effect:Rend Life targets:Corvin")
    assert "Body save: Rend Life" in out.table
    assert "vs Tier 5" in out.table
    assert (await blood.get("Corvin")).life == "dying"


async def test_switching_it_off_and_on_loses_nothing(blood):
    await blood(
        "ana: /bloodcraft effect:Blood Sense \n gm: /gm set targets:Ysolde field:corruption value:4"
    )
    out = await blood("gm: /campaign rules rule:bloodcraft value:off \n ana: /character sheet")
    assert "VIT" not in out.table
    assert "no Bloodcraft" in await blood.refused("ana: /bloodcraft effect:Blood Sense")
    out = await blood(
        "ana: /character edit field:body value:18 \n gm: /campaign rules rule:bloodcraft value:on \n ana: /status"
    )
    assert "VIT 13/14" in out.table
    assert "Corruption 4" in out.table


async def test_an_improvised_effect_keeps_its_declared_cost_and_overreach_cannot_be_resisted(brawl):
    await brawl("""
        gm: /campaign rules rule:bloodcraft value:on
        ana: /character edit field:resist value:vital
        gm: /gm set targets:Ysolde field:vit value:1
    """)
    await brawl.fix_order("Ysolde", "Corvin", "Ogre")
    await brawl(
        "gm: /combat begin \n gm: /combat proceed \n ana: /declare maneuver:Red Mist tier:3 detail:Bloodcraft \n gm: /combat proceed"
    )
    assert "declared at a cost of 3" in await brawl.refused(
        "ana: /bloodcraft effect:Red Mist cost:1"
    )
    await brawl("dice d20: 10 \n ana: /bloodcraft effect:Red Mist \n ana: click Overreach")
    assert (await brawl.get("Ysolde")).wounds == 2


async def test_provoke_binds_bloodcraft(brawl):
    await brawl("gm: /campaign rules rule:bloodcraft value:on")
    await brawl.fix_order("Ysolde", "Ogre", "Corvin")
    await brawl("""
        gm: /combat begin
        gm: /declare maneuver:Life Leech who:Ogre
        ana: /declare maneuver:Provoke
        gm: /combat proceed
        dice d20: 15
        ana: /attack targets:Ogre
        ana: /next
    """)
    assert "must aim its turn at Ysolde" in await brawl.refused(
        "gm: /bloodcraft effect:Life Leech targets:Corvin"
    )
