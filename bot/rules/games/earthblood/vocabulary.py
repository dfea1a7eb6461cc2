"""Earthblood's words in the language of abilities."""

from bot.rules.abilities.vocabulary import Timing, Vocabulary
from bot.rules.engine.lasting.effects import MODIFIABLE
from bot.rules.games.bloodcraft import tables as bloodcraft
from bot.rules.games.earthblood.notation.damage import damage_type
from bot.rules.games.earthblood.tables import ABILITIES, CONDITIONS, FIELDS, SAVES, SKILLS, STATES
from bot.rules.games.earthblood.weapons import TYPES
from bot.text.names import choose_word

_SAVES = tuple(name.lower() for name in SAVES)
_TYPES = (*TYPES, "precision")
_SPELL = "From Significant Corruption on, it needs a DC 15 Will save."


def _read_type(text: str) -> str:
    return choose_word(damage_type(text), _TYPES, "type of damage")


VOCABULARY = Vocabulary(
    timings={
        "standard": Timing("It takes the standard action."),
        "move": Timing("It takes a move action.", spares_the_attack=True),
        "swift": Timing("It takes the swift action.", spares_the_attack=True),
        "full-round": Timing("It takes the whole turn."),
        "free": Timing("It takes no action, on its user's own turn.", spares_the_attack=True),
        "immediate": Timing("It takes the round's immediate action, on any turn.", reaction=True),
        "spell": Timing(f"It takes the standard action. {_SPELL}", cast=True, verb="casts"),
        "swift spell": Timing(
            "A spell that takes the swift action.", cast=True, verb="casts", spares_the_attack=True
        ),
        "full-round spell": Timing("A spell that takes the whole turn.", cast=True, verb="casts"),
        bloodcraft.BLOODCRAFT: bloodcraft.TIMING,
    },
    usual_timing="standard",
    item_timings=("standard", "move", "swift", "full-round", "free", "immediate"),
    saves=_SAVES,
    scores=ABILITIES,
    costs=("vit", "hp"),
    pools=("hp", "temporary hp", "vit", "nonlethal"),
    unit=("damage", "damage"),
    damage_types=_TYPES,
    read_type=_read_type,
    conditions=[key for key, row in CONDITIONS.items() if row.name != bloodcraft.DRAINED],
    table=CONDITIONS | STATES | bloodcraft.STATES,
    modifiable={
        **MODIFIABLE,
        **{
            name: name.lower()
            for name in (*ABILITIES, *SAVES, *SKILLS, "skill", "bloodcraft", "crit")
        },
        **{name: ability for ability, name in FIELDS.items()},
        **{f"{name} save{end}": name.lower() for name in SAVES for end in ("", "s")},
        **dict.fromkeys(("natural armour", "natural armor"), "natural armour"),
        **{
            f"{name} check{end}": f"{ability} check"
            for ability, field in FIELDS.items()
            for name in (ability, field)
            for end in ("", "s")
        },
        "skills": "skill",
        "skill checks": "skill",
        **{f"{name} checks": name.lower() for name in SKILLS},
        **{name: name for name in ("armour", "shield")},
    },
    rolled={
        *("attack", "damage", "check", "save", "initiative", "skill", "bloodcraft"),
        *_SAVES,
        *(name.lower() for name in SKILLS),
    },
    edged=("attack", "check", "save"),
    spellings={name: short for short, name in FIELDS.items() if name != short}
    | {
        "action": "standard",
        "reaction": "immediate",
        "full round": "full-round",
        "full round spell": "full-round spell",
        "standard spell": "spell",
        "standard bloodcraft": "bloodcraft",
        "fort": "fortitude",
        "ref": "reflex",
        "blindness": "blinded",
        "paralysed": "paralyzed",
        "paralysis": "paralyzed",
        "sleep": "asleep",
        "stun": "stunned",
        "grabbed": "grappled",
        "tripped": "prone",
        "confusion": "confused",
        "exhaustion": "exhausted",
        "sickness": "sickened",
        "hit points": "hp",
        "temp hp": "temporary hp",
        "temporary hit points": "temporary hp",
    },
    disabling=("stunned", "dazed", "nauseated", "confused", "paralyzed", "asleep"),
    saps=True,
    evaded=("reflex",),
    dice=True,
    dcs=True,
    touch=True,
    resist_by_number=True,
)
