"""Gives a loaded swarm the columns that a patch added to its declaration."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from types import FunctionType
from typing import Any

import numpy as np

from saisei.errors import ScriptError
from saisei.state.base import State
from saisei.state.scripts.source import source_of

_KINDS = {"int": np.int64, "float": np.float64, "bool": np.bool_}


def declarations(objects: Iterable[Any]) -> dict[str, list[str]]:
    """Record what is declared now, so that a load adds only what is new."""
    kinds = (each for each in dict.fromkeys(map(type, objects)) if issubclass(each, State))
    return {
        f"{kind.__qualname__}.{name}": sorted(columns)
        for kind in kinds
        for name, columns in _declared(kind).items()
    }


def add(objects: Iterable[Any], former: dict[str, list[str]] | None) -> None:
    """Add the new columns, filled with zeros. A save of version 1 does not say which are new."""
    for each in objects:
        if isinstance(each, State):
            for name, columns in _declared(type(each)).items():
                table = getattr(each, name, None)
                if hasattr(type(table), "__add_columns__"):
                    old = (former or {}).get(f"{type(each).__qualname__}.{name}", ())
                    table.__add_columns__({n: kind for n, kind in columns.items() if n not in old})  # type: ignore[union-attr]


@lru_cache(maxsize=4096)
def _declared(kind: Any) -> dict[str, dict[str, Any]]:
    """Return the columns of each field's default, or of the one call that is assigned to it."""
    if kind.__module__.startswith("saisei.") and not kind.__module__.startswith("saisei.games."):
        return {}
    assigned: dict[str, list[dict[str, Any]]] = {}
    for name, columns in _assignments(kind):
        assigned.setdefault(name, []).append(columns)
    found = {name: each[0] for name, each in assigned.items() if len(each) == 1 and each[0]}
    for name, default in kind.__layout__.defaults.items():
        if hasattr(type(default), "__columns__"):
            found[name] = default.__columns__() | found.get(name, {})
    return found


def _assignments(kind: type) -> Iterator[tuple[str, dict[str, Any]]]:
    members = (each for base in kind.__mro__ for each in vars(base).values())
    for method in (getattr(each, "__wrapped__", each) for each in members):
        if isinstance(method, FunctionType) and _mentions_columns(method.__code__.co_consts):
            with suppress(ScriptError):
                tree, _ = source_of(method.__code__.co_filename, method.__globals__).find(
                    method.__code__
                )
                for node in ast.walk(tree):
                    match node:
                        case ast.Assign(
                            [ast.Attribute(ast.Name("self"), name)], ast.Call() as call
                        ):
                            for each in call.keywords:
                                if each.arg == "columns":
                                    yield name, _literal_columns(each.value, method.__globals__)


def _mentions_columns(constants: tuple[Any, ...]) -> bool:
    return any(type(each) is tuple and "columns" in each for each in constants)


def _literal_columns(node: ast.expr, namespace: dict[str, Any]) -> dict[str, Any]:
    if isinstance(node, ast.Name) and isinstance(namespace.get(node.id), dict):
        return dict(namespace[node.id])
    found: dict[str, Any] = {}
    for key, value in zip(getattr(node, "keys", ()), getattr(node, "values", ()), strict=True):
        word = (
            getattr(value, "attr", None)
            or getattr(value, "id", None)
            or getattr(value, "value", "")
        )
        if isinstance(key, ast.Constant) and isinstance(key.value, str):
            with suppress(TypeError):
                found[key.value] = np.dtype(_KINDS.get(word, word))
    return found
