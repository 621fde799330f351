"""`Tables`: the arrays that are all of a space's state, and their vetting after a load."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei import State, rebuilt
from saisei.kits.physics import layout as at
from saisei.kits.physics.scratch import Scratch

Table = NDArray[np.float64]
MOST_LAYERS = 32


class Rows(State):
    """A table with room to grow. The room is all zeros."""

    array: Table
    count: int = 0

    @property
    def used(self) -> Table:
        return self.array[: self.count]

    def add(self, rows: Sequence[Sequence[float]]) -> int:
        """Return the number of the first."""
        start, end = self.count, self.count + len(rows)
        if end > len(self.array):
            grown = np.zeros((end + end // 4 + 8, self.array.shape[1]))
            grown[:start] = self.used
            self.array = grown
        if rows:
            self.array[start:end] = rows
        self.count = end
        return start

    def keep(self, kept: NDArray[np.bool_]) -> Table:
        """Drop the other rows, and return each old row's new number."""
        self.array = self.used[kept].copy()
        self.count = len(self.array)
        return np.cumsum(kept, dtype=np.float64) - 1


def _no_rows(width: int) -> Rows:
    return Rows(array=np.zeros((0, width)))


class Tables(State):
    """layout.py names their columns."""

    bodies: Rows = _no_rows(at.BODY_WIDTH)
    shapes: Rows = _no_rows(at.SHAPE_WIDTH)
    corners: Rows = _no_rows(at.CORNER_WIDTH)
    joints: Rows = _no_rows(at.JOINT_WIDTH)
    contacts: Table = np.zeros((0, at.CONTACT_WIDTH))
    resting: Table = np.zeros((0, at.CONTACT_WIDTH))  # the contacts of sleepers, which steps skip
    events: Table = np.zeros((0, at.EVENT_WIDTH))
    layers: list[str] = ["default"]  # in the order of their bits
    removals: int = 0  # of bodies and joints, whose rows stay until the next step

    @rebuilt
    def scratch(self) -> Scratch:
        return Scratch()

    def wake(self, row: int) -> None:
        """Those that sleep with it follow at the next step."""
        body = self.bodies.array[row]
        body[at.AWAKE], body[at.STILL] = 1.0, 0.0

    def bits_of(self, layers: Sequence[str]) -> int:
        """Return a bit for each of some layers, which need not be known yet."""
        known = [*dict.fromkeys([*self.layers, *layers])]
        if len(known) > MOST_LAYERS:
            raise ValueError(f"A space has at most {MOST_LAYERS} layers. Let bodies share them.")
        self.layers = known
        return sum({1 << known.index(each) for each in layers})

    def __check__(self) -> None:
        bodies = _vetted(self.bodies, at.BODY_WIDTH)
        shapes = _vetted(self.shapes, at.SHAPE_WIDTH)
        corners = _vetted(self.corners, at.CORNER_WIDTH)
        joints = _vetted(self.joints, at.JOINT_WIDTH)
        contacts = [_vetted(each, at.CONTACT_WIDTH) for each in (self.contacts, self.resting)]
        _require_below(bodies[:, at.ISLAND], len(bodies) + 1)
        _require_below(bodies[:, at.KIND], at.REMOVED + 1)
        _require_below(bodies[:, [at.AWAKE, at.SENSOR]], 2)
        _require_below(bodies[:, [at.LAYER, at.MASK]], 1 << MOST_LAYERS)
        _require_below(bodies[:, at.STILL], 1001)
        _require_below(bodies[:, at.PRESSED : at.RATIO + 1], 1)
        _require_below(shapes[:, at.OWNER], len(bodies))
        _require_below(shapes[:, at.COUNT] - 1, len(corners))
        _require_below(joints[:, at.JOINT_KIND], at.BROKEN + 1)
        for links in (joints, *contacts, _vetted(self.events, at.EVENT_WIDTH)):
            _require_below(links[:, [at.BODY_A, at.BODY_B]], len(bodies))
        for each in contacts:
            _require_below(np.array(np.divmod(each[:, at.KEY], at.KEY_BASE)), len(shapes))
        ends = np.cumsum(shapes[:, at.COUNT])
        in_order = (shapes[:, at.FIRST] == ends - shapes[:, at.COUNT]).all()
        if not in_order or shapes[:, at.COUNT].sum() != len(corners) or not len(bodies):
            raise ValueError("a space whose shapes and corners do not agree")
        named = type(self.layers) is list and all(type(each) is str for each in self.layers)
        if not named or len(self.layers) > MOST_LAYERS or type(self.removals) is not int:
            raise ValueError("a space whose settings make no sense")


def _vetted(table: Any, width: int) -> Table:
    array = table.array if isinstance(table, Rows) else table
    count = table.count if isinstance(table, Rows) else len(array)
    usable = type(array) is np.ndarray and array.dtype == np.float64 and array.flags.carray
    fits = usable and array.shape[1:] == (width,) and type(count) is int
    if not (fits and 0 <= count <= len(array) and np.isfinite(array).all()):
        raise ValueError("a space with a table of the wrong form")
    return array[:count]


def _require_below(numbers: Table, limit: int) -> None:
    if not ((numbers >= 0) & (numbers < limit) & (numbers == np.floor(numbers))).all():
        raise ValueError("a space with a number that refers to nothing")
