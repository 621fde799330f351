"""`Shader`: a game's own GLSL, by name, with the values of its uniforms."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


@dataclass(frozen=True, init=False)
class Shader:
    """A filter in GLSL: the name of a file in the game's folder, or the code itself.

    Its `main` sets `color`, and can read `picture`, `uv`, `size` and `time`. Each keyword sets a
    uniform that it declares, to a number, a vector, a colour, an image, or a list for an array.
    """

    source: str
    uniforms: tuple[tuple[str, Any], ...]

    def __init__(self, source: str, /, **uniforms: Any) -> None:
        if not isinstance(source, str):
            raise TypeError(f"A shader is a file's name or GLSL code, not {source!r}.")
        values = tuple((name, _frozen(uniforms[name])) for name in sorted(uniforms))
        object.__setattr__(self, "source", source)
        object.__setattr__(self, "uniforms", values)


def _frozen(value: Any) -> Any:
    """A draw list is compared with the next one, so it must not share a list with the game."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    return tuple(map(_frozen, value)) if type(value) in (list, tuple) else value


class Shading(NamedTuple):
    """A shader on one box of one frame."""

    shader: Shader
    size: tuple[int, int]
    tick: int
