"""Times every landing, with its whole chain, in 1,000 games of the Tamenshi bot.

The bot's choices go straight to the rules, with no ticks spent on falling.
"""

from collections.abc import Iterator
from statistics import median
from time import perf_counter

from measuring import report

from saisei import Random
from saisei.games.tamenshi.progress import Progress
from saisei.games.tamenshi.rules import land, overflows
from saisei.games.tamenshi.strategy import best_column

GAMES = 1000


def landing_times(seed: int) -> Iterator[float]:
    rng, progress, board = Random(seed), Progress(), {}
    while not (progress.finished or overflows(board)):
        tile = progress.deal(rng)
        column = best_column(board, tile)
        started = perf_counter()
        _, chain, board = land(board, column, tile)
        for position, link in enumerate(chain, 1):
            progress.credit(link, position)
        yield (perf_counter() - started) * 1000


if __name__ == "__main__":
    next(landing_times(0))  # loads the search, as the title screen does
    times = [each for seed in range(GAMES) for each in landing_times(seed)]
    detail = f"median {median(times):.3f}, of {len(times):,} landings"
    report(f"slowest landing in {GAMES:,} bot games, ms", max(times), detail, at_most=16.7)
