"""Cuts a program or a library down to what is loaded, as `strip` and `lipo` would, anywhere."""

import struct
from pathlib import Path
from typing import NamedTuple

_HEADER = struct.Struct("<6s12xH12xQ14xHH")  # signature, processor, and the table of segments
_SEGMENT = struct.Struct("<IIQQQQQQ")
_SIGNATURE = b"\x7fELF\x02\x01"
_LOADED, _X86_64 = 1, 62
_UNIVERSAL = b"\xca\xfe\xba\xbe"
_APPLES_PROCESSORS = {"x86_64": 0x01000007, "arm64": 0x0100000C}


class _Segment(NamedTuple):
    kind: int
    flags: int
    offset: int
    address: int
    physical_address: int
    size: int
    memory_size: int
    alignment: int


def thin(path: Path, machine: str) -> None:
    """Keep one processor's half of a universal library for macOS. Each half is signed by itself."""
    data = path.read_bytes()
    if data.startswith(_UNIVERSAL):
        for number in range(int.from_bytes(data[4:8])):
            processor, _, offset, size = struct.unpack_from(">4I", data, 8 + 20 * number)
            if processor == _APPLES_PROCESSORS[machine]:
                path.write_bytes(data[offset : offset + size])


def strip(path: Path) -> None:
    """Drop a Linux file's symbols, which follow the loaded segments or lie between them."""
    data = path.read_bytes()
    if not data.startswith(_SIGNATURE):
        return
    _, processor, table, entry_size, count = _HEADER.unpack_from(data)
    page = 1 << 12 if processor == _X86_64 else 1 << 16
    segments = [_Segment(*_SEGMENT.unpack_from(data, table + n * entry_size)) for n in range(count)]
    spans = [(each.offset, each.offset + each.size) for each in segments]
    kept, end, cuts = bytearray(), 0, []
    for start, stop in sorted([(0, 64), (table, table + count * entry_size), *spans]):
        cut = max(0, start - end) // page * page  # whole pages, so that offsets still fit addresses
        cuts.append((start, cut))
        kept += data[end + cut : stop]
        end = max(end, stop)

    def moved(offset: int) -> int:
        return offset - sum(cut for start, cut in cuts if start <= offset)

    for number, each in enumerate(segments):
        alignment = min(each.alignment, page) if each.kind == _LOADED else each.alignment
        placed = each._replace(offset=moved(each.offset), alignment=alignment)
        _SEGMENT.pack_into(kept, moved(table) + number * entry_size, *placed)
    struct.pack_into("<QQ", kept, 32, moved(table), 0)  # it now has no table of sections
    struct.pack_into("<HH", kept, 60, 0, 0)
    path.write_bytes(kept)
