"""Reads a paused script's place and locals, and builds a script that carries on from them."""

import ast
from collections.abc import Iterator
from functools import cache
from types import CellType, GeneratorType
from typing import Any, NamedTuple

import msgspec

from saisei.state.scripts import scopes
from saisei.state.scripts.alignment import outline, relocate
from saisei.state.scripts.program import RESTART, START, Program

FINISHED = -2
NOTHING: Any = object()


class Shape(msgspec.Struct, array_like=True, frozen=True):
    """What a save records of a script's code, so as to find its place after an edit."""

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
        named = [name for _, node in entries[previous:place] if (name := _landmark(node))]
        landmarks.append(named[-1] if named else "")
    return Shape(
        outline=tuple(token for token, _ in entries),
        places=places,
        holds=tuple(point.holds + ("from",) * point.delegates for point in points),
        landmarks=tuple(landmarks),
        names=(*program.values, *program.cells),
    )


def _landmark(node: ast.AST | None) -> str:
    match node:
        case ast.Expr(ast.Call(ast.Name("landmark") | ast.Attribute(attr="landmark"), [argument])):
            return str(getattr(argument, "value", ""))
    return ""


class Paused(NamedTuple):
    """A script's whole state. A shared local appears as its cell."""

    point: int
    values: dict[str, Any]
    child: Any


class Frame:
    """What the resuming variant starts from. Its values may be filled in after it is made."""

    def __init__(self, program: Program, point: int, cells: dict[str, CellType]) -> None:
        self.point = point
        self.cells = {name: cells.get(name, CellType()) for name in program.cells}
        self.values: dict[str, Any] = {}
        self.child: Any = None
        self.called = False
        self.program = program
        self.needs: frozenset[str] = frozenset()

    def fill(self, cells: dict[str, CellType], values: dict[str, Any], child: Any) -> None:
        """Take the saved locals. An edit may have turned a plain one into a cell, or back."""
        for name, cell in cells.items():
            if name not in self.cells and contents(cell) is not NOTHING:
                self.values[name] = cell.cell_contents
        self.values.update(values)
        for name in self.cells.keys() & self.values.keys():
            self.cells[name].cell_contents = self.values.pop(name)
        held = {name for name, cell in self.cells.items() if contents(cell) is not NOTHING}
        for name in sorted(self.needs - held - self.values.keys()):
            try:
                value = ast.literal_eval(_only_value(self.program.tree, name))
            except ValueError:
                if not self.program.restarts:
                    raise _lacking(name) from None
                self.point = RESTART
                return
            if name in self.cells:
                self.cells[name].cell_contents = value
            else:
                self.values[name] = value
        if isinstance(child, GeneratorType) and child.gi_frame:
            child.gi_frame.f_locals["_saisei_frame"].called = True
            self.child = child
        elif child is not None:
            self.child = stand_in(child)

    def take_child(self) -> Any:
        """Hand over the script that this one had called."""
        child, self.child = self.child, None
        return child


def stand_in(lost: Any) -> Iterator[None]:
    """Holds the place of a called script that cannot be loaded, so the error can give its path."""
    yield


def read(generator: "GeneratorType[Any, Any, Any]", program: Program) -> Paused:
    """Return where a script rests, and what it holds."""
    if generator.gi_frame is None:
        return Paused(FINISHED, {}, None)
    held = dict(generator.gi_frame.f_locals)
    if "_saisei_at" not in held:
        # Not started, so it has shared nothing yet. Its own free variables go by value.
        if frame := held.get("_saisei_frame"):
            held = frame.values | {name: contents(cell) for name, cell in frame.cells.items()}
        names = sorted({*program.values, *program.cells})
        return Paused(
            START, {n: held[n] for n in names if held.get(n, NOTHING) is not NOTHING}, None
        )
    point = held["_saisei_at"]
    values = {name: held[name] for name in program.values if name in held}
    if exposer := held.get("_saisei_cells"):
        values.update(zip(exposer.__code__.co_freevars, exposer.__closure__, strict=True))
    if point > START:
        for index in range(len(program.points[point].holds)):
            values[f"_saisei_{index}"] = held[f"_saisei_{index}"]
    return Paused(point, values, generator.gi_yieldfrom)


def contents(cell: CellType) -> Any:
    """Return a cell's value, or NOTHING if its variable is unbound."""
    try:
        return cell.cell_contents
    except ValueError:
        return NOTHING


class LostPlaceError(Exception):
    """An edit left no certain place at which to resume."""


@cache
def find_point(program: Program, old: Shape, point: int) -> tuple[int, dict[str, Any]]:
    """Return the saved yield's number in today's code, and values for the locals that are new."""
    new = shape_of(program)
    try:
        if point > START and old != new:
            point = _match(old, point, new)
        return point, {} if point == FINISHED else _new_locals(program, old, point)
    except LostPlaceError:
        if program.restarts:
            return RESTART, _new_locals(program, old, RESTART)
        raise


@cache
def needed_locals(program: Program, old: Shape, point: int) -> frozenset[str]:
    """Return what an edited script counts on holding at a yield. Its old self may not have."""
    if point <= START or old == shape_of(program):
        return frozenset()
    tree, statement = program.tree, program.points[point].statement
    names = scopes.set_before(tree.body, statement) & {*program.values, *program.cells}
    return frozenset(name for name in names if scopes.needed_after(tree, statement, name))


def _match(old: Shape, point: int, new: Shape) -> int:
    name = old.landmarks[point - 1]
    if name and new.landmarks.count(name) == 1:
        found = new.landmarks.index(name)
    else:
        place = relocate(old.outline, old.places, old.places[point - 1], new.outline, new.places)
        if place not in new.places:
            raise LostPlaceError("the yield at which it rested cannot be found with certainty")
        found = new.places.index(place)
    if old.holds[point - 1] != new.holds[found]:
        raise LostPlaceError("the for, with or except statements around its yield have changed")
    return found + 1


def _new_locals(program: Program, old: Shape, point: int) -> dict[str, Any]:
    tree, given = program.tree, {}
    for name in sorted({*program.values, *program.cells} - {*old.names, "__class__"}):
        if point > START:
            if not scopes.needed_after(tree, program.points[point].statement, name):
                continue
        elif name not in program.parameters:
            continue
        try:
            given[name] = ast.literal_eval(_only_value(tree, name))
        except ValueError:
            raise _lacking(name) from None
    return given


def _lacking(name: str) -> LostPlaceError:
    return LostPlaceError(f"it now needs {name!r}, which the save does not hold")


def _only_value(tree: ast.FunctionDef, name: str) -> ast.expr:
    """Return a new parameter's default, or the one expression ever assigned to a new local."""
    given = tree.args
    defaults = [
        *zip(reversed(given.posonlyargs + given.args), reversed(given.defaults), strict=False),
        *zip(given.kwonlyargs, given.kw_defaults, strict=True),
    ]
    values = [default for each, default in defaults if each.arg == name and default]
    for node in tree.body:
        if isinstance(node, ast.Assign) and [*map(ast.unparse, node.targets)] == [name]:
            values.append(node.value)
    if len(values) != 1 or [*scopes.parameters(tree), *scopes.bindings(*tree.body)].count(name) > 1:
        raise ValueError(name)
    return values[0]
