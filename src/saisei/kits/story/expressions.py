"""The language of `when` and `set`. Text becomes a tree, and the tree becomes closures."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import prod
from typing import Any, NamedTuple, TypeAlias

from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.problems import Mistake, quoted

LONGEST_TEXT, DEEPEST_NESTING = 2000, 30
LARGEST_VALUE = 999_999_999


@dataclass(frozen=True)
class Quotation:
    """Text in quotation marks."""

    text: str


Flags: TypeAlias = dict[str, Any]  # whole numbers, and text
# A number, a flag's name, text, or an operator and then its operands. See `_compiled`.
Tree: TypeAlias = int | str | Quotation | tuple[Any, ...]

NAME = r"[^\W\d][\w.・]*"
_TOKEN = re.compile(rf"[^\S\n]*(\d[\w.]*|{NAME}|[-+=!<>]=|<>|=[<>]|&&|\|\||\S|\n)")
_QUOTED = re.compile(r'("[^"\n]*"|＂[^＂\n]*＂|[“„][^“”\n]*[“”]|「[^」\n]*」|«[^»\n]*»)')
_SIGNS = str.maketrans(
    {"≧": ">=", "≥": ">=", "≦": "<=", "≤": "<=", "≠": "!=", "×": "*", "−": "-", "–": "-", "、": ","}
)
# A Japanese keyboard's minus key types a long-vowel mark, which only kana can take.
_MARK_AS_MINUS = re.compile(r"(?<![\w.・])ー|(?<![ぁ-ヿ])ー(?==)")
_SPELLINGS = {"<>": "!=", "true": "1", "false": "0", ",": ";", "\n": ";"}
_ADVICE = {"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "=>": ">=", "=<": "<="}
KEYWORDS = ("and", "or", "not", "true", "false", "goto")
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    **{"==": operator.eq, "!=": operator.ne, "<": operator.lt},
    **{"<=": operator.le, ">": operator.gt, ">=": operator.ge},
}


class Expression(NamedTuple):
    """A parsed expression. Calling `value` changes nothing."""

    tree: Tree
    reads: frozenset[str]
    value: Callable[[Flags], Any]


class Assignment(NamedTuple):
    """`flag = expression`, or with `sign` 1 or -1, `+=` or `-=`."""

    flag: str
    sign: int
    expression: Expression


Effect: TypeAlias = tuple[Assignment, ...]


def apply(effect: Effect, flags: Flags) -> None:
    """Make assignments from left to right. A flag stops at the largest value, either way."""
    for flag, sign, expression in effect:
        value = expression.value(flags)
        if type(value) is str:
            flags[flag] = value
            continue
        value = flags[flag] + sign * value if sign else +value
        if not -LARGEST_VALUE <= value <= LARGEST_VALUE:
            value = LARGEST_VALUE if value > 0 else -LARGEST_VALUE
        flags[flag] = value


def parse_condition(text: str) -> Expression:
    """Read a `when`. A single `=` compares here, as it does in a spreadsheet's formula."""
    parser = _Parser(text, {"=": "==", "\n": ""})
    expression = parser.expression()
    parser.expect("", "Join conditions with `and` or `or`.")
    return expression


def parse_effect(text: str) -> Effect:
    """Read a `set`: assignments, with a semicolon, a comma or a new line between them."""
    parser, assignments = _Parser(text, {}), []
    while parser.token:
        if not parser.take(";"):
            assignments.append(parser.assignment())
            if parser.token:
                parser.expect(";", "Put ; between assignments, and compare with ==.")
    return tuple(assignments)


def flag_name(text: str) -> str:
    """Return a flag's name as expressions spell it."""
    name = folded(text)
    if not re.fullmatch(NAME, name) or name in KEYWORDS or len(name) > 100:
        raise Mistake(
            f"{quoted(text)} cannot name a flag. Use letters, digits and _, with a letter first."
        )
    return name


def branches(tree: Tree) -> Iterator[Tree]:
    """Yield a tree and everything in it."""
    yield tree
    if isinstance(tree, tuple):
        for each in tree[1:]:
            yield from branches(each)


def _small(text: str) -> str:
    """Fold letters, and keep the new lines that part assignments."""
    return "\n".join(map(folded, text.split("\n")))


