"""Chooses the encoding of a writer's bytes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
COMMON_PAGES = ("cp932", "cp1252", "cp1251", "cp1253", "cp1254", "cp949", "gb18030")
# These win too many French and Japanese texts, so they need enough bytes and a clear lead.
RARER_PAGES = ("cp1250", "cp1255", "cp1256", "cp1257", "cp874", "cp950")
_FEW_BYTES, _RARER_MARGIN = 4, 0.02
LARGEST_SAMPLE = 1 << 16
_FULL_WIDTH, UTF_16 = re.compile("[\u3000！-～]"), re.compile(rb"\A(?:\xff\xfe|\xfe\xff)|\x00")


class Guess(NamedTuple):
    """An encoding, and how sure the detector is of it."""

    encoding: str  # empty if the bytes are not text
    confidence: float


def guess_encoding(data: bytes, named_pages: Sequence[str]) -> Guess:
    """Choose among Unicode and the named code pages, or among the usual ones."""
    pages = named_pages or COMMON_PAGES
    guess = _detected(data, pages)
    if guess.encoding.startswith("utf") or data.isascii():
        return guess
    # Full-width digits and signs among ASCII are no language, so the detector cannot know them.
    if "cp932" in pages and decodes(data, "cp932") and _FULL_WIDTH.search(data.decode("cp932")):
        return Guess("cp932", 1)
    if named_pages or sum(byte > 127 for byte in data[:LARGEST_SAMPLE]) < _FEW_BYTES:
        return guess
    wider = _detected(data, COMMON_PAGES + RARER_PAGES)
    return wider if wider.confidence > guess.confidence + _RARER_MARGIN else guess


def _detected(data: bytes, pages: Sequence[str]) -> Guess:
    import chardet

    found = chardet.detect(
        data,
        include_encodings=[*UNICODE, *pages],
        no_match_encoding=pages[0],
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    return Guess(found["encoding"] or "", found["confidence"])


def decodes(data: bytes, encoding: str) -> bool:
    """Say whether the bytes are valid in this encoding."""
    try:
        data.decode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True
