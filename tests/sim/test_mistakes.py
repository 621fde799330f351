"""A newcomer's ordinary mistakes are each reported with their fix."""

import textwrap
import warnings

import numpy as np
import pytest
from support.games import make_game

from saisei import Rect, Swarm, Vec, press
from saisei.diagnostics.dropped import warn_of_dropped_calls
from saisei.diagnostics.tracebacks import users_traceback
from saisei.sim.stepping import draw

GAME = """
class Door(State):
    position: Vec = Vec(1, 1)
    keys = 0

    @script
    def swing(self):
        yield

    @script
    def clear(self):
        yield

@picture(4, 4)
def dot(canvas, color):
    canvas.clear(color)

class Main(Scene):
    door: Door = Door()
    doors: Pool[Door] = Pool()
    shots: Swarm = Swarm()

    def enter(self, world):
        world.start(self.story(world))

    @script
    def story(self, world):
        yield
        {story}

    def draw(self, canvas):
        {draw}
"""


def game_with(folder, story="pass", draw="pass", options=""):
    return make_game(folder, GAME.format(story=story, draw=draw), options)


def report_of(folder, **lines):
    try:
        session = game_with(folder, **lines).start()
        session.step(ticks=2)
        draw(session.world)
    except Exception as error:
        return users_traceback(error)
    return ""


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('canvas.circle((1, 2), "red", 3)', "`radius` must be a number, not 'red'"),
        ('canvas.circle(self.door, 3, "red")', "`center` must be a point (x, y), not Door("),
        ('canvas.circle(1, 2, 3, "red")', "It takes (center, radius, color, *, width=,"),
        ('canvas.rect(((1, 2), (3, 4)), "red")', "`box` must be a box (x, y, width, height)"),
        ('canvas.polygon([1, 2, 3], "red")', "`points` must be a list of points"),
        ("canvas.circle([1, 2], np.float32(3), [9, 9, 9])", "tuple(...) round `color`"),
        ("canvas.swarm(self.doors)", "`swarm` must be a Swarm"),
        ("canvas.image(dot([9, 9, 9]), (1, 2))", "tuples in place of lists"),
        ('canvas.blit("a.png")', "image, key_name, line"),
    ],
)
def test_a_wrong_drawing_call_says_what_it_takes(tmp_path, line, advice):
    report = report_of(tmp_path, draw=line)
    assert advice in report
    assert line in report


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("self.dor = 1", "'door'?"),
        ("self.lives = 1", "declare it in class Main"),
        ("self.door.keys += 1", "A field needs a type"),
        ("self.door.position.x += 1", "Assign a new one"),
        ("self.doors.append(Door())", "It has add, along, clear"),
        ("self.doors.add(Door)", "Write Door(...)"),
        ("self.shots.emit(1, 2)", "`position` must be a point"),
        ("yield from self.door.swing", "Call it, with ()"),
        ("yield self.door.swing", "`yield from swing(...)`"),
        ("yield all_of([self.door.swing()])", "all_of(*scripts)"),
        ("yield first_of(self.door.swing)", "called script such as swing(...)"),
        ('world.audio.play("coin")', "Tone.named('coin')"),
        ('world.input.pressed("space")', "That key is bound to 'fire'"),
        ("Vec(1, 2) * Vec(3, 4)", "a.dot(b)"),
        ("world.bounds + Vec(3, 4)", "box.moved(offset)"),
    ],
)
def test_a_wrong_line_in_a_script_says_the_fix(tmp_path, line, advice):
    report = report_of(tmp_path, story=line)
    assert advice in report
    assert line in report


@pytest.mark.parametrize("line", ["len(3)", "(3).real_part", "world.push(Main)"])
def test_an_error_that_needs_no_hint_gets_none(tmp_path, line):
    assert "Error: " in report_of(tmp_path, story=line).splitlines()[-1]


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("def update(self, world):\n    yield wait(3)", "Main.update cannot yield"),
        ("@script\ndef enter(self, world):\n    yield", "Main.enter cannot yield"),
        ("def draw(self):\n    pass", r"def draw\(self, canvas\)"),
        ("leave: bool = False", "another name"),
        ("level: int", "Give Main.level a default"),
        ("@dataclasses.dataclass\nclass Part(State):\n    x: int = 0", "Remove @dataclass"),
    ],
)
def test_a_scene_that_could_not_run_is_refused_where_it_is_written(tmp_path, body, advice):
    with pytest.raises(Exception, match=advice):
        make_game(tmp_path, "class Main(Scene):\n" + textwrap.indent(body, "    "))


@pytest.mark.parametrize(
    "line", ["self.door.swing()", "wait(3)", "tween(self, 3)", "world.call(Main())"]
)
def test_a_dropped_script_is_warned_of_on_its_line(tmp_path, line):
    with pytest.warns(SyntaxWarning, match="does nothing by itself") as caught:
        warn_of_dropped_calls(game_with(tmp_path, story=line)._definition)
    (warning,) = caught
    (path,) = tmp_path.glob("*/*.py")
    assert path.read_text("utf-8").splitlines()[warning.lineno - 1].strip() == line


@pytest.mark.parametrize(
    "line",
    ["self.doors.clear()", "yield all_of(\n  self.door.swing(),\n  wait(3))", "'''\n  wait(3)'''"],
)
def test_a_line_that_only_looks_dropped_is_not(tmp_path, line):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        game_with(tmp_path, story=line).start().step(ticks=2)
    assert caught == []


def test_a_forgotten_script_decorator_is_warned_of_at_once(tmp_path):
    def plain():
        yield

    with pytest.warns(UserWarning, match="Put @script above .*plain"):
        game_with(tmp_path).start().world.start(plain())


def test_a_test_cannot_press_an_unknown_action(tmp_path):
    session = game_with(tmp_path).start()
    with pytest.raises(Exception, match="Did you mean 'fire'"):
        session.step(press("fier"))
    with pytest.raises(TypeError, match="ticks=60"):
        session.step(60)
    assert session.world.tick == 0


def test_a_key_code_is_not_a_binding(tmp_path):
    with pytest.raises(TypeError, match="by name"):
        game_with(tmp_path, options='actions={"jump": [32]}')


def test_near_misses_do_what_was_meant(tmp_path):
    session = game_with(tmp_path, story="yield from tween(self.door, 1, position=[3, 4])").start()
    world = session.world
    world.store["best"] = [np.int64(3), np.arange(2)]
    world.open("pause", choices="Retry")
    assert session.step(ticks=3)[-1].choices == ("Retry",)
    assert world.store["best"] == [3, [0, 1]]
    assert world.scene.door.position.length == 5


def test_grid_arithmetic():
    assert Vec(85, -5) // 40 == (2, -1)
    assert sum([Vec(1, 2), Vec(3, 4)]) == (4, 6)
    assert Vec(85, -5) % 40 == (5, 35)
    assert repr(round(Vec(1.6, 2.2))) == "Vec(x=2, y=2)"
    assert (np.float64(2) * Vec(3, 4)).length == 10
    assert (np.zeros((3, 2)) + Vec(3, 4)).tolist() == [[3, 4]] * 3
    box = Rect(1, 2, 3, 4)
    assert (box.left, box.top, box.size) == (1, 2, (3, 4))
    assert (2, 3) in box
    assert (4, 3) not in box


def test_a_loop_over_a_swarm_gives_the_living():
    swarm = Swarm()
    swarm.emit_many([1, 2, 3], 0)
    swarm.remove([1])
    assert [bullet.position.x for bullet in swarm] == [1, 3]
