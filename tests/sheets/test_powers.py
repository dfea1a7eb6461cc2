"""A printed creature's powers and spells, as they are read and as they play."""

import pytest

from bot.rules.state.facts import Damaged
from bot.sheets.printed.conversion import to_row
from bot.text.refusal import Forbidden
from tests.rules.abilities.conftest import use
from tests.rules.autoplay.test_forecast import forecast
from tests.rules.table import Table
from tests.sheets.reading import read

BLOCK = """Brute
{kind}
Init +0
AC 10, touch 10, flat-footed 10
hp 90 (9d8+50)
Fort +3, Ref +3, Will +3
Melee {melee}
{more}
Str 14, Dex 10, Con 10, Int 10, Wis 10, Cha 10
{after}
"""
CLAWS = "2 claws +9 (1d4) and bite +9 (1d4)"


def brute(melee=CLAWS, more="", after="", kind="N Medium animal"):
    foes, remarks = read(BLOCK.format(kind=kind, melee=melee, more=more, after=after))
    return foes["Brute"], remarks


def lines(foe):
    return [each.does.partition(", note")[0] for each in foe.abilities]


def against(foe, hero="hp 60, str 10, con 10"):
    table = Table("earthblood")
    table.hero("Ash", hero)
    given = foe.model_dump(exclude_defaults=True, exclude={"name", "role"})
    table.foe("Brute", **{name: getattr(foe, name) for name in given})
    table.begin("Brute", "Ash")
    return table


@pytest.mark.parametrize(
    ("rider", "more", "after", "line"),
    [
        ("grab", "", "", "contested str, grappled, until removed"),
        ("trip", "", "", "contested str, prone, until removed"),
        ("1d4 Con", "", "", "1d4 con damage"),
        (
            "grab", "Special Attacks constrict (1d6+4)", "",
            "contested str, 1d6+4 bludgeoning, grappled, until removed",
        ),
        (
            "bleed", "Special Attacks bleed (2)", "",
            "if target is living, 2 damage each round, until the fight ends, called Bleeding",
        ),
        (
            "burn", "Special Attacks burn (1d6, DC 14)", "",
            "reflex dc 14 partial, 1d6 fire, 1d6 fire each round, 1d4 rounds",
        ),
        (
            "energy drain", "Special Attacks energy drain (2 levels, DC 18)", "",
            "if target is living, 2 negative levels; self, gain 10 temporary hp",
        ),
        (
            "paralysis", "Special Attacks paralysis (1d4+1 rounds, DC 13)", "",
            "fortitude dc 13 negates, paralyzed, 1d4+1 rounds",
        ),
        (
            "poison", "",
            "Poison (Ex): Injury, Fortitude DC 12, initial damage 1d4 Str, secondary damage 2d4 Con.",
            "fortitude dc 12 negates, 1d4 str damage",
        ),
        (
            "poison", "", "Poison (Ex) Bite—injury; save Fort DC 14; onset 1 hour; effect 1d2 Dex.",
            "fortitude dc 14 negates, until removed, called Poisoned",
        ),
        (
            "poison", "", "Poison (Ex) Bite—injury; save Fort DC 14; effect 2d6 acid and 1d2 Con.",
            "fortitude dc 14 negates, 2d6 acid, 1d2 con damage",
        ),
        (
            "rot", "", "Rot (Ex) It deals 1d4 points of\nStrength damage (Fortitude DC 15 negates).",
            "fortitude dc 15 negates, 1d4 str damage",
        ),
        (
            "disease", "",
            "Disease (Ex) Fen rot: Bite—injury; save Fort DC 11; onset 1d3 days; effect 1d3 Dex.",
            "fortitude dc 11 negates, until removed, called Diseased",
        ),
        (
            "dread", "", "Dread (Su) One who is bitten is shaken for 2 rounds (Will DC 15 negates).",
            "will dc 15 negates, shaken, 2 rounds",
        ),
    ],
)  # fmt: skip
def test_a_rider_is_a_line_with_the_blocks_numbers(rider, more, after, line):
    foe, remarks = brute(f"2 claws +9 (1d4) and bite +9 (1d4 plus {rider})", more, after)
    assert lines(foe) == [f"on hit with bite, {line}"]
    assert (remarks.unplayed, foe.powers_left_out) == ([], ([], False))


def test_only_the_limb_that_constricts_does():
    melee = "bite +9 (1d4 plus grab), 2 tentacles +9 (1d4 plus grab)"
    assert lines(brute(melee, "Special Attacks constrict (tentacle, 1d6)")[0]) == [
        "on hit with tentacle, contested str, 1d6 bludgeoning, grappled, until removed",
        "on hit with bite, contested str, grappled, until removed",
    ]


