"""What recording, rewinding and seeking cost on storm's first stage, and how large a run is.

With the argument `hour`, it measures memory over an hour of ticks instead, on Linux or macOS.
"""

import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from statistics import mean
from time import perf_counter

from measuring import report

from saisei import InputFrame, Session, press
from saisei.games.storm import game
from saisei.games.storm.stage import Stage
from saisei.render.choosing import offscreen_renderer
from saisei.sim import stepping
from saisei.state.snapshots.snapshot import finished, snapshot
from saisei.timeline.autoplay import InputKind, input_source
from saisei.timeline.differences import Differences
from saisei.timeline.playback import Playback
from saisei.timeline.rewinder import Rewinder
from saisei.timeline.session import timeline_of

DEFINITION = game._definition
STAGE, MINUTE = 3600, 3600


def keyboard() -> Iterator[InputFrame]:
    """A model of a busy player, who changes keys six times a second at uneven moments."""
    chance = random.Random(0)
    while True:
        buttons = ["fire", "confirm"] * (chance.random() < 0.9) + ["focus"] * (
            chance.random() < 0.4
        )
        frame = press(*buttons, move=(chance.randint(-1, 1), chance.randint(-1, 1)))
        yield from [frame] * (3 + int(chance.expovariate(1 / 7.5)))


def timed(action: Callable[..., object], *arguments: object) -> float:
    started = perf_counter()
    action(*arguments)
    return (perf_counter() - started) * 1000


def recording_and_rewind() -> Session:
    """Two copies of the game take turns, one with a recording and a history and one without."""
    session, bare = game.start(), stepping.new_world(DEFINITION, 0)
    bot, renderer = (
        input_source(InputKind.BOT, DEFINITION, 0),
        offscreen_renderer(DEFINITION, "software"),
    )
    recorded, plain, drawing = [], [], []
    for tick in range(STAGE):
        frame = bot(bare)
        turns = [(recorded, session.step, frame), (plain, stepping.step, bare, frame)]
        for times, *call in turns if tick % 2 else reversed(turns):
            times.append(timed(*call))
        drawing.append(timed(lambda: renderer.render(stepping.draw(bare))))
    warm = slice(600, None)  # past the loading of kernels and pictures
    frame_time = mean(plain[warm]) + mean(drawing[warm])
    added = mean(recorded[warm]) - mean(plain[warm])
    detail = f"{added:.3f} ms on {frame_time:.2f} ms"
    report(
        "recording and history, % added to the mean frame",
        100 * added / frame_time,
        detail,
        at_most=5,
    )

    rewinder = Rewinder(timeline_of(session))
    back = [
        timed(lambda: (rewinder.back(), renderer.render(rewinder.picture)))
        for _ in range(STAGE - 600)
    ]
    detail = f"{mean(back):.2f} ms; the first frame {back[0]:.1f} ms"
    report(
        "a frame of held rewind, over a frame of play", mean(back) / frame_time, detail, at_most=2
    )
    return session


def sizes(session: Session, folder: Path) -> None:
    session.save_replay(folder / "stage.replay")
    world, differences = stepping.new_world(DEFINITION, 0), Differences([])
    whole = 0
    for frame in timeline_of(session).recording.frames:
        stepping.step(world, frame)
        data = snapshot(world, DEFINITION.catalog).data
        differences.append(data)
        whole += len(data)
    report("a minute of the bot's play as full states, KB", whole / 1000)
    report("... as differences, KB", sum(map(len, differences.parts)) / 1000)
    report("... as a replay, KB", (folder / "stage.replay").stat().st_size / 1000)


def ten_minutes(folder: Path) -> None:
    session, path = game.start(), folder / "keyboard.replay"
    for frame in islice(keyboard(), 10 * MINUTE):
        session.step(frame)
    session.save_replay(path)
    report("ten minutes of keyboard play as a replay, KB", path.stat().st_size / 1000, at_most=20)

    playback, chance = Playback(path, DEFINITION), random.Random(0)
    playback.seek(10 * MINUTE)
    seeks, allowances = [], []

    def allowance(start: int) -> None:
        world = finished(playback._history.going_to(start, stepping.new_world(DEFINITION, 0)))
        for frame in playback.recording.frames[start : start + 60]:
            stepping.step(world, frame)

    for start in chance.sample(range(0, 10 * MINUTE, 60), 60):
        allowances.append(timed(allowance, start))
        seeks.append(timed(playback.seek, start + 59))
    detail = f"{mean(seeks):.1f} ms against {mean(allowances):.1f} ms"
    ratio = mean(seeks) / mean(allowances)
    report("the longest kind of seek, over a restore and 60 ticks", ratio, detail, at_most=1)


def an_hour() -> None:
    import resource

    def peak() -> float:
        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20

    # The recording's frames, and the game's own memory, are there before the count starts.
    frames, world = list(islice(keyboard(), 60 * MINUTE)), stepping.new_world(DEFINITION, 0)
    for frame in frames[: 3 * MINUTE]:
        stepping.step(world, frame)
    before, session, menu_keys = peak(), game.start(), (press("confirm"), press())
    for tick, frame in enumerate(frames):
        # Straight through the menus, which would otherwise lead to other stages.
        session.step(frame if isinstance(session.world.scene, Stage) else menu_keys[tick % 2])
    budget = DEFINITION.history_bytes / 2**20
    detail = f"{peak() - before:.0f} MiB of {budget:.0f}"
    report(
        "an hour's growth in memory, over the history's budget",
        (peak() - before) / budget,
        detail,
        at_most=1,
    )


if __name__ == "__main__":
    if sys.argv[1:] == ["hour"]:
        an_hour()
    else:
        with tempfile.TemporaryDirectory() as temporary:
            sizes(recording_and_rewind(), Path(temporary))
            ten_minutes(Path(temporary))
