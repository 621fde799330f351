"""Runs a game with no window, and times it."""

import sys
import tempfile
from array import array
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from functools import cached_property
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TYPE_CHECKING, Any

from saisei.diagnostics.costs import DRAW, UPDATE, Costs
from saisei.errors import BadInputError, SaveError
from saisei.sim import stepping
from saisei.sim.definition import Definition
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.requests import Quit
from saisei.sim.world import World
from saisei.state.files.container import write_atomically
from saisei.state.snapshots.snapshot import checksum
from saisei.timeline.autoplay import InputKind, input_source
from saisei.timeline.saves import Label
from saisei.timeline.session import Session, timeline_of

if TYPE_CHECKING:
    from saisei.render.choosing import Renderer


class HeadlessRun:
    """Of a tick's requests, it heeds only quitting, and with random input not even that."""

    def __init__(
        self,
        definition: Definition,
        seed: int | None = None,
        load: Path | None = None,
        renderer: str = "auto",
    ) -> None:
        self.definition = definition
        self.session = Session(definition, seed or 0, save=load)
        self.seed = timeline_of(self.session).recording.seed if seed is None else seed
        self.quit = False
        self.costs: Costs | None = None  # set it to profile the game
        self._renderer_name = renderer
        self._update_times = array("d")
        self._draw_times = array("d")
        self._render_times = array("d")  # the renderer's part of each draw

    @property
    def world(self) -> World:
        return self.session.world

    @cached_property
    def _renderer(self) -> "Renderer":
        from saisei.render.choosing import offscreen_renderer

        return offscreen_renderer(self.definition, self._renderer_name)

    def advance(self, ticks: int, kind: InputKind, *, draw: bool = False) -> None:
        """Run more ticks. A crash leaves a replay in the system's temporary folder."""
        source, session = input_source(kind, self.definition, self.seed), self.session
        try:
            for _ in range(ticks):
                frame = source(session.world)
                started = perf_counter()
                with self._profiling(UPDATE):
                    output = session.step(frame)
                self._update_times.append(perf_counter() - started)
                if draw:
                    self._render()
                if kind != InputKind.RANDOM and Quit() in output:
                    self.quit = True
                    break
        except BadInputError:
            raise
        except Exception as error:
            self._leave_crash_replay(session.save_replay, error)
            raise

    def _leave_crash_replay(self, write: Callable[[Path, Label], None], error: Exception) -> None:
        from saisei.host.desktop.launch import leave_crash_replay

        folder = Path(tempfile.mkdtemp(prefix="saisei-"))
        leave_crash_replay(self.definition, write, folder, error)

    def _picture(self) -> DrawList:
        return stepping.draw(self.world)

    def _render(self) -> Any:
        renderer, started = self._renderer, perf_counter()
        with self._profiling(DRAW):
            frame = self._picture()
        recorded = perf_counter()
        surface = renderer.render(frame)
        self._draw_times.append(perf_counter() - started)
        self._render_times.append(perf_counter() - recorded)
        return surface

    def _profiling(self, phase: str) -> AbstractContextManager[None]:
        return self.costs.measuring(phase) if self.costs else nullcontext()

    def screenshot(self, path: Path) -> None:
        """Write the picture as it is now."""
        from saisei.render.export import png

        write_atomically(path, png(self._render()))

    def save(self, path: Path) -> None:
        """Write the state as it is now."""
        self.session.save(path, self.label())

    def save_replay(self, path: Path) -> None:
        """Write the run so far."""
        self.session.save_replay(path, self.label())

    def label(self) -> Label:
        """Return what a file's header says of when it was made."""
        return Label(datetime.now().astimezone())

    def failure(self, replay: Path | None) -> str:
        """Say what went wrong without raising, which is nothing unless this is a match."""
        return ""

    def summary(self) -> dict[str, Any]:
        """Return the figures that `saisei run --json` prints."""
        try:
            final = checksum(self.world, self.definition.catalog)
        except SaveError as error:
            print(f"Warning: it ran, but it cannot be saved or rewound. {error}", file=sys.stderr)
            final = None
        return {
            "game": self.definition.name,
            "tick": self.world.tick,
            "checksum": final,
            "update_ms": median(self._update_times or [0]) * 1000,
            "draw_ms": median(self._draw_times or [0]) * 1000,
            "render_ms": median(self._render_times or [0]) * 1000,
            "quit": self.quit,
            "rollbacks": 0,
        }
