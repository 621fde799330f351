"""A run as its start, its input and checksums at intervals, and the replay file that holds one."""

from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Annotated

import msgspec

from saisei.errors import LoadError, SaveError
from saisei.sim.definition import TICKS_A_SECOND, Definition
from saisei.sim.input.actions import Controls, InputFrame
from saisei.sim.stepping import new_world
from saisei.sim.store import LARGEST_ENTRY
from saisei.sim.world import World
from saisei.state.files import container
from saisei.timeline.differences import Differences
from saisei.timeline.saves import Count, Header, restore_world

INTERVAL = 60  # ticks between checksums, and between the history's snapshots
MOST_TICKS = 24 * 60 * 60 * TICKS_A_SECOND
MOST_FRAMES = 1_000_000  # distinct ones


@dataclass
class Recording:
    """`frames[n]` takes the world from tick `start + n` to the next."""

    seed: int
    store: tuple[tuple[str, bytes], ...] = ()
    start: int = 0
    snapshot: bytes = b""  # the state at `start`, if the run began with a load
    frames: list[InputFrame] = field(default_factory=list)
    checksums: dict[int, str] = field(default_factory=dict)
    states: Differences | None = None
    least_size: int = 0  # of a file that holds its snapshots
    file_size: int | None = None  # if it was read from one

    @property
    def end(self) -> int:
        """The tick that it reaches."""
        return self.start + len(self.frames)

    def first_world(self, definition: Definition) -> World:
        """Build the world at `start`."""
        if self.states or self.snapshot:
            data = self.states[0] if self.states else self.snapshot
            return restore_world(data, definition, size=self.file_size)
        return new_world(definition, self.seed, self.store)

    def add(self, frame: InputFrame) -> None:
        """Record a tick. An unchanged frame costs one pointer."""
        self.frames.append(self.frames[-1] if self.frames and self.frames[-1] == frame else frame)

    def forget_after(self, tick: int) -> None:
        """Keep only the timeline that survives a rewind."""
        del self.frames[tick - self.start :]
        while self.checksums and next(reversed(self.checksums)) > tick:
            self.checksums.popitem()
        if self.states:
            self.states.keep_first(tick - self.start + 1)


class _Body(msgspec.Struct):
    """Input goes as runs of equal frames, each an index into a table of the distinct ones."""

    store: tuple[tuple[str, bytes], ...]
    start: Count
    snapshot: bytes
    controls: Annotated[list[tuple[Controls, ...]], msgspec.Meta(max_length=MOST_FRAMES)]
    others: Annotated[list[InputFrame], msgspec.Meta(max_length=MOST_FRAMES)]
    run_lengths: Annotated[list[Count], msgspec.Meta(max_length=MOST_TICKS)]
    run_controls: Annotated[list[Count], msgspec.Meta(max_length=MOST_TICKS)]
    run_others: Annotated[list[Count], msgspec.Meta(max_length=MOST_TICKS)]
    checksum_gaps: Annotated[list[Count], msgspec.Meta(max_length=MOST_TICKS)]
    checksums: bytes
    states: Annotated[list[bytes], msgspec.Meta(max_length=MOST_TICKS + 1)] | None


def write_replay(path: Path, header: Header, recording: Recording, final: str | None) -> None:
    """Write a replay. `final` is the checksum of its last tick, if there is one."""
    runs = [(frame, sum(1 for _ in same)) for frame, same in groupby(recording.frames)]
    controls: dict[tuple[Controls, ...], int] = {}
    others: dict[InputFrame, int] = {}
    run_controls = [controls.setdefault(frame.players, len(controls)) for frame, _ in runs]
    run_others = [others.setdefault(frame._replace(players=()), len(others)) for frame, _ in runs]
    if len(recording.frames) > MOST_TICKS or max(len(controls), len(others)) > MOST_FRAMES:
        raise SaveError(f"A replay holds 24 hours, and {MOST_FRAMES:,} distinct inputs, at most.")
    checksums = dict(sorted(recording.checksums.items())) | (
        {recording.end: final} if final else {}
    )
    body = _Body(
        store=recording.store,
        start=recording.start,
        snapshot=recording.snapshot,
        controls=list(controls),
        others=list(others),
        run_lengths=[length for _, length in runs],
        run_controls=run_controls,
        run_others=run_others,
        checksum_gaps=[
            b - a for a, b in zip((recording.start, *checksums), checksums, strict=False)
        ],
        checksums=bytes.fromhex("".join(checksums.values())),
        states=recording.states.parts if recording.states else None,
    )
    data = msgspec.msgpack.encode(body)
    level = 19 if len(data) < 1 << 17 else 3
    container.write_atomically(
        path, container.pack(b"PLAY", header, data, level, recording.least_size)
    )


def read_replay(path: Path) -> tuple[Header, Recording]:
    """Open a replay of any game."""
    header, data = container.read(path, b"PLAY", Header)
    with container.blaming(path):
        body = msgspec.msgpack.decode(data, type=_Body)
        ticks = sum(body.run_lengths)
        if ticks > MOST_TICKS:
            raise LoadError("it is too long: the limit is 24 hours")
        if not _consistent(body, header, ticks):
            raise LoadError("it is damaged: its parts do not agree")
        recording = Recording(header.seed, body.store, body.start, body.snapshot)
        recording.file_size = path.stat().st_size
        made: dict[tuple[int, int], InputFrame] = {}
        pairs = zip(body.run_controls, body.run_others, strict=True)
        for length, pair in zip(body.run_lengths, pairs, strict=True):
            if pair not in made:
                made[pair] = body.others[pair[1]]._replace(players=body.controls[pair[0]])
            recording.frames += [made[pair]] * length
        tick = body.start
        for index, gap in enumerate(body.checksum_gaps):
            tick += gap
            recording.checksums[tick] = body.checksums[8 * index : 8 * index + 8].hex()
        recording.states = None if body.states is None else Differences(body.states)
        for _, entry in (*body.store, *(pair for each in body.others for pair in each.store)):
            if len(entry) > LARGEST_ENTRY:
                raise LoadError("it is damaged: an entry of its store is too large")
            if entry:
                msgspec.msgpack.decode(entry)
        return header, recording


def _consistent(body: _Body, header: Header, ticks: int) -> bool:
    return (
        body.start + ticks == header.tick
        and bool(body.snapshot or body.states or not body.start)
        and len(body.run_lengths) == len(body.run_controls) == len(body.run_others)
        and max(body.run_controls, default=-1) < len(body.controls)
        and max(body.run_others, default=-1) < len(body.others)
        and len(body.checksums) == 8 * len(body.checksum_gaps)
        and sum(body.checksum_gaps) <= ticks
        and (body.states is None or len(body.states) == ticks + 1)
    )
