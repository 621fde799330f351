"""Turns a state into bytes and back."""

from typing import Any, NamedTuple

import msgspec

from saisei.errors import BadInputError, LoadError, SaveError
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.columns import Missing, Packed, UnsavableError
from saisei.state.snapshots.constants import shared_constants, unchanged_objects
from saisei.state.snapshots.paths import path_to, walk
from saisei.state.snapshots.reader import Reader
from saisei.state.snapshots.writer import Writer

# Raise this when the same state would give another checksum.
CHECKSUM_VERSION = 1


class Snapshot(NamedTuple):
    """A state as bytes, and a checksum that any equal state shares."""

    data: bytes
    checksum: str


def _write(root: Any, catalog: Catalog) -> Writer:
    try:
        return Writer(catalog, root)
    except UnsavableError as error:
        value = error.value
        kind = type(value).__qualname__
        article = "an" if kind[0] in "aeioAEIO" else "a"
        what = getattr(value, "__qualname__", None) or f"{article} {kind}"
        raise SaveError(
            f"{path_to(root, value)} cannot be saved: it is {what}. {error.advice}"
        ) from None


def checksum(root: Any, catalog: Catalog) -> str:
    """Hash a state. The result is the same in every process and on every machine."""
    return _write(root, catalog).checksum()


def snapshot(root: Any, catalog: Catalog) -> Snapshot:
    """Save everything that `root` reaches, or raise `SaveError` with the path to what cannot be."""
    writer = _write(root, catalog)
    constants = shared_constants(writer)
    packed = Packed(
        list(writer.names), constants, writer.body, writer.blobs, writer.identities.columns
    )
    return Snapshot(msgspec.msgpack.encode(packed), writer.checksum())


def restore(data: bytes, catalog: Catalog) -> Any:
    """Build a new state from a snapshot's bytes, or raise `LoadError` with the cause."""
    try:
        packed = msgspec.msgpack.decode(data, type=Packed)
        reader = Reader(catalog, packed, unchanged_objects(catalog, packed.constants))
        if reader.incomplete:
            for path, value in walk(reader.root):
                if isinstance(value, Missing):
                    raise LoadError(f"at {path()}, {value.cause}")
    except BadInputError:
        raise
    except Exception as error:
        if _in_migration(error):
            raise
        # The bytes are anybody's, so any step may fail in any way.
        raise LoadError(f"its state is damaged ({type(error).__name__}: {error})") from error
    return reader.root


def _in_migration(error: Exception) -> bool:
    link = error.__traceback__
    while link and link.tb_frame.f_code.co_name != "__migrate__":
        link = link.tb_next
    return link is not None
