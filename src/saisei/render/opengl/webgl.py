"""As much of moderngl as the renderer uses, on a browser's WebGL2.

Each call into JavaScript is costly. So orders are queued, and host/web/page/webgl.js carries out
a frame's worth at once. It reads their bytes straight from Python's memory.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import msgspec
import numpy as np

from saisei.browser import bytes_from, page

Box = tuple[int, ...]
_DESKTOP_HEADER = "#version 330 core\n"
_HEADER = "#version 300 es\n" + "".join(
    f"precision highp {kind};\n" for kind in ("float", "int", "sampler2D")
)
_ATTRIBUTE = re.compile(r"(\d*)([fiu])(\d?)")
_ENCODER = msgspec.json.Encoder(enc_hook=lambda number: number.tolist())  # NumPy's
_numbers = count(1)


class Context:
    """The page's one context. Make another after the browser has lost and restored that."""

    BLEND, TRIANGLE_STRIP, NEAREST, LINEAR = 0x0BE2, 0x0005, 0x2600, 0x2601
    ONE, SRC_COLOR, ONE_MINUS_SRC_ALPHA, DST_COLOR = 0x0001, 0x0300, 0x0303, 0x0306
    ONE_MINUS_DST_COLOR = 0x0307
    FUNC_ADD, MAX = 0x8006, 0x8008

    def __init__(self) -> None:
        self.device = page().webgl
        self.info = {"GL_MAX_TEXTURE_SIZE": self.device.begin()}
        self.orders: list[tuple[Any, ...]] = []
        self.units: dict[int, Texture] = {}
        self.blend_func, self.blend_equation = (self.ONE, self.ONE_MINUS_SRC_ALPHA), self.FUNC_ADD
        self.screen = self.target = Framebuffer(self, None)
        self._blends = False
        self._lent: list[Any] = []
        self._state: tuple[Any, ...] = ()

    def enable(self, flag: int) -> None:
        self._blends = True

    enable_only = enable

    def disable(self, flag: int) -> None:
        self._blends = False

    def buffer(self, reserve: int, dynamic: bool) -> "Buffer":
        return Buffer(self)

    def texture(self, size: Box, components: int, data: Any, dtype: str) -> "Texture":
        return Texture(self, size, f"{components}{dtype}", data)

    def framebuffer(self, attachments: Sequence["Texture"]) -> "Framebuffer":
        return Framebuffer(self, attachments[0])

    def program(self, vertex: str, fragment: str) -> "Program":
        return Program(self, vertex, fragment)

    def vertex_array(self, program: "Program", layout: Sequence[Sequence[Any]]) -> "VertexArray":
        return VertexArray(self, program, layout)

    def gc(self) -> None:
        """Carry out the orders so far, among which are those that free what was dropped."""
        orders, self.orders = self.orders, []
        self.device.run(_ENCODER.encode(orders).decode())
        self._lent.clear()

    def lend(self, data: Any) -> tuple[int, int]:
        """Return the address and length of bytes, which must not change before `gc`."""
        flat = np.frombuffer(data, np.uint8)
        self._lent.append(flat)
        return flat.__array_interface__["data"][0], len(flat)

    def aim(self, target: "Framebuffer", scissor: Box | None) -> None:
        """Order the state for a draw, if that has changed."""
        blend = (*self.blend_func, self.blend_equation) if self._blends else None
        state = "aim", target.number, target.viewport, scissor, blend
        if state != self._state:
            self._state = state
            self.orders.append(state)


class _Thing:
    """Something on the GPU, which the page knows by a number."""

    def __init__(self, context: Context) -> None:
        self.context, self.number = context, next(_numbers)

    def order(self, name: str, *arguments: Any) -> None:
        self.context.orders.append((name, self.number, *arguments))

    def __del__(self) -> None:
        self.order("free")


class Buffer(_Thing):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.order("newBuffer")

    def orphan(self, size: int) -> None:
        """Every write takes new storage."""

    def write(self, data: Any) -> None:
        self.order("fillBuffer", *self.context.lend(data))


class Texture(_Thing):
    """It never repeats."""

    def __init__(self, context: Context, size: Box, kind: str, data: Any) -> None:
        super().__init__(context)
        self.size, self._kind = size, kind
        self.width, self.height = size
        self.order("newTexture", kind, *size)
        if data is not None:
            self.write(data, (0, 0, *size))

    def _set_filter(self, filters: tuple[int, int]) -> None:
        self.order("filter", *filters)

    filter = property(fset=_set_filter)

    def write(self, data: Any, viewport: Box) -> None:
        self.order("fillTexture", self._kind, viewport, *self.context.lend(bytes(data)))

    def use(self, location: int) -> None:
        if self.context.units.get(location) is not self:
            self.context.units[location] = self
            self.order("bind", location)


class Framebuffer(_Thing):
    """With no texture, it is the page's canvas."""

    def __init__(self, context: Context, texture: Texture | None) -> None:
        super().__init__(context)
        self.color_attachments = [texture]
        self.size = self.width, self.height = texture.size if texture else (0, 0)
        self.viewport: Box = (0, 0, *self.size)
        self.scissor: Box | None = None
        if texture:
            self.order("newFramebuffer", texture.number)

    def use(self) -> None:
        self.context.target = self

    def clear(self, *color: float, viewport: Box | None = None) -> None:
        self.context.aim(self, viewport or self.scissor)
        self.context.orders.append(("clear", *(color or (0, 0, 0, 0))))

    def read(self, components: int) -> Any:
        self.context.aim(self, None)
        self.context.gc()
        return bytes_from(self.context.device.read(*self.size))


class Uniform(NamedTuple):
    dimension: int
    array_length: int


class Program(_Thing):
    """Iterating gives the names of its uniforms."""

    def __init__(self, context: Context, *sources: str) -> None:
        super().__init__(context)
        shaders = (each.replace(_DESKTOP_HEADER, _HEADER, 1) for each in sources)
        found = (each.split(":") for each in context.device.compile(self.number, *shaders).split())
        self._shapes = {name: Uniform(int(width), int(length)) for name, width, length in found}
        self._uniforms = dict.fromkeys(self._shapes)

    def __getitem__(self, name: str) -> Uniform:
        return self._shapes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._uniforms)

    def __setitem__(self, name: str, value: Any) -> None:
        if self._uniforms.get(name, value) != value:
            self._uniforms[name] = value
            self.order("uniform", name, value)


class VertexArray(_Thing):
    """Every attribute advances once an instance."""

    def __init__(self, context: Context, program: Program, layout: Sequence[Sequence[Any]]) -> None:
        super().__init__(context)
        self.program, self._layout = program, layout
        attributes = []
        for buffer, spelling, *names in layout:
            fields, offset = [], 0
            for name, field in zip(names, spelling.removesuffix("/i").split(), strict=True):
                ((length, letter, size),) = _ATTRIBUTE.findall(field)
                fields.append((name, int(length or 1), f"{letter}{size or 4}", offset))
                offset += int(length or 1) * int(size or 4)
            attributes += [(buffer.number, offset, *each) for each in fields]
        self.order("newVertexArray", program.number, attributes)

    def render(self, mode: int, vertices: int, instances: int = 1) -> None:
        self.context.aim(self.context.target, self.context.target.scissor)
        self.order("draw", self.program.number, mode, vertices, instances)
