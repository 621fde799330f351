"""The timings of web.py, which the desktop and the browser both run. All are milliseconds."""

from time import perf_counter
from types import SimpleNamespace
from typing import Any

from bullet_storm import PLAIN, SIZE, Storm

from saisei import Game
from saisei.sim.input.actions import NO_INPUT
from saisei.sim.stepping import draw, new_world, step
from saisei.timeline.autoplay import InputKind, input_source

COUNT = 100_000
BATCH = 5  # ticks timed as one, since a browser's clock has steps of 0.1 ms
game = Game(lambda: Storm(count=0, style=PLAIN), name="workload", size=SIZE)


def bullets(renderer: Any) -> list[float]:
    """Simulate, convert and upload. With no GPU, the instanced call itself would be the shaders."""
    definition = Game(lambda: Storm(count=COUNT, style=PLAIN), name="full", size=SIZE)._definition
    world, calls, times = new_world(definition, 0), [], []
    renderer.swarms.array = SimpleNamespace(render=lambda *_, instances: calls.append(instances))
    for _ in range(60):
        started = perf_counter()
        step(world, NO_INPUT)
        renderer.draw(draw(world))
        times.append(perf_counter() - started)
    assert calls == [COUNT] * len(times)
    return [1000 * each for each in times]


def storm_ticks(ticks: int = 2000) -> list[float]:
    """The bot plays first, and then its input is timed."""
    from saisei.games.storm import game as storm

    session, source = storm.start(), input_source(InputKind.BOT, storm._definition, 0)
    if not _frames:
        for _ in range(ticks):
            _frames.append(source(session.world))
            session.step(_frames[-1])
    world, times = new_world(storm._definition, 0), []
    for first in range(0, ticks, BATCH):
        started = perf_counter()
        for frame in _frames[first : first + BATCH]:
            step(world, frame)
        times.append((perf_counter() - started) / BATCH)
    return [1000 * each for each in times]


_frames: list[Any] = []
