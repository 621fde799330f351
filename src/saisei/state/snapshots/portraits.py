"""Reads all that an instance holds, at one moment."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any, NamedTuple

from saisei.state.base import State
from saisei.state.caches import Cache
from saisei.state.scripts.attributes import mangled

_CHAINING = ("__cause__", "__context__", "__suppress_context__")  # a cause sets the last


class Portrait(NamedTuple):
    """An instance. Its `fields` are as its class shows them, and the rest as they are stored."""

    fields: dict[str, Any]
    attributes: dict[str, Any]  # a copy of its `__dict__`
    namespace: dict[str, Any] | None  # that dict itself
    links: dict[str, Any]  # an exception's cause, and its values that are kept in C


def is_regular(kind: Any) -> bool:
    """Say whether a class is a `State` that is nothing but its declared fields."""
    is_state = issubclass(kind, State)
    return is_state and kind.__getstate__ is State.__getstate__ and not kind.__dictoffset__


@lru_cache(maxsize=4096)
def slots_of(kind: Any) -> tuple[str, ...]:
    """Return the names of a class's slots, and its bases'."""
    found: list[str] = []
    for base in kind.__mro__:
        names = vars(base).get("__slots__", ())
        found += (mangled(n, base.__name__) for n in ([names] if type(names) is str else names))
    return tuple(name for name in found if name not in ("__dict__", "__weakref__"))


@lru_cache(maxsize=4096)
def descriptors_of(kind: type) -> dict[str, Any]:
    """Return the members that stand between an instance and what it stores, such as properties."""
    members = {name: each for base in reversed(kind.__mro__) for name, each in vars(base).items()}
    plain = (MemberDescriptorType, GetSetDescriptorType, Cache)
    return {
        name: each
        for name, each in members.items()
        if hasattr(type(each), "__set__") and not isinstance(each, plain)
    }


def tables_of(kind: type) -> list[tuple[str, Mapping[Any, Any]]]:
    """List the tables in which a class's descriptors may keep a value for each instance."""
    return [
        (name, table)
        for name, descriptor in descriptors_of(kind).items()
        for table in getattr(descriptor, "__dict__", {}).values()
        if isinstance(table, Mapping)
    ]


def fields_of(instance: Any) -> dict[str, Any]:
    """Return what a checksum covers of an instance."""
    if isinstance(instance, State):
        return instance.__getstate__()
    held = (*getattr(instance, "__dict__", ()), *slots_of(instance.__class__))
    names = [name for name in held if not name.startswith("__")]
    names += ["args"] * isinstance(instance, BaseException)
    return {name: getattr(instance, name) for name in names if hasattr(instance, name)}


def stored_attributes(namespace: Mapping[str, Any]) -> dict[str, Any]:
    """Copy a `__dict__`, without caches and what Python itself puts there."""
    return {
        name: value
        for name, value in namespace.items()
        if not (name.startswith("__") and name.endswith("__")) or name == "__notes__"
    }


def _links(error: BaseException) -> Iterator[tuple[str, Any]]:
    for base in type(error).__mro__[:-2]:
        if base.__module__ == "builtins":
            for name, member in vars(base).items():
                if type(member) is MemberDescriptorType and getattr(error, name) is not None:
                    yield name, getattr(error, name)
    for name in _CHAINING:
        yield name, getattr(error, name)


def portrait_of(instance: Any) -> Portrait:
    """Read an instance as it is now."""
    namespace = vars(instance) if type(instance).__dictoffset__ else None
    links = dict(_links(instance)) if isinstance(instance, BaseException) else {}
    return Portrait(fields_of(instance), stored_attributes(namespace or {}), namespace, links)
