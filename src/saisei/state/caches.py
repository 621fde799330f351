"""`rebuilt`: a field that is never saved, and is made again when it is next read."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")
CACHE_PREFIX = "__rebuilt_"


class Cache(Generic[Value]):
    """Keeps its value in a hidden attribute, which snapshots pass over."""

    def __init__(self, make: Callable[[Any], Value]) -> None:
        self.make = make
        self.__doc__ = make.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.attribute = hidden_name(name)

    def __get__(self, instance: Any, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        try:
            return object.__getattribute__(instance, self.attribute)  # type: ignore[no-any-return]
        except AttributeError:
            pass
        self.__set__(instance, value := self.make(instance))
        return value

    def __set__(self, instance: Any, value: Value) -> None:
        object.__setattr__(instance, self.attribute, value)

    def __delete__(self, instance: Any) -> None:
        with suppress(AttributeError):
            object.__delattr__(instance, self.attribute)


def hidden_name(name: str) -> str:
    """Return the attribute that holds a cache's value. Its ending keeps Python from mangling it."""
    return f"{CACHE_PREFIX}{name}__"


def rebuilt(make: Callable[[Any], Value]) -> Cache[Value]:
    """Make a method a cache: a field that is never saved, and may hold anything.

    The method runs when the field is first read, and again after a load, a rewind or a `del`.
    """
    return Cache(make)
