"""Windows: resizing, full screen, crisp pixel art, and presenting only what changed."""

import numpy as np
import pygame
import pytest
from support import eventually
from support.painting import QUARTERS, listed, opengl_context, quarters

from saisei import Game, Scene
from saisei.host.desktop.window import Window, first_size
from saisei.render.images import pixels_of

GAME = """
from saisei import *
class Quarters(Scene):
    def update(self, world):
        if world.input.pressed("click"):
            print(*world.input.pointer, flush=True)
    def draw(self, canvas):
        canvas.clear("white")
        canvas.rect((0, 0, 80, 60), "red")
        canvas.rect((80, 60, 80, 60), "blue")
game = Game(Quarters, name="quarters", size=(160, 120), pixel_art={})
"""


def shows(desktop, size, area, crisp):
    """Say whether the window has this size, with the game in `area` and black around it."""
    pixels, (x, y, width, height) = np.asarray(desktop.screenshot().convert("RGB")), area
    expected = np.zeros((size[1], size[0], 3))
    colors = np.array([[(255, 0, 0), (255,) * 3], [(255,) * 3, (0, 0, 255)]])
    expected[y : y + height, x : x + width] = colors.repeat(height // 2, 0).repeat(width // 2, 1)
    if pixels.shape != expected.shape:
        return False
    return (np.abs(pixels - expected) > 4).mean() <= (0 if crisp else 0.02)


@pytest.mark.parametrize("crisp", [False, True])
def test_a_resized_window_keeps_its_aspect_and_its_pointer(desktop, back_end, crisp):
    if back_end == "opengl":
        opengl_context()
    (desktop.folder / "quarters.py").write_text(GAME.format(crisp))
    desktop.launch("play", "quarters.py", "--renderer", back_end)
    first = (960, 720) if crisp else (160, 120)
    eventually(lambda: shows(desktop, first, (0, 0, *first), True))
    desktop.xdotool("windowmove", desktop.window, 0, 0, "windowsize", desktop.window, 1100, 420)
    area = (310, 30, 480, 360) if crisp else (270, 0, 560, 420)
    eventually(lambda: shows(desktop, (1100, 420), area, crisp))
    desktop.click(area[0] + area[2] // 4 + 1, area[1] + area[3] // 2 + 1)
    eventually(lambda: "40 60" in desktop.log.read_text())
    desktop.xdotool("windowunmap", "--sync", desktop.window)
    desktop.xdotool("windowmap", "--sync", desktop.window)
    eventually(lambda: shows(desktop, (1100, 420), area, crisp))
    assert desktop.close() == 0


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    opened = Window(Game(Scene, name="still", size=(64, 64), pixel_art=True)._definition)
    yield opened
    opened.close()
    pygame.event.clear()


def sprite_at(x):
    return listed(lambda canvas: canvas.image(quarters(), (x, 0), anchor="topleft"))


def test_nothing_is_presented_until_something_changes(window):
    assert [window.present(sprite_at(x)) for x in (0, 0, 1, 1)] == [True, False, True, False]
    window.handle(pygame.Event(pygame.WINDOWEXPOSED))
    assert window.present(sprite_at(1))
    window.capture(sprite_at(2))
    assert window.present(sprite_at(2))
    areas = [window.changed_areas(sprite_at(x)) for x in (0, 0, 3)]
    assert areas == [[(0, 0, 64, 64)], [], [(0, 0, 19, 8)]]


def test_full_screen_fills_the_desktop_and_comes_back(window):
    width, height = pygame.display.get_desktop_sizes()[0]
    times = min(width, height) // 64
    left, top = (width - 64 * times) // 2, (height - 64 * times) // 2
    window.toggle_fullscreen()
    assert window.present(sprite_at(5)) and window.present(sprite_at(0))
    expected = np.zeros((height, width, 3))
    enlarged = QUARTERS.repeat(times, 0).repeat(times, 1)
    expected[top : top + 8 * times, left : left + 16 * times] = enlarged
    assert np.array_equal(pixels_of(window._window.get_surface())[:, :, :3], expected)
    assert window.to_canvas((left + 3 * times, top)) == (3, 0)
    window.toggle_fullscreen()
    assert window.present(sprite_at(0)) and window._window.get_surface().size == (64, 64)


def test_a_window_opens_no_larger_than_the_desktop():
    assert first_size((3840, 2160), (1600, 1000), False) == (1440, 810)
    assert first_size((1280, 720), (1366, 768), True) == (1280, 720)
