"""KING's words in the language of abilities."""

from bot.rules.abilities.tree import DYING
from bot.rules.abilities.vocabulary import Timing, Vocabulary
from bot.rules.engine.effects import MODIFIABLE
from bot.rules.games.bloodcraft import tables as bloodcraft
from bot.rules.games.king.conditions import modifiable_with
from bot.rules.games.king.sheet import label, read_wound_type
from bot.rules.games.king.tables import CONDITIONS, STATS, WOUND_TYPES

_STATS = (*STATS, "vit")
_ROLLS = [f"{stat} {kind}" for stat in _STATS for kind in ("check", "save")]

VOCABULARY = Vocabulary(
    timings={
        "action": Timing("It takes the turn's action."),
        "instant": Timing(
            "It is the round's Maneuver, and works at the reveal.", cast=True, whole_round=True
        ),
        "spell": Timing(
            "It is declared, can be disrupted, and is cast on its owner's turn.",
            cast=True,
            verb="casts",
            tiered=True,
        ),
        "maneuver": Timing(
            "A martial tree's Declared Maneuver, which works as a spell does.",
            cast=True,
            verb="unleashes",
            tiered=True,
        ),
        "reaction": Timing("It takes the round's reaction, on any turn.", reaction=True),
        "deed": Timing(
            "It takes the action and a check, and the rest follows on a success.",
            cast=True,
            verb="attempts",
            check=True,
        ),
        "potion": Timing(
            "In a fight it is taken only by the Drink Potion Maneuver.", cast=True, whole_round=True
        ),
        bloodcraft.BLOODCRAFT: bloodcraft.TIMING,
    },
    usual_timing="action",
    item_timings=("potion", "action"),
    saves=_STATS,
    scores=_STATS,
    costs=("stamina", "fate", "vigor", "vit"),
    pools=("wounds", "vigor", "stamina", "fate", "vit"),
    unit=("wound", "wounds"),
    damage_types=WOUND_TYPES,
    read_type=read_wound_type,
    conditions=(*CONDITIONS, DYING),
    modifiable=MODIFIABLE | modifiable_with({label(stat): stat for stat in _STATS}),
    rolled=("attack", "initiative"),
    edged=("attack", "check", "save", *_ROLLS),
    disabling=("Stunned",),
    spellings={
        "declared": "maneuver",
        "manoeuvre": "maneuver",
        "power": "spell",
        "faith": "fate",
        "vital": "vit",
        "vigour": "vigor",
        "wound": "wounds",
    },
)