def test_a_gaze_with_a_dc_is_an_aura():
    gaze = "Gaze (Su) Turn to stone permanently, range 20 feet, Fortitude DC 15 negates."
    foe, _ = brute(more="Special Attacks gaze", after=gaze)
    assert lines(foe) == ["aura, foes, 20 ft, fortitude dc 15 negates, cannot act, until removed"]


def test_what_has_no_numbers_or_no_line_is_named_until_the_gm_gives_it_one():
    foe, remarks = brute("bite +9 (1d4 plus poison)", "Special Attacks engulf (2d6, DC 14)")
    assert remarks.unplayed == ["Brute: poison and engulf"]
    assert foe.powers_left_out == (["poison", "engulf"], True)
    foe.abilities = brute("bite +9 (1d4 plus grab)")[0].abilities
    foe.abilities[0].name = "Poison"
    assert foe.powers_left_out == (["engulf"], False)


def test_a_poison_works_once_for_each_failed_save():
    poison = "Poison (Ex) Bite—injury; save Fort DC 14; frequency 1/round for 6 rounds; effect 1d2 Str; cure 1 save."
    table = against(brute("bite +9 (1d4 plus poison)", after=poison)[0])
    table.dice(d20=[15, 2], d4=1).attack("Brute", "Ash")
    for save in (2, 19):
        table.dice(d2=2).end_turn()
        table.dice(d20=save).end_turn()
    table.end_turn()
    assert [(each.name, each.stacked) for each in table["Ash"].effects] == [("STR damage", 4)]


@pytest.mark.parametrize(("second", "taken"), [(15, 1 + 1 + 9), (1, 1)])
def test_a_rend_needs_both_claws(second, taken):
    table = against(brute("2 claws +9 (1d4)", "Special Attacks rend (2 claws, 1d6+3)")[0])
    dice = {"d4": [1, 1], "d6": 6} if second > 1 else {"d4": 1}
    table.dice(d20=[15, second], **dice).attack("Brute", "Ash", kind="full")
    assert table["Ash"].hp_lost == taken


def test_a_pounce_is_a_full_attack():
    table = against(brute(more="Special Attacks pounce")[0])
    table.dice(d20=[15] * 3, d4=[2] * 3).attack("Brute", "Ash", kind="charge")
    assert table["Ash"].hp_lost == 6


@pytest.mark.parametrize(
    ("weapon", "taken"), [("1d8 piercing", 0), ("1d8 magic", 4), ("1d8 force", 8)]
)
def test_what_harms_the_incorporeal(weapon, taken):
    table = against(brute(kind="CE Medium undead (incorporeal)")[0])
    table.weapon("Ash", "Spear", weapon)
    table.end_turn()
    assert table.dice(d20=15, d8=8).attack("Ash", "Brute").one(Damaged).amount == taken


@pytest.mark.parametrize(
    ("kind", "own", "theirs", "taken"),
    [
        ("N Medium dragon", "DR 5/magic", "10/magic", 4),
        ("N Medium dragon", "", "10/magic", 0),
        ("CE Medium outsider (evil)", "", "10/evil", 4),
        ("CE Medium humanoid", "", "10/evil", 0),
    ],
)
def test_what_a_claw_passes(kind, own, theirs, taken):
    table = against(brute(more=own, kind=kind)[0], f"hp 60, dr {theirs}")
    table.dice(d20=15, d4=4).attack("Brute", "Ash")
    assert table["Ash"].hp_lost == taken


def test_one_who_is_drained_helpless_has_lost_the_forecasts_fight():
    shade, _ = brute("incorporeal touch +20 (2d6 Str)", kind="CE Medium undead (incorporeal)")
    tally = forecast(against(shade), fights=5)
    assert (tally.ended("lost").fights, tally.fell["Ash"]) == (5, 5)


CASTER = """Spell-Like Abilities (CL 9th; concentration +12)
At will—detect magic, telekinesis
3/day—quickened fireball (DC 16)
Sorcerer Spells Known (CL 5th)
1st (6/day)—magic missile
Cleric Spells Prepared (CL 3rd)
2nd—hold personD (2, DC 14)
D Domain spell; Domains Law, War"""


