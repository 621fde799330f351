"""What survives a save, and what a bad file is told."""

import base64
import json
import random
import re
import zlib

import numpy as np
import pytest
import zstandard
from support import saisei
from support.maps import as_tmx, layer, picture_of, polygon, properties, tile_layer, write_map

from saisei import BadInputError, UndoHistory
from saisei.kits.tilemap import Level, MapDocument

ROWS = [[1, 2, 3], [4, 0, 16 | 1 << 31]]


@pytest.fixture
def tmx(tmp_path):
    objects = [polygon((0, 0), (9, 1), (4, 7), id=1, properties=properties(speed=2))]
    objects += [{"id": 2, "gid": 2, "x": 3, "y": 20}, {"id": 3, "text": {"text": "hi"}}]
    group = layer("group", "Group", layers=[layer("imagelayer", "Sky", image="sheet.png")])
    layers = [tile_layer(ROWS), layer("objectgroup", "Things", objects=objects), group]
    tiles = [{"id": 1, "type": "solid", "animation": [{"tileid": 2, "duration": 9}]}]
    return as_tmx(write_map(tmp_path, layers, tileset={"tiles": tiles}))


def edited(path, *pairs):
    text = path.read_text()
    for pattern, new in pairs:
        text, count = re.subn(pattern, new, text, count=1, flags=re.DOTALL)
        assert count, pattern
    path.write_text(text)
    return path


def rows_of(path):
    return MapDocument(path).tiles((0,), (0, 0, 3, 2)).tolist()


def with_data(data, compression):
    text = base64.b64encode(data).decode()
    return "<data.*</data>", f'<data encoding="base64" compression="{compression}">{text}</data>'


def test_an_images_offset_is_read_and_written_as_tiled_takes_it(tmx):
    document = MapDocument(tmx)
    UndoHistory(target=document).do(document.assigning(document.map.layer("Sky").path, offsety=7))
    document.save()
    assert MapDocument(tmx).map.layer("Sky").offset == (0, 7)
    assert MapDocument(edited(tmx, ('offsetx="0"', ""))).map.layer("Sky").offset == (0, 0)
    old = edited(tmx, ('offsety="7"', 'x="3" y="4"'))
    assert MapDocument(old).map.layer("Sky").offset == (3, 4)


def test_unknown_xml_survives_an_edit_and_a_save(tmx):
    strangers = {
        "<map ": '<map xmlns:my="urn:my" my:mood="calm" ',
        "</map>": '<my:notes by="me">a &amp; b<deep/></my:notes><!-- keep me --></map>',
        "<data ": '<data checked="yes" ',
        "<image ": '<image format="png" ',
        "<polygon ": '<polygon smooth="0.50" ',
        "</properties>": '<property name="k" type="class" propertytype="K"><properties><property '
        'name="c" type="color" value="#ff102030"/></properties></property><odd/></properties>',
    }
    document = MapDocument(edited(tmx, *strangers.items()))
    UndoHistory(target=document).do(document.painting((0,), 1, 1, 9))
    document.save()
    text = re.sub(r">\s+<", "><", tmx.read_text())
    for kept in (
        'my:mood="calm"',
        'xmlns:my="urn:my"',
        'checked="yes"',
        'format="png"',
        'smooth="0.50"',
    ):
        assert kept in text
    assert strangers["</map>"] in text and "<properties><odd/>" in text
    assert strangers["</properties>"].replace("<odd/></properties>", "</properties>")[13:] in text
    assert rows_of(tmx)[1][1] == 9 and MapDocument(tmx).to_bytes() == tmx.read_bytes()


