"""Reads BDF fonts, and AngelCode's BMFont in its text, XML and binary forms."""

import html
import posixpath
import re
import struct
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei.assets.images import read_image
from saisei.assets.library import Library, cached
from saisei.errors import AssetError
from saisei.render.text.bitmaps import Bitmap, BitmapFont

BITMAP_SUFFIXES = (".fnt", ".bdf")
LARGEST_GLYPH = 1024  # pixels a side
_Entry = tuple[str, str, dict[str, Any]]  # its place in the file, its kind and its values
_ENTRY = re.compile(r"^[ \t]*(info|common|page|char|kerning)[ \t](.*)", re.M)
_XML_ENTRY = re.compile(r"<(info|common|page|char|kerning)\s((?:\"[^\"]*\"|[^\"<>])*)")
_VALUE = re.compile(r"""(\w{1,20})\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))""")
_CHARACTER = ("id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl")
_BLOCKS = {
    4: ("char", "<IHHHHhhhBB", _CHARACTER),
    5: ("kerning", "<IIh", ("first", "second", "amount")),
}
_CHANNELS = {1: 2, 2: 1, 4: 0, 8: 3}  # a packed glyph's bit, and its place in RGBA
_CODECS = {"jisx0208": ("euc_jp", 0x8080), "gb2312": ("gb2312", 0x8080), "jisx0201": ("cp932", 0)}
_CODECS |= {"ksc5601": ("euc_kr", 0x8080)}


def read_bitmap_font(assets: Library, name: str) -> BitmapFont:
    """Return one of a game's fonts, or raise `AssetError` with the place of its mistake."""

    def read() -> BitmapFont:
        data = assets.read(name)
        reader = _Bdf() if name.casefold().endswith(".bdf") else _BmFont(assets, name)
        try:
            font = reader.read(data)
        except KeyError as error:
            raise AssetError(f"{name}{reader.where} is damaged: it lacks {error}.") from None
        except (ValueError, LookupError, OverflowError, struct.error) as error:
            raise AssetError(f"{name}{reader.where} is damaged: {error}.") from None
        if not font:
            raise AssetError(f"{name} has no characters, or is not a BMFont or a BDF font.")
        return font

    return cached(assets, (BitmapFont, name), read)


