"""How a story looks. Each field is a setting, with spaces for its underscores."""

from dataclasses import dataclass, fields

from saisei import Rect

USUAL_SIZE = (1280, 720)


@dataclass(frozen=True)
class Look:
    """Lengths are in the canvas's pixels. Whatever is not given follows the canvas and the theme."""

    size: tuple[int, int] | None = None
    pixel_art: bool = False
    icon: str = ""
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
    box_picture: str = ""
    plate: Rect | None = None
    plate_color: str = ""
    plate_picture: str = ""
    choices: Rect | None = None
    choice_color: str = ""
    choice_picture: str = ""
    page: Rect | None = None
    title_box: Rect | None = None
    title_color: str = ""
    title_picture: str = ""
    menu: Rect | None = None
    menu_color: str = ""


LOOK_SETTINGS = tuple(each.name.replace("_", " ") for each in fields(Look))