def test_unknown_json_survives_a_save(tmp_path):
    strange = {"@mine": [1, {"deep": None}], "future": {"a": "灯"}}
    path = write_map(tmp_path, [tile_layer(ROWS, **strange)], tileset=strange, **strange)
    before = json.loads(path.read_text())
    MapDocument(path).save()
    assert json.loads(path.read_text("utf-8")) == before


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd"])
@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_a_layer_keeps_its_encoding(tmx, compression, name):
    document = MapDocument(tmx)
    document.assign((0,), json.dumps({"encoding": "base64", "compression": compression}))
    document.save(path := tmx.with_name(name))
    assert (
        rows_of(path) == ROWS and "base64" in path.read_text() and compression in path.read_text()
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("suffix", [".tmx", ".json"])
def test_windows_files_read_the_same(tmx, encoding, suffix):
    text = (
        tmx.with_suffix(suffix)
        .read_text()
        .replace("\n", "\r\n")
        .replace("UTF-8", encoding[:6].strip("-"))
    )
    path = tmx.with_name("MAP.TXT")
    path.write_bytes(text.replace("sheet.png", ".\\\\SHEET.png").encode(encoding))
    assert picture_of(MapDocument(path)) == picture_of(MapDocument(tmx))


def test_tiles_as_elements_and_comments_in_csv_are_read(tmx):
    assert rows_of(edited(tmx, ("3,\n", "3,<!-- second row -->"))) == ROWS
    cells = "".join(f'<tile gid="{each}"/>' if each else "<tile/>" for row in ROWS for each in row)
    assert rows_of(edited(tmx, ("<data.*</data>", f"<data>{cells}</data>"))) == ROWS


WHOLE = np.array(ROWS, "<u4").tobytes()
LAUGHS = '<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><map note="&b;" '
FAULTS = {
    "missing tileset": (
        ("<tileset.*</tileset>", '<tileset firstgid="1" source="gone.tsx"/>'),
        "gone.tsx",
        "'Ground'",
        "missing",
    ),
    "missing image": (("sheet.png", "gone.png"), "gone.png", "'Ground'", "missing"),
    "missing layer image": (('(name="Sky".*)sheet.png', r"\1gone.png"), "gone.png", "'Sky'"),
    "not an image": (("sheet.png", "map.json"), "map.json is damaged", "'Ground'"),
    "missing template": (('gid="2"', 'template="gone.tx"'), "gone.tx", "'Things'", "object 2"),
    "bad id": (("4,0", "4,17"), "tile id 17", "(1, 1)", "'Ground'"),
    "bad object id": (('gid="2"', 'gid="99"'), "tile id 99", "'Things'"),
    "negative id": (("4,0", "4,-1"), "-1 is not a tile id", "'Ground'"),
    "word": (("4,0", "4,grass"), "'grass'", "'Ground'"),
    "cut csv": (("4,0,\\d+", "4"), "cut short", "4 tiles for 3×2", "'Ground'"),
    "empty csv": (("1,2,3.*</data>", "</data>"), "cut short", "'Ground'"),
    "cut file": (("4,0.*", ""), "cut short", "'Ground'"),
    "cut zlib": (with_data(zlib.compress(WHOLE)[:-3], "zlib"), "cut short", "'Ground'"),
    "cut zstd": (with_data(zstandard.compress(WHOLE)[:-5], "zstd"), "cut short", "'Ground'"),
    "zlib bomb": (with_data(zlib.compress(bytes(1 << 24)), "zlib"), "more than the 6 tiles"),
    "zstd bomb": (with_data(zstandard.compress(bytes(1 << 24)), "zstd"), "more than the 6 tiles"),
    "compression": (with_data(WHOLE, "rar"), "'rar'", "'Ground'"),
    "huge": (('(<layer[^>]*)height="2" width="3"', r'\1height="60000" width="60000"'), "limit"),
    "number": (('tilewidth="16"', 'tilewidth="wide"'), "tilewidth"),
    "property": (('value="2"', 'value="fast"'), "'speed'", "'Things'"),
    "frame": (('tileid="2"', 'tileid="40"'), "tile 40", "'sheet'"),
    "entities": (("<map ", LAUGHS), "never expanded"),
    "outside entity": (
        ("<map ", '<!DOCTYPE map [<!ENTITY a SYSTEM "map.json">]><map '),
        "never expanded",
    ),
    "nesting": (("</map>", "<group>" * 5000 + "</group>" * 5000 + "</map>"), "limit of 64"),
    "tileset": (("<map.*</map>", "<tileset/>"), "not a Tiled map"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_file_is_told_the_file_the_layer_and_the_cause(tmx, fault):
    edit, *words = FAULTS[fault]
    outcome = saisei("map", "render", edited(tmx, edit), picture := tmx.with_name("out.png"))
    assert outcome.refused("map.tmx", *words), outcome.err
    assert not picture.exists()


def test_a_cut_image_is_blamed_with_its_layer(tmx):
    image = tmx.with_name("sheet.png")
    image.write_bytes(image.read_bytes()[:2000])
    outcome = saisei("map", "render", tmx, tmx.with_name("out.png"))
    assert outcome.refused("map.tmx", "'Ground'", "sheet.png is damaged")


def test_an_image_that_no_layer_uses_is_only_a_warning(tmp_path):
    path = write_map(tmp_path, [tile_layer([[0]])], tileset={"image": "gone.png"})
    outcome = saisei("map", "render", path, tmp_path / "out.png")
    assert outcome.status == 0 and "gone.png" in outcome.err


def test_a_failed_save_leaves_the_old_map_whole(tmx, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    document, before = MapDocument(tmx), {each: each.read_bytes() for each in tmx.parent.iterdir()}
    document.assign((0,), json.dumps({"name": "bell \a"}))
    with pytest.raises(BadInputError, match="XML cannot hold"):
        document.save()
    document.assign((0,), json.dumps({"name": "bell"}))
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadInputError, match="No space left"):
        document.save()
    assert {each: each.read_bytes() for each in tmx.parent.iterdir()} == before


ODD = ["", "0", "-1", "1e9", "1e999", "nan", "9" * 30, "x", "true", "..", "\\u0000", "7,", "#12"]
ODD_JSON = [
    "null",
    "[]",
    "{}",
    "[1]",
    "[{}]",
    '{"a":1}',
    "NaN",
    "-1",
    "0",
    "1e9",
    "true",
    '"x"',
    '"\\u0000"',
]


def mutated(text, rng):
    is_xml = text.startswith("<")
    values = list(
        re.finditer(r'(?<==")[^"]*' if is_xml else r'(?<=: )("[^"]*"|\w+|\[[^][]*\])', text)
    )
    spot, other = rng.choice(values), rng.randrange(len(text))
    return rng.choice(
        [text[: spot.start()] + rng.choice(ODD if is_xml else ODD_JSON) + text[spot.end() :]] * 6
        + [
            text[:other] + text[other + rng.randrange(40) :],
            text[:other] + chr(rng.randrange(256)) + text[other:],
        ]
    )


@pytest.mark.parametrize("suffix", [".tmx", ".json"])
def test_a_mutated_map_is_refused_or_works_throughout(tmx, suffix, rounds=300):
    path, rng, opened = tmx.with_suffix(suffix), random.Random(8), 0
    for _ in range(rounds):
        text = mutated(path.read_text(), rng)
        try:
            document = MapDocument(path, text.encode())
            Level(map=document.map).move((1, 1, 5, 5), (30, 9))
            assert MapDocument(path, document.to_bytes()).to_bytes() == document.to_bytes()
            picture_of(document)
            opened += 1
        except BadInputError as error:
            assert path.name in str(error), text
    assert rounds / 10 < opened < rounds
