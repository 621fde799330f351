"""A change of scene that is still being shown."""

from functools import partial

from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.effects import Layers
from saisei.sim.scene import Scene
from saisei.sim.widgets.theme import GameCanvas
from saisei.state.base import State


class Transition(State):
    """The scenes that were showing stay as they were, and are drawn until it ends."""

    scenes: tuple[Scene, ...]
    layers: Layers
    start: int
    ticks: int

    def share(self, tick: int) -> float:
        """Return how far along it is, from 0 to 1."""
        return min(max((tick - self.start) / (max(self.ticks, 0) + 1), 0), 1)

    def draw(self, canvas: GameCanvas, arriving: tuple[Scene, ...]) -> None:
        """Draw the old scenes turning into these."""
        old, new = (partial(_as_one, canvas, scenes) for scenes in (self.scenes, arriving))
        self.layers._mix(canvas, self.share(canvas.tick), old, new)


def draw_scenes(canvas: Canvas, scenes: tuple[Scene, ...]) -> None:
    """Draw each scene wholly above the one before."""
    for scene in scenes:
        scene.draw(canvas)
        canvas._end_layer()


def _as_one(canvas: Canvas, scenes: tuple[Scene, ...]) -> None:
    with canvas.group():
        canvas.clear("black")
        draw_scenes(canvas, scenes)
