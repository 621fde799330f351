"""`largest_clear` against trying combinations of tiles, and on clusters bred to be hard for it."""

import random
from collections.abc import Callable
from functools import partial
from statistics import median
from time import thread_time

from mahjong_clusters import SHAPES, Cluster, by_combinations, by_counts, hardened, random_cluster
from measuring import interleaved, report

from saisei.kits.mahjong import largest_clear

FRAME_MS = 16.7


def cost(cluster: Cluster, search: Callable[..., object] = largest_clear, tries: int = 2) -> float:
    """Return the least milliseconds of a few tries."""
    times = []
    for _ in range(tries):
        started = thread_time()
        search(*cluster)
        times.append(thread_time() - started)
    return min(times) * 1000


def compare(title: str, clusters: list[Cluster]) -> None:
    peers = {
        "every combination": partial(by_combinations, stop_early=False),
        "combinations, largest first": by_combinations,
        "counts first": by_counts,
    }
    ours, theirs = [], {name: [] for name in peers}
    for cluster in clusters:
        ours.append(interleaved({"ours": partial(largest_clear, *cluster)}, 3)["ours"])
        for name, peer in peers.items():
            theirs[name].append(cost(cluster, peer, 1))
    for name, times in theirs.items():
        ratio = median(slow / fast for slow, fast in zip(times, ours, strict=True))
        detail = f"{median(times):,.1f} ms against {median(ours):.3f} ms"
        target = 10_000 if name == "every combination" else None
        report(f"20 tiles, {title}: times faster than {name}", ratio, detail, at_least=target)


def bred(rng: random.Random, size: int, shape: str, steps: int) -> Cluster:
    """Take the slowest of many random clusters, and make it slower."""
    start = max((random_cluster(rng, size, shape) for _ in range(steps // 8)), key=cost)
    return max(start, hardened(rng, start, cost, steps), key=partial(cost, tries=5))


def main() -> None:
    rng = random.Random(0)
    report(
        "the first call, which lists the splits, ms", cost(random_cluster(rng, 6, "row"), tries=1)
    )
    compare("random", [random_cluster(rng, 20, shape) for shape in SHAPES])
    compare("adversarial", [bred(rng, 20, shape, 3000) for shape in SHAPES])
    for size in (6, 12, 20, 24, 28, 32, 35, 36):
        times = [cost(random_cluster(rng, size, shape)) for shape in SHAPES for _ in range(40)]
        detail = f"random: median {median(times):.3f}, worst {max(times):.3f}"
        worst = max(*times, *(cost(bred(rng, size, shape, 800), tries=5) for shape in SHAPES))
        report(f"{size} tiles: worst search, ms", worst, detail, at_most=FRAME_MS)


if __name__ == "__main__":
    main()
