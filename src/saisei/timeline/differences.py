"""Every tick's state as a difference from the last, for a game that is not deterministic."""

import zstandard

from saisei.errors import LoadError
from saisei.state.files.container import LARGEST_BODY

WHOLE_EVERY = 60  # a state that stands alone, so that a seek need not start at the beginning


def _dictionary(previous: bytes) -> zstandard.ZstdCompressionDict | None:
    raw = zstandard.DICT_TYPE_RAWCONTENT
    return zstandard.ZstdCompressionDict(previous, dict_type=raw) if previous else None


class Differences:
    """A list of snapshots, each compressed with the one before as its dictionary."""

    def __init__(self, parts: list[bytes]) -> None:
        self.parts = parts
        self._last = (-1, b"")

    def append(self, data: bytes) -> None:
        """Add the next tick's snapshot."""
        index = len(self.parts)
        previous = self[index - 1] if index % WHOLE_EVERY else b""
        packed = zstandard.ZstdCompressor(3, _dictionary(previous)).compress(data)
        self.parts.append(bytes(memoryview(packed)))
        self._last = (index, data)

    def __getitem__(self, index: int) -> bytes:
        reached, data = self._last
        whole = index - index % WHOLE_EVERY
        if not whole <= reached <= index:
            reached, data = whole - 1, b""
        for part in self.parts[reached + 1 : index + 1]:
            try:
                if not 0 < zstandard.frame_content_size(part) <= LARGEST_BODY:
                    raise LoadError("it is damaged: one of its states is too large")
                data = zstandard.ZstdDecompressor(_dictionary(data)).decompress(part)
            except zstandard.ZstdError as error:
                raise LoadError(f"one of its states is damaged ({error})") from error
        self._last = (index, data)
        return data

    def keep_first(self, count: int) -> None:
        """Drop the rest."""
        del self.parts[count:]
        self._last = (-1, b"")
