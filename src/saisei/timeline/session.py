"""`Session`: a game with no window, which can be stepped, saved and taken back."""

from contextlib import suppress
from os import PathLike
from pathlib import Path

from saisei.errors import LoadError, SaveError
from saisei.sim import stepping
from saisei.sim.definition import Definition
from saisei.sim.input.actions import NO_INPUT, InputFrame
from saisei.sim.requests import Request
from saisei.sim.world import World
from saisei.state.snapshots.snapshot import checksum, finished, snapshot
from saisei.timeline import saves
from saisei.timeline.recording import INTERVAL, Recording, write_replay
from saisei.timeline.timeline import Timeline

AnyPath = str | PathLike[str]


class Checkpoint:
    """A copy of a session's state in memory, from `session.checkpoint()`."""

    def __init__(self, _timeline: Timeline) -> None:
        self._timeline = _timeline
        self._copy, self._fork = _timeline.checkpoint()

    @property
    def tick(self) -> int:
        """When it was taken."""
        return self._fork.tick


class Session:
    """A game with no window, from `game.start`. It never touches the player's store or slots."""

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
        self._timeline = Timeline(definition)
        if save is None:
            world = stepping.new_world(definition, seed, store)
            self._timeline.begin(world, Recording(seed, store))
        else:
            self._load(save, store)

    @property
    def world(self) -> World:
        """The whole state. A load replaces it, and so may a rewind."""
        return self._timeline.world

    @world.setter
    def world(self, world: World) -> None:
        self._timeline.world = world

    @property
    def _definition(self) -> Definition:
        return self._timeline.definition

    def step(self, frame: InputFrame = NO_INPUT, *, ticks: int = 1) -> list[Request]:
        """Advance with this input, made by `press`. Return what the game asked the host for."""
        if self._checks_input:
            if not isinstance(frame, InputFrame):
                raise TypeError(f'Write step(press("fire"), ticks=60), and not step({frame!r}).')
            self._definition.actions.check(frame)
        requests = []
        for left in range(ticks, 0, -1):
            requests += self._timeline.step(frame, in_passing=left > INTERVAL)
        return requests

    def checksum(self) -> str:
        """Hash the state. Equal states give equal text, in any process on any machine."""
        return checksum(self.world, self._definition.catalog)

    def checkpoint(self) -> Checkpoint:
        """Copy the state in memory, many times as fast as a save."""
        return Checkpoint(self._timeline)

    def restore(self, checkpoint: Checkpoint) -> None:
        """Go to any checkpoint of this session, again and again. Objects keep their identity."""
        if getattr(checkpoint, "_timeline", None) is not self._timeline:
            raise ValueError("restore takes what this same session's checkpoint() returned.")
        self._timeline.restore(checkpoint._copy, checkpoint._fork)

    def save(self, path: AnyPath, _label: saves.Label = saves.NO_LABEL) -> None:
        """Write a save file."""
        data, _, least_size = snapshot(self.world, self._definition.catalog)
        try:
            saves.restore_world(data, self._definition)
        except LoadError as error:
            raise SaveError(
                f"This state was not saved, since it would not load: {error}."
            ) from error
        saves.write_save(Path(path), self._header(_label), data, least_size)

    def load(self, path: AnyPath) -> None:
        """Carry on from a save file, keeping this session's store. The recording starts again."""
        deleted = dict.fromkeys(self._timeline.deleted_keys, b"")
        self._load(path, tuple((deleted | self.world.store._entries).items()))

    def save_replay(self, path: AnyPath, _label: saves.Label = saves.NO_LABEL) -> None:
        """Write the run so far as a replay."""
        recording = self._timeline.recording
        self._timeline.history.finish_checksum()
        if recording.states:
            # A tick that raised left no state to show.
            recording.forget_after(recording.start + len(recording.states.parts) - 1)
        header, final = self._header(_label), None
        if self.world.tick == recording.end and not _label.crashed:
            with suppress(SaveError):
                final = self.checksum()
        write_replay(Path(path), header, recording, final)

    def rewind(self, ticks: int) -> int:
        """Go back this far, or as far as the history reaches. Return how far that was."""
        now = self._timeline.recording.end
        target = max(now - max(ticks, 0), self._timeline.earliest)
        if target < now:
            self._timeline.history.forget_after(target)
            finished(self._timeline.going_to(target))
            self._timeline.forget_after(target)
        return now - target

    def _load(self, path: AnyPath, store: tuple[tuple[str, bytes], ...]) -> None:
        header, world = saves.read_save(Path(path), self._definition)
        world.store._take(store)
        self._timeline.adopt(world, header.seed)

    def _header(self, label: saves.Label) -> saves.Header:
        recording = self._timeline.recording
        return saves.header_for(self._definition, self.world, recording.seed, recording.end, label)


def timeline_of(session: Session) -> Timeline:
    """Return a session's recording and history."""
    return session._timeline
