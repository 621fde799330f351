"""The most bullets at 60 fps, and the cases that flatter Saisei least, beside tuned pygame-ce."""

import os
from collections.abc import Callable
from typing import Any

from measuring import interleaved, report
from workload import PLAIN, Style, TunedPygame, WithSaisei

from saisei import Look

FRAME_MILLISECONDS = 1000 / 60
STYLES = {
    "plain": PLAIN,
    "translucent": Style(opacity=128),
    "additive": Style((Look(additive=True),)),
    "rotated": Style((Look("rice", (20, 10), oriented=True),)),
    "mixed sizes": Style(tuple(Look(size=size) for size in (7, 12, 16, 24, 33))),
}


def settled(make: Callable[..., Any], *arguments: Any) -> Callable[[], object]:
    game = make(*arguments)
    for _ in range(120):
        game.simulate()
    return game.frame  # type: ignore[no-any-return]


def most_at_sixty() -> None:
    """Each count is scaled by how far its frame was from the budget, until both have settled."""
    makers, counts = {"saisei": WithSaisei, "tuned": TunedPygame}, {"saisei": 3e5, "tuned": 1e4}
    held = dict.fromkeys(makers, 0)
    for _ in range(7):
        frames = {name: settled(make, int(counts[name])) for name, make in makers.items()}
        for name, time in interleaved(frames, 3, 6).items():
            if time <= FRAME_MILLISECONDS:
                held[name] = max(held[name], int(counts[name]))
            counts[name] *= 0.99 * FRAME_MILLISECONDS / time
    detail = ", ".join(f"{name} {count:,}" for name, count in held.items())
    ratio = held["saisei"] / held["tuned"]
    report("most bullets at 60 fps, as a multiple of tuned's", ratio, detail, at_least=20)


def compare(name: str, count: int) -> None:
    frames = {"tuned": settled(TunedPygame, count, STYLES[name])}
    for threads in ("", "1"):
        os.environ["SAISEI_THREADS"] = threads
        frames[threads] = settled(WithSaisei, count, STYLES[name])
        frames[threads]()
    del os.environ["SAISEI_THREADS"]
    times = interleaved(frames, 3, 300_000 // count)
    for threads, label in (("", "all cores"), ("1", "one thread")):
        detail = f"saisei {times[threads]:.3g} ms, tuned {times['tuned']:.3g} ms"
        report(f"{count:,} {name}, {label}", times["tuned"] / times[threads], detail, at_least=1)


if __name__ == "__main__":
    most_at_sixty()
    for style in STYLES:
        for size in (10_000, 100_000):
            compare(style, size)
