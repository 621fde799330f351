"""Reads source files for what they import, without running them."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from saisei.errors import BadInputError


class Uses(NamedTuple):
    """Of `from a import b`, `modules` has both "a" and "a.b", since b may be a module."""

    modules: frozenset[str]


def module_name(file: Path, root: Path) -> str:
    """Return the name under which a file is imported from `root`."""
    return ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


def module_file(name: str, root: Path) -> Path | None:
    """Return the file under `root` that holds a module, if there is one."""
    path = root.joinpath(*name.split("."))
    candidates = path / "__init__.py", path.with_name(f"{path.name}.py")
    return next((each for each in candidates if each.is_file()), None)


@cache
def uses(file: Path, root: Path) -> Uses:
    """Look everywhere in a file, except under `if TYPE_CHECKING`."""
    try:
        tree = ast.parse(file.read_bytes(), file)
    except (SyntaxError, ValueError) as error:
        message = f"{file} is not valid Python ({error}). Fix it, or add --exclude {file.name}"
        raise BadInputError(message) from None
    package = file.relative_to(root).parent.parts
    modules: set[str] = set()
    for node in _running(tree):
        if isinstance(node, ast.Import):
            modules.update(each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) + 1 - node.level] if node.level else ()
            parts = [*above, *([node.module] if node.module else [])]
            taken = [each.name for each in node.names if each.name != "*"]
            modules.update(".".join([*parts, each]) for each in taken)
            modules.add(".".join(parts))
    return Uses(frozenset(modules - {""}))


def uses_of_package(name: str) -> Uses:
    """Return all that an installed package, or a lone module, uses."""
    specification = find_spec(name)
    assert specification
    folders = [*map(Path, specification.submodule_search_locations or ())]
    files = [(file, folder.parent) for folder in folders for file in folder.rglob("*.py")]
    if not folders and (file := Path(specification.origin or "")).suffix == ".py":
        files = [(file, file.parent)]
    return joined(uses(file, root) for file, root in files)


def joined(several: Iterable[Uses]) -> Uses:
    """Return what any of them uses."""
    return Uses(frozenset().union(*(each.modules for each in several)))


def _running(tree: ast.AST) -> Iterator[ast.AST]:
    nodes = [tree]
    for node in nodes:
        yield node
        if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
            nodes += node.orelse
        else:
            nodes += ast.iter_child_nodes(node)
