"""Tells a tool when Numba is at work, without loading Numba for a game that needs none."""

from collections.abc import Callable
from typing import Literal

# "compile" is compiling alone. "compiler_lock" also covers loading from the cache.
Work = Literal["compile", "compiler_lock"]

# Each is called with True as such work starts and False as it ends, on whichever thread does it.
watchers: dict[Work, list[Callable[[bool], None]]] = {"compile": [], "compiler_lock": []}
