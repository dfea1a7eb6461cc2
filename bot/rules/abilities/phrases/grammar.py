"""What a phrase is, and the pieces of pattern that phrases share."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.abilities.readers import Found, Parts
from bot.rules.abilities.vocabulary import Vocabulary

NUMBER = "[0-9]{1,9}"
ADDEND = f"(?:(?:{NUMBER})?d{NUMBER}|{NUMBER})"
ROLL = f"{ADDEND}(?:[+-]{ADDEND}){{0,4}}"
WORDS = r"[^\W\d][^\d]*"
# A name is free text, but ends before any word that would start another phrase or qualify it.
JOINING = "and|or|plus|for|until|this|when|if|after|at|with|dc|negates|halves|bonus|penalty"
WORD = rf"(?!(?:{JOINING})(?: |$))[^\W\d][^ /]*"
NAME = f"{WORD}(?: {WORD}){{0,7}}?"
TYPE = rf"(?!(?:<units>|to|less|fewer|temporary|per tier)\b)(?P<type>{WORD}(?: {WORD})??)"
WEAPON = rf"(?:an? |the )?(?P<weapon>(?:\+[0-9] )?{NAME})(?: attacks?)?"
EACH_ROUND = "(?P<tiered> (?:per|a|each) tier)?(?P<each> (?:each|every|per|a) (?:round|turn))?"
UNTIL = {
    "this attack": "attack",
    "this round": "round",
    "until next turn": "turn",
    "until end of next turn": "turn's end",
    "until the fight ends": "fight",
    "until rest": "rest",
    "until removed": None,
}
UNTIL_WORDS = {until: words for words, until in UNTIL.items()}


class Phrase(NamedTuple):
    forms: tuple[str, ...]
    meaning: str
    pattern: str  # `<saves>` and the like stand for the game's words.
    read: Callable[[Found, Vocabulary], Parts | None]  # None if it was not this phrase after all.


SCORE = r"(?P<score><scores>|(?:half (?:your )?)?(?:caster )?level)(?: mod(?:ifier)?)?"
AMOUNT = rf"(?P<amount>{ROLL})(?: ?\+ ?{SCORE}(?: max \+?(?P<most>{NUMBER}))?)?"
YOU = "(?:you |it |i )"
YOU_ARE = "(?:you are |you're |i am |it is )"
WHEN = "(?:when|whenever|if|after)"
A_FOE = "an? (?:foe|enemy|creature|opponent|target)"
NEARBY = f"(?: within (?P<feet>{NUMBER}) ?(?:ft|feet))?"
HOW = "(?: (?:in |at |by an? |with an? )(?P<how>melee|ranged?)(?: attack| weapon)?| by an attack)?"
DEALS = (
    rf"(?:deals? )?(?P<ongoing>ongoing )?(?P<plus>\+)?{AMOUNT}"
    "(?: (?P<manner>ongoing|extra|more|additional))?"
)
DC = f"dc ?(?P<%s>{NUMBER})"
DEFENCE = "(?P<kind>resists?|resistance|resistant|immune|immunity|vulnerable|vulnerability)"
EDGE = "(?P<edge>(?:dis)?adv(?:antage)?|dis)"
PAYS = "(?:costs?|spends?|pays?|uses?|expends?) "
FEET = f"(?P<feet>{NUMBER})[ -]?(?:ft\\.?|feet|foot|')"
ROUND = "(?:rounds?|rn?ds?|turns?)"
ROUNDS = rf"(?P<rounds>{NUMBER}|(?:{NUMBER})?d{NUMBER}(?:\+{NUMBER})?)"
