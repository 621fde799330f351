"""The draw list: what a canvas records and a renderer paints, in canvas pixels.

Commands are immutable values, so that comparing two lists shows what changed. To add a kind, add
it to `Command` and give it a maker in `render/stamps.py`: both back ends can then draw it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from saisei.sim.numbers.geometry import Point
from saisei.sim.picture.colors import Rgba
from saisei.sim.picture.filters import Placed
from saisei.sim.picture.markup import RichText
from saisei.sim.picture.pictures import ImageSource, Look
from saisei.sim.picture.sun import Sun

BLENDS = ("normal", "add", "multiply")
Area: TypeAlias = tuple[int, int, int, int]
Motion: TypeAlias = tuple[float, float, float]  # a character's offset across and down, and opacity
UNTINTED = 0xFFFFFFFF


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    color: Rgba
    stroke: float  # 0 fills the shape; an outline lies inside its edge
    corner: float  # a circle is a box whose corners meet


class Line(NamedTuple):
    start: Point
    end: Point
    color: Rgba
    stroke: float
    rounded: bool


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    color: Rgba
    stroke: float
    closed: bool


class Styled(NamedTuple):
    source: ImageSource
    anchor: Point
    angle: float
    scale: Point  # negative flips
    tint: Rgba
    additive: bool


# A bare source is drawn as it is, centred.
Art: TypeAlias = ImageSource | Styled
# Art, x and y. The commonest command is a plain tuple, which costs a fifth of a named one.
Sprite: TypeAlias = tuple[Art, float, float]


class Paragraph(NamedTuple):
    text: str | RichText
    size: float
    font: str | None
    width: float | None
    align: float  # 0 is left and 1 is right
    line_height: float


class Ink(NamedTuple):
    color: Rgba
    outline: Rgba | None
    outline_width: float


class Text(NamedTuple):
    paragraph: Paragraph
    x: float
    y: float
    anchor: Point
    ink: Ink
    opacity: float
    reveal: int | None
    motions: tuple[Motion, ...] | None

    @property
    def text(self) -> str:
        return str(self.paragraph.text)


class Mask(NamedTuple):
    source: ImageSource
    reveal: float | None
    softness: float


class Stance(NamedTuple):
    """How high a group's commands are."""

    height: float
    upright: bool
    feet: int | None  # None stands each command on its own lowest pixel
    thickness: float
    casts: bool


class Light(NamedTuple):
    sun: Sun
    origin: tuple[int, int]  # of the level, which the depth map's texels are fixed to
    zoom: float
    shows_depth: bool


class Turn(NamedTuple):
    """A square layer that holds a group's commands, and how it then lies on the canvas."""

    angle: float
    pivot: Point  # on the canvas
    corner: tuple[int, int]  # of the layer on the canvas, before turning
    used: tuple[int, int]  # from that corner
    side: int


class Group(NamedTuple):
    """Commands drawn within an area, and then mixed with what was there before.

    With a `blend`, they are drawn and filtered on a clear layer. Without one they are drawn in
    place, and filters change what lies behind them too.
    """

    commands: "tuple[Command, ...]"
    area: Area
    opacity: float = 1
    mask: Mask | None = None
    ripple: tuple[int, ...] = ()  # how far each row of the area is pushed right
    stance: Stance | None = None
    light: Light | None = None
    filters: tuple[Placed, ...] = ()
    blend: str | None = None
    turn: Turn | None = None

    @property
    def mixes(self) -> bool:
        return self.opacity < 1 or self.mask is not None


@dataclass(frozen=True, eq=False)
class Bullets:
    """A swarm's live columns. A bullet appears at `position * zoom + offset`."""

    x: NDArray[Any]
    y: NDArray[Any]
    vx: NDArray[Any]
    vy: NDArray[Any]
    look: NDArray[Any]
    color: NDArray[Any]
    life: NDArray[Any]
    looks: tuple[Look, ...]
    offset: Point
    zoom: float
    live: bool = True

    def copied(self) -> "Bullets":
        """Return one that later ticks will not change."""
        names = ("x", "y", "vx", "vy", "look", "color", "life")
        return replace(self, live=False, **{name: getattr(self, name).copy() for name in names})


@dataclass(frozen=True, eq=False)
class Figures:
    """Sprites as columns, back to front. Each has its number among the `arts`, and a tint."""

    arts: tuple[Art, ...]
    numbers: NDArray[Any]
    x: NDArray[Any]
    y: NDArray[Any]
    tints: NDArray[Any]  # 0xAARRGGBB. Only a Styled that has no tint of its own may have one.

    def part(self, rows: Any) -> "Figures":
        """Return some of them."""
        return Figures(self.arts, self.numbers[rows], self.x[rows], self.y[rows], self.tints[rows])

    def sprites(self) -> Iterator[Sprite]:
        """Yield each as a command of its own, for what cannot take columns."""
        columns = (each.tolist() for each in (self.numbers, self.x, self.y, self.tints))
        for number, x, y, tint in zip(*columns, strict=True):
            art: Any = self.arts[number]
            if tint != UNTINTED:
                alpha, red, green, blue = tint.to_bytes(4)
                art = art._replace(tint=(red, green, blue, alpha))
            yield art, x, y


Command: TypeAlias = Sprite | Box | Line | Polygon | Text | Group | Bullets | Figures


def walk(commands: Sequence[Command]) -> Iterator[Command]:
    """Yield every command, those in groups too."""
    for command in commands:
        yield command
        if isinstance(command, Group):
            yield from walk(command.commands)


def levelled(commands: Sequence[Command]) -> list[Command]:
    """Replace each group that only gives a height with its commands, which paint as one run."""
    found: list[Command] = []
    for command in commands:
        if type(command) is Group and command.stance:
            found += command.commands
        else:
            found.append(command)
    return found


def _copied(command: Command) -> Command:
    if isinstance(command, Group):
        return command._replace(commands=tuple(map(_copied, command.commands)))
    return command.copied() if isinstance(command, Bullets) else command


class DrawList(NamedTuple):
    """One frame, back to front."""

    size: tuple[int, int]
    background: Rgba
    commands: list[Command]

    def copied(self) -> "DrawList":
        """Return one that later ticks will not change."""
        return self._replace(commands=list(map(_copied, self.commands)))

    def beneath(self, other: "DrawList") -> "DrawList":
        """Return this frame with another's commands on top."""
        return self._replace(commands=self.commands + other.commands)

    @property
    def bulk_bytes(self) -> int:
        """Roughly how much memory a copy holds."""
        bulk = (each for each in walk(self.commands) if isinstance(each, Bullets | Figures))
        return sum(200 for _ in walk(self.commands)) + sum(42 * len(each.x) for each in bulk)


def holds(commands: list[Command], wanted: Callable[[Command], object]) -> bool:
    """Say whether there is a swarm, a crowd or a group that is wanted, at any depth."""
    has_any = not {Bullets, Figures, Group}.isdisjoint(map(type, commands))
    return has_any and any(map(wanted, walk(commands)))


def is_live(command: Command) -> bool:
    """Say whether this is a swarm's own columns, which the next tick changes."""
    return isinstance(command, Bullets) and command.live


def is_same(old: DrawList | None, new: DrawList) -> bool:
    """Say whether two frames are sure to look alike. A live swarm may have moved at any time."""
    return old == new and not holds(new.commands, is_live)
