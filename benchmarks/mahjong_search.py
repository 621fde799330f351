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


def main() -> None:
    rng = random.Random(0)
    report("building the tables, once, ms", cost(random_cluster(rng, 6, "row"), tries=1))
    compare("random", [random_cluster(rng, 20, shape) for shape in SHAPES])
    starts = [random_cluster(rng, 20, shape) for shape in ("row", "tree", "loops")]
    compare("adversarial", [hardened(rng, each, cost, 300) for each in starts])
    for size in (6, 12, 16, 20, 24, 28, 32, 35, 36):
        clusters = [random_cluster(rng, size, shape) for shape in SHAPES for _ in range(40)]
        clusters.sort(key=cost)
        # The slowest row, and the slowest shapes with a choice of paths.
        wide = [each for each in clusters if any(y for _, y in each[0])]
        bred = [hardened(rng, each, cost, 150) for each in (clusters[-1], *wide[-2:])]
        typical, slowest = cost(clusters[len(clusters) // 2]), cost(clusters[-1])
        detail = f"random: median {typical:.3f}, worst {slowest:.3f}"
        worst = max(slowest, *map(cost, bred))
        report(f"{size} tiles: worst adversarial search, ms", worst, detail, at_most=FRAME_MS)


if __name__ == "__main__":
    main()
