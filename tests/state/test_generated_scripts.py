"""A script restored at every yield must do what Python's own generator does."""

import contextlib
import gc
import itertools
import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import load_module

from saisei.state.checkpoints.checkpoint import Checkpoint
from saisei.state.scripts.runtime import close_script
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.snapshot import restore, snapshot

PROGRAM = """
import itertools
from saisei import State, script

class Box(State):
    log: list = []
    total: int = 0

class Door(State):
    box: Box
    swallows: bool

    def __enter__(self):
        self.box.log.append("enter")
        return 4

    def __exit__(self, kind, error, traceback):
        self.box.log.append(("exit", kind and kind.__name__))
        return self.swallows and kind is ValueError

{decorator}
def inner(box, a):
    b, items, table = 2, [3, 1], dict(x=1, y=2)
{inner}
    return a + b

{decorator}
def outer(box):
    a, b, items, table = 1, 2, [5, 6, 7], dict(x=1, y=2)
    peek = lambda: a * 2
    def bump():
        nonlocal a
        a += 1
{outer}
    box.log.append((a, b, items, table, peek()))
    return b
"""
NUMBERS = st.sampled_from(
    ["a", "b", "a + b", "a % 3", "len(items)", "box.total", "table['x']", "2"]
)
TESTS = st.sampled_from(["a % 2", "b > a", "box.total % 3", "len(box.log) % 2", "(b := b + 1) % 2"])
HEADERS = st.sampled_from(
    [
        "for a in range(2):",
        "for a in range(0):",
        "for b in items:",
        "for a, b in enumerate(items, 1):",
        "for a, b in zip(items, reversed(range(2))):",
        "for b in reversed(items):",
        "for key, b in table.items():",
        "for b in table.values():",
        "for key in table:",
        "for a, (key, b) in enumerate(reversed(table.items())):",
        "for key in 'ab':",
        "for a, b in zip(range(3), itertools.cycle([4, 5])):",
        "for a, b in zip(itertools.count(3), sorted({9, 8})):",
    ]
)


def indented(*lines):
    return textwrap.indent("\n".join(lines), "    ")


@st.composite
def block(draw, depth, top, in_loop=False, may_yield=True):
    count = draw(st.integers(1, 3))
    return indented(*(draw(statement(depth, top, in_loop, may_yield)) for _ in range(count)))


@st.composite
def statement(draw, depth, top, in_loop, may_yield):
    n, test = draw(NUMBERS), draw(TESTS)
    simple = [
        f"box.log.append({n})",
        f"a = ({n}) % 7 + 1",
        f"table['y'] = {n}",
        "items[:] = [a, b]",
    ]
    simple += ["bump()", "box.log.append(peek())"] * top
    if not may_yield:
        return draw(st.sampled_from(simple))
    simple += [f"if {test}: raise ValueError({n})", f"if {test}: return {n}"]
    simple += [f"if {test}: break", f"if {test}: continue"] * in_loop
    pauses = ["yield", f"yield {n}", f"b = yield {n}", "a += yield", "box.total -= yield a"]
    pauses += ["table['x'] += yield", "b: int = yield", f"if {test}: return (yield {n})"]
    pauses += [f"b = yield from inner(box, {n})", "a += yield from inner(box, b)"] * top
    kinds = ["simple", "pause", "pause"] + ["if", "for", "while", "try", "with", "match"] * bool(
        depth
    )
    kind = draw(st.sampled_from(kinds))

    def body(loop=in_loop, pausing=True):
        return draw(block(depth - 1, top, loop, pausing))

    def perhaps(keyword, **options):
        return f"\n{keyword}:\n{body(**options)}" if draw(st.booleans()) else ""

    match kind:
        case "simple" | "pause":
            return draw(st.sampled_from(simple if kind == "simple" else pauses))
        case "if":
            return f"if {test}:\n{body()}" + perhaps(f"elif {draw(TESTS)}") + perhaps("else")
        case "for":
            return f"{draw(HEADERS)}\n{body(True)}" + perhaps("else")
        case "while":
            turn = f"turn{depth}"
            return f"{turn} = 0\nwhile ({turn} := {turn} + 1) < 3:\n{body(True)}" + perhaps("else")
        case "try":
            name = f"error{depth}"
            handler = f"except ValueError as {name}:\n{body()}\n    box.log.append({name}.args)"
            handler += draw(st.sampled_from(["", "\n    raise"]))
            return (
                f"try:\n{body()}\n{handler}" + perhaps("else") + perhaps("finally", pausing=False)
            )
        case "with":
            return f"with Door(box=box, swallows={draw(st.booleans())}) as b:\n{body()}"
    cases = (f"case 1:\n{body()}", f"case int(b) if b % 2:\n{body()}")
    return f"match {n}:\n{indented(*cases)}"


def trace(module, stop, between=lambda pair: pair, close=lambda script: script.close()):
    box = module["Box"]()
    pair, seen = (box, module["outer"](box)), []
    try:
        for turn in range(stop):
            pair = between(pair)
            seen.append(pair[1].send(turn or None))
        pair = between(pair)
        close(pair[1])
    except (StopIteration, ValueError) as ending:
        seen.append((type(ending), ending.args))
    return seen, pair[0].log, pair[0].total


numbers = itertools.count()


@settings(max_examples=250)
@given(block(2, top=False), block(3, top=True), st.integers(0, 40))
def test_restoring_at_every_yield_changes_nothing(tmp_path, inner, outer, stop):
    modules = []
    for decorator in ("", "@script"):
        path = tmp_path / f"program{next(numbers)}.py"
        bodies = {"inner": inner + "\n    yield", "outer": outer + "\n    yield"}
        path.write_text(PROGRAM.format(decorator=decorator, **bodies))
        modules.append(load_module(path))
    plain, rewritten = modules
    catalog = Catalog(rewritten)

    def through_a_snapshot(pair):
        saved = snapshot(pair, catalog)
        restored = restore(saved.data, catalog)
        assert snapshot(restored, catalog) == saved
        return restored

    expected = trace(plain, stop)
    assert trace(rewritten, stop, close=close_script) == expected
    found = trace(rewritten, stop, through_a_snapshot, close_script)
    gc.collect(0)  # the scripts that were replaced must not run their finally blocks
    assert found == expected

    def through_a_checkpoint(pair):
        saved, checkpoint = snapshot(pair, catalog), Checkpoint(holder := [*pair], catalog)
        with contextlib.suppress(StopIteration, ValueError):
            for turn in range(3):
                pair[1].send(turn + 1 if pair[1].gi_suspended else None)
        checkpoint.restore()
        assert holder[0] is pair[0] and snapshot(tuple(holder), catalog) == saved
        return tuple(holder)

    found = trace(rewritten, stop, through_a_checkpoint, close_script)
    gc.collect(0)
    assert found == expected
