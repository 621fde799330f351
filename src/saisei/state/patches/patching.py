"""One load's decisions about code that was edited: which script resumes where, and which cannot."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from operator import neg, pos
from types import CellType, CodeType, GeneratorType
from typing import Any

from saisei.state.patches import first_version, new_locals, places, recognising, renaming
from saisei.state.patches.crossings import AFTER, BEFORE, LostPlaceError, crossed, no_sides, summed
from saisei.state.patches.outlines import WAIT, Outline, callee_of, outline_of
from saisei.state.patches.places import Place
from saisei.state.scripts import frames
from saisei.state.scripts.frames import FINISHED, NOTHING, Frame, Shape
from saisei.state.scripts.program import RESTART, START, Program, program_for
from saisei.state.snapshots.catalog import Catalog, Name, Namespace, UnknownNameError

_ELSEWHERE = "a line has moved between it and another script, and would be skipped or run twice"


@dataclass
class Edit:
    """A saved script's code, then and now. With no `names`, it has not changed."""

    program: Program
    shape: Shape
    outlines: tuple[Outline, Outline] | None = None
    names: dict[str, str] | None = None
    found: dict[int, Place | LostPlaceError] = field(default_factory=dict)

    def place(self, point: int) -> Place:
        """Return where a saved yield is now, or raise `LostPlaceError`."""
        if point not in self.found:
            try:
                self.found[point] = self._find(point)
            except LostPlaceError as error:
                self.found[point] = error
        place = self.found[point]
        if isinstance(place, LostPlaceError):
            raise LostPlaceError(*place.args)
        return place

    def _find(self, point: int) -> Place:
        if self.names is None or point <= START:
            return Place(point, no_sides())
        if self.outlines:
            place = places.find_place(self.outlines[0], point, self.outlines[1], self.names)
        else:
            place = first_version.find_place(self.shape, point, self.program, self.names)
        holds = self.shape.holds[point - 1], frames.shape_of(self.program).holds[place.point - 1]
        old, new = ([each.partition(" ")[0] for each in side] for side in holds)
        targets = ([each.count(",") for each in side] for side in holds)
        if old != new or next(targets) != next(targets):
            raise LostPlaceError(places.SURROUNDINGS)
        return place


@dataclass(eq=False)
class Resuming:
    """A script that a load has made, and has yet to give its place."""

    generator: Any
    frame: Frame
    edit: Edit
    point: int  # as it was saved
    cells: dict[str, CellType]  # by today's names
    values: dict[str, Any] = field(default_factory=dict)
    child: Any = None
    place: Place | None = None
    cause: str = ""  # why it cannot carry on from there


