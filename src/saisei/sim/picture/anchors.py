"""The names for the part of a picture that lands on a position, and for flips."""

from typing import Literal, TypeAlias

from saisei.sim.numbers.geometry import Point

Anchor: TypeAlias = (
    Literal["topleft", "top", "topright", "left", "center", "right"]
    | Literal["bottomleft", "bottom", "bottomright"]
    | Point
)
Flip: TypeAlias = Literal["", "x", "y", "xy"]
ANCHORS: dict[str, Point] = {
    f"{row}{column}" or "center": (x, y)
    for row, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for column, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}


def flip_of(across: bool, down: bool) -> Flip:
    """Return the name for these flips."""
    if across:
        return "xy" if down else "x"
    return "y" if down else ""


def anchor_of(anchor: str | Point) -> Point:
    """Return the shares of a picture's width and height."""
    if not isinstance(anchor, str):
        return anchor[0], anchor[1]
    if anchor not in ANCHORS:
        raise ValueError(f"{anchor!r} is not an anchor. Use (x, y) or {', '.join(ANCHORS)}.")
    return ANCHORS[anchor]
