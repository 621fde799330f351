"""The text box, the name tag and the options, as railway stationery. Their middles stretch."""

from collections.abc import Callable

from saisei.games.novel.painting.easel import Easel

_PAPER, _MANILA, _RULE, _RED = "#f5ecd9", "#e8cf9c", "#b9a27a", "#a23b43"


def form() -> Easel:
    easel = Easel(120, 120)
    with easel.layer(blur=1.5, opacity=0.45):
        easel.box(3, 5, 114, 113, "#120c1e", 5)
    with easel.layer(opacity=0.96):
        easel.box(3, 2, 114, 113, _PAPER, 4)
    easel.line([10, 9, 110, 9, 110, 108, 10, 108, 10, 9], _RULE, 1)
    easel.box(24, 9, 1.5, 99, "#d9a19a")
    return easel


def tag() -> Easel:
    easel, outline = Easel(132, 48), [1, 13, 11, 1, 131, 1, 131, 47, 11, 47, 1, 35]
    easel.shape(outline, _MANILA)
    easel.line(outline + outline[:2], "#9c7f4c", 1.5)
    easel.oval(10, 24, 4.5, 4.5, _RED, 2)
    return easel


def ticket() -> Easel:
    easel = Easel(120, 54)
    easel.box(0, 0, 120, 54, _PAPER, 4)
    easel.box(7, 0, 5, 54, _RED)
    easel.box(108, 0, 5, 54, _RED)
    return easel


def icon() -> Easel:
    easel, outline = Easel(128, 128), [12, 52, 16, 16, 52, 12, 122, 76, 76, 122]
    easel.shape(outline, _MANILA)
    easel.line(outline + outline[:2], "#6e5630", 4)
    easel.oval(34, 34, 10, 10, _RED, 5)
    for shift in (0, 16):
        easel.line([62 - shift, 50 + shift, 96 - shift, 82 + shift], "#2b3a5e", 5)
    return easel


PICTURES: dict[str, Callable[[], Easel]] = {
    f"paper/{paint.__name__}": paint for paint in (form, tag, ticket, icon)
}
