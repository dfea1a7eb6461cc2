"""How long what a line leaves lasts, and what ends it."""

from bot.rules.abilities import readers
from bot.rules.abilities.phrases.grammar import NUMBER, ROUND, ROUNDS, UNTIL, WORDS, YOU_ARE, Phrase
from bot.rules.abilities.tree import Duration
from bot.text.names import read_name

PHRASES = (
    Phrase(
        ("3 rounds", "1d4 rounds"),
        "How long its conditions and modifiers last.",
        f"(?:for |lasts )?(?:up to )?{ROUNDS} ?{ROUND}",
        lambda found, words: [Duration(readers.read_rounds(found["rounds"]))],
    ),
    Phrase(
        ("1 min", "2 hours"),
        "The same, by the clock. A minute is 10 rounds.",
        f"(?:for |lasts )?(?:up to )?(?P<time>{NUMBER} ?(?:m|mins?|minutes?|h|hrs?|hours?|days?))",
        readers.read_time,
    ),
    Phrase(
        tuple(UNTIL),
        "They last until that moment. `until next turn` ends as the target's next turn starts. "
        "With no duration, an instant Maneuver lasts this round, a `when hit` line lasts for that "
        "attack, and anything else lasts until it is removed.",
        "(?:for |against )?(?:this|that) attack"
        "|(?:for )?this round|until (?:the )?(?:start of )?(?:your |its |their |my )?next turn"
        "|until (?:the )?(?:(?:fight|combat) ends|end of (?:the )?(?:fight|combat))"
        "|until (?:the )?end of (?:your |its |their |my )?next turn"
        "|for (?:the rest of )?(?:the|this) (?:fight|combat|encounter)"
        "|until (?:an? )?(?:long )?rest|until removed",
        readers.read_until,
    ),
    Phrase(
        ("save ends", "save ends after 2 in a row"),
        "The target repeats the line's save as each of its turns ends, and a pass ends it.",
        f"(?:(?P<stat><saves>) )?save ends(?: after (?P<times>{NUMBER}) in a row)?",
        readers.read_save_ends,
    ),
    Phrase(
        ("concentration",),
        "It ends when its user concentrates on something else, can no longer act, or takes damage "
        "and fails the roll to keep it. Meanwhile its user has a condition such as Concentrating "
        "on Hold, and removing that ends it too.",
        "concentration|while (?:you )?concentrat(?:e|ing)",
        readers.ending("concentration"),
    ),
    Phrase(
        ("until damaged", "next attack"),
        "The first ends when the target takes damage. The second ends after the next attack that "
        "it changes.",
        f"(?:or )?until (?:{YOU_ARE}?(?:damaged|wounded|hurt)|(?:it|they|you) takes? "
        "(?:damage|a wound))",
        readers.ending("until damaged"),
    ),
    Phrase(
        (),
        "",
        "(?:on |for |to )?(?:your |its |their |my |the )?next attack(?: roll)?"
        "|(?:or )?until (?:it|they|you) attacks?",
        readers.ending("next attack"),
    ),
    Phrase(
        ("while held",),
        "Earthblood: it ends when the target is no longer Grappled.",
        "while held|until (?:it |they )?escapes?",
        lambda found, words: [readers.Ends("while held")] if "grappled" in words.table else None,
    ),
    Phrase(
        ("then fatigued", "then stunned for 1 round"),
        "The condition that follows when it ends.",
        f"(?:then|afterwards) (?:becomes? )?(?P<name>{WORDS}?)(?: (?:for )?"
        f"(?P<rounds>{NUMBER}) ?(?P<unit>{ROUND}|min(?:ute)?s?))?",
        readers.read_then,
    ),
    Phrase(
        ("stacks", "stacks 3 times"),
        "Each use adds its numbers to the last, up to five times unless it says otherwise.",
        f"(?:stacks|stacking|cumulative)(?: (?:up to )?(?P<most>{NUMBER})(?: times)?)?",
        readers.read_stacks,
    ),
    Phrase(
        ("called Bleeding",),
        "The name of the condition that it leaves on its target. By default that is the ability's "
        "name.",
        "called (?P<name>.+)",
        lambda found, words: [readers.Setting("called", read_name(found["name"]).title())],
    ),
)
