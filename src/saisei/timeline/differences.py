"""Every tick's state as a difference from the last, for a game that is not deterministic."""

from saisei.errors import LoadError
from saisei.state.files import zstd
from saisei.state.files.container import LARGEST_BODY

WHOLE_EVERY = 60  # a state that stands alone, so that a seek need not start at the beginning


class Differences:
    """A list of snapshots, each compressed with the one before as its dictionary."""

    def __init__(self, parts: list[bytes]) -> None:
        self.parts = parts
        self._last = (-1, b"")

    def append(self, data: bytes) -> None:
        """Add the next tick's snapshot."""
        index = len(self.parts)
        previous = self[index - 1] if index % WHOLE_EVERY else b""
        self.parts.append(zstd.compress(data, previous=previous))
        self._last = (index, data)

    def __getitem__(self, index: int) -> bytes:
        reached, data = self._last
        whole = index - index % WHOLE_EVERY
        if not whole <= reached <= index:
            reached, data = whole - 1, b""
        for part in self.parts[reached + 1 : index + 1]:
            try:
                if not 0 < zstd.content_size(part) <= LARGEST_BODY:
                    raise LoadError("it is damaged: one of its states is too large")
                data = zstd.decompress(part, data)
            except zstd.ZstdError as error:
                raise LoadError(f"one of its states is damaged ({error})") from error
        self._last = (index, data)
        return data

    def keep_first(self, count: int) -> None:
        """Drop the rest."""
        del self.parts[count:]
        self._last = (-1, b"")
