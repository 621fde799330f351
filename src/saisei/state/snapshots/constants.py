"""Keeps a restored game's ties to the module-level tables that it shares objects with.

After `self.wave = WAVES[0]`, a load would give `self.wave` a copy, and `self.wave is WAVES[0]`
would turn false. So a snapshot notes which of its objects belong to which constant. If that
constant is unchanged at the load, its own objects are used; if not, the saved copies are.
"""

from collections.abc import Iterator
from enum import EnumType
from types import FunctionType, ModuleType
from typing import Any

from saisei.errors import SaveError
from saisei.state.base import State, StateType
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.columns import Constant, UnsavableError
from saisei.state.snapshots.writer import Writer, with_body

_DEEPEST = 4  # of classes within classes, and of tables that cannot be saved whole
_LONGEST = 10_000  # such a table
_ATOMS = {type(None), bool, int, float, str}


def _candidates(namespace: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    module = namespace.get("__name__")
    for name, value in list(namespace.items()):
        if not name.startswith("__") and not isinstance(value, ModuleType):
            yield from _within(name, value, module, 0)


def _within(path: str, value: Any, module: str | None, depth: int) -> Iterator[tuple[str, Any]]:
    """Yield a constant, or those that a class or a function of this module holds."""
    value = (
        getattr(value, "__func__", value) if type(value) in (staticmethod, classmethod) else value
    )
    if not isinstance(value, type | FunctionType):
        if not (depth and hasattr(value, "__get__")):
            yield path, value
    elif value.__module__ == module and depth < _DEEPEST:
        for name, each in _members(value):
            yield from _within(f"{path}.{name}", each, module, depth + 1)


def _members(owner: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(owner, FunctionType):
        defaults = dict(enumerate(owner.__defaults__ or ())) | (owner.__kwdefaults__ or {})
        yield from ((f"DEFAULT_{key}".upper(), each) for key, each in defaults.items())
    if isinstance(owner, EnumType):
        members: Any = owner.__members__
        for name, member in members.items():
            yield name, member.value
            own = ((key, each) for key, each in vars(member).items() if key[-1] != "_")
            yield from ((f"{name}.{key}".upper(), each) for key, each in own)
        return
    if isinstance(owner, StateType):
        yield from ((name, each) for name, each in owner.__layout__.shared)
    for name, each in list(vars(owner).items()):
        if name == "__init__" or not name.startswith(("__", "_abc_", "_field")):
            yield name, each


def _savable_parts(
    catalog: Catalog, path: str, value: Any, depth: int = 0
) -> Iterator[tuple[str, Writer]]:
    """Yield a constant as it would be saved, or failing that each part of it that can be."""
    if type(value) in _ATOMS:
        return
    if writer := _written(catalog, value):
        yield path, writer
    elif depth < _DEEPEST and isinstance(value, dict | list | tuple) and len(value) <= _LONGEST:
        parts = list(value.values() if isinstance(value, dict) else value)  # a cache may grow
        for place, each in enumerate(parts):
            yield from _savable_parts(catalog, f"{path}[{place}]", each, depth + 1)


def _identities(writer: Writer) -> dict[int, int]:
    identities = writer.identities.numbers
    return writer.numbers | identities if identities else writer.numbers


def _written(catalog: Catalog, value: Any) -> Writer | None:
    try:
        return with_body(catalog, value)
    except (UnsavableError, SaveError):
        return None


def survey(catalog: Catalog) -> dict[int, tuple[str, str]]:
    """Return the constant that each object belongs to, by id. It is worked out once."""
    if catalog.constants is not None:
        return catalog.constants
    owners: dict[int, tuple[str, str]] = {}
    for module, namespace in sorted(catalog.modules("game").items()):
        for name, value in _candidates(namespace):
            for path, writer in _savable_parts(catalog, name, value):
                # A lower-case name that holds a State is a variable, such as a test's own world.
                holds_states = any(isinstance(each, State) for each in writer.objects)
                if holds_states and not name.rpartition(".")[2].isupper():
                    continue
                for key in _identities(writer):
                    owners.setdefault(key, (module, path))
                catalog.constant_homes[module] = namespace
                if not writer.objects:
                    catalog.unchanging[module, path] = writer
    catalog.constants = owners
    return owners


def _current(catalog: Catalog, module: str, path: str) -> Writer | None:
    """Return a constant as it would be saved now."""
    survey(catalog)
    name, *places = path.replace("]", "").split("[")
    namespace, top = catalog.constant_homes.get(module, {}), name.partition(".")[0]
    part = {key: namespace[key] for key in ("__name__", top) if key in namespace}
    value = next((each for found, each in _candidates(part) if found == name), None)
    try:
        for place in map(int, places):
            value = [*value.values()][place] if isinstance(value, dict) else value[place]  # type: ignore[index]
    except (LookupError, TypeError):
        return None
    known = catalog.unchanging.get((module, path))
    return known if known and known.root is value else _written(catalog, value)


def shared_constants(writer: Writer) -> list[Constant]:
    """Describe the constants that the written state shares objects with."""
    catalog = writer.catalog
    owners, numbers = survey(catalog), _identities(writer)
    shared = owners.keys() & numbers.keys()
    described = []
    for module, name in sorted({owners[each] for each in shared}):
        if constant := _current(catalog, module, name):
            inner = _identities(constant)
            links = sorted((numbers[each], inner[each]) for each in inner.keys() & numbers.keys())
            described.append(Constant(module, name, constant.checksum, links))
    return described


def unchanged_objects(catalog: Catalog, constants: list[Constant]) -> dict[int, Any]:
    """Return the live objects that stand for a snapshot's, by their number in the snapshot."""
    found = {}
    for saved in {(each.module, each.name): each for each in constants}.values():
        constant = _current(catalog, saved.module, saved.name)
        if constant and constant.checksum == saved.checksum:
            held = dict(enumerate(constant.objects)) | constant.identities.records
            # Equal constants may share their records differently, and so number fewer of them.
            found.update({number: held[inner] for number, inner in saved.links if inner in held})
    return found
