"""The processes that play for one playtest on one machine, and what is left when one dies."""

import platform
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from saisei.errors import BadInputError
from saisei.sim.input.actions import InputFrame
from saisei.tools import children
from saisei.tools.playtest import causes
from saisei.tools.playtest.messages import Entry, Order, Outcome, Setup

_ENTRIES = msgspec.json.Decoder(Entry)


class _Player:
    """One process. It serves many runs, since starting one costs more than a short run."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.game_folder = ""
        self._files = tempfile.TemporaryDirectory(prefix="saisei-playtest-")
        self.process: Any = children.start(
            "saisei.tools.playtest.worker",
            self._files.name,
            PYTHONHASHSEED="0",
            SAISEI_THREADS="1",  # there is a process for each core already
        )

    def obey(self, order: Order) -> Outcome:
        if not self.game_folder:
            greeting = self._ask(self.setup)
            if not isinstance(greeting, str):
                raise BadInputError(
                    f"{self.setup.game} cannot be loaded by a worker on {platform.node()}. "
                    f"{greeting.refusal or 'Its process ended.'} Every worker needs the game at "
                    "that path, and all that it imports."
                )
            self.game_folder = greeting
        outcome: Outcome = self._ask(order)
        # The last piece is empty, or was cut short by the process's death.
        entries = [*map(_ENTRIES.decode, self._read("journal").split(b"\n")[:-1])]
        frames = [each for each in entries if isinstance(each, InputFrame)]
        outcome.scenes = [each for each in entries if isinstance(each, str)]
        outcome.ticks, outcome.frames = len(frames), frames if outcome.failure else []
        return outcome

    def _ask(self, message: Setup | Order) -> Any:
        with suppress(OSError):
            self.process.stdin.write(msgspec.json.encode(message) + b"\n")
            self.process.stdin.flush()
        if (line := self.process.stdout.readline()).endswith(b"\n"):
            return msgspec.json.decode(line, type=Outcome | str)
        status, dump = self.process.wait(), self._read("dump").decode(errors="replace")
        return Outcome(causes.death(status, dump, self.game_folder, self.setup.timeout))

    def _read(self, name: str) -> bytes:
        path = Path(self._files.name, name)
        return path.read_bytes() if path.exists() else b""

    def close(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:
            pass  # leaving the block closes its pipes, and waits for it
        self._files.cleanup()


class _ProcessPool:
    def __init__(self) -> None:
        self.idle: list[_Player] = []
        self.busy: set[_Player] = set()


_crews: dict[Setup, _ProcessPool] = {}
_lock = threading.Lock()
_dismissed: set[Setup] = set()


def perform(setup: Setup, order: Order) -> Outcome:
    """Have an idle process carry out an order, or a new one. Any thread may call this."""
    with _lock:
        if setup in _dismissed:
            raise BadInputError("The playtest was stopped.")
        processes = _crews.setdefault(setup, _ProcessPool())
        player = processes.idle.pop() if processes.idle else _Player(setup)
        processes.busy.add(player)
    try:
        return player.obey(order)
    finally:
        with _lock:
            processes.busy.remove(player)
            if setup not in _dismissed and player.game_folder and player.process.poll() is None:
                processes.idle.append(player)
            else:
                player.close()


def dismiss(setup: Setup) -> None:
    """End this machine's processes for a playtest, even in the middle of a run."""
    with _lock:
        _dismissed.add(setup)
        processes = _crews.pop(setup, _ProcessPool())
        for player in processes.busy:
            player.process.kill()
        for player in processes.idle:
            player.close()
