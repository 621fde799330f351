"""`Plugin`: the factories that an installed package offers."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

Factory = TypeVar("Factory", bound=Callable[..., Any])


class Entry(NamedTuple):
    """One factory, and where it asks to stand among those of its kind."""

    kind: str
    name: str
    factory: Callable[..., Any] | None = None  # None for the host's own
    section: str | None = None
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    plugin: str = "saisei"


class Plugin:
    """Name one in the entry point group "saisei.plugins". The entry point's name is the plugin's.

    The host uses the kinds "effects", "games", "commands" and "menu". Any other kind is for
    `world.create`.
    """

    def __init__(self) -> None:
        self._entries: list[Entry] = []

    def add(
        self,
        kind: str,
        name: str,
        *,
        section: str | None = None,
        before: str | Sequence[str] = (),
        after: str | Sequence[str] = (),
    ) -> Callable[[Factory], Factory]:
        """Return a decorator that registers a class or a function under a name.

        `before` and `after` name sections or other entries. With neither, it goes at the end of
        `section`.
        """

        def register(factory: Factory) -> Factory:
            if not callable(factory):
                raise TypeError(f"The factory for {name!r} must be a class or a function.")
            self._entries.append(Entry(kind, name, factory, section, _names(before), _names(after)))
            return factory

        return register


def _names(anchors: str | Sequence[str]) -> tuple[str, ...]:
    return (anchors,) if isinstance(anchors, str) else tuple(anchors)
