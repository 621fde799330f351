"""Every form of every kernel gives the bits that its plain Python gives, on real calls."""

import ctypes
import math
import os
import random
import re
import shutil
import subprocess

import numpy as np
import pytest
from support import KEEPSAKE, ROOT, program, saisei_process

from saisei import (
    SHADOW_FILTERS,
    Animation,
    Bloom,
    Blur,
    Camera,
    Canvas,
    Crowd,
    Game,
    Grade,
    Library,
    Look,
    Scene,
    Sun,
    Swarm,
    Terrain,
    Vec,
    Vignette,
    picture,
)
from saisei.kernels import native
from saisei.kernels.signatures import ArrayType
from saisei.kernels.targets import TARGETS, runnable_targets
from saisei.kits import danmaku
from saisei.kits.mahjong import largest_clear
from saisei.kits.physics import Space
from saisei.render.software.renderer import SoftwareRenderer
from saisei.sim.picture.recorder import draw_list_of
from saisei.tools.remake_kernels import every_kernel

KERNELS = {each.name: each for each in every_kernel()}
pytestmark = pytest.mark.xdist_group("kernels")
PATTERN = """<bulletml><action label="top"><repeat><times>9</times><action>
<fire><direction>($rand*1e13 - 5e12) % 361.7</direction><speed>1 + -7.5 % 2</speed>
<bullet><action><changeDirection><direction type="aim">0</direction><term>4</term>
</changeDirection></action></bullet></fire>
<wait>1</wait></action></repeat></action></bulletml>"""


class Target:
    position, radius = Vec(30, 20), 9


def exercise():
    """Use everything that has a kernel."""
    world = Game(Scene, name="kernels", size=(70, 40)).start().world
    plain = Swarm(columns={"tag": np.int16, "flag": bool})
    barrage, lasers, scripted = (
        danmaku.Barrage(),
        danmaku.CurvedLasers(length=6),
        danmaku.BulletMLSwarm(),
    )
    scripted.start(world, danmaku.BulletML(PATTERN), (30, 9))
    motion = [danmaku.hold(1), danmaku.aim(), danmaku.bounce(1), danmaku.home_bezier(3)]
    looks = [Look(), Look("glow", 24, additive=True), Look("rice")]
    for tick in range(8):
        options = {"turn": tick % 3, "gravity": tick % 2, "tag": tick, "life": [9, 2, 5] * 3}
        color = (255, 40 * tick % 256, 9, 255 - tick % 2 * 99)
        plain.ring((35, 20), count=9, speed=4, look=looks[tick % 3], color=color, **options)
        plain.emit_many(9, 9, speed=1, angle=[1e13 + tick, -3e15])
        barrage.fire((9, 9), danmaku.aimed() * danmaku.ring(3), motion=motion)
        barrage.fire((9, 9), motion=[danmaku.accelerate(3, 2), danmaku.split(danmaku.ring(2))])
        lasers.fire((9, 30), motion=danmaku.home_turning(9, 9))
        for swarm in (plain, barrage, lasers, scripted):
            swarm.step(world.bounds, target=(40, 30))
            swarm.hit((30, 20), radius=9)
        plain.pairs([Target, Target])
    renderer = SoftwareRenderer(Library(ROOT), 1)
    few = Swarm()
    few.emit_many([3, 9, 66], [2, 9, 38], color=0xC0FF4F8B)
    for swarm in (plain, barrage, lasers, few):
        canvas = Canvas((70, 40))
        canvas.swarm(swarm)
        renderer.render(draw_list_of(canvas))
    canvas, dot = Canvas((70, 40)), picture(11, 3)(lambda canvas: canvas.clear("#f808"))()
    for number in range(100):
        canvas.image(dot, (number - 9, number % 45), additive=number % 3 == 0)
    renderer.render(draw_list_of(canvas))
    world.rng.uniforms(9)
    for name in SHADOW_FILTERS:
        canvas = Canvas((40, 30))
        with canvas.sunlight(Sun(filter=name)):
            with canvas.flat(9):
                canvas.circle((20, 9), 6, "white")
            with canvas.upright():
                canvas.circle((20, 20), 4, "red")
        renderer.render(draw_list_of(canvas))
    canvas = Canvas((21, 14))
    filters = (
        Blur(1),
        Blur(9),
        Bloom(2, 3, 0.2),
        Bloom(16, 5),
        Grade(hue=40, contrast=2),
        Vignette(color="red"),
    )
    for blend in ("normal", "add", "multiply"):
        with canvas.group(filters=filters, blend=blend), canvas.camera(Camera(angle=20)):
            canvas.circle((0, 0), 6, "#fc8c")
    renderer.render(draw_list_of(canvas))
    names = ["1m", "2m", "3m", "2m", "3m", "4m", "5m", "5m", "5m", "9m", "7m", "1m"]
    largest_clear({divmod(index, 4): name for index, name in enumerate(names)}, (1, 1))
    exercise_physics()
    exercise_crowds(renderer, dot)


