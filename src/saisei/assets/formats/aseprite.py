"""Reads the chunks of Aseprite's own files. Pixels stay compressed until a frame is drawn."""

from typing import NamedTuple

from saisei.assets.formats.common import FormatError, Reader, SliceKey, Tag, check_size

MOST_CHUNKS = 1 << 20
MOST_PIXELS = 1 << 26  # of one cel, or one tileset
DEEPEST = 64  # of groups
LAST_BLEND_MODE = 18
Palette = bytes  # 256 colours, as RGBA


class Layer(NamedTuple):
    name: str
    shown: bool
    is_background: bool
    is_group: bool
    depth: int
    blend_mode: int
    opacity: float
    tileset: int | None


class Cel(NamedTuple):
    """What one layer holds in one frame. A tile map's size is in tiles."""

    x: int
    y: int
    opacity: float
    lift: int  # how many layers further in front it is drawn
    width: int
    height: int
    data: memoryview
    compressed: bool
    tile_masks: tuple[int, ...] = ()  # the bits a tile; then which hold its number and its flips


class Tileset(NamedTuple):
    tiles: int
    width: int
    height: int
    data: memoryview | None  # None if its tiles are in another file


def is_aseprite(data: bytes) -> bool:
    """Go by the number that the format has after the file's size."""
    return data[4:6] == b"\xe0\xa5" and data[12:14] in (b"\x08\0", b"\x10\0", b"\x20\0")


def _text(reader: Reader) -> str:
    return str(reader.take(reader.number("H")), "utf-8", "replace")


