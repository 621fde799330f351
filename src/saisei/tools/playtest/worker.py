"""A process that plays. It answers each order on standard input with one line."""

import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import IO

import msgspec

from saisei.finding import find_game
from saisei.host.collecting import short_collections
from saisei.render.choosing import offscreen_renderer
from saisei.sim import stepping
from saisei.sim.definition import definition_of
from saisei.sim.input.actions import InputFrame
from saisei.sim.requests import Quit
from saisei.sim.world import World
from saisei.state.snapshots.snapshot import snapshot
from saisei.timeline.autoplay import InputKind, input_source
from saisei.timeline.recording import Recording, write_replay
from saisei.timeline.saves import Label, header_for, restore_world
from saisei.tools.children import private_pipes
from saisei.tools.playtest import causes
from saisei.tools.playtest.messages import (
    Entry,
    Order,
    Outcome,
    Phase,
    Play,
    Record,
    Retry,
    Setup,
    SlowTick,
)
from saisei.tools.playtest.watchdog import Watchdog

_RENDERING_SECONDS = 30  # fonts and images load when they are first drawn


class Worker:
    """Writes each input to the journal before it plays it, in case that is the last it does."""

    def __init__(self, setup: Setup, journal: IO[bytes], watchdog: Watchdog) -> None:
        self.setup, self.journal, self.watchdog = setup, journal, watchdog
        self.definition = definition_of(find_game(setup.game))
        self.renderer = offscreen_renderer(self.definition, "software")
        self.phase: Phase = "start"
        self.scenes: set[type] = set()
        self.outcome = Outcome()

    def obey(self, order: Order) -> Outcome:
        """Carry out an order, whatever the game raises."""
        self.phase, self.scenes, self.outcome = "start", set(), Outcome()
        methods: dict[type, Callable[..., None]]
        methods = {Play: self._play, Retry: self._retry, Record: self._record}
        try:
            self.watchdog.feed()
            methods[type(order)](order, stepping.new_world(self.definition, order.seed))
        except (Exception, SystemExit) as error:
            self.outcome.failure = causes.crash(error, self.definition.catalog.folder, self.phase)
        return self.outcome

    def _play(self, order: Play, world: World) -> None:
        source = input_source(order.source, self.definition, order.seed)
        self._draw(world)
        for left in reversed(range(order.ticks)):
            self.phase = "bot"
            frame, scene = source(world), type(world.scene).__name__
            loaded, started = len(sys.modules), perf_counter()
            output = self._step(world, frame)
            milliseconds = (self._draw(world, last=not left) - started) * 1000
            slowest = self.outcome.slowest
            # A tick that imports says nothing of the game.
            if loaded == len(sys.modules) and (not slowest or milliseconds > slowest.milliseconds):
                slowest = SlowTick(milliseconds, order.seed, order.source, world.tick, scene)
                self.outcome.slowest = slowest
            if order.source != InputKind.RANDOM and Quit() in output:
                break

    def _retry(self, order: Retry, world: World) -> None:
        if order.draw:
            self._draw(world)
        for tick, frame in enumerate(order.frames, 1):
            self._step(world, frame)
            if tick == order.reload_at:
                data = snapshot(world, self.definition.catalog).data
                world = restore_world(data, self.definition)
            if order.draw:
                self._draw(world, last=tick == len(order.frames))

    def _record(self, order: Record, world: World) -> None:
        for frame in order.frames[: order.start]:
            self._step(world, frame)
        data, checksum, least_size = snapshot(world, self.definition.catalog)
        # Only the start has a checksum, so the replay verifies once the bug is fixed.
        recording = Recording(
            order.seed,
            start=order.start,
            snapshot=data if order.start else b"",
            least_size=least_size,
            frames=order.frames[order.start :],
            checksums={order.start: checksum},
        )
        header = header_for(self.definition, world, order.seed, recording.end, Label(crashed=True))
        write_replay(Path(order.path), header, recording, None)

    def _step(self, world: World, frame: InputFrame) -> list[object]:
        self.phase = "update"
        self.watchdog.feed()
        self._note(frame)
        return [*stepping.step(world, frame)]

    def _draw(self, world: World, *, last: bool = False) -> float:
        """Draw, now and then down to pixels. Return the time at which the game's part ended."""
        self.phase = "draw"
        new = [kind for kind in map(type, world.scenes) if kind not in self.scenes]
        for kind in new:
            self.scenes.add(kind)
            self._note(kind.__name__)
        picture, finished = stepping.draw(world), perf_counter()
        if new or last or world.tick % self.setup.render_every == 0:
            self.watchdog.allow_loading(_RENDERING_SECONDS)
            self.renderer.render(picture)
            self.watchdog.feed()
        return finished

    def _note(self, entry: Entry) -> None:
        self.journal.write(msgspec.json.encode(entry) + b"\n")


def main(folder_name: str) -> None:
    """Read the setup, answer with the game's folder, and then take orders."""
    (orders, answers), folder = private_pipes(), Path(folder_name)
    setup = msgspec.json.decode(orders.readline(), type=Setup)

    def answer(message: object) -> None:
        watchdog.rest()
        answers.write(msgspec.json.encode(message) + b"\n")
        answers.flush()

    with (folder / "dump").open("wb") as dump, (folder / "journal").open("ab", 0) as journal:
        watchdog = Watchdog(dump, setup.timeout)
        watchdog.allow_loading()
        try:
            worker = Worker(setup, journal, watchdog)
        except Exception as error:
            return answer(Outcome(refusal=f"{type(error).__name__}: {error}"))
        answer(worker.definition.catalog.folder)
        with short_collections():  # as in a window, so that the slowest ticks are a player's
            for line in orders:
                journal.truncate(0)
                answer(worker.obey(msgspec.json.decode(line, type=Order)))
