"""The whole frame at 100,000 bullets, in a window. Run it with a display, or under xvfb-run."""

import os

import pygame
from measuring import interleaved, report
from workload import SIZE, TunedPygame, WithSaisei

from saisei.host.desktop.window import Window
from saisei.sim.stepping import draw

COUNT = 100_000

if __name__ == "__main__":
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # or Xvfb slows the peer's window
    screen = pygame.display.set_mode(SIZE)
    ours, tuned = WithSaisei(COUNT), TunedPygame(COUNT)
    window, tuned.screen = Window(ours.definition, "software"), screen
    for _ in range(120):
        ours.simulate()
        tuned.simulate()

    def with_saisei() -> None:
        pygame.event.pump()
        ours.simulate()
        window.present(draw(ours.world))

    def with_pygame() -> None:
        pygame.event.pump()
        tuned.frame()
        pygame.display.flip()

    times = interleaved({"saisei": with_saisei, "tuned": with_pygame})
    detail = ", ".join(f"{name} {time:.3g} ms" for name, time in times.items())
    ratio = times["tuned"] / times["saisei"]
    report(f"{COUNT:,} bullets in a window: times faster than tuned", ratio, detail)
