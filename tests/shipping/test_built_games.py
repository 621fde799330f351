"""Builds two games, once, and runs them as a player would: elsewhere, and with no Python."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest
from PIL import Image
from support import Outcome, eventually, require, saisei, saisei_process

pytestmark = [pytest.mark.builds, pytest.mark.xdist_group("builds")]

WALKER = """
import colorsys
from saisei import Scene, Vec, script, wait

class Walk(Scene):
    place: Vec = Vec(32, 24)
    hue: float = 0

    def enter(self, world):
        world.start(self.wander(world))

    @script
    def wander(self, world):
        while True:
            turn = lambda: world.rng.uniform(-1, 1)
            for step in range(7):
                self.place += Vec(turn(), turn()) + world.input.move / 9
                self.hue = colorsys.rgb_to_hsv(step / 7, 0.5, 0.25)[0]
                yield wait(3)

    def draw(self, canvas):
        canvas.image("art/葉.png", self.place)
        canvas.text("Hi", (2, 2))
"""
PLAIN = """
from saisei import Game
from walker import Walk
import numba
from saisei import maths

assert numba.njit(lambda angle: maths.cos(angle))(90.0) == 0
game = Game(Walk, name="plain walk", size=(64, 48))
"""
SWARMING = """
from saisei import Game, Swarm
from .walker import Walk

class Spray(Walk):
    bullets: Swarm = Swarm()

    def update(self, world):
        self.bullets.ring(self.place, count=5, speed=2, life=world.rng.randint(3, 9))
        self.bullets.step(world.bounds)

    def draw(self, canvas):
        super().draw(canvas)
        canvas.swarm(self.bullets)

