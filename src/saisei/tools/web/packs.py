"""Packs: many files as one download, which host/web/page/packs.js reads."""

import gzip
from collections.abc import Mapping
from pathlib import Path

import msgspec
import xxhash

Files = dict[str, bytes]  # by their paths in the page's file system
SITE_PACKAGES = "/lib/python3.14/site-packages"


class Download(msgspec.Struct):
    url: str
    size: int


def compressed(data: bytes) -> bytes:
    """Equal data gives equal bytes, so that a file that has not changed keeps its name."""
    return gzip.compress(data, 7, mtime=0)


def packed(files: Mapping[str, bytes]) -> bytes:
    """Return a line of JSON with each path and size, and then the contents, all compressed."""
    paths = sorted(files)
    index = msgspec.json.encode([(path, len(files[path])) for path in paths])
    return compressed(b"".join([index, b"\n", *(files[path] for path in paths)]))


def publish(folder: Path, stem: str, data: bytes) -> Download:
    """Write a file under a name that changes with it, so that no cache serves a stale one."""
    name = f"{stem}-{xxhash.xxh32_hexdigest(data)}.bin"
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)
    return Download(name, len(data))
