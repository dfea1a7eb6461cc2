"""What the people in a random fight type in, for each game."""

from pathlib import Path

_BLOCKS = Path(__file__).parents[1] / "sheets" / "blocks"

ABILITIES = {
    "king": {
        "Rage": "instant, self, 2 stamina, +1 crit, resist slashing, 3 rounds",
        "Takedown": "instant, on hit, body save negates, -2 ac, 1 round",
        "Sleep": "spell, tier 1, 3 foes, mind save negates, cannot act, 2 rounds",
        "Ward": "spell, tier 1, 1 ally, +2 ac, 3 rounds",
        "Second Wind": "action, self, heal 1 wound, once per rest",
        "Riposte": "reaction, 1 foe, attack, 1 stamina",
        "Feat of Strength": "deed, body",
    },
    "earthblood": {
        "War Cry": "standard, allies, +1 attack, +1 saves, 1 min",
        "Guide": "swift, 1 ally, +1d4 attack, 1d4 rounds",
        "Breath": "standard, foes, 2d6 fire, reflex dc 19 halves, recharge 1d4 rounds",
        "Venom": "on hit, fortitude negates, dc from con, sickened, 1d4 rounds",
        "Ignite": "standard, 1 foe, touch attack, 1d6 fire each round, 3 rounds",
        "Hardiness": "standard, self, 1d10 temporary hp, 2 per day",
        "Cleanse": "spell, 1 ally, heal 1d8+3, ends sickened",
        "Bone Lance": "bloodcraft, 3 vit, 1 foe, 4d6 vital, vital save halves",
    },
}
POTIONS = {"king": "heal 2 wounds", "earthblood": "heal 1d8+1"}
WEAPONS = {"king": ["slashing", "piercing"], "earthblood": ["1d8", "1d8 slashing + 1d6 fire"]}
STAT_BLOCKS = {
    "king": [
        "Mire Troll\nlevel 3, body 16, ac 12, attacks 2\nRoar: action, foes, -1 attack, 1 round"
    ],
    "earthblood": [path.read_text(encoding="utf-8") for path in sorted(_BLOCKS.iterdir())],
}
