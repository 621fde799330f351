"""The canvas that scenes get, through which widgets and effects find the game's own choices."""

from saisei.sim.definition import Definition, definition_of
from saisei.sim.input.prompts import Prompts, current_prompts
from saisei.sim.picture.canvas import Canvas
from saisei.sim.widgets.theme import PLAIN, Theme


class GameCanvas(Canvas):
    """A canvas that knows its game."""

    def __init__(self, definition: Definition, tick: int, viewer: int | None = None) -> None:
        super().__init__(definition.size, tick)
        self._definition = definition
        self._viewer = viewer

    @property
    def viewer(self) -> int | None:
        return self._viewer

    def key_name(self, action: str, player: int = 0) -> str:
        # In a match, each player has a whole keyboard, and so the first player's keys.
        prompts = current_prompts.get()
        own = Prompts(self._definition.actions, self._definition.host_keys)
        return (prompts or own).name(action, player if self._viewer is None else 0)


def theme_of(canvas: Canvas) -> Theme:
    """Return the theme of the game that is being drawn."""
    return definition_of(canvas).theme if isinstance(canvas, GameCanvas) else PLAIN


def translated(canvas: Canvas, text: str) -> str:
    """Return a label in the player's language, if a ready-made screen is being drawn."""
    return definition_of(canvas).translated(text) if isinstance(canvas, GameCanvas) else text
