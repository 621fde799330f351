"""Worlds to and from snapshots, and save files."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from saisei.errors import LoadError
from saisei.sim.definition import SIMULATION_VERSION, Definition
from saisei.sim.stepping import attach
from saisei.sim.validation import validate
from saisei.sim.world import World
from saisei.state.files import container
from saisei.state.patches.patching import Patching
from saisei.state.snapshots import snapshot as snapshots

Count = Annotated[int, msgspec.Meta(ge=0)]


class Header(msgspec.Struct, frozen=True, kw_only=True):
    """What can be read of a save or a replay without opening its body."""

    game: Annotated[str, msgspec.Meta(max_length=100)]
    game_version: str
    simulation_version: int
    checksum_version: int
    plugins: tuple[str, ...] = ()
    seed: int
    tick: Count
    seconds: float  # of play
    date: datetime | None = None  # set by the host, which alone reads the clock
    thumbnail: bytes = b""  # a PNG
    crashed: bool = False  # a replay that ends in an error, in its last tick or in drawing that


class Label(NamedTuple):
    """The parts of a header that only the host can supply."""

    date: datetime | None = None
    thumbnail: bytes = b""
    crashed: bool = False


NO_LABEL = Label()


def header_for(definition: Definition, world: World, seed: int, tick: int, label: Label) -> Header:
    """Describe a world as it is now."""
    return Header(
        game=definition.name,
        game_version=definition.version,
        simulation_version=SIMULATION_VERSION,
        checksum_version=snapshots.CHECKSUM_VERSION,
        plugins=definition.plugins,
        seed=seed,
        tick=tick,
        seconds=world.time,
        date=label.date,
        thumbnail=label.thumbnail,
        crashed=label.crashed,
    )


def check_game(header: Header, definition: Definition) -> None:
    """Refuse another game's file."""
    if header.game != definition.name:
        raise LoadError(f"it belongs to the game {header.game!r}, not to {definition.name!r}")
    for name in sorted(set(header.plugins) - set(definition.plugins)):
        raise LoadError(f"it was made with the plugin {name!r}, which Game(plugins=...) lacks")


def restore_world(
    data: bytes,
    definition: Definition,
    *,
    size: int | None = None,
    patching: Patching | None = None,
) -> World:
    """Build a world from a snapshot's bytes. `size` is that of the file that they came from."""
    world = snapshots.restore(data, definition.catalog, size=size, patching=patching)
    validate(world)
    attach(world, definition)
    return world  # type: ignore[no-any-return]


def write_save(path: Path, header: Header, data: bytes, least_size: int = 0) -> None:
    """Write a save, leaving any older one whole if that fails."""
    container.write_atomically(path, container.pack(b"SAVE", header, data, least_size=least_size))


def read_save(path: Path, definition: Definition) -> tuple[Header, World]:
    """Open a save of this game."""
    header, data = container.read(path, b"SAVE", Header)
    with container.blaming(path):
        check_game(header, definition)
        return header, restore_world(data, definition, size=path.stat().st_size)
