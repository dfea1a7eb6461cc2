"""Whom a line works on, and how far away."""

from bot.rules.abilities import readers
from bot.rules.abilities.phrases.grammar import FEET, NUMBER, Phrase
from bot.rules.abilities.tree import Aim

PHRASES = (
    Phrase(
        ("self",),
        "It works on its user.",
        "self|yourself|personal|me",
        lambda found, words: [Aim("self")],
    ),
    Phrase(
        ("1 foe", "3 foes", "foes", "1 ally", "allies", "2 creatures"),
        "The side and the greatest number of its targets. With no number it takes any number. "
        "Foes are whoever is on the other side from its user, and allies include the user.",
        "(?:(?:against|on|to) )?(?:all |any |an? |(?P<each>each |every )|(?:up to )?"
        f"(?P<most>{NUMBER}) ?)?"
        "(?P<noun>foes?|enemy|enemies|ally|allies|friends?|creatures?|targets?)",
        readers.read_aim,
    ),
    Phrase(
        (), "", f"(?P<most>{NUMBER}) (?P<kind><kinds>)s?(?: creatures?)?", readers.read_aim_at_kind
    ),
    Phrase(
        ("60 ft", "touch range"),
        "How far it reaches on a battlefield. With no range, any distance will do. The word "
        "`touch` by itself is read as `touch range`, except in an Earthblood line that harms, "
        "where it is `touch attack`.",
        f"(?:range |within )?{FEET}(?: range| away)?|touch range|range(?: of)? touch|melee range",
        readers.read_range,
    ),
    Phrase((), "", "touch", lambda found, words: [readers.Setting("touch", True)]),
    Phrase(
        ("20 ft radius", "20 ft radius around self", "30 ft cone", "60 ft line"),
        "Its area. On a battlefield it catches everyone there, unless it names foes or allies. "
        "With no battlefield it takes whichever creatures are chosen.",
        f"(?:in )?(?:an? )?{FEET}[ -]?(?P<shape>radius|burst|spread|sphere|cone|line)"
        "(?: burst| spread| sphere)?"
        "(?P<around> (?:around|cent(?:re|ere)d on) "
        "(?:self|me|you|it|itself|(?:the |its )?(?:caster|user)))?",
        readers.read_area,
    ),
)
