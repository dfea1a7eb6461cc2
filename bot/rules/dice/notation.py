"""Dice notation to a tree."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from bot.rules.dice.labels import advice_on, looks_like_notation, looks_like_other_notation
from bot.rules.dice.modifiers import can_succeed, checked, with_edge
from bot.rules.dice.tree import Chain, Match, Negative, Node, Number, Roll, Tagged, Throw, throws
from bot.text import limits
from bot.text.cleaning import PUNCTUATION, clean
from bot.text.names import HINT, exact, nearest, read_name
from bot.text.refusal import Refusal
from bot.text.wording import quote


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(f" ?(?:{pattern})", re.IGNORECASE)


_END = r"(?![^\W\d])"  # Not the start of a longer word.
_SIGN = r"(?:[<>] ?=|=[<>]|==|[<>=≥≤])"
_FACE = rf"(?: ?(?P<sign>{_SIGN}))? ?(?P<face>[0-9]+)"
_DIE = r"d ?(?:[0-9]+|%|f(?=ro|rr|mi|ma|k|d[hl0-9]|[^a-z]|$))"
_REPEAT = _token(rf"([0-9]+)(?: ?# ?| (?=[0-9]+ ?{_DIE})| ?x ?(?![0-9 ]+(?:$|[-+*/;])))")
_THROW = _token(rf"([0-9]*) ?({_DIE})")
_NUMBER = _token("[0-9]+")
WORD = r"[^\W\d](?:\w|[^\x00-\x7f≥≤])*"  # `\w` leaves out the vowel signs of many scripts.
_WORD = _token(WORD)
_REPEAT_OF_WORD = _token(rf"([0-9]+) (?=(?!x ?[0-9(]|x )({WORD}))")
_TAG = _token(r"\[([^\[\]]*)\]")
_PLUS = _token("[-+]")
_TIMES = _token(rf"[*/]|x(?= ?(?:[0-9(]|{_DIE}))")
_OPEN, _CLOSE, _SEMICOLON = _token(r"\("), _token(r"\)"), _token(";")
_REROLL = _token(rf"(?P<how>ro|rr){_FACE}")
# An "e" or "!" that is set apart and followed by words belongs to a comment.
_MORE_NOTATION = r"(?= ?(?:$|[-+*/;)\[#<>=≥≤]|[kdt][hl]? ?[0-9])|[0-9])"
_EXPLODE = _token(
    rf"(?P<how>e(?= ?[0-9])|(?<! )(?:!!?|e(?= ))|(?:!!?|e){_MORE_NOTATION})"
    rf"(?:(?: ?(?P<sign>{_SIGN}) ?|(?<=e) )?(?P<face>[0-9]+))?"
)
_BOUND = _token(r"(mi|ma)[nx]? ?([0-9]+)")
_KEEP = _token(
    r"(?P<how>[kdp][hl]|k|(?<! )d|d(?= ?1(?![0-9])))"
    rf"(?: ?(?P<count>[0-9]+)|(?<! d){_END})"
)
_TARGET = _token(rf"t{_FACE}")
_COMPARISON = _token(rf"(?P<sign>{_SIGN}) ?(?P<face>-?[0-9]+)")
_VERSUS = _token(rf"(?:vs\.?(?: ?(?:dc|ac))?|dc)(?: ?(?P<sign>{_SIGN}))? ?(?P<face>-?[0-9]+)")
_EDGE = _token(r"\(?(?:with )?(adv|dis)(?:advantage|adv|antage)?\b\)?")
_MARK = _token("[#!]")
_COMMENT = _token(rf"(?:(?!; ?(?:[0-9]+ ?[x# ] ?)?\(*[0-9]* ?{_DIE}).)*")
_SIGNS = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}
_KEEPS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh"}

# Macros that use macros could otherwise grow a roll without end.
EXPANDED_CHARACTERS = 2_000
MACRO_DEPTH = 5
MACRO_USES = 50

Macros = Mapping[str, str]


class UnknownWord(Refusal):
    def __init__(self, word: str, hint: str) -> None:
        super().__init__(f"{quote(word)} is neither dice nor one of your macros. {hint}")
        self.word = word


def parse(text: str, macros: Macros | None = None) -> tuple[Roll, ...]:
    """The rolls that the text asks for, or a refusal that names what is wrong with it."""
    if len(text) > limits.ROLL_CHARACTERS:
        raise Refusal(f"A roll can have at most {limits.ROLL_CHARACTERS} characters.")
    if not macros:
        return _parse_plain(text)
    # Discord may send a suggestion's whole label, whose hint is the start of a macro's dice.
    typed, _, hint = text.partition(HINT)
    is_label = hint and any(dice.startswith(hint.rstrip("…")) for dice in macros.values())
    return _Parser(typed if is_label else text, macros).rolls()


@lru_cache(maxsize=512)  # Most rolls have been typed before, and parsing is most of their cost.
def _parse_plain(text: str) -> tuple[Roll, ...]:
    return _Parser(text, {}).rolls()


def macros_used(dice: str, names: Iterable[str]) -> set[str]:
    """Those that a stored macro names, without following them. Faulty notation is refused."""
    parser = _Parser(dice, dict.fromkeys(names, "d20"), is_stored=True)
    parser.rolls()
    return set(parser.expanded)


def read_macro_name(text: str) -> str:
    name = read_name(text)
    if not _WORD.fullmatch(name.translate(PUNCTUATION)):
        raise Refusal("A macro's name is one word that starts with a letter, such as sneak_attack.")
    if _THROW.match(name):
        raise Refusal(f"{quote(name)} would be read as dice. Choose another name.")
    return name


def _number(digits: str) -> int:
    if abs(int(digits)) > limits.NUMBER:
        raise Refusal(f"A number in a roll can be at most {limits.NUMBER:,}.")
    return int(digits)


def _match(found: re.Match[str], default: str = "=") -> Match:
    sign = (found["sign"] or default).replace(" ", "")
    return Match(_SIGNS.get(sign, sign), _number(found["face"]))


class _Parser:
    def __init__(self, text: str, macros: Macros, *, is_stored: bool = False) -> None:
        # A phone may add a full stop. In a marked comment it is kept.
        self.typed = re.sub(r"^([^#!]*[\w)])\.$", r"\1", clean(text))
        # Spaced like "3x d20", a phone's times sign repeats too.
        self.text = re.sub(r"(?<=^\d)×(?= )|(?<=^\d\d)×(?= )", "x", self.typed).translate(
            PUNCTUATION
        )
        self.macros = macros
        self.names = {name: name for name in macros}
        self.is_stored = is_stored  # A saved macro keeps any label that it was once allowed.
        self.within: tuple[str, ...] = ()  # The macros that this text is the inside of.
        self.expanded: list[str] = []  # Every use of a macro so far, at any depth.
        self.at = 0
        self.depth = 0
        self.used: list[tuple[Roll, ...]] = []

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if found := token.match(self.text, self.at):
            self.at = found.end()
        return found

    def stuck(self, wanted: str) -> Refusal:
        rest = self.typed[self.at :]
        where = f"at {quote(rest)}" if rest else "at the end"
        return Refusal(f"I expected {wanted} {where}. Try d20+5, and put a comment after a #.")

    def rolls(self) -> tuple[Roll, ...]:
        rolls = self.roll()
        while self.take(_SEMICOLON) and self.at < len(self.text):
            rolls += self.roll()
        if sum(roll.repeats for roll in rolls) > limits.REPEATS:
            raise Refusal(f"One roll can have at most {limits.REPEATS} repeats.")
        dice = sum(r.repeats * throw.count for r in rolls for throw in throws(r.expression))
        if dice > limits.DICE:
            raise Refusal(f"One roll can have at most {limits.DICE:,} dice; that has {dice:,}.")
        return rolls

    def roll(self) -> tuple[Roll, ...]:
        self.used = []
        repeat = self.repeat()
        if repeat and int(repeat[1]) == 0:
            raise Refusal("A roll cannot be repeated 0 times.")
        written = self.sum()
        test, edge = self.tail(written)
        comment = self.comment(written)
        several = next((rolls for rolls in self.used if len(rolls) > 1), None)
        if several and (written is not several[0].expression or test or edge):
            raise Refusal("A macro that holds several rolls must stand alone.")
        # A macro brings its own test, comment and repeats, unless they are given again.
        bases = several or [replace(self.used[0][0], expression=written)] if self.used else []
        return tuple(
            Roll(
                with_edge(base.expression, edge) if edge else base.expression,
                test or base.test,
                comment or base.comment,
                base.repeats * (int(repeat[1]) if repeat else 1),
            )
            for base in bases or [Roll(written)]
        )

    def repeat(self) -> re.Match[str] | None:
        found = _REPEAT_OF_WORD.match(self.text, self.at)
        if found and exact(found[2], self.names):
            return self.take(_REPEAT_OF_WORD)
        return self.take(_REPEAT)

    def tail(self, written: Node) -> tuple[Match | None, str]:
        test, edges = None, set()
        while True:
            if found := self.take(_EDGE):
                edges.add(found[1].lower())
            elif not test and (found := self.take(_VERSUS)):
                test = _match(found, ">=")
            elif not test and (found := self.take(_COMPARISON) or self.take(_TARGET)):
                if any(throw.succeed for throw in throws(written)):
                    raise Refusal(
                        "Two comparisons are unclear. Count dice with t5; test with vs 2."
                    )
                test = _match(found, ">=")
            else:
                return test, edges.pop() if len(edges) == 1 else ""

    def comment(self, written: Node) -> str:
        if self.at == len(self.text) or _SEMICOLON.match(self.text, self.at):
            return ""
        marked, start = self.take(_MARK), self.at
        self.take(_COMMENT)
        if not marked:
            self.check_label(self.text[start : self.at], written)
        return self.typed[start : self.at].strip()

    def check_label(self, words: str, written: Node) -> None:
        advice = advice_on(words)
        is_foreign = not self.is_stored and looks_like_other_notation(words.strip())
        if words[0] != " " or looks_like_notation(words.strip()) or is_foreign:
            raise Refusal(f"I could not read {quote(words)} as part of the roll. {advice}")
        if not self.is_stored and not any(throws(written)):
            raise Refusal(f"That rolls no dice: {quote(words)} is not dice, such as 2d6. {advice}")

    def sum(self) -> Node:
        first, rest = self.product(opens=True), []
        while sign := self.take(_PLUS):
            rest.append((sign[0].strip(), self.product()))
        return Chain(first, tuple(rest)) if rest else first

    def product(self, *, opens: bool = False) -> Node:
        first, rest = self.signed(opens=opens), []
        while sign := self.take(_TIMES):
            rest.append(("/" if "/" in sign[0] else "*", self.signed()))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self, *, opens: bool = False) -> Node:
        minuses = 0
        while sign := self.take(_PLUS):
            minuses += "-" in sign[0]
        if minuses > 1:
            raise self.stuck("one minus sign, not several,")
        node = self.atom(opens=opens and not minuses)
        if tag := self.take(_TAG):
            node = Tagged(node, self.typed[tag.start(1) : tag.end(1)].strip())
        return Negative(node) if minuses else node

    def atom(self, *, opens: bool) -> Node:
        if found := self.take(_THROW):
            return self.throw(found, opens=opens)
        if found := self.take(_NUMBER):
            return Number(_number(found[0]))
        if self.take(_OPEN):
            self.depth += 1
            if self.depth > limits.BRACKETS:
                raise Refusal(f"Brackets can go at most {limits.BRACKETS} deep.")
            node = self.sum()
            if not self.take(_CLOSE):
                raise self.stuck("a closing bracket")
            self.depth -= 1
            return node
        if found := self.take(_WORD):
            return self.macro(found[0].strip())
        raise self.stuck("dice or a number")

    def macro(self, word: str) -> Node:
        if not (name := exact(word, self.names)):
            guess = nearest(word, self.macros)
            hint = f"Did you mean {guess}?" if guess else "Try d20+5, and put a comment after a #."
            raise UnknownWord(word, f"{self.within[-1]} uses it." if self.within else hint)
        if name in self.within:
            raise Refusal(f"Those macros go in a circle: {' uses '.join([*self.within, name])}.")
        if len(self.within) >= MACRO_DEPTH:
            raise Refusal(f"Macros can use one another at most {MACRO_DEPTH} deep.")
        self.expanded.append(name)
        characters = sum(len(self.macros[each]) for each in self.expanded)
        if len(self.expanded) > MACRO_USES or characters > EXPANDED_CHARACTERS:
            raise Refusal(
                f"One roll can use macros at most {MACRO_USES} times, "
                f"and {EXPANDED_CHARACTERS:,} characters of them in all."
            )
        inner = _Parser(self.macros[name], self.macros, is_stored=True)
        inner.within, inner.expanded = (*self.within, name), self.expanded
        self.used.append(inner.rolls())
        return self.used[-1][0].expression

    def throw(self, found: re.Match[str], *, opens: bool) -> Throw:
        die = found[2][1:].strip().lower()
        count, sides = int(found[1] or 1), {"%": 100, "f": 3}.get(die) or int(die)
        if not 1 <= count <= limits.DICE:
            raise Refusal(f"One roll can have from 1 to {limits.DICE:,} dice; that has {count:,}.")
        if not 1 <= sides <= limits.SIDES:
            raise Refusal(f"A die can have from 1 to {limits.SIDES:,} sides.")
        bare = throw = Throw(count, sides, fudge=die == "f")
        while change := self.modifier(throw, opens=opens):
            name, changed = change
            if getattr(throw, name) != getattr(bare, name):
                raise Refusal(f"{throw} already has a rule of that kind. Give each only once.")
            throw = changed
        return checked(throw)

    def modifier(self, throw: Throw, *, opens: bool) -> tuple[str, Throw] | None:
        """The field that the next modifier sets, and the throw with it."""
        if found := self.take(_REROLL):
            once = found["how"].lower() == "ro"
            return "reroll", replace(throw, reroll=_match(found), reroll_once=once)
        if found := self.take(_EXPLODE):
            on = _match(found) if found["face"] else Match("=", throw.faces[-1])
            if found["sign"] and on.number not in throw.faces and not on.count(throw.faces):
                self.at, on = found.end("how"), Match("=", throw.faces[-1])  # It tests the total.
            return "explode", replace(throw, explode=on, compound=found["how"] == "!!")
        if found := self.take(_BOUND):
            if found[1].lower() == "mi":
                return "lowest", replace(throw, lowest=_number(found[2]))
            return "highest", replace(throw, highest=_number(found[2]))
        if found := self.take(_KEEP):
            how = found["how"].lower()
            return "keep", replace(throw, keep=(_KEEPS.get(how, how), int(found["count"] or 1)))
        found = _TARGET.match(self.text, self.at)
        if found and can_succeed(throw, _match(found, ">=")):  # Or else it tests the total.
            self.at = found.end()
            return "succeed", replace(throw, succeed=_match(found, ">="))
        found = _COMPARISON.match(self.text, self.at)
        # After arithmetic, or with a number that is no face, a comparison tests the total.
        if opens and found and not throw.succeed and _match(found).number in throw.faces:
            self.at = found.end()
            if throw.count == 1 and _PLUS.match(self.text, self.at):
                raise Refusal("Put the bonus before the comparison, as in d20+5>=10.")
            return "succeed", replace(throw, succeed=_match(found))
        return None
