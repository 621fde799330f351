"""Writes into columns, where NumPy would quietly lose a fraction or a second hit."""

import sys
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei.errors import ENGINE_FOLDER
from saisei.state.base import UNSAVED, State


def warn_of_fractions(name: str, column: NDArray[Any], values: Any) -> None:
    """Warn, on the game's own line, if a column of whole numbers is about to get a fraction."""
    if type(values) is int or column.dtype.kind not in "iu":
        return
    given = np.asarray(values)
    if given.dtype.kind == "f" and (cut := given[given != np.trunc(given)]).size:
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_code.co_filename.startswith(ENGINE_FOLDER):
            frame, level = frame.f_back, level + 1
        message = (
            f"The column {name!r} holds whole numbers, so a fraction written into it is cut off. "
            "Round it first, or declare a column of your own as float."
        )
        if not np.isnan(cut).all():  # of which NumPy warns
            warnings.warn(message, stacklevel=level)


class Selection(State):
    """Some rows of a table. One may be listed twice, and then `+=` and `-=` count twice."""

    _lent: NDArray[Any] | None = UNSAVED  # the last part read, which `+=` hands back

    def _read(self, column: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
        part: NDArray[Any] = column[rows]
        self._lent = part
        return part

    def _write(self, name: str, column: NDArray[Any], rows: NDArray[Any], values: Any) -> None:
        warn_of_fractions(name, column, values)
        is_update = values is getattr(self, "_lent", None) and column.dtype.kind != "b"
        self._lent = None
        if not is_update or (rows[1:] > rows[:-1]).all():
            column[rows] = values
            return
        with np.errstate(invalid="ignore"):
            changes = np.where(values == column[rows], 0, values - column[rows])
        _, firsts = np.unique(rows, return_index=True)
        column[rows[firsts]], changes[firsts] = values[firsts], 0
        np.add.at(column, rows.astype(np.intp), changes.astype(column.dtype))
