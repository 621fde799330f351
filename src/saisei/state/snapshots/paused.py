"""The codec for paused scripts."""

from collections.abc import Generator, Sequence
from functools import partial
from types import CellType, GeneratorType
from typing import Any

from saisei.state.base import State
from saisei.state.patches.patching import Resuming
from saisei.state.scripts import frames, scopes
from saisei.state.scripts.program import START, Program, program_of
from saisei.state.snapshots.callables import name_code
from saisei.state.snapshots.columns import (
    HASHED,
    PLACES,
    SCRIPTS,
    Codec,
    Missing,
    Reading,
    UnsavableError,
    Writing,
    details_of,
    flatten,
    unflatten,
)
from saisei.state.snapshots.containers import CONTAINERS
from saisei.state.snapshots.values import Written

_CHUNK = 200  # scripts that are dealt with in one step


def program_to_save(generator: Any) -> Program:
    """Return a generator's program, or refuse one that is not a script."""
    program = program_of(generator.gi_code)
    if program is None:
        advice = "Put @script above its def, or loop over list(...)."
        if generator.__name__ == "<genexpr>":
            advice = "A generator expression cannot wait across a yield. Make it a list: [...]."
        raise UnsavableError(generator, advice)
    return program


def paused_now(generator: Any) -> frames.Paused:
    """Read a script as it is now."""
    if generator.gi_running:
        raise UnsavableError(generator, "It is running now. Ask for a save with world.save().")
    return frames.read(generator, program_to_save(generator))


def _check(writer: Writing, program: Program, paused: frames.Paused) -> None:
    if paused.child is not None and not isinstance(paused.child, GeneratorType):
        advice = "Use `yield from` on scripts alone. For a list, write a for loop."
        raise UnsavableError(paused.child, advice)
    if paused.point <= START:
        return
    point = program.points[paused.point]
    for index, purpose in enumerate(point.holds):
        if purpose == "with" and not isinstance(paused.values[f"_saisei_{index}"], State):
            advice = "Only a State can be the manager of a with statement around a yield."
            raise UnsavableError(paused.values[f"_saisei_{index}"], advice)
    for name, value in paused.values.items():
        is_spent_view = type(value).__module__ == "numpy" and name in program.values
        if is_spent_view and not scopes.needed_after(program.tree, point.statement, name):
            writer.memory.unused.add(id(value))


def _write(writer: Writing, generators: list[Any]) -> Generator[int, None, Written]:
    heads, children, free_cells = [], [], []
    cells: list[Sequence[Any]] = []
    values: list[Sequence[Any]] = []
    numbers: dict[Program, int] = {}
    for count, each in enumerate(generators, 1):
        program, paused = program_to_save(each), writer.moment.read(each, paused_now)
        _check(writer, program, paused)
        if program not in numbers:
            numbers[program] = name_code(writer, program.code, program.namespace, each)
        heads += [numbers[program], paused.point]
        plain = paused.values
        if paused.point == START:
            # The body has what its cells held, and the details have the cells themselves.
            free_cells.append(tuple(paused.cells.items()) or None)
            for name, cell in paused.cells.items():
                held = writer.moment.read(cell, CONTAINERS[CellType].split)
                plain = plain | dict(zip([name], held, strict=False))
            plain = dict(sorted(plain.items()))
            cells.append(())
        else:
            free_cells.append(None)
            cells.append((*paused.cells, *paused.cells.values()))
        values.append((*plain, *plain.values()))
        children.append(paused.child)
        if count % _CHUNK == 0:
            yield 20 * _CHUNK
    parts = []
    for groups in (cells, values):
        lengths, (items,) = flatten(writer, groups)
        parts += [writer.column(lengths), items]
        yield sum(lengths)
    parts.append(writer.column(children))
    writer.details(lambda: free_cells)
    return heads, parts


def _named_rows(reader: Reading, lengths: int, items: int) -> list[dict[str, Any]]:
    rows = unflatten(reader, reader.column(lengths), items)
    return [dict(zip(row[: len(row) // 2], row[len(row) // 2 :], strict=True)) for row in rows]


def _read(reader: Reading, heads: Any, parts: Sequence[int]) -> list[Any]:
    free_cells = details_of(reader, len(heads) // 2)
    made: list[Resuming | Missing] = []
    rows = zip(
        heads[::2], heads[1::2], _named_rows(reader, parts[0], parts[1]), free_cells, strict=True
    )
    for number, point, cells, free in rows:
        name = reader.names[number]
        found = reader.patching.make_script(
            reader.catalog, name, number, point, cells | dict(free or ())
        )
        cause = f"the game no longer has the script {name.qualified}. Keep it for older saves"
        made.append(found or reader.missing(cause))

    def fill() -> None:
        values, children = _named_rows(reader, parts[2], parts[3]), reader.column(parts[4])
        for each, plain, child in zip(made, values, children, strict=True):
            if isinstance(each, Resuming):
                each.values, each.child = plain, child

    def place() -> None:
        for frame, cause in reader.patching.place_scripts():
            # It matters only if the game still holds the script, and then the error has its path.
            frame.lose(reader.missing(cause))

    def resume(start: int) -> None:
        for each in made[start : start + _CHUNK]:
            if isinstance(each, Resuming):
                frames.resume(each.generator, each.frame)

    reader.later(HASHED, fill)
    reader.later(PLACES, place)
    for start in range(0, len(made), _CHUNK):
        reader.later(SCRIPTS, partial(resume, start))
    return [each.generator if isinstance(each, Resuming) else each for each in made]


SCRIPT = Codec("script", _write, _read, rank=1)
