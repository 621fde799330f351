"""`BulletML`: one compiled file."""

from functools import lru_cache
from typing import Self

import numpy as np

from saisei import Asset, AssetError, Library
from saisei.inner import decode_text
from saisei.kits.danmaku.bulletml import layout
from saisei.kits.danmaku.bulletml.compiler import Compiler
from saisei.kits.danmaku.bulletml.document import Document, located

LARGEST_FILE = 1 << 20
MOST_TOP_ACTIONS = 1000
_CODE_PAGES = ("cp1252", "cp932", "euc-jp")


class BulletML(Asset):
    """A compiled pattern: `world.asset(BulletML, "boss.xml")`, or `BulletML(text)`.

    `warnings` lists what is ignored, and references that will fail if they are reached.
    """

    def __init__(self, text: str, *, name: str = "<text>") -> None:
        _check_size(len(text), name)
        document = Document(text, name)
        compiled = Compiler(document)
        if len(compiled.tops) > MOST_TOP_ACTIONS:
            cause = f"There are more top actions than the limit of {MOST_TOP_ACTIONS:,}."
            document.refuse(document.elements[0].line, cause)
        if not compiled.tops:
            cause = 'Nothing will run: no <action> has a label that begins with "top".'
            document.warnings.append(located(name, document.elements[0].line, cause))
        self.name = name
        self.warnings = (*document.warnings, *compiled.failures)
        self._code = np.array(compiled.code, np.float64).reshape(-1, layout.INSTRUCTION_SIZE)
        self._tops = tuple(compiled.tops)
        self._failures = tuple(compiled.failures)
        bullets = [each for each in document.elements if each.tag == "bullet"]
        numbers = {bullet: number for number, bullet in enumerate(bullets)}
        self._labels = tuple(each.label for each in bullets)
        self._sites = np.array([*compiled.shots], np.int64)
        self._bullets = np.array([numbers[each] for each in compiled.shots.values()], np.int64)

    @classmethod
    def parse(cls, data: bytes, name: str, library: Library) -> Self:
        """Compile a file's bytes, or raise `AssetError` with the line and the cause."""
        return cls(_decoded(data, name), name=name)


def read_text(path: str) -> str:
    """Return the text of a file anywhere on disk."""
    try:
        with open(path, "rb") as file:
            return _decoded(file.read(LARGEST_FILE + 1), path)
    except OSError as error:
        raise AssetError(f"{path} cannot be read: {error.strerror}.") from None


@lru_cache(maxsize=1)  # the preview reads its file four times a second
def _decoded(data: bytes, name: str) -> str:
    """Decode a file. Expat cannot, since many patterns are in Shift JIS or EUC-JP."""
    _check_size(len(data), name)
    try:
        return decode_text(data, _CODE_PAGES)[0]
    except UnicodeError:
        raise AssetError(
            f"{name} is not text in an encoding that is known. Save it as UTF-8."
        ) from None


def _check_size(size: int, name: str) -> None:
    if size > LARGEST_FILE:
        raise AssetError(f"{name} is too large: the limit is {LARGEST_FILE >> 20} MiB.")
