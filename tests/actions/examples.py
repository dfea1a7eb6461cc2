"""What the people in a random fight type in, for each game."""

from pathlib import Path

from tests.rules.abilities.examples import EXAMPLES

_BLOCKS = Path(__file__).parents[1] / "sheets" / "blocks"

ON_A_BATTLEFIELD = {
    "king": {
        "Fireburst": "spell, tier 1, 60 ft, 20 ft radius, 1 fire wound",
        "Spray": "action, 30 ft cone, body save negates, 1 wound, push",
        "Stamp": "action, 10 ft radius around self, 1 wound",
        "Hook": "action, 1 foe, 60 ft, pull",
        "Blink": "action, self, 60 ft, teleport",
        "Haste": "action, 1 ally, touch, +30 ft speed, 2 rounds",
        "Snare": "action, 2 foes, 30 ft, cannot move, 1 round",
    },
    "earthblood": {
        "Fireburst": "standard, 60 ft, 20 ft radius, 1d6 fire, reflex dc 14 halves",
        "Spray": "standard, 60 ft line, 1d4 cold, push",
        "Flask": "standard, 30 ft, 10 ft radius, 1d4 acid",
        "Hook": "standard, 1 foe, 60 ft, pull",
        "Blink": "move, self, 60 ft, teleport",
        "Haste": "swift, 1 ally, touch range, +30 ft speed, 2 rounds",
        "Snare": "standard, 2 foes, 30 ft, half speed, 1 round",
    },
}
# A zone has at most one from each list.
_TRAITS = [
    ["half cover", "three-quarters cover"],
    ["difficult"],
    ["out of sight"],
    ["holds 1", "holds 2"],
]
ZONE_TRAITS = {
    "king": [*_TRAITS, ["hazard: 1 fire wound", "hazard: body save negates, pinned, 1 round"]],
    "earthblood": [
        *_TRAITS,
        ["hazard: 1d6 fire", "hazard: reflex dc 12 negates, entangled, 1 round"],
    ],
}
ZONES = ["Gate", "Yard", "Stair", "Hall", "Well", "Roof"]

# The manual's examples, with a few made to fit any creature and to leave its targets standing.
ABILITIES = {
    "king": {
        **EXAMPLES["king"],
        "Sleep": "spell, tier 1, 3 foes, mind save negates, cannot act, 2 rounds",
        **ON_A_BATTLEFIELD["king"],
    },
    "earthblood": {
        **EXAMPLES["earthblood"],
        "Breath": "standard, foes, 2d6 fire, reflex dc 19 halves, recharge 1d4 rounds",
        "Venom": "on hit, fortitude negates, dc from con, sickened, 1d4 rounds",
        **ON_A_BATTLEFIELD["earthblood"],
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
