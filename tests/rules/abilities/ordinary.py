"""Forty abilities that a table would want in each game, as a rulebook would word them.

Each is its name, its first wording, and where that is refused, a line that plays it or else None.
"""

# fmt: off

SAME = ""  # The first wording is read as it was meant.

KING = [
    ("Rage", "instant, 2 stamina, +1 crit range and resistance to physical damage until end of combat", SAME),
    ("Takedown", "instant, on hit, body save or knocked prone", SAME),
    ("Sneak Attack", "on hit, if the target is flanked or surprised, deal 1 extra wound, once per round", SAME),
    ("Parry", "reaction, when you are hit in melee, spend 1 stamina, gain +3 AC against that attack", SAME),
    ("Riposte", "reaction, when a foe misses you, make an attack", SAME),
    ("Bodyguard", "reaction, when an ally is hit, you take the hit instead", SAME),
    ("Cleave", "on kill, make 1 extra attack", SAME),
    ("Second Wind", "as an action, heal 2 wounds, once per rest", SAME),
    ("Berserker", "passive, while hurt, +2 crit range", SAME),
    ("Bloodlust", "when you kill a foe, you regain 1 vigor", SAME),
    ("Grapple", "action, 1 foe, touch, contested body, pinned", SAME),
    ("Shove", "action, one foe, melee range, opposed Body check, push", SAME),
    ("Taunt", "action, 1 foe within 30 ft, heart save or must attack me until end of next turn", SAME),
    ("Whirlwind", "action, 3 stamina, attack all foes", SAME),
    ("Flurry", "action, 2 stamina, make two attacks", SAME),
    ("Power Strike", "action, attack at -2, +1 wound", SAME),
    ("Aim", "instant, advantage on your next attack", SAME),
    ("Hunter's Eye", "passive, +2 to hit against beasts", SAME),
    ("Light Step", "passive, +1 cunning checks when sneaking", SAME),
    ("Stout", "passive, advantage on saves against poison", SAME),
    ("Evasion", "passive, evasion", SAME),
    ("Bleed", "on a critical hit, 1 wound each round, body save ends", SAME),
    ("Inspire", "instant, all allies within 30 feet gain +1 to attacks this round", SAME),
    ("Fireball", "spell, tier 3, 120 ft, 20 ft radius, 1 fire wound per tier, sense save for half", SAME),
    ("Sleep", "spell, tier 1, 3 foes, mind save or cannot act for 1 minute or until damaged", SAME),
    ("Hold Person", "spell, tier 2, 1 foe, mind save negates, cannot act, save ends, concentration", SAME),
    ("Counterspell", "reaction, when a foe casts a spell, 2 stamina, mind save negates, counter", SAME),
    ("Bless", "spell, up to three allies, +1 to attacks and saves, concentration, up to 1 minute", SAME),
    ("Haste", "spell, tier 3, 1 ally, 1 extra attack, +30 ft speed, 3 rounds, then stunned for 1 round", SAME),
    ("Blur", "spell, tier 2, self, 20% miss chance for 1 minute", SAME),
    ("Fire Shield", "spell, tier 2, self, 1 minute, when hit in melee, 1 fire wound", SAME),
    ("Vampiric Touch", "spell, tier 2, 1 foe, touch, 2 necrotic wounds; self, heal 1 wound", SAME),
    ("Mind Leech", "spell, 1 foe, mind save negates, drain 2 stamina", SAME),
    ("Miracle", "action, 1 miracle, 1 ally, heal 3 wounds", SAME),
    ("Blood Price", "instant, costs 1 wound, +2 attack this round", SAME),
    ("Call Wolf", "spell, tier 2, summon a wolf for 3 rounds", SAME),
    ("Dread Aura", "aura, 30 ft, foes, heart save negates, disadvantage on attacks", SAME),
    ("Death Burst", "when it dies, 10 ft radius, 1 fire wound", SAME),
    ("Lucky", "reroll a failed check, once per rest", None),
    ("Wild Shape", "action, become a bear for 1 hour", None),
]

