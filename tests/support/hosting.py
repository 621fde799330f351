"""Runs the real host on SDL's dummy display, with a fake clock and posted events."""

import pygame

from saisei.host.desktop.platform import Desktop, turn
from saisei.host.loop import Host
from saisei.host.play_mode import PlayMode
from saisei.render.images import pixels_of
from saisei.sim.picture.draw_list import Text
from saisei.timeline.profile import Profile


class Clock:
    def __init__(self):
        self.now = 0.0
        self.dozes = 0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds + 1e-9

    def doze(self, seconds):
        self.dozes += 1
        self.sleep(seconds)


class Rig:
    def __init__(self, game):
        self.clock, self.profile = Clock(), Profile(game.name)
        desktop = Desktop(game._definition, self.profile, "software")
        self.host = Host(game._definition, self.profile, desktop, self.clock)
        self.playing = PlayMode(self.host, game.start())
        self.host.modes.append(self.playing)
        self.closed = False

    def close(self):
        if not self.closed:
            self.closed = True
            self.playing.close()
            self.host.close()

    @property
    def world(self):
        return self.playing.world

    @property
    def scene(self):
        return self.world.scene

    @property
    def mode(self):
        return self.host.modes[-1]

    def turn(self, count=1):
        for _ in range(count):
            if self.host.modes:
                turn(self.host, self.clock.sleep, self.clock.doze)

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))

    def down(self, name):
        self.post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=0)

    def up(self, name):
        self.post(pygame.KEYUP, key=pygame.key.key_code(name), mod=0)

    def key(self, *names):
        for name in names:
            self.down(name)
            self.up(name)
            self.turn(3)

    def button(self, number, down, pad=7):
        kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
        self.post(kind, instance_id=pad, button=number)

    def axis(self, number, share, pad=7):
        self.post(
            pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=number, value=int(share * 32767)
        )

    def click(self, point):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, button=1, pos=(round(point[0]), round(point[1])))
        self.turn(3)

    def pick(self, text):
        """Click the item with this text in the screen that is open."""
        menu = self.mode.world.scene.menu
        texts = [getattr(each, "text", each) for each in menu.items]
        while not menu.box.contains(menu.row_box(texts.index(text)).center):
            self.key("down")
        self.click(menu.row_box(texts.index(text)).center)

    def frame(self):
        return self.host.overlay.over(self.mode.draw(), self.mode.world)

    def words(self):
        return "\n".join(str(each.text) for each in self.frame().commands if type(each) is Text)

    def pixels(self):
        return pixels_of(self.host.window.capture(self.frame()))[:, :, :3]
