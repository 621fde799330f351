"""Keeps a restored game's ties to the module-level tables that it shares objects with.

After `self.wave = WAVES[0]`, a load would give `self.wave` a copy, and `self.wave is WAVES[0]`
would turn false. So a snapshot notes which of its objects belong to which constant. If that
constant is unchanged at the load, its own objects are used; if not, the saved copies are.
"""

from collections.abc import Iterator
from enum import Enum
from types import ModuleType
from typing import Any

from saisei.errors import SaveError
from saisei.state.base import State
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.columns import Constant, UnsavableError
from saisei.state.snapshots.writer import Writer


def _candidates(namespace: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in list(namespace.items()):
        if isinstance(value, type):
            if value.__module__ == namespace.get("__name__"):
                yield from ((f"{name}.{key}", each) for key, each in _class_constants(value))
        elif not name.startswith("__") and not isinstance(value, ModuleType):
            yield name, value


def _class_constants(kind: type) -> Iterator[tuple[str, Any]]:
    if issubclass(kind, Enum):
        yield from ((name, member.value) for name, member in kind.__members__.items())
        return
    for name, value in vars(kind).items():
        if not hasattr(value, "__get__") and (name.isupper() or not name.startswith("_")):
            yield name, value


def _identities(writer: Writer) -> dict[int, int]:
    identities = writer.identities.numbers
    return writer.numbers | identities if identities else writer.numbers


def _written(catalog: Catalog, value: Any) -> Writer | None:
    try:
        return Writer(catalog, value)
    except (UnsavableError, SaveError):
        return None


def _survey(catalog: Catalog) -> dict[int, tuple[str, str]]:
    owners: dict[int, tuple[str, str]] = {}
    for module, namespace in sorted(catalog.modules("game").items()):
        for name, value in _candidates(namespace):
            writer = _written(catalog, value)
            if not writer:
                continue
            # A lower-case name that holds a State is a variable, such as a test's own world.
            if name.rpartition(".")[2].isupper() or not any(
                isinstance(each, State) for each in writer.objects
            ):
                owners = dict.fromkeys(_identities(writer), (module, name)) | owners
                catalog.constant_homes[module] = namespace
    return owners


def _current(catalog: Catalog, module: str, name: str) -> Writer | None:
    if catalog.constants is None:
        catalog.constants = _survey(catalog)
    found = dict(_candidates(catalog.constant_homes.get(module, {})))
    return _written(catalog, found[name]) if name in found else None


def shared_constants(writer: Writer) -> list[Constant]:
    """Describe the constants that the written state shares objects with."""
    catalog = writer.catalog
    if catalog.constants is None:
        catalog.constants = _survey(catalog)
    numbers = _identities(writer)
    shared = catalog.constants.keys() & numbers.keys()
    described = []
    for module, name in sorted({catalog.constants[each] for each in shared}):
        if constant := _current(catalog, module, name):
            inner = _identities(constant)
            links = sorted((numbers[each], inner[each]) for each in inner.keys() & numbers.keys())
            described.append(Constant(module, name, constant.checksum(), links))
    return described


def unchanged_objects(catalog: Catalog, constants: list[Constant]) -> dict[int, Any]:
    """Return the live objects that stand for a snapshot's, by their number in the snapshot."""
    found = {}
    for saved in {(each.module, each.name): each for each in constants}.values():
        constant = _current(catalog, saved.module, saved.name)
        if constant and constant.checksum() == saved.checksum:
            held = dict(enumerate(constant.objects)) | constant.identities.records
            # Equal constants may share their records differently, and so number fewer of them.
            found.update({number: held[inner] for number, inner in saved.links if inner in held})
    return found
