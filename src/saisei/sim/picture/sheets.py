"""Sprite sheets and animations. Both are constants: a game keeps only the tick that it began at."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from saisei.sim.picture.pictures import Cell, ImageSource, Region


@dataclass(frozen=True)
class Animation:
    """Frames shown in turn: `canvas.image(walk.at(canvas.tick), position)`.

    `ticks` is how long each frame shows: one number, or one for each frame.
    """

    frames: tuple[ImageSource, ...]
    ends: tuple[int, ...]
    loop: bool

    def __init__(
        self, frames: Iterable[ImageSource], *, ticks: int | Iterable[int] = 6, loop: bool = True
    ) -> None:
        frames = tuple(frames)
        lengths = list(ticks) if isinstance(ticks, Iterable) else [ticks] * len(frames)
        if not frames or len(lengths) != len(frames) or min(lengths) <= 0:
            raise ValueError("An animation needs at least one frame, and ticks above 0 for each.")
        vars(self).update(frames=frames, ends=tuple(accumulate(lengths)), loop=loop)

    @property
    def length(self) -> int:
        """The ticks that one pass takes."""
        return self.ends[-1]

    def at(self, tick: float) -> ImageSource:
        """Return the frame this long after the start. With no loop, the last one stays."""
        ends = self.ends
        try:
            return self.frames[bisect_right(ends, tick % ends[-1] if self.loop else tick)]
        except IndexError:
            return self.frames[-1]


@dataclass(frozen=True)
class Sheet:
    """An image cut into equal frames: `sheet[3]` counts row by row, or use `sheet[column, row]`."""

    source: ImageSource
    width: int
    height: int

    __iter__ = None  # its length is unknown, since the simulation never opens an image

    def __post_init__(self) -> None:
        if not all(isinstance(side, int) and side > 0 for side in (self.width, self.height)):
            raise ValueError("A sheet takes a frame's width and height, as whole numbers above 0.")

    def __getitem__(self, frame: int | tuple[int, int]) -> ImageSource:
        if isinstance(frame, tuple):
            corner = frame[0] * self.width, frame[1] * self.height
            return Region(self.source, *corner, self.width, self.height)
        return Cell(self.source, int(frame), self.width, self.height)

    def animation(
        self,
        frames: Iterable[int | tuple[int, int]],
        *,
        ticks: int | Iterable[int] = 6,
        loop: bool = True,
    ) -> Animation:
        """Return an animation of these frames."""
        return Animation([self[frame] for frame in frames], ticks=ticks, loop=loop)
