"""`Scene`, one screen of a game."""

from typing import TYPE_CHECKING, ClassVar

from saisei.state.base import State

if TYPE_CHECKING:
    from saisei.sim.canvas import Canvas
    from saisei.sim.world import World


class Scene(State):
    """A title, a level or a menu. Its fields are its parameters and its state.

    Set `transparent = True` to have the scene beneath drawn first.
    """

    transparent: ClassVar[bool] = False

    def enter(self, world: "World") -> None:
        """Called once, when the scene joins the stack. A load does not call it."""

    def update(self, world: "World") -> None:
        """Called on each tick while the scene is on top, after its tasks."""

    def draw(self, canvas: "Canvas") -> None:
        """Describe the picture. It is not called on every tick, so it must change nothing."""

    def leave(self, world: "World") -> None:
        """Called once, when the scene is popped or replaced, after its tasks are cancelled."""
