"""Reads the settings that say how a story looks."""

import re
from dataclasses import replace
from typing import Any

from saisei import Rect
from saisei.inner import rgba
from saisei.kits.story.files.cells import Settings
from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.media import Media
from saisei.kits.story.files.problems import Mistake, Problems, quoted
from saisei.kits.story.files.tables import whole_number
from saisei.kits.story.look import LOOK_SETTINGS, USUAL_SIZE, Look

_FONTS = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".fnt", ".bdf")
_BOXES = ("box", "plate", "choices", "page", "title box", "menu")
_LENGTHS = {"text size": (5, 200), "corner": (0, 200), "padding": (0, 400)}
_SMALLEST_SIDE, _LARGEST_SIDE, _SMALLEST_BOX, _MOST_LETTERS = 160, 4096, 8, 130
_TRUTHS = {"yes": True, "true": True, "1": True, "on": True}
_TRUTHS |= {"no": False, "false": False, "0": False, "off": False}


def read_look(settings: Settings, base: Look, media: Media, problems: Problems) -> Look:
    """Return `base` as these settings change it."""
    look = base
    for name in LOOK_SETTINGS:  # the size comes first, for the boxes' sake
        if text := settings.get(name):
            with problems.at(where := settings.cells[name]):
                value = _value(name, text, look, media, where)
                look = replace(look, **{name.replace(" ", "_"): value})
    return look


def _value(name: str, text: str, look: Look, media: Media, where: str) -> Any:
    if name.endswith("color"):
        rgba(text)
        return text
    if name.endswith("picture") or name == "icon":
        media.want_picture(text, where)
        return next(iter(media.picture(text)), None)
    if name.endswith("font"):
        return ", ".join(_font(each.strip(), media, where) for each in text.split(","))
    if name in _BOXES:
        return _box(text, look.size or USUAL_SIZE)
    if name in _LENGTHS:
        least, most = _LENGTHS[name]
        number = folded(whole_number(re.sub(r"(?i) ?px$", "", text)))
        if not (re.fullmatch(r"\d{1,3}", number) and least <= int(number) <= most):
            raise Mistake(f"{quoted(text)} is not a whole number from {least} to {most}.")
        return int(number)
    return {"size": _size, "pixel art": _truth, "dim": _share, "letters": _letters}[name](text)


def _font(name: str, media: Media, where: str) -> str:
    if not name.lower().endswith(_FONTS):
        return name
    if file := media.folder.media(name, _FONTS):
        return media.prefix + file
    media.missing.append((name, where))
    return "default"


def _numbers(text: str) -> list[int]:
    parts = re.split(r"\s*[,;、x×*]\s*|\s+", folded(text))
    return [*map(int, parts)] if all(re.fullmatch(r"\d{1,4}", each) for each in parts) else []


def _size(text: str) -> tuple[int, int]:
    sides = _numbers(text)
    if len(sides) != 2 or min(sides) < _SMALLEST_SIDE or max(sides) > _LARGEST_SIDE:
        raise Mistake(
            f"{quoted(text)} is not a size. Write it as 960x540, with sides from {_SMALLEST_SIDE} "
            f"to {_LARGEST_SIDE}."
        )
    return sides[0], sides[1]


def _box(text: str, size: tuple[int, int]) -> Rect:
    if len(edges := _numbers(text)) != 4 or min(edges[2:]) < _SMALLEST_BOX:
        raise Mistake(
            f"{quoted(text)} is not a box. Write its left, top, width and height in pixels, as in "
            "100 510 1080 190."
        )
    box = Rect(*edges)
    if box.right > size[0] or box.bottom > size[1]:
        raise Mistake(
            f"This box ends at {box.right}, {box.bottom}, and the canvas is {size[0]}x{size[1]}. "
            "Its last two numbers are its width and height."
        )
    return box


def _truth(text: str) -> bool:
    if (word := folded(whole_number(text))) not in _TRUTHS:
        raise Mistake(f"Write yes or no, and not {quoted(text)}.")
    return _TRUTHS[word]


def _share(text: str) -> float:
    """A workbook keeps 40% as 0.4."""
    found = re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?)\s?(%?)", folded(text))
    share = float(found[1].replace(",", ".")) / (100 if found[2] else 1) if found else -1
    if not 0 <= share <= 1:
        raise Mistake(f"{quoted(text)} is not a share from 0% to 100%. Write it as 40%.")
    return share


def _letters(text: str) -> str:
    letters = "".join(dict.fromkeys("".join(text.split())))
    if len(letters) > _MOST_LETTERS:
        raise Mistake(f"It has too many letters: the limit is {_MOST_LETTERS}.")
    return f"{letters} "
