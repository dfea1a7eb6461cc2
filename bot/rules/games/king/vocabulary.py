"""KING's words in the language of abilities."""

from bot.rules.abilities.tree import DYING
from bot.rules.abilities.vocabulary import Timing, Vocabulary
from bot.rules.engine.lasting.effects import MODIFIABLE
from bot.rules.games.bloodcraft import tables as bloodcraft
from bot.rules.games.king.sheet import label, read_wound_type
from bot.rules.games.king.tables import CONDITIONS, STATES, STATS, WOUND_TYPES

_STATS = (*STATS, "vit")
_ROLLS = [f"{stat} {kind}" for stat in _STATS for kind in ("check", "save")]

VOCABULARY = Vocabulary(
    timings={
        "action": Timing("It takes the turn's action."),
        "instant": Timing(
            "It is the round's Maneuver, and works at the reveal.", declared=True, whole_round=True
        ),
        "spell": Timing(
            "It is declared, can be disrupted, and is cast on its owner's turn.",
            cast=True,
            declared=True,
            verb="casts",
            tiered=True,
        ),
        "maneuver": Timing(
            "A martial tree's Declared Maneuver, which works as a spell does.",
            cast=True,
            declared=True,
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
            "In a fight it is taken only by the Drink Potion Maneuver.",
            declared=True,
            whole_round=True,
        ),
        bloodcraft.BLOODCRAFT: bloodcraft.TIMING._replace(declared=True),
    },
    usual_timing="action",
    item_timings=("potion", "action"),
    saves=_STATS,
    scores=_STATS,
    costs=("stamina", "fate", "vigor", "vit", "wounds"),
    pools=("wounds", "vigor", "stamina", "fate", "vit"),
    unit=("wound", "wounds"),
    damage_types=WOUND_TYPES,
    read_type=read_wound_type,
    conditions=(*CONDITIONS, DYING),
    table=CONDITIONS | STATES | bloodcraft.STATES,
    modifiable={
        **MODIFIABLE,
        **{label(stat): stat for stat in _STATS},
        **{roll + end: roll for roll in _ROLLS for end in ("", "s")},
        "crit": "crit",
        "crit range": "crit",
        "wounds": "damage",
        "wound": "damage",
    },
    rolled=("attack", "initiative"),
    edged=("attack", "check", "save", *_ROLLS),
    evaded=("sense", "cunning"),
    disabling=("stunned",),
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
