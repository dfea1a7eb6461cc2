"""The attack, save or contest on which a line hangs."""

from bot.rules.abilities import readers
from bot.rules.abilities.phrases.grammar import DC, EDGE, NUMBER, WEAPON, Phrase

PHRASES = (
    Phrase(
        (
            *("attack", "attack with dagger", "attack at +2", "attack with advantage"),
            *("2 attacks", "ranged attack", "touch attack", "ranged touch attack"),
        ),
        "An attack on each target, and the rest lands only on a hit. A weapon deals its own damage "
        "too, and “at +2” adds to the usual roll. A touch attack, in Earthblood, has no damage of "
        "its own.",
        "(?:an? |1 |(?P<count>[2-9]) (?=.*attacks))?(?P<range>ranged |melee )?"
        "(?:(?:weapon )?attack(?(count)s)(?P<twice> twice)?|(?P<touch>touch)(?: attack"
        "(?(count)s))?)"
        rf"(?: with (?!(?:dis)?adv(?:antage)?\b){WEAPON})?(?: at (?P<bonus>[+-]{NUMBER}))?"
        f"(?: (?:with|and) {EDGE}(?: at (?P<late_bonus>[+-]{NUMBER}))?)?",
        readers.read_attack,
    ),
    Phrase(
        ("mind save negates", "reflex dc 19 halves", "DC 19 Reflex half", "fortitude partial"),
        "Each target saves. With `negates`, a pass stops everything. With `halves`, it halves the "
        "damage and stops the rest. With `partial`, it stops everything but the damage. If the "
        "line does not say, a pass halves any damage.",
        "(?:save (?:vs\\.? |against )?)?"
        f"(?:{DC % 'before'} )?(?P<stat><saves>)(?= |$)(?: saving throw| saves?)?"
        f"(?: {DC % 'after'})?(?: saves?)?"
        f"(?: (?:for |to )?(?P<result>half|halves|negates|partial)(?: damage)?)?"
        f"(?: {DC % 'last'})?",
        lambda found, words: None if found[0] in words.scores else readers.read_save(found, words),
    ),
    Phrase(
        ("contested body", "contested str vs dex", "contested str at +13"),
        "Its user and each target both roll, and the rest lands only if the user's is higher. In "
        "Earthblood “at +13” is its user's whole bonus, such as a CMB, and the target adds "
        "its BAB.",
        r"(?:contested|opposed) (?P<own><scores>)(?: check)?(?: (?:vs\.?|against) "
        f"(?P<theirs><scores>))?(?: at (?P<total>[+-]{NUMBER}))?",
        readers.read_contest,
    ),
    Phrase(
        ("dc 15", "dc from con"),
        "Earthblood: the save's DC. From a score it is 10 + half the user's level + that modifier. "
        "With none given, Bloodcraft uses VIT, and anything else the user's highest score.",
        f"(?:save )?dc ?(?:(?:from |based on )?(?P<score><scores>)|(?P<number>{NUMBER}))",
        lambda found, words: [readers.read_dc(found["score"] or found["number"], words)],
    ),
    Phrase(
        ("body",),
        "KING: the stat of a deed's check.",
        "(?P<score><scores>)(?: check)?",
        lambda found, words: [readers.Setting("check", readers.read_word(found["score"], words))],
    ),
)