EARTHBLOOD = [
    ("Rage", "free, +4 morale bonus to Strength, +2 morale bonus on Will saves, -2 AC, 5 rounds, then fatigued", SAME),
    ("Sneak Attack", "on hit, if target is flat-footed or flanked, +1d6 precision damage per 2 levels rounded up", SAME),
    ("Power Attack", "standard, attack at -2, +4 damage", SAME),
    ("Cleave", "when you drop a foe, 1 extra attack, once per round", SAME),
    ("Smite Evil", "swift, +cha attack and +level damage vs evil, next attack, 1/day", "swift, +cha attack vs evil, +level damage vs evil, next attack, 1/day"),
    ("Lay on Hands", "standard, touch, heal 1d6 per 2 levels, 3/day", SAME),
    ("Divine Grace", "passive, +cha to saves", SAME),
    ("Aura of Courage", "aura, 10 ft, allies, +4 morale bonus on saves against fear", SAME),
    ("Evasion", "passive, evasion", SAME),
    ("Favoured Enemy", "passive, +2 attack and damage against undead", SAME),
    ("Dwarf's Hardiness", "always, +2 racial bonus on saving throws against poison", SAME),
    ("Stunning Fist", "standard, attack, Fortitude save or stunned for 1 round, DC based on Wis, 3/day", SAME),
    ("Trip", "standard, touch range, opposed Strength check, knocked prone", SAME),
    ("Grab", "on hit with bite, contested str, grappled", SAME),
    ("Venom", "on hit, Fort DC 14 negates, 1d6 Con damage", SAME),
    ("Energy Drain", "on hit, 1 negative level; self, 5 temporary hp", SAME),
    ("Stench", "aura, 30 ft, foes, fortitude dc 15 negates, sickened, 1d6 rounds", SAME),
    ("Death Throes", "when it dies, 30 ft radius, 6d6 fire, Reflex DC 20 half", SAME),
    ("Stoneskin", "spell, touch, DR 10/adamantine, 10 min/level", SAME),
    ("Mage Armour", "spell, touch, +4 armor bonus, 1 hour/level", SAME),
    ("Bull's Strength", "spell, touch, +4 enhancement bonus to Strength, 1 min./level", SAME),
    ("Cure Light Wounds", "spell, touch, heals 1d8 + 1 per level (max +5)", SAME),
    ("Magic Missile", "spell, 120 ft, 1d4+1 force per 2 levels (max 5)", "spell, 120 ft, 1d4+1 force for every 2 levels rounded up (max 5d4+5)"),
    ("Fireball", "spell, 400 ft, 20-ft.-radius spread, 1d6 fire per caster level (max 10d6), Reflex half", SAME),
    ("Burning Hands", "spell, 15 ft cone, 1d4/level fire damage (max 5d4), Reflex half", SAME),
    ("Hold Person", "spell, one humanoid within 100 ft, Will negates, paralyzed, 1 round/level, save ends", SAME),
    ("Sleep", "spell, 100 ft, 10 ft radius, Will negates, asleep, 1 min/level", SAME),
    ("Haste", "spell, 1 ally per level, 1 extra attack, +1 attack, +1 dodge bonus to AC, +30 ft speed, 1 round/level", SAME),
    ("Blur", "spell, touch, concealment, 1 min/level", SAME),
    ("Invisibility", "spell, touch, invisible, 1 min/level or until it attacks", SAME),
    ("True Strike", "spell, self, +20 insight bonus on your next attack", SAME),
    ("False Life", "spell, self, 1d10 temporary hit points, 1 hour/level", SAME),
    ("Acid Arrow", "spell, ranged touch attack, 2d4 acid, 2d4 acid each round, 1 round per 3 levels", SAME),
    ("Flaming Weapon", "swift, 1 minute, on hit, 1d6 fire", SAME),
    ("Summon Nature's Ally", "full-round spell, summon 1d3 wolves, 1 round/level", SAME),
    ("Counterspell", "immediate, when an enemy casts a spell, costs 1 spell slot, contested int, counter the spell", SAME),
    ("In Harm's Way", "immediate, when an adjacent ally is hit, take the hit", SAME),
    ("Dark Pact", "swift, gain 1 corruption, +2d6 damage on your next attack", SAME),
    ("Mirror Image", "spell, self, 1d4 images, 1 min/level", None),
    ("Charm Person", "spell, 1 foe, Will negates, it regards you as a friend, 1 hour/level", None),
]


def lines(words):
    """Those that a game reads."""
    wanted = EARTHBLOOD if words.dice else KING
    return [second or first for _, first, second in wanted if second is not None]
