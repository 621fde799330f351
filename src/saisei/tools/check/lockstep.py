"""Plays a game in two processes, tick by tick, until their states, pictures or sounds differ."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from threading import Event
from typing import Any

import msgspec

from saisei.errors import BadInputError
from saisei.sim.definition import Definition
from saisei.sim.input.actions import InputFrame
from saisei.state.snapshots.paths import first_difference
from saisei.timeline.autoplay import InputKind
from saisei.timeline.saves import restore_world
from saisei.tools import children
from saisei.tools.check.causes import Finding, explained
from saisei.tools.check.messages import Begin, Confirm, Evidence, Explain, Reply, Role, Step
from saisei.tools.check.outputs import contrast

# They are 26 hours apart, so that they never share a date.
_TIME_ZONES = "AAA+12", "BBB-14"


class _Process:
    def __init__(self, stack: ExitStack, order: Begin) -> None:
        is_other = order.role != Role.UNBROKEN
        hash_seed = 1 + is_other + 2 * list(InputKind).index(order.source)
        variables = {"PYTHONHASHSEED": str(hash_seed), "TZ": _TIME_ZONES[is_other]}
        child = children.start("saisei.tools.check.worker", **variables)
        self.process: Any = stack.enter_context(child)
        stack.callback(self.process.kill)
        self.send(order)

    def send(self, order: Begin | Step | Confirm | Explain) -> None:
        self.process.stdin.write(msgspec.json.encode(order) + b"\n")
        self.process.stdin.flush()

    def reply(self) -> Reply:
        if line := self.process.stdout.readline():
            return msgspec.json.decode(line, type=Reply)
        return Reply(cause="crash", detail=f"its process ended with status {self.process.wait()}")

    def ask(self, order: Step | Confirm) -> Reply:
        self.send(order)
        return self.reply()

    def evidence(self) -> Evidence:
        self.send(Explain())
        return msgspec.json.decode(self.process.stdout.readline(), type=Evidence)


def sources_for(definition: Definition) -> list[InputKind]:
    """Random input reaches the menus, and a bot reaches the later stages."""
    return [InputKind.RANDOM, *([InputKind.BOT] if definition.bot else [])]


def check(
    definition: Definition,
    ticks: int,
    seed: int,
    sources: Sequence[InputKind],
    on_tick: Callable[[InputKind], None] = lambda source: None,
) -> tuple[InputKind, Finding] | None:
    """Try each source of input, side by side. Return the first that fails, and what goes wrong."""
    is_over = Event()

    def check_one(source: InputKind) -> Finding | None:
        with ExitStack() as stack:
            begin = partial(Begin, definition.locator, seed=seed, source=source)
            check = _Check(definition, lambda role: _Process(stack, begin(role)))
            while not (finding := check.compare()) and len(check.frames) < ticks:
                if is_over.is_set():
                    break
                check.step()
                on_tick(source)
            return finding

    with ThreadPoolExecutor() as threads:
        try:
            findings = zip(sources, threads.map(check_one, sources), strict=True)
            return next(((source, each) for source, each in findings if each), None)
        finally:
            is_over.set()


class _Check:
    def __init__(self, definition: Definition, start: Callable[[Role], _Process]) -> None:
        self.definition = definition
        self.frames: list[InputFrame] = []
        self._start = start
        self._pair = start(Role.UNBROKEN), start(Role.RESTORED)
        self._plain = Reply()

    def step(self) -> None:
        assert self._plain.next_frame is not None
        self.frames.append(self._plain.next_frame)
        for process in self._pair:
            process.send(Step(self.frames[-1:]))

    def compare(self) -> Finding | None:
        plain, other = (process.reply() for process in self._pair)
        self._plain = plain
        if finding := self._failure(plain, other):
            return finding
        if not self.definition.deterministic:
            return None
        if plain.state is None or plain.state != other.state:
            plain, other = (process.ask(Confirm()) for process in self._pair)
            if finding := self._failure(plain, other):
                return finding
        if _hashes(plain) == _hashes(other):
            return None
        ours, theirs = (process.evidence() for process in self._pair)
        if plain.state != other.state:
            worlds = (restore_world(each.snapshot, self.definition) for each in (ours, theirs))
            detail = first_difference(*worlds) or "the same values, but other objects are shared"
        elif plain.sounds != other.sounds:
            detail = f"what it plays: {contrast(ours.sounds, theirs.sounds)}"
        else:
            detail = f"what it draws: {contrast(ours.picture, theirs.picture)}"
        return explained(len(self.frames), detail, ours, theirs, self._needs_a_load)

    def _failure(self, plain: Reply, other: Reply) -> Finding | None:
        for reply in (plain, other):
            if reply.cause == "bad input":
                raise BadInputError(reply.detail)
            if reply.cause:
                only = reply is other and reply.cause == "crash"
                clue = "what a load leaves out: it happens only after one" if only else ""
                return Finding(len(self.frames), reply.cause, reply.detail, clue)
        return None

    def _needs_a_load(self) -> bool:
        """Say whether a run in another process, with no loads, agrees with the unbroken one."""
        witness = self._start(Role.WITNESS)
        witness.reply()
        witness.ask(Step(self.frames))
        return _hashes(witness.ask(Confirm())) == _hashes(self._pair[0].ask(Confirm()))


def _hashes(reply: Reply) -> tuple[str | None, str, str]:
    return reply.state, reply.picture, reply.sounds
