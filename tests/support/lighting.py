"""White things under a white sun with no ambient light, so that a pixel is its share of the sun."""

from saisei import Sun
from support.painting import painted

SIZE = (160, 120)
# Shadows fall to the right by their casters' height, which is itself drawn as far up.
EASTWARD = Sun(direction=0, elevation=45, ambient=0, map_size=80)


def light(draw, renderer, sun=EASTWARD, size=SIZE, **changes):
    def scene(canvas):
        canvas.clear("white")
        with canvas.sunlight(sun._replace(**changes)):
            draw(canvas)

    return painted(scene, renderer, size)[..., 1]


def slab(canvas, box, height, **options):
    with canvas.flat(height, **options):
        canvas.rect(box, "white")


def post(canvas, box, **options):
    with canvas.upright(**options):
        canvas.rect(box, "white")
