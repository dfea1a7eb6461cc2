"""What the people in a random fight type in, for each game."""

from pathlib import Path

from tests.rules.abilities.examples import EXAMPLES

_BLOCKS = Path(__file__).parents[1] / "sheets" / "blocks"

# The manual's examples, with a few made to fit any creature and to leave its targets standing.
ABILITIES = {
    "king": {
        **EXAMPLES["king"],
        "Sleep": "spell, tier 1, 3 foes, mind save negates, cannot act, 2 rounds",
    },
    "earthblood": {
        **EXAMPLES["earthblood"],
        "Breath": "standard, foes, 2d6 fire, reflex dc 19 halves, recharge 1d4 rounds",
        "Venom": "on hit, fortitude negates, dc from con, sickened, 1d4 rounds",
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
