"""What a line does to its targets."""

from bot.rules.abilities import readers, tree
from bot.rules.abilities.phrases.grammar import (
    ADDEND,
    AMOUNT,
    DEALS,
    DEFENCE,
    EACH_ROUND,
    EDGE,
    FEET,
    NAME,
    NUMBER,
    ROLL,
    TYPE,
    WORDS,
    Phrase,
)

PHRASES = (
    Phrase(
        ("drain 2 stamina",),
        "The target loses that many points of a resource, such as stamina or VIT.",
        f"(?:drains?|loses?|burns?) {AMOUNT} (?P<pool><costs>)(?: points?)?",
        readers.read_drain,
    ),
    Phrase(
        (),
        "",
        f"(?:deals? )?{AMOUNT} (?P<pool>stamina|vigou?r|fate) (?:<units>|drain)",
        readers.read_drain,
    ),
    Phrase(
        ("1d6 str damage", "1 negative level"),
        "Earthblood: both add up, and heal by 1 a night. A score at 0 leaves its owner helpless. "
        "Each negative level is -1 to attacks, saves and checks, and a creature falls once it has "
        "as many as its level.",
        f"(?:deals? )?{AMOUNT} (?:(?:points? of )?(?P<sapped><scores>) (?:damage|drain)"
        "|negative levels?)",
        readers.read_sap,
    ),
    Phrase(
        ("1 extra attack",),
        "With a duration, it adds that many attacks to each Attack action, or in Earthblood to "
        "each full attack. With no duration, they are made at once, on its user's own turn.",
        f"(?:an |(?P<count>{NUMBER}) )?(?:extra|additional|more) attacks?",
        readers.read_strike_again,
    ),
    Phrase(
        ("summon 2 Wolf",),
        "Ready-made creatures, or saved ones whose role is ally, join its user for as long as it "
        "lasts. A foe can summon any saved creature.",
        f"(?:summons?|conjures?) (?:an? |(?P<amount>{ROLL}) )?(?P<name>{NAME})",
        readers.read_summon,
    ),
    Phrase(
        ("20% miss chance", "evasion", "must attack me"),
        "With a miss chance, that share of the hits on the target become misses. With `evasion`, "
        "a passed save that would halve damage stops all of it. With `must attack me`, the target "
        "must aim its turn at the ability's user.",
        f"(?P<percent>{NUMBER}) ?% (?:miss chance|concealment)|(?P<total>total )?concealment",
        readers.read_miss_chance,
    ),
    Phrase(
        ("spell resistance 18", "ignores spell resistance"),
        "Earthblood: another's harmful spell works on the target only if a d20 plus its caster's "
        "level reaches that number, or if the spell ignores it.",
        f"(?:spell resistance|sr) ?(?P<number>{NUMBER})|(?:ignores?|no) (?:spell resistance|sr)",
        readers.read_spell_resistance,
    ),
    Phrase(
        ("dispel",),
        "Each spell that is running on the target ends, if a d20 plus its user's level reaches 11 "
        "plus the level of that spell's caster. In KING they all end.",
        "dispels?(?: magic)?",
        lambda found, words: [tree.Cure(tree.SPELLS)],
    ),
    Phrase(
        ("pounce",),
        "Earthblood: its target's charge is a full attack.",
        "pounce",
        lambda found, words: [tree.GiveTrait("pounce")] if "full-round" in words.timings else None,
    ),
    Phrase((), "", "evasion", lambda found, words: [tree.GiveTrait("evasion")]),
    Phrase(
        (),
        "",
        "(?:cannot|can't|never) (?:be )?surprised|immun(?:e|ity) (?:to )?surprised?",
        lambda found, words: [tree.GiveTrait("alert")],
    ),
    Phrase(
        (),
        "",
        "no (?:save|saving throw)|(?:always|automatically) hits|hits automatically|never misses",
        lambda found, words: [readers.Setting("save", None)],
    ),
    Phrase(
        (),
        "",
        "must (?:attack|target) (?:me|you)|taunted|provoked",
        lambda found, words: [tree.GiveTrait("bound to its source")],
    ),
    Phrase(
        ("dr 5/silver", "half damage"),
        "Earthblood's damage reduction, and in either game a defence against every type.",
        f"(?:dr|damage reduction) (?P<number>{NUMBER})(?: ?/ ?(?P<passed_by>[a-z -]*))?",
        readers.read_reduction,
    ),
    Phrase(
        (),
        "",
        "half (?:the )?damage|halves? (?:the )?(?:damage|wounds)"
        f"|reduces? (?:the )?damage by (?P<number>{NUMBER})",
        readers.read_lessen,
    ),
    Phrase(
        ("2 cold wounds", "1 wound per tier", "6d10 fire", "2d6+str damage", "1d6 fire each round"),
        "Damage, rolled once for all the targets. With “each round” it comes as each of the "
        "target's turns starts instead. In KING, “per tier” multiplies it, or healing, by the tier "
        "at which it is used.",
        f"{DEALS}(?: {TYPE})??(?: (?P<unit><units>))?{EACH_ROUND}",
        readers.read_harm,
    ),
    Phrase((), "", f"{DEALS} (?P<unit><units>) of {TYPE}{EACH_ROUND}", readers.read_harm),
    Phrase(
        ("heal 1 wound", "heal 1d8+3", "restore 1 vigor", "1d10 temporary hp", "heal 2 each round"),
        "Healing, or points of another pool.",
        "(?P<verb>(?:heals?|recovers?|cures?|restores?|regains?|gains?|grants?"
        f"|removes?) )?{AMOUNT}"
        f"(?: ?(?P<pool><pools>))?{EACH_ROUND}",
        readers.read_restore,
    ),
    Phrase((), "", f"fast healing {AMOUNT}", readers.read_fast_healing),
    Phrase(
        ("leech",),
        "Its user heals as much as the damage that gets through.",
        "leech(?:es)?|drains? life",
        lambda found, words: [tree.Leech()],
    ),
    Phrase(
        ("push", "pull", "teleport"),
        "On a battlefield, it moves the target one zone from its user or towards it. A teleport "
        "goes to any zone within the line's range. None of them draws an opportunity attack.",
        "(?P<how>push|pull|teleport)(?:e?s|ed)?(?: back| away| closer)?",
        readers.read_displace,
    ),
    Phrase(
        ("+30 ft speed", "half speed", "cannot move"),
        "They change how far the target can go on a battlefield.",
        f"(?P<sign>[+-]){FEET}(?: (?:to |of )?(?:speed|movement))",
        readers.read_speed,
    ),
    Phrase((), "", f"(?:speed|movement) (?P<sign>[+-]){FEET}", readers.read_speed),
    Phrase(
        (),
        "",
        "(?:cannot|can not|can't|cant|unable to) move|immobili[sz]ed|rooted",
        lambda found, words: [tree.GiveTrait("cannot move")],
    ),
    Phrase(
        (),
        "",
        "(?:at )?half speed|speed (?:is )?halved",
        lambda found, words: [tree.GiveTrait("half speed")],
    ),
    Phrase(
        ("senses life",),
        "On a battlefield, its target is told how many living creatures are in each zone within "
        "60 ft, the hidden included.",
        "senses? life",
        lambda found, words: [tree.GiveTrait("senses life")],
    ),
    Phrase(
        ("+2 ac", "-1 saves", "+1d4 attack", "+cha attack", "+2 morale saves", "+4 armour bonus"),
        "A modifier to anything that `/condition add` can modify. A die is rolled anew each time. "
        "Of bonuses of one type only the best counts, and those with no type add up.",
        rf"(?:(?P<by>[+-]{ADDEND}) ?|(?:\+|adds? (?:your )?)(?P<score><scores>|level)"
        r"(?: mod(?:ifier)?)? )"
        "(?:(?P<kind><bonuses>|dodge|circumstance) )?(?:bonus |penalty )?(?:to |on )?"
        f"(?:all )?(?P<what>{WORDS})",
        readers.read_modify,
    ),
    Phrase((), "", f"(?P<what>{WORDS}?) ?(?P<by>[+-]{ADDEND})", readers.read_modify),
    Phrase(
        ("advantage on attacks", "disadvantage on saves"),
        "Advantage or disadvantage on attacks, checks or saves.",
        f"{EDGE} (?:on |to )?(?P<what>{WORDS})",
        readers.read_edge,
    ),
    Phrase((), "", EDGE, readers.read_bare_edge),
    Phrase((), "", f"(?!attackers)(?P<what>{WORDS}?) {EDGE}", readers.read_edge),
    Phrase(
        ("attackers have disadvantage",),
        "Advantage or disadvantage for whoever attacks the target.",
        f"attackers (?:have |get )?{EDGE}",
        readers.read_attackers,
    ),
    Phrase(
        ("resist slashing", "resist fire 10", "immune poison", "vulnerable cold"),
        "A defence against a type of damage, or against `physical` or `all`. In Earthblood a "
        "resistance has a number. One can also be immune to a condition.",
        f"{DEFENCE}(?: to)?(?: (?P<first>{NUMBER}))? {TYPE}(?: <units>)?(?: (?P<number>{NUMBER}))?",
        readers.read_defend,
    ),
    Phrase(
        (),
        "",
        f"(?:(?P<first>{NUMBER}) )?(?P<type><types>) {DEFENCE}(?: (?P<number>{NUMBER}))?",
        readers.read_defend,
    ),
    Phrase(
        ("cannot act",),
        "The target loses its turns, its reactions and anything that it had declared.",
        "(?:cannot|can not|can't|cant|unable to) act|no actions?",
        lambda found, words: [tree.CannotAct()],
    ),
    Phrase(
        ("ends sickened",),
        "It ends the condition, or the effect of the ability, with that name. With “ends dying” it "
        "stabilizes, and in KING “ends exhaustion” removes one level.",
        f"(?:ends?|removes?|cures?) (?!(?:on|of|in|an?|all|any|every) )(?P<name>{NAME})",
        readers.read_cure,
    ),
    Phrase(
        ("sickened", "becomes fatigued"),
        "Any of the game's own conditions. In a line that also ends something, it needs “becomes”.",
        f"(?:becomes? |is )?(?P<name>{WORDS})",
        readers.read_afflict,
    ),
    Phrase((), "", "stabili[sz]es?", lambda found, words: [tree.Cure(tree.DYING)]),
)
