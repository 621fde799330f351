"""Ordinary ways to write a class come back whole in a fresh import, or are refused."""

import dataclasses
import sys

import msgspec
import numpy as np
import pytest
from support.games import make_game

from saisei import LoadError, SaveError, State
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.columns import Packed
from saisei.state.snapshots.snapshot import checksum, restore, snapshot

CATALOG = Catalog(globals())
GAME = """
import math, operator, types
{top}
class Main(Scene):
    seen: typing.Any = None

    def enter(self, world):
        world.start(self.run())

    @script
    def run(self):
        yield
        {before}
        yield
        self.seen = {after}
"""


def across_a_load(folder, top, before, after, *edits):
    text = GAME.format(top=top, before=before, after=after)
    old = make_game(folder, text).start()
    old.step()
    old.save(folder / "old.save")
    for edit in edits:
        text = text.replace(*edit)
    new = make_game(folder, text).start()
    new.load(folder / "old.save")
    new.step()
    return new.world.scene.seen


CARD = "@dataclasses.dataclass(frozen=True)\nclass Card:\n rank: int\n"
PLAIN = "class Hero:\n def __init__(self):\n  self.hp = 1\n"
FLAG = "class Keys(enum.Flag):\n RED = enum.auto()\n BLUE = enum.auto()\n"
FACTORY = "def make(n):\n class Foe(State):\n  hp: int = 0\n  level = n\n return Foe\n"


@pytest.mark.parametrize(
    ("top", "before", "after"),
    [
        (CARD + "ACE = Card(1)", "a = ACE; b = Card(1)", "a is ACE and b is not ACE"),
        (CARD, "a = Card(1); hand = [Card(1), a]", "hand[1] is a and hand[0] is not a"),
        (CARD + " def __post_init__(s): object.__setattr__(s, 'n', 2)", "a = Card(1)", "a.n == 2"),
        (PLAIN + "class Cast:\n lead = Hero()", "a = Cast.lead", "a is Cast.lead"),
        (PLAIN + "class Cast(enum.Enum):\n A = Hero()", "a = Cast.A.value", "a is Cast.A.value"),
        (PLAIN, "a = Hero(); del a.hp", "not hasattr(a, 'hp')"),
        ("class A:\n __slots__ = '__n'", "a = A(); a._A__n = 2", "a._A__n == 2"),
        ("class A:\n hp: int = 3\nclass B(A, State): pass", "a = B(); a.hp -= 1", "a.hp == 2"),
        (FACTORY + "A, B = make(1), make(2)", "a = A(), B()", "a[0].level < a[1].level"),
        ("A = type('Goblin', (State,), {})", "a = A()", "type(a) is A"),
        ("A = collections.namedtuple('Point', 'x')", "a = A(1)", "type(a) is A"),
        (
            PLAIN + " def __hash__(s): return s.hp\nclass Bag(State):\n held: frozenset",
            "a = Hero(); b = [Bag(held=frozenset([a]))]",
            "a in b[0].held",
        ),
        ("", "a = types.SimpleNamespace(n=[1])", "a.n == [1]"),
        ("@functools.cache\ndef f(): pass", "a = f, wait, math.sin, operator.lt", "a[0] is f"),
    ],
)
def test_it_comes_back_whole(tmp_path, top, before, after):
    assert across_a_load(tmp_path, top, before, after) is True


@pytest.mark.parametrize(
    ("top", "before", "after", "edit"),
    [
        (PLAIN, "a = Hero()", "a.bag == []", ("hp = 1", "hp = 1; self.bag = []")),
        (
            PLAIN,
            "a = Hero()",
            "a.hp == 1",
            ("class Hero:", "class Old: pass\nHero = Old\nclass K:"),
        ),
        (FLAG, "a = Keys.BLUE", "a is Keys.BLUE", (" RED", " NEW = enum.auto()\n RED")),
    ],
)
def test_it_survives_a_patch(tmp_path, top, before, after, edit):
    assert across_a_load(tmp_path, top, before, after, edit) is True


@pytest.mark.parametrize(
    ("top", "before", "edit", "message"),
    [
        (PLAIN, "a = Hero()", ("hp = 1", "hp = 1; self.at = Vec(0, 0)"), "Hero.at.*class body"),
        (PLAIN + " def go(s): pass", "a = Hero().go", ("go", "walk"), "Hero no longer.*method go"),
        ("", "a = lambda: 1", ("lambda:", "lambda n=2:"), "no longer has the defaults"),
    ],
)
def test_a_patch_that_would_crash_later_is_refused(tmp_path, top, before, edit, message):
    with pytest.raises(LoadError, match=message):
        across_a_load(tmp_path, top, before, "a", edit)


def test_a_local_that_is_now_set_before_the_yield_is_not_left_unbound(tmp_path):
    edits = ("a = 1", "a = 1; n = len('x')"), ("(n := 2)", "n")
    with pytest.raises(LoadError, match=r"Main\.run has changed.*needs 'n'"):
        across_a_load(tmp_path, "", "a = 1", "(n := 2)", *edits)
    restart = ("@script", "@script(restart=True)")
    assert across_a_load(tmp_path, "", "a = 1", "(n := 2)", *edits, restart) is None


def test_a_class_that_a_load_would_mistake_for_its_namesake_is_not_saved(tmp_path):
    with pytest.raises(SaveError, match="top level"):
        across_a_load(tmp_path, FACTORY + "FOES = [make(1), make(2)]", "a = FOES[0]()", "a")


def test_mixins_cannot_lose_a_value():
    class Health:
        hp = 3

    class Hero(State, Health):
        name: str = ""

    class Mover(State):
        speed: int = 0

    with pytest.raises(AttributeError, match="no field 'hp'"):
        Hero().hp = 2
    with pytest.raises(TypeError, match="plain classes"):
        type("Both", (Hero, Mover), {})


def test_a_view_of_an_array_in_fortrans_order():
    grid = np.arange(6).reshape(2, 3).T + 1
    again, row = restore(snapshot([grid, grid[1]], CATALOG).data, CATALOG)
    row[1] = 0
    assert again.tolist() == [[1, 4], [2, 0], [3, 6]]


@dataclasses.dataclass(frozen=True)
class Box:
    inside: object


def test_how_records_are_shared_reaches_no_checksum_and_cannot_unfold_a_file():
    box = Box(1)
    assert checksum([box, box], CATALOG) == checksum([box, Box(1)], CATALOG)
    boxes = [Box((1, 2, 3)), Box(())]
    packed = msgspec.msgpack.decode(snapshot(boxes, CATALOG).data, type=Packed)
    packed.identities = {column: [-1, -1] for column in packed.identities}
    assert restore(msgspec.msgpack.encode(packed), CATALOG) == boxes


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14")
def test_a_mixin_may_name_a_class_that_comes_later(tmp_path):
    body = """
    class Chasing:
        prey: Main | None = None
    class Main(Chasing, Scene):
        pass
    """
    assert make_game(tmp_path, body).start().world.scene.prey is None
