"""Loads the kit's kernels on first use, so that importing the kit does not import Numba."""

from functools import cache
from importlib import import_module
from types import ModuleType


@cache
def compiled(name: str) -> ModuleType:
    """Return one of this package's modules of kernels."""
    return import_module(f"{__package__}.{name}")