def test_a_caster_has_its_level_its_dcs_and_its_uses():
    foe, remarks = brute(more=CASTER)
    assert lines(foe) == [
        "swift spell, creatures, 400 ft, 20 ft radius, reflex dc 16 halves, 9d6 fire, 3 per day",
        "spell, costs 1 first level slot, 1 foe, 100 ft, 3d4+3 force, caster level 5",
        "spell, 1 foe, 100 ft, if target is living, will dc 14 negates, paralyzed, 3 rounds, "
        "save ends, 2 per day, caster level 3",
    ]
    assert [str(each) for each in foe.counters] == ["First Level Slot 6/6"]
    assert remarks.unplayed == ["Brute: telekinesis"]


def test_a_casters_lists_in_the_older_layout():
    after = """Spells: It casts spells as a 4th-level sorcerer.
Typical Sorcerer Spells Known (6/7/4; save DC 13 + spell level): 0—light; 1st—burning hands."""
    foe, remarks = brute(more="Special Attacks spells, spell-like abilities", after=after)
    assert lines(foe) == [
        "spell, costs 1 first level slot, creatures, 15 ft cone, reflex dc 14 halves, 4d4 fire, "
        "caster level 4"
    ]
    assert [str(each) for each in foe.counters] == ["First Level Slot 7/7"]
    assert remarks.unplayed == ["Brute: spell-like abilities"]


def test_an_export_keeps_its_powers_as_the_gm_left_them():
    foe, _ = brute("bite +9 (1d4 plus grab)", CASTER)
    del foe.abilities[0]
    row = to_row(foe)
    text = "\n".join(",".join(f'"{cell}"' for cell in cells) for cells in (row, row.values()))
    again = read(text)[0]["Brute"]
    for field in ("abilities", "counters", "kind", "unplayed"):
        assert getattr(again, field) == getattr(foe, field)


@pytest.mark.parametrize(
    ("more", "contest"),
    [
        ("Base Atk +6; CMB +9 (+13 grapple); CMD 20", "at +13"),
        ("Base Atk +6; CMB +9 (+11 trip); CMD 20", "at +9"),
        ("Base Attack/Grapple: +6/+12", "at +12"),
    ],
)
def test_a_grab_is_at_the_printed_bonus(more, contest):
    foe, _ = brute("bite +9 (1d4 plus grab)", more)
    assert lines(foe) == [f"on hit, contested str {contest}, grappled, until removed"]


@pytest.mark.parametrize(("roll", "held"), [(5, ["Grappled"]), (4, [])])
def test_the_target_of_such_a_grab_adds_its_bab(roll, held):
    table = against(brute("bite +9 (1d4 plus grab)", "CMB +9")[0], "hp 60, str 10, bab 3")
    table.dice(d20=[15, roll, 10], d4=1).attack("Brute", "Ash")
    assert table.effects("Ash") == held


def test_a_poison_may_need_two_saves_in_a_row():
    poison = "Poison (Ex) save Fort DC 14; frequency 1/round for 6 rounds; effect 1d2 Str; cure 2 consecutive saves."
    table = against(brute("bite +9 (1d4 plus poison)", after=poison)[0], "hp 60, str 18, con 10")
    table.dice(d20=[15, 2], d4=1).attack("Brute", "Ash")
    for save in (19, 2, 19, 19):
        assert "Poisoned" in table.effects("Ash")
        table.dice(d2=1).end_turn()
        table.dice(d20=save).end_turn()
    assert table.effects("Ash") == ["STR damage"]


def test_a_rend_needs_both_claws_in_one_target():
    table = against(brute("2 claws +9 (1d4)", "Special Attacks rend (2 claws, 1d6+3)")[0])
    table.hero("Birch", "hp 60")
    table.dice(d20=10).join("Birch")
    table.dice(d20=[15, 15], d4=[1, 1]).attack("Brute", "Ash, Birch", kind="full")
    assert (table["Ash"].hp_lost, table["Birch"].hp_lost) == (1, 1)


def grabbed(special):
    table = against(brute("bite +9 (1d4 plus grab)", f"Special Attacks {special}")[0])
    table.dice(d20=[15, 15, 2], d4=1).attack("Brute", "Ash")
    return table


def test_a_rake_is_two_more_attacks_on_one_who_is_held():
    table = grabbed("rake (2 claws +7, 1d6+2)")
    use(table.dice(d20=[15, 15], d6=[3, 4]), "Brute", "Rake", "Ash")
    assert table["Ash"].hp_lost == 1 + 5 + 6


