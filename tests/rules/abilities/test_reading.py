import random
import re
from dataclasses import replace

import pytest

from bot.rules.abilities import tree
from bot.rules.abilities.phrases.table import PHRASES
from bot.rules.abilities.reading import NotUnderstood, normalise, read
from bot.rules.abilities.tree import Aim, Amount, Duration
from bot.rules.games.registry import GAMES
from bot.rules.state.effect import Addend
from bot.text.refusal import Refusal
from tests.rules.abilities import examples, ordinary

KING, EARTH = (GAMES[game].vocabulary for game in ("king", "earthblood"))
EXAMPLES = [
    (GAMES[game].vocabulary, line)
    for game, lines in examples.EXAMPLES.items()
    for line in lines.values()
]


def test_a_breath_is_read_into_its_parts():
    does = read(EARTH, "standard, foes, 6d10 fire, reflex dc 19 halves, recharge 1d4 rounds")
    assert (does.timing, does.aim, does.dc) == ("standard", Aim("foe", None), 19)
    assert does.outcomes == (tree.Harm(Amount((Addend(6, 10),)), "fire"),)
    assert (does.save, does.recharge) == (tree.Save("reflex", "halves"), Amount((Addend(1, 4),)))


def test_a_rage_is_read_into_its_parts():
    does = read(KING, EXAMPLES[0][1])
    assert (does.costs, does.aim) == ((tree.Cost("stamina", 2),), Aim("self"))
    assert does.outcomes == (tree.Modify("crit", Addend(1)), tree.Defend("resist", "slashing"))
    assert does.duration == Duration(Amount((Addend(3),)))


def unordered(does):
    return replace(does, outcomes=frozenset(does.outcomes), costs=frozenset(does.costs))


@pytest.mark.parametrize(("words", "line"), EXAMPLES)
def test_order_case_spacing_and_a_phones_punctuation_change_nothing(words, line):
    phrases = line.split(", ")
    typed = " ,  ".join(reversed(phrases)).upper().replace("-", "−") + "."
    assert unordered(read(words, typed)) == unordered(read(words, line))


