"""Checkpoints, smooth frames and `saisei check`, most of them beside the first release."""

import subprocess
import sys
from time import perf_counter

from measuring import report
from released import ROOT, beside_the_release, environment, release_folder

AT_TICK_1500 = """
from time import perf_counter
from saisei.finding import find_game
from saisei.timeline.autoplay import InputKind, input_source
from saisei.timeline.saves import restore_world
try:
    from saisei.state.snapshots.snapshot import snapshot
except ImportError:
    from saisei.state.snapshots import snapshot

game = find_game({name!r})
session, bot = game.start(), input_source(InputKind.BOT, game._definition, 0)
for _ in range(1500):
    session.step(bot(session.world))

def through_a_snapshot():
    started = perf_counter()
    restore_world(snapshot(session.world, game._definition.catalog).data, game._definition)
    return perf_counter() - started

def through_a_checkpoint():
    started = perf_counter()
    checkpoint = session.checkpoint()
    spent = perf_counter() - started
    session.step()  # so that the restore has something to undo
    started = perf_counter()
    session.restore(checkpoint)
    return spent + perf_counter() - started

def measure():
    quick = through_a_checkpoint if hasattr(session, "checkpoint") else through_a_snapshot
    return [1000 * min(way() for _ in range(4)) for way in (quick, through_a_snapshot)]
"""

# The real host, with its window, plays for 215 ticks and then rewinds for 130.
FRAMES = """
import os, statistics, tempfile
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SAISEI_HOME=tempfile.mkdtemp())
from time import perf_counter
from saisei import *
from saisei.host.collecting import short_collections
from saisei.timeline.profile import Profile
{scene}
game = Game(Main, name="frames", size=(1280, 720))
try:
    from saisei.host.desktop.platform import Desktop
    from saisei.host.loop import Host, Keys
    from saisei.host.play_mode import PlayMode
    profile = Profile("frames")
    host = Host(game._definition, profile, Desktop(game._definition, profile, "software"))
except ImportError:
    from saisei.host.loop import Host, Keys
    from saisei.host.playing import Playing as PlayMode
    host = Host(game._definition, Profile("frames"), "software")
from saisei.render.choosing import offscreen_renderer
renderer = offscreen_renderer(game._definition, "software")

def frame(mode, *held):
    started, keys = perf_counter(), Keys()
    keys.held.update(held)
    mode.tick(InputFrame(), keys)
    renderer.render(mode.draw())
    return 1000 * (perf_counter() - started)

def run():
    mode = PlayMode(host, game.start())
    play = [frame(mode) for _ in range(215)][5:]
    return play, [frame(mode, "rewind") for _ in range(130)]

@short_collections()
def measure():
    # Each frame's least time in five equal runs, which leaves out the machine's own hiccups.
    play, back = ([*map(min, *each)] for each in zip(*[run() for _ in range(5)]))
    return statistics.median(play), max(play), max(back)
"""
SCENES = {
    "3,000 pool items": """
class Mote(State):
    position: Vec
    velocity: Vec

class Main(Scene):
    motes: Pool[Mote] = Pool()

    def enter(self, world):
        for _ in range(3000):
            place = Vec(world.rng.uniform(0, 1280), world.rng.uniform(0, 720))
            self.motes.add(Mote(position=place, velocity=Vec.polar(world.rng.uniform(0, 360))))

    def update(self, world):
        for mote in self.motes:
            mote.position += mote.velocity

    def draw(self, canvas):
        for mote in self.motes:
            canvas.circle(mote.position, 3, "white")
""",
    "300,000 bullets": """
class Main(Scene):
    shots: Swarm = Swarm()

    def update(self, world):
        count, uniforms = 300_000 - len(self.shots), world.rng.uniforms
        x, y = uniforms(count, 0, 1280), uniforms(count, 0, 720)
        self.shots.emit_many(x, y, speed=2, angle=uniforms(count, 0, 360))
        self.shots.step(world.bounds)

    def draw(self, canvas):
        canvas.swarm(self.shots)
""",
    "20,000 tasks": """
class Main(Scene):
    count: int = 0

    def enter(self, world):
        for number in range(20_000):
            world.start(self.blink(5 + number % 20))

    @script
    def blink(self, ticks):
        while True:
            self.count += 1
            yield wait(ticks)
""",
}


def checkpoints() -> None:
    for name in ("storm", "tamenshi", "platformer"):
        quick, whole = beside_the_release(AT_TICK_1500.format(name=name), rounds=31)
        what = f"{name}: checkpoint and restore, over a released snapshot's"
        target = 1 / 6 if name == "storm" else None
        report(what, quick[0] / quick[1], "{:.2f} ms against {:.2f}".format(*quick), at_most=target)
        report(f"{name}: today's snapshot, likewise", whole[0] / whole[1], f"{whole[0]:.2f} ms")


def frames() -> None:
    for name, scene in SCENES.items():
        median, *worst = beside_the_release(FRAMES.format(scene=scene), rounds=1)
        for kind, (today, released), most in zip(("play", "rewind"), worst, (2, 4), strict=True):
            detail = f"{today:.1f} ms, median {median[0]:.1f}; released {released:.1f} ms"
            if "tasks" in name:
                what = f"{name}: the release's worst frame of {kind}, over ours"
                report(what, released / today, detail, at_least=5)
            else:
                what = f"{name}: worst frame of {kind}, over the median"
                report(what, today / median[0], detail, at_most=most)


def check() -> None:
    def seconds(root: object) -> float:
        command, started = [sys.executable, "-m", "saisei", "check", "storm"], perf_counter()
        subprocess.run(command, env=environment(root), check=True, capture_output=True)
        return perf_counter() - started

    runs = [(seconds(ROOT), seconds(release_folder())) for _ in range(2)]
    today, released = map(min, *runs)
    detail = f"{today:.1f} s against {released:.1f}"
    report("saisei check storm, times as fast as the release", released / today, detail, at_least=5)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("checkpoints", "frames", "check"):
        globals()[part]()
