"""When a line works: its timing, its trigger and its test."""

from bot.rules.abilities import readers, tree
from bot.rules.abilities.phrases.grammar import (
    A_FOE,
    HOW,
    NEARBY,
    NUMBER,
    WEAPON,
    WHEN,
    YOU,
    YOU_ARE,
    Phrase,
)

PHRASES = (
    Phrase(
        (), "", "(?:an? |as an? )?(?P<timing><timings>)(?: action| maneuver)?", readers.read_timing
    ),
    Phrase(
        ("on hit", "on hit with bite"),
        "It works on whoever its owner hits, with any weapon or the one named. With no timing, it "
        "works on every hit. With a timing, as in `swift, on hit`, its owner uses it first, and "
        "it then works on their next hit.",
        f"(?:on (?:an? |each |every )?hit|{WHEN} {YOU}hits?(?: {A_FOE})?)"
        f"(?: with (?P<edge>advantage)|{HOW}| with {WEAPON})",
        readers.trigger("hit"),
    ),
    Phrase(
        ("on second hit with claw",),
        "It works when its owner hits one target with one weapon for the second time in a turn.",
        f"on (?:the |a |its )?(?P<nth>second) hit(?: with {WEAPON})?",
        readers.trigger("hit"),
    ),
    Phrase(
        ("on crit", "on miss", "on kill", "on hit in melee", "on hit with advantage"),
        "It works when its owner's attack has that result. It lands on the attack's target, or on "
        "its owner if the line says `self`.",
        f"(?:on |{WHEN} {YOU}(?:scores? )?)(?:an? )?crit(?:s|ical)?(?: hit)?(?:{HOW}"
        f"| with {WEAPON})",
        readers.trigger("crit"),
    ),
    Phrase((), "", f"(?:on (?:an? )?miss|{WHEN} {YOU}miss(?:es)?){HOW}", readers.trigger("miss")),
    Phrase(
        (),
        "",
        f"on (?:an? )?kill|{WHEN} {YOU}(?:(?:kill|slay)s?(?: {A_FOE})?|(?:drop|defeat"
        f"|fell)s? {A_FOE})",
        readers.trigger("kill"),
    ),
    Phrase(
        ("when hit", "when hit in melee"),
        "It works when an attack hits its owner. It lands on the attacker, or with `self` on its "
        "owner. A lasting effect on its owner, such as `+3 ac`, comes before the damage, so it "
        "can turn the hit into a miss.",
        f"(?:(?:{WHEN}|on being) {YOU_ARE}?(?:hit|struck)|{WHEN} (?:{A_FOE}"
        f"|an attack) hits (?:you|it|me)){HOW}",
        readers.trigger("struck"),
    ),
    Phrase(
        ("when missed", "when damaged", "when it falls", "as its turn starts"),
        "It works just after that happens to its owner. It lands on whoever caused it, on `self`, "
        "or on an area around its owner. Damage from another trigger does not set off `when "
        "damaged`.",
        f"{WHEN} (?:{YOU_ARE}?missed|(?:{A_FOE}|an attack) misses(?: you| it| me)?){HOW}",
        readers.trigger("missed"),
    ),
    Phrase(
        (),
        "",
        f"{WHEN} (?:{YOU_ARE}?(?:damaged|wounded)|{YOU}takes? (?:damage|a wound|wounds))",
        readers.trigger("damaged"),
    ),
    Phrase(
        (),
        "",
        f"on death|{WHEN} (?:{YOU}(?:fall|die|drop)s?|{YOU_ARE}?(?:defeated|killed|slain))",
        readers.trigger("falls"),
    ),
    Phrase(
        (),
        "",
        "as (?:its|your|my) turn starts|at the start of (?:each of )?(?:its|your|my) turns?",
        readers.trigger("turn"),
    ),
    Phrase(
        ("when an ally is hit", "take the hit"),
        "It works before the damage, and lands on that ally or on the attacker. With `take the "
        "hit`, its owner is hit instead. On a battlefield its owner must then be in the ally's "
        "zone, unless the line has a range.",
        f"{WHEN} an? (?P<near>adjacent |nearby )?(?:ally|friend){NEARBY} is (?:hit|struck){HOW}",
        readers.trigger("ally struck"),
    ),
    Phrase(
        (),
        "",
        "(?:you )?takes? the (?:hit|blow)(?: instead| for them)?|intercepts?(?: the hit| it)?",
        lambda found, words: [tree.Intercept()],
    ),
    Phrase(
        ("when a foe casts", "counter"),
        "It works on whoever casts a spell or works Bloodcraft, after they have paid for it. With "
        "`counter`, the casting fails.",
        f"{WHEN} {A_FOE}{NEARBY} casts(?: a spell)?",
        readers.trigger("casts"),
    ),
    Phrase(
        (),
        "",
        "counterspell|counters?(?: the spell| it)?|(?:negates?|cancels?) the spell|the spell fails",
        lambda found, words: [tree.Counter()],
    ),
    Phrase(
        ("aura",),
        "It works on each of its owner's `foes` or `allies` in range, as that creature's turn "
        "starts. Its owner must be standing, and not hidden. By default the effect lasts until "
        "that creature's next turn. An aura that only gives modifiers holds from the start of the "
        "fight.",
        "(?:an )?aura(?: of)?",
        readers.trigger("aura"),
    ),
    Phrase(
        ("if target is flat-footed or flanked", "if target is undead", "if target has Mark"),
        "It works only on such a target: one with that condition or `kind`, or who is hurt, "
        "unhurt, flanked, flat-footed, surprised, helpless, living, in its grip, a minion or a "
        "leader.",
        "(?:only )?(?:if|when|while) (?:the |its |your )?(?:target|foe|enemy|attacker) "
        "(?:(?P<has>has) |is (?P<not>not )?)(?P<terms>.+)",
        readers.read_proviso,
    ),
    Phrase(
        ("if target is living and level 4 or less",),
        "The same, and its level must be no higher.",
        f"if (?:the )?target is (?P<terms>.+) and level (?P<level>{NUMBER}) or (?:less|lower)",
        readers.read_proviso,
    ),
    Phrase((), "", r"(?:only )?(?:against|vs\.?) (?P<terms>.+)", readers.read_proviso),
    Phrase(
        ("if hurt", "while it has Rage"),
        "It works only while that is true of its user. A creature is hurt once it has lost half "
        "of its health or more.",
        f"(?:only )?(?P<own>if|when|while) (?:{YOU}(?P<has>has|have) |{YOU_ARE}?"
        "(?P<not>not )?)(?P<terms>.+)",
        readers.read_proviso,
    ),
    Phrase(
        ("passive",),
        "Its modifiers and defences, and whatever comes each round, hold for as long as it is on "
        "the sheet.",
        "passive|always(?: on)?",
        lambda found, words: [readers.Setting("passive", True)],
    ),
    Phrase(
        ("worn",),
        "For an item that is not used up. It works as an ability of whoever has it equipped.",
        "(?:(?:while|when) )?(?:worn|equipped|wielded)",
        lambda found, words: [readers.Setting("worn", True)],
    ),
    Phrase(
        ("tier 2",),
        "KING: its tier, which is also the tier of its save or its check. A spell is Tier 1 unless "
        "given one, and anything else has its user's Tier.",
        f"(?:tier|t) ?(?P<tier>{NUMBER})",
        readers.read_tier,
    ),
    Phrase(
        ("caster level 9",),
        "The level that it is used at, in place of its user's own.",
        f"(?:at )?(?:caster level|cl) ?(?P<level>{NUMBER})(?:st|nd|rd|th)?",
        readers.read_caster_level,
    ),
)
