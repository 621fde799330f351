"""Finds which of a game's scripts, updates and draws take the most time."""

import cProfile
import os
import sysconfig
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from inspect import CO_GENERATOR
from types import CodeType
from typing import NamedTuple

from saisei.diagnostics.tracebacks import is_users
from saisei.errors import ENGINE_FOLDER

UPDATE, DRAW = "update", "draw"
_KITS = ENGINE_FOLDER + "kits" + os.sep
_LIBRARIES = tuple(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib"))


class Cost(NamedTuple):
    """One function's share of a tick or of a frame, on average."""

    kind: str  # "script", "update" or "draw"
    name: str
    file: str
    line: int
    own_ms: float  # with what it asks of the engine, but not the game's other functions
    total_ms: float
    calls: float


class Costs:
    """Adds up the time of a game's functions, under Python's profiler."""

    def __init__(self) -> None:
        self.rounds: Counter[str] = Counter()
        self._profilers = {phase: cProfile.Profile(builtins=False) for phase in (UPDATE, DRAW)}

    @contextmanager
    def measuring(self, phase: str) -> Iterator[None]:
        """Count a block as one tick's UPDATE, or one frame's DRAW."""
        self.rounds[phase] += 1
        with suppress(ValueError):  # a game that runs under another profiler must still run
            self._profilers[phase].enable()
        try:
            yield
        finally:
            self._profilers[phase].disable()

    def dearest_first(self) -> list[Cost]:
        """List the functions that ran, by their own time."""
        costs = [cost for phase in self.rounds for cost in self._costs_of(phase)]
        return sorted(costs, key=lambda cost: -cost.own_ms)

    def _costs_of(self, phase: str) -> Iterator[Cost]:
        # By place, since a script has other code once it has been resumed from a save.
        sums: defaultdict[tuple[str, str, str, int], list[float]] = defaultdict(lambda: [0, 0, 0])
        for entry in self._profilers[phase].getstats():
            code = entry.code
            if not (isinstance(code, CodeType) and _is_listed(code)):
                continue
            others = [each for each in entry.calls or () if each.code is not code]
            elsewhere = sum(each.totaltime for each in others if _is_listed(each.code))
            kind = "script" if phase == UPDATE and code.co_flags & CO_GENERATOR else phase
            name = code.co_qualname.replace(".<locals>", "")
            figures = sums[kind, name, code.co_filename, code.co_firstlineno]
            figures[0] += max(entry.totaltime - elsewhere, 0) * 1000
            figures[1] += entry.totaltime * 1000
            figures[2] += entry.callcount
        for function, figures in sums.items():
            yield Cost(*function, *(each / self.rounds[phase] for each in figures))


def _is_listed(code: object) -> bool:
    """The game's functions are, and the scenes of kits. A comprehension is part of its function."""
    if not isinstance(code, CodeType) or code.co_name.endswith(("comp>", "<genexpr>")):
        return False
    file = code.co_filename
    if file.startswith(_KITS):
        return code.co_name in (UPDATE, DRAW)
    if file.startswith(ENGINE_FOLDER):
        return is_users(file)
    return not file.startswith(("<", *_LIBRARIES))


def table(costs: list[Cost]) -> str:
    """Lay costs out for a terminal."""
    width = max((len(cost.name) for cost in costs), default=0)
    lines = [f"{'own ms':>8} {'total ms':>9} {'calls':>9}  {'kind':<6}  function"]
    for cost in costs:
        figures = f"{cost.own_ms:8.3f} {cost.total_ms:9.3f} {cost.calls:9,.1f}"
        place = f"{os.path.basename(cost.file)}:{cost.line}"
        lines.append(f"{figures}  {cost.kind:<6}  {cost.name:<{width}}  {place}")
    return "\n".join(lines)
