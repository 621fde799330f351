"""Codecs for closures and for paused scripts."""

from collections.abc import Sequence
from types import CellType, CodeType, FunctionType, GeneratorType
from typing import Any

from saisei.errors import LoadError, ScriptError
from saisei.state.base import State
from saisei.state.scripts import frames
from saisei.state.scripts.program import START, program_for, program_of
from saisei.state.scripts.source import source_of
from saisei.state.snapshots.catalog import UnknownNameError
from saisei.state.snapshots.columns import (
    FIELDS,
    HASHED,
    SCRIPTS,
    Codec,
    Reading,
    UnsavableError,
    Writing,
    flatten,
    unflatten,
)


def _name_code(writer: Writing, code: CodeType, namespace: dict[str, Any], culprit: Any) -> int:
    program = program_of(code)
    shape = frames.shape_of(program) if program else None
    try:
        original = program.original if program else code
        return writer.name(writer.catalog.name_code(original, namespace, shape))
    except (UnknownNameError, ScriptError, ValueError):
        advice = "Only functions written in the game's own .py files can be saved."
        raise UnsavableError(culprit, advice) from None


def _write_functions(writer: Writing, functions: list[Any]) -> tuple[list[Any], list[int]]:
    numbers, cells, defaults = [], [], []
    for each in functions:
        numbers.append(_name_code(writer, each.__code__, each.__globals__, each))
        named = dict(zip(each.__code__.co_freevars, each.__closure__ or (), strict=True))
        named.pop("_saisei", None)
        cells.append(tuple(sorted(named.items())))
        defaults.append((each.__defaults__, tuple((each.__kwdefaults__ or {}).items())))
    return numbers, [writer.column(cells), writer.column(defaults)]


def _make_function(reader: Reading, number: int, cells: dict[str, CellType]) -> Any:
    name = reader.names[number]
    try:
        code, namespace = reader.catalog.find_code(name)
    except UnknownNameError:
        return reader.missing(
            f"the function {name.qualified} cannot be found with certainty. Bring it back as it "
            "was; a def with a name of its own outlives any edit"
        )
    if lacking := set(code.co_freevars) - cells.keys():
        return reader.missing(f"{name.qualified} now uses {min(lacking)!r}, which the save lacks")
    if name.shape:
        program = program_for(code, namespace)
        return program.bind(program.code, cells)
    return FunctionType(code, namespace, None, None, tuple(map(cells.get, code.co_freevars)))  # type: ignore[arg-type]


def _read_functions(reader: Reading, numbers: Any, parts: Sequence[int]) -> list[Any]:
    rows = zip(numbers, reader.column(parts[0]), strict=True)
    made = [_make_function(reader, number, dict(cells)) for number, cells in rows]

    def fill() -> None:
        checked: set[int] = set()
        saved = zip(made, numbers, reader.column(parts[1]), strict=True)
        for each, number, (defaults, keywords) in saved:
            if isinstance(each, FunctionType):
                each.__defaults__, each.__kwdefaults__ = defaults, dict(keywords) or None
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


def _write_scripts(writer: Writing, generators: list[Any]) -> tuple[list[Any], list[int]]:
    heads, cells, values, children = [], [], [], []
    numbers: dict[int, int] = {}
    for each in generators:
        program = program_of(each.gi_code)
        if program is None:
            advice = "Put @script above its def, or loop over list(...)."
            if each.__name__ == "<genexpr>":
                advice = "A generator expression cannot wait across a yield. Make it a list: [...]."
            raise UnsavableError(each, advice)
        if each.gi_running:
            raise UnsavableError(each, "It is running now. Ask for a save with world.save().")
        paused = frames.read(each, program)
        holds = program.points[paused.point].holds if paused.point > START else ()
        for index, purpose in enumerate(holds):
            if purpose == "with" and not isinstance(paused.values[f"_saisei_{index}"], State):
                advice = "Only a State can be the manager of a with statement around a yield."
                raise UnsavableError(paused.values[f"_saisei_{index}"], advice)
        if id(program) not in numbers:
            numbers[id(program)] = _name_code(writer, program.code, program.namespace, each)
        heads += [numbers[id(program)], paused.point]
        shared = [name for name in program.cells if paused.point != START and name in paused.values]
        cells.append([*shared, *map(paused.values.pop, shared)])
        values.append([*paused.values, *paused.values.values()])
        if paused.child is not None and not isinstance(paused.child, GeneratorType):
            advice = "Use `yield from` on scripts alone. For a list, write a for loop."
            raise UnsavableError(paused.child, advice)
        children.append(paused.child)
    parts = []
    for groups in (cells, values):
        lengths, (items,) = flatten(writer, groups)
        parts += [writer.column(lengths), items]
    return heads, [*parts, writer.column(children)]


def _named_rows(reader: Reading, lengths: int, items: int) -> list[dict[str, Any]]:
    rows = unflatten(reader, reader.column(lengths), items)
    return [dict(zip(row[: len(row) // 2], row[len(row) // 2 :], strict=True)) for row in rows]


def _lost(script: str, error: frames.LostPlaceError) -> str:
    return (
        f"the script {script} has changed, and {error}. Undo that edit, or write "
        "@script(restart=True) to let it start again. To keep later saves safe, put "
        'landmark("name") before the yield'
    )


def _make_script(
    reader: Reading, number: int, point: int, cells: dict[str, CellType]
) -> tuple[Any, frames.Frame | None]:
    name = reader.names[number]
    if not name.shape:
        raise ValueError("a script with no outline")
    try:
        program = program_for(*reader.catalog.find_code(name))
        point, added = frames.find_point(program, name.shape, point)
    except UnknownNameError:
        cause = f"the game no longer has the script {name.qualified}. Keep it for older saves"
        return reader.missing(cause), None
    except frames.LostPlaceError as error:
        return reader.missing(_lost(name.qualified, error)), None
    if point > len(program.points) or point < frames.FINISHED:
        raise ValueError("a yield that the script does not have")
    frame = frames.Frame(program, point, cells)
    frame.values.update(added)
    frame.needs = frames.needed_locals(program, name.shape, point)
    if "__class__" in frame.cells and "__class__" not in name.shape.names:
        frame.values["__class__"] = program.namespace.get(program.name.partition(".")[0])
    return program.bind(program.resuming_code, frame.cells)(frame), frame


def _read_scripts(reader: Reading, heads: Any, parts: Sequence[int]) -> list[Any]:
    cells = _named_rows(reader, parts[0], parts[1])
    rows = zip(heads[::2], heads[1::2], cells, strict=True)
    made = [_make_script(reader, *row) for row in rows]

    def fill() -> None:
        values, children = _named_rows(reader, parts[2], parts[3]), reader.column(parts[4])
        for (_, frame), shared, plain, child in zip(made, cells, values, children, strict=True):
            if not frame:
                continue
            try:
                frame.fill(shared, plain, child)
            except frames.LostPlaceError as error:
                raise LoadError(_lost(frame.program.name, error)) from None

    def resume() -> None:
        for generator, frame in made:
            if frame:
                _resume(generator, frame)

    reader.later(HASHED, fill)
    reader.later(SCRIPTS, resume)
    return [generator for generator, _ in made]


def _resume(generator: Any, frame: frames.Frame) -> None:
    """Run a script up to its yield, unless the script that called it will do so."""
    if frame.point == frames.FINISHED:
        generator.close()
    elif frame.point != START and not frame.called:
        next(generator)


FUNCTION = Codec("function", _write_functions, _read_functions, rank=1)
SCRIPT = Codec("script", _write_scripts, _read_scripts, rank=1)
