"""The JSON that Aseprite and TexturePacker write beside a sheet, with types and limits."""

import json
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from saisei.assets.formats.common import (
    LONGEST_SIDE,
    MOST_FRAMES,
    Box,
    FormatError,
    SliceKey,
    Tag,
)

Side = Annotated[int, Meta(ge=0, le=LONGEST_SIDE)]
Place = Annotated[int, Meta(ge=-1 << 20, le=1 << 20)]
Share = Annotated[float, Meta(ge=-1e6, le=1e6)]
Count = Annotated[int, Meta(ge=0, le=MOST_FRAMES)]


class Size(Struct):
    w: Side
    h: Side


class Area(Size):
    x: Place
    y: Place

    @property
    def box(self) -> Box:
        return self.x, self.y, self.w, self.h


class Point(Struct):
    x: Share
    y: Share


class Frame(Struct, rename="camel"):
    frame: Area  # its width and height are those before any turn
    filename: str = ""
    rotated: bool = False  # it lies in the sheet a quarter turn clockwise
    sprite_source_size: Area | None = None
    source_size: Size | None = None
    duration: Annotated[float, Meta(ge=0, le=1e9)] = 100
    pivot: Point | None = None
    anchor: Point | None = None
    scale9_borders: Area | None = None


class FrameTag(Struct):
    name: str
    first: Count = msgspec.field(name="from")
    last: Count = msgspec.field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: Count = 0


class Key(Struct):
    frame: Count
    bounds: Area
    center: Area | None = None
    pivot: Point | None = None


class Slice(Struct):
    name: str
    keys: list[Key]


class About(Struct):
    image: str = ""
    size: dict[str, int] | None = None
    frame_tags: list[FrameTag] = msgspec.field(default=[], name="frameTags")
    slices: list[Slice] = []
    related_multi_packs: list[str] = []


class Texture(Struct):
    """A sheet and its frames, as a list or by name."""

    frames: list[Frame] | dict[str, Frame] = []
    image: str = ""

    def named_frames(self) -> list[tuple[str, Frame]]:
        if isinstance(self.frames, dict):
            return list(self.frames.items())
        return [(each.filename, each) for each in self.frames]


class Document(Texture):
    textures: list[Texture] = []  # Phaser's form, with several sheets
    animations: dict[str, list[str]] = {}  # PixiJS's form
    meta: About = msgspec.field(default_factory=About)

    def tags(self) -> list[Tag]:
        return [
            Tag(
                each.name,
                each.first,
                each.last,
                backwards=each.direction.endswith("reverse"),
                bounces=each.direction.startswith("pingpong"),
                passes=each.repeat,
            )
            for each in self.meta.frame_tags
        ]

    def slice_keys(self) -> list[SliceKey]:
        return [
            SliceKey(
                each.name,
                key.frame,
                key.bounds.box,
                key.center.box if key.center else None,
                (round(key.pivot.x), round(key.pivot.y)) if key.pivot else None,
            )
            for each in self.meta.slices
            for key in each.keys
        ]


def read(data: bytes) -> Document:
    """Read any of the forms."""
    try:
        tree: Any = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"it is not an Aseprite file, a GIF or whole JSON ({error})") from None
    if isinstance(tree, dict) and ("skeleton" in tree or "armature" in tree):
        raise FormatError("it is a skeleton of Spine or DragonBones. Export a sprite sheet")
    if not isinstance(tree, dict) or not ("frames" in tree or "textures" in tree):
        raise FormatError("it is not a sheet of Aseprite or TexturePacker: it has no frames")
    return msgspec.convert(tree, Document, strict=False)
