"""Reads a game's own shader, checks its uniforms, and puts a driver's errors on its lines."""

import re
from collections.abc import Iterator
from numbers import Real
from typing import Any, NamedTuple, get_args

from saisei.assets.library import Library, cached
from saisei.errors import AssetError, suggestion
from saisei.sim.picture.colors import rgba
from saisei.sim.picture.pictures import ImageSource
from saisei.sim.picture.shaders import Shader

LONGEST_SHADER = 256 << 10  # bytes
MOST_IMAGES = 8
IMAGE = "sampler2D"
_GIVEN = {
    "picture": "uniform sampler2D picture;",
    "size": "uniform vec2 size;",
    "time": "uniform float time;",
}
_WIDTHS = {
    **dict.fromkeys(("float", "int", "bool", IMAGE), 1),
    **{f"{kind}vec{width}": width for kind in ("", "i") for width in (2, 3, 4)},
    **{f"mat{side}": side * side for side in (2, 3, 4)},
}
# Lines are blanked and never removed, so that the rest keep their numbers.
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_SUPPLIED = re.compile(r"(?m)^[ \t]*(?:#[ \t]*version\b.*|in +vec2 +uv *;|out +vec4 +color *;)")
_UNIFORM = re.compile(r"\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)([^;{]{1,1000});")
_DECLARATOR = re.compile(r"(?:^|,)\s*([A-Za-z_]\w*)\s*(\[)?")
# Mesa writes "0:3(10): error:", NVIDIA "0(3) : error", and the rest "ERROR: 0:3:".
_COMPLAINT = re.compile(r"(?:ERROR: \d+:(\d+):|\d+[:(](\d+)[^\n:]*: [a-z ]*error[^\n:]*:) *(.*)")


class Uniform(NamedTuple):
    kind: str
    is_array: bool

    @property
    def width(self) -> int:
        """How many numbers make one value."""
        return _WIDTHS[self.kind]


class Source(NamedTuple):
    """A shader's text, and what it declares."""

    name: str
    lines: list[str]
    code: str  # all that a driver needs
    uniforms: dict[str, Uniform]


def source_of(shader: Shader, assets: Library) -> Source:
    """Return a shader's code, from its file or from itself."""
    return cached(assets, (Shader, shader.source), lambda: _read(shader.source, assets))


def _read(source: str, assets: Library) -> Source:
    if "{" in source or "\n" in source:
        name, text = "the shader", source
    else:
        name, text = source, assets.read(source).decode("utf-8-sig", "replace")
    if len(text) > LONGEST_SHADER:
        raise AssetError(f"{name} is too long: the limit is {LONGEST_SHADER >> 10} KiB.")
    lines = re.split(r"\r\n?|\n", text)
    bare = _COMMENT.sub(lambda found: " " + "\n" * found[0].count("\n"), "\n".join(lines))
    bare = _SUPPLIED.sub("", bare)
    if stray := re.search(r"[^\t\n\f\v -~]", bare):
        number = bare.count("\n", 0, stray.start()) + 1
        fix = "Outside comments it is plain ASCII, and a file is saved as UTF-8."
        raise AssetError(f"{name}, line {number}: GLSL has no {stray[0]!a}. {fix}")
    if not re.search(r"\bmain\s*\(", bare):
        plainest = "void main() { color = texture(picture, uv); }"
        raise AssetError(f"{name} has no main function. The plainest is: {plainest}")
    uniforms = {
        each: Uniform(kind, bool(bracket))
        for kind, names in _UNIFORM.findall(bare)
        for each, bracket in _DECLARATOR.findall(names)
    }
    given = [line for each, line in _GIVEN.items() if uniforms.pop(each, None) is None]
    head = ["#version 330 core", *given, "in vec2 uv;", "out vec4 color;", "#line 1"]
    if sum(each.kind == IMAGE for each in uniforms.values()) > MOST_IMAGES:
        raise AssetError(f"{name} reads too many images: the limit is {MOST_IMAGES}.")
    return Source(name, lines, "\n".join([*head, bare, ""]), uniforms)


def compile_error(source: Source, log: str) -> AssetError:
    """Return the error for what a driver said."""
    found = _COMPLAINT.search(log)
    number = int(found[1] or found[2]) if found else 0
    if not found or number < 1:
        return AssetError(f"{source.name} did not compile: {' '.join(log.split())}")
    number = min(number, len(source.lines))
    line = source.lines[number - 1].strip()[:200]
    return AssetError(f"{source.name}, line {number}: {found[3].strip()}\n    {line}")


def values_of(shader: Shader, source: Source) -> dict[str, Any]:
    """Return an image or a flat list of numbers for each uniform that the game sets."""
    values = {}
    for name, value in shader.uniforms:
        if name in _GIVEN:
            raise AssetError(f"{source.name} is given {name} already. Choose another name.")
        if name not in source.uniforms:
            nearest = suggestion(name, source.uniforms)
            raise AssetError(f"{source.name} declares no uniform {name}.{nearest}")
        uniform = source.uniforms[name]
        if uniform.kind not in _WIDTHS or uniform == (IMAGE, True):
            raise AssetError(f"In {source.name}, make {name} one of {', '.join(_WIDTHS)}.")
        try:
            values[name] = _converted(value, uniform)
        except TypeError:
            kind = f"an array of {uniform.kind}" if uniform.is_array else uniform.kind
            raise AssetError(f"In {source.name}, {name} is {kind}, not {value!r:.80}.") from None
    for name, uniform in source.uniforms.items():
        if uniform.kind == IMAGE and name not in values:
            raise AssetError(f"{source.name} needs an image: Shader(..., {name}=...).")
    return values


def _converted(value: Any, uniform: Uniform) -> Any:
    if uniform.kind == IMAGE:
        if not isinstance(value, get_args(ImageSource)):
            raise TypeError
        return value
    numbers: list[Any] = []
    for each in value if uniform.is_array else [value]:
        if isinstance(each, str) and uniform.kind in ("vec3", "vec4"):
            each = tuple(part / 255 for part in rgba(each)[: uniform.width])
        parts = list(_flat(each))
        if len(parts) != uniform.width:
            raise TypeError
        numbers += parts
    if uniform.kind[0] not in "ib":
        return [float(min(max(each, -3e38), 3e38)) if each == each else 0.0 for each in numbers]
    if not all(abs(each) < 2**31 and each == int(each) for each in numbers):
        raise TypeError
    return [int(each) for each in numbers]


def _flat(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple):
        for each in value:
            yield from _flat(each)
    elif isinstance(value, Real):
        yield value
    else:
        raise TypeError
