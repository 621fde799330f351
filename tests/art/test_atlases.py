"""Aseprite's files and sheets, TexturePacker's, and GIFs."""

import json
import random

import numpy as np
import pytest
from PIL import Image
from support import art
from support.art import aseprite, cel, layer
from support.painting import painted, renderer_for

from saisei import AssetError, Atlas, Game, Library, Rect, Scene
from saisei.render.images import Images, pixels_of

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
NOISE = np.random.default_rng(1).integers(0, 256, (6, 8, 4), np.uint8) | np.uint8([0, 0, 0, 255])


@pytest.fixture
def load(tmp_path):
    def load(data, name="a.aseprite"):
        (tmp_path / name).write_bytes(data if type(data) is bytes else json.dumps(data).encode())
        return Library(tmp_path).load(Atlas, name)

    return load


@pytest.fixture
def pixels(tmp_path):
    return lambda image: pixels_of(Images(Library(tmp_path), None).surface(image))


def row(pixels):
    return [tuple(each) for each in pixels[0].tolist()]


def played(atlas, name="", **options):
    return [atlas._numbers[each] for each in atlas.animation(name, **options).frames]


def test_layers_are_flattened_as_they_show(load, pixels):
    layers = [
        layer(),
        layer(opacity=128),
        layer(kind=1, flags=0),
        layer(depth=1),
        layer(flags=65),
    ]
    cels = [cel(0, [[RED] * 3], at=(-1, 0), raw=True), cel(1, [[BLUE] * 2], at=(1, 0))]
    hidden = [cel(3, [[GREEN] * 4]), cel(4, [[GREEN] * 4])]
    later = [art.linked_cel(0, 0, at=(3, 0))], [cel(0, [[RED]], z=1), cel(1, [[BLUE]])]
    atlas = load(aseprite((4, 1), layers + cels + hidden, *later))
    assert row(pixels(atlas[0])) == [RED, (127, 0, 128, 255), (0, 0, 128, 128), CLEAR]
    assert row(pixels(atlas[1])) == [CLEAR, CLEAR, CLEAR, RED]
    assert row(pixels(atlas[2]))[0] == RED
    assert row(pixels("a.aseprite")) == row(pixels(atlas[0]))


def test_a_group_has_its_own_opacity_only_when_the_file_says_so(load, pixels):
    chunks = [layer(kind=1, opacity=128), layer(depth=1), layer(depth=1)]
    chunks += [cel(1, [[RED]]), cel(2, [[BLUE]])]
    assert row(pixels(load(aseprite((1, 1), chunks))[0])) == [BLUE]
    assert row(pixels(load(aseprite((1, 1), chunks, flags=3))[0])) == [(0, 0, 128, 128)]


def test_indexed_and_grey_pixels(load, pixels):
    for flags, first in ((1, CLEAR), (9, GREEN)):  # a background has no clear colour
        chunks = [art.palette(RED, GREEN), layer(flags=flags), cel(0, [[1, 0]])]
        assert row(pixels(load(aseprite((2, 1), chunks, bits=8, clear=1))[0])) == [first, RED]
    grey = aseprite((1, 1), [layer(), cel(0, [[(90, 255)]])], bits=16)
    assert row(pixels(load(grey)[0])) == [(90, 90, 90, 255)]


@pytest.mark.parametrize(
    ("mode", "name"),
    [(1, "multiply"), (2, "screen"), (3, "overlay"), (4, "darker"), (5, "lighter")]
    + [(8, "hard_light"), (10, "difference"), (16, "add"), (17, "subtract")],
)
def test_blend_modes_agree_with_pillow(load, pixels, mode, name):
    from PIL import ImageChops

    back, front = NOISE, NOISE[::-1, ::-1]
    atlas = load(aseprite((8, 6), [layer(), layer(blend=mode), cel(0, back), cel(1, front)]))
    theirs = getattr(ImageChops, name)(*(Image.fromarray(each[..., :3]) for each in (back, front)))
    assert abs(pixels(atlas[0])[..., :3] - np.array(theirs, int)).max() <= 2


@pytest.mark.parametrize(("mode", "giver"), [(12, 0), (13, 0), (14, 0), (15, 1)])
def test_the_modes_that_mix_hues_keep_one_layers_luminosity(load, pixels, mode, giver):
    both = NOISE, NOISE[::-1, ::-1]
    chunks = [layer(), layer(blend=mode), cel(0, both[0]), cel(1, both[1])]
    mixed = pixels(load(aseprite((8, 6), chunks))[0])
    assert abs((mixed - both[giver].astype(int)) @ (0.3, 0.59, 0.11, 0)).max() < 1
    assert (mixed != both[giver]).any()