def test_one_who_is_swallowed_is_harmed_until_it_escapes():
    table = grabbed("swallow whole (1d6+2 bludgeoning plus 3 acid, AC 14, 9 hp)")
    table.end_turn()
    table.end_turn()
    use(table.dice(d20=[15, 2], d4=2), "Brute", "Swallow Whole", "Ash")
    table.dice(d6=4).end_turn()
    assert table["Ash"].hp_lost == 1 + 2 + 6 + 3
    table.dice(d20=[19, 2]).act("Ash", "Escape")
    assert table.effects("Ash") == []


def test_only_the_one_who_holds_it_can_swallow_it():
    table = against(brute("bite +9 (1d4 plus grab)", "Special Attacks swallow whole (1d6)")[0])
    table.afflict("Ash", "grappled")
    with table.refused(Forbidden):
        use(table, "Brute", "Swallow Whole", "Ash")


def test_one_who_is_held_is_not_grabbed_again():
    table = against(brute("2 claws +9 (1d4 plus grab)")[0])
    table.dice(d20=[15, 15, 2, 15], d4=[1, 1]).attack("Brute", "Ash", kind="full")
    assert (table.effects("Ash"), table["Ash"].hp_lost) == (["Grappled"], 2)


def test_one_whom_the_bite_has_felled_is_not_constricted_to_death():
    table = against(brute("bite +9 (1d4 plus grab)", "Special Attacks constrict (1d4+20)")[0])
    table.set("Ash", hp_lost=table["Ash"].full_hp - 1)
    table.dice(d20=[15, 20, 1], d4=2).attack("Brute", "Ash")
    assert (table["Ash"].hp, table["Ash"].life, table.effects("Ash")) == (-1, "dying", [])


def test_a_powerful_charge_deals_the_printed_damage():
    table = against(brute("gore +9 (1d8+3)", "Special Attacks powerful charge (gore, 2d8+6)")[0])
    table.dice(d20=15, d8=[2, 2]).attack("Brute", "Ash", kind="charge")
    assert table["Ash"].hp_lost == 10


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "Once per day as a standard action it howls. All creatures within 30 feet are shaken "
            "for 1d4 rounds (Will DC 15 negates).",
            "standard, foes, 30 ft radius around self, will dc 15 negates, shaken, 1d4 rounds, "
            "once per day",
        ),
        (
            "Once every 6 hours it spits a 30-foot line, for 4d4 acid damage (Reflex DC 14 halves).",
            "standard, creatures, 30 ft line, reflex dc 14 halves, 4d4 acid, recharge 3600 rounds",
        ),
        (
            "Once per day, if it pins a foe within 5 feet, it deals 2d6 fire (Reflex DC 14 half).",
            "",
        ),
    ],
)
def test_a_plain_special_attack_is_an_action(text, line):
    foe, remarks = brute(more="Special Attacks howl", after=f"Howl (Su) {text}")
    assert (lines(foe), remarks.unplayed) == (([line], []) if line else ([], ["Brute: howl"]))


def test_the_end_of_a_wrapped_bracket_is_no_foe():
    foe, remarks = brute(
        "bite +9 (1d4 plus grab)",
        "Special Attacks swallow whole (2d6 bludgeoning plus\n1d6 acid, AC 17, hp 12)\nCMB +9",
    )
    assert "2d6 bludgeoning each round, 1d6 acid each round" in lines(foe)[1]
    assert ("at +9" in lines(foe)[0], remarks.left_out) == (True, [])


def test_what_a_drain_adds_up_to_is_not_its_dose():
    foe, _ = brute(
        more="Special Attacks blood drain",
        after="Blood Drain (Ex) It takes 1 point of Constitution. Once it has 4 points of "
        "Constitution, it lets go.",
    )
    assert "in its grip, 1 con damage, once" in lines(foe)[0]


@pytest.mark.parametrize(
    ("more", "after", "line"),
    [
        ("SR 20 (11 + 9 levels)", "", "passive, spell resistance 20"),
        ("", "Pounce (Ex) It may make a full attack when it charges.", "passive, pounce"),
        (
            "Special Attacks howl",
            "Howl (Su) Once per day, everyone within 30' is shaken for 2 rounds (Will DC 15 negates).",
            "standard, foes, 30 ft radius around self, will dc 15 negates, shaken, 2 rounds, "
            "once per day",
        ),
    ],
)
def test_a_power_in_another_form(more, after, line):
    assert lines(brute(more=more, after=after)[0]) == [line]


def test_a_list_of_spells_that_lost_its_dashes():
    foe, _ = brute(more="Spell-Like Abilities (CL 5th)\n2/dayblur")
    assert [(each.name, "2 per day" in each.does) for each in foe.abilities] == [("Blur", True)]
