"""Works out why two runs differ, from what each knows of its last tick."""

import linecache
import os
import re
from collections.abc import Callable
from typing import NamedTuple

from saisei.tools.check.messages import Evidence

_ADVICE = {
    "random": "It uses random numbers that are not the world's. Use world.rng.",
    "clock": "It reads the wall clock. Use world.tick or world.time, or Game(timer=True).",
    "identity": "It uses id() or hash(), which change with each process. Number things yourself.",
    "global": "It keeps state in a global variable, which no save holds. Make that a field.",
    "order": "It depends on the order of a set, which changes with each process. Loop over "
    "sorted(...), or use a list.",
    "restore": "It depends on something that a load or a rewind does not bring back. Keep all "
    "state in the world's own objects.",
    "draw": "Its draw changes the state, but not every tick is drawn. Move that into update.",
    "bot": "Its bot changes the state, but a replay runs no bot. Have it only return input.",
    "unsavable": "Its state cannot be saved and loaded.",
    "crash": "It raised an error.",
}
_SET_ORDER = "It depends on the order of a set, which a load changes. Loop over sorted(...)."
_SAME_OBJECT = "It compares with `is`, but a load makes new objects of plain values. Use ==."
_IS = re.compile(r"\bis\s+(?!(not\s+)?(None|True|False)\b)")


class Finding(NamedTuple):
    """The first thing that went wrong."""

    tick: int
    cause: str
    detail: str  # the field that differs with both its values, or an error
    clue: str = ""
    remedy: str = ""  # where more is known than the cause says

    @property
    def advice(self) -> str:
        """The cause in words, and its remedy."""
        return (self.remedy or _ADVICE[self.cause]) + (f" See {self.clue}." if self.clue else "")

    def __str__(self) -> str:
        gap = "\n" if "\n" in self.detail else " "
        return f"at tick {self.tick}:{gap}{self.detail}\n{self.advice}"


def explained(
    tick: int, detail: str, plain: Evidence, other: Evidence, needs_a_load: Callable[[], bool]
) -> Finding:
    """Name the cause of a difference between the unbroken run and the restored one."""
    if plain.meddling:
        return Finding(tick, *plain.meddling)
    for cause, call in plain.calls.items():
        return Finding(tick, cause, detail, call)
    if changed := sorted({*plain.changed, *other.changed}):
        return Finding(tick, "global", detail, ", ".join(changed[:5]))
    unsteady = [name for name, value in plain.imported.items() if other.imported.get(name) != value]
    if unsteady:
        clue = f"{', '.join(unsteady[:5])}, which each import sets to another value"
        return Finding(tick, "global", detail, clue)
    parting = _parting(plain.lines, other.lines)
    reordered = [path for path, items in plain.sets.items() if other.sets.get(path, items) != items]
    # Many sets change their order and do no harm. Prefer those that the tick's lines mention.
    words = {
        word for each in {*plain.lines} for word in re.findall(r"\w+", linecache.getline(*each))
    }
    mentioned = [path for path in reordered if path.rpartition(".")[2] in words]
    sets, line = ", ".join((mentioned or reordered)[:3]), _in_words(parting) if parting else ""
    if not needs_a_load():
        return Finding(tick, "order", detail, sets or line)
    suspects = [] if mentioned else plain.lines
    if parting:
        suspects = [parting]
    for suspect in filter(_compares_identity, suspects):
        return Finding(tick, "restore", detail, _in_words(suspect), _SAME_OBJECT)
    if sets:
        return Finding(tick, "restore", detail, sets, _SET_ORDER)
    return Finding(tick, "restore", detail, line)


def _parting(ones: list[tuple[str, int]], others: list[tuple[str, int]]) -> tuple[str, int] | None:
    """Return the last line that both ran before they went different ways."""
    pairs = zip([*ones, None], [*others, None], strict=False)
    place = next((n for n, (one, other) in enumerate(pairs) if one != other), 0)
    return ones[place - 1] if place else None


def _compares_identity(line: tuple[str, int]) -> bool:
    return bool(_IS.search(linecache.getline(*line).split("#")[0]))


def _in_words(line: tuple[str, int]) -> str:
    return f"{os.path.basename(line[0])}, line {line[1]}"
