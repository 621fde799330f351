"""Plays a replay, seeks in it and verifies it."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from saisei.errors import LoadError, SaveError
from saisei.sim import stepping
from saisei.sim.definition import SIMULATION_VERSION, Definition
from saisei.sim.input.actions import NO_INPUT, InputFrame
from saisei.sim.requests import Request
from saisei.state.files.container import blaming, format_of
from saisei.state.snapshots.snapshot import CHECKSUM_VERSION, checksum, finished
from saisei.timeline.history import History
from saisei.timeline.recording import INTERVAL, Recording, read_replay
from saisei.timeline.saves import Header, check_game, restore_world

SEEKING_BYTES = 256 << 20
_NEAR = 12  # ticks before the end of a seek, from which it leaves checkpoints


class Divergence(NamedTuple):
    """The run was the same at `last_good`, and differs at `first_bad`."""

    last_good: int
    first_bad: int

    def __str__(self) -> str:
        if self.last_good == self.first_bad:
            return f"differs from its recording at its start, tick {self.first_bad}"
        return (
            f"first differs from its recording between ticks {self.last_good} and {self.first_bad}"
        )


class Playback:
    """A replay's own world. What it asks of the host is never carried out."""

    def __init__(
        self,
        path: Path,
        definition: Definition,
        contents: tuple[Header, Recording] | None = None,
        *,
        seekable: bool = True,
    ) -> None:
        self.path = path
        self.header, self.recording = contents or read_replay(path)
        if earlier := definition.earlier.get(self.header.game_version):
            definition = earlier()
        if format_of(path) == 1:
            definition = replace(definition, is_first_format=True)
        self.definition = definition
        with blaming(path):
            check_game(self.header, definition)
            self.world = self.recording.first_world(definition)
            self._check_tick(self.recording.start)
        versions = (self.header.simulation_version, self.header.checksum_version)
        # Another version of the engine hashes other fields. Its replays play, but unchecked.
        self.comparable = versions == (SIMULATION_VERSION, CHECKSUM_VERSION)
        self.divergence: Divergence | None = None
        self.verified = 0
        self._last_good = self.recording.start
        self.furthest = -1
        self._history: History | None = None
        if seekable and not self.recording.states:
            self._history = History(definition, SEEKING_BYTES, self._compare)
        self._arrive(hurries=True)

    @property
    def finished(self) -> bool:
        """True at the last tick."""
        return self.world.tick >= self.recording.end

    @property
    def last_input(self) -> InputFrame:
        """The input that led to this tick."""
        index = self.world.tick - self.recording.start - 1
        return self.recording.frames[index] if index >= 0 else NO_INPUT

    def step(self, *, hurries: bool = False) -> list[Request]:
        """Advance one tick. Its output is returned for the sake of the sounds in it.

        Unless it `hurries`, a checksum is compared some ticks later.
        """
        index, output = self.world.tick - self.recording.start, []
        if self.recording.states:
            self._show_state(index + 1)
        else:
            output = stepping.step(self.world, self.recording.frames[index])
        self._arrive(hurries=hurries)
        return output

    def seek(self, tick: int) -> None:
        """Go to a tick, from the nearest kept one before it."""
        tick = min(max(tick, self.recording.start), self.recording.end)
        if self.recording.states:
            return self._show_state(tick - self.recording.start)
        nearest = self._history.latest(tick) if self._history else None
        if self._history and nearest is not None and not nearest <= self.world.tick <= tick:
            self.world = finished(self._history.going_to(nearest, self.world))
        elif tick < self.world.tick:
            stepping.detach(self.world)
            self.world = self.recording.first_world(self.definition)
        while self.world.tick < tick:
            self.step(hurries=tick - self.world.tick > _NEAR)
        if self._history:
            self._history.finish_checksum()

    def verify(self) -> Divergence | None:
        """Play to the end, or to the first checksum that differs."""
        while not self.finished and not self.divergence:
            self.step(hurries=True)
        return self.divergence

    def checksum(self) -> str:
        """Hash the state as it is now."""
        return checksum(self.world, self.definition.catalog)

    def _show_state(self, index: int) -> None:
        assert self.recording.states
        with blaming(self.path):
            self.world = restore_world(
                self.recording.states[index], self.definition, size=self.recording.file_size
            )
            self._check_tick(self.recording.start + index)

    def _check_tick(self, tick: int) -> None:
        if self.world.tick != tick:
            raise LoadError("it is damaged: its state and its input do not agree")

    def _arrive(self, *, hurries: bool) -> None:
        tick, history = self.world.tick, self._history
        is_new, self.furthest = tick > self.furthest, max(tick, self.furthest)
        is_checked = is_new and self.comparable and tick in self.recording.checksums
        if history is None:
            if is_checked:
                try:
                    self._compare(tick, self.checksum())
                except SaveError:
                    self._compare(tick, "")
            return
        if is_checked or (is_new and (tick % INTERVAL == 0 or tick == self.recording.start)):
            history.mark(self.world)
        elif not hurries and not history.note(self.world):
            history.advance_checksum()
        if hurries or self.finished:
            history.finish_checksum()

    def _compare(self, tick: int, found: str) -> None:
        expected = self.recording.checksums.get(tick) if self.comparable else None
        if expected == found:
            self._last_good, self.verified = tick, self.verified + 1
        elif expected and not self.divergence:
            self.divergence = Divergence(self._last_good, tick)
