"""The codec for closures."""

from collections.abc import Sequence
from operator import attrgetter
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple

from saisei.errors import LoadError, ScriptError
from saisei.state.scripts import frames
from saisei.state.scripts.program import program_for, program_of
from saisei.state.scripts.source import source_of
from saisei.state.snapshots.catalog import UnknownNameError
from saisei.state.snapshots.columns import (
    FIELDS,
    Codec,
    Reading,
    UnsavableError,
    Writing,
)

_LABELS = attrgetter("__name__", "__qualname__", "__doc__")


def name_code(writer: Writing, code: CodeType, namespace: dict[str, Any], culprit: Any) -> int:
    """Put a script, a lambda or a nested function in the snapshot's table of names."""
    program = program_of(code)
    shape = frames.shape_of(program) if program else None
    try:
        original = program.original if program else code
        return writer.name(writer.catalog.name_code(original, namespace, shape))
    except (UnknownNameError, ScriptError, ValueError):
        advice = "Only functions written in the game's own .py files can be saved."
        raise UnsavableError(culprit, advice) from None


class Mutable(NamedTuple):
    """The parts of a function that can be assigned."""

    defaults: tuple[Any, ...] | None
    keywords: tuple[tuple[str, Any], ...]
    labels: tuple[Any, ...]
    attributes: tuple[tuple[str, Any], ...]


def mutable_parts(function: FunctionType) -> Mutable:
    """Read a function as it is now."""
    attributes = vars(function)
    if attributes and program_of(function.__code__):
        # @script's link to the def that it rewrote
        attributes = {name: each for name, each in attributes.items() if name != "__wrapped__"}
    keywords = tuple((function.__kwdefaults__ or {}).items())
    return Mutable(function.__defaults__, keywords, _LABELS(function), tuple(attributes.items()))


def set_parts(function: FunctionType, parts: Mutable) -> None:
    """Undo `mutable_parts`."""
    function.__defaults__, function.__kwdefaults__ = parts.defaults, dict(parts.keywords) or None
    if parts.labels:
        function.__name__, function.__qualname__, function.__doc__ = parts.labels
    kept = {name: each for name, each in vars(function).items() if name == "__wrapped__"}
    vars(function).clear()
    vars(function).update(kept, **dict(parts.attributes))


def _details(function: FunctionType, parts: Mutable) -> tuple[Any, ...] | None:
    """Return what was set on a function, as `functools.wraps` does."""
    plain = FunctionType(function.__code__, {}, None, None, function.__closure__)
    labels = () if parts.labels == _LABELS(plain) else parts.labels
    return (labels, parts.attributes) if labels or parts.attributes else None


def _write_functions(writer: Writing, functions: list[Any]) -> tuple[list[Any], list[int]]:
    numbers, cells = [], []
    for each in functions:
        numbers.append(name_code(writer, each.__code__, each.__globals__, each))
        named = dict(zip(each.__code__.co_freevars, each.__closure__ or (), strict=True))
        named.pop("_saisei", None)
        cells.append(tuple(sorted(named.items())))
    parts = [writer.moment.read(each, mutable_parts) for each in functions]
    columns = [writer.column(cells), writer.column([each[:2] for each in parts])]
    writer.details(lambda: [*map(_details, functions, parts)])
    return numbers, columns


def _make_function(reader: Reading, number: int, cells: dict[str, CellType]) -> Any:
    name = reader.names[number]
    try:
        code, namespace, renamed = reader.patching.find_function(reader.catalog, name, number)
    except UnknownNameError:
        return reader.missing(
            f"the function {name.qualified} cannot be found with certainty. Bring it back as it "
            "was; a def with a name of its own outlives any edit"
        )
    cells = {renamed.get(key, key): cell for key, cell in cells.items()}
    if lacking := set(code.co_freevars) - cells.keys():
        return reader.missing(f"{name.qualified} now uses {min(lacking)!r}, which the save lacks")
    if name.shape:
        program = program_for(code, namespace)
        return program.bind(program.code, cells)
    return FunctionType(code, namespace, None, None, tuple(map(cells.get, code.co_freevars)))  # type: ignore[arg-type]


def _read_functions(reader: Reading, numbers: Any, parts: Sequence[int]) -> list[Any]:
    details = reader.details
    rows = zip(numbers, reader.column(parts[0]), strict=True)
    made = [_make_function(reader, number, dict(cells)) for number, cells in rows]

    def fill() -> None:
        checked: set[int] = set()
        extras = [None] * len(made) if details is None else reader.column(details)
        saved = zip(made, numbers, reader.column(parts[1]), extras, strict=True)
        for each, number, (defaults, keywords), extra in saved:
            if isinstance(each, FunctionType):
                set_parts(each, Mutable(defaults, keywords, *(extra or ((), ()))))
                if number not in checked:
                    checked.add(number)
                    _check_defaults(each)

    reader.later(FIELDS, fill)
    return made


def _check_defaults(function: FunctionType) -> None:
    """Defaults are saved by position, so an edit to their number would shift them."""
    code, namespace = function.__code__, function.__globals__
    program = program_of(code)
    given = (program.tree if program else source_of(code.co_filename, namespace).find(code)[0]).args
    saved = len(function.__defaults__ or ()), len(function.__kwdefaults__ or ())
    if saved != (len(given.defaults), sum(map(bool, given.kw_defaults))):
        raise LoadError(
            f"the function {code.co_qualname} no longer has the defaults that were saved. Undo "
            "that edit; a def at the top level or in a class outlives any edit"
        )


FUNCTION = Codec("function", _write_functions, _read_functions, rank=1)
