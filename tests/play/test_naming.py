"""Naming targets as people do."""

import pytest

from bot.actions.core import finding


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Rat 1-3", ["Rat 1", "Rat 2", "Rat 3"]),
        ("rat 11 to 12", ["Rat 11", "Rat 12"]),
        ("Rat 5, 6", ["Rat 5", "Rat 6"]),
        ("Ogre and rat 2 & 13", ["Ogre", "Rat 2", "Rat 13"]),
        ("me", ["Ysolde"]),
        ("@ben", ["Corvin"]),
        ("The Party", ["Ysolde", "Corvin"]),
    ],
)
async def test_lists_ranges_and_mentions(brawl, typed, names):
    await brawl("gm: /combat add name:Rat count:13")
    member = await brawl.services.runner.look(brawl.stage.channel.id, brawl.stage.person("ana").id)
    typed = typed.replace("@ben", brawl.stage.person("ben").mention)
    assert [each.name for each in finding.targets(member, typed)] == names


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("gm: /damage targets:Barrow Hound 1 1 amount:1", "no creature"),
        ("gm: /damage targets:Barow Hound 7 amount:1", "Did you mean Barrow Hound 7?"),
        ("gm: /combat add name:Bone Ratt", "Did you mean Bone Rat"),
        ("gm: /combat add name:Troll stats:hp 12", "Give slots"),
        ("ana: /character weapon add name:Axe damage:1d8", "no damage dice"),
        (
            "ana: /condition add targets:me name:Dizzy modifier:disadvantage",
            "disadvantage on saves",
        ),
    ],
)
async def test_what_is_doubtful_is_asked_about(brawl, step, reason):
    await brawl("gm: /combat add name:Barrow Hound count:11")
    assert reason in await brawl.refused(step)


async def test_an_entry_that_may_not_do_what_was_meant_says_so(king):
    assert "adds nothing" in (await king("ana: /character weapon add name:Sword +1")).table
    assert (
        "adds nothing"
        not in (await king("ana: /character weapon add name:Sword +1 properties:+1")).table
    )
    assert "/gm set" in (await king("ana: /character edit field:stamina value:5")).only("ana")
    assert "Dying" in (await king("ana: /rules topic:What happens when I am dying?")).only("ana")
    assert (
        "Wounds 0/5"
        in (
            await king("ana: /damage targets:me amount:3 \n ana: /heal targets:me amount:All")
        ).table
    )


async def test_in_a_fight_the_party_as_targets_is_those_who_are_in_it(brawl):
    await brawl("ben: /combat remove targets:me")
    assert "Corvin" not in (await brawl("gm: /damage targets:party amount:1")).table
    assert "Corvin joins" in (await brawl("gm: /combat join who:party")).table


async def test_reinforcements_are_like_their_namesakes(skirmish):
    await skirmish("gm: /damage targets:Ghoul amount:5 \n gm: /combat add name:ghoul")
    ghoul = await skirmish.get("Ghoul 2")
    assert (ghoul.hp, ghoul.ac, ghoul.damage) == (30, 14, "1d8+2")


async def test_an_edit_is_never_guessed_and_is_no_way_round_the_rules(earth):
    assert "Give 1 to set it, or 5 to raise it" in await earth.refused(
        "ana: /character edit field:bab value:+1"
    )
    assert "Use /save" in await earth.refused("ana: /check stat:will")
    assert "melee weapon" in (await earth("ana: /character weapon add name:Longbow")).table
    await earth(
        "ana: /character export \n ana: save a.json \n gm: /gm set targets:Torvald field:corruption value:9"
    )
    assert "Corruption 9" in (await earth("ana: /character import file:a.json")).table
    await earth("gm: /damage targets:Torvald amount:22")
    for step in ("edit field:hp value:+6", "import file:a.json"):
        assert "Only a GM" in await earth.refused(f"ana: /character {step}")