class Patching:
    """A player's load is strict. A `lenient` one restarts the scripts that cannot resume.

    `restart` names scripts to start again in any case.
    """

    def __init__(
        self, *, same_code: bool = False, lenient: bool = False, restart: Collection[str] = ()
    ) -> None:
        self.same_code = same_code
        self.lenient = lenient
        self.restart = restart
        self.restarted: list[Resuming] = []
        self.stale: set[str] = set()  # the scripts that will feel an edit only if they restart
        self._outlines: dict[int, Outline] = {}
        self._edits: dict[int, Edit | None] = {}
        self._functions: dict[int, tuple[CodeType, Namespace, dict[str, str]]] = {}
        self._scripts: dict[int, Resuming] = {}

    def begin(self, outlines: dict[int, Outline]) -> None:
        """Take what the save recorded of its code."""
        self._outlines = outlines

    def repair(self, root: Any) -> None:
        """Mend a loaded state before it is judged. Only hot reload does."""

    def recognise(
        self, catalog: Catalog, names: list[Name], number: int, fields: Sequence[str]
    ) -> None:
        """If lenient, look for a class that was renamed."""
        if self.lenient and names[number].space == "game":
            try:
                catalog.find(names[number])
            except UnknownNameError:
                recognising.recognise_class(catalog, names, names[number], fields)

    def find_function(
        self, catalog: Catalog, name: Name, number: int
    ) -> tuple[CodeType, Namespace, dict[str, str]]:
        """Return today's code for a script or a closure, and today's names for its locals."""
        if number not in self._functions:
            old = self._outlines.get(number)
            try:
                code, namespace = catalog.find_code(name)
            except UnknownNameError:
                if not old or not recognising.recognise_code(catalog, name, old):
                    raise
                code, namespace = catalog.find_code(name)
            new = old and outline_of(code, namespace, catalog)
            names = renaming.renames(old, new) if old and new and old != new else {}
            self._functions[number] = code, namespace, names
        return self._functions[number]

    def make_script(
        self, catalog: Catalog, name: Name, number: int, point: int, cells: dict[str, CellType]
    ) -> Resuming | None:
        """Make a saved script, or return None if the game no longer has it."""
        if number not in self._edits:
            self._edits[number] = None
            with suppress(UnknownNameError):
                self._edits[number] = self._edit(catalog, name, number)
        if (edit := self._edits[number]) is None:
            return None
        if not FINISHED <= point <= len(edit.shape.places):
            raise ValueError("a script at a yield that it does not have")
        cells = _renamed(cells, edit.names)
        frame = Frame(edit.program, point, cells)
        made = Resuming(frames.generator_for(edit.program, frame), frame, edit, point, cells)
        self._scripts[id(made.generator)] = made
        return made

    def _edit(self, catalog: Catalog, name: Name, number: int) -> Edit:
        assert name.shape
        code, namespace, names = self.find_function(catalog, name, number)
        program = program_for(code, namespace)
        edit = Edit(program, name.shape)
        if self.same_code:
            return edit
        if old := self._outlines.get(number):
            if old != (new := outline_of(code, namespace, catalog)):
                edit.outlines, edit.names = (old, new), names
        elif name.shape != frames.shape_of(program):
            edit.names = first_version.renames(name.shape, program)
        return edit

    def place_scripts(self) -> list[tuple[Frame, str]]:
        """Give every script its place and locals. Return those that have none, with the cause."""
        scripts, self._scripts = self._scripts, {}
        chains = _chains(scripts)
        for each in scripts.values():
            self._place(each, scripts.get(id(each.child)))
        if any(each and each.names is not None for each in self._edits.values()):
            _refuse_crossings(chains)
        lost = []
        for chain in chains:
            child = None
            for each in reversed(chain):
                if not self._settle(each, child):
                    lost.append((each.frame, _advice(each)))
                child = each
        return lost

    def _place(self, script: Resuming, child: Resuming | None) -> None:
        edit = script.edit
        try:
            if edit.program.name in self.restart and script.point > START:
                raise LostPlaceError("it was edited")
            script.place = place = edit.place(script.point)
            if child and (edit.names is not None or child.edit.names is not None):
                _check_call(script, child)
            script.frame.take(_locals(script, place))
            script.frame.point = place.point
        except LostPlaceError as error:
            script.place, script.cause = None, str(error)

    def _settle(self, script: Resuming, child: Resuming | None) -> bool:
        """Link a script to the one that it called, or restart it. Return False if it is lost."""
        frame, program = script.frame, script.edit.program
        child_is_lost = child.cause if child else not isinstance(script.child, GeneratorType | None)
        if (script.cause or child_is_lost) and (program.restarts or self.lenient):
            with suppress(LostPlaceError):
                frame.take(_locals(script, Place(RESTART, no_sides())))
                frame.point, script.cause = RESTART, ""
                self.restarted.append(script)
                return True
        if script.cause:
            return False
        if script.place and script.place.is_stale:
            self.stale.add(program.name)
        if child_is_lost:
            frame.child = frames.stand_in(script.child)
        elif child:
            frame.child, child.frame.called = child.generator, True
        return True


def _renamed(values: dict[str, Any], names: dict[str, str] | None) -> dict[str, Any]:
    if names is None:
        return values
    hidden = {
        name: each for name, each in values.items() if name.startswith(("_saisei", "__class"))
    }
    return hidden | {names[name]: each for name, each in values.items() if name in names}


