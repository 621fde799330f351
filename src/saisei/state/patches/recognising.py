"""Recognises code that was renamed: a function by what it says, and a class by its fields."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress

from saisei.errors import ScriptError
from saisei.state.base import State
from saisei.state.patches.outlines import Outline, outline_of
from saisei.state.scripts.attributes import always_set
from saisei.state.scripts.source import source_of
from saisei.state.snapshots.catalog import Catalog, Name


def recognise_code(catalog: Catalog, name: Name, outline: Outline) -> bool:
    """If one function in its file says what the saved one did, let it stand for that."""
    if name.space != "game" or not outline.statements:
        return False
    wanted, found = [each.line for each in outline.statements], []
    for namespace in catalog.homes(name):
        source = source_of(namespace["__file__"], namespace)
        for qualified, codes in source.codes.items():
            if qualified.count("<") != name.qualified.count("<"):
                continue
            for code in codes:
                with suppress(ScriptError):
                    statements = outline_of(code, namespace, catalog).statements
                    if [each.line for each in statements] == wanted:
                        found.append((code, namespace))
    if len(found) == 1:
        catalog.take_code_as(name, *found[0])
    return len(found) == 1


def recognise_class(catalog: Catalog, names: list[Name], name: Name, fields: Sequence[str]) -> None:
    """If one class that the save does not name has most of these fields, take it for `name`."""
    known = {each.qualified for each in names}
    scores = {
        kind: _likeness(kind, set(fields))
        for namespace in catalog.modules("game").values()
        for kind in namespace.values()
        if isinstance(kind, type) and kind.__module__ == namespace.get("__name__")
        if kind.__qualname__ not in known
    }
    best = [kind for kind, score in scores.items() if 0.5 <= score == max(scores.values())]
    if len(best) == 1:
        catalog.take_as(name, best[0])


def _likeness(kind: type, saved: set[str]) -> float:
    if issubclass(kind, State):
        fields = set(kind.__layout__.names)
    elif dataclasses.is_dataclass(kind):
        fields = {each.name for each in dataclasses.fields(kind)}
    else:
        fields = set(getattr(kind, "_fields", None) or always_set(kind))  # type: ignore[arg-type]
    return len(fields & saved) / len(fields | saved) if fields or saved else issubclass(kind, State)