def exercise_crowds(renderer, dot):
    rng, terrain = np.random.default_rng(0), Terrain(["....", ".#..", ".#..", "...."], cell=12)
    crowd = Crowd(Animation([dot, dot], ticks=1), radius=3)
    crowd.add_many(*rng.uniform(0, 48, (2, 70)), tint=["white", "#f808"] * 35, angle=[0, 9] * 35)
    crowd.add((9, 9), radius=14, mass=9, flash=3)
    crowd.knock(crowd.nearest((9, 30)), (0, 0), 40)
    for _ in range(2):
        crowd.follow(terrain.flow((40, 20)), 1, agility=0.5)
        crowd.flock(2, within=9)
        crowd.separate()
        crowd.step(terrain)
    crowd.face()
    crowd.pairs(crowd, swept=True)
    terrain.path((1, 20), (40, 20))
    terrain.sees((1, 20), (40, 20))
    canvas = Canvas((70, 40))
    canvas.crowd(crowd)
    renderer.render(draw_list_of(canvas))


def exercise_physics():
    space = Space(gravity=(0, 0.3), substeps=2)
    space.box((-99, 0, 198, 9), static=True)
    space.circle((0, -9), 9, static=True, sensor=True)
    space.segment((40, -20), (80, -20), one_way=True)
    space.box((-60, -8, 8, 8))  # which falls asleep
    arm, ball = space.capsule((0, -30), (20, -30), 3), space.circle((30, -30), 5, density=20)
    space.hinge(arm, ball, (25, -30), limits=(-9, 9), motor=2, torque=99)
    space.spring(arm, (0, -60))
    space.polygon([(50, -40), (60, -38), (53, -30)], velocity=(0, 30), spin=9, bounce=0.5)
    for _ in range(40):
        space.step()
    space.ray((-99, -4), (99, -4))


def copied(arguments):
    return [each.copy() if isinstance(each, np.ndarray) else each for each in arguments]


def outcome(run, arguments):
    arguments = copied(arguments)
    result = run(*arguments)
    return repr(result), [each.tobytes() for each in arguments if isinstance(each, np.ndarray)]


@pytest.fixture(scope="module")
def calls():
    """For each kernel, the arguments of real calls, with what plain Python makes of them."""
    found = {name: [] for name in KERNELS}

    def recording(name, run):
        return lambda *arguments: (found[name].append(copied(arguments)), run(*arguments))[1]

    with pytest.MonkeyPatch.context() as patch:
        for name, kernel in KERNELS.items():
            patch.setattr(kernel, "run", recording(name, kernel.run))
        exercise()
    return {
        name: [(each, outcome(KERNELS[name].as_python(), each)) for each in given]
        for name, given in found.items()
    }


def test_the_exercise_reaches_every_kernel(calls):
    assert [name for name, given in calls.items() if not given] == []


@pytest.mark.parametrize("target", runnable_targets(), ids=lambda target: target.name)
def test_a_library_gives_the_bits_of_plain_python(calls, target):
    library = ctypes.CDLL(str(target.path))
    for name, kernel in KERNELS.items():
        run = native.bind(library, name, kernel.signature)
        for arguments, expected in calls[name]:
            assert outcome(run, arguments) == expected, name


@pytest.mark.parametrize("name", ["swarm.move", "bullets.blend_showing"])
@pytest.mark.slow
def test_numba_gives_the_bits_of_plain_python(calls, name):
    pytest.importorskip("numba")
    run = KERNELS[name].with_numba()
    for arguments, expected in calls[name]:
        assert outcome(run, arguments) == expected


