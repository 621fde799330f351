"""How a story looks. Each field is a setting, with spaces for its underscores."""

from dataclasses import dataclass, fields

from saisei import Rect
from saisei.kits.story.files.media import Art

USUAL_SIZE = (1280, 720)


@dataclass(frozen=True)
class Look:
    """Lengths are in the canvas's pixels. What is not given follows the canvas and the theme."""

    size: tuple[int, int] | None = None
    pixel_art: bool = False
    icon: Art | None = None
    font: str = ""
    plate_font: str = ""
    title_font: str = ""
    text_size: float | None = None
    corner: float | None = None
    padding: float | None = None
    dim: float = 0  # how much of their light those who are silent lose
    letters: str = ""  # those that a pad or a finger can pick for @input
    text_color: str = ""
    outline_color: str = ""
    accent_color: str = ""
    faint_color: str = ""
    border_color: str = ""
    shade_color: str = ""
    box: Rect | None = None
    box_color: str = ""
    box_picture: Art | None = None
    plate: Rect | None = None
    plate_color: str = ""
    plate_picture: Art | None = None
    choices: Rect | None = None
    choice_color: str = ""
    choice_picture: Art | None = None
    page: Rect | None = None
    title_box: Rect | None = None
    title_color: str = ""
    title_picture: Art | None = None
    menu: Rect | None = None
    menu_color: str = ""


LOOK_SETTINGS = tuple(each.name.replace("_", " ") for each in fields(Look))
