"""A game's own kernels mean what their Python means, compiled or not."""

import inspect
import math
import os
import subprocess
import sys
import traceback
import warnings

import numpy as np
import pytest
from numpy.typing import NDArray
from support import saisei_process
from support.games import load_module, write_game

from saisei import SaiseiError, Vec, kernel, maths
from saisei.sim.user_kernels import libraries, operations

Floats = NDArray[np.float64]
WIND = Vec(0.5, -2)
pytestmark = pytest.mark.xdist_group("user kernels")


def turned(x, y, angle=30):
    cosine, sine = maths.cos_sin(angle)
    return x * cosine - y * sine, x * sine + y * cosine


def everything(
    x: Floats,
    small: NDArray[np.float32],
    grid: NDArray[np.uint8],
    seen: NDArray[np.bool_],
    seed: int,
    mistake: int = 0,
):
    total, (rows, columns) = 0, grid.shape
    for row, (value, little) in enumerate(zip(x, small, strict=True)):
        seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF
        across, down = turned(value, float(little) * 0.1 + WIND.y)
        x[row] = across % -7.5 + down // 2 + maths.pow(abs(value) + 1, -1.5) + seed / 3
        small[row] = maths.atan2(down, across) + min(row, value, 3)
        grid[-seed % rows, round(value) // -3 % columns] = (seed >> 9 ^ ~row) & 255
        seen[row] = 0 < value <= 9 or not row % 3
        total += math.floor(value) if seen[row] and row else maths.sqrt(row)
    if mistake == 1:
        x[len(x)] = 0  # IndexError
    if mistake == 2:
        total /= mistake - 2  # ZeroDivisionError
    if mistake == 3:
        grid[0, 0] = 253 + mistake  # OverflowError
    while mistake == 4:
        seed *= 3  # OverflowError
    if mistake == 5:
        seed = int(total * math.inf)  # ValueError
    return total, seed, total > 0


@pytest.fixture(scope="module", params=["plain", pytest.param("compiled", marks=pytest.mark.slow)])
def form(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.simplefilter("error")
        patch.setenv("SAISEI_CACHE", str(tmp_path_factory.mktemp("cache")))
        if request.param == "plain":
            patch.setenv("SAISEI_KERNELS", "python")
        else:
            pytest.importorskip("ziglang")
        made = kernel(everything)
        made(*arguments(0))
    return made


def arguments(seed):
    rng = np.random.default_rng(seed)
    x = np.append(rng.normal(0, 20, 40), [0.5, 1.5, -2.5, 0, 1e15])
    small = rng.normal(size=45).astype(np.float32)
    return x, small, np.zeros((3, 5), np.uint8), np.zeros(45, np.bool_), seed


def test_a_kernel_gives_the_bits_of_its_own_python(form):
    for seed in range(20):
        given, expected = arguments(seed), arguments(seed)
        result = form(*given[:4], seed=seed)
        assert result == everything(*expected) and [*map(type, result)] == [float, int, bool]
        assert [n.tobytes() for n in given[:4]] == [n.tobytes() for n in expected[:4]]


@pytest.mark.parametrize("mistake", range(1, 6))
def test_what_goes_wrong_in_a_run_is_an_error_on_its_line(form, mistake):
    with pytest.raises((IndexError, ArithmeticError, ValueError)) as raised:
        form(*arguments(1), mistake)
    last = traceback.extract_tb(raised.tb)[-1]
    assert (last.filename, last.name) == (__file__, "everything")
    assert last.line.endswith(f"# {raised.type.__name__}")
    lines, first = inspect.getsourcelines(everything)
    assert f"mistake == {mistake}" in lines[last.lineno - first - 1]


def test_a_wrong_argument_is_named(form):
    x, *others = arguments(0)
    for wrong in (x.astype(np.int64), x.tolist(), x[::2]):
        with pytest.raises(TypeError, match="everything, x is"):
            form(wrong, *others)
    with pytest.raises(ValueError, match="equally long, not 3 and 45"):
        form(x[:3], *others)


def test_its_exp_and_log_are_those_of_maths():
    own, rng = operations.namespace(compiled=False), np.random.default_rng(0)
    for value in [*np.ldexp(rng.uniform(0.5, 1, 300), rng.integers(-1073, 1024, 300)).tolist(), 1]:
        assert own["maths_log"](value) == maths.log(value)
    for value in [*rng.uniform(-745, 710, 300).tolist(), -744.9, -720, 709.7]:
        assert own["maths_exp"](value) == maths.exp(value)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("x[0] = math.sin(1)", "maths.sin"),
        ("x[0] = np.sqrt(2)", "maths.sqrt"),
        ("x[0] = x[1] ** 0.5", "maths.pow"),
        ("x[0] = random.random()", "cannot call random.random"),
        ("x[0] = random.uniform(0, 1)", "cannot call"),
        ("x[0] = Vec(1, 2).length", "cannot work out"),
        ("print(x[0])", "cannot call print"),
        ("found = []", "cannot work out"),
        ("x += 1", "Loop over its rows"),
        ("x[1:] = 0", "cannot work out"),
        ("x[len(x) / 2] = 0", "needs an int"),
        ("x[0] = TABLE[1]", "Give TABLE to the kernel"),
        ("x[0] = missing", "not defined"),
        ("loop(x)", "call itself"),
        ("raise ValueError", "cannot do this"),
    ],
)
def test_what_a_kernel_cannot_do_stops_the_game_on_that_line(tmp_path, line, words):
    body = f"""
        import math
        from numpy.typing import NDArray
        TABLE = [1, 2]
        @kernel
        def loop(x: NDArray[np.float64]):
            {line}
        class Main(Scene): ...
    """
    game = load_module(write_game(tmp_path, body))["game"]
    with pytest.raises(SaiseiError, match=words) as raised:
        game.start()
    assert traceback.extract_tb(raised.tb)[-1].line == line


