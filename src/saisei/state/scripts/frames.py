"""Reads a paused script's place and locals, and builds a script that carries on from them."""

import ast
import gc
from collections.abc import Iterator
from functools import cache
from types import CellType, FunctionType, GeneratorType
from typing import Any, NamedTuple

import msgspec

from saisei.state.scripts.alignment import outline
from saisei.state.scripts.program import START, Program

FINISHED = -2
NOTHING: Any = object()


class Shape(msgspec.Struct, array_like=True, frozen=True):
    """A script's statements as hashes. Version 1 kept no more, to find a place after an edit."""

    outline: tuple[int, ...]
    places: tuple[int, ...]  # each yield's index in the outline
    holds: tuple[tuple[str, ...], ...]
    landmarks: tuple[str, ...]
    names: tuple[str, ...]


@cache
def shape_of(program: Program) -> Shape:
    """Describe today's code."""
    entries = list(outline(program.tree.body))
    index_of = {node: index for index, (_, node) in enumerate(entries)}
    points = [program.points[number] for number in sorted(program.points)]
    places = tuple(index_of[point.statement] for point in points)
    landmarks = []
    for previous, place in zip((0, *places), places, strict=False):
        named = [name for _, node in entries[previous:place] if (name := landmark_in(node))]
        landmarks.append(named[-1] if named else "")
    return Shape(
        outline=tuple(token for token, _ in entries),
        places=places,
        holds=tuple(point.holds + ("from",) * point.delegates for point in points),
        landmarks=tuple(landmarks),
        names=(*program.values, *program.cells),
    )


def landmark_in(node: ast.AST | None) -> str:
    """Return the name in a statement that is `landmark("name")`, or ""."""
    match node:
        case ast.Expr(ast.Call(ast.Name("landmark") | ast.Attribute(attr="landmark"), [argument])):
            return str(getattr(argument, "value", ""))
    return ""


class Paused(NamedTuple):
    """A script's whole state."""

    point: int
    values: dict[str, Any]
    cells: dict[str, CellType]  # the locals that it shares with closures
    child: Any


class Frame:
    """What the resuming variant starts from. All but its cells may be set after it is made."""

    __slots__ = ("called", "cells", "child", "lost", "point", "values")

    def __init__(self, program: Program, point: int, cells: dict[str, CellType]) -> None:
        self.point = point
        self.cells = {name: cells[name] if name in cells else CellType() for name in program.cells}
        self.values: dict[str, Any] = {}
        self.child: Any = None
        self.called = False  # by another script, which will run it up to its yield
        self.lost: Any = None

    def take(self, values: dict[str, Any]) -> None:
        """Take the saved locals. One that is plain there may be a cell here."""
        self.values = values
        for name in self.cells.keys() & values.keys():
            self.cells[name].cell_contents = values.pop(name)

    def take_child(self) -> Any:
        """Hand over the script that this one had called."""
        child, self.child = self.child, None
        return child

    def lose(self, mark: Any) -> None:
        """Leave the script unstarted for good, with a mark that a walk through the state finds."""
        self.point, self.lost = START, mark


def generator_for(program: Program, frame: Frame) -> Any:
    """Make a script that will carry on from a frame, once `resume` has been called on it."""
    return program.bind(program.resuming_code, frame.cells)(frame)


def resume(generator: Any, frame: Frame) -> None:
    """Run a script up to its yield, unless the script that called it will do so."""
    if frame.point == FINISHED:
        generator.close()
    elif frame.point != START and not frame.called:
        next(generator)


def stand_in(lost: Any) -> Iterator[None]:
    """Holds the place of a called script that cannot be loaded, so the error can give its path."""
    yield


def lost_mark(generator: Any) -> Any:
    """Return what stands for a script that a load could not resume, or None."""
    held = generator.gi_frame.f_locals if generator.gi_frame else {}
    if generator.gi_code is stand_in.__code__:
        return held["lost"]
    return getattr(held.get("_saisei_frame"), "lost", None)


def read(generator: "GeneratorType[Any, Any, Any]", program: Program) -> Paused:
    """Return where a script rests, and what it holds."""
    if generator.gi_frame is None:
        return Paused(FINISHED, {}, {}, None)
    held = generator.gi_frame.f_locals
    if "_saisei_at" not in held:
        return _read_unstarted(generator, program, dict(held))
    point = held["_saisei_at"]
    values = {name: held[name] for name in program.held_at(point) if name in held}
    return Paused(point, values, cells_in(held.get("_saisei_cells")), generator.gi_yieldfrom)


def cells_in(function: Any) -> dict[str, CellType]:
    """Return a function's cells by name, without the runtime's."""
    if function is None:
        return {}
    pairs = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell for name, cell in sorted(pairs) if name != "_saisei"}


def _read_unstarted(generator: Any, program: Program, held: dict[str, Any]) -> Paused:
    """It has shared nothing of its own yet, so its only cells are those of the def around it."""
    # A frame gives its cells' values. Only the function that made it gives the cells themselves.
    makers = (each for each in gc.get_referents(generator) if type(each) is FunctionType)
    cells = cells_in(next(each for each in makers if each.__code__ is generator.gi_code))
    free = {name: cells[name] for name in sorted(program.original.co_freevars) if name in cells}
    if frame := held.get("_saisei_frame"):
        held = frame.values | {name: contents(cell) for name, cell in frame.cells.items()}
    names = sorted({*program.values, *program.cells} - free.keys())
    values = {name: held[name] for name in names if held.get(name, NOTHING) is not NOTHING}
    return Paused(START, values, free, None)


def contents(cell: CellType) -> Any:
    """Return a cell's value, or NOTHING if its variable is unbound."""
    try:
        return cell.cell_contents
    except ValueError:
        return NOTHING