class _Parser:
    def __init__(self, text: str, spellings: dict[str, str]) -> None:
        if len(text) > LONGEST_TEXT:
            raise Mistake(f"It is too long: the limit is {LONGEST_TEXT:,} characters.")
        self.text, spellings = text, _SPELLINGS | spellings
        found = []
        for number, part in enumerate(_QUOTED.split(text)):
            if number % 2:
                found.append(f'"{part[1:-1].strip()}"')
            else:
                found += _TOKEN.findall(_MARK_AS_MINUS.sub("-", _small(part)).translate(_SIGNS))
        self.rest = ["", *filter(None, (spellings.get(each, each) for each in reversed(found)))]
        self.depth = 0

    @property
    def token(self) -> str:
        return self.rest[-1]

    def take(self, *wanted: str) -> str:
        return self.rest.pop() if self.token in wanted else ""

    def expect(self, wanted: str, advice: str) -> None:
        if self.token != wanted:
            raise self.mistake(advice)
        if wanted:
            self.rest.pop()

    def mistake(self, advice: str) -> Mistake:
        if self.token in _ADVICE:
            advice = f"Write `{_ADVICE[self.token]}`."
        elif self.token in ("/", "%", "÷"):
            advice = "There is no division. Multiply the other side instead."
        elif self.token in ("'", "‘", '"'):
            advice = 'Text stands between double quotation marks, as in `hero = "Mio"`.'
        what = f"has {quoted(self.token)} out of place" if self.token else "ends too soon"
        return Mistake(f"{quoted(self.text)} {what}. {advice}")

    def assignment(self) -> Assignment:
        if not re.fullmatch(NAME, self.token):
            raise self.mistake("Start with a flag, as in `trust += 1`.")
        flag = flag_name(self.rest.pop())
        if flag == "choice":
            raise Mistake("`choice` is set by picking an option. Use a flag of your own.")
        if not (sign := self.take("=", "+=", "-=")):
            raise self.mistake(f"Write `{flag} = 1`, `{flag} += 1` or `{flag} -= 1`.")
        return Assignment(flag, {"=": 0, "+=": 1, "-=": -1}[sign], self.expression())

    def expression(self) -> Expression:
        tree = self.either()
        reads = frozenset(each for each in branches(tree) if isinstance(each, str))
        return Expression(tree, reads, _compiled(tree))

    def nested(self, part: Callable[[], Tree]) -> Tree:
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            raise Mistake(f"It is nested too deeply: the limit is {DEEPEST_NESTING} levels.")
        tree = part()
        self.depth -= 1
        return tree

    def joined(self, sign: str, part: Callable[[], Tree]) -> Tree:
        parts = [part()]
        while self.take(sign):
            parts.append(part())
        return (sign, *parts) if len(parts) > 1 else parts[0]

    def either(self) -> Tree:
        return self.joined("or", lambda: self.joined("and", self.negation))

    def negation(self) -> Tree:
        return ("not", self.nested(self.negation)) if self.take("not") else self.comparison()

    def comparison(self) -> Tree:
        left = self.sum()
        pairs: list[Tree] = []
        while sign := self.take(*COMPARISONS):
            if pairs and isinstance(left, tuple):  # it is used twice, so nesting would double it
                raise Mistake("The middle of `1 < a < 3` must be one flag. Use `and`.")
            right = self.sum()
            pairs.append((sign, left, right))
            left = right
        return ("and", *pairs) if len(pairs) > 1 else pairs[0] if pairs else left

    def sum(self) -> Tree:
        terms = [self.joined("*", self.atom)]
        while sign := self.take("+", "-"):
            term = self.joined("*", self.atom)
            terms.append(term if sign == "+" else ("-", term))
        return ("+", *terms) if len(terms) > 1 else terms[0]

    def atom(self) -> Tree:
        if sign := self.take("-", "+"):
            inner = self.nested(self.atom)
            return inner if sign == "+" else -inner if isinstance(inner, int) else ("-", inner)
        if self.take("("):
            inner = self.nested(self.either)
            self.expect(")", "Close the bracket.")
            return inner
        if len(self.token) > 1 and self.token[0] == '"':
            return Quotation(self.rest.pop()[1:-1])
        if self.token[:1].isdecimal():
            if not (number := re.fullmatch(r"(\d{1,9})(\.00?)?", self.token)):
                raise self.mistake("A number is whole, and has at most 9 digits.")
            self.rest.pop()
            return int(number[1])
        if self.token in KEYWORDS or not re.fullmatch(NAME, self.token):
            raise self.mistake("A number or a flag belongs there.")
        return flag_name(self.rest.pop())


def _comparable(value: Any) -> Any:
    return folded(value) if type(value) is str else value


def _compiled(tree: Tree) -> Callable[[Flags], Any]:
    if isinstance(tree, Quotation):
        return lambda flags: tree.text
    if isinstance(tree, int):
        return lambda flags: tree
    if isinstance(tree, str):
        return operator.itemgetter(tree)
    sign, parts = tree[0], [*map(_compiled, tree[1:])]
    first, last = parts[0], parts[-1]
    if compare := COMPARISONS.get(sign):
        if isinstance(name := tree[1], str) and isinstance(number := tree[2], int):
            return lambda flags: compare(flags[name], number)
        if sign in ("==", "!="):
            return lambda flags: compare(_comparable(first(flags)), _comparable(last(flags)))
        return lambda flags: compare(first(flags), last(flags))
    if sign == "not":
        return lambda flags: not first(flags)
    if sign == "-":
        return lambda flags: -first(flags)
    if sign == "+":
        return lambda flags: sum([each(flags) for each in parts])
    if sign == "*":
        return lambda flags: prod([each(flags) for each in parts])
    deciding = sign == "or"

    def logic(flags: Flags) -> int:
        for each in parts:
            if bool(each(flags)) is deciding:
                return deciding
        return not deciding

    return logic
