"""`Timeline`: a world, with the recording and the history of how it got there."""

from collections.abc import Generator
from dataclasses import dataclass

from saisei.sim import stepping
from saisei.sim.definition import Definition
from saisei.sim.input.actions import InputFrame
from saisei.sim.requests import Request, WriteStore
from saisei.sim.world import World
from saisei.state.checkpoints.checkpoint import Checkpoint
from saisei.state.snapshots.snapshot import naming_the_path, snapshot
from saisei.timeline.differences import Differences
from saisei.timeline.history import History, put_back
from saisei.timeline.recording import INTERVAL, Recording
from saisei.timeline.saves import restore_world


@dataclass(eq=False, slots=True)
class Fork:
    """A tick to come back to, with the input since the fork before it. They form a tree."""

    recording: Recording
    tick: int
    frames: list[InputFrame]
    parent: "Fork | None"
    depth: int


class Timeline:
    """What a `Session` is made of. The engine's hosts and tools use it directly."""

    world: World
    recording: Recording
    history: History

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.deleted_keys: set[str] = set()  # of the store
        self._forks: list[Fork] = []  # those on the way to the present

    @property
    def earliest(self) -> int:
        """The tick to which a rewind can go."""
        if self.recording.states:
            return self.recording.start
        return self.history.ticks[0] if self.history.ticks else self.recording.end

    def begin(self, world: World, recording: Recording) -> None:
        """Start the recording and the history at this world."""
        self.world, self.recording, self._forks = world, recording, []
        # The last quarter of the budget is for the pictures that a held rewind shows.
        budget = self.definition.history_bytes * 3 // 4
        self.history = History(self.definition, budget, self._record_checksum)
        if self.definition.deterministic:
            self.history.mark(world)
            self.history.finish_checksum()
        else:
            recording.states = Differences([])
            self._record_state(recording.states)

    def adopt(self, world: World, seed: int) -> None:
        """Start again from a world that was loaded."""
        # Saved afresh, so that the replay starts from the state as today's code migrated it.
        data, _, least_size = snapshot(world, self.definition.catalog)
        self.begin(world, Recording(seed, start=world.tick, snapshot=data, least_size=least_size))

    def step(self, frame: InputFrame, *, in_passing: bool = False) -> list[Request]:
        """Advance a tick. One that is only `in_passing` will soon be too old for a checkpoint."""
        # Recorded first, so that a tick that raises is in the replay of the crash.
        self.recording.add(frame)
        requests = stepping.step(self.world, frame)
        for each in requests:
            if type(each) is WriteStore and not each.value:
                self.deleted_keys.add(each.key)
        if self.recording.states:
            self._record_state(self.recording.states)
        elif self.world.tick % INTERVAL == 0:
            self.history.mark(self.world)
        elif in_passing or not self.history.note(self.world):
            self.history.advance_checksum()
        return requests

    def going_to(self, tick: int) -> Generator[float, None, None]:
        """Take the world to a tick from `earliest` on, yielding each step's cost in ticks."""
        recording = self.recording
        if recording.states:
            stepping.detach(self.world)
            self.world = restore_world(recording.states[tick - recording.start], self.definition)
            return
        start = self.history.latest(tick)
        assert start is not None
        self.world = yield from self.history.going_to(start, self.world)
        while self.world.tick < tick:
            yield self.repeat_tick(keeps=tick - self.world.tick < INTERVAL // 2)

    def repeat_tick(self, *, keeps: bool = True) -> float:
        """Simulate the next recorded tick again, and return its cost."""
        stepping.step(self.world, self.recording.frames[self.world.tick - self.recording.start])
        return 1 + (keeps and self.history.note(self.world, is_past=True))

    def forget_after(self, tick: int) -> None:
        """Keep only what survives a rewind to this tick."""
        self.recording.forget_after(tick)
        self.history.forget_after(tick)
        while self._forks and self._forks[-1].tick > tick:
            self._forks.pop()

    def checkpoint(self) -> tuple[Checkpoint, Fork]:
        """Copy the world, and note the way here."""
        with naming_the_path(self.world):
            checkpoint = Checkpoint(self.world, self.definition.catalog)
        recording, parent = self.recording, self._forks[-1] if self._forks else None
        if not parent or parent.tick < recording.end:
            frames = recording.frames[parent.tick - recording.start if parent else 0 :]
            self._forks.append(Fork(recording, recording.end, frames, parent, len(self._forks)))
        return checkpoint, self._forks[-1]

    def restore(self, checkpoint: Checkpoint, fork: Fork) -> None:
        """Go to a checkpoint, even one in a future that was given up."""
        self.world = put_back(checkpoint, self.world, self.definition)
        way: list[Fork] = []
        shared: Fork | None = fork
        while shared and self._forks[shared.depth : shared.depth + 1] != [shared]:
            way.append(shared)
            shared = shared.parent
        if fork.recording is not self.recording or (way and self.recording.states):
            return self.adopt(self.world, fork.recording.seed)
        self.forget_after(shared.tick if shared else self.recording.start)
        del self._forks[shared.depth + 1 if shared else 0 :]
        for each in reversed(way):
            self.recording.frames += each.frames
            self._forks.append(each)
        if self.history.latest(fork.tick) != fork.tick and not self.recording.states:
            self.history.keep(fork.tick, checkpoint, is_recent=True)

    def _record_checksum(self, tick: int, checksum: str) -> None:
        if checksum:
            self.recording.checksums[tick] = checksum

    def _record_state(self, states: Differences) -> None:
        recording, tick = self.recording, self.world.tick
        taken = snapshot(self.world, self.definition.catalog)
        if tick % INTERVAL == 0 or tick == recording.start:
            recording.checksums[tick] = taken.checksum
        recording.least_size = max(recording.least_size, taken.least_size)
        states.append(taken.data)
