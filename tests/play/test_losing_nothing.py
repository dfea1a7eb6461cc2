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
