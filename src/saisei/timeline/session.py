"""`Session`: a world, with the recording and the history of how it got there."""

from contextlib import suppress
from os import PathLike
from pathlib import Path

from saisei.errors import SaveError
from saisei.sim import stepping
from saisei.sim.definition import Definition
from saisei.sim.input.actions import NO_INPUT, InputFrame
from saisei.sim.requests import Request
from saisei.sim.world import World
from saisei.state.snapshots.snapshot import checksum, snapshot
from saisei.timeline import saves
from saisei.timeline.differences import Differences
from saisei.timeline.history import History
from saisei.timeline.recording import INTERVAL, Recording, write_replay

AnyPath = str | PathLike[str]


class Session:
    """A game with no window, from `game.start`. It never touches the player's store or slots."""

    world: World
    _recording: Recording
    _history: History

    def __init__(
        self,
        definition: Definition,
        seed: int = 0,
        store: tuple[tuple[str, bytes], ...] = (),
        *,
        save: AnyPath | None = None,
        checks_input: bool = False,  # its input is written by a person, who may misspell an action
    ) -> None:
        self._checks_input = checks_input
        self._definition = definition
        self._trouble: SaveError | None = None
        if save is None:
            self._begin(stepping.new_world(definition, seed, store), Recording(seed, store))
        else:
            self.load(save)

    def step(self, frame: InputFrame = NO_INPUT, *, ticks: int = 1) -> list[Request]:
        """Advance with this input, made by `press`. Return what the game asked the host for."""
        if self._checks_input:
            if not isinstance(frame, InputFrame):
                raise TypeError(f'Write step(press("fire"), ticks=60), and not step({frame!r}).')
            self._definition.actions.check(frame)
        requests = []
        for _ in range(ticks):
            # Recorded first, so that a tick that raises is in the replay of the crash.
            self._recording.add(frame)
            requests += stepping.step(self.world, frame)
            if self.world.tick % INTERVAL == 0 or self._recording.states:
                self._mark()
        return requests

    def checksum(self) -> str:
        """Hash the state. Equal states give equal text, in any process on any machine."""
        return checksum(self.world, self._definition.catalog)

    def save(self, path: AnyPath, _label: saves.Label = saves.NO_LABEL) -> None:
        """Write a save file."""
        data = snapshot(self.world, self._definition.catalog).data
        saves.write_save(Path(path), self._header(_label), data)

    def load(self, path: AnyPath) -> None:
        """Carry on from a save file. The recording and the history start again there."""
        header, world = saves.read_save(Path(path), self._definition)
        self._adopt(world, header.seed)

    def save_replay(self, path: AnyPath, _label: saves.Label = saves.NO_LABEL) -> None:
        """Write the run so far as a replay."""
        recording = self._recording
        if recording.states:
            # A tick that raised left no state to show.
            recording.forget_after(recording.start + len(recording.states.parts) - 1)
        header, final = self._header(_label), None
        if self.world.tick == recording.end and not _label.crashed:
            with suppress(SaveError):
                final = self.checksum()
        write_replay(Path(path), header, self._recording, final)

    def rewind(self, ticks: int) -> int:
        """Go back this far, or as far as the history reaches. Return how far that was."""
        now = self._recording.end
        target = max(now - max(ticks, 0), self._earliest)
        if target < now:
            self.world = self._world_at(target)
            self._recording.forget_after(target)
            self._history.forget_after(target)
        return now - target

    @property
    def _earliest(self) -> int:
        if self._recording.states:
            return self._recording.start
        return self._history.ticks[0] if self._history.ticks else self._recording.end

    def _world_at(self, tick: int) -> World:
        """Build a separate world as it was at a tick from `_earliest` on."""
        recording = self._recording
        if recording.states:
            return saves.restore_world(recording.states[tick - recording.start], self._definition)
        start = self._history.latest(tick)
        assert start is not None
        world = saves.restore_world(self._history[start], self._definition)
        for frame in recording.frames[start - recording.start : tick - recording.start]:
            stepping.step(world, frame)
        return world

    def _adopt(self, world: World, seed: int) -> None:
        # Saved afresh, so that the replay starts from the state as today's code migrated it.
        data = snapshot(world, self._definition.catalog).data
        self._begin(world, Recording(seed, start=world.tick, snapshot=data))

    def _begin(self, world: World, recording: Recording) -> None:
        self.world = world
        self._recording = recording
        # The last quarter of the budget is for the pictures that a held rewind shows.
        self._history = History(self._definition.history_bytes * 3 // 4)
        if not self._definition.deterministic:
            recording.states = Differences([])
        self._mark()

    def _mark(self) -> None:
        recording, tick = self._recording, self.world.tick
        try:
            taken = snapshot(self.world, self._definition.catalog)
        except SaveError as error:
            if recording.states:
                raise
            # The game can go on, with a gap in its history. The host reports this once.
            self._trouble = error
            return
        if tick % INTERVAL == 0 or tick == recording.start:
            recording.checksums[tick] = taken.checksum
        if recording.states:
            recording.states.append(taken.data)
        else:
            self._history.add(tick, taken.data)

    def _header(self, label: saves.Label) -> saves.Header:
        seed, end = self._recording.seed, self._recording.end
        return saves.header_for(self._definition, self.world, seed, end, label)
