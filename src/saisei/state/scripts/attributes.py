"""The attributes that a class which is not a `State` gives to every instance, read from its source.

Such a class declares no fields, so nothing else shows that a patch has added one.
"""

import ast
import inspect
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

from saisei.errors import ScriptError
from saisei.state.scripts.source import source_of


def mangled(name: str, owner: str) -> str:
    """Return the name that Python gives to an attribute written inside this class."""
    private = name.startswith("__") and not name.endswith("__") and owner.strip("_")
    return f"_{owner.lstrip('_')}{name}" if private else name


@lru_cache(maxsize=4096)
def always_set(kind: type) -> dict[str, Callable[[], Any] | None]:
    """Return what the constructors always assign, with a maker for each that gets a literal."""
    found: dict[str, Callable[[], Any] | None] = {}
    for base in reversed(kind.__mro__[:-1]):
        for method in ("__init__", "__post_init__"):
            for name, value in _assignments(vars(base).get(method)):
                found[name] = _maker(value)
    # What the class itself holds is a default or a property, and needs nothing from a save.
    held = {name: inspect.getattr_static(kind, name, found) for name in found}
    return {
        name: maker
        for name, maker in found.items()
        if held[name] is found or inspect.ismemberdescriptor(held[name])
    }


def _maker(value: ast.expr | None) -> Callable[[], Any] | None:
    if value is None:
        return None
    try:
        ast.literal_eval(value)
    except (ValueError, TypeError):
        return None
    return partial(ast.literal_eval, value)


def _assignments(method: Any) -> Iterator[tuple[str, ast.expr | None]]:
    if not inspect.isfunction(method) or not method.__code__.co_argcount:
        return
    code = method.__code__
    if code.co_filename != method.__globals__.get("__file__"):
        return  # generated, as a dataclass's is
    try:
        # A namespace of its own, since holding a source marks a module as one that files may name.
        known = method.__globals__ if "__saisei_sources__" in method.__globals__ else {}
        tree, owner = source_of(code.co_filename, known).find(code)
    except (ScriptError, SyntaxError):
        return
    if isinstance(tree, ast.FunctionDef):
        for statement in tree.body:
            if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
                for target in getattr(statement, "targets", None) or [statement.target]:  # type: ignore[union-attr]
                    for part in getattr(target, "elts", [target]):
                        match part:
                            case ast.Attribute(ast.Name(instance)) if (
                                instance == code.co_varnames[0]
                            ):
                                value = statement.value if part is target else None
                                yield mangled(part.attr, owner), value
