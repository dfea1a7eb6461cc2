"""The manual's examples. The tests read each one."""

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
