"""`build --for web`, `play --web` and `check --web`. They fetch Pyodide, but need no page."""

import json
import os
import re
import signal
import subprocess
import sys
import urllib.request
import zipfile

import pytest
from support import ROOT, program, saisei, saisei_process
from support.pyodide import in_pyodide

pytestmark = pytest.mark.browsers
FIRST = ROOT / "examples" / "01_first_game.py"
KITS = sorted(each.parent.name for each in (ROOT / "src/saisei/kits").glob("*/__init__.py"))
GAME = """
{imports}
import numpy as np
from saisei import Game, Scene

class Counter(Scene):
    total: int = 0

    def update(self, world):
        {update}

game = Game(Counter, name="counter")
"""


@pytest.fixture(autouse=True)
def npm():
    program("npm")


def written(folder, imports="", update="pass"):
    (folder / "counter").mkdir()
    (folder / "counter" / "game.py").write_text(GAME.format(imports=imports, update=update))
    return folder / "counter"


def test_the_first_game_is_under_ten_megabytes_and_names_no_other_host(tmp_path):
    out = tmp_path / "sky"
    built = saisei_process("build", FIRST, "--for", "web", "--out", out, "--json").json
    files = {each.relative_to(out).as_posix(): each for each in out.rglob("*") if each.is_file()}
    assert sum(each.stat().st_size for each in files.values()) < 10e6
    with zipfile.ZipFile(built["archive"]) as archive:
        assert "index.html" in archive.namelist()
    pages = (each for each in files.values() if each.suffix in (".html", ".js", ".css"))
    assert not any(re.search("https?://", each.read_text("utf-8")) for each in pages)
    assert saisei("build", FIRST, "--for", "web", "--out", out).refused("--for web", "--replace")
    assert saisei("build", FIRST, "--for", "web", "--out", out, "--replace").status == 0


def test_thousands_of_sounds_make_under_a_thousand_files(tmp_path):
    game = written(tmp_path)
    for number in range(3000):
        (game / f"{number}.ogg").write_bytes(number.to_bytes(4) * 2000)
    built = saisei_process("build", game, "--for", "web", "--out", tmp_path / "out", "--json").json
    assert len(built["files"]) == 3001 and built["megabytes"] < 10
    assert len([*(tmp_path / "out").rglob("*")]) < 1000


def test_an_import_with_no_wheel_is_refused_by_name(tmp_path):
    game = written(tmp_path, "import helper")
    (game / "helper.py").write_text("def paint():\n    from PIL import Image\n")
    command = "build", game, "--for", "web", "--out", tmp_path / "out"
    assert saisei_process(*command).refused("helper.py imports PIL", "no wheel")
    assert not (tmp_path / "out").exists()
    (game / "helper.py").write_text("def ask():\n    import tkinter.filedialog\n")
    assert saisei_process(*command).refused("helper.py imports tkinter", "lacks on the web")
    (game / "helper.py").write_text("try:\n    import PIL\nexcept ImportError:\n    pass\n")
    (game / "make_art.py").write_text("import pygame\n")
    assert saisei_process(*command).status == 0


def test_check_names_the_first_tick_and_field_that_differ(tmp_path):
    update = "self.total = int((np.arange(3) * world.tick << 27).sum())"
    outcome = saisei_process(
        "check", written(tmp_path, update=update), "--web", "--ticks", 20, "--json"
    )
    found = json.loads(outcome.out)
    # 3 × 6 × 2²⁷ is the first that passes 2³¹, and `update` sees tick 6 on its way to the next.
    assert (outcome.status, found["cause"]) == (1, "web") and found["tick"] in (6, 7)
    assert "total" in found["detail"] and str(18 << 27) in found["detail"]


def test_check_passes_a_game_with_a_library_and_a_seldom_used_part_of_numpy(tmp_path):
    update = "self.total += int(np.random.default_rng(1).integers(9)) + len(packaging.__name__)"
    game = written(tmp_path, "import packaging", update)
    assert saisei_process("check", game, "--web", "--ticks", 5, "--json").json["passed"]


def test_every_module_that_plays_imports_under_pyodide_and_kernels_are_compiled(tmp_path):
    game = written(tmp_path, "".join(f"import saisei.kits.{each}\n" for each in KITS))
    code = """
        import importlib, pathlib, saisei
        from saisei.kernels.registry import KERNELS
        root, failures = pathlib.Path(saisei.__file__).parent, set()
        for file in root.rglob("*.py"):
            name = ".".join(file.relative_to(root.parent).with_suffix("").parts)
            try:
                name.endswith("__") or importlib.import_module(name)
            except ModuleNotFoundError as error:
                failures.add(error.name)
        [sorted(failures), [name for name, each in KERNELS.items() if each.run == each._run_first]]
    """
    missing, interpreted = in_pyodide(game, code, tmp_path)
    assert set(missing) <= {"pygame", "PIL", "xlsxwriter"}  # for the desktop's drawing and tools
    assert interpreted == []


def test_play_serves_on_loopback_and_opens_the_browser():
    command = [sys.executable, "-m", "saisei", "play", FIRST, "--web"]
    variables = os.environ | {"BROWSER": "echo opened %s"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            assert server.stdout.readline() == f"opened {address}\n"
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert b"<title>sky</title>" in page.read()
        finally:
            server.send_signal(signal.SIGTERM)
