"""A save names the engine's code by family, so files can move and any kit can be imported first."""

import importlib
import pkgutil
import shutil
from collections import Counter

import pytest
from support import KEEPSAKE, ROOT, saisei_process

import saisei.kits
import saisei.public
from saisei import markup
from saisei.state.snapshots.catalog import Catalog, Name
from saisei.state.snapshots.snapshot import restore, snapshot

RELEASED = KEEPSAKE.with_name("version1")


@pytest.fixture
def catalog():
    for package in ("kits", "sim", "screens", "assets"):
        folder = ROOT / "src" / "saisei" / package
        for each in pkgutil.walk_packages([str(folder)], f"saisei.{package}."):
            importlib.import_module(each.name)
    importlib.import_module("saisei.render.looks")  # which has a `Layers` of its own
    return Catalog({"__name__": "nobody"})


def test_every_name_that_version_1_could_write_is_found_in_its_own_family(catalog):
    for module, name in map(str.split, (RELEASED / "engine_names.txt").read_text().splitlines()):
        found = catalog.find(Name("saisei", module, name))
        assert found.__qualname__ == name
        assert (".kits." in module) == (".kits." in found.__module__)
        written = catalog.name(found)
        assert "." not in written.module and Catalog(catalog.main).find(written) is found


def test_no_two_classes_of_a_family_share_a_name(catalog):
    counts = Counter(
        catalog.name(each)
        for module, namespace in catalog.modules("saisei").items()
        if catalog._open(namespace)
        for each in set(filter(lambda value: isinstance(value, type), namespace.values()))
        if each.__module__ == module and catalog._allowed(each, namespace)
    )
    assert len(counts) > 100 and [name for name, count in counts.items() if count > 1] == []


def test_released_files_open_after_files_move_and_with_every_kit_imported(tmp_path):
    engine = shutil.copytree(ROOT / "src" / "saisei", tmp_path / "saisei")
    moves = {"sim.scripting.waits": "pauses", "sim.world": "sim.input.everything"}
    for old, new in moves.items():
        (engine / f"{old.replace('.', '/')}.py").rename(engine / f"{new.replace('.', '/')}.py")
    for path in engine.rglob("*.py"):
        text = before = path.read_text("utf-8")
        for old, new in moves.items():
            text = text.replace(f"saisei.{old} ", f"saisei.{new} ")
        if text != before:
            path.write_text(text, "utf-8")
    kits = ", ".join(
        f"saisei.kits.{each.name}" for each in pkgutil.iter_modules(saisei.kits.__path__)
    )
    (tmp_path / "sitecustomize.py").write_text(f"import {kits}")
    command = "run", "storm", "--load", RELEASED / "storm.save", "--ticks", 30, "--json"
    moved = saisei_process(*command, PYTHONPATH=str(tmp_path))
    assert "sitecustomize" not in moved.err
    assert moved.json["checksum"] == saisei_process(*command).json["checksum"]


def test_an_added_field_is_saved_once_it_is_used(catalog):
    plain, bold = markup("Hi"), markup("[b]Hi[/b]")
    assert b"bold" not in snapshot(plain, catalog).data
    assert snapshot(plain, catalog).checksum != snapshot(bold, catalog).checksum
    for each in (plain, bold, [plain, bold]):
        assert restore(snapshot(each, catalog).data, catalog) == each
