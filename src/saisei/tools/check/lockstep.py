"""Plays a game in three processes, tick by tick, until their states differ."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple

import msgspec

from saisei.errors import BadInputError
from saisei.sim.definition import Definition
from saisei.state.snapshots.paths import first_difference
from saisei.timeline.autoplay import InputKind
from saisei.timeline.saves import restore_world
from saisei.tools import children
from saisei.tools.check.messages import Begin, Evidence, Explain, Reply, Role, Step

# The first two are 26 hours apart, so that they never share a date.
_TIME_ZONES = {Role.UNBROKEN: "AAA+12", Role.DRAWN: "BBB-14", Role.RESTORED: "CCC-5:45"}
_ADVICE = {
    "random": "It uses random numbers that are not the world's. Use world.rng.",
    "clock": "It reads the wall clock. Use world.tick or world.time, or Game(timer=True).",
    "identity": "It uses id() or hash(), which change with each process. Number things yourself.",
    "global": "It keeps state in a global variable, which no save holds. Make that a field.",
    "order": "The likely cause is the order of a set. Loop over sorted(...), or use a list.",
    "restore": "The likely cause is the order of a set, which a load changes, or `is` on a string "
    "or tuple, or state kept outside the world. Loop over sorted(...), and compare with ==.",
    "draw": "Its draw changes the state, but not every tick is drawn. Move that into update.",
    "bot": "Its bot changes the state, but a replay runs no bot. Have it only return input.",
    "unsavable": "Its state cannot be saved and loaded.",
    "crash": "It raised an error.",
}


class Finding(NamedTuple):
    """The first thing that went wrong."""

    tick: int
    cause: str
    detail: str  # the field that differs with both its values, or an error
    clue: str = ""

    @property
    def advice(self) -> str:
        """The cause in words, and its remedy."""
        return _ADVICE[self.cause] + (f" See {self.clue}." if self.clue else "")

    def __str__(self) -> str:
        gap = "\n" if "\n" in self.detail else " "
        return f"at tick {self.tick}:{gap}{self.detail}\n{self.advice}"


class _Process:
    def __init__(self, stack: ExitStack, role: Role, hash_seed: int) -> None:
        variables = {"PYTHONHASHSEED": str(hash_seed), "TZ": _TIME_ZONES[role]}
        child = children.start("saisei.tools.check.worker", **variables)
        self.process: Any = stack.enter_context(child)
        stack.callback(self.process.kill)

    def send(self, order: Begin | Step | Explain) -> None:
        self.process.stdin.write(msgspec.json.encode(order) + b"\n")
        self.process.stdin.flush()

    def reply(self) -> Reply:
        if line := self.process.stdout.readline():
            return msgspec.json.decode(line, type=Reply)
        return Reply(cause="crash", detail=f"its process ended with status {self.process.wait()}")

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
    source: InputKind,
    on_tick: Callable[[], None] = lambda: None,
) -> Finding | None:
    """Return what first goes wrong, or None if nothing does."""
    with ExitStack() as stack:
        first_hash_seed = 1 + len(Role) * list(InputKind).index(source)
        processes = {role: _Process(stack, role, n) for n, role in enumerate(Role, first_hash_seed)}
        orders: list[Any] = [Begin(definition.locator, role, seed, source) for role in Role]
        for tick in range(ticks + 1):
            for process, order in zip(processes.values(), orders, strict=True):
                process.send(order)
            replies = {role: process.reply() for role, process in processes.items()}
            for role, reply in replies.items():
                if reply.cause == "bad input":
                    raise BadInputError(reply.detail)
                if reply.cause:
                    only = role == Role.RESTORED and reply.cause == "crash"
                    clue = "what a load leaves out: it happens only after one" if only else ""
                    return Finding(tick, reply.cause, reply.detail, clue)
            plain = replies[Role.UNBROKEN]
            if definition.deterministic:
                for role in Role:
                    if replies[role].checksum != plain.checksum:
                        pair = processes[Role.UNBROKEN].evidence(), processes[role].evidence()
                        return _explained(definition, tick, role, *pair)
            assert plain.next_frame is not None
            orders = [Step(plain.next_frame)] * len(Role)
            on_tick()
    return None


def _explained(
    definition: Definition, tick: int, role: Role, plain: Evidence, other: Evidence
) -> Finding:
    worlds = (restore_world(each.snapshot, definition) for each in (plain, other))
    detail = first_difference(*worlds) or "the same values, but other objects are shared"
    for cause, call in plain.calls.items():
        return Finding(tick, cause, detail, call)
    changed = sorted({*plain.changed, *other.changed})
    unsteady = [name for name, value in plain.imported.items() if other.imported.get(name) != value]
    if changed:
        return Finding(tick, "global", detail, ", ".join(changed[:5]))
    if unsteady:
        clue = f"{', '.join(unsteady[:5])}, which each import sets to another value"
        return Finding(tick, "global", detail, clue)
    return Finding(tick, "order" if role == Role.DRAWN else "restore", detail)
