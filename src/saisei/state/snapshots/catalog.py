"""The classes and functions that a game's files may name. Nothing here imports anything."""

import builtins
import collections
import dataclasses
import functools
import math
import operator
import os
import sys
from collections.abc import Callable, Iterator
from enum import Enum
from types import CodeType, FunctionType
from typing import Any, Literal, NamedTuple

import msgspec

from saisei.errors import ENGINE_FOLDER
from saisei.state.base import External, State, is_frozen
from saisei.state.scripts.alignment import relocate
from saisei.state.scripts.frames import Shape
from saisei.state.scripts.source import fingerprint, plain_name, source_of
from saisei.state.snapshots.families import CORE, SIMULATION, family_of, saved_family

Space = Literal["game", "saisei", "library", "python"]
Namespace = dict[str, Any]

CachedFunction: Any = type(functools.cache(abs))
_MATH = "floor ceil trunc sqrt fabs copysign hypot dist sin cos tan atan2 exp log radians degrees"
_OPERATORS = "add sub mul truediv floordiv mod neg lt le eq ne ge gt not_ and_ or_ xor"
_PYTHON: dict[str, Any] = {
    each.__name__: each  # type: ignore[attr-defined]
    for each in (
        *(bool, int, float, complex, str, tuple, list, dict, set, frozenset, object),
        *(abs, min, max, len, round, sorted, any, all, collections.deque, collections.Counter),
        *(sum, divmod, ord, chr),
        *(getattr(math, name) for name in _MATH.split()),
        *(getattr(operator, name) for name in _OPERATORS.split()),
        *(v for v in vars(builtins).values() if isinstance(v, type) and issubclass(v, Exception)),
    )
}


class Name(msgspec.Struct, array_like=True, frozen=True):
    """How a file refers to code."""

    space: Space
    module: str  # for the engine's code, its family
    qualified: str
    siblings: tuple[int, ...] = ()  # a hash for each function that shares the qualified name
    index: int = 0
    shape: Shape | None = None


class UnknownNameError(Exception):
    """The game has no such class or function, or it is not one that a file may name."""


def _no_assets(kind: type[External], name: str) -> External:
    raise UnknownNameError(f"the file {name!r}")


