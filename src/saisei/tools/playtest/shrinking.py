"""Cuts the input that led to a failure down to what the failure needs."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from saisei.sim.input.actions import NO_INPUT, InputFrame
from saisei.tools.playtest.messages import Failure, Record, Retry, Setup
from saisei.tools.playtest.processes import perform

Frames = list[InputFrame]
# The budget is in ticks and tries, not seconds, so that every machine ends with the same replay.
MOST_TICKS = 100_000
FEWEST_TRIES, MOST_TRIES = 6, 1500
MOST_DEATHS = 3  # each costs a new process, and a hang the whole timeout too
LONGEST_REPLAY, CLIP_TICKS = 600, 180


class Shrunk(NamedTuple):
    """Replay files' bytes. `clip` is the end of a long `whole`, starting from a save."""

    ticks: int
    whole: bytes
    clip: bytes = b""


class _SpentError(Exception):
    pass


class _Shrinker:
    def __init__(self, setup: Setup, seed: int, frames: Frames, failure: Failure) -> None:
        self.setup, self.seed, self.best, self.failure = setup, seed, frames, failure
        self.ticks = self.tries = self.deaths = 0

    def fails(self, frames: Frames, reload_at: int = 0) -> Frames | None:
        """Return the input as far as the same failure, if it leads there."""
        draw = self.failure.phase != "update"
        outcome = perform(self.setup, Retry(self.seed, frames, draw, reload_at))
        self.ticks, self.tries = self.ticks + outcome.ticks, self.tries + 1
        if not outcome.failure:
            return None
        self.deaths += outcome.failure.kind != "crash"
        return outcome.frames if outcome.failure.cause == self.failure.cause else None

    def adopts(self, frames: Frames) -> bool:
        if frames == self.best:
            return False
        long = self.tries >= MOST_TRIES or (self.ticks > MOST_TICKS and self.tries >= FEWEST_TRIES)
        if long or self.deaths >= MOST_DEATHS:
            raise _SpentError
        if (shorter := self.fails(frames)) is not None:
            self.best = shorter
        return shorter is not None

    def edit_stretches(self, edit: Callable[[Frames], Frames]) -> None:
        """Try the edit on the whole input, then on each half, each quarter, and so on."""
        size = len(self.best)
        while size:
            start = 0
            while start < len(best := self.best):
                part = edit(best[start : start + size])
                adopted = self.adopts(best[:start] + part + best[start + size :])
                start += len(part) if adopted else size
            size = min(size // 2, len(self.best))

    def shrink(self) -> None:
        with suppress(_SpentError):
            self.adopts([NO_INPUT] * len(self.best))
            before = None
            while before != self.best:
                before = self.best
                if any(frame != NO_INPUT for frame in self.best):  # or no cut can help
                    self.edit_stretches(lambda part: [])
                self.edit_stretches(lambda part: [NO_INPUT] * len(part))
                for simpler in _simplifications(self.best):
                    self.adopts([*map(simpler, self.best)])

    def replay(self, start: int) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "replay")
            outcome = perform(self.setup, Record(self.seed, self.best, start, str(path)))
            return b"" if outcome.failure else path.read_bytes()


def _simplifications(frames: Frames) -> Iterator[Callable[[InputFrame], InputFrame]]:
    """Each takes the pointer, or one action, out of a frame."""
    yield lambda frame: frame._replace(pointer=None)
    held = {name for frame in frames for player in frame.players for name in player.held}
    for action in sorted({name.partition(".")[0] for name in held}):

        def without(frame: InputFrame, action: str = action) -> InputFrame:
            players = tuple(
                each._replace(
                    held=tuple(name for name in each.held if name.partition(".")[0] != action),
                    axes=tuple(axis for axis in each.axes if axis[0] != action),
                )
                for each in frame.players
            )
            return frame._replace(players=players if any(map(any, players)) else ())

        yield without


def shrink(setup: Setup, seed: int, frames: Frames, failure: Failure) -> Shrunk | None:
    """Return short replays of a failure, or None if its input does not lead to it again."""
    shrinker = _Shrinker(setup, seed, frames, failure)
    if (repeated := shrinker.fails(frames)) is None:
        return None
    shrinker.best = repeated
    shrinker.shrink()
    ticks, clip = len(shrinker.best), b""
    if ticks > LONGEST_REPLAY and shrinker.fails(shrinker.best, reload_at=ticks - CLIP_TICKS):
        clip = shrinker.replay(ticks - CLIP_TICKS)
    return Shrunk(ticks, shrinker.replay(0), clip)
