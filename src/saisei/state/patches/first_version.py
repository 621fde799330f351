"""Finds a script's place from a save of version 1, which has only a hash of each statement."""

import ast
from collections import Counter
from itertools import permutations

from saisei.state.patches.crossings import AFTER, BEFORE, LostPlaceError, moved, no_sides
from saisei.state.patches.outlines import Line
from saisei.state.patches.places import MOVED, SURROUNDINGS, UNCERTAIN, Place
from saisei.state.scripts import scopes
from saisei.state.scripts.alignment import outline, relocate
from saisei.state.scripts.frames import Shape, shape_of
from saisei.state.scripts.program import Program
from saisei.state.scripts.rewrite import cloned
from saisei.state.scripts.source import fingerprint

_MOST_GUESSED = 5  # names, since every way to match them is tried
_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
_KINDS = ("If", "While", "For", "With", "Try", "Match", "ExceptHandler", "match_case")
_ENDS = {fingerprint(kind, block) for kind in _KINDS for block in _BLOCKS}
_BRANCH_ENDS = {fingerprint(kind, block) for kind in ("If", "match_case") for block in _BLOCKS}


def renames(old: Shape, program: Program) -> dict[str, str]:
    """Map each old name to today's, by trying which renaming gives the old hashes back."""
    today = shape_of(program).names
    kept = {name: name for name in old.names if name in today}
    gone, fresh = sorted({*old.names} - {*today}), sorted({*today} - {*old.names})
    guesses = [kept]
    if 0 < len(gone) <= len(fresh) <= _MOST_GUESSED:
        guesses += (kept | dict(zip(gone, n, strict=True)) for n in permutations(fresh, len(gone)))
    if len(kept) <= 2 * _MOST_GUESSED:
        guesses += (kept | {a: b, b: a} for a, b in permutations(kept, 2) if a < b)
    wanted = Counter(old.outline)
    scores = [(Counter(_hashes(program, each)) & wanted).total() for each in guesses]
    return guesses[scores.index(max(scores))] if scores.count(max(scores)) == 1 else kept


def _hashes(program: Program, names: dict[str, str]) -> list[int]:
    body, former = cloned(program.tree.body), {new: old for old, new in names.items()}
    for node in (each for statement in body for each in ast.walk(statement)):
        if isinstance(node, ast.Name):
            node.id = former.get(node.id, node.id)
    return [token for token, _ in outline(body)]


def find_place(old: Shape, point: int, program: Program, names: dict[str, str]) -> Place:
    """Return the place in today's script, or raise `LostPlaceError`."""
    new, hashes, place = shape_of(program), _hashes(program, names), old.places[point - 1]
    name = old.landmarks[point - 1]
    if name and new.landmarks.count(name) == 1:
        found = new.places[new.landmarks.index(name)]
    else:
        relocated = relocate(old.outline, old.places, place, hashes, new.places)
        if relocated is None or relocated not in new.places:
            raise LostPlaceError(UNCERTAIN)
        found = relocated
    point = new.places.index(found) + 1
    changes = no_sides()
    for tokens, index, sign in ((old.outline, place, -1), (hashes, found, 1)):
        for at, token in enumerate(tokens):
            if at != index and token not in _ENDS:
                changes[BEFORE if at < index else AFTER][Line(token, token, ())] += sign
    if moved(changes):
        raise LostPlaceError(MOVED)
    statement = program.points[point].statement
    for (_, node), token in zip(outline(program.tree.body), hashes, strict=True):
        is_around = isinstance(node, ast.If | ast.Match) and statement in scopes.walk_scope([node])
        if is_around and token not in old.outline[:place]:
            raise LostPlaceError(SURROUNDINGS)
    # The ends of blocks are known hashes, so they show a yield that changed its branch.
    ends = [
        [n for n in each if n in _BRANCH_ENDS] for each in (old.outline[place:], hashes[found:])
    ]
    if ends[0][:1] != ends[1][:1] and sum(map(_BRANCH_ENDS.__contains__, hashes)) <= sum(
        map(_BRANCH_ENDS.__contains__, old.outline)
    ):
        raise LostPlaceError(SURROUNDINGS)
    return Place(point, changes)
