"""A step of rigid bodies beside pymunk's, and the cost of those that sleep.

pymunk runs at its defaults, and then with the quickest of SETTINGS that leaves as little overlap
as Saisei's defaults do. Both sizes of a scene are equally deep, so the smaller one picks it.
Give `balls` or `boxes` to run one scene.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pymunk
from measuring import Figure, interleaved, measure
from numpy.typing import NDArray

from saisei import Rect, Vec
from saisei.kits.physics import Space

GRAVITY, FRICTION, SIZE, DEPTH, SETTLING = 0.3, 0.6, 16, 25, 240
Positions = NDArray[np.float64]


class Setting(NamedTuple):
    steps: int  # in a tick
    iterations: int
    slop: float  # the overlap that pymunk leaves alone


DEFAULTS = Setting(1, 10, 0.1)
SETTINGS = [
    Setting(steps, iterations, 0.01)
    for steps, iterations in [(1, 5), (1, 10), (1, 20), (2, 5), (1, 40), (2, 10), (3, 5), (4, 10)]
]


class Scene(NamedTuple):
    round: bool
    places: Positions
    walls: list[Rect]


def jar(count: int) -> Scene:
    """Balls in staggered rows, a little out of line, which drop into a pile."""
    across = count // DEPTH
    rows, columns = np.divmod(np.arange(count), across)
    x = (columns + 0.6 + rows % 2 / 2) * (SIZE + 1) + np.random.default_rng(0).random(count) / 2
    width = (across + 1) * (SIZE + 1)
    walls = [Rect(-50, 0, width + 100, 50), Rect(-50, -900, 50, 900), Rect(width, -900, 50, 900)]
    return Scene(True, np.column_stack([x, -(rows + 0.5) * SIZE]), walls)


def pyramids(count: int) -> Scene:
    """Pyramids of boxes, 20 wide, whose top four rows are left off to make 200 each."""
    one = [(column + row / 2, -row - 0.5) for row in range(16) for column in range(20 - row)]
    places = [((x + 22 * each) * SIZE, y * SIZE) for each in range(count // 200) for x, y in one]
    return Scene(False, np.array(places), [Rect(-50, 0, count // 200 * 22 * SIZE + 100, 50)])


def overlap(scene: Scene, positions: Positions) -> float:
    """The mean depth in pixels, from positions alone, so that neither engine judges itself."""
    if not scene.round:
        layers = 0.5 - scene.places[:, 1] / SIZE
        return float(np.mean(np.abs(positions[:, 1] - scene.places[:, 1]) / layers))
    ordered = positions[np.argsort(positions[:, 0])]
    apart = np.concatenate([np.hypot(*(ordered[n:] - ordered[:-n]).T) for n in range(1, 4 * DEPTH)])
    return float(np.mean(SIZE - apart[apart < SIZE]))


def ours(scene: Scene, *, sleeping: bool = False) -> Space:
    space = Space(gravity=Vec(0, GRAVITY), sleeping=sleeping)
    for x, y in scene.places.tolist():
        if scene.round:
            space.circle((x, y), SIZE / 2, friction=FRICTION)
        else:
            space.box(Rect.around((x, y), SIZE, SIZE), friction=FRICTION)
    for wall in scene.walls:
        space.box(wall, static=True, friction=FRICTION)
    for _ in range(SETTLING):
        space.step()
    return space


class Peer:
    def __init__(self, scene: Scene, setting: Setting) -> None:
        self.space, self.steps = pymunk.Space(), setting.steps
        self.space.gravity = 0, GRAVITY * 3600
        self.space.iterations, self.space.collision_slop = setting.iterations, setting.slop
        self.bodies = [pymunk.Body() for _ in scene.places]
        for body, place in zip(self.bodies, scene.places.tolist(), strict=True):
            body.position = place
            box = partial(pymunk.Poly.create_box, body, (SIZE, SIZE))
            shape = pymunk.Circle(body, SIZE / 2) if scene.round else box()
            shape.density, shape.friction = 1, FRICTION**0.5  # it multiplies the two
            self.space.add(body, shape)
        for x, y, width, height in scene.walls:
            corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
            shape = pymunk.Poly(self.space.static_body, corners)
            shape.friction = FRICTION**0.5
            self.space.add(shape)
        for _ in range(SETTLING):
            self.step()

    def step(self) -> None:
        for _ in range(self.steps):
            self.space.step(1 / 60 / self.steps)

    def positions(self) -> Positions:
        return np.array([body.position for body in self.bodies])


def matching_setting(scene: Scene, most: float) -> Setting:
    """If none has so little overlap, the costliest stands in, and the report shows its overlap."""
    peers = {each: Peer(scene, each) for each in SETTINGS}
    tight = [each for each in SETTINGS if overlap(scene, peers[each].positions()) <= most]
    times = interleaved({str(each): peers[each].step for each in tight}, rounds=3, calls=5)
    return min(tight, key=lambda each: times[str(each)], default=SETTINGS[-1])


def compare(name: str, make: Callable[[int], Scene]) -> None:
    setting = None
    for count in (1_000, 10_000):
        scene = make(count)
        space = ours(scene)
        depth = overlap(scene, space.positions[:count])
        setting = setting or matching_setting(scene, depth)
        print(f"{count:,} {name}, which overlap by {depth:.3f}")
        for each, most in ((setting, 1), (DEFAULTS, None)):
            peer = Peer(scene, each)
            what = f"  over pymunk's {tuple(each)}, overlap {overlap(scene, peer.positions()):.3f}"
            measure(Figure(what, space.step, peer.step, at_most=most, calls=2))
        reading = partial(getattr, space, "positions")
        measure(
            Figure("  reading every position, over pymunk's loop", reading, peer.positions, calls=1)
        )
        compare_asleep(scene, space)


def compare_asleep(scene: Scene, awake: Space) -> None:
    """One ball stays in flight, since a space that is all asleep skips its step."""
    space = ours(scene, sleeping=True)
    for _ in range(3000):
        if all(body.asleep for body in space.bodies):
            break
        space.step()
    space.circle((0, -2000), 8, velocity=(1, 0), gravity_scale=0)
    what = f"  all but {sum(not body.asleep for body in space.bodies)} asleep, over awake"
    measure(Figure(what, space.step, awake.step, at_most=0.1, calls=2))


if __name__ == "__main__":
    for name, make in {"balls": jar, "boxes": pyramids}.items():
        if name in sys.argv[1:] or not sys.argv[1:]:
            compare(name, make)
