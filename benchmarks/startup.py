"""Time to the first frame and peak memory, beside a bare pygame-ce window. Run it with a display,
or under xvfb-run. Peak memory needs Linux or macOS.
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import report

import saisei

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
    variables = {"SAISEI_HOME": str(folder)}
    variables["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # or Xvfb slows the bare window
    command, started = [sys.executable, folder / "first.py"], time.time()
    output = subprocess.check_output(command, env=os.environ | variables, stderr=subprocess.DEVNULL)
    shown, peak = output.split()[-2:]
    return (float(shown) - started) * 1000, int(peak) >> (20 if sys.platform == "darwin" else 10)


def main() -> None:
    # As pip does at an install, and has done for pygame-ce. A checkout may have no bytecode.
    compileall.compile_dir(Path(saisei.__file__).parent, quiet=1)
    runs: dict[str, list[tuple[float, int]]] = {name: [] for name in PROGRAMS}
    for _ in range(11):
        for name, program in PROGRAMS.items():
            # A new folder for the game and its player's files makes each start its first ever.
            with tempfile.TemporaryDirectory() as folder:
                runs[name].append(start(program, Path(folder)))
    medians = {name: [*map(statistics.median, zip(*runs[name], strict=True))] for name in runs}
    for name, (milliseconds, peak) in medians.items():
        report(
            f"start: {name}",
            milliseconds / medians["a bare window"][0],
            f"{milliseconds:.0f} ms, {peak} MiB",
            at_most=2 if name == "a game with no swarm" else None,
        )
    ratio = medians["a game with a swarm"][0] / medians["a game with no swarm"][0]
    report("a first start with a swarm, over one without", ratio, at_most=1.2)


if __name__ == "__main__":
    main()
