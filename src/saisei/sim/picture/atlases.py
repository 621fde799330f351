"""`Atlas`: the frames, animations and slices of a file from Aseprite or TexturePacker, or a GIF."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from saisei.assets.formats import sheet_json
from saisei.assets.formats.aseprite import is_aseprite
from saisei.assets.formats.common import (
    MOST_FRAMES,
    MOST_PLAYED,
    Box,
    FormatError,
    SliceKey,
    Tag,
    naming,
)
from saisei.assets.formats.foreign import foreign_format
from saisei.assets.formats.gif import Gif, is_gif
from saisei.assets.images import animated_file
from saisei.assets.library import Asset, Library, beside
from saisei.errors import AssetError, suggestion
from saisei.sim.definition import TICKS_A_SECOND
from saisei.sim.numbers.geometry import Point, Rect, Vec
from saisei.sim.picture.pictures import Packed, Region
from saisei.sim.picture.sheets import Animation

_SUFFIX = re.compile(r"(?i)\.(png|jpe?g|gif|bmp|webp|tga|psd|svg|ase|aseprite)\Z")
_MOST_PACKS = 1000


class Slice(NamedTuple):
    """A named box within a frame. `border` is for `canvas.panel`, and `anchor` for `image`."""

    box: Rect
    image: Region
    border: tuple[int, int, int, int]
    anchor: Point


class _Frame(NamedTuple):
    name: str
    image: Region | Packed
    duration: float  # milliseconds
    anchor: Point = (0.5, 0.5)
    middle: Box | None = None


class _Run(NamedTuple):
    numbers: Sequence[int]
    loops: bool


class Atlas(Asset):
    """Frames by name: `world.asset(Atlas, "hero.aseprite")`, a JSON sheet, or an animated GIF.

    `atlas["sword"]` or `atlas[3]` is an image, and `atlas.animation("walk")` an `Animation`.
    `frames`, `animations` and `slices` list the names that it has.
    """

    name: str
    frames: tuple[str, ...]
    animations: tuple[str, ...]
    slices: tuple[str, ...]

    def __init__(
        self, name: str, frames: list[_Frame], runs: dict[str, _Run], keys: list[SliceKey]
    ) -> None:
        if not 0 < len(frames) <= MOST_FRAMES:
            raise FormatError(f"it has {len(frames):,} frames, and may have 1 to {MOST_FRAMES:,}")
        self.name, self._frames = name, frames
        self.frames = tuple(each.name for each in frames)
        self._numbers = _numbers_of(frames)
        self._runs = {"": _Run(range(len(frames)), True)} | runs
        self.animations = tuple(each for each in self._runs if each)
        self._keys: dict[str, list[SliceKey]] = {}
        for key in sorted(keys, key=lambda each: each.frame):
            self._keys.setdefault(key.name, []).append(key)
        self.slices = tuple(self._keys)
        self._made: dict[str, Animation] = {}

    @classmethod
    def parse(cls, data: bytes, name: str, library: Library) -> Self:
        """Tell the formats apart by content. No pixel is decoded until a frame is drawn."""
        with naming(name):
            if is_aseprite(data) or is_gif(data):
                return cls(name, *_read_animated(name, library))
            if not data.strip():
                raise FormatError("it is empty")
            if kind := foreign_format(data, name):
                raise FormatError(f"it is {kind}")
            if data.startswith((b"\x89PNG", b"RIFF", b"\xff\xd8", b"BM")):
                raise FormatError(
                    "it is a PNG, WebP, JPEG or BMP, of which Saisei reads one still picture. "
                    "Name the sheet's JSON, cut it with Sheet, or export the animation as a GIF"
                )
            return cls(name, *_read_sheets(data, name, library))

    def __len__(self) -> int:
        return len(self._frames)

    __iter__ = None  # it would be unclear whether that gives names or images

    def __contains__(self, frame: str) -> bool:
        return frame in self._numbers

    def __getitem__(self, frame: int | str) -> Region | Packed:
        return self._frames[self._number(frame)].image

    def animation(
        self, name: str = "", *, ticks: int | None = None, loop: bool | None = None
    ) -> Animation:
        """Return a tag's frames, or with no name all of them. `ticks` and `loop` overrule the file.

        In a sheet with no tags, frames such as "walk_1.png" and "walk_2.png" make "walk".
        """
        if name not in self._runs:
            known = suggestion(name, self.animations) or f" It has {list(self.animations[:20])}."
            raise AssetError(f"{self.name} has no animation {name!r}.{known}")
        is_plain = ticks is None and loop is None
        if is_plain and name in self._made:
            return self._made[name]
        numbers, loops = self._runs[name]
        frames = [self._frames[number] for number in numbers]
        made = Animation(
            [each.image for each in frames],
            ticks=_ticks(each.duration for each in frames) if ticks is None else ticks,
            loop=loops if loop is None else loop,
        )
        return self._made.setdefault(name, made) if is_plain else made

    def slice(self, name: str, frame: int | str | Region | Packed = 0) -> Slice:
        """Return one of Aseprite's slices as it is in a frame, which may be an animation's image.

        Its box is empty where it is hidden. A frame's name gives that whole frame, with the pivot
        and the borders that TexturePacker has for it.
        """
        if name not in self._keys:
            if name not in self._numbers:
                known = suggestion(name, [*self.slices, *self.frames])
                raise AssetError(f"{self.name} has no slice {name!r}.{known}")
            _, image, _, anchor, middle = self._frames[self._numbers[name]]
            return _slice(image, (0, 0, image.width, image.height), middle, anchor)
        number = self._number(frame)
        begun = [each for each in self._keys[name] if each.frame <= number]
        key = begun[-1] if begun else SliceKey(name, 0, (0, 0, 0, 0), None, None)
        anchor = Vec(0.5, 0.5)
        if key.pivot and key.box[2] and key.box[3]:
            anchor = Vec(key.pivot[0] / key.box[2], key.pivot[1] / key.box[3])
        return _slice(self._frames[number].image, key.box, key.middle, anchor)

    def _number(self, frame: int | str | Region | Packed) -> int:
        if not isinstance(frame, str | tuple):
            if not -len(self) <= frame < len(self):
                raise AssetError(f"{self.name} has frames 0 to {len(self) - 1}, and no {frame}.")
            return frame % len(self)
        if frame not in self._numbers:
            known = suggestion(frame, self.frames) if isinstance(frame, str) else ""
            raise AssetError(f"{self.name} has no frame {frame!r}.{known}")
        return self._numbers[frame]


def _numbers_of(frames: list[_Frame]) -> dict[object, int]:
    """A frame is found by its name, with or without a suffix, and by its image."""
    numbered = list(enumerate(frames))[::-1]  # the first of equals wins
    numbers: dict[object, int] = {_SUFFIX.sub("", each.name): at for at, each in numbered}
    numbers |= {each.name: at for at, each in numbered}
    return numbers | {each.image: at for at, each in numbered}


def _slice(image: Region | Packed, box: Box, middle: Box | None, anchor: Point) -> Slice:
    x, y, width, height = middle or (0, 0, *box[2:])
    border = x, y, box[2] - x - width, box[3] - y - height
    return Slice(Rect(*box), Region(image, *box), border, anchor)


def _ticks(durations: Iterable[float]) -> list[int]:
    """Round each frame's end, not its length, so that the error never adds up."""
    lengths, elapsed, shown = [], 0.0, 0
    for duration in durations:
        elapsed += duration
        lengths.append(max(1, round(elapsed * TICKS_A_SECOND / 1000) - shown))
        shown += lengths[-1]
    return lengths


