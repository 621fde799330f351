"""A window with more pixels than its canvas."""

import numpy as np
import pygame

from saisei import Game, Scene, Swarm
from saisei.host.desktop import window
from saisei.render.images import pixels_of


class Sample(Scene):
    zoom: int = 1
    bullets: Swarm = Swarm()

    def enter(self, world):
        self.bullets.ring((100, 60), count=3, speed=9)
        self.bullets.step()

    def draw(self, canvas):
        with canvas.moved((0, 0), zoom=self.zoom), canvas.clip((4, 4, 140, 90)):
            canvas.text("Sharp words that wrap", (8, 8), size=12, width=90, outline="red")
            canvas.circle((40, 70), 30, "gold", width=3)
            canvas.polygon([(90, 9), (150, 30), (99, 40)], "teal")
            canvas.line((0, 0), (90, 77), "white")
            canvas.swarm(self.bullets)


def shown(rig, size):
    rig.host.window._window.size = size
    pygame.event.pump()
    rig.host.window.present(rig.frame())
    return pixels_of(rig.host.window._window.get_surface())[:, :, :3].copy()


def test_it_is_drawn_as_a_game_of_that_size_would_be_unless_that_is_too_slow(hosted, monkeypatch):
    large = Game(lambda: Sample(zoom=2), name="large", size=(320, 200))
    expected = large.screenshot(large.start())
    rig = hosted(Game(Sample, name="small", size=(160, 100)))
    assert np.array_equal(shown(rig, (320, 200)), expected)
    assert rig.host.window.to_canvas((100, 50)) == (50, 25)
    monkeypatch.setattr(window, "_AFFORDABLE_SECONDS", 0)
    monkeypatch.setattr(window, "_MOST_STRAIN", 0)
    shown(rig, (320, 200))
    assert not np.array_equal(shown(rig, (320, 200)), expected)


def test_the_size_that_the_player_chose_is_remembered(hosted):
    game = Game(Sample, name="small", size=(160, 100))
    rig = hosted(game)
    rig.host.window._window.size = 300, 222
    rig.post(pygame.WINDOWRESIZED, x=300, y=222)
    rig.turn()
    rig.close()
    assert hosted(game).host.window._window.size == (300, 222)
