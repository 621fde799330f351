"""The storm workload at four sizes, beside both pygame-ce baselines, with no presentation."""

import sys
import tracemalloc

from measuring import interleaved, report
from workload import SpritePygame, TunedPygame, WithSaisei


def compare(count: int) -> None:
    rivals = {
        "saisei": WithSaisei(count),
        "tuned": TunedPygame(count),
        "Sprite": SpritePygame(count),
    }
    for _ in range(120):  # until the bullets that are pulled have gathered
        rivals["saisei"].simulate()
        rivals["tuned"].simulate()
    rounds, calls = (2, 2) if count > 100_000 else (5, max(4, 100_000 // count))
    headline = count == 100_000
    for part, peer, target in (
        ("simulate", "Sprite", 100 if headline else None),
        ("frame", "tuned", 15 if headline else 1 if count < 100_000 else None),
    ):
        times = interleaved(
            {name: getattr(each, part) for name, each in rivals.items()}, rounds, calls
        )
        detail = ", ".join(f"{name} {time:.3g} ms" for name, time in times.items())
        ratio = times[peer] / times["saisei"]
        report(
            f"{count:,} bullets, {part}: times faster than {peer}", ratio, detail, at_least=target
        )


def bytes_a_bullet(count: int) -> None:
    WithSaisei(1000).frame()
    tracemalloc.start()
    ours = WithSaisei(count)
    for _ in range(120):
        ours.simulate()
    state = tracemalloc.get_traced_memory()[0]
    ours.frame()
    drawn = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    report("bytes a bullet", state / count, at_most=128)
    report("bytes a bullet, with the renderer's scratch arrays", drawn / count, at_most=128)


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or (1_000, 10_000, 100_000, 1_000_000)):
        compare(size)
    bytes_a_bullet(100_000)
