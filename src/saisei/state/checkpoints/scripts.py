"""What a checkpoint keeps of scripts. One that has run since cannot go back, and is remade."""

from collections.abc import Iterable, Iterator
from itertools import chain, compress, repeat
from operator import attrgetter, is_not, itemgetter
from typing import Any

from saisei.state.checkpoints.batches import Batch, Swap, Walk
from saisei.state.scripts import frames
from saisei.state.scripts.frames import NOTHING, Frame, Paused
from saisei.state.snapshots.columns import UnsavableError
from saisei.state.snapshots.paused import paused_now, program_to_save

_LOCALS, _CHILD = attrgetter("gi_frame.f_locals"), attrgetter("gi_yieldfrom")
_CODE = attrgetter("gi_code")
_POINT, _SUSPENDED = itemgetter("_saisei_at"), attrgetter("gi_suspended")


def by_program(generators: list[Any]) -> Iterable[list[Any]]:
    """Group scripts. Not by their code, since one that a restore remade has other code."""
    codes = [*map(id, map(_CODE, generators))]
    examples = dict(zip(codes, generators, strict=True))
    programs = {code: program_to_save(each) for code, each in examples.items()}
    if len(programs) == 1:
        return [generators]
    groups: dict[Any, list[Any]] = {each: [] for each in programs.values()}
    for code, each in zip(codes, generators, strict=True):
        groups[programs[code]].append(each)
    return groups.values()


class Scripts(Batch):
    """Generators of one script. Those at a yield are read a local at a time, for speed."""

    def __init__(self, objects: list[Any], walk: Walk) -> None:
        self.program = program_to_save(objects[0])
        waiting = [*map(_SUSPENDED, objects)]
        self.resting = [*compress(objects, waiting)]
        others = [each for each, rests in zip(objects, waiting, strict=True) if not rests]
        self.objects, self.others = self.resting + others, [*map(paused_now, others)]
        self.points, self.children, self.columns = self._read(self.resting)
        for child in filter(None, self.children):
            if not hasattr(child, "gi_code"):
                raise UnsavableError(child, "Use `yield from` on scripts alone.")
        walk.see(self.children)
        columns = [each for name, each in self.columns.items() if name != "_saisei_cells"]
        exposers = self.columns.get("_saisei_cells", ())
        columns.append([*chain.from_iterable(each.__closure__ for each in exposers)])
        columns += ([*each.values.values(), *each.cells.values()] for each in self.others)
        self.swaps = any([*map(walk.see, columns)])

    def _read(self, generators: list[Any]) -> tuple[list[int], list[Any], dict[str, list[Any]]]:
        held = [*map(_LOCALS, generators)]
        points = [*map(_POINT, held)]
        names = {point: self.program.held_at(point) for point in set(points)}
        columns = {}
        for name in max(names.values(), key=len, default=[]):
            columns[name] = [each.get(name, NOTHING) for each in held]
            if any(name not in each for each in names.values()):
                # What a finished loop left in a hidden local is not state, and may be anything.
                pairs = zip(columns[name], points, strict=True)
                columns[name] = [each if name in names[at] else NOTHING for each, at in pairs]
        if self.program.cells:
            columns["_saisei_cells"] = [*map(itemgetter("_saisei_cells"), held)]
        return points, [*map(_CHILD, generators)], columns

    def record(self, row: int) -> Paused:
        if row >= len(self.resting):
            return self.others[row - len(self.resting)]
        values = {
            name: each[row] for name, each in self.columns.items() if each[row] is not NOTHING
        }
        cells = frames.cells_in(values.pop("_saisei_cells", None))
        return Paused(self.points[row], values, cells, self.children[row])

    def contents(self) -> Any:
        columns = {name: each for name, each in self.columns.items() if name != "_saisei_cells"}
        return self.points, columns, [each[:2] for each in self.others]

    def changed_rows(self) -> Iterator[int]:
        """Yield the scripts that are no longer where they were, holding what they did."""
        yield from range(len(self.resting), len(self.objects))
        waiting = [*map(_SUSPENDED, self.resting)]
        rows = [*compress(range(len(waiting)), waiting)]
        yield from (row for row, rests in enumerate(waiting) if not rests)
        points, children, columns = self._read([*compress(self.resting, waiting)])
        pairs = [(points, self.points), (children, self.children)]
        pairs += ((columns.get(name, repeat(NOTHING)), each) for name, each in self.columns.items())  # type: ignore[arg-type]
        for now, then in pairs:
            yield from compress(rows, map(is_not, now, compress(then, waiting)))


class Remaking:
    """One restore's new scripts."""

    def __init__(self, batches: list[Scripts], *, every: bool) -> None:
        self.replacements: dict[int, Any] = {}
        self._made: list[tuple[Any, Frame, Paused]] = []
        self._frames: dict[int, Frame] = {}
        for batch in batches:
            rows = range(len(batch.objects)) if every or batch.swaps else batch.changed_rows()
            for row in rows:
                self._remake(batch, row)
        # A script and the one that it called are remade together.
        links = [
            (batch, row, child)
            for batch in batches
            if any(batch.children)
            for row, child in enumerate(batch.children)
            if child is not None
        ]
        if links and self._made:
            self._remake_chains(batches, links)

    def _remake_chains(self, batches: list[Scripts], links: list[tuple[Scripts, int, Any]]) -> None:
        places = {id(n): (batch, row) for batch in batches for row, n in enumerate(batch.objects)}
        neighbours: dict[int, list[int]] = {}
        for batch, row, child in links:
            neighbours.setdefault(id(child), []).append(id(batch.objects[row]))
            neighbours.setdefault(id(batch.objects[row]), []).append(id(child))
        waiting = [*self.replacements]
        for key in waiting:
            for other in neighbours.get(key, ()):
                if other not in self.replacements:
                    self._remake(*places[other])
                    waiting.append(other)

    def _remake(self, batch: Scripts, row: int) -> None:
        key = id(batch.objects[row])
        if key not in self.replacements:
            paused = batch.record(row)
            frame = self._frames[key] = Frame(batch.program, paused.point, paused.cells)
            generator = self.replacements[key] = frames.generator_for(batch.program, frame)
            self._made.append((generator, frame, paused))

    def resume(self, swap: Swap | None) -> None:
        """Give each its locals, and run it up to its yield."""
        for _, frame, paused in self._made:
            values = paused.values
            frame.take(
                dict(zip(values, swap([*values.values()]), strict=True)) if swap else {**values}
            )
            if paused.child is not None:
                frame.child = self.replacements[id(paused.child)]
                self._frames[id(paused.child)].called = True
        for generator, frame, _ in self._made:
            frames.resume(generator, frame)
