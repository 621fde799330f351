"""Plays a replay, seeks in it and verifies it."""

from pathlib import Path
from typing import NamedTuple

from saisei.errors import LoadError, SaveError
from saisei.sim import stepping
from saisei.sim.definition import SIMULATION_VERSION, Definition
from saisei.sim.input.actions import NO_INPUT, InputFrame
from saisei.sim.requests import Request
from saisei.state.files.container import blaming
from saisei.state.snapshots.snapshot import CHECKSUM_VERSION, checksum, snapshot
from saisei.timeline.history import History
from saisei.timeline.recording import INTERVAL, Recording, read_replay
from saisei.timeline.saves import Header, check_game, restore_world

SEEKING_BYTES = 256 << 20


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
        self.definition = definition
        self.header, self.recording = contents or read_replay(path)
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
        self._history = History(SEEKING_BYTES) if seekable and not self.recording.states else None
        self._arrive()

    @property
    def finished(self) -> bool:
        """True at the last tick."""
        return self.world.tick >= self.recording.end

    @property
    def last_input(self) -> InputFrame:
        """The input that led to this tick."""
        index = self.world.tick - self.recording.start - 1
        return self.recording.frames[index] if index >= 0 else NO_INPUT

    def step(self) -> list[Request]:
        """Advance one tick. Its output is returned for the sake of the sounds in it."""
        index, output = self.world.tick - self.recording.start, []
        if self.recording.states:
            self._show_state(index + 1)
        else:
            output = stepping.step(self.world, self.recording.frames[index])
        self._arrive()
        return output

    def seek(self, tick: int) -> None:
        """Go to a tick, from the nearest snapshot before it."""
        tick = min(max(tick, self.recording.start), self.recording.end)
        if self.recording.states:
            return self._show_state(tick - self.recording.start)
        nearest = self._history.latest(tick) if self._history else None
        if self._history and nearest is not None and not nearest <= self.world.tick <= tick:
            self.world = restore_world(self._history[nearest], self.definition)
        elif tick < self.world.tick:
            self.world = self.recording.first_world(self.definition)
        while self.world.tick < tick:
            self.step()

    def verify(self) -> Divergence | None:
        """Play to the end, or to the first checksum that differs."""
        while not self.finished and not self.divergence:
            self.step()
        return self.divergence

    def checksum(self) -> str:
        """Hash the state as it is now."""
        return checksum(self.world, self.definition.catalog)

    def _show_state(self, index: int) -> None:
        assert self.recording.states
        with blaming(self.path):
            self.world = restore_world(self.recording.states[index], self.definition)
            self._check_tick(self.recording.start + index)

    def _check_tick(self, tick: int) -> None:
        if self.world.tick != tick:
            raise LoadError("it is damaged: its state and its input do not agree")

    def _arrive(self) -> None:
        tick = self.world.tick
        if tick <= self.furthest:
            return
        self.furthest = tick
        expected = self.recording.checksums.get(tick) if self.comparable else None
        keeps = self._history is not None and (tick % INTERVAL == 0 or tick == self.recording.start)
        if not expected and not keeps:
            return
        try:
            data, found = snapshot(self.world, self.definition.catalog)
        except SaveError:
            data, found = b"", ""
        if self._history and keeps and data:
            self._history.add(tick, data)
        if expected == found:
            self._last_good, self.verified = tick, self.verified + 1
        elif expected and not self.divergence:
            self.divergence = Divergence(self._last_good, tick)
