import runpy

from support import ROOT
from support.lighting import light

from saisei import Camera, Vec
from saisei.kits.tilemap import TileMap
from saisei.render.choosing import offscreen_renderer

GAME = runpy.run_path(ROOT / "examples/61_sunlit_map.py")["game"]


def test_a_raised_layer_of_a_map_casts_from_outside_the_view():
    level = GAME.start().world.asset(TileMap, "courtyard.tmx")
    renderer = offscreen_renderer(GAME._definition, "software")

    def seen(center, height):
        def draw(canvas):
            with canvas.camera(Camera(position=center)), canvas.flat(height):
                level.draw(canvas, "pergola")

        return light(draw, renderer, filter="hard", map_size=160)

    drawn = seen(Vec(168, 96), 0) != 255
    assert drawn.mean() > 0.1
    assert ((seen(Vec(168 + 400, 96 + 400), 400) == 0) == drawn).all()
