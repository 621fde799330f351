"""Text with inline colour and ruby. Only `markup` reads tags: a plain string is always literal."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from saisei.sim.picture.colors import Rgba, rgba

_TOKEN = re.compile(
    r"\[color=(?P<color>[^\[\]]{1,40})\]|(?P<close>\[/color\])|(?P<doubled>\[\[|\{\{|｜｜)"
    r"|[｜|](?P<base>[^｜|《》\n]{1,64})《(?P<ruby>[^《》\n]{1,64})》|\{(?P<name>\w{1,64})\}",
    re.IGNORECASE,
)
_NAME = re.compile(r"\{(\w{1,64})\}")


class Span(NamedTuple):
    text: str
    color: Rgba | None = None
    ruby: str = ""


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
    """Read `[color=gold]colour[/color]` and `｜漢字《かんじ》`, for `canvas.text`.

    `{name}` inserts `values["name"]` literally, so pass a player's text that way. `[[`, `{{` and
    `｜｜` stand for one such character. Anything else is drawn as it is written.
    """
    return _parsed(template, tuple((name, str(value)) for name, value in values.items()))


@lru_cache(maxsize=512)
def _parsed(template: str, items: tuple[tuple[str, str], ...]) -> RichText:
    values = dict(items)

    def filled(text: str) -> str:
        return _NAME.sub(lambda found: values.get(found[1], found[0]), text)

    spans: list[Span] = []
    colors: list[Rgba | None] = [None]
    done = 0
    for token in _TOKEN.finditer(template):
        spans.append(Span(template[done : token.start()], colors[-1]))
        done = token.end()
        if token["color"]:
            colors.append(rgba(token["color"]))
        elif token["close"] and len(colors) > 1:
            colors.pop()
        elif token["base"]:
            spans.append(Span(filled(token["base"]), colors[-1], filled(token["ruby"])))
        else:
            spans.append(Span(token[0][0] if token["doubled"] else filled(token[0]), colors[-1]))
    spans.append(Span(template[done:], colors[-1]))
    return RichText(tuple(span for span in spans if span.text))
