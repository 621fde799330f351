"""Text with inline styles and ruby. Only `markup` reads tags: a plain string is always literal."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from saisei.sim.picture.colors import Rgba, rgba
from saisei.state.added import added_fields

_TOKEN = re.compile(
    r"\[color=(?P<color>[^\[\]]{1,40})\]|\[size=(?P<size>[1-9]\d{1,2})%\]|\[(?P<face>[bi])\]"
    r"|\[/(?P<close>color|size|b|i)\]|(?P<doubled>\[\[|\{\{|｜｜)"
    r"|[｜|](?P<base>[^｜|《》\n]{1,64})《(?P<ruby>[^《》\n]{1,64})》|\{(?P<name>\w{1,64})\}",
    re.IGNORECASE,
)
_NAME = re.compile(r"\{(\w{1,64})\}")


@added_fields("bold", "italic", "scale")
class Span(NamedTuple):
    text: str
    color: Rgba | None = None
    ruby: str = ""
    bold: bool = False
    italic: bool = False
    scale: float = 1.0


@dataclass(frozen=True)
class RichText:
    """What `markup` returns. `len` counts the characters that a typewriter reveals.

    `str` gives the text with no tags or ruby. Adding a string appends it literally.
    """

    spans: tuple[Span, ...]

    def __str__(self) -> str:
        return "".join(span.text for span in self.spans)

    def __len__(self) -> int:
        return sum(len(span.text) for span in self.spans)

    def __add__(self, other: "RichText | str") -> "RichText":
        return RichText(self.spans + spans_of(other))

    def __radd__(self, other: str) -> "RichText":
        return RichText(spans_of(other) + self.spans)


def spans_of(text: RichText | str) -> tuple[Span, ...]:
    """Return a text's runs of one style."""
    return text.spans if isinstance(text, RichText) else (Span(text),)


def markup(template: str, /, **values: object) -> RichText:
    """Read `[color=gold]…[/color]`, `[b]…[/b]`, `[i]…[/i]`, `[size=150%]…[/size]` and ruby.

    The result is for `canvas.text`. Ruby is written `｜漢字《かんじ》`.
    `{name}` inserts `values["name"]` literally, so pass a player's text that way. `[[`, `{{` and
    `｜｜` stand for one such character. Anything else is drawn as it is written.
    """
    return _parsed(template, tuple((name, str(value)) for name, value in values.items()))


def _closed_faces(tokens: list[re.Match[str]]) -> set[int]:
    """Return where each [b] and [i] starts that has an end. The [B] of "Press [B]" is text."""
    waiting: dict[str, list[int]] = {"b": [], "i": []}
    closed = set()
    for token in tokens:
        if token["face"]:
            waiting[token["face"].lower()].append(token.start())
        elif starts := waiting.get((token["close"] or "").lower()):
            closed.add(starts.pop())
    return closed


@lru_cache(maxsize=512)
def _parsed(template: str, items: tuple[tuple[str, str], ...]) -> RichText:
    values = dict(items)

    def filled(text: str) -> str:
        return _NAME.sub(lambda found: values.get(found[1], found[0]), text)

    tokens = list(_TOKEN.finditer(template))
    closed = _closed_faces(tokens)
    opened: dict[str, list[Any]] = {"color": [None], "size": [1.0], "b": [False], "i": [False]}
    spans: list[Span] = []

    def add(text: str, ruby: str = "") -> None:
        color, scale, bold, italic = (values[-1] for values in opened.values())
        spans.append(Span(text, color, ruby, bold, italic, scale))

    done = 0
    for token in tokens:
        add(template[done : token.start()])
        done = token.end()
        if token["color"]:
            opened["color"].append(rgba(token["color"]))
        elif token["size"]:
            opened["size"].append(int(token["size"]) / 100)
        elif token["face"] and token.start() in closed:
            opened[token["face"].lower()].append(True)
        elif token["close"] and len(opened[token["close"].lower()]) > 1:
            opened[token["close"].lower()].pop()
        elif token["base"]:
            add(filled(token["base"]), filled(token["ruby"]))
        else:
            add(token[0][0] if token["doubled"] else filled(token[0]))
    add(template[done:])
    return RichText(tuple(span for span in spans if span.text))
