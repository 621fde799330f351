"""Stalls and bytes on a bad link, the cost of a rollback in storm, and a relay under load.

python benchmarks/netplay.py [link] [rollback] [relay]
"""

import os
import selectors
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median, quantiles

from fake_network import TICK, Network, Player, Weather, restless
from measuring import report

from saisei import InputFrame, press
from saisei.finding import find_game
from saisei.host.collecting import short_collections
from saisei.net import handover, packets
from saisei.net.connection import Connection, Wish
from saisei.net.match import WINDOW, Match
from saisei.net.moves import STILL, Move
from saisei.net.packets import Advance, Roster, Stage, Start
from saisei.sim import stepping
from saisei.sim.definition import definition_of

BRAWL = str(Path(__file__).parents[1] / "tests/netplay/brawl.py")
MATCHES, SECONDS = 100, 8


def link() -> None:
    """Loss is 5% on each leg: to the relay, and on from there."""
    definition, ticks = definition_of(find_game(BRAWL)), 3600
    for what, trip in (("between the players", 0.075), ("from each to the relay", 0.15)):
        network, weather = Network(1), Weather(trip / 2 - 0.0025, 0.005, 0.05)
        for seed, pace in enumerate((1.0, 1.002)):
            Player(network, definition, restless(seed), weather, ticks=ticks, pace=pace)
        network.finish()
        tallies = [each.peer.tally for each in network.players]
        stalled = max(100 * each.stalls / each.frames for each in tallies)
        delays = f"input delay {network.players[0].match.clock.delay} ticks"
        report(f"150 ms {what}: % of frames that stall", stalled, delays, at_most=1)
        sent = max(each.sent for each in network.players) / network.now / 1000
        report(f"150 ms {what}: KB sent a second", sent, "with IP's headers", at_most=8)


def _coop_input(ticks: int) -> list[InputFrame]:
    game = find_game("storm")
    session, bot, frames = game.start(), definition_of(game).bot, []
    for tick in range(ticks):
        frames.append(bot(session.world) or press() if tick else press("fire", player=1))
        session.step(frames[-1])
    return frames


def rollback(ticks: int = 4800) -> None:
    """The second bot's moves arrive 8 ticks late, through the first stage's waves and its boss."""
    game, frames = find_game("storm"), _coop_input(ticks)
    definition, clock = definition_of(game), time.thread_time
    rolling, ledger, _ = handover.opening(definition, 0, (), [0, 0])
    match = Match(rolling, ledger, 0, lambda data: ledger.hear(0, data))
    match.clock.delay, before = 0, STILL
    session, bare = game.start(), stepping.new_world(definition, 0)
    ordinary, alone, redone = [], [], {}
    with short_collections():
        for tick, frame in enumerate(frames):
            started = clock()
            session.step(frame)
            ordinary.append(clock() - started)
            started = clock()
            stepping.step(bare, frame)
            alone.append(clock() - started)
            if tick >= WINDOW:
                move = Move((*frames[tick - WINDOW].players, STILL.controls)[1])
                ledger.hear(1, ledger.spelling.write(move, before))
                before = move
            match.gathering.add(frame.players[0])
            count, started = match.tally.ticks_redone, clock()
            match.advance()
            rolling.next_checksum(is_busy=match.was_redone)
            if match.tally.ticks_redone - count == WINDOW and tick > 300:
                redone[tick] = clock() - started
    for what, times, most in (("ordinary", ordinary, 12), ("bare, with no history", alone, None)):
        ratios = [cost / fmean(times[tick - 59 : tick + 1]) for tick, cost in redone.items()]
        detail = (
            f"{median(redone.values()) * 1000:.2f} ms; {len(ratios)} frames of {ticks}; "
            f"nine in ten under {quantiles(ratios, n=10)[-1]:.1f}"
        )
        report(f"storm, a rollback of 8, in ticks ({what})", median(ratios), detail, at_most=most)


class _Link:
    """Each match has a loopback address of its own, since a relay limits the rooms of one."""

    def __init__(self, number: int, port: int) -> None:
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind((f"127.0.1.{number + 1}", 0))
        self.socket.connect(("127.0.0.1", port))
        self.socket.setblocking(False)
        self.send, self.close = self.socket.send, self.socket.close

    def receive(self) -> list[bytes]:
        found = []
        try:
            while True:
                found.append(self.socket.recv(packets.LARGEST_PACKET))
        except BlockingIOError:
            return found


@contextmanager
def _relay_process() -> Iterator[tuple[int, int]]:
    command = [sys.executable, "-m", "saisei", "relay", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.pid, int(process.stdout.readline().split(":")[1].split(".")[0])
        finally:
            process.terminate()


def _seconds_used(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _started_matches(port: int) -> list[Connection]:
    members = [
        Connection(_Link(each // 2, port), Wish(f"R{each // 2}", True, "", 2, 0), time.monotonic())
        for each in range(2 * MATCHES)
    ]
    waiting = set(members)
    while waiting:
        for member in members:
            for entry in member.receive(time.monotonic()):
                if isinstance(entry, Roster) and entry.ticks:
                    waiting.discard(member)
                elif isinstance(entry, Roster) and len(entry.members) == 2:
                    member.post(Start() if entry.members[1].stage else Advance(Stage.READY))
            member.send()
        time.sleep(TICK)
    return members


def relay() -> None:
    """200 members send a move each tick. One match's moves hold the time at which they left."""
    with _relay_process() as (pid, port), short_collections():
        members, delays = _started_matches(port), []
        sender, timed = members[:2]
        selector = selectors.DefaultSelector()
        selector.register(timed.link.socket, selectors.EVENT_READ)
        began, used, turn = time.monotonic(), _seconds_used(pid), 0

        def hear(member: Connection) -> None:
            for entry in member.receive(time.monotonic()):
                if member is timed and isinstance(entry, bytes) and len(entry) == 9:
                    delays.append(time.monotonic_ns() - int.from_bytes(entry[1:]))

        while (now := time.monotonic()) < began + SECONDS:
            due = began + turn * TICK / len(members)
            if (now < due or turn % 8 == 0) and selector.select(due - now):
                hear(timed)
            if now >= due:
                member, turn = members[turn % len(members)], turn + 1
                hear(member)
                member.post(time.monotonic_ns().to_bytes(8) if member is sender else b"\x01\x01")
                member.send()
        used = _seconds_used(pid) - used
    wanted = 0.99 * len(members) / TICK  # or else the machine was too busy to make the load
    report(f"relay, {MATCHES} matches: moves a second", turn / SECONDS, at_least=wanted)
    report(f"relay, {MATCHES} matches: share of a core", used / SECONDS, at_most=1)
    slow, detail = quantiles(delays, n=100)[-1] / 1e6, f"median {median(delays) / 1e6:.2f} ms"
    report(f"relay, {MATCHES} matches: ms of delay, 99th percentile", slow, detail, at_most=16.7)


if __name__ == "__main__":
    for name in sys.argv[1:] or ("link", "rollback", "relay"):
        {"link": link, "rollback": rollback, "relay": relay}[name]()
