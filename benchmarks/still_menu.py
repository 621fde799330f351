"""The share of a core that a still menu takes in a real window, beside a plain pygame-ce loop.

It needs a display: on a server, run it under `xvfb-run`.
"""

import os
import tempfile
import time
from collections.abc import Callable

from measuring import report

from saisei import Canvas, Game, Menu, Rect, Scene, World
from saisei.host.desktop.platform import open_host, turn
from saisei.host.play_mode import PlayMode
from saisei.timeline.profile import Profile

SIZE = (1280, 720)
ITEMS = ["New game", "Continue", "Replays", "Settings", "Quit"]
SETTLING_SECONDS, MEASURED_SECONDS = 2, 6


class Title(Scene):
    menu: Menu = Menu(items=ITEMS, box=Rect(490, 300, 300, 240))

    def update(self, world: World) -> None:
        self.menu.chosen(world)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        canvas.text("A still menu", (640, 200), size=56, anchor="center")
        self.menu.draw(canvas)


def percent_of_a_core(action: Callable[[], object]) -> float:
    """Count every thread's time, the mixer's included."""
    for seconds in (SETTLING_SECONDS, MEASURED_SECONDS):
        started, used = time.perf_counter(), time.process_time()
        while time.perf_counter() - started < seconds:
            action()
    return 100 * (time.process_time() - used) / (time.perf_counter() - started)


def measure_saisei() -> None:
    game = Game(Title, name="still", size=SIZE)
    host = open_host(game._definition, Profile(game.name), "software")
    playing = PlayMode(host, game.start())
    host.modes.append(playing)
    report("A still menu, % of a core", percent_of_a_core(lambda: turn(host)), at_most=3)
    playing.world.audio.play(game._definition.theme.confirm_sound)  # opens the mixer
    playing.world.open("pause")
    report(
        "The pause screen, mixer open, % of a core",
        percent_of_a_core(lambda: turn(host)),
        at_most=3,
    )
    host.close()


def measure_pygame() -> None:
    import pygame

    pygame.mixer.quit()
    pygame.font.init()
    screen, clock, font = pygame.display.set_mode(SIZE), pygame.Clock(), pygame.Font(None, 32)
    labels = [font.render(item, True, "white") for item in ITEMS]

    def turn() -> None:
        pygame.event.get()
        screen.fill("#101428")
        screen.fblits([(label, (560, 310 + 48 * row)) for row, label in enumerate(labels)])
        pygame.display.flip()
        clock.tick(60)

    report("pygame-ce redrawing it at 60 fps, % of a core", percent_of_a_core(turn))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SAISEI_HOME"]:
        measure_saisei()
    measure_pygame()