def _chains(scripts: dict[int, Resuming]) -> list[list[Resuming]]:
    """List each outermost script with those that it has called."""
    called = {id(each.child) for each in scripts.values()}
    chains, seen = [], 0
    for key, each in scripts.items():
        if key not in called:
            chains.append([each])
            while (child := scripts.get(id(chains[-1][-1].child))) and seen <= len(scripts):
                chains[-1].append(child)
                seen += 1
    if sum(map(len, chains)) != len(scripts):
        raise ValueError("scripts that call each other in a ring")
    return chains


def _check_call(script: Resuming, child: Resuming) -> None:
    """An edited `yield from` must still call the script that is running under it."""
    edit, place = script.edit, script.place
    if not place or place.point <= START or edit.names is None:
        return
    if edit.outlines:
        old, new = edit.outlines
        lines = (
            old.statements[old.places[script.point - 1]],
            new.statements[new.places[place.point - 1]],
        )
        is_same = lines[0].line.form == lines[1].line.form
    else:
        shape, today = edit.shape, frames.shape_of(edit.program)
        is_same = (
            shape.outline[shape.places[script.point - 1]]
            == today.outline[today.places[place.point - 1]]
        )
    callee = callee_of(edit.program.points[place.point].statement)
    if not is_same and child.edit.program.tree.name not in (callee, "__iter__"):
        raise LostPlaceError(f"it no longer calls {child.edit.program.name} there")
    if not is_same and child.place and child.edit.outlines and _reads_changed(child):
        raise LostPlaceError(
            f"both what it gives {child.edit.program.name} and their use have changed"
        )


def _reads_changed(script: Resuming) -> bool:
    assert script.edit.outlines and script.place
    old = script.edit.outlines[0]
    given = set(old.parameters[bool(script.edit.program.owner) :])
    gone = script.place.changes[AFTER]
    return any(gone[each.line] < 0 and given.intersection(each.names) for each in old.statements)


def _locals(script: Resuming, place: Place) -> dict[str, Any]:
    edit, program = script.edit, script.edit.program
    if edit.names is None or place.point == FINISHED:
        return {**script.values}
    values = _renamed(script.values, edit.names)
    for name, cell in script.cells.items():
        if name not in program.cells and frames.contents(cell) is not NOTHING:
            values[name] = cell.cell_contents
    needed = new_locals.needed_at(program, place.point)
    bound = {name for name, cell in script.cells.items() if frames.contents(cell) is not NOTHING}
    wanted = (needed - {*edit.names.values()}) | new_locals.certainly_set(program, place.point)
    former = edit.outlines[0].parameters if edit.outlines else edit.shape.names
    dropped = any(name not in edit.names for name in former)
    for name in sorted(wanted - values.keys() - bound):
        values[name] = new_locals.value_for(program, name, dropped=dropped)
    for name in sorted(needed & place.doubtful & {*edit.names.values()}):
        raise LostPlaceError(f"both the setting and the reading of {name!r} have changed")
    return values


def _refuse_crossings(chains: list[list[Resuming]]) -> None:
    """A line may also pass a yield by moving to a caller, a called script or another task."""
    totals = {}
    for chain in chains:
        edited = [each for each in chain if each.place and any(each.place.changes)]
        key = tuple(id(each.place) for each in edited)
        if key not in totals:
            total = summed(each.place.changes for each in edited if each.place)
            totals[key] = total, len(edited) > 1 and crossed(total)
        if totals[key][1]:
            edited[0].cause = _ELSEWHERE
    gained, lost = (
        [
            {line for total, _ in totals.values() for line in sign(total[side])} - {WAIT}
            for side in (BEFORE, AFTER)
        ]
        for sign in (pos, neg)
    )
    travellers = (gained[BEFORE] & lost[AFTER]) | (gained[AFTER] & lost[BEFORE])
    for script in (each for chain in chains for each in chain) if travellers else ():
        if script.place and any(not travellers.isdisjoint(+side) for side in script.place.changes):
            script.cause = script.cause or _ELSEWHERE


def _advice(script: Resuming) -> str:
    return (
        f"the script {script.edit.program.name} has changed, and {script.cause}. Undo that edit, "
        "or write @script(restart=True) to start it again. A landmark(...) before a yield names it "
        "for later saves"
    )
