"""The manual's recipes, and plainer lines that many tests give out. The tests read each one."""

RECIPES = [
    ("Rage", "king", "instant, 2 stamina, +1 crit, resist physical, 3 rounds"),
    ("A parry", "king", "reaction, when hit in melee, 1 stamina, +3 ac"),
    ("A bodyguard", "king", "reaction, when an ally is hit, take the hit"),
    ("Counterspell", "king", "reaction, when a foe casts, 2 stamina, mind save negates, counter"),
    ("Cleave", "king", "on kill, 1 extra attack"),
    ("A summons", "king", "spell, tier 2, summon 1 Wolf, 3 rounds"),
    ("Sneak attack", "earthblood", "on hit, if target is flat-footed or flanked, 2d6 precision"),
    ("Fireball", "earthblood", "spell, 400 ft, 20 ft radius, 1d6 fire per level (max 10d6), reflex half"),
    ("Healing", "earthblood", "spell, touch, heal 1d8+level (max +5), 3 per day"),
    ("Hold Person", "earthblood", "spell, 1 foe, will negates, paralyzed, 1 round/level, save ends"),
    ("A poisonous bite", "earthblood", "on hit with bite, fortitude dc 14 negates, 1d6 con damage"),
    ("A stench", "earthblood", "aura, 30 ft, foes, fortitude dc 15 negates, sickened, 1d6 rounds"),
]  # fmt: skip

EXAMPLES = {
    "king": {
        "Rage": "instant, self, 2 stamina, +1 crit, resist slashing, 3 rounds",
        "Takedown": "instant, on hit, body save negates, -2 ac, 1 round",
        "Sleep": "spell, tier 2, 3 foes, mind save negates, cannot act, 2 rounds",
        "Frost Fan": "spell, tier 2, 3 foes, 2 cold wounds, sense save halves",
        "Ward": "spell, tier 1, 1 ally, +2 ac, 3 rounds",
        "Second Wind": "action, self, heal 1 wound, once per rest",
        "Riposte": "reaction, 1 foe, attack, 1 stamina",
        "Parry": "reaction, when hit, 1 stamina, +3 ac",
        "Iron Skin": "passive, +1 ac, resist fire",
        "Feat of Strength": "deed, body",
    },
    "earthblood": {
        "War Cry": "standard, allies, +1 attack, +1 saves, 1 min",
        "Guide": "swift, 1 ally, +1d4 attack, 1d4 rounds",
        "Breath": "standard, foes, 6d10 fire, reflex dc 19 halves, recharge 1d4 rounds",
        "Venom": "on hit with bite, fortitude negates, dc from con, sickened, 1d4 rounds",
        "Ignite": "standard, 1 foe, touch attack, 1d6 fire each round, 3 rounds",
        "Hardiness": "standard, self, 1d10 temporary hp, 2 per day",
        "Cleanse": "spell, 1 ally, heal 1d8+3, ends sickened",
        "Shield Block": "immediate, when hit, +4 ac",
        "Rebuke": "immediate, when hit, reflex halves, 2d6 fire, 2 per day",
        "Thorns": "when hit, 1d4 piercing",
        "Keen Eye": "passive, +2 perception, +1 attack",
        "Bone Lance": "bloodcraft, 3 vit, 1 foe, 4d6 vital, vital save halves",
    },
}
