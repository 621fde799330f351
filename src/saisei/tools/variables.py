"""What a game keeps outside its world: in modules, classes and functions."""

from collections.abc import Iterator
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from saisei.errors import SaveError
from saisei.game import Game
from saisei.state.checkpoints.checkpoint import is_settled
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.snapshot import checksum

_CODE = (type, ModuleType, FunctionType, MemberDescriptorType, property, staticmethod, classmethod)
_CONSTANTS: dict[str, tuple[Any, str]] = {}  # those that cannot change, with their hashes


def global_variables(catalog: Catalog) -> dict[str, Any]:
    """Return the data of the game's own modules, by name."""
    return {
        f"{module}.{name}".lstrip("."): value
        for module, namespace in sorted(catalog.modules("game").items())
        for name, value in _members(namespace, namespace.get("__name__"))
    }


def _members(namespace: Any, module: str | None, depth: int = 0) -> Iterator[tuple[str, Any]]:
    for name, value in list(namespace.items()):
        if name.startswith(("__", "_abc_")) or isinstance(value, Game):
            continue
        if not isinstance(value, _CODE):
            yield name, value
        elif getattr(value, "__module__", None) == module and depth < 2:
            inner = dict(vars(value))
            if isinstance(value, FunctionType):
                inner["defaults"] = value.__defaults__
            yield from ((f"{name}.{key}", each) for key, each in _members(inner, module, depth + 1))


def fingerprints(catalog: Catalog) -> dict[str, str]:
    """Hash each global variable."""
    return {name: _hash(name, value, catalog) for name, value in global_variables(catalog).items()}


def _hash(name: str, value: Any, catalog: Catalog) -> str:
    if name in _CONSTANTS and _CONSTANTS[name][0] is value:
        return _CONSTANTS[name][1]
    try:
        found = checksum(value, catalog)
    except SaveError:
        # One that cannot be saved goes by its text, if that is steady.
        return "" if " at 0x" in repr(value) else repr(value)
    if is_settled(value):
        _CONSTANTS[name] = value, found
    return found
