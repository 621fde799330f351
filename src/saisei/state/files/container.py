"""The one file format of saves, replays and the store. docs/formats.md specifies it."""

import os
import struct
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec
import xxhash

from saisei.errors import BadInputError, LoadError, SaveError
from saisei.portability import replace
from saisei.state.files import items, zstd

MAGIC = b"\x89SAISEI\n"
FORMAT_VERSION = 2
LARGEST_HEADER = 1 << 20
LARGEST_BODY = 256 << 20
KINDS = {b"SAVE": "save", b"PLAY": "replay", b"KEEP": "store"}

# Magic, kind, format version, and the sizes of the header, the stored body and the unpacked body.
_PREFIX = struct.Struct("<8s4sHIII")
_DIGEST_SIZE = 8
Header = TypeVar("Header")


def pack(kind: bytes, header: object, body: bytes, level: int = 3, least_size: int = 0) -> bytes:
    """Return a whole file's bytes. It is padded if it is too small to justify what it holds."""
    if len(body) > LARGEST_BODY:
        raise SaveError(f"A {KINDS[kind]} holds {LARGEST_BODY >> 20} MiB at most.")
    head, stored = msgspec.msgpack.encode(header), zstd.compress(body, level)
    if len(body) > items.most_items(len(stored)):
        least_size = max(least_size, items.least_size(items.count_items(body, inf)))
    if least_size > len(stored):
        padding = {"padding": bytes(least_size - len(stored))}
        head = msgspec.msgpack.encode(msgspec.msgpack.decode(head) | padding)
    if len(head) > LARGEST_HEADER:
        raise SaveError(f"This {KINDS[kind]} has too many values. Keep bulk data in NumPy arrays.")
    data = _PREFIX.pack(MAGIC, kind, FORMAT_VERSION, len(head), len(stored), len(body)) + head
    data += xxhash.xxh3_64_digest(data) + stored
    return data + xxhash.xxh3_64_digest(data)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the older one whole."""
    temporary = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.chmod(temporary, path.stat().st_mode if path.exists() else 0o644)
        replace(temporary, path)
    except OSError as error:
        if temporary:
            Path(temporary).unlink(missing_ok=True)
        raise BadInputError(f"{path} cannot be written: {error.strerror}.") from error


def clear_leftovers(folder: Path, older_than: float) -> None:
    """Delete what killed writers left. A newer file may belong to a copy that is still running."""
    for path in (*folder.glob(".*.part"), *folder.glob("*/.*.part")):
        with suppress(OSError):
            if path.stat().st_mtime < older_than:
                path.unlink()


@contextmanager
def blaming(path: Path | str) -> Iterator[None]:
    """Put a file's name on whatever goes wrong while it is read."""
    try:
        yield
    except OSError as error:
        raise LoadError(f"{path} cannot be opened: {error.strerror}.") from error
    except (msgspec.DecodeError, zstd.ZstdError, UnicodeError, RecursionError) as error:
        raise LoadError(f"{path} cannot be opened: it is damaged ({error}).") from error
    except LoadError as error:
        raise LoadError(f"{path} cannot be opened: {error}.") from error


def _read_head(file: BinaryIO, kind: bytes) -> tuple[bytes, int, int]:
    prefix = file.read(_PREFIX.size)
    if not prefix:
        raise LoadError("it is empty")
    if not prefix.startswith(MAGIC[: len(prefix)]):
        raise LoadError(f"it is not a Saisei {KINDS[kind]}")
    if len(prefix) < _PREFIX.size:
        raise LoadError("it is cut short")
    _, found, version, header_size, stored_size, body_size = _PREFIX.unpack(prefix)
    if version > FORMAT_VERSION:
        raise LoadError(f"it has format {version}, from a newer Saisei. Update Saisei")
    if found != kind:
        raise LoadError(f"it is a {KINDS.get(found, 'file of unknown kind')}, not a {KINDS[kind]}")
    if header_size > LARGEST_HEADER or max(stored_size, body_size) > LARGEST_BODY:
        raise LoadError(f"it is too large: the limit is {LARGEST_BODY >> 20} MiB")
    expected = _PREFIX.size + header_size + stored_size + 2 * _DIGEST_SIZE
    size = file.seek(0, os.SEEK_END)
    file.seek(_PREFIX.size)
    if size != expected:
        raise LoadError("it is cut short" if size < expected else "it has bytes past its end")
    return _checked(prefix + file.read(header_size + _DIGEST_SIZE)), stored_size, body_size


def _checked(data: bytes) -> bytes:
    if xxhash.xxh3_64_digest(memoryview(data)[:-_DIGEST_SIZE]) != data[-_DIGEST_SIZE:]:
        raise LoadError("it is damaged or altered: its checksum does not match")
    return data


def format_of(path: Path) -> int:
    """Return the format of a file that has been read."""
    with blaming(path), path.open("rb") as file:
        return int(_PREFIX.unpack(file.read(_PREFIX.size))[2])


def read_header(path: Path, kind: bytes, shape: type[Header]) -> Header:
    """Read a file's header, and none of its body."""
    with blaming(path), path.open("rb") as file:
        head, _, _ = _read_head(file, kind)
        return msgspec.msgpack.decode(head[_PREFIX.size : -_DIGEST_SIZE], type=shape)


def read(path: Path, kind: bytes, shape: type[Header]) -> tuple[Header, bytes]:
    """Read and check a whole file."""
    with blaming(path), path.open("rb") as file:
        return unpack(file, kind, shape)


def unpack(file: BinaryIO, kind: bytes, shape: type[Header]) -> tuple[Header, bytes]:
    """Read and check all of an open file. Call it under `blaming`."""
    head, stored_size, body_size = _read_head(file, kind)
    header = msgspec.msgpack.decode(head[_PREFIX.size : -_DIGEST_SIZE], type=shape)
    stored = _checked(head + file.read(stored_size + _DIGEST_SIZE))[len(head) : -_DIGEST_SIZE]
    if zstd.content_size(stored) != body_size:
        raise LoadError("it is damaged: its body is not of the stated size")
    body, limit = zstd.decompress(stored), items.most_items(file.tell())
    if len(body) > limit and items.count_items(body, limit) > limit:
        raise LoadError("it is damaged: it holds more values than a file of its size can")
    return header, body
