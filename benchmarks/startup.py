"""Time to the first frame and peak memory, beside a bare pygame-ce window. Run it with a display,
or under xvfb-run. Peak memory needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import interleaved, report

PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
BARE = """
import pygame
pygame.display.init()
screen = pygame.display.set_mode((640, 480))
pygame.draw.circle(screen, "white", (320, 240), 4)
pygame.display.flip()
"""
OURS = """
from saisei import Game, Scene, Swarm

class First(Scene):
    bullets: Swarm = Swarm()

    def update(self, world):
        if SWARM:
            self.bullets.ring((320, 240), count=9, speed=200)
            self.bullets.step(world.bounds)
            self.bullets.hit((0, 0))
        if world.tick == 2:
            world.quit()

    def draw(self, canvas):
        canvas.swarm(self.bullets)
        canvas.circle((320, 240), 4, "white")

game = Game(First, name="first")
game.play()
"""


def main(folder: Path) -> None:
    programs = {"bare": BARE, "plain": "SWARM = False" + OURS, "swarm": "SWARM = True" + OURS}
    peaks = {}
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # or Xvfb slows the bare window

    def start(name: str, cache: str = "warm") -> None:
        (folder / f"{name}.py").write_text(programs[name] + PEAK)
        places = {"SAISEI_HOME": str(folder), "NUMBA_CACHE_DIR": str(folder / cache)}
        output = subprocess.check_output(
            [sys.executable, folder / f"{name}.py"], env=os.environ | places
        )
        peaks[name] = int(output.split()[-1]) >> (20 if sys.platform == "darwin" else 10)

    contenders = {name: lambda name=name: start(name) for name in programs}
    times = interleaved(contenders, 5, 1)
    caches = iter(range(9))
    times |= interleaved({"cold": lambda: start("swarm", f"cold{next(caches)}")}, 1, 1)
    peaks["cold"] = peaks["swarm"]
    start("swarm")
    for name, what, target in (
        ("plain", "a game with no swarm", 2),
        ("swarm", "a game with a swarm", None),
        ("cold", "its first start ever, which compiles", None),
    ):
        detail = f"{times[name]:.0f} ms and {peaks[name]} MiB; bare {times['bare']:.0f} ms"
        ratio = times[name] / times["bare"]
        report(
            f"start, over a bare window's: {what}",
            ratio,
            f"{detail}, {peaks['bare']} MiB",
            at_most=target,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
