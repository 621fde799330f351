"""`Scene`, one screen of a game."""

import inspect
from typing import TYPE_CHECKING, Any, ClassVar

from saisei.errors import ScriptError
from saisei.state.base import State

if TYPE_CHECKING:
    from saisei.sim.picture.canvas import Canvas
    from saisei.sim.world import World

_HOOKS = {"enter": "world", "update": "world", "draw": "canvas", "leave": "world"}


class Scene(State):
    """A title, a level or a menu. Its fields are its parameters and its state.

    Set `transparent = True` to have the scene beneath drawn first.
    """

    transparent: ClassVar[bool] = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name, given in _HOOKS.items():
            title, hook = f"{cls.__name__}.{name}", vars(cls).get(name)
            if name in cls.__slots__:
                raise TypeError(f"{title} is a method of every scene. Give the field another name.")
            if inspect.isgeneratorfunction(hook):
                raise ScriptError(
                    f"{title} cannot yield or be a script, and would never run. Move that part "
                    "into a @script of its own, and give it to world.start(...)."
                )
            if inspect.isfunction(hook):
                try:
                    inspect.signature(hook, follow_wrapped=False).bind(cls, given)
                except TypeError:
                    raise TypeError(f"Write {title} as `def {name}(self, {given})`.") from None

    def enter(self, world: "World") -> None:
        """Called once, when the scene joins the stack. A load does not call it."""

    def update(self, world: "World") -> None:
        """Called on each tick while the scene is on top, after its tasks."""

    def draw(self, canvas: "Canvas") -> None:
        """Describe the picture. It is not called on every tick, so it must change nothing."""

    def leave(self, world: "World") -> None:
        """Called once, when the scene is popped or replaced, after its tasks are cancelled."""
