"""Writes docs/api.md from the public names, their signatures and their docstrings."""

import importlib
import inspect
import pkgutil
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import saisei.kits
from saisei import State

MODULES = [
    "saisei",
    "saisei.testing",
    "saisei.tipjar",
    *(each.name for each in pkgutil.iter_modules(saisei.kits.__path__, "saisei.kits.")),
]
_EMPTY = inspect.Parameter.empty
# Games are given these, so how one is made is no part of the promise.
_MADE_BY_THE_ENGINE = {
    *("Audio", "Bullet", "Canvas", "Handle", "Hits", "Input", "Layers", "Library", "RichText"),
    *("Session", "Store", "Task", "World"),
}


class Entry(NamedTuple):
    """A public name. One that cannot be called has no parameters."""

    name: str
    parameters: list[inspect.Parameter] | None
    summary: str


def _summary(thing: Any) -> str:
    text = vars(thing).get("__doc__") if isinstance(thing, type) else inspect.getdoc(thing)
    first = " ".join((text or "").split("\n\n")[0].split())
    return "" if re.match(r"\w+\(.*\)$|Alias for field", first) else first


def _parameters(thing: Any) -> list[inspect.Parameter]:
    if isinstance(thing, type) and thing.__init__ is State.__init__:  # type: ignore[misc]
        layout = thing.__layout__  # type: ignore[attr-defined]
        return [
            inspect.Parameter(
                n, inspect.Parameter.KEYWORD_ONLY, default=layout.defaults.get(n, _EMPTY)
            )
            for n in layout.names
            if n[0] != "_"
        ]
    if isinstance(thing, type) and issubclass(thing, BaseException):
        return []
    if isinstance(thing, type) and not issubclass(thing, tuple):
        thing = thing.__init__ if thing.__init__ is not object.__init__ else lambda: None  # type: ignore[misc]
    found = inspect.signature(thing).parameters.values()
    return [each for each in found if each.name not in ("self", "cls") and each.name[0] != "_"]


def _members(owner: str, kind: type, public: set[int]) -> Iterator[Entry]:
    seen = set()
    told_elsewhere = {b for each in kind.__mro__[1:] if id(each) in public for b in each.__mro__}
    for base in kind.__mro__:
        if not base.__module__.startswith("saisei") or base in told_elsewhere:
            continue
        for name, member in (
            dict.fromkeys(inspect.get_annotations(base)) | dict(vars(base))
        ).items():
            if name[0] != "_" and name not in seen:
                seen.add(name)
                if inspect.isroutine(member) and callable(getattr(kind, name)):
                    member = getattr(kind, name)
                    yield Entry(f"{owner}.{name}", _parameters(member), _summary(member))
                else:
                    described = isinstance(member, property | cached_property)
                    yield Entry(f"{owner}.{name}", None, _summary(member) if described else "")


def entries(module_name: str) -> Iterator[Entry]:
    """Yield a module's public names, each class followed by its own members."""
    modules = [importlib.import_module(each) for each in MODULES]
    public = {id(getattr(module, name)) for module in modules for name in module.__all__}
    module = importlib.import_module(module_name)
    for name in sorted(module.__all__, key=str.casefold):
        thing = getattr(module, name)
        if isinstance(thing, ModuleType):
            yield Entry(name, None, _summary(thing))
            for inner, function in vars(thing).items():
                if inspect.isfunction(function) and inner[0] != "_":
                    yield Entry(f"{name}.{inner}", _parameters(function), _summary(function))
        elif isinstance(thing, type) or inspect.isroutine(thing):
            given = module_name == "saisei" and name in _MADE_BY_THE_ENGINE
            yield Entry(name, None if given else _parameters(thing), _summary(thing))
            yield from _members(name, thing, public) if isinstance(thing, type) else ()
        else:
            yield Entry(name, None, "")


def _spelt(entry: Entry) -> str:
    if entry.parameters is None:
        return entry.name
    plain = [
        each.replace(annotation=_EMPTY, default=_brief(each.default)) for each in entry.parameters
    ]
    return f"{entry.name}{inspect.Signature(plain)}".replace("Ellipsis", "...")


def _brief(default: Any) -> Any:
    return (
        default
        if default is _EMPTY or (len(repr(default)) < 24 and "<" not in repr(default))
        else ...
    )


def page() -> str:
    """Return the whole API as Markdown."""
    lines = [
        "# The whole API",
        "",
        "Every public name, written by `python docs/make_api.py`. `help()` says more of each.",
    ]
    for module in MODULES:
        lines += ["", f"## `{module}`", ""]
        groups: dict[str, list[Entry]] = {}
        for entry in entries(module):
            groups.setdefault(entry.name.partition(".")[0], []).append(entry)
        for head, *members in groups.values():
            lines.append(f"- **`{_spelt(head)}`** {head.summary}".rstrip())
            given = {each.name for each in head.parameters or ()}
            members = [each._replace(name=each.name.partition(".")[2]) for each in members]
            bare = [each for each in members if each.parameters is None and not each.summary]
            if fields := [f"`{each.name}`" for each in bare if each.name not in given]:
                lines.append(f"  - {', '.join(fields)}")
            lines += [f"  - `{_spelt(e)}` {e.summary}".rstrip() for e in members if e not in bare]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("api.md").write_text(page(), "utf-8")
