"""The prebuilt kernels beside the first release, in which Numba compiled them for this machine."""

import statistics
import subprocess
import sys

from measuring import report
from released import beside_the_release

STORM = """
from saisei.finding import find_game
from saisei.timeline.autoplay import InputKind
from saisei.tools.headless import HeadlessRun

def measure():
    run = HeadlessRun(find_game("storm")._definition)
    run.advance(3000, InputKind.BOT)
    return [run.summary()["update_ms"]]
"""
# A session's tick also keeps the history for rewinding, which calls no kernel.
STORM_ALONE = """
from statistics import median
from time import perf_counter
from saisei.finding import find_game
from saisei.timeline.autoplay import InputKind, input_source
try:
    from saisei.sim.stepping import step
except ImportError:
    from saisei.sim.world import step

def measure():
    game, times = find_game("storm"), []
    world, source = game.start().world, input_source(InputKind.BOT, game._definition, 0)
    for _ in range(3000):
        frame, started = source(world), perf_counter()
        step(world, frame)
        times.append(1000 * (perf_counter() - started))
    return [median(times)]
"""
BULLETS = """
from measuring import interleaved
from workload import WithSaisei

game = WithSaisei(100_000)
for _ in range(120):
    game.simulate()

def measure():
    return interleaved({"frame": game.frame}, 1, 40).values()
"""
BULLET_AT = """
from time import perf_counter
from saisei import Game, Scene, Swarm

class Sky(Scene):
    shots: Swarm = Swarm()

    def update(self, world):
        if world.tick in (100, 160):
            self.shots.emit((320, 240), (1, 0))
        self.shots.step()

    def draw(self, canvas):
        canvas.swarm(self.shots)

game = Game(Sky, name="first")
from saisei.render.choosing import offscreen_renderer
from saisei.sim.stepping import draw
session, renderer, times = game.start(), offscreen_renderer(game._definition, "software"), []
for _ in range(170):
    started = perf_counter()
    session.step()
    stepped = perf_counter()
    renderer.render(draw(session.world))
    times.append(((stepped - started) * 1000, (perf_counter() - stepped) * 1000))
print(*times[100], *times[160])
"""

if __name__ == "__main__":
    for what, code, rounds in (
        ("storm's median tick", STORM, 7),
        ("the same with no history", STORM_ALONE, 7),
        ("100,000 bullets", BULLETS, 15),
    ):
        ((today, released),) = beside_the_release(code, rounds)
        detail = f"{today:.3g} ms against {released:.3g} ms"
        report(f"{what}: times its time with Numba", today / released, detail, at_most=1)
    runs = [subprocess.check_output([sys.executable, "-c", BULLET_AT]).split() for _ in range(9)]
    medians = [statistics.median(float(run[n]) for run in runs) for n in range(-4, 0)]
    for part, first, later in zip(("tick", "picture"), medians[:2], medians[2:], strict=True):
        detail = f"{first:.2f} ms against {later:.2f} ms"
        report(f"the first bullet's {part}: ms more than a later bullet's", first - later, detail)
