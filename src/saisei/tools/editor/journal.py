"""The journal of unsaved work. docs/editor.md specifies its format."""

import struct
import zlib
from pathlib import Path
from typing import NamedTuple

import msgspec

from saisei import Action, BadInputError

MAGIC = b"SAISEI-JOURNAL\n"
VERSION = 1
LARGEST = 512 << 20
_HEAD = MAGIC + struct.pack("<H", VERSION)
_FRAME = struct.Struct("<II")  # a record's length, and its CRC-32


class Step(NamedTuple):
    joined: bool  # with the one before, as a drag's parts are
    actions: list[Action]


class Recovery(NamedTuple):
    base: bytes  # the map's file, as it was when the first step was taken
    steps: list[Step]


def path_for(map_path: Path) -> Path:
    """Return where a map's journal is kept: beside it, so that it moves with its folder."""
    return map_path.with_name(f".{map_path.name}.journal")


def _framed(record: bytes) -> bytes:
    return _FRAME.pack(len(record), zlib.crc32(record)) + record


class Journal:
    """Starts with the first step, so a map that is only looked at gets none."""

    def __init__(self, map_path: Path, base: bytes) -> None:
        self.path = path_for(map_path)
        self._content = bytearray(_HEAD + _framed(base))
        self._written = 0

    def add(self, step: Step) -> None:
        """Append a step. If that fails, the next call writes it too."""
        self._content += _record(step)
        # Another program may have removed or replaced it.
        if not self.path.exists() or self.path.stat().st_size != self._written:
            self._written = 0
        with self.path.open("ab" if self._written else "wb") as file:
            file.write(self._content[self._written :])
        self._written = len(self._content)

    def adopt(self, steps: list[Step]) -> None:
        """Carry on after steps that the file holds already."""
        for step in steps:
            self._content += _record(step)
        self._written = len(self._content)

    def discard(self) -> None:
        """Remove the file, if this journal wrote it."""
        if self._written:
            self.path.unlink(missing_ok=True)


def _record(step: Step) -> bytes:
    actions = [action.to_bytes() for action in step.actions]
    return _framed(msgspec.msgpack.encode((step.joined, actions)))


def read(path: Path) -> Recovery | None:
    """Return the whole records: a kill may have cut the last. None means that there is no work."""
    if not path.is_file():
        return None
    if path.stat().st_size > LARGEST:
        raise BadInputError(f"it is larger than the limit of {LARGEST >> 20} MiB")
    data, place = path.read_bytes(), len(_HEAD)
    records: list[bytes] = []
    if not _HEAD.startswith(data[:place]):
        newer = data.startswith(MAGIC)
        raise BadInputError("it is from a newer Saisei" if newer else "it is not a journal")
    while place + _FRAME.size <= len(data):
        length, check = _FRAME.unpack_from(data, place)
        place += _FRAME.size + length
        record = data[place - length : place]
        if place > len(data) or not length:
            break
        if zlib.crc32(record) != check:
            if len(records) < 2:
                raise BadInputError("it is damaged")
            break
        records.append(record)
    try:
        steps = [
            msgspec.msgpack.decode(each, type=tuple[bool, list[bytes]]) for each in records[1:]
        ]
    except msgspec.DecodeError as error:
        raise BadInputError(f"it is damaged ({error})") from None
    work = [Step(joined, [*map(Action.from_bytes, actions)]) for joined, actions in steps]
    return Recovery(records[0], work) if work else None