GAME = """
from numpy.typing import NDArray
@kernel
def sway(x: NDArray[np.float64], tick: int):
    for row in range(len(x)):
        x[row] += maths.sin(tick + row * 7) * maths.exp(-row / 9) % 0.7
class Main(Scene):
    x: np.ndarray = np.zeros(50)
    def update(self, world):
        sway(self.x, world.tick)
"""


def test_without_the_extra_there_is_one_warning(tmp_path, monkeypatch):
    monkeypatch.setenv("SAISEI_CACHE", str(tmp_path))
    monkeypatch.setattr(libraries, "can_compile", lambda: False)
    monkeypatch.setattr(libraries, "_WARNED", [])
    with pytest.warns(RuntimeWarning, match=r"saisei\[kernels\]") as warned:
        for _ in range(2):
            load_module(write_game(tmp_path, GAME))["game"].start().step()
    assert len(warned) == 1


@pytest.mark.slow
def test_a_kernel_is_compiled_before_the_first_tick_and_then_needs_no_compiler(tmp_path):
    path, cache = write_game(tmp_path, GAME), str(tmp_path / "cache")
    assert not saisei_process("run", path, "--ticks", 0, SAISEI_CACHE=cache).err
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    run, paths = ("run", path, "--ticks", 30, "--json"), os.pathsep.join([str(tmp_path), *sys.path])
    cached = saisei_process(*run, SAISEI_CACHE=cache, PYTHONPATH=paths)
    assert not cached.err
    assert cached.json["checksum"] == saisei_process(*run, SAISEI_KERNELS="python").json["checksum"]


@pytest.mark.builds
def test_a_build_holds_the_games_kernels(tmp_path):
    path = write_game(tmp_path, GAME)
    built = saisei_process("build", path, "--out", tmp_path / "built", "--json").json
    run, empty = ["run", "--ticks", "30", "--json"], {"SAISEI_CACHE": str(tmp_path / "empty")}
    done = subprocess.run([built["program"], *run], capture_output=True, env=os.environ | empty)
    assert not done.stderr and not built["numba"]
    assert saisei_process(run[0], path, *run[1:]).json["checksum"].encode() in done.stdout


@pytest.mark.browsers
def test_a_kernel_is_compiled_for_the_web_and_gives_the_same_bits_there(tmp_path):
    strict = "import warnings; warnings.filterwarnings('error', '.*plain Python')"
    outcome = saisei_process("check", write_game(tmp_path, strict + GAME), "--ticks", 30, "--web")
    assert outcome.status == 0, outcome
