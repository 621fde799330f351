"""Zstandard: the `zstandard` package, or in a browser, which has no such wheel, Python's own."""

import io
import sys

__all__ = ["ZstdError", "compress", "content_size", "decompress", "decompress_start"]

if sys.platform == "emscripten":
    from compression import zstd
    from compression.zstd import ZstdError

    def _prefix(previous: bytes) -> object:
        return zstd.ZstdDict(previous, is_raw=True).as_prefix if previous else None

    def compress(data: bytes, level: int = 3, previous: bytes = b"") -> bytes:
        return zstd.compress(data, level, zstd_dict=_prefix(previous))

    def decompress(data: bytes, previous: bytes = b"") -> bytes:
        reader = zstd.ZstdDecompressor(_prefix(previous))
        found = reader.decompress(data, max(content_size(data), 0) + 1)
        if not reader.eof:
            raise ZstdError("it is not of its stated size")
        return found

    def decompress_start(data: bytes, most: int) -> bytes:
        try:
            return zstd.ZstdFile(io.BytesIO(data)).read(most)
        except EOFError as error:
            raise ZstdError("it is cut short") from error

    def content_size(data: bytes) -> int:
        size = zstd.get_frame_info(data).decompressed_size
        return -1 if size is None else size

else:
    import zstandard
    from zstandard import ZstdError

    def _prefix(previous: bytes) -> zstandard.ZstdCompressionDict | None:
        raw = zstandard.DICT_TYPE_RAWCONTENT
        return zstandard.ZstdCompressionDict(previous, dict_type=raw) if previous else None

    def compress(data: bytes, level: int = 3, previous: bytes = b"") -> bytes:
        """Return one frame. It may refer to `previous`, which decompressing then needs."""
        packed = zstandard.ZstdCompressor(level, _prefix(previous)).compress(data)
        return bytes(memoryview(packed))  # a copy, which frees the room that was set aside

    def decompress(data: bytes, previous: bytes = b"") -> bytes:
        """Undo `compress`. It gives no more than `content_size` says."""
        return zstandard.ZstdDecompressor(_prefix(previous)).decompress(data)

    def decompress_start(data: bytes, most: int) -> bytes:
        """Return at most this many bytes of a frame, which need not state its size."""
        return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(data)).read(most)

    def content_size(data: bytes) -> int:
        """Return the size that a frame states, or -1."""
        return zstandard.frame_content_size(data)