@pytest.mark.parametrize(
    ("words", "typed", "meant"),
    [
        (EARTH, "6d10 fire damage, DC 19 Reflex half", "6d10 fire, reflex dc 19 halves"),
        (EARTH, "2d6 cold, Ref save (DC 14) for half", "2d6 cold, reflex dc 14 halves"),
        (EARTH, "Fort DC 14 negates; nauseated for 1d4 rounds", "fortitude dc 14 negates, nauseated, 1d4 rounds"),
        (EARTH, "+1 attack and damage for 1 minute", "+1 attack, +1 damage, 10 rounds"),
        (EARTH, "swift action, heal 1d8 + 3, 3/day", "swift, heal 1d8+3, 3 per day"),
        (EARTH, "reaction, AC +2, until next turn", "immediate, +2 ac, until next turn"),
        (EARTH, "1d10 temp hp", "gain 1d10 temporary hp"),
        (EARTH, "swift, spell, 2d4 + Intelligence force", "swift spell, 2d4+int force"),
        (EARTH, "frightened 1d4 rounds, recharge 1d4", "frightened, 1d4 rounds, recharge 1d4 rounds"),
        (EARTH, "6d10 fire (Reflex DC 19 half), every 1d4 rounds", "6d10 fire, reflex dc 19 halves, recharge 1d4 rounds"),
        (EARTH, "ranged touch, 2d6 fire + 1d6 cold, at will", "ranged touch attack, 2d6 fire, 1d6 cold"),
        (EARTH, "on hit, +1d6 fire", "on hit, 1d6 fire"),
        (EARTH, "fire resistance 10, fast healing 2, 3 rds", "resist fire 10, heal 2 each round, 3 rounds"),
        (EARTH, "attack with a long sword with adv at -2", "attack with long sword at -2 with advantage"),
        (KING, "tier 2 spell, save vs mind, 2 wounds of fire", "spell, tier 2, mind save, 2 fire wounds"),
        (KING, "instant, +1 wound", "instant, +1 damage"),
        (KING, "Spell, T2, up to three enemies, two fire wounds", "spell, tier 2, 3 foes, 2 fire wounds"),
        (KING, "declared maneuver, attack, -2 to AC, this round", "maneuver, 1 foe, attack, -2 ac, this round"),
        (KING, "remove 2 wounds", "heal 2 wounds"),
        (KING, "resist slashing this round", "resist slashing, this round"),
        (KING, "resist fire and cold until rest", "resist fire, resist cold, until rest"),
        (KING, "resist fire and advantage on saves and checks", "resist fire, advantage on saves, advantage on checks"),
        (KING, "attack with dagger and 1 extra wound", "attack with dagger, 1 wound"),
        (KING, "1 ongoing fire wound", "1 fire wound each round"),
        (EARTH, "cure 1d8+3", "heal 1d8+3"),
        (EARTH, "heal 1d8 and ends sickened and shaken", "heal 1d8, ends sickened, ends shaken"),
        (EARTH, "ends exhaustion and heal 1d8", "ends exhausted, heal 1d8"),
        (EARTH, "on hit with bite attack, 1d6 fire", "on hit with bite, 1d6 fire"),
        (EARTH, "on hit with bite fort negates, shaken", "on hit with bite, fortitude negates, shaken"),
        (EARTH, "+2 fort and will", "+2 fortitude, +2 will"),
        (EARTH, "1 foe, attack, +2 attack", "attack at +2"),
        (KING, "attack, advantage on attacks, +1 wound", "attack with advantage, 1 wound"),
        (EARTH, "on hit, +1d6 damage", "on hit, 1d6 damage"),
        (KING, "instant, +2 attack, -2 ac", "instant, self, +2 attack, -2 ac"),
        (KING, "resistance to physical damage", "resist bludgeoning, resist piercing, resist slashing"),
        (KING, "resist all damage", "half damage"),
        (KING, "2 stamina damage", "drain 2 stamina"),
        (KING, "reaction, 1 foe, ends spell", "reaction, when a foe casts, counter"),
        (KING, "body save or knocked prone", "body save negates, prone"),
        (EARTH, "2d6 fire, reflex save or prone", "2d6 fire, reflex partial, prone"),
        (EARTH, "heal 1d8 + 1 per level, max +5", "heal 1d8+level (max +5)"),
        (EARTH, "passive, if target is undead, +2 attack", "passive, +2 attack vs undead"),
        (EARTH, "self; 2d6 fire", "self, 2d6 fire"),
        (EARTH, "on hit, 2d6 fire, you heal 2", "on hit, 2d6 fire; self, heal 2"),
        (EARTH, "dazed, will negates, new save each round", "dazed, will negates, save ends"),
        (KING, "tier 2 mind save or fall asleep", "tier 2, mind negates, cannot act, until damaged"),
        (KING, "passive, +1 die on cunning checks", "passive, +1 cunning checks"),
        (KING, "reaction, +2 ac against one attack", "reaction, when hit, +2 ac"),
        (EARTH, "spell, 1 min, when hit, 1d6 fire", "spell, self, 1 min, grants: when hit, 1d6 fire"),
    ],
)  # fmt: skip
def test_the_usual_spellings_mean_the_same(words, typed, meant):
    assert read(words, typed) == read(words, meant)