def _runs_of(tags: Iterable[Tag], count: int) -> dict[str, _Run]:
    runs: dict[str, _Run] = {}
    room = MOST_PLAYED
    for tag in tags:
        last = min(tag.last, count - 1)  # Aseprite leaves a tag longer than a trimmed export
        if tag.first > last:
            raise FormatError(f"tag {tag.name!r} starts at frame {tag.first}, past its last")
        room -= (last + 1 - tag.first) * (tag.passes or 1)
        if room < 0:
            raise FormatError(f"its tags play over {MOST_PLAYED:,} frames, the limit")
        forth = list(range(tag.first, last + 1))[:: -1 if tag.backwards else 1]
        numbers = forth * (tag.passes or 1)
        if tag.bounces and not tag.passes:
            numbers += forth[-2:0:-1]
        elif tag.bounces:
            numbers = forth.copy()
            for turn in range(1, tag.passes):
                numbers += forth[-2::-1] if turn % 2 else forth[1:]
        runs.setdefault(tag.name, _Run(numbers, not tag.passes))
    return runs


def _numbered_runs(frames: list[_Frame]) -> dict[str, _Run]:
    found: dict[str, list[tuple[int, int]]] = {}
    for at, frame in enumerate(frames):
        whole = _SUFFIX.sub("", frame.name).removesuffix(")")
        stem = whole.rstrip("0123456789")
        if 0 < len(whole) - len(stem) < 10 and (name := stem.rstrip("_-./( ")):
            found.setdefault(name, []).append((int(whole[len(stem) :]), at))
    return {name: _Run([at for _, at in sorted(each)], True) for name, each in found.items()}