game = Game(Spray, name="spray", size=(64, 48))
"""


class Shipped:
    """A build, moved away from its source. The source is moved too, so nothing can lean on it."""

    def __init__(self, root, main, code):
        made = root / "made" / "game"
        (made / "art").mkdir(parents=True)
        (made / main).write_text(code, "utf-8")
        (made / "walker.py").write_text(WALKER, "utf-8")
        Image.new("RGB", (9, 9), "lime").save(made / "art" / "葉.png")
        self.report = saisei_process("build", ".", "--json", cwd=made).json
        program = made / self.report["program"]
        self.folder = program.parent.rename(root / "プレイヤー の folder")
        self.name = program.name
        self.source = made.rename(root / f"source_{root.name}")
        self.variables = {"PATH": str(root / "nothing"), "HOME": str(root / "home")}
        self.variables |= {"SAISEI_HOME": str(root / "home"), "SDL_AUDIODRIVER": "dummy"}
        self.variables |= {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}

    def start(self, *arguments, cwd, **variables):
        command, pipe = [self.folder / self.name, *map(str, arguments)], subprocess.PIPE
        environment = self.variables | variables
        return subprocess.Popen(
            command, cwd=cwd, env=environment, stdout=pipe, stderr=pipe, text=True
        )

    def run(self, *arguments, cwd, **variables):
        process = self.start(*arguments, cwd=cwd, **variables)
        out, err = process.communicate()
        return Outcome(process.returncode, out, err)

    def allow_writing(self, allowed):
        for path in (self.folder, *self.folder.rglob("*")):
            mode = path.stat().st_mode
            path.chmod(mode | 0o200 if allowed else mode & ~0o222)


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    require(find_spec("rattler"), "the extra `build`")
    roots = [tmp_path_factory.mktemp(name) for name in ("plain", "swarming")]
    with ThreadPoolExecutor() as pool:
        plain, swarming = pool.map(Shipped, roots, ["game.py", "__init__.py"], [PLAIN, SWARMING])
    yield {"plain": plain, "swarming": swarming}
    swarming.allow_writing(True)
    for root in roots:
        shutil.rmtree(root)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb")
def test_a_swarm_plays_at_once_from_a_folder_that_is_moved_and_read_only(builds, desktop, tmp_path):
    game = builds["swarming"]
    game.allow_writing(False)

    def files():  # root can write anyway, so see that nothing did
        return {
            each.relative_to(game.folder): each.stat().st_mtime for each in game.folder.rglob("*")
        }

    def showing(title):
        assert process.poll() is None, process.communicate()
        return desktop.xdotool("search", "--onlyvisible", "--name", f"^{title}$")

    before, screen = files(), {"DISPLAY": desktop.display, "SDL_VIDEODRIVER": "x11"}
    game.folder = game.folder.rename(game.folder.with_name("moved"))
    desktop.process = process = game.start(cwd=game.folder, **screen)
    eventually(lambda: showing("spray"))
    process.terminate()
    assert "kernels" not in process.communicate()[1] and process.returncode == 0
    assert files() == before


@pytest.mark.parametrize("name", ["plain", "swarming"])
def test_saves_and_replays_move_between_the_source_and_the_build(builds, name, tmp_path):
    game, moves = builds[name], ("--input", "random", "--seed", 4, "--json")
    whole = (
        "--ticks",
        90,
        "--screenshot",
        tmp_path / "source.png",
        "--record",
        tmp_path / "s.replay",
    )
    expected = saisei("run", game.source, *moves, *whole).json["checksum"]
    saisei("run", game.source, *moves, "--ticks", 31, "--save", tmp_path / "a.save")

    files = "--load", "a.save", "--save", "b.save", "--record", "b.replay"
    assert game.run("run", *moves, "--ticks", 30, *files, cwd=tmp_path).json["tick"] == 61
    last = "--ticks", 29, "--load", tmp_path / "b.save"
    assert saisei("run", game.source, *moves, *last).json["checksum"] == expected
    assert saisei("replay", tmp_path / "b.replay", "--game", game.source, "--json").json["verified"]

    replayed = game.run("replay", "s.replay", "--verify", "--json", cwd=tmp_path).json
    assert replayed["checksum"] == expected
    game.run("run", *moves, *last, "--screenshot", "built.png", cwd=tmp_path)
    with Image.open(tmp_path / "built.png") as built, Image.open(tmp_path / "source.png") as source:
        assert built.tobytes() == source.tobytes()


def test_numba_is_there_only_if_the_game_imports_it_and_a_developers_tools_never(builds):
    for name, game in builds.items():
        found = {each.name.lower() for each in game.folder.glob("**/site-packages/*")}
        assert (
            game.report["numba"] == ("llvmlite" in found) == ("numba" in found) == (name == "plain")
        )
        assert not found & {"pytest", "mypy", "hypothesis", "distributed", "flask"}


def test_the_licences_are_shipped(builds):
    folder = builds["plain"].folder / "licences"
    phrases = {
        "pygame-ce": "LESSER GENERAL PUBLIC LICENSE",
        "Python": "PYTHON SOFTWARE FOUNDATION",
        "saisei": "Permission is hereby granted",
        "numpy": "NumPy Developers",
        "llvmlite": "LLVM",
        "SDL": "Sam Lantinga",
    }
    for name, phrase in phrases.items():
        texts = (each.read_bytes() for each in (folder / name).rglob("*") if each.is_file())
        assert any(phrase.encode() in text for text in texts), name
    assert "libSDL2" in (folder / "README.txt").read_text("utf-8")


def test_a_built_game_refuses_bad_input(builds, tmp_path):
    game = builds["plain"]
    assert game.run("replay", "absent.replay", cwd=tmp_path).refused("absent.replay")
    assert game.run("--no-such-option", cwd=tmp_path).refused("--no-such-option")
    assert "--renderer" in game.run("play", "--help", cwd=tmp_path).out


def test_an_earlier_build_is_not_overwritten(builds):
    game = builds["plain"]
    assert saisei("build", game.source, "--out", game.folder).refused("--replace")
    manifest = game.folder / "_internal" / "saisei-build.json"
    assert json.loads(manifest.read_text("utf-8"))["name"] == "plain walk"