@pytest.mark.parametrize(
    ("words", "line", "said"),
    [
        (KING, "instant, resist slashng", "slashing"),
        (KING, "spell, canot act", "cannot act"),
        (KING, "action, 1d6 fire", "rolls no damage"),
        (KING, "action, 2 fire wounds, body dc 14", "no DC"),
        (KING, "action, touch attack", "no touch attack"),
        (KING, "action, spell", "“action” and “spell” clash"),
        (KING, "deed", "needs a stat"),
        (KING, "instant, attack", "cannot be made as a round starts"),
        (EARTH, "1 foe, 2 allies, sickened", "“1 foe” and “2 allies” clash"),
        (EARTH, "self, +1d6 fire, +1 attack, 1 min", "adds to a hit"),
        (KING, "attack, gain 1 vigor", "“gain 1 vigor” would go to a foe"),
        (EARTH, "1 foe, 2d6 necrotic, heal 1d6", "“heal 1d6” would go to a foe"),
        (EARTH, "1 ally, touch attack, heal 1d8", "An ally needs no attack"),
        (EARTH, "1 ally, ends sickened, shaken", "ends shaken, or becomes shaken"),
        (EARTH, "ends sickend", "Did you mean Sickened"),
        (EARTH, "ends all conditions", "do not know"),
        (KING, "stunned, ends when hit", "do not know"),
        (KING, "immune to wounds", "do not know"),
        (KING, "resist fire or cold", "do not know"),
        (KING, "remove 1 vigor", "do not know"),
        (KING, "+1 fate, once per rest", "points or a modifier"),
        (KING, "attack at +2 with advantage at +3", "do not know"),
        (KING, "1 foe, -2 ac, until my next turn", "its user's next turn"),
        (KING, "instant, +2 attack, until next turn", "too soon"),
        (EARTH, "1 ally, +2 attack, until next turn", "too soon"),
        (KING, "instant, +2 initiative", "already rolled"),
        (EARTH, "1d6 fire, recharge 6", "do not know"),
        (EARTH, "sickend", "sickened"),
        (EARTH, "reflex halves, shaken", "needs damage"),
        (EARTH, "dc 15, 1d6 fire", "needs a save"),
        (EARTH, "1d6 fire, 3 rounds", "needs something that lasts"),
        (EARTH, "bloodcraft, 1d6 vital", "needs its cost"),
        (EARTH, "dazed, until next turn", "until end of next turn"),
        (EARTH, "petrified", "/rules abilities lists"),
        (EARTH, "1d6 fire, glows, hums a tune", "phrases “glows” and “hums a tune”"),
        (EARTH, "+1 ac and +2 saves vs poison", "do not know"),
        (EARTH, "+2 melee damage against undead", "do not know"),
        (EARTH, "+2 attack with bow vs undead", "do not know"),
        (EARTH, "+2 to hit against the target", "do not know"),
        (EARTH, "1d4+1 force per 2 levels", "How much of"),
        (EARTH, "2d6 fire, you gain +2 ac", "a part of its own"),
        (EARTH, "on hit, if target is unaware, 1d6 fire", "do not know"),
        (EARTH, "stunned, save ends", "Give it one"),
        (EARTH, "when damaged, attack", "takes a reaction"),
        (EARTH, "summon 20 wolves", "number summoned"),
        (EARTH, "1 min, grants: on kill, summon a wolf", "cannot grant"),
        (KING, "dr 5/silver", "resist physical"),
        (EARTH, "resist fire", "how much"),
        (EARTH, "+1d4 ac", "No die"),
        (EARTH, "5 hp", "a cost, damage or healing"),
        (EARTH, "tier 2", "no tiers"),
        (EARTH, "", "Say what it does"),
        (EARTH, "sickened, " * 60, "at most 500"),
        (EARTH, "1000d6 fire", "number of dice"),
        # Only an attack sets off what works on a hit, so this is all that could make a loop.
        (EARTH, "on hit, attack", "clash"),
    ],
)
def test_what_is_unknown_or_contradictory_is_refused_by_name(words, line, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        read(words, line)


def test_a_note_keeps_its_words_and_its_commas():
    does = read(EARTH, normalise(EARTH, "standard, note: A roar, heard for MILES, shaken"))
    assert (does.note, does.outcomes) == ("A roar, heard for MILES", (tree.Afflict("shaken"),))


def readable(words, line, *, item=False):
    try:
        return normalise(words, line, item=item)
    except Refusal:
        return None


def test_every_example_in_the_manual_is_a_phrase_of_some_game():
    around = ["", ", 1d6 fire", ", 1 wound", ", +1 attack", ", deed", ", will negates, shaken"]
    around += [", when hit, +1 ac", ", reaction", ", grappled", ", spell"]
    for form in (form for phrase in PHRASES for form in phrase.forms if form != "worn"):
        assert any(readable(words, form + rest) for words in (KING, EARTH) for rest in around), form


@pytest.mark.parametrize("words", [KING, EARTH], ids=["king", "earthblood"])
def test_a_line_that_was_read_is_said_back_in_a_form_that_reads_in_unchanged(words):
    seeded = random.Random(11)
    forms = [form for phrase in PHRASES for form in phrase.forms] + ["note: Mind the step, 2"]
    forms += [*words.timings, *words.conditions, *(f"ends {each}" for each in words.conditions)]
    forms += [f"-3 {each}" for each in words.modifiable]
    forms += [f"3 {each}" for each in words.damage_types]
    forms += [f"{each} save" for each in words.saves] + [f"gain 2 {each}" for each in words.pools]
    own = [phrase for each, line in EXAMPLES if each is words for phrase in line.split(", ")]
    own += [phrase for line in ordinary.lines(words) for phrase in line.split(", ")]
    read_in = 0
    for _ in range(2500):
        line = ", ".join(seeded.sample(forms + own, seeded.randint(1, 5)))
        line = re.sub(
            r"\d+", lambda n: seeded.choice([n[0], n[0], str(seeded.randint(1, 60))]), line
        )
        item = seeded.random() < 0.2
        if said := readable(words, line, item=item):
            read_in += 1
            if "note" not in line:
                assert read(words, said, item=item) == read(words, line, item=item), (line, said)
            assert normalise(words, said, item=item) == said
    assert read_in > 400


@pytest.mark.parametrize("words", [KING, EARTH], ids=["king", "earthblood"])
def test_mangled_lines_are_read_or_refused(words):
    seeded = random.Random(11)
    for _ in range(600):
        letters = list(seeded.choice(EXAMPLES)[1])
        for _ in range(seeded.randint(1, 4)):
            letters[seeded.randrange(len(letters))] = seeded.choice(["", *"0d+-,: e٣²é"])
        if said := readable(words, "".join(letters)):
            assert normalise(words, said) == said


@pytest.mark.parametrize(("words", "wanted"), [(KING, ordinary.KING), (EARTH, ordinary.EARTHBLOOD)])
def test_ordinary_abilities_are_read_as_first_written_unless_the_list_says_otherwise(words, wanted):
    assert len(wanted) == 40
    for name, first, second in wanted:
        assert bool(readable(words, first)) == (second == ordinary.SAME), name
        assert not second or readable(words, second), name


def test_a_stored_note_keeps_words_that_are_also_a_phrase():
    assert read(EARTH, "standard, self, note: a roar, 60 ft").note == "a roar, 60 ft"


def test_what_was_not_understood_can_be_kept_as_a_note():
    with pytest.raises(NotUnderstood) as raised:
        normalise(EARTH, "1d6 fire, glows red, note: loud")
    assert raised.value.with_note == "standard, 1 foe, 1d6 fire, note: glows red, loud"


def test_a_bonus_that_would_end_before_its_user_attacks_is_refused_only_when_typed():
    line = "action, self, +2 attack, until next turn"
    assert read(KING, line).duration == Duration(until="turn")
    with pytest.raises(Refusal, match="until end of next turn"):
        normalise(KING, line)


def test_a_counter_on_the_sheet_needs_no_word_before_it():
    assert not readable(KING, "2 grit, heal 1 wound")
    assert normalise(KING, "2 grit, heal 1 wound", held=["Grit"]).startswith("action, costs 2 grit")


@pytest.mark.parametrize(("name", "game", "line"), examples.RECIPES)
def test_each_recipe_in_the_manual_is_read(name, game, line):
    assert readable(GAMES[game].vocabulary, line)