_Contents = tuple[list[_Frame], dict[str, _Run], list[SliceKey]]


def _read_animated(name: str, library: Library) -> _Contents:
    file = animated_file(library, name)
    frames = [
        _Frame(str(at), Region(f"{name}#{at}", 0, 0, file.width, file.height), duration)
        for at, duration in enumerate(file.durations)
    ]
    if isinstance(file, Gif):
        # Some tools write the largest count that there is, to mean for ever.
        passes = file.passes if file.passes * len(frames) <= MOST_FRAMES else 0
        return frames, _runs_of([Tag("", 0, len(frames), passes=passes)], len(frames)), []
    return frames, _runs_of(file.tags, len(frames)), file.slices


def _read_sheets(data: bytes, name: str, library: Library) -> _Contents:
    first = sheet_json.read(data)
    documents = {posixpath.normpath(name): first}
    if len(first.meta.related_multi_packs) > _MOST_PACKS:
        raise FormatError(f"it has over {_MOST_PACKS:,} related packs, the limit")
    for other in (beside(name, each) for each in first.meta.related_multi_packs):
        if other not in documents:
            try:
                with naming(other):
                    documents[other] = sheet_json.read(library.read(other))
            except AssetError as error:
                raise FormatError(f"its related pack {str(error).rstrip('.')}") from None
    frames: list[_Frame] = []
    for file, document in documents.items():
        for texture in document.textures or [document]:
            image = _image_of(file, texture.image or document.meta.image, library)
            frames += [_packed(image, *each) for each in texture.named_frames()]
    runs, numbers = _runs_of(first.tags(), len(frames)), _numbers_of(frames)
    for document in documents.values():
        for title, names in document.animations.items():
            if not names or any(each not in numbers for each in names):
                raise FormatError(f"animation {title!r} is empty, or names a frame that it lacks")
            runs[title] = _Run([numbers[each] for each in names], True)
    return frames, runs or _numbered_runs(frames), first.slice_keys()


def _image_of(file: str, image: str, library: Library) -> str:
    if not image:
        image = posixpath.basename(posixpath.splitext(file)[0]) + ".png"
    elif re.match(r"[/\\]|\w:", image):  # Aseprite may write where it was on the artist's disk
        image = re.split(r"[/\\]", image)[-1]
    name = beside(file, image)
    try:
        path = library.path(name)
    except AssetError as error:
        raise FormatError(f"its image {str(error).rstrip('.')}") from None
    if path == library.path(file):
        raise FormatError("it names itself as its image")
    return name


def _packed(sheet: str, name: str, frame: sheet_json.Frame) -> _Frame:
    x, y, width, height = frame.frame.box
    corner = frame.sprite_source_size.box[:2] if frame.sprite_source_size else (0, 0)
    size = (frame.source_size.w, frame.source_size.h) if frame.source_size else (width, height)
    if min(x, y) < 0 or not min(size):
        raise FormatError(f"frame {name!r} has no size, or lies outside its image")
    image: Region | Packed = Region(sheet, x, y, width, height)
    if frame.rotated or corner != (0, 0) or size != (width, height):
        area = (x, y, height, width) if frame.rotated else (x, y, width, height)
        image = Packed(Region(sheet, *area), frame.rotated, *corner, *size)
    pivot = frame.pivot or frame.anchor or sheet_json.Point(0.5, 0.5)
    middle = frame.scale9_borders.box if frame.scale9_borders else None
    return _Frame(name, image, frame.duration, Vec(pivot.x, pivot.y), middle)