class Catalog:
    """Names a game's code for a save, and finds it again for a load."""

    def __init__(
        self, main: Namespace, open_external: Callable[[Any, str], External] = _no_assets
    ) -> None:
        self.main = main
        self.open_external = open_external
        self.folder = os.path.dirname(os.path.abspath(main.get("__file__") or "game")) + os.sep
        self.constants: dict[int, tuple[str, str]] | None = None  # see constants.py
        self.constant_homes: dict[str, Namespace] = {}
        self.unchanging: dict[tuple[str, str], Any] = {}  # the constants that hold no object
        self.outlined: dict[tuple[CodeType, str], Any] = {}  # see patches/outlines.py
        self._names: dict[Any, Name] = {}
        self.renamed: dict[str, type] = {}
        self._found: dict[Name, Any] = {}
        self._codes: dict[Name, tuple[CodeType, Namespace]] = {}

    def place(self, namespace: Namespace) -> tuple[Space, str]:
        """Say whose module this is. A game's modules are named from its own folder."""
        name, file = namespace.get("__name__", ""), namespace.get("__file__")
        if namespace is self.main:
            return "game", ""
        if isinstance(file, str) and file.startswith(self.folder):
            inner = file[len(self.folder) :]
            engine = file.startswith(ENGINE_FOLDER) and not self.folder.startswith(ENGINE_FOLDER)
            if not engine and "site-packages" not in inner:
                return "game", os.path.splitext(inner)[0].replace(os.sep, ".")
        return "saisei" if name.startswith("saisei.") else "library", name

    def _saved_place(self, namespace: Namespace) -> tuple[Space, str]:
        space, module = self.place(namespace)
        return space, family_of(module) if space == "saisei" else module

    def modules(self, space: Space) -> dict[str, Namespace]:
        """Return the loaded modules of one space."""
        spaces = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
        placed = ((self.place(each), each) for each in (*spaces, self.main))
        return {module: each for (found, module), each in placed if found == space}

    def name(self, thing: Any) -> Name:
        """Name a class, or a function that can be reached from its module by attribute."""
        if thing not in self._names:
            qualified = getattr(thing, "__qualname__", "")
            if _PYTHON.get(qualified) is thing:
                name = Name("python", "", qualified)
            else:
                module = getattr(thing, "__module__", None) or ""
                own = module == self.main.get("__name__")
                namespace = self.main if own else getattr(sys.modules.get(module), "__dict__", {})
                if isinstance(thing, type) and _attribute(namespace, qualified) is not thing:
                    qualified = _alias(namespace, thing)
                name = Name(*self._saved_place(namespace), qualified)
                reachable = isinstance(thing, type) or _attribute(namespace, qualified) is thing
                if "<locals>" in qualified and isinstance(thing, type):
                    reachable = issubclass(thing, State)  # no other could be found again
                if not reachable or not self._allowed(thing, namespace):
                    raise UnknownNameError(qualified)
            self._names[thing], self._found[name] = name, thing
        return self._names[thing]

    def find(self, name: Name) -> Any:
        """Return the class or function that `name` gave this name, even if it has moved since."""
        if name not in self._found:
            found = [_PYTHON.get(name.qualified)] if name.space == "python" else self._search(name)
            if len(found) != 1 or found[0] is None:
                raise UnknownNameError(name.qualified)
            self._found[name] = found[0]
        return self._found[name]

    def take_as(self, name: Name, kind: type) -> None:
        """Let a class stand for one that a file names, along with its scripts and closures."""
        self._found[name] = self.renamed[name.qualified] = kind

    def take_code_as(self, name: Name, code: CodeType, namespace: Namespace) -> None:
        """Let some code stand for what a file names."""
        self._codes[name] = code, namespace

    def homes(self, name: Name) -> list[Namespace]:
        """Return the modules in which what a file names is first looked for."""
        return [each for each in next(self._homes(name), []) if self._open(each)]

    def _search(self, name: Name) -> list[Any]:
        for namespaces in self._homes(name):
            found = [
                thing
                for namespace in namespaces
                for thing in _defined_in(namespace, name.qualified)
                if self._allowed(thing, namespace)
            ]
            if found:
                return found
        return []

    def _homes(self, name: Name) -> Iterator[list[Namespace]]:
        modules = self.modules(name.space)
        if name.space == "saisei":
            family = saved_family(name.module)
            members = [each for module, each in modules.items() if family_of(module) == family]
            # The simulation's come first: a renderer, say, may have a named tuple of the same name.
            yield [each for each in members if self._open(each)]
            yield members
        elif name.module in modules:
            yield [modules[name.module]]
        if name.space == "game":
            yield list(modules.values())

    def _allowed(self, thing: Any, namespace: Namespace) -> bool:
        space, module = self.place(namespace)
        if isinstance(thing, type):
            inert = issubclass(thing, Enum) or (
                issubclass(thing, tuple) and hasattr(thing, "_make")
            )
            if space == "game" or inert or issubclass(thing, State | External):
                return True
            if space == "saisei" and family_of(module) == CORE and is_frozen(thing):
                return True
            data = dataclasses.is_dataclass(thing) or issubclass(thing, Exception)
            return data and (module == "saisei.errors" or self._open(namespace))
        if not isinstance(thing, FunctionType | CachedFunction) or not self._open(namespace):
            return False
        # Outside the game and the simulation, a module's own functions may touch files.
        pure = space == "game" or module.startswith("saisei.sim.")
        return pure or "." in thing.__qualname__ or hasattr(thing, "__wrapped__")

    def _open(self, namespace: Namespace) -> bool:
        """Say whether a module is written for the simulation, so that a file may name its code."""
        space, module = self.place(namespace)
        if space == "library":
            return "__saisei_sources__" in namespace or any(
                isinstance(each, type) and issubclass(each, State) and each.__module__ == module
                for each in namespace.values()
            )
        if space == "saisei" and not module.startswith(SIMULATION):
            return family_of(module) == CORE and "__saisei_sources__" in namespace
        return True

    def name_code(self, code: CodeType, namespace: Namespace, shape: Shape | None) -> Name:
        """Name a script, lambda or nested function by what it says."""
        key = (code, code.co_filename, shape)
        if key not in self._names:
            qualified = plain_name(code)
            if not self._open(namespace):
                raise UnknownNameError(qualified)
            source = source_of(code.co_filename, namespace)
            trees = [source.find(each)[0] for each in source.codes.get(qualified, ())]
            index = trees.index(source.find(code)[0])
            name = Name(
                *self._saved_place(namespace), qualified, (*map(fingerprint, trees),), index, shape
            )
            self._names[key], self._codes[name] = name, (code, namespace)
        return self._names[key]

    def find_code(self, name: Name) -> tuple[CodeType, Namespace]:
        """Return the code that `name_code` gave this name, and its module's globals."""
        if name not in self._codes:
            self._codes[name] = self._search_code(name)
        return self._codes[name]

    def _search_code(self, name: Name) -> tuple[CodeType, Namespace]:
        if not name.shape and "<" not in name.qualified and name.space != "game":
            raise UnknownNameError(name.qualified)
        owner, dot, rest = name.qualified.partition(".")
        if owner in self.renamed:
            name = msgspec.structs.replace(
                name, qualified=self.renamed[owner].__qualname__ + dot + rest
            )
        for namespaces in self._homes(name):
            if name.space == "saisei" and owner != "<lambda>":
                # Parsing a whole family's source would be most of a load's time.
                namespaces = [each for each in namespaces if _is_home(each, owner)]
            found = [
                match
                for namespace in namespaces
                if namespace.get("__file__") and self._open(namespace)
                for match in _matching_code(name, namespace)
            ]
            found = [each for each in found if each.unchanged] or found
            if len(found) == 1:
                return found[0].code, found[0].namespace
        raise UnknownNameError(name.qualified)


