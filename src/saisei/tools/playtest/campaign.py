"""Hands out the runs, groups their failures, and has one of each group shrunk."""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
import xxhash

from saisei.portability import command_line
from saisei.sim.definition import Definition
from saisei.sim.world import Scene
from saisei.state.files.container import write_atomically
from saisei.timeline.autoplay import InputKind
from saisei.tools.playtest.executors import Workers
from saisei.tools.playtest.messages import Outcome, Play, Setup, SlowTick
from saisei.tools.playtest.processes import perform
from saisei.tools.playtest.shrinking import CLIP_TICKS, Shrunk, shrink

SLOWEST_LISTED = 5


class Finding(msgspec.Struct):
    """One cause. `seed`, `input` and `tick` are those of the run that met it soonest."""

    kind: str
    cause: str
    detail: str
    seeds: list[int]
    seed: int
    input: InputKind
    tick: int
    command: str  # shows it again
    repeats: bool = True  # False if the same input did not lead to it a second time
    replay: str | None = None
    replay_ticks: int | None = None
    whole_replay: str | None = None  # from tick 0, if `replay` starts from a save


class Report(msgspec.Struct):
    """What `saisei playtest --json` prints."""

    game: str
    runs: int
    ticks: int
    passed: bool
    findings: list[Finding]
    scenes: dict[str, int]  # how many runs reached each
    unreached: list[str]
    slowest: list[SlowTick]


class Campaign:
    """Keeps one run's input for each cause, and of the other runs only counts."""

    def __init__(self, definition: Definition, setup: Setup, workers: Workers) -> None:
        self.definition, self.setup, self.workers = definition, setup, workers
        self.runs = self.ticks = 0
        self.scenes: Counter[str] = Counter()
        self.slowest: list[SlowTick] = []
        self.seeds: dict[str, list[int]] = {}
        self.soonest: dict[str, tuple[Play, Outcome]] = {}

    def play(self, orders: Iterable[Play], advance: Callable[[], None]) -> None:
        """Play every run."""
        for order, outcome in self._results(perform, ((each, (each,)) for each in orders)):
            self.runs, self.ticks = self.runs + 1, self.ticks + outcome.ticks
            self.scenes.update(set(outcome.scenes))
            if outcome.slowest:
                self.slowest = heapq.nlargest(SLOWEST_LISTED, [*self.slowest, outcome.slowest])
            if outcome.failure:
                cause = outcome.failure.cause
                self.seeds.setdefault(cause, []).append(order.seed)
                rivals = (order, outcome), self.soonest.get(cause, (order, outcome))
                self.soonest[cause] = min(rivals, key=lambda run: (run[1].ticks, run[0].seed))
            advance()

    def report(self, out: Path, advance: Callable[[], None]) -> Report:
        """Shrink each cause's run, and write its replay under `out`."""
        findings = {cause: self._finding(*run) for cause, run in self.soonest.items()}
        jobs = (
            (cause, (order.seed, outcome.frames, outcome.failure))
            for cause, (order, outcome) in self.soonest.items()
            # A replay runs no bot, and cannot be made of a game that does not start.
            if outcome.failure and outcome.failure.phase not in ("bot", "start")
        )
        for cause, shrunk in self._results(shrink, jobs):
            findings[cause].repeats = shrunk is not None
            if shrunk and shrunk.whole:
                self._keep(findings[cause], shrunk, out)
            advance()
        return Report(
            game=self.definition.name,
            runs=self.runs,
            ticks=self.ticks,
            passed=not findings,
            findings=sorted(findings.values(), key=lambda each: (-len(each.seeds), each.cause)),
            scenes=dict(sorted(self.scenes.items(), key=lambda item: (-item[1], item[0]))),
            unreached=sorted(_scene_names(self.definition) - self.scenes.keys()),
            slowest=self.slowest,
        )

    def _results(
        self, function: Callable[..., Any], jobs: Iterator[tuple[Any, tuple[Any, ...]]]
    ) -> Iterator[tuple[Any, Any]]:
        """Yield each job's label and result as it ends, with few jobs handed out at a time."""
        pending: dict[Future[Any], Any] = {}
        while True:
            for label, arguments in islice(jobs, self.workers.backlog - len(pending)):
                pending[self.workers.executor.submit(function, self.setup, *arguments)] = label
            if not pending:
                return
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                yield pending.pop(future), future.result()

    def _finding(self, order: Play, outcome: Outcome) -> Finding:
        failure = outcome.failure
        assert failure
        ticks = outcome.ticks + (failure.phase in ("bot", "unknown"))
        command = ["saisei", "run", self.setup.game, "--input", order.source]
        command += ["--seed", str(order.seed), "--ticks", str(ticks), "--draw"]
        return Finding(
            kind=failure.kind,
            cause=failure.cause,
            detail=failure.detail,
            seeds=sorted(self.seeds[failure.cause]),
            seed=order.seed,
            input=order.source,
            tick=outcome.ticks,
            command=command_line(command),
        )

    def _keep(self, finding: Finding, shrunk: Shrunk, out: Path) -> None:
        word = re.sub(r"\W", "", finding.cause.split()[0])
        name = f"{word}-{xxhash.xxh32_hexdigest(finding.cause.encode())}"
        finding.replay = str(out / f"{name}.replay")
        finding.replay_ticks = CLIP_TICKS if shrunk.clip else shrunk.ticks
        write_atomically(Path(finding.replay), shrunk.clip or shrunk.whole)
        if shrunk.clip:
            finding.whole_replay = str(out / f"{name}-whole.replay")
            write_atomically(Path(finding.whole_replay), shrunk.whole)
        finding.command = command_line(
            ["saisei", "replay", finding.replay, "--game", self.setup.game, "--verify"]
        )


def _scene_names(definition: Definition) -> set[str]:
    """The game's own scenes, but for base classes and the screens that only a window opens."""
    return {
        each.__name__
        for namespace in definition.catalog.modules("game").values()
        for each in namespace.values()
        if isinstance(each, type) and issubclass(each, Scene)
        if each.__module__ == namespace["__name__"] and not each.__subclasses__()
        if each not in definition.screens.values()
    }