def wrong_types(array):
    other = np.float32 if array.dtype != np.float32 else np.int32
    locked = array.copy()
    locked.flags.writeable = False
    yield from (np.zeros(array.shape, other), array[None], array.tolist(), None, locked)
    if array.size > 1:
        yield np.repeat(array, 2, axis=-1)[..., ::2]
    if array.itemsize > 1:
        yield array.astype(array.dtype.newbyteorder())


@pytest.mark.parametrize("name", KERNELS)
def test_a_wrong_type_is_an_error_that_names_the_argument(calls, name):
    kernel, (arguments, _) = KERNELS[name], calls[name][-1]
    for place, (parameter, kind) in enumerate(kernel.signature.parameters.items()):
        if kind is not bool:
            for wrong in wrong_types(arguments[place]) if isinstance(kind, ArrayType) else ["1"]:
                for run in (kernel, kernel.as_python()):
                    with pytest.raises(TypeError, match=f"{name}, {parameter} is"):
                        run(*arguments[:place], wrong, *arguments[place + 1 :])


def fenced(array, shape):
    """Return a smaller array in the middle of a block of memory, and that block."""
    part = array[tuple(map(slice, shape))]
    block = np.full(part.nbytes + 2 * 4096, 0x5A, np.uint8)
    inner = block[4096 : 4096 + part.nbytes].view(array.dtype).reshape(part.shape)
    inner[...] = part
    return inner, block


@pytest.mark.parametrize("name", KERNELS)
def test_an_array_that_is_too_small_is_never_overrun(calls, name):
    kernel, rng, refusals = KERNELS[name], random.Random(name), 0
    for _ in range(200):
        arguments = copied(rng.choice(calls[name])[0])
        place = rng.choice([n for n, each in enumerate(arguments) if isinstance(each, np.ndarray)])
        shape = [*arguments[place].shape]
        axis = rng.randrange(len(shape))
        shape[axis] = rng.choice([0, shape[axis] // 2, max(shape[axis] - 1, 0)])
        arguments[place], block = fenced(arguments[place], shape)
        try:
            kernel(*arguments)
        except IndexError as error:
            assert name in str(error)
            refusals += 1
        assert (block[:4096] == 0x5A).all() and (block[-4096:] == 0x5A).all()
    assert refusals


def test_the_remainder_is_exact():
    angles = np.ldexp(np.random.default_rng(0).uniform(-1, 1, 900), np.arange(900) + 42)
    reduced = [math.fmod(each, 360) % 360 for each in angles]
    assert np.array_equal(danmaku.cos_sin(angles), danmaku.cos_sin(reduced))


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.name)
def test_a_library_has_every_kernel_and_no_maths_of_its_system(target):
    data = target.path.read_bytes()
    assert b"/saisei/" not in data  # a path of the machine that made it
    if target.system != "macos":  # which keeps its names as a tree
        for name, kernel in KERNELS.items():
            assert native.symbol_of(name, kernel.signature).encode() in data
    if target.system == "linux":
        symbols = subprocess.check_output(
            [program("readelf"), "--dyn-syms", target.path], text=True
        )
        assert set(re.findall(r"UND (\w+)", symbols)) <= {"memcpy", "memmove", "memset"}


RUN = "run", KEEPSAKE, "--ticks", 40, "--input", "random", "--json"


def test_a_game_has_one_checksum_whatever_runs_its_kernels():
    choices = ["python", *(each.name for each in runnable_targets())]
    outcomes = [saisei_process(*RUN, SAISEI_KERNELS=each) for each in choices]
    assert len({each.json["checksum"] for each in outcomes}) == 1
    assert not any(each.err for each in outcomes)
    assert saisei_process(*RUN, SAISEI_KERNELS="vax").refused("SAISEI_KERNELS", "python")


@pytest.mark.parametrize("damage", [os.remove, lambda path: path.write_bytes(b"junk")])
def test_with_no_library_and_no_numba_a_game_runs_after_one_warning(tmp_path, damage):
    shutil.copytree(
        ROOT / "src" / "saisei", tmp_path / "saisei", ignore=shutil.ignore_patterns("games")
    )
    (tmp_path / "saisei" / "games").mkdir()
    damage(tmp_path / "saisei" / "kernels" / "libraries" / runnable_targets()[0].path.name)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    outcome = saisei_process(*RUN, PYTHONPATH=str(tmp_path))
    assert outcome.json["checksum"] == saisei_process(*RUN).json["checksum"]
    assert outcome.err.count("cannot be used") == 1 and "plain Python" in outcome.err