class _Match(NamedTuple):
    code: CodeType
    namespace: Namespace
    unchanged: bool


def _is_home(namespace: Namespace, name: str) -> bool:
    """Say whether a module has this name, other than as a class or function that it imported."""
    thing = namespace.get(name)
    imported = isinstance(thing, type | FunctionType) and thing.__module__ != namespace["__name__"]
    return thing is not None and not imported


def _matching_code(name: Name, namespace: Namespace) -> Iterator[_Match]:
    source = source_of(namespace["__file__"], namespace)
    owner, dot, rest = name.qualified.partition(".")
    heirs = (each.__qualname__ + dot + rest for each in _defined_in(namespace, owner))
    codes = source.codes.get(name.qualified) or source.codes.get(next(heirs, ""), [])
    hashes = [fingerprint(source.find(code)[0]) for code in codes]
    old, everywhere = name.siblings, range(len(name.siblings))
    if old[name.index] in hashes:
        yield _Match(codes[hashes.index(old[name.index])], namespace, unchanged=True)
    elif codes:
        index = relocate(old, everywhere, name.index, hashes, range(len(hashes)))
        if index is not None:
            yield _Match(codes[index], namespace, unchanged=False)


def _attribute(namespace: Namespace, qualified: str) -> Any:
    first, *rest = qualified.split(".")
    thing = namespace.get(first)
    for part in rest:
        thing = vars(thing).get(part) if isinstance(thing, type) else None
    return thing.__func__ if isinstance(thing, staticmethod | classmethod) else thing


def _alias(namespace: Namespace, kind: type) -> str:
    """Name a class that its own name does not lead to, such as one that a function made."""
    for name, each in namespace.items():
        if each is kind:
            return name
    if _defined_in(namespace, kind.__qualname__) not in ([], [kind]):
        raise UnknownNameError(kind.__qualname__)  # a load would take its namesake for it
    return kind.__qualname__


def _defined_in(namespace: Namespace, qualified: str) -> list[Any]:
    """Return what this module itself defines under the name, now or by `formerly`."""
    module, thing = namespace.get("__name__"), _attribute(namespace, qualified)
    if isinstance(thing, type | FunctionType | CachedFunction) and thing.__module__ == module:
        return [thing]
    if "<locals>" in qualified:
        kinds = (each for each in _subclasses(State) if each.__module__ == module)
        return [each for each in kinds if each.__qualname__ == qualified][-1:]
    return [
        each
        for each in namespace.values()
        if isinstance(each, type) and issubclass(each, State) and each.__module__ == module
        if each.__layout__.formerly == qualified
    ]


def _subclasses(kind: Any) -> Iterator[type]:
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)
