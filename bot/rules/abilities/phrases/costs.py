"""What a use costs, and how often it can be made."""

from bot.rules.abilities import readers
from bot.rules.abilities.phrases.grammar import NAME, NUMBER, PAYS, ROUND, ROUNDS, Phrase

PHRASES = (
    Phrase(
        ("2 stamina", "3 vit", "costs 5 hp", "costs 1 wound", "gain 1 corruption"),
        "What it costs its user.",
        f"(?P<costs>{PAYS})?(?P<number>{NUMBER}) ?(?P<resource><costs>)(?: points?)?",
        readers.read_cost,
    ),
    Phrase(
        (),
        "",
        f"(?:you )?(?:gains?|takes?|costs?) (?P<number>{NUMBER}) (?:points? of )?corruption",
        readers.read_corruption,
    ),
    Phrase(
        ("costs 1 miracle", "1 arrow", "gain 1 miracle (counter)"),
        "It costs points of one of its user's [counters](#counters), or some of their items. With "
        "`gain`, it adds to the counter.",
        f"(?:{PAYS}|(?=[0-9]+ <counters>s?(?: points?)?$))(?P<number>{NUMBER}) "
        f"(?P<name>{NAME})(?: points?)?",
        readers.read_own_cost,
    ),
    Phrase(
        (),
        "",
        f"(?:gains?|regains?|restores?) (?P<number>{NUMBER}) "
        f"(?=<counters>s?$|.* counter$)(?P<name>{NAME})(?: counter)?",
        readers.read_refill,
    ),
    Phrase(
        ("once per rest", "2 per day", "3 per fight", "once per round"),
        "How often it can be used. Uses per day and per rest both come back with a long rest.",
        f"(?P<uses>once|twice|{NUMBER})(?: ?[x*]| times?| uses?)?(?: per | an? | each | ?/ ?)"
        "(?:long )?(?P<per>round|turn|fight|combat|encounter|rest|day)",
        readers.read_limit,
    ),
    Phrase((), "", "at[ -]will", lambda found, words: [readers.Setting("limit", None)]),
    Phrase(
        ("recharge 1d4 rounds",),
        "In a fight, it cannot be used again until so many of its user's turns have started.",
        "(?:recharges?(?: in| after)?|(?:once |usable )?every) "
        # With no unit it must be dice, since other games' "recharge 6" is a roll to be made.
        f"(?=[0-9]*d[0-9]|.*[a-z]$){ROUNDS} ?{ROUND}?",
        lambda found, words: [readers.Setting("recharge", readers.read_rounds(found["rounds"]))],
    ),
    Phrase(
        ("recharge 5-6", "recharge on a 6"),
        "In a fight, it cannot be used again until a d6 shows one of those faces. The die is "
        "rolled as each of its user's turns starts.",
        "recharges? (?:on (?:an? )?)?(?=[2-5] ?(?:-|or|to) ?6|(?<=a )6$|(?<=on )6$)"
        "(?P<face>[2-6])(?: ?(?:-|or|to) ?6)?",
        readers.read_recharge_on,
    ),
)
