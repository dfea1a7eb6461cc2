"""Every phrase: how it is written, what it means, and what reads it.

The manual's table of phrases is made from `PHRASES`.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from bot.rules.abilities import readers, tree
from bot.rules.abilities.readers import Found, Parts
from bot.rules.abilities.tree import Aim, Duration
from bot.rules.abilities.vocabulary import BONUSES, COUNTERS, KINDS, Vocabulary
from bot.text.names import read_name

_NUMBER = "[0-9]{1,9}"
_ADDEND = f"(?:(?:{_NUMBER})?d{_NUMBER}|{_NUMBER})"
_ROLL = f"{_ADDEND}(?:[+-]{_ADDEND}){{0,4}}"
_WORDS = r"[^\W\d][^\d]*"
# A name is free text, but ends before any word that would start another phrase or qualify it.
JOINING = "and|or|plus|for|until|this|when|if|after|at|with|dc|negates|halves|bonus|penalty"
_WORD = rf"(?!(?:{JOINING})(?: |$))[^\W\d][^ /]*"
_NAME = f"{_WORD}(?: {_WORD}){{0,7}}?"
_TYPE = rf"(?!(?:<units>|to|less|fewer|temporary|per tier)\b)(?P<type>{_WORD}(?: {_WORD})??)"
_WEAPON = rf"(?:an? |the )?(?P<weapon>(?:\+[0-9] )?{_NAME})(?: attacks?)?"
_EACH_ROUND = "(?P<tiered> (?:per|a|each) tier)?(?P<each> (?:each|every|per|a) (?:round|turn))?"
_UNTIL = {
    "this attack": "attack",
    "this round": "round",
    "until next turn": "turn",
    "until end of next turn": "turn's end",
    "until the fight ends": "fight",
    "until rest": "rest",
    "until removed": None,
}
UNTIL_WORDS = {until: words for words, until in _UNTIL.items()}


class Phrase(NamedTuple):
    forms: tuple[str, ...]
    meaning: str
    pattern: str  # `<saves>` and the like stand for the game's words.
    read: Callable[[Found, Vocabulary], Parts | None]  # None if it was not this phrase after all.


_SCORE = r"(?P<score><scores>|(?:half (?:your )?)?(?:caster )?level)(?: mod(?:ifier)?)?"
_AMOUNT = rf"(?P<amount>{_ROLL})(?: ?\+ ?{_SCORE}(?: max \+?(?P<most>{_NUMBER}))?)?"
_YOU = "(?:you |it |i )"
_YOU_ARE = "(?:you are |you're |i am |it is )"
_WHEN = "(?:when|whenever|if|after)"
_A_FOE = "an? (?:foe|enemy|creature|opponent|target)"
_NEARBY = f"(?: within (?P<feet>{_NUMBER}) ?(?:ft|feet))?"
_HOW = "(?: (?:in |at |by an? |with an? )(?P<how>melee|ranged?)(?: attack| weapon)?| by an attack)?"
_DEALS = (
    rf"(?:deals? )?(?P<ongoing>ongoing )?(?P<plus>\+)?{_AMOUNT}"
    "(?: (?P<manner>ongoing|extra|more|additional))?"
)
_DC = f"dc ?(?P<%s>{_NUMBER})"
_DEFENCE = "(?P<kind>resists?|resistance|resistant|immune|immunity|vulnerable|vulnerability)"
_EDGE = "(?P<edge>(?:dis)?adv(?:antage)?|dis)"
_PAYS = "(?:costs?|spends?|pays?|uses?|expends?) "
_FEET = f"(?P<feet>{_NUMBER})[ -]?(?:ft\\.?|feet|foot|')"
_ROUND = "(?:rounds?|rn?ds?|turns?)"
_ROUNDS = rf"(?P<rounds>{_NUMBER}|(?:{_NUMBER})?d{_NUMBER}(?:\+{_NUMBER})?)"

PHRASES = (
    Phrase(
        (), "", "(?:an? |as an? )?(?P<timing><timings>)(?: action| maneuver)?", readers.read_timing
    ),
    Phrase(
        ("on hit", "on hit with bite"),
        "It works on whoever its owner hits, with any weapon or the one named. Alone, it works by "
        "itself on every hit. With a timing, using it readies the next hit.",
        f"(?:on (?:an? |each |every )?hit|{_WHEN} {_YOU}hits?(?: {_A_FOE})?)"
        f"(?: with (?P<edge>advantage)|{_HOW}| with {_WEAPON})",
        readers.trigger("hit"),
    ),
    Phrase(
        ("on crit", "on miss", "on kill", "on hit in melee", "on hit with advantage"),
        "It works when its owner's attack does that, on the target or on self. With a reaction's "
        "timing it is offered, and alone it works by itself, as do all the triggers below.",
        f"(?:on |{_WHEN} {_YOU}(?:scores? )?)(?:an? )?crit(?:s|ical)?(?: hit)?(?:{_HOW}"
        f"| with {_WEAPON})",
        readers.trigger("crit"),
    ),
    Phrase(
        (), "", f"(?:on (?:an? )?miss|{_WHEN} {_YOU}miss(?:es)?){_HOW}", readers.trigger("miss")
    ),
    Phrase(
        (),
        "",
        f"on (?:an? )?kill|{_WHEN} {_YOU}(?:(?:kill|slay)s?(?: {_A_FOE})?|(?:drop|defeat"
        f"|fell)s? {_A_FOE})",
        readers.trigger("kill"),
    ),
    Phrase(
        ("when hit", "when hit in melee"),
        "It works when an attack hits its owner: on whoever hit, or on self. With a reaction's "
        "timing it is offered under the hit, and alone it works by itself. What lasts on self "
        "comes before the harm, so it can turn the hit.",
        f"(?:(?:{_WHEN}|on being) {_YOU_ARE}?(?:hit|struck)|{_WHEN} (?:{_A_FOE}"
        f"|an attack) hits (?:you|it|me)){_HOW}",
        readers.trigger("struck"),
    ),
    Phrase(
        ("when missed", "when damaged", "when it falls", "as its turn starts"),
        "It works after that befalls its owner: on whoever did it, on self, or in an area around "
        "self. Harm from a trigger does not count as being damaged.",
        f"{_WHEN} (?:{_YOU_ARE}?missed|(?:{_A_FOE}|an attack) misses(?: you| it| me)?){_HOW}",
        readers.trigger("missed"),
    ),
    Phrase(
        (),
        "",
        f"{_WHEN} (?:{_YOU_ARE}?(?:damaged|wounded)|{_YOU}takes? (?:damage|a wound|wounds))",
        readers.trigger("damaged"),
    ),
    Phrase(
        (),
        "",
        f"on death|{_WHEN} (?:{_YOU}(?:fall|die|drop)s?|{_YOU_ARE}?(?:defeated|killed|slain))",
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
        "It works before the harm: on that ally, or on whoever hit. With “take the hit” its owner "
        "is hit instead, and on a battlefield must be in that zone unless the line has a range.",
        f"{_WHEN} an? (?P<near>adjacent |nearby )?(?:ally|friend){_NEARBY} is (?:hit|struck){_HOW}",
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
        "It works on the caster of a spell or of Bloodcraft, once that is paid for. With "
        "“counter” the casting fails.",
        f"{_WHEN} {_A_FOE}{_NEARBY} casts(?: a spell)?",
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
        "It works on each creature of its side and in its range, as that one's turn starts, for as "
        "long as its owner stands and is not hidden. By default it lasts until that one's next "
        "turn. One that only gives modifiers holds from Begin.",
        "(?:an )?aura(?: of)?",
        readers.trigger("aura"),
    ),
    Phrase(
        ("if target is flat-footed or flanked", "if target is undead", "if target has Mark"),
        "It works only on such a target: one with that condition or `kind`, or who is hurt, "
        "unhurt, "
        "flanked, flat-footed, surprised, helpless, living, a minion or a leader.",
        "(?:only )?(?:if|when|while) (?:the |its |your )?(?:target|foe|enemy|attacker) "
        "(?:(?P<has>has) |is (?P<not>not )?)(?P<terms>.+)",
        readers.read_proviso,
    ),
    Phrase((), "", r"(?:only )?(?:against|vs\.?) (?P<terms>.+)", readers.read_proviso),
    Phrase(
        ("if hurt", "while it has Rage"),
        "It works only while that is true of its user. To be hurt is to have lost half or more.",
        f"(?:only )?(?P<own>if|when|while) (?:{_YOU}(?P<has>has|have) |{_YOU_ARE}?"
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
        f"(?:tier|t) ?(?P<tier>{_NUMBER})",
        readers.read_tier,
    ),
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
        f"(?P<most>{_NUMBER}) ?)?"
        "(?P<noun>foes?|enemy|enemies|ally|allies|friends?|creatures?|targets?)",
        readers.read_aim,
    ),
    Phrase(
        (), "", f"(?P<most>{_NUMBER}) (?P<kind><kinds>)s?(?: creatures?)?", readers.read_aim_at_kind
    ),
    Phrase(
        ("60 ft", "touch range"),
        "How far it reaches on a battlefield. With no range, any distance will do. `touch` alone "
        "is a touch attack in an Earthblood line that harms, and a range in any other.",
        f"(?:range |within )?{_FEET}(?: range| away)?|touch range|range(?: of)? touch|melee range",
        readers.read_range,
    ),
    Phrase((), "", "touch", lambda found, words: [readers.Setting("touch", True)]),
    Phrase(
        ("20 ft radius", "20 ft radius around self", "30 ft cone", "60 ft line"),
        "Its area. On a battlefield it catches everyone there, unless it names foes or allies. "
        "With no battlefield it takes whichever creatures are chosen.",
        f"(?:in )?(?:an? )?{_FEET}[ -]?(?P<shape>radius|burst|spread|sphere|cone|line)"
        "(?: burst| spread| sphere)?"
        "(?P<around> (?:around|cent(?:re|ere)d on) "
        "(?:self|me|you|it|itself|(?:the |its )?(?:caster|user)))?",
        readers.read_area,
    ),
    Phrase(
        ("2 stamina", "3 vit", "costs 5 hp", "costs 1 wound", "gain 1 corruption"),
        "What it costs its user.",
        f"(?P<costs>{_PAYS})?(?P<number>{_NUMBER}) ?(?P<resource><costs>)(?: points?)?",
        readers.read_cost,
    ),
    Phrase(
        (),
        "",
        f"(?:you )?(?:gains?|takes?|costs?) (?P<number>{_NUMBER}) (?:points? of )?corruption",
        readers.read_corruption,
    ),
    Phrase(
        ("costs 1 miracle", "1 arrow", "gain 1 miracle (counter)"),
        "A cost in one of its user's counters or items, or points for a counter.",
        f"(?:{_PAYS}|(?=[0-9]+ <counters>s?(?: points?)?$))(?P<number>{_NUMBER}) "
        f"(?P<name>{_NAME})(?: points?)?",
        readers.read_own_cost,
    ),
    Phrase(
        (),
        "",
        f"(?:gains?|regains?|restores?) (?P<number>{_NUMBER}) "
        f"(?=<counters>s?$|.* counter$)(?P<name>{_NAME})(?: counter)?",
        readers.read_refill,
    ),
    Phrase(
        ("once per rest", "2 per day", "3 per fight", "once per round"),
        "How often it can be used. Uses per day and per rest both come back with a long rest.",
        f"(?P<uses>once|twice|{_NUMBER})(?: ?[x*]| times?| uses?)?(?: per | an? | each | ?/ ?)"
        "(?:long )?(?P<per>round|turn|fight|combat|encounter|rest|day)",
        readers.read_limit,
    ),
    Phrase((), "", "at[ -]will", lambda found, words: [readers.Setting("limit", None)]),
    Phrase(
        ("recharge 1d4 rounds",),
        "In a fight, it cannot be used again until so many of its user's turns have started.",
        "(?:recharges?(?: in| after)?|(?:once |usable )?every) "
        # With no unit it must be dice, since other games' "recharge 6" is a roll to be made.
        f"(?=[0-9]*d[0-9]|.*[a-z]$){_ROUNDS} ?{_ROUND}?",
        lambda found, words: [readers.Setting("recharge", readers.read_rounds(found["rounds"]))],
    ),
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
        rf"(?: with (?!(?:dis)?adv(?:antage)?\b){_WEAPON})?(?: at (?P<bonus>[+-]{_NUMBER}))?"
        f"(?: (?:with|and) {_EDGE}(?: at (?P<late_bonus>[+-]{_NUMBER}))?)?",
        readers.read_attack,
    ),
    Phrase(
        ("mind save negates", "reflex dc 19 halves", "DC 19 Reflex half", "fortitude partial"),
        "Each target saves. A passed save negates everything, halves the damage and stops the "
        "rest, or (partial) stops all but the damage. By default it halves any damage.",
        "(?:save (?:vs\\.? |against )?)?"
        f"(?:{_DC % 'before'} )?(?P<stat><saves>)(?= |$)(?: saving throw| saves?)?"
        f"(?: {_DC % 'after'})?(?: saves?)?"
        f"(?: (?:for |to )?(?P<result>half|halves|negates|partial)(?: damage)?)?"
        f"(?: {_DC % 'last'})?",
        lambda found, words: None if found[0] in words.scores else readers.read_save(found, words),
    ),
    Phrase(
        ("contested body", "contested str vs dex"),
        "Its user and each target both roll, and the rest lands only if the user's is higher.",
        r"(?:contested|opposed) (?P<own><scores>)(?: check)?(?: (?:vs\.?|against) "
        r"(?P<theirs><scores>))?",
        readers.read_contest,
    ),
    Phrase(
        ("dc 15", "dc from con"),
        "Earthblood: the save's DC. From a score it is 10 + half the user's level + that modifier. "
        "With none given, Bloodcraft uses VIT, and anything else the user's highest score.",
        f"(?:save )?dc ?(?:(?:from |based on )?(?P<score><scores>)|(?P<number>{_NUMBER}))",
        lambda found, words: [readers.read_dc(found["score"] or found["number"], words)],
    ),
    Phrase(
        ("body",),
        "KING: the stat of a deed's check.",
        "(?P<score><scores>)(?: check)?",
        lambda found, words: [readers.Setting("check", readers.read_word(found["score"], words))],
    ),
    Phrase(
        ("3 rounds", "1d4 rounds"),
        "How long its conditions and modifiers last.",
        f"(?:for |lasts )?(?:up to )?{_ROUNDS} ?{_ROUND}",
        lambda found, words: [Duration(readers.read_rounds(found["rounds"]))],
    ),
    Phrase(
        ("1 min", "2 hours"),
        "The same, by the clock. A minute is 10 rounds.",
        f"(?:for |lasts )?(?:up to )?(?P<time>{_NUMBER} ?(?:m|mins?|minutes?|h|hrs?|hours?|days?))",
        readers.read_time,
    ),
    Phrase(
        tuple(_UNTIL),
        "The same, until a moment. Next turn is the start of the target's. With no duration, an "
        "instant Maneuver lasts this round, what works when hit lasts for this attack, and "
        "anything else lasts until it is removed.",
        "(?:for |against )?(?:this|that) attack"
        "|(?:for )?this round|until (?:the )?(?:start of )?(?:your |its |their |my )?next turn"
        "|until (?:the )?(?:(?:fight|combat) ends|end of (?:the )?(?:fight|combat))"
        "|until (?:the )?end of (?:your |its |their |my )?next turn"
        "|for (?:the rest of )?(?:the|this) (?:fight|combat|encounter)"
        "|until (?:an? )?(?:long )?rest|until removed",
        readers.read_until,
    ),
    Phrase(
        ("save ends",),
        "The target repeats the line's save as each of its turns ends, and a pass ends it.",
        "(?:(?P<stat><saves>) )?save ends",
        readers.read_save_ends,
    ),
    Phrase(
        ("concentration",),
        "It ends when its user concentrates on something else, can no longer act, or is hurt and "
        "fails to keep it. Removing its user's condition, such as Concentrating on Hold, ends it.",
        "concentration|while (?:you )?concentrat(?:e|ing)",
        readers.ending("concentration"),
    ),
    Phrase(
        ("until damaged", "next attack"),
        "It ends when the target takes harm, or with the next attack that it bears on.",
        f"(?:or )?until (?:{_YOU_ARE}?(?:damaged|wounded|hurt)|(?:it|they|you) takes? "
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
        ("then fatigued", "then stunned for 1 round"),
        "The condition that follows when it ends.",
        f"(?:then|afterwards) (?:becomes? )?(?P<name>{_WORDS}?)(?: (?:for )?"
        f"(?P<rounds>{_NUMBER}) ?(?P<unit>{_ROUND}|min(?:ute)?s?))?",
        readers.read_then,
    ),
    Phrase(
        ("stacks", "stacks 3 times"),
        "Each use adds its numbers to the last, up to five times unless it says otherwise.",
        f"(?:stacks|stacking|cumulative)(?: (?:up to )?(?P<most>{_NUMBER})(?: times)?)?",
        readers.read_stacks,
    ),
    Phrase(
        ("called Bleeding",),
        "The name of what it leaves, in place of the ability's own.",
        "called (?P<name>.+)",
        lambda found, words: [readers.Setting("called", read_name(found["name"]).title())],
    ),
    Phrase(
        ("drain 2 stamina",),
        "The target loses points of a pool.",
        f"(?:drains?|loses?|burns?) {_AMOUNT} (?P<pool><costs>)(?: points?)?",
        readers.read_drain,
    ),
    Phrase(
        (),
        "",
        f"(?:deals? )?{_AMOUNT} (?P<pool>stamina|vigou?r|fate) (?:<units>|drain)",
        readers.read_drain,
    ),
    Phrase(
        ("1d6 str damage", "1 negative level"),
        "Earthblood: they add up, and heal by 1 a night. A score at 0 leaves its owner helpless. "
        "Each negative level is -1 to attacks, saves and checks, and as many as its level fell it.",
        f"(?:deals? )?{_AMOUNT} (?:(?:points? of )?(?P<sapped><scores>) (?:damage|drain)"
        "|negative levels?)",
        readers.read_sap,
    ),
    Phrase(
        ("1 extra attack",),
        "With a duration, so many more in each Attack action, or in Earthblood each full attack. "
        "With none, so many more at once, on its user's own turn.",
        f"(?:an |(?P<count>{_NUMBER}) )?(?:extra|additional|more) attacks?",
        readers.read_strike_again,
    ),
    Phrase(
        ("summon 2 Wolf",),
        "Ready-made creatures, or saved ones whose role is ally, join its user for as long as it "
        "lasts. A foe can summon any saved creature.",
        f"(?:summons?|conjures?) (?:an? |(?P<amount>{_ROLL}) )?(?P<name>{_NAME})",
        readers.read_summon,
    ),
    Phrase(
        ("20% miss chance", "evasion", "must attack me"),
        "So many hits on the target miss after all. With evasion, a passed save that would halve "
        "damage stops all of it. The last binds the target's turn to its user.",
        f"(?P<percent>{_NUMBER}) ?% (?:miss chance|concealment)|(?P<total>total )?concealment",
        readers.read_miss_chance,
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
        f"(?:dr|damage reduction) (?P<number>{_NUMBER})(?: ?/ ?(?P<passed_by>[a-z -]*))?",
        readers.read_reduction,
    ),
    Phrase(
        (),
        "",
        "half (?:the )?damage|halves? (?:the )?(?:damage|wounds)"
        f"|reduces? (?:the )?damage by (?P<number>{_NUMBER})",
        readers.read_lessen,
    ),
    Phrase(
        ("2 cold wounds", "1 wound per tier", "6d10 fire", "2d6+str damage", "1d6 fire each round"),
        "Damage, rolled once for all the targets. With “each round” it comes as each of the "
        "target's turns starts instead. In KING, “per tier” multiplies it, or healing, by the tier "
        "at which it is used.",
        f"{_DEALS}(?: {_TYPE})??(?: (?P<unit><units>))?{_EACH_ROUND}",
        readers.read_harm,
    ),
    Phrase((), "", f"{_DEALS} (?P<unit><units>) of {_TYPE}{_EACH_ROUND}", readers.read_harm),
    Phrase(
        ("heal 1 wound", "heal 1d8+3", "restore 1 vigor", "1d10 temporary hp", "heal 2 each round"),
        "Healing, or points of another pool.",
        "(?P<verb>(?:heals?|recovers?|cures?|restores?|regains?|gains?|grants?"
        f"|removes?) )?{_AMOUNT}"
        f"(?: ?(?P<pool><pools>))?{_EACH_ROUND}",
        readers.read_restore,
    ),
    Phrase((), "", f"fast healing {_AMOUNT}", readers.read_fast_healing),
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
        f"(?P<sign>[+-]){_FEET}(?: (?:to |of )?(?:speed|movement))",
        readers.read_speed,
    ),
    Phrase((), "", f"(?:speed|movement) (?P<sign>[+-]){_FEET}", readers.read_speed),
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
        rf"(?:(?P<by>[+-]{_ADDEND}) ?|(?:\+|adds? (?:your )?)(?P<score><scores>|level)"
        r"(?: mod(?:ifier)?)? )"
        "(?:(?P<kind><bonuses>|dodge|circumstance) )?(?:bonus |penalty )?(?:to |on )?"
        f"(?:all )?(?P<what>{_WORDS})",
        readers.read_modify,
    ),
    Phrase((), "", f"(?P<what>{_WORDS}?) ?(?P<by>[+-]{_ADDEND})", readers.read_modify),
    Phrase(
        ("advantage on attacks", "disadvantage on saves"),
        "Advantage or disadvantage on attacks, checks or saves.",
        f"{_EDGE} (?:on |to )?(?P<what>{_WORDS})",
        readers.read_edge,
    ),
    Phrase((), "", _EDGE, readers.read_bare_edge),
    Phrase((), "", f"(?!attackers)(?P<what>{_WORDS}?) {_EDGE}", readers.read_edge),
    Phrase(
        ("attackers have disadvantage",),
        "Advantage or disadvantage for whoever attacks the target.",
        f"attackers (?:have |get )?{_EDGE}",
        readers.read_attackers,
    ),
    Phrase(
        ("resist slashing", "resist fire 10", "immune poison", "vulnerable cold"),
        "A defence against a type of damage, or against `physical` or `all`. In Earthblood a "
        "resistance has a number. One can also be immune to a condition.",
        f"{_DEFENCE}(?: to)?(?: (?P<first>{_NUMBER}))? {_TYPE}(?: <units>)?"
        f"(?: (?P<number>{_NUMBER}))?",
        readers.read_defend,
    ),
    Phrase(
        (),
        "",
        f"(?:(?P<first>{_NUMBER}) )?(?P<type><types>) {_DEFENCE}(?: (?P<number>{_NUMBER}))?",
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
        f"(?:ends?|removes?|cures?) (?!(?:on|of|in|an?|all|any|every) )(?P<name>{_NAME})",
        readers.read_cure,
    ),
    Phrase(
        ("sickened", "becomes fatigued"),
        "Any of the game's own conditions. In a line that also ends something, it needs “becomes”.",
        f"(?:becomes? |is )?(?P<name>{_WORDS})",
        readers.read_afflict,
    ),
    Phrase((), "", "stabili[sz]es?", lambda found, words: [tree.Cure(tree.DYING)]),
)


def _either(known: Iterable[str], words: Vocabulary) -> str:
    known = set(known)
    spelled = known | {other for other, word in words.spellings.items() if word in known}
    return f"(?:{'|'.join(map(re.escape, sorted(spelled, key=lambda word: (-len(word), word))))})"


@cache
def patterns(words: Vocabulary) -> list[tuple[re.Pattern[str], Phrase]]:
    """Each phrase, with this game's words in it."""
    lists = {
        "timings": words.timings,
        "saves": words.saves,
        "scores": words.scores,
        "costs": words.costs,
        "pools": words.pools,
        "types": words.damage_types,
        "kinds": KINDS,
        "bonuses": BONUSES,
        "counters": COUNTERS,
        "units": {*words.unit, "damage", "dmg"},
    }

    def filled(pattern: str) -> str:
        return re.sub(r"(?<!\?P)<(\w+)>", lambda name: _either(lists[name[1]], words), pattern)

    return [(re.compile(filled(phrase.pattern)), phrase) for phrase in PHRASES]
