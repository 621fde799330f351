"""Reads the commands that show or play something."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from saisei.inner import rgba
from saisei.kits.story.files.folder import folded, name_key
from saisei.kits.story.files.lines import LONGEST_WAIT, ticks_in
from saisei.kits.story.files.problems import Mistake, quoted
from saisei.kits.story.steps import Cue

PLACES = {"left": 0.26, "center": 0.5, "right": 0.74}
SIDES = ("left", "right", "top", "bottom")
LARGEST_SCALE, MOST_AMBIENCES = 4, 4
CUES = {
    "background": "@background station",
    "camera": "@camera to 70%,40% zoom 1.5 over 4",
    "show": "@show Mio smile at left",
    "move": "@move Mio to 30% scale 1.2 over 0.5",
    "hide": "@hide Mio",
    "music": "@music waltz",
    "ambience": "@ambience rain",
    "sound": "@sound chime",
    "effect": "@effect shake",
    "flash": "@flash white",
    "text": "@text wave",
    "page": "@page",
    "wait": "@wait 1.5",
}
_NEED_NO_NAME = ("hide", "camera", "flash", "page")
_PERCENTAGE = r"(-?\d{1,3}(?:\.\d{1,3})?)%"
_Fields = dict[str, Any]


def _place(text: str) -> _Fields | None:
    if (name := text.replace("centre", "center")) in PLACES:
        return {"place": name}
    if not (found := re.fullmatch(rf"{_PERCENTAGE}(?:,{_PERCENTAGE})?", text)):
        return None
    return {"x": float(found[1]) / 100, "y": float(found[2]) / 100 if found[2] else None}


def _focus(text: str) -> _Fields | None:
    edges = {"left": "0%", "right": "100%", "top": "50%,0%", "bottom": "50%,100%"}
    return _place(edges.get(text, re.sub("^cent(er|re)$", "50%,50%", text)))


def _scale(text: str, least: float = 0.05) -> _Fields | None:
    if not (found := re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,3})?)(%|x|×)?", text)):
        return None
    scale = float(found[1].replace(",", ".")) / (100 if found[2] == "%" else 1)
    return {"scale": scale} if least <= scale <= LARGEST_SCALE else None


def _over(text: str) -> _Fields | None:
    return None if (ticks := ticks_in(text)) is None else {"over": ticks}


_Clause = tuple[Callable[[str], _Fields | None], str]  # a reader, and what it takes
_PLACE: _Clause = _place, "left, center, right, or a place such as 30% or 30%,110%"
_FOCUS: _Clause = _focus, "left, right, top, bottom, center, or a point such as 70%,40%"
_SCALE: _Clause = _scale, f"a number from 0.05 to {LARGEST_SCALE}"
_ZOOM: _Clause = lambda text: _scale(text, 1), f"a number from 1 to {LARGEST_SCALE}"
_SIDE: _Clause = lambda text: {"side": text} if text in SIDES else None, ", ".join(SIDES)
_OVER: _Clause = _over, f"up to {LONGEST_WAIT} seconds"
_WITH: _Clause = lambda text: {"effect": text}, "an effect"
_AS: _Clause = lambda text: {"who": name_key(text)}, "a name"
_CLAUSES: dict[str, dict[str, _Clause]] = {
    "background": {"at": _FOCUS, "zoom": _ZOOM, "with": _WITH, "over": _OVER},
    "camera": {"to": _FOCUS, "zoom": _ZOOM, "over": _OVER},
    "show": {"at": _PLACE, "scale": _SCALE, "from": _SIDE, "as": _AS, "with": _WITH, "over": _OVER},
    "move": {"to": _PLACE, "at": _PLACE, "scale": _SCALE, "over": _OVER},
    "hide": {"to": _SIDE, "with": _WITH, "over": _OVER},
    "flash": {"over": _OVER},
}


def parse_cue(command: str, rest: str, is_picture: Callable[[str], bool]) -> Cue:
    """Read a name, and then clauses such as `at left`, of which each command takes its own."""
    words = re.sub(r"% ?[,、] ?", "%,", unicodedata.normalize("NFKC", rest)).split()
    if not words and command not in _NEED_NO_NAME:
        raise Mistake(f"@{command} needs more, as in `{CUES[command]}`.")
    if command == "wait":
        if (ticks := ticks_in(" ".join(words))) is None:
            raise Mistake(f"A wait is up to {LONGEST_WAIT} seconds, as in `{CUES[command]}`.")
        return Cue(command, ticks=ticks)
    if command in ("effect", "text"):
        return Cue(command, effect=folded(" ".join(words)))
    fields = _take_clauses(command, words, is_picture)
    name = " ".join(words)
    is_none = folded(name) == "none"
    if command in ("camera", "page") and name and not is_none:
        raise Mistake(
            f"{quoted(name)} is out of place. Write `{CUES[command]}` or `@{command} none`."
        )
    if command == "move" and not fields.keys() - {"over"}:
        raise Mistake(f"@move needs a place or a scale, as in `{CUES[command]}`.")
    if command == "ambience" and len(ambiences_in(name)) > MOST_AMBIENCES:
        raise Mistake(f"At most {MOST_AMBIENCES} sounds make an ambience.")
    if command == "flash":
        rgba(name := name or "white")
    if command == "page":
        return Cue(command, "" if is_none else "new")
    return Cue(command, "" if is_none else name, **fields)


def ambiences_in(name: str) -> tuple[str, ...]:
    """Split `rain, gulls`."""
    return tuple(each.strip() for each in re.split("[,、]", name) if each.strip())


def _take_clauses(command: str, words: list[str], is_picture: Callable[[str], bool]) -> _Fields:
    """Remove clauses from the end. A picture may have such words in its name: `view at night`."""
    clauses = _CLAUSES.get(command, {})
    fields: _Fields = {}
    while len(words) >= 2 + (command not in _NEED_NO_NAME) and words[-2].lower() in clauses:
        keyword, value = words[-2].lower(), folded(words[-1])
        read, expected = clauses[keyword]
        is_usual = keyword == "with" or (command == "show" and keyword == "at")
        if not is_usual and is_picture(" ".join(words)):
            break
        if (found := read(value)) is None:
            if is_usual or command in ("move", "camera") or re.match(r"-?\d", value):
                raise Mistake(f"After `{keyword}` comes {expected}, and not {quoted(value)}.")
            break
        fields |= found
        del words[-2:]
    return fields
