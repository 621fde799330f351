"""The storm workload beside pygame-ce, with no presentation: its speed, growth and memory."""

import tracemalloc

from measuring import Figure, measure, report
from workload import STYLES, SpritePygame, TunedPygame, WithSaisei, settled

COUNT = 100_000


def headlines() -> None:
    ours, tuned = settled(WithSaisei(COUNT)), settled(TunedPygame(COUNT))
    what = f"{COUNT:,} bullets, times as fast as"
    measure(Figure(f"{what} tuned pygame-ce", ours.frame, tuned.frame, speed=True, at_least=20))
    simulations = ours.simulate, tuned.simulate
    measure(Figure(f"{what} tuned NumPy's tick", *simulations, speed=True, at_least=1, calls=20))
    million = settled(WithSaisei(1_000_000)).frame
    what = f"1,000,000 bullets ÷ tuned pygame-ce's {COUNT:,}"
    measure(Figure(what, million, tuned.frame, at_most=0.35))
    measure(Figure(f"1,000,000 bullets ÷ our own {COUNT:,}", million, ours.frame, at_most=10))


def fewer() -> None:
    for count in (1_000, 10_000):
        ours = settled(WithSaisei(count)).frame
        for name, peer in (("tuned pygame-ce", TunedPygame), ("Sprite", SpritePygame)):
            what = f"{count:,} bullets, times as fast as {name}"
            measure(Figure(what, ours, settled(peer(count)).frame, speed=True, at_least=1))


def bytes_a_bullet(style: str, count: int) -> None:
    """Count all that a swarm adds to a game, the renderer's scratch arrays too."""
    sizes = []
    for each in (1, 10, count):  # the first only warms the caches
        tracemalloc.start()
        ours = settled(WithSaisei(each, STYLES[style]))
        ours.frame()
        sizes.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    report(f"bytes a bullet, {count:,} {style}", (sizes[2] - sizes[1]) / count, at_most=128)


if __name__ == "__main__":
    headlines()
    fewer()
    for size in (COUNT, 1_000_000):
        bytes_a_bullet("plain", size)
        bytes_a_bullet("additive", size)
