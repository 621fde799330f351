"""Numba calls this before it first compiles, through an entry point."""

from saisei.kernels.compiler.functions import share_with_numba
from saisei.sim.numbers import maths


def register() -> None:
    """Let a game's own Numba code call `saisei.maths`."""
    share_with_numba(maths)
