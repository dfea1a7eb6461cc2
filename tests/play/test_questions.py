"""`/rules`, asked as a newcomer asks."""

from bot.views.cards import reference

# Each question, with the pages that answer it in KING and in Earthblood.
QUESTIONS = """
how do I make a check | Checks and saves | Rolling
How do I attack? | Attacking | Attacks and AC
what can I do on my turn | Your turn | Your turn
how do I cast a spell | Spells | Spells
how do I heal | Healing | Healing
what happens when I die | Dying and the death timer | Dying and death
how do I help a dying friend | Dying and the death timer, Stabilize | Dying and death, Dying
how do I level up | Your sheet, and gaining levels | Your sheet, and gaining levels
how do I make a character | Your sheet, and gaining levels | Your sheet, and gaining levels
who goes first | The round and initiative | Initiative, Delay and surprise
how does initiative work | The round and initiative | Initiative, Delay and surprise
how do I run away | Leaving a fight | Leaving a fight
can I flee from a fight? | Leaving a fight | Leaving a fight
how do I make a saving throw | Checks and saves | Saves
what is a critical hit | Attacks and crits | Damage and crits
how much damage does my sword do | Damage | Damage and crits
how is armour class calculated | Armour and AC | Attacks and AC
how do I take a long rest | Rest and Recovery | Healing and rest
how far can I move | Moving, Your turn | Moving, Your turn
what is an attack of opportunity | Reactions and advantage | Reactions and advantage
how do I drink a potion | Drink Potion | Items, potions and gold
where is my gold | Items, potions and gold | Items, potions and gold
how do I equip a ring | Gear and loot | Gear and loot
I made a mistake | Undo and redo | Undo and redo
how do I undo that | Undo and redo | Undo and redo
can I play without a GM | Solo play | Solo play
how do I import monsters | Bestiary | Bestiary
is this fight too hard | Forecast | Forecast
how do I roll with advantage | Checks and saves, Reactions and advantage | Reactions and advantage
how do I grapple someone | Ability tests | Conditions of your own, Grappled
how do I sneak past a guard | Checks and saves | Skills
what are my chances to hit | Odds | Odds
how do I spend a fate point | Fate points |
what happens when I run out of stamina | Stamina and Exhaustion |
what's vigor for | Vigor |
why do I have to declare | Maneuvers and disruption |
I am pinned, how do I get free | Escape Pin, Ability tests |
how do I use bloodcraft | | Bloodcraft
how do I get rid of corruption | | Corruption
what does shaken mean | | Shaken
how do skill checks work | Checks and saves | Skills
how many hit points do I have | Damage | Healing, Ability scores
what do my stats mean | Stats | Ability scores
how do I get my health back | Healing, Rest and Recovery | Healing, Healing and rest
can I attack twice | Attacking, Your turn | Attacks and AC
what does a shield do | Armour and AC | Attacks and AC, Gear and loot
how do I shoot at long range | Melee and range | Melee and range
am I flanked | Melee and range | Melee and range
how do I hide a monster from the players | Hidden foes | Hidden foes
how do I set up a map | Battlefield | Battlefield
what if a player is absent | Tactics | Tactics
how do I save a roll as a macro | Macros | Macros
how do I roll exploding dice | Explode and reroll dice | Explode and reroll dice
what happens if we are surprised | Surprise | Initiative, Delay and surprise
I've been poisoned | Poison | Poison
how do reactions work | Reactions and advantage | Reactions and advantage
how do I gain experience | Your sheet, and gaining levels | Your sheet, and gaining levels
what happened last session | Sessions and recaps | Sessions and recaps
how do I stabilize an ally | Stabilize, Dying and the death timer | Dying and death
how do I prepare an encounter | Encounters and waves | Encounters and waves
what is a minion | Foes, minions and Leaders |
how do I treat an injury | Lasting Injuries |
can the dead be brought back | Resurrection |
what happens on a misfire | | Misfire
how does damage reduction work | | Damage types and defenses
how do I get VIT back | | VIT, Healing and rest
"""


def misses(questions):
    for line in questions.strip().splitlines():
        asked, *answers = map(str.strip, line.split("|"))
        for game, pages in zip(("KING", "Earthblood"), answers, strict=True):
            best = next(iter(reference.search(asked, game)), None)
            name = best.name.partition(" (")[0].partition(":")[0] if best else "nothing"
            if pages and not (f", {name}," in f", {pages}," and best.game in (game, "")):
                yield f"{asked} ({game}): {name}"


def test_a_plain_question_opens_its_page():
    assert list(misses(QUESTIONS)) == []
