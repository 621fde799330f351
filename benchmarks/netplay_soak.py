"""Plays seeded matches on bad networks, and checks each peer against a run with no network.

python benchmarks/netplay_soak.py [MATCHES [FIRST_SEED]]
"""

import sys
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from runpy import run_path

from fake_network import Network, Player, Weather, restless

from saisei import Game
from saisei.net.peer import Ending
from saisei.sim.definition import definition_of
from saisei.state.snapshots.snapshot import checksum

_brawl = cache(run_path(str(Path(__file__).parents[1] / "tests/netplay/brawl.py"))["brawl"])


def weather_from(random: Random, ticks: int, drops_out: bool) -> Weather:
    start = random.uniform(0, 1 if drops_out else ticks / 60)
    length = 6 if drops_out else random.choices([0, 0.2, 0.5, 3], [20, 12, 7, 1])[0]
    return Weather(
        delay=random.uniform(0, 0.12),
        jitter=random.choice([0, 0.02, 0.1]),
        loss=random.choice([0, 0.05, 0.2]),
        doubling=random.choice([0, 0.2]),
        outages=((start, start + length),),
    )


def offline_checksum(game: Game, seed: int, player: Player, ticks: int) -> str:
    """An ordinary session knows nothing of prediction, and takes nothing back."""
    session = game.start(seed)
    for tick in range(ticks):
        session.step(player.confirmed[tick].given)
    return session.checksum()


def check_match(seed: int) -> Counter[str]:
    """Raise unless every peer ends as the offline run does. Return what happened on the way."""
    random, network = Random(seed), Network(seed)
    seats = random.choices([2, 3, 4], [8, 1, 1])[0]
    drops_out = seed % 100 == 0  # one player does, and the match is long enough for a return
    ticks = 500 if drops_out else random.randint(*(100, 300) if seed % 25 == 1 else (30, 70))
    game, players = _brawl(seats), network.players
    weathers = [weather_from(random, ticks, drops_out and seat == 1) for seat in range(seats)]

    def add(weather: Weather, *, watches: bool = False) -> None:
        script, pace = restless(random.getrandbits(32)), random.uniform(0.98, 1.02)
        options = {"ticks": ticks, "watches": watches, "pace": pace, "seed": seed}
        Player(network, definition_of(game), script, weather, **options)

    for weather in weathers:
        add(weather._replace(outages=()))  # which count from the start of the match
    network.run(30, lambda: all(each.peer.match for each in players))
    for player, weather in zip(players, weathers, strict=True):
        (start, end), now = weather.outages[0], network.now
        player.weather = weather._replace(outages=((now + start, now + end),))
    first_matches = [each.match for each in players]
    if ticks >= 100:
        network.run(random.uniform(0, 0.8))
        add(Weather(0.01, 0.01, 0.05, 0.1), watches=True)
    network.finish()

    expected = offline_checksum(game, seed, players[0], ticks)
    seen = Counter(matches=1, ticks=ticks, spectators=len(players) - seats)
    for player in players:
        peer, match = player.peer, player.match
        ending = peer.ending, match.world.tick, checksum(match.world, definition_of(game).catalog)
        assert ending == (Ending.FINISHED, ticks, expected), f"seed {seed}: {ending} {peer.cause}"
        seen.update(peers=1, rollbacks=peer.tally.rollbacks)
    seen["returns"] = sum(a is not b.match for a, b in zip(first_matches, players, strict=False))
    return seen


if __name__ == "__main__":
    matches, first = [*map(int, sys.argv[1:]), *(10_000, 0)[len(sys.argv) - 1 :]]
    total = sum(map(check_match, range(first, first + matches)), Counter())
    print(", ".join(f"{count:,} {what}" for what, count in total.items()), "and no difference")
