"""How a match's state gets from one peer to another, and into a replay."""

from dataclasses import replace
from pathlib import Path

import msgspec

from saisei.errors import LoadError
from saisei.net.ledger import Ledger
from saisei.net.match import Match
from saisei.net.moves import STILL, Notices, Spelling
from saisei.net.packets import MOST_SEATS
from saisei.net.parcels import Opening, Parcel, Progress, Store, packed, store_in
from saisei.net.rollback import Rollback
from saisei.sim import stepping
from saisei.sim.definition import Definition
from saisei.state.files.container import blaming
from saisei.state.snapshots.snapshot import checksum, snapshot
from saisei.timeline import saves
from saisei.timeline.recording import Recording, write_replay

Beginning = tuple[Rollback, Ledger, Notices]


def seats_of(definition: Definition) -> int:
    return min(definition.players, MOST_SEATS)


def opening(definition: Definition, seed: int, store: Store, ticks: list[int | None]) -> Beginning:
    """Build a match at its first tick."""
    world = stepping.new_world(definition, seed, store)
    ledger = Ledger(Spelling(definition.actions), ticks, 0, [STILL] * seats_of(definition))
    return Rollback(definition, world, Recording(seed, store)), ledger, ()


def from_parcel(definition: Definition, parcel: Parcel, ticks: list[int | None]) -> Beginning:
    """Build what another peer sent, or raise `LoadError`."""
    label = parcel.label
    if isinstance(label, Opening):
        return opening(definition, label.seed, store_in(parcel), ticks)
    assert isinstance(label, Progress)
    spelling = Spelling(definition.actions)
    with blaming("The snapshot of the match"):
        world = saves.restore_world(parcel.body, definition, size=parcel.size)
        if world.tick != label.tick or len(label.moves) != seats_of(definition):
            raise LoadError("its parts do not agree")
    moves = [spelling.read(spelling.write(each.continued(), STILL), STILL) for each in label.moves]
    recording = Recording(label.seed, (), world.tick, parcel.body, least_size=parcel.size)
    ledger = Ledger(spelling, ticks, world.tick, moves)
    return Rollback(definition, world, recording), ledger, label.answers


def parcel_of(match: Match, *, from_the_start: bool) -> bytes:
    """Pack the confirmed state for a newcomer."""
    recording, tick = match.rollback.recording, match.confirmed
    if from_the_start and not recording.snapshot:
        return packed(Opening(recording.seed), msgspec.msgpack.encode(recording.store))
    with match.rollback.visiting(tick) as world:
        data, _, least_size = snapshot(world, match.rollback.definition.catalog)
    moves = [match.ledger.move(seat, tick - 1) for seat in range(len(match.ledger.ticks))]
    return packed(Progress(recording.seed, tick, moves, match.answers), data, least_size)


def save(match: Match, tick: int, path: Path, label: saves.Label) -> None:
    """Write a save of a confirmed tick."""
    definition, seed = match.rollback.definition, match.rollback.recording.seed
    with match.rollback.visiting(tick) as world:
        data, _, least_size = snapshot(world, definition.catalog)
        header = saves.header_for(definition, world, seed, tick, label)
    saves.write_save(path, header, data, least_size)


def save_replay(match: Match, path: Path, label: saves.Label) -> None:
    """Write the confirmed ticks as a replay. That of a crash has the predicted ones too."""
    rollback, whole = match.rollback, match.rollback.recording
    definition, end = rollback.definition, whole.end if label.crashed else match.confirmed
    recording = replace(whole, frames=whole.frames[: end - whole.start])
    if label.crashed:
        header, final = saves.header_for(definition, match.world, whole.seed, end, label), None
    else:
        with rollback.visiting(end) as world:
            header = saves.header_for(definition, world, whole.seed, end, label)
            final = checksum(world, definition.catalog)
    write_replay(path, header, recording, final)
