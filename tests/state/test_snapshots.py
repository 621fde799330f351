import collections
import dataclasses
import enum
import fractions
import functools
import operator
import threading
import typing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from saisei import Rect, SaveError, ScriptError, State, Vec, script
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.snapshot import checksum, restore, snapshot

CATALOG = Catalog(globals())


class Suit(enum.Enum):
    HEART = 1
    SPADE = 2


class Keys(enum.Flag):
    RED = 1
    BLUE = 2


class Pair(typing.NamedTuple):
    left: typing.Any
    right: int = 0


@dataclasses.dataclass
class Mutable:
    value: typing.Any


@dataclasses.dataclass(frozen=True, slots=True)
class Frozen:
    value: typing.Any


class Node(State):
    value: typing.Any = None
    items: list = []

    def double(self):
        return self.value * 2

    @script
    def count(self):
        yield "base"


class Heir(Node):
    __secret: int = 3

    @script
    def count(self):
        yield from super().count()
        yield self.__secret


def triple(number):
    return number * 3


def copied(value):
    return restore(snapshot(value, CATALOG).data, CATALOG)


atoms = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(-(2**200), 2**200)
    | st.floats(allow_nan=False)
    | st.text()
    | st.binary()
    | st.sampled_from([Suit.HEART, Keys.RED | Keys.BLUE, Node, triple, int, range(2, 9, 3), 2j])
    | st.builds(Vec, st.floats(allow_nan=False), st.integers())
    | st.fractions()
)
hashables = st.recursive(
    atoms,
    lambda inner: st.tuples(inner, inner) | st.builds(Frozen, inner) | st.builds(Pair, inner),
    max_leaves=4,
)
values = st.recursive(
    hashables,
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(hashables, inner)
        | st.builds(Mutable, inner)
        | st.builds(collections.deque, st.lists(inner), st.just(9))
        | st.builds(collections.OrderedDict, st.dictionaries(st.text(), inner))
    ),
    max_leaves=12,
)


@given(values)
def test_everyday_values_come_back_alike(value):
    assert repr(copied(value)) == repr(value)


@given(st.lists(hashables, unique=True))
def test_a_sets_order_does_not_reach_the_checksum(members):
    assert copied(set(members)) == set(members)
    assert checksum(set(members), CATALOG) == checksum(set(reversed(members)), CATALOG)


@given(st.lists(st.lists(st.integers(0, 7), max_size=4), min_size=8, max_size=8))
def test_sharing_and_cycles_survive(links):
    nodes = [Node(value=index) for index in range(8)]
    for node, targets in zip(nodes, links, strict=True):
        node.items = [(nodes[each], nodes[each].items) for each in targets]
    again = copied(nodes)
    for node, targets in zip(again, links, strict=True):
        assert [again.index(each) for each, _ in node.items] == targets
    assert checksum(again, CATALOG) == checksum(nodes, CATALOG)


def test_values_that_python_calls_equal_have_other_checksums():
    values = [0, 0.0, -0.0, False, "0", b"0", (0,), [0], {0}, Vec(0, 0), (0, 0), Rect(0, 0, 0, 0)]
    values += [fractions.Fraction(0), np.float64(0), np.zeros(1), np.zeros(1, np.int64)]
    assert len({checksum(each, CATALOG) for each in values}) == len(values)


def test_arrays_and_views():
    grid = np.arange(12, dtype=">i4").reshape(3, 4).astype("i4")
    table = np.array([(1, 2.5)], [("kind", "u1"), ("speed", "f8")])
    again, column, records, turned, empty = copied(
        [grid, grid[:, 1], table, grid.T.copy("F"), grid[:0]]
    )
    column[:] = -1
    assert again[:, 1].tolist() == [-1] * 3 and grid[0, 1] == 1
    assert records.dtype == table.dtype and records[0]["speed"] == 2.5
    assert np.array_equal(turned, grid.T) and empty.shape == (0, 4)


def test_functions_and_methods():
    node, count = Node(value=4), 0

    def bump(by=1):
        nonlocal count
        count += by
        return count

    saved = [node, node.double, node.items.append, bump, lambda: count]
    saved += [functools.partial(operator.mul, 5), collections.defaultdict(list)]
    node, double, append, bump, peek, times, lists = copied(saved)
    node.value = 5
    append(1)
    bump()
    assert (double(), node.items, peek(), count, times(2), lists[0]) == (10, [1], 1, 0, 10, [])


def test_super_and_private_names_in_a_script():
    running = Heir().count()
    assert next(running) == "base"
    assert next(copied(running)) == 3


def test_a_long_chain_needs_no_recursion():
    head = None
    for _ in range(3000):
        head = Node(value=head)
    assert checksum(copied(head), CATALOG) == checksum(head, CATALOG)


def test_fields():
    one, other = Node(), Node()
    one.items.append(1)
    assert other.items == []
    with pytest.raises(AttributeError, match="valeu"):
        one.valeu = 1
    with pytest.raises(TypeError, match="Did you mean 'value'"):
        Node(valeu=1)


def plain_generator():
    yield


@script
def over_a_set():
    for member in {1, 2}:
        yield member + 1


def started(generator):
    next(generator)
    return generator


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (lambda: {"lock": threading.Lock()}, r"Node\.items\[0\]\.value\['lock'\] cannot"),
        (lambda: (n for n in range(3)), r"Node\.items\[0\]\.value cannot.*Make it a list"),
        (plain_generator, "Put @script above"),
        (lambda: started(over_a_set()), r"value\.over_a_set\(\)\.<for member>.*sorted"),
        (lambda: np.array([None]), "array of objects"),
    ],
)
def test_what_cannot_be_saved_is_named_by_its_path(value, message):
    with pytest.raises(SaveError, match=message):
        snapshot(Node(items=[Node(value=value())]), CATALOG)


def test_a_yield_that_could_not_resume_fails_at_decoration():
    with pytest.raises(ScriptError, match=r"test_snapshots\.py, line \d+.*statement of its own"):

        @script
        def in_an_expression():
            print((yield))

    with pytest.raises(ScriptError, match="inside finally"):

        @script
        def in_finally():
            try:
                yield
            finally:
                yield
