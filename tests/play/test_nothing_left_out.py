"""A message shows what it is about, and the rest of a long one is a tap away."""

import json
import re

import pytest

NOTES = " ".join(f"w{number:03}" for number in range(800))


async def test_each_request_keeps_its_own_message(king):
    await king("""
        gm: /gm set targets:Ysolde field:fate value:2
        gm: /gm request stat:body difficulty:1 targets:Ysolde
        dice d6: 1 1 1 1 1 1 1 1 1 1 1 1
    """)
    (first,) = (await king("ana: click Roll")).news
    assert "Spend Fate" in first.text
    (second,) = (await king("gm: /gm request stat:mind difficulty:1")).news
    shown = {each.message.id: each.text for each in (await king("ana: click Roll")).news}
    assert "Spend Fate" not in shown[first.message.id]
    assert re.match("🎲 Mind.*\nTo roll: Corvin", shown[second.message.id])
    assert "Corvin:" in (await king("ben: click Roll")).table


@pytest.mark.parametrize(
    ("steps", "reader"),
    [
        (f"ana: /character edit field:notes value:{NOTES} \n ana: /character sheet", "ben"),
        ("gm: /gm bestiary import file:foe.json \n gm: /character sheet who:Wight", "gm"),
    ],
    ids=["a hero", "a saved foe"],
)
async def test_all_of_a_sheets_notes_are_a_tap_away(king, steps, reader):
    (king.folder / "foe.json").write_text(json.dumps({"name": "Wight", "notes": NOTES}))
    await king(steps)
    out = await king(f"{reader}: click All the notes")
    assert re.findall(r"w\d{3}", out.only(reader)) == NOTES.split()


async def crowd(t):
    await t("gm: /combat start \n gm: /combat add name:Rat count:98")
    for letter in "abcd":
        await t(f"gm: /condition add targets:foes name:{letter * 50} rounds:9")


async def test_a_long_status_has_pages_and_a_gms_never_replace_the_tables(king):
    await crowd(king)
    pages = [(await king("gm: /status who:foes")).only("gm")]
    while "(Next page)" in pages[-1]:
        pages.append((await king("gm: click Next page")).only("gm"))
    assert re.findall(r"Rat (\d+)", "".join(pages)) == [str(n) for n in range(1, 99)]

    assert "(Next page)" in (await king("ana: /status who:foes")).table
    out = await king("gm: click Next page")
    assert (out.table, "Page 2" in out.only("gm")) == ("", True)


async def test_a_reply_too_long_for_five_messages_comes_whole_as_a_file(king):
    await crowd(king)
    out = await king(f"gm: /status who:{'foes, ' * 14}Ysolde")
    assert "The file has it all" in out.only("gm")
    whole = king.stage.newest_file("gm")[1].decode()
    assert re.findall(r"Rat (\d+)", whole) == [str(n) for n in range(1, 99)]


async def test_redo_is_tapped_as_often_as_undo_went_back(king):
    await king("gm: /gm set targets:Ysolde field:fate value:+1 \n" * 3 + "gm: /undo \n" * 3)
    for points in (1, 2, 3):
        out = await king("gm: click Redo")
        assert ((await king.get("Ysolde")).fate_points, "(Redo)" in out.table) == (
            points,
            points < 3,
        )


async def test_the_redo_of_a_secret_is_offered_to_the_gm_alone(brawl):
    await brawl("gm: /damage targets:Ysolde amount:1 \n gm: /combat add name:Lurker hidden:true")
    out = await brawl("gm: /undo \n gm: /undo \n gm: click Redo")
    assert ("(Redo)" in out.table, "(Redo)" in out.only("gm")) == (False, True)
    assert "Lurker" in (await brawl("gm: click Redo")).only("gm")
