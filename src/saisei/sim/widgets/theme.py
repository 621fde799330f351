"""`Theme`: how a game's widgets and ready-made screens look and sound."""

from dataclasses import dataclass, field

from saisei.sim.numbers.geometry import Point, Rect
from saisei.sim.picture.anchors import Anchor
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.colors import Color
from saisei.sim.sound.sounds import Sound, Tone


@dataclass(frozen=True, kw_only=True)
class Theme:
    """Give one to `Game(theme=...)`, or to one widget's `draw`. It never affects the simulation.

    For more than colours, subclass it and override the `draw_` methods.
    """

    text: Color = "#eef1ff"
    dim: Color = "#8a92b8"  # hints, and what is disabled
    accent: Color = "#7fe3ff"
    panel: Color = "#151a30f0"
    border: Color = "#39416b"
    shade: Color = "#05060fb0"  # laid over the game, beneath a ready-made screen
    size: float = 18  # of text, where its box has room
    corner: float = 8
    move_sound: Sound | None = Tone.named("blip")  # noqa: RUF009
    confirm_sound: Sound | None = Tone.named("select")  # noqa: RUF009
    cancel_sound: Sound | None = Tone.named("back")  # noqa: RUF009
    # Always empty. It is in the released checksums of any game that keeps a theme in its state.
    _words: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    def draw_panel(self, canvas: Canvas, box: Rect, *, z: float = 0) -> None:
        """Draw the plate behind a widget or a screen."""
        canvas.rect(box, self.panel, corner=self.corner, z=z)
        canvas.rect(box, self.border, width=1, corner=self.corner, z=z)

    def draw_cursor(self, canvas: Canvas, box: Rect, *, z: float = 0) -> None:
        """Mark what the player has selected. Its text is drawn afterwards."""
        canvas.rect(box, self.accent, corner=self.corner, opacity=0.16, z=z)
        canvas.rect(box, self.accent, width=1, corner=self.corner, z=z)

    def draw_text(
        self,
        canvas: Canvas,
        text: str,
        position: Point,
        color: Color,
        *,
        size: float,
        anchor: Anchor,
        z: float = 0,
    ) -> None:
        """Draw a label."""
        canvas.text(text, position, color, size=size, anchor=anchor, z=z)


PLAIN = Theme()
