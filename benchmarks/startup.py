"""Time to the first frame and peak memory, beside a bare pygame-ce window. Run it with a display,
or under xvfb-run. Peak memory needs Linux or macOS.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import report

SHOWN = """
def shown():
    import resource, time
    print(time.time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
BARE = """
import pygame
pygame.init()
screen = pygame.display.set_mode((640, 480))
pygame.draw.circle(screen, "white", (320, 240), 4)
pygame.display.flip()
shown()
"""
PLAIN = """
from saisei import Game, Scene, Swarm

class First(Scene):
    def update(self, world):
        if world.tick == 1:
            shown()
            world.quit()

    def draw(self, canvas):
        canvas.circle((320, 240), 4, "white")
"""
SWARMING = """
class Second(First):
    bullets: Swarm = Swarm()

    def update(self, world):
        self.bullets.ring((320, 240), count=9, speed=200)
        self.bullets.step(world.bounds)
        self.bullets.hit((0, 0))
        super().update(world)

    def draw(self, canvas):
        canvas.swarm(self.bullets)
"""
PLAY = """
game = Game({}, name="first")
game.play()
"""
PROGRAMS = {
    "a bare window": BARE,
    "a bare window, with pygame.display.init() alone": BARE.replace(".init", ".display.init"),
    "a game with no swarm": PLAIN + PLAY.format("First"),
    "a game with a swarm": PLAIN + SWARMING + PLAY.format("Second"),
}


def start(program: str, folder: Path) -> tuple[float, int]:
    """Return the milliseconds until the first frame has been shown, and the peak MiB."""
    (folder / "first.py").write_text(SHOWN + program)
    variables = {"SAISEI_HOME": str(folder), "NUMBA_CACHE_DIR": str(folder / "cache")}
    variables["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # or Xvfb slows the bare window
    command, started = [sys.executable, folder / "first.py"], time.time()
    output = subprocess.check_output(command, env=os.environ | variables, stderr=subprocess.DEVNULL)
    shown, peak = output.split()[-2:]
    return (float(shown) - started) * 1000, int(peak) >> (20 if sys.platform == "darwin" else 10)


def main(folder: Path) -> None:
    runs = {"its first start ever": [start(PROGRAMS["a game with a swarm"], folder)]}
    for _ in range(11):
        for name, program in PROGRAMS.items():
            runs.setdefault(name, []).append(start(program, folder))
    medians = {name: [*map(statistics.median, zip(*runs[name], strict=True))] for name in runs}
    for name in (*PROGRAMS, "its first start ever"):
        milliseconds, peak = medians[name]
        report(
            f"start: {name}",
            milliseconds / medians["a bare window"][0],
            f"{milliseconds:.0f} ms, {peak} MiB",
            at_most=2 if name == "a game with no swarm" else None,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
