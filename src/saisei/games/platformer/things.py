"""What stands in a level. Each is made from the map's objects of the same class."""

from saisei import Rect, State, Vec, maths
from saisei.games.platformer.body import Lift
from saisei.kits.tilemap import Level

_GATE_TICKS = 14


class Beetle(State):
    box: Rect
    speed: float = -0.5

    def __post_init__(self) -> None:
        self.box = Rect(self.box.x + 2, self.box.bottom - 9, 12, 9)

    def walk(self, level: Level) -> None:
        """Turn back at a wall or an edge."""
        move = level.move(self.box, (self.speed, 1))
        toe = Rect(move.box.center.x + (6 if self.speed > 0 else -7), move.box.y, 1, 9)
        if move.wall or not level.move(toe, (0, 14)).floor:
            self.speed = -self.speed
        else:
            self.box = move.box


class Gate(State):
    """It is open while the lever or a plate of its `channel` is on."""

    box: Rect
    channel: str
    opened: int = 0

    @property
    def bars(self) -> Rect:
        return self.box._replace(height=self.box.height * (1 - self.opened / _GATE_TICKS))

    def slide(self, opening: bool) -> None:
        self.opened = min(max(self.opened + (1 if opening else -1), 0), _GATE_TICKS)


class Switch(State):
    """A lever or a plate."""

    id: int
    box: Rect
    channel: str
    on: bool = False


class Ferry(State):
    """A platform that swings out by `across` and `down` pixels, and back, in `ticks`."""

    box: Rect
    across: float = 0
    down: float = 0
    ticks: int = 240

    def at(self, clock: int) -> Lift:
        now, before = (
            Vec(self.across, self.down) * ((1 - maths.cos(360 * each / self.ticks)) / 2)
            for each in (clock, clock - 1)
        )
        return Lift(self.box._replace(height=5).moved(now), now - before)


class Hourglass(State):
    id: int
    box: Rect


class Spark(State):
    """A burst, which is drawn from its age alone."""

    position: Vec
    color: str
    clock: int
    reach: float = 14
