"""Turns a file's bytes into text."""

from collections.abc import Sequence

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")


def decode_text(data: bytes, code_pages: Sequence[str]) -> tuple[str, str]:
    """Return the text, and which of these code pages it was taken to be in, or "" for Unicode.

    Raise `UnicodeError` if the bytes are not text in that encoding.
    """
    import chardet

    found = chardet.detect(
        data,
        include_encodings=[*_UNICODE, *code_pages],
        no_match_encoding=code_pages[0],
        max_bytes=len(data) + 1,
        compat_names=False,
    )["encoding"]
    if found is None:
        raise UnicodeError("it is not text")
    is_unicode = found in _UNICODE or data.isascii()
    if len(code_pages) == 1 and not is_unicode:
        found = code_pages[0]  # the detector answers with the widest of its family
    return data.decode(found).lstrip("\ufeff"), "" if is_unicode else found
