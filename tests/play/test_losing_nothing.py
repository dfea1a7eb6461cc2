"""What cannot be undone is refused, or asks first."""

import pytest


@pytest.mark.parametrize(
    "work",
    [
        "/gm bestiary add name:Gravemaw stats:ac 12",
        "/gm encounter add name:Bridge foe:Bone Rat",
        "/macro save name:hit dice:d20 scope:campaign",
        "/session note text:A door",
        "/item add name:Gold who:stash",
    ],
)
async def test_an_import_replaces_no_work_unless_it_is_told_to(t, work):
    await t("gm: /campaign start system:king \n gm: /campaign export \n gm: save empty.json")
    await t(f"gm: {work}")
    assert "replace:True" in await t.refused("gm: /campaign import file:empty.json")
    assert "is imported" in (await t("gm: /campaign import file:empty.json replace:true")).table


async def test_a_double_tap_on_erase_lands_on_the_way_out(king):
    await king("ana: /privacy")
    asked = (await king("ana: click Erase my data")).news
    assert len(asked) == 1, "The message that was tapped stays as it is."
    assert asked[0].text.endswith("(Cancel, and keep everything) (Erase everything)")
    await king.refused("ana: click Erase my data")


async def test_one_member_cannot_be_both_added_and_removed_as_a_gm(king):
    await king("gm: /campaign gm add:ana")
    for option in ("add", "replace"):
        assert "both" in await king.refused(f"gm: /campaign gm {option}:ana remove:ana")


async def test_a_form_that_is_refused_opens_again_as_it_was_filled(king):
    await king("cy: /character create")
    refused = await king("cy: submit name:Wren stats:body 16, mnd 12 template:Stalker")
    assert "Back to the form" in refused.only("cy")
    out = await king("cy: click Back to the form \n cy: submit stats:body 16")
    assert "Wren (Level 1, Tier 1, Cunning tree) joins" in out.table


async def test_the_gm_is_told_when_fate_changes_a_secret_result(king):
    out = await king("""
        gm: /gm set targets:Ysolde field:fate value:1
        gm: /gm request stat:Body kind:save difficulty:1 targets:Ysolde secret:gm
        dice d6: 2 2 2 2 2 6
        ana: click Roll
    """)
    assert "Failure" in out.dm("gm")
    assert "Success" in (await king("ana: click Spend Fate")).dm("gm")


async def test_an_imported_fight_gives_the_gm_its_secret_waits(brawl):
    await brawl("gm: /combat add name:Lurker level:1 hidden:true")
    await brawl.begin("Lurker", "Ysolde", "Corvin", "Ogre")
    out = await brawl("""
        gm: /damage targets:Corvin amount:7
        gm: /campaign export
        gm: /campaign import file:crypt.json replace:true
    """)
    assert "Lurker (hidden) to act" in out.only("gm")
    assert "Skip injury" in out.only("gm")
    assert "Lurker" not in brawl.ever_seen_by("ana")
