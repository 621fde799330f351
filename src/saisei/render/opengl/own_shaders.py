"""Runs a game's own shaders."""

from functools import lru_cache
from typing import Any

from saisei.render.caching import Cache
from saisei.render.filters.glsl import IMAGE, Source, compile_error, source_of, values_of
from saisei.render.images import Images, pixels_of
from saisei.render.opengl.filter_shaders import OWN_VERTEX
from saisei.render.opengl.shaders import COPY_FRAGMENT
from saisei.render.opengl.targets import Targets, edges
from saisei.render.opengl.textures import new_texture
from saisei.render.raster import Rect
from saisei.sim.definition import TICKS_A_SECOND
from saisei.sim.picture.pictures import ImageSource
from saisei.sim.picture.shaders import Shader, Shading

_LONGEST_BOX = 8192  # of a larger box, a shader is given only the part that shows


class OwnShaders:
    """Keeps each shader's program, and the images that they read."""

    def __init__(self, context: Any, targets: Targets, images: Images) -> None:
        self._context, self._targets, self._images = context, targets, images
        self._array = lru_cache(64)(self._compile)
        self._textures = Cache(self._upload, lambda each: 4 * each.width * each.height + 512, 128)

    def apply(self, shading: Shading, box: Rect, target: Any, area: Rect) -> None:
        """Replace an area, which is all that shows of a box, with what a shader makes of it."""
        source = source_of(shading.shader, self._images.assets)
        values, array = values_of(shading.shader, source), self._array(shading.shader.source)
        size = shading.size
        if max(box.size) > min(_LONGEST_BOX, self._context.info["GL_MAX_TEXTURE_SIZE"]):
            size, box = (
                (size[0] * area.width // box.width, size[1] * area.height // box.height),
                area,
            )
        images = [name for name, each in source.uniforms.items() if each.kind == IMAGE]
        textures = [self._textures[values[name]] for name in images]
        values |= {name: [unit] for unit, name in enumerate(["picture", *images])}
        values |= {"size": size, "time": [shading.tick / TICKS_A_SECOND]}
        values["saisei_place"] = [
            each / side for each, side in zip(box, target.size * 2, strict=True)
        ]
        _set_uniforms(array.program, source, values)
        with self._targets.spare(box.size) as picture:
            whole, copied = Rect((0, 0), box.size), {"source": target}
            self._targets.cover(
                picture, whole, COPY_FRAGMENT, copied, shift=box.topleft, box=edges(area)
            )
            self._targets.run(array, target, area, [picture, *textures])

    def _compile(self, name: str) -> Any:
        source = source_of(Shader(name), self._images.assets)
        try:
            program = self._context.program(OWN_VERTEX, source.code)
        except Exception as error:  # moderngl's own, or JavaScript's
            raise compile_error(source, str(error)) from None
        return self._context.vertex_array(program, [])

    def _upload(self, source: ImageSource) -> Any:
        surface, smooth = self._images.surface(source), not self._images.pixel_art
        return new_texture(self._context, surface.size, pixels_of(surface).tobytes(), smooth=smooth)


def _set_uniforms(program: Any, source: Source, values: dict[str, Any]) -> None:
    """Set all that the compiler kept. The rest of an array, and whatever is not given, is 0."""
    for name in (values.keys() | source.uniforms.keys()) & set(program):
        member = program[name]
        width, count = member.dimension, member.array_length
        numbers = [*values.get(name, ()), *[0] * (width * count)]
        items = [tuple(numbers[width * n : width * (n + 1)]) for n in range(count)]
        fitted: list[Any] = [each for (each,) in items] if width == 1 else items
        program[name] = fitted[0] if count == 1 else fitted