class Sprite:
    """An .aseprite file. `durations`, `cels` and `palettes` each have an item for each frame."""

    def __init__(self, data: bytes) -> None:
        reader = Reader(data)
        header = reader.values("6xHHHHIH8xB99x")
        frames, self.width, self.height, bits, self._flags, speed, self.clear_index = header
        check_size(self.width, self.height)
        if not frames:
            raise FormatError("it has no frame")
        self.pixel_bytes: int = bits // 8
        self.layers: list[Layer] = []
        self.tilesets: dict[int, Tileset] = {}
        self.tags: list[Tag] = []
        self.slices: list[SliceKey] = []
        self.durations: list[int] = []
        self.cels: list[dict[int, Cel]] = []  # by layer
        self.palettes: list[Palette] = []
        self._palette = bytearray(1024)
        self._has_new_palette = False
        self._room = MOST_CHUNKS
        for _ in range(frames):
            self._read_frame(Reader(reader.take(reader.number("I") - 4)), speed)

    @property
    def composes_groups(self) -> bool:
        """Whether a group is one picture, with an opacity and a blend mode of its own."""
        return bool(self._flags & 2)

    def _read_frame(self, reader: Reader, speed: int) -> None:
        magic, old_count, duration, count = reader.values("HHH2xI")
        if magic != 0xF1FA:
            raise FormatError(f"frame {len(self.cels)} is damaged")
        self.durations.append(duration or speed or 100)
        self.cels.append({})
        self._spend(count or old_count)
        readers = {
            0x0004: lambda chunk: self._read_old_palette(chunk, 255),
            0x0011: lambda chunk: self._read_old_palette(chunk, 63),
            0x2004: self._read_layer,
            0x2005: self._read_cel,
            0x2018: self._read_tags,
            0x2019: self._read_palette,
            0x2022: self._read_slice,
            0x2023: self._read_tileset,
        }
        for _ in range(count or old_count):
            size, kind = reader.values("IH")
            chunk = reader.take(size - 6)
            if kind in readers:
                readers[kind](Reader(chunk))
        is_same = self.palettes and self.palettes[-1] == self._palette
        self.palettes.append(self.palettes[-1] if is_same else bytes(self._palette))

    def _spend(self, count: int) -> None:
        self._room -= count
        if self._room < 0:
            raise FormatError(f"it is damaged, or has over {MOST_CHUNKS:,} parts, the limit")

    def _read_layer(self, chunk: Reader) -> None:
        flags, kind, depth, blend_mode, opacity = chunk.values("HHH4xHB3x")
        name = _text(chunk)
        if kind > 2 or blend_mode > LAST_BLEND_MODE:
            raise FormatError(f"layer {name!r} has a type or a blend mode that is not known")
        if depth > DEEPEST:
            raise FormatError(f"groups nest deeper than the limit of {DEEPEST}")
        shown = bool(flags & 1) and not flags & 64  # a reference layer is only for tracing
        share = opacity / 255 if self._flags & 1 else 1
        tileset = chunk.number("I") if kind == 2 else None
        self.layers.append(
            Layer(name, shown, bool(flags & 8), kind == 1, depth, blend_mode, share, tileset)
        )

    def _read_cel(self, chunk: Reader) -> None:
        layer, x, y, opacity, kind, lift = chunk.values("HhhBHh5x")
        frame = len(self.cels) - 1
        if layer >= len(self.layers) or kind > 3:
            raise FormatError(f"frame {frame} is damaged: a cel has no layer, or an unknown type")
        if kind == 1:
            source = chunk.number("H")
            if source >= frame or layer not in self.cels[source]:
                raise FormatError(f"frame {frame} is linked to frame {source}, which has no cel")
            linked = self.cels[source][layer]
            self.cels[frame][layer] = linked._replace(x=x, y=y, opacity=opacity / 255, lift=lift)
            return
        width, height = chunk.values("HH")
        if width * height > MOST_PIXELS:
            raise FormatError(f"frame {frame} has a cel of over {MOST_PIXELS:,} pixels, the limit")
        masks = chunk.values("H4I10x") if kind == 3 else ()
        if masks and masks[0] not in (8, 16, 32):
            raise FormatError(f"frame {frame} has tiles of {masks[0]} bits")
        data = chunk.take(chunk.left)
        self.cels[frame][layer] = Cel(
            x, y, opacity / 255, lift, width, height, data, kind != 0, masks
        )

    def _read_tags(self, chunk: Reader) -> None:
        count = chunk.number("H8x")
        self._spend(count)
        for _ in range(count):
            first, last, direction, passes = chunk.values("HHBH10x")
            backwards, bounces = direction in (1, 3), direction in (2, 3)
            self.tags.append(Tag(_text(chunk), first, last, backwards, bounces, passes))

    def _read_slice(self, chunk: Reader) -> None:
        count, flags = chunk.values("II4x")
        name = _text(chunk)
        self._spend(count)
        for _ in range(count):
            frame, box = chunk.number("I"), chunk.values("iiII")
            middle = chunk.values("iiII") if flags & 1 else None
            pivot = chunk.values("ii") if flags & 2 else None
            self.slices.append(SliceKey(name, frame, box, middle, pivot))

    def _read_palette(self, chunk: Reader) -> None:
        self._has_new_palette = True
        first, last = chunk.values("4xII8x")
        for index in range(first, min(last + 1, 256)):  # a pixel can name no later one
            is_named = chunk.number("H") & 1
            self._palette[index * 4 : index * 4 + 4] = chunk.take(4)
            if is_named:
                _text(chunk)

    def _read_old_palette(self, chunk: Reader, brightest: int) -> None:
        if self._has_new_palette:
            return
        end = 0
        for _ in range(chunk.number("H")):
            skipped, count = chunk.values("BB")
            start, end = end + skipped, end + skipped + (count or 256)
            if end > 256:
                raise FormatError("its palette is damaged")
            for index in range(start, end):
                color = [min(255, round(part * 255 / brightest)) for part in chunk.take(3)]
                self._palette[index * 4 : index * 4 + 4] = [*color, 255]

    def _read_tileset(self, chunk: Reader) -> None:
        number, flags, count, width, height = chunk.values("IIIHH16x")
        name = _text(chunk)
        if not width or not height or count * width * height > MOST_PIXELS:
            raise FormatError(f"tileset {name!r} is damaged, or has over {MOST_PIXELS:,} pixels")
        chunk.take(8 if flags & 1 else 0)
        data = chunk.take(chunk.number("I")) if flags & 2 else None
        self.tilesets[number] = Tileset(count, width, height, data)