def _text_of(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def _check_size(*lengths: int) -> None:
    if not all(abs(each) <= LARGEST_GLYPH for each in lengths):
        raise ValueError(f"a glyph has at most {LARGEST_GLYPH} pixels a side")


class _Bdf:
    where = ""

    def read(self, data: bytes) -> BitmapFont | None:
        facts: dict[str, list[str]] = {}  # a glyph's own replace the font's, and the last glyph's
        bitmaps: dict[str, Bitmap] = {}
        rows: list[str] | None = None
        for number, line in enumerate(_text_of(data).split("\n"), 1):
            self.where = f", line {number}"
            keyword, *values = line.split() or [""]
            if keyword == "BITMAP":
                rows = []
            elif keyword == "ENDCHAR":
                bitmap = self._bitmap(facts, rows or [])
                bitmaps |= {each: bitmap for each in self._character(facts)[:1]}
                rows = None
            elif rows is None:
                facts[keyword] = values
            elif keyword:
                rows.append(keyword)
        if rows is not None:
            raise ValueError("it ends in the middle of a glyph")
        if not bitmaps:
            return None
        size = facts["PIXEL_SIZE"][0] if "PIXEL_SIZE" in facts else facts["FONTBOUNDINGBOX"][1]
        return BitmapFont(bitmaps, max(int(size), 1))

    def _bitmap(self, facts: dict[str, list[str]], rows: list[str]) -> Bitmap:
        width, height, left, bottom = map(int, facts["BBX"][:4])
        advance = int(facts["DWIDTH"][0])
        _check_size(width, height, left, bottom, advance)
        length = (width + 7) // 8
        if (len(rows) != height and width) or any(len(each) < 2 * length for each in rows):
            raise ValueError(f"this glyph does not have {height} rows of {width} pixels")
        packed = bytes.fromhex("".join(each[: 2 * length] for each in rows))
        bits = np.unpackbits(np.frombuffer(packed, np.uint8)).reshape(height, 8 * length)
        return Bitmap(bits[:, :width] * np.uint8(255), left, -bottom - height, advance)

    def _character(self, facts: dict[str, list[str]]) -> str:
        """A font that is not in Unicode names its own set of characters."""
        code = int(facts["ENCODING"][0])
        registry, part = (
            "".join(facts.get(f"CHARSET_{n}", "")).strip('"') for n in ("REGISTRY", "ENCODING")
        )
        registry = registry.casefold().partition(".")[0]
        if code < 0:
            return ""
        if registry in ("iso8859", "koi8", "microsoft"):
            codec, high = part if registry == "microsoft" else f"{registry}-{part}", 0
        elif registry in _CODECS:
            codec, high = _CODECS[registry]
        else:
            return chr(code)
        return (code | high).to_bytes(2 if high else 1).decode(codec, "ignore")


class _BmFont:
    where = ""

    def __init__(self, assets: Library, name: str) -> None:
        self._assets, self._folder = assets, posixpath.dirname(name.replace("\\", "/"))
        self._pages: dict[int, NDArray[np.uint8]] = {}
        self._is_packed = False  # whether each channel of a page holds other glyphs

    def read(self, data: bytes) -> BitmapFont | None:
        facts: dict[str, Any] = {}
        bitmaps: dict[str, Bitmap] = {}
        kerning: dict[str, int] = {}
        entries = (
            _binary_entries(data) if data.startswith(b"BMF") else _text_entries(_text_of(data))
        )
        for self.where, kind, values in entries:
            if kind == "page":
                file = posixpath.join(self._folder, values["file"])
                self._pages[int(values["id"])] = self._page(read_image(self._assets, file))
            elif kind == "kerning":
                pair = chr(int(values["first"])) + chr(int(values["second"]))
                kerning[pair] = _whole(values["amount"])
            elif kind != "char":
                facts |= values
                self._is_packed = bool(int(facts.get("packed", 0)))
            elif 0 <= int(values["id"]) < 0x110000:  # -1 is its sign for a missing character
                bitmaps[chr(int(values["id"]))] = self._bitmap(values, _whole(facts["base"]))
        if not bitmaps:
            return None
        alphas = (each if each.ndim == 2 else each[:, :, 3] for each in self._pages.values())
        is_hard = not any(((each > 0) & (each < 255)).any() for each in alphas)
        size = abs(_whole(facts.get("size", 0))) or _whole(facts["lineHeight"])
        return BitmapFont(bitmaps, max(size, 1), kerning, is_hard=is_hard)

    def _page(self, rgba: NDArray[np.uint8]) -> NDArray[np.uint8]:
        if self._is_packed:
            return rgba
        if (alpha := rgba[:, :, 3:]).min() == 255:  # white on black
            return rgba[:, :, :3].max(axis=2)  # type: ignore[no-any-return]
        premultiplied = rgba[:, :, 2::-1] * alpha.astype(np.uint16) // 255
        return np.dstack([premultiplied.astype(np.uint8), alpha])

    def _bitmap(self, values: dict[str, Any], base: int) -> Bitmap:
        x, y, width, height, left, top, advance = (_whole(values[n]) for n in _CHARACTER[1:8])
        _check_size(width, height, left, top, advance, base)
        if (page := self._pages.get(int(values.get("page", 0)))) is None:
            raise ValueError("this glyph is on a page that the font does not name")
        pixels = page[y : y + height, x : x + width]
        if width * height and (min(x, y) < 0 or pixels.shape[:2] != (height, width)):
            raise ValueError("this glyph lies outside its page's picture")
        if self._is_packed:
            pixels = pixels[:, :, _CHANNELS.get(int(values.get("chnl", 15)), 3)]
        return Bitmap(pixels, left, top - base, advance)


def _whole(value: Any) -> int:
    return round(float(value))


def _text_entries(text: str) -> Iterator[_Entry]:
    is_xml, line, done = text.lstrip().startswith("<"), 1, 0
    for entry in (_XML_ENTRY if is_xml else _ENTRY).finditer(text):
        line, done = line + text.count("\n", done, entry.start()), entry.start()
        values = {name: "".join(forms) for name, *forms in _VALUE.findall(entry[2])}
        if is_xml and "file" in values:
            values["file"] = html.unescape(values["file"])
        yield f", line {line}", entry[1], values


def _binary_entries(data: bytes) -> Iterator[_Entry]:
    if data[3] != 3:
        raise ValueError("it is not version 3 of the binary form")
    start = 4
    while start < len(data):
        kind, length = struct.unpack_from("<BI", data, start)
        block, where = data[start + 5 : start + 5 + length], f", byte {start}"
        if len(block) < length:
            raise ValueError("it is cut short")
        if kind == 1:
            yield where, "info", {"size": struct.unpack_from("<h", block)[0]}
        elif kind == 2:
            height, base, bits = struct.unpack_from("<HH6xB", block)
            yield where, "common", {"lineHeight": height, "base": base, "packed": bits & 0x81}
        elif kind == 3:
            for number, file in enumerate(block.rstrip(b"\0").split(b"\0")):
                yield where, "page", {"id": number, "file": _text_of(file)}
        elif kind in _BLOCKS:
            name, form, fields = _BLOCKS[kind]
            for values in struct.iter_unpack(form, block):
                yield where, name, dict(zip(fields, values, strict=True))
        start += 5 + length
