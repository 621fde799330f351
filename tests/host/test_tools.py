from contextlib import closing

import pygame
import pytest

from saisei import Game, Scene
from saisei.host.desktop.platform import turn
from saisei.host.desktop.tool_mode import ToolDesktop, ToolMode
from saisei.host.loop import Host
from saisei.timeline.profile import Profile


class Log(Scene):
    seen: list = []

    def update(self, world):
        if world.input.pressed("undo"):
            self.seen.append(world.input.held("ctrl"))
        self.seen += world.notices


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    game = Game(Log, name="log", size=(300, 300), actions={"undo": "z", "ctrl": "ctrl"}, tool=True)
    desktop = ToolDesktop(game._definition, Profile("log"))
    with closing(Host(game._definition, Profile("log"), desktop)) as host:
        host.start(ToolMode(host, desktop))
        yield host
    pygame.display.quit()


def test_presses_in_one_frame_keep_their_order_and_closing_is_only_a_notice(host):
    down, up, z, ctrl = pygame.KEYDOWN, pygame.KEYUP, pygame.K_z, pygame.K_LCTRL
    for kind, key in ((down, ctrl), (down, z), (up, z), (up, ctrl), (down, z), (up, z)):
        pygame.event.post(pygame.Event(kind, key=key, mod=0))
    for _ in range(7):
        turn(host)
    for kind in (pygame.WINDOWCLOSE, pygame.QUIT):
        pygame.event.post(pygame.Event(kind))
    turn(host)
    assert host.modes[0].world.scene.seen == [True, False, ("closing", "")]
    pygame.event.post(pygame.Event(pygame.QUIT))
    turn(host)
    assert host.modes[0].world.scene.seen[2:] == [("closing", "")] * 2  # Cmd+Q sends only that


def test_the_canvas_follows_the_window(host):
    host.window._window.size = 500, 100
    turn(host)
    assert host.modes[0].draw().size == (500, 200)
