"""Times Saisei beside a peer in one run, and prints ratios against their targets."""

import os
import statistics
from collections.abc import Callable, Mapping
from time import perf_counter

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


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
                started = perf_counter()
                contender()
                samples[name].append((perf_counter() - started) * 1000)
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
