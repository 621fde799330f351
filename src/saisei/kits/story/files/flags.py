"""Follows how a story uses its flags: which exist, which hold text, and what is worth typing."""

import re
from collections.abc import Iterable
from itertools import count, islice

from saisei.inner import suggestion
from saisei.kits.story.expressions import Effect, Expression, Flags, Quotation, Tree, branches
from saisei.kits.story.files.cells import parse_default
from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.lines import shown_flags
from saisei.kits.story.files.problems import Mistake, Problems, quoted
from saisei.kits.story.files.tables import Record
from saisei.kits.story.steps import LONGEST_ANSWER, Words

_RENPY_TAGS = ("b", "i", "w", "p", "nw", "fast")


class FlagUses:
    """A flag holds text if it is asked for or meets text in a rule, and otherwise a number."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.declared: dict[str, Record] | None = None
        self.used: set[str] = set()
        self.shown: set[str] = set()
        self.texts: set[str] = set()
        self._rules: list[tuple[Tree, str]] = []  # an assignment counts as a comparison
        self._read: set[str] = set()
        self._quotations: dict[str, str] = {}
        self._pairs: list[tuple[str, str]] = []  # of flags that hold the same kind of value

    def test(self, conditions: Iterable[Expression], where: str) -> None:
        """Note some conditions."""
        for each in conditions:
            self._note(each.tree, each.reads, where)
            self._read |= each.reads

    def assign(self, effect: Effect, where: str) -> None:
        """Note some assignments."""
        for flag, sign, (tree, reads, _) in effect:
            self._note(("+" if sign else "==", flag, tree), {flag, *reads}, where)
            self._read |= reads

    def give(self, flag: str, where: str, *, is_text: bool = False) -> None:
        """Note a flag that gets a result."""
        if flag:
            self._note(("==", flag, Quotation("") if is_text else 0), {flag}, where)

    def defaults(self) -> Flags:
        """Settle each flag's kind, report the rules that mix kinds, and return the first values."""
        while mixed := [p for p in self._pairs if (p[0] in self.texts) != (p[1] in self.texts)]:
            self.texts.update(*mixed)
        self.texts.discard("choice")
        for tree, where in self._rules:
            with self.problems.at(where):
                self._check(tree, as_truth=True)
        found: Flags = {name: "" if name in self.texts else 0 for name in sorted(self.used)}
        for name, record in (self.declared or {}).items():
            cell = record.text("default")
            is_wordy = re.fullmatch(r"\D+", cell) and folded(cell) not in ("true", "false")
            found[name] = 0
            with self.problems.at(record.where("default")):
                if name in self.texts or (is_wordy and name not in self.used):
                    found[name] = text = re.sub(
                        r'^["“「](.*)["”」]$',
                        r"\1",
                        " ".join(re.sub(r"[\x00-\x1f]", " ", cell).split()),
                    )
                    self._quotations.setdefault(folded(text), text)
                else:
                    found[name] = parse_default(cell)
        return found | {"choice": 0}

    def show(self, words: Iterable[Words], file: str, defaults: Flags) -> None:
        """Note the flags in some lines, and the names in braces that are no flag's."""
        for each in words:
            for name in shown_flags(each.speaker + each.text):
                self.shown.add(folded(name))
                if folded(name) not in defaults:
                    self.problems.slip(f"{file}, line {each.line}", unknown_flag(name, defaults))

    def answers(self, flag: str) -> tuple[str, ...]:
        """Return an answer of each kind that the rules can tell apart.

        Text is only ever tested for being equal. So those are the texts that the story mentions,
        and as many others as there are flags that can be compared with each other.
        """
        names = (f"Reader {number}" if number > 1 else "Reader" for number in count(1))
        others = (each for each in names if folded(each) not in self._quotations)
        if flag not in self._read:
            return (next(others),)
        paired = self.texts.intersection(name for pair in self._pairs for name in pair)
        known = (each for each in self._quotations.values() if 0 < len(each) <= LONGEST_ANSWER)
        return (*islice(others, max(1, len(paired))), *known)

    def _note(self, tree: Tree, names: Iterable[str], where: str) -> None:
        for name in sorted(names):
            self.used.add(name)
            if self.declared is not None and name not in self.declared and name != "choice":
                advice = suggestion(name, self.declared) or " Add it there."
                self.problems.add(where, f"The flag {name!r} is not in the flags table.{advice}")
        self._rules.append((tree, where))
        for each in branches(tree):
            if isinstance(each, Quotation):
                self._quotations.setdefault(folded(each.text), each.text)
            elif isinstance(each, tuple) and each[0] in ("==", "!="):
                flags = [side for side in each[1:] if isinstance(side, str)]
                if len(flags) == 2:
                    self._pairs.append((flags[0], flags[1]))
                elif any(isinstance(side, Quotation) for side in each[1:]):
                    self.texts.update(flags)

    def _is_text(self, tree: Tree) -> bool:
        return isinstance(tree, Quotation) or (isinstance(tree, str) and tree in self.texts)

    def _check(self, tree: Tree, *, as_truth: bool) -> None:
        if isinstance(tree, tuple):
            if not (tree[0] in ("==", "!=") and all(map(self._is_text, tree[1:]))):
                for each in tree[1:]:
                    self._check(each, as_truth=tree[0] in ("and", "or", "not"))
        elif isinstance(tree, Quotation):
            raise Mistake(f"The text {quoted(tree.text)} is used as a number.")
        elif tree in self.texts and not as_truth:
            raise Mistake(
                f"{tree} holds text, and is used as a number here. Text can be set with = and "
                f'compared with == or !=, as in `{tree} == "Mio"`.'
            )


def unknown_flag(name: str, defaults: Flags) -> str:
    """Say what is wrong with a name in braces."""
    advice = suggestion(folded(name), defaults) or " To show the brace as it is, write {{."
    if name in _RENPY_TAGS:
        advice = " For Ren'Py's tags, write [b]…[/b], [i]…[/i] and [pause]."
    return f"{{{name}}} is shown as it is, since there is no flag {folded(name)!r}.{advice}"
