"""Times Saisei beside a peer in one run, and prints ratios against their targets.

With `--one-core`, Saisei has one thread, and only the time for which that thread runs is counted.
Such a figure understates Saisei, but other programs on the machine disturb it far less.
"""

import os
import statistics
import sys
from collections.abc import Callable, Mapping
from time import perf_counter, thread_time
from typing import NamedTuple

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

RUNS, RUNS_KEPT = 9, 3
clock = perf_counter
if "--one-core" in sys.argv:
    clock, os.environ["SAISEI_THREADS"] = thread_time, "1"


def interleaved(
    contenders: Mapping[str, Callable[[], object]], rounds: int = 7, calls: int = 10
) -> dict[str, float]:
    """Return each one's median milliseconds a call. They take turns, so that drift hits all."""
    samples: dict[str, list[float]] = {name: [] for name in contenders}
    for contender in contenders.values():
        contender()
    for _ in range(rounds):
        for name, contender in contenders.items():
            for _ in range(calls):
                started = clock()
                contender()
                samples[name].append((clock() - started) * 1000)
    return {name: statistics.median(each) for name, each in samples.items()}


def report(
    what: str,
    value: float,
    detail: str = "",
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> None:
    """Print one figure, with whether it meets its target if it has one."""
    verdict = ""
    if at_least is not None:
        verdict = f"{'met' if value >= at_least else 'MISSED'}: at least {at_least:g}"
    elif at_most is not None:
        verdict = f"{'met' if value <= at_most else 'MISSED'}: at most {at_most:g}"
    figure = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    print(f"{what:<62} {figure:>10}  {verdict:<24} {detail}".rstrip(), flush=True)


class Figure(NamedTuple):
    """Saisei's time beside a peer's. With `speed`, it is how many times as fast Saisei is."""

    what: str
    ours: Callable[[], object]
    peer: Callable[[], object]
    speed: bool = False
    at_least: float | None = None
    at_most: float | None = None
    calls: int = 5
    between: tuple[Callable[[], object], ...] = ()  # called before each turn, and not timed


def measure(figure: Figure) -> None:
    """Print the median ratio of the runs in which the peer was fastest, and the range of all.

    A busy machine slows a peer more than it slows Saisei, so the other runs would flatter us.
    """
    runs = []
    for _ in range(RUNS):
        for prepare in figure.between:
            prepare()
        times = interleaved({"ours": figure.ours, "peer": figure.peer}, 2, figure.calls)
        share = times["ours"] / times["peer"]
        runs.append((1 / share if figure.speed else share, times["ours"], times["peer"]))
    kept = sorted(runs, key=lambda run: run[2])[:RUNS_KEPT]
    ratio, ours, peer = statistics.median_low(kept)
    detail = (
        f"{ours:.3g} ms against {peer:.3g} ms; all runs {min(runs)[0]:.3g} to {max(runs)[0]:.3g}"
    )
    report(figure.what, ratio, detail, at_least=figure.at_least, at_most=figure.at_most)
