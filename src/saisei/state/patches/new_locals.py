"""Gives an edited script the locals that its save lacks, where their values are certain."""

import ast
from functools import cache
from typing import Any

from saisei.state.patches.crossings import LostPlaceError
from saisei.state.scripts import scopes
from saisei.state.scripts.program import START, Program
from saisei.state.scripts.source import source_of


@cache
def needed_at(program: Program, point: int) -> frozenset[str]:
    """Return the names that a script may read, before it sets them, when it carries on."""
    names = {*program.values, *program.cells} - {"__class__"}
    if point <= START:
        return frozenset(names & {*program.parameters, *program.original.co_freevars})
    tree, statement = program.tree, program.points[point].statement
    return frozenset(name for name in names if scopes.needed_after(tree, statement, name))


@cache
def certainly_set(program: Program, point: int) -> frozenset[str]:
    """Return the names that it counts on holding. Its former self may not have set them yet."""
    if point <= START:
        return needed_at(program, point)
    names = scopes.set_before(program.tree.body, program.points[point].statement)
    return needed_at(program, point) & {*names, *program.parameters}


def lacking(name: str) -> LostPlaceError:
    """Return the error for a local that cannot be filled in."""
    return LostPlaceError(f"it now needs {name!r}, which the save does not hold")


def value_for(program: Program, name: str, *, dropped: bool) -> Any:
    """Return a new local's only literal, or a new parameter's default that no call overrides.

    `dropped` is true if a saved parameter has no heir, since this one may be that one.
    """
    tree = program.tree
    if name in program.parameters:
        values = [] if dropped or _may_be_passed(program, name) else _defaults(tree, name)
    else:
        plain = (node for node in tree.body if isinstance(node, ast.Assign))
        values = [node.value for node in plain if [*map(ast.unparse, node.targets)] == [name]]
    times_set = [*scopes.parameters(tree), *scopes.bindings(*tree.body)].count(name)
    if len(values) != 1 or times_set > 1 or _is_shared(tree, name):
        raise lacking(name)
    try:
        value = ast.literal_eval(values[0])
    except ValueError:
        raise lacking(name) from None
    if _can_change(value) and _may_be_changed(tree, name):
        raise lacking(name)
    return value


def _defaults(tree: ast.FunctionDef, name: str) -> list[ast.expr]:
    given = tree.args
    pairs = [
        *zip(reversed(given.posonlyargs + given.args), reversed(given.defaults), strict=False),
        *zip(given.kwonlyargs, given.kw_defaults, strict=True),
    ]
    return [default for each, default in pairs if each.arg == name and default]


def _may_be_passed(program: Program, name: str) -> bool:
    given = program.tree.args
    positional = [each.arg for each in given.posonlyargs + given.args][bool(program.owner) :]
    for node in ast.walk(source_of(program.original.co_filename, program.namespace).tree):
        function = node.func if isinstance(node, ast.Call) else None
        if getattr(function, "attr", getattr(function, "id", "")) == program.tree.name:
            assert isinstance(node, ast.Call)
            by_name = any(each.arg in (name, None) for each in node.keywords)
            unpacked = any(isinstance(each, ast.Starred) for each in node.args)
            if by_name or unpacked or name in positional[: len(node.args)]:
                return True
    return False


def _is_shared(tree: ast.FunctionDef, name: str) -> bool:
    return any(isinstance(node, ast.Nonlocal) and name in node.names for node in ast.walk(tree))


def _can_change(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_can_change, value))
    return isinstance(value, list | dict | set)


def _may_be_changed(tree: ast.FunctionDef, name: str) -> bool:
    """A list is as it was written only if the script does no more than index it or loop over it."""
    harmless = set()
    for node in ast.walk(tree):
        match node:
            case ast.For(iter=each) | ast.Subscript(each, ctx=ast.Load()) | ast.Assign([each]):
                harmless.add(each)
    uses = (node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == name)
    return not harmless.issuperset(uses)