def test_a_tile_map_layer_with_flips(load, pixels):
    tile = NOISE[:2, :2]
    cells = [[1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 0]]
    chunks = [art.tileset([tile * 0, tile]), layer(kind=2), art.tile_cel(0, cells)]
    wanted = np.hstack([tile, tile[:, ::-1], tile[::-1], tile.swapaxes(0, 1), tile * 0])
    assert (pixels(load(aseprite((10, 2), chunks))[0]) == wanted).all()


TAGS = [
    (("forward", 0), [1, 2, 3], True),
    (("reverse", 0), [3, 2, 1], True),
    (("pingpong", 0), [1, 2, 3, 2], True),
    (("pingpong_reverse", 0), [3, 2, 1, 2], True),
    (("forward", 2), [1, 2, 3, 1, 2, 3], False),
    (("pingpong", 1), [1, 2, 3], False),
    (("pingpong", 3), [1, 2, 3, 2, 1, 2, 3], False),
]


def area(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


@pytest.mark.parametrize(("tag", "frames", "loops"), TAGS)
def test_a_file_and_its_exported_sheet_play_alike(load, tmp_path, tag, frames, loops):
    direction = ["forward", "reverse", "pingpong", "pingpong_reverse"].index(tag[0])
    durations, key = [100, 50, 200, 100], (2, (1, 0, 4, 6), (1, 2, 2, 1), (1, 6))
    chunks = [layer(), art.tags(("run", 1, 3, direction, tag[1])), art.slice_of("hit", key)]
    Image.fromarray(NOISE).save(tmp_path / "a.png")
    exported = {
        "frames": {
            f"a {at}.aseprite": {"frame": area(at, 0, 5, 6), "duration": each}
            for at, each in enumerate(durations)
        },
        "meta": {
            "image": "C:\\Users\\artist\\a.png",
            "frameTags": [{"name": "run", "from": 1, "to": 3, "direction": tag[0]}],
            "slices": [{"name": "hit", "keys": [{"frame": 2, "bounds": area(*key[1])}]}],
        },
    }
    exported["meta"]["frameTags"][0] |= {"repeat": str(tag[1])} if tag[1] else {}
    exported["meta"]["slices"][0]["keys"][0] |= {"center": area(*key[2]), "pivot": {"x": 1, "y": 6}}
    own = aseprite((5, 6), chunks, [], [], [], durations=durations)
    for atlas in (load(own), load(exported, "a.json")):
        assert (played(atlas, "run"), atlas.animation("run").loop) == (frames, loops)
        assert atlas.animation().ends == (6, 9, 21, 27)
        assert (atlas.animations, atlas.slices) == (("run",), ("hit",))
        hit = atlas.slice("hit", atlas[3])
        assert (hit.box, hit.border, hit.anchor) == (Rect(1, 0, 4, 6), (1, 2, 1, 3), (0.25, 1))
        assert atlas.slice("hit", 1).box == Rect(0, 0, 0, 0)
        with pytest.raises(AssetError, match=r"no animation 'rnu'.*'run'"):
            atlas.animation("rnu")


def test_rounding_to_ticks_does_not_add_up(load):
    atlas = load(aseprite((1, 1), *[[]] * 100, durations=[42] * 100))
    assert atlas.animation().length == 252


@pytest.mark.parametrize("form", ["hash", "array", "phaser", "packs"])
@pytest.mark.parametrize("back_end", ["software", "opengl"])
def test_turned_and_trimmed_frames_are_put_back(load, tmp_path, form, back_end):
    whole = np.zeros((10, 12, 4), np.uint8)
    whole[3:9, 1:9] = NOISE
    sheet = Image.new("RGBA", (20, 20))
    sheet.paste(Image.fromarray(NOISE), (0, 0))
    sheet.paste(Image.fromarray(NOISE).rotate(-90, expand=True), (10, 2))
    sheet.save(tmp_path / "s.png")
    trim = {"spriteSourceSize": area(1, 3, 8, 6), "sourceSize": {"w": 12, "h": 10}}
    frames = {
        "hero/walk_10.png": {"frame": area(10, 2, 8, 6), "rotated": True} | trim,
        "hero/walk_9.png": {"frame": area(0, 0, 8, 6), "pivot": {"x": 0.5, "y": 1}} | trim,
    }
    listed = [{"filename": name} | each for name, each in frames.items()]
    meta = {"image": "s.png", "related_multi_packs": ["s.json", "more.json"] * (form == "packs")}
    (tmp_path / "more.json").write_text(json.dumps({"frames": listed[1:], "meta": meta}))
    document = {
        "hash": {"frames": frames},
        "array": {"frames": listed},
        "phaser": {"textures": [{"image": "s.png", "frames": [each]} for each in listed]},
        "packs": {"frames": listed[:1]},
    }[form]
    atlas, renderer = load(document | {"meta": meta}, "s.json"), renderer_for(back_end, tmp_path)
    assert played(atlas, "hero/walk") == [1, 0]
    assert atlas.slice("hero/walk_9").anchor == (0.5, 1)
    for name in ("hero/walk_9", "hero/walk_10.png"):
        image = atlas[name]
        drawn = painted(
            lambda c, image=image: c.image(image, (0, 0), "topleft"), renderer, (12, 10)
        )
        assert (drawn == whole[..., :3]).all()


@pytest.mark.parametrize("disposal", [1, 2, 3])
def test_a_gifs_frames_are_those_that_pillow_shows(load, pixels, tmp_path, disposal):
    frames = [Image.new("RGBA", (12, 8)) for _ in range(4)]
    for at, frame in enumerate(frames):
        frame.paste(Image.fromarray(NOISE[at:, : 3 + at]), (at, at % 2))
    options = {"duration": [50, 0, 200, 100], "disposal": [1, disposal, disposal, 1], "loop": 0}
    frames[0].save(tmp_path / "a.gif", save_all=True, append_images=frames[1:], **options)
    atlas = Library(tmp_path).load(Atlas, "a.gif")
    assert (atlas.animation().ends, atlas.animation().loop) == ((3, 9, 21, 27), True)
    images = Images(Library(tmp_path), None)
    with Image.open(tmp_path / "a.gif") as theirs:
        for at in (2, 0, 3, 1):
            theirs.seek(at)
            wanted = np.array(theirs.convert("RGBA").convert("RGBa"))
            assert (pixels_of(images.surface(atlas[at])) == wanted).all()


class Keeper(Scene):
    atlas: object = None
    kept: object = None

    def enter(self, world):
        self.atlas = world.asset(Atlas, "s.json")
        self.kept = self.atlas.animation(), self.atlas.slice("a")


def test_an_atlas_and_its_frames_are_saved(load, tmp_path):
    Image.fromarray(NOISE).save(tmp_path / "s.png")
    load({"frames": {"a": {"frame": area(0, 0, 6, 8), "rotated": True}}}, "s.json")
    session = Game(Keeper, name="keeper", folder=tmp_path).start()
    before = session.world.scene
    session.save(tmp_path / "a.save")
    session.load(tmp_path / "a.save")
    assert (session.world.scene.atlas, session.world.scene.kept) == (before.atlas, before.kept)


SHEET = {"frames": [{"frame": area(0, 0, 1, 1)}]}


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.ase", b"", "it is empty"),
        ("a.ase", aseprite((1, 1), [layer()])[:-3], "cut short"),
        ("a.ase", aseprite((9000, 1), []), "limit is 8192"),
        ("a.ase", aseprite((1, 1), [layer(), art.linked_cel(0, 0)]), "linked to frame 0"),
        ("a.ase", aseprite((1, 1), *[[art.tags(("a", 0, 99, 0, 60000))]] * 100), "the limit"),
        ("a.gif", b"GIF89a\1\0\1\0\0\0\0;", "no frame"),
        ("a.json", SHEET | {"meta": {"image": "a.json"}}, "itself"),
        ("a.json", SHEET | {"meta": {"image": "../a.png"}}, "outside the game's folder"),
        ("a.json", SHEET | {"meta": {"related_multi_packs": ["../b.json"]}}, "outside the game's"),
        ("a.json", {"frames": [{"frame": area(0, 0, 1e9, 1)}]}, r"<= 8192.*frames\[0\]"),
        ("a.json", b"[" * 100_000, "whole JSON"),
        ("a.json", {"skeleton": {}}, "Spine"),
        ("a.plist", b"<?xml version='1.0'?><plist>", "Cocos2d"),
        ("a.xml", b"<TextureAtlas imagePath='a.png'>", "Starling"),
        ("a.psd", b"8BPS", "Photoshop"),
        ("a.png", art.png([0], 8, 0), "cut it with Sheet"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(load, name, data, words):
    with pytest.raises(AssetError, match=f"{name}.*{words}"):
        load(data, name)


def test_no_changed_byte_gives_another_kind_of_error(load, pixels, tmp_path):
    frames = [Image.fromarray(each) for each in (NOISE, NOISE[::-1])]
    frames[0].save(tmp_path / "a.gif", save_all=True, append_images=frames[1:])
    chunks = [art.palette(RED), art.tileset([NOISE]), layer(kind=2), layer(blend=9)]
    chunks += [art.tile_cel(0, [[0]]), cel(1, NOISE), art.tags(("a", 0, 1, 2, 2))]
    chance, refused = random.Random(0), 0
    for good in (
        aseprite((8, 6), chunks, [art.linked_cel(1, 0)]),
        (tmp_path / "a.gif").read_bytes(),
    ):
        for _ in range(150):
            data = bytearray(good)
            data[chance.randrange(12, len(data))] = chance.randrange(256)
            try:
                assert pixels(load(bytes(data))[-1]).shape == (6, 8, 4)
            except AssetError:
                refused += 1
    assert refused > 20
