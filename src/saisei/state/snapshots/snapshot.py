"""Turns a state into bytes and back."""

from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec

from saisei.errors import BadInputError, LoadError, SaveError
from saisei.state.patches import added_columns
from saisei.state.patches.outlines import outline_of
from saisei.state.patches.patching import Patching
from saisei.state.snapshots import sizes
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.columns import Missing, Packed, UnsavableError
from saisei.state.snapshots.constants import shared_constants, survey, unchanged_objects
from saisei.state.snapshots.paths import path_to, walk
from saisei.state.snapshots.reader import Reader
from saisei.state.snapshots.writer import Writer, with_body

# Raising this would void every released replay. Put what is new in the annex.
CHECKSUM_VERSION = 1
Result = TypeVar("Result")


class Snapshot(NamedTuple):
    """A state as bytes, and a checksum that any equal state shares."""

    data: bytes
    checksum: str
    least_size: int = 0  # of a file that holds it; see sizes.py


def finished(steps: Generator[Any, None, Result]) -> Result:
    """Take every step of some work now, and return its result."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value  # type: ignore[no-any-return]


@contextmanager
def naming_the_path(root: Any) -> Iterator[None]:
    """Turn a codec's refusal into a `SaveError` that says where the value is."""
    try:
        yield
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
    with naming_the_path(root):
        return with_body(catalog, root).checksum


def snapshot(root: Any, catalog: Catalog, *, for_patches: bool = True) -> Snapshot:
    """Save everything that `root` reaches, or raise `SaveError` with the path to what cannot be.

    Unless it is `for_patches`, only the same code can load it.
    """
    writer = Writer(catalog, root)
    with naming_the_path(root):
        deque(writer.write_body(), maxlen=0)
        return finished(packing(writer, for_patches=for_patches))


def packing(writer: Writer, *, for_patches: bool) -> Generator[int, None, Snapshot]:
    """Complete a snapshot whose body is written, a step at a time."""
    catalog = writer.catalog
    survey(catalog)
    yield from writer.write_annex()
    parts = shared_constants(writer), writer.body, writer.blobs, writer.identities.columns
    packed = Packed(list(writer.names), *parts, writer.annex)
    if for_patches:
        for place, name in enumerate(packed.names):
            if name.siblings:
                packed.outlines[place] = outline_of(*catalog.find_code(name), catalog)
        packed.declared = added_columns.declarations(writer.objects)
    least = sizes.least_size(len(writer.body) + len(writer.annex), writer.built)
    return Snapshot(msgspec.msgpack.encode(packed), writer.checksum, least)


def restore(
    data: bytes, catalog: Catalog, *, size: int | None = None, patching: Patching | None = None
) -> Any:
    """Build a new state from anybody's bytes, or raise `LoadError` with the cause.

    `size` is that of the file that they came from.
    """
    try:
        packed = msgspec.msgpack.decode(data, type=Packed)
        patching = patching or Patching()
        patching.begin(packed.outlines)
        reader = Reader(catalog, packed, patching, size)
        deque(reader.read(unchanged_objects(catalog, packed.constants)), maxlen=0)
        patching.repair(reader.root)
        if reader.incomplete:
            for path, value in walk(reader.root):
                if isinstance(value, Missing):
                    raise LoadError(f"at {path()}, {value.cause}")
        added_columns.add(reader.objects.values(), packed.declared)
        for each in reader.objects.values():
            if hasattr(type(each), "__check__"):
                each.__check__()
    except BadInputError:
        raise
    except Exception as error:
        if _in_migration(error):
            raise
        # The bytes are anybody's, so any step may fail in any way.
        raise LoadError(f"its state is damaged ({type(error).__name__}: {error})") from error
    return reader.root


def restoring_our_own(data: bytes, catalog: Catalog) -> Generator[None, None, Any]:
    """Build a state from bytes that this process wrote, a step at a time."""
    packed = msgspec.msgpack.decode(data, type=Packed)
    reader = Reader(catalog, packed, Patching(same_code=True), None)
    yield from reader.read(unchanged_objects(catalog, packed.constants))
    return reader.root


def _in_migration(error: Exception) -> bool:
    link = error.__traceback__
    while link and link.tb_frame.f_code.co_name != "__migrate__":
        link = link.tb_next
    return link is not None
