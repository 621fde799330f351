"""What the garbage collector walks while a game plays."""

import gc

import numba

from saisei.host.collecting import short_collections
from saisei.sim import compiling  # noqa: F401  (it relays Numba's events)


def test_it_passes_over_libraries_and_kernels_until_the_game_ends():
    everything = len(gc.get_objects())
    with short_collections():
        assert len(gc.get_objects()) < everything / 100
        numba.njit(lambda number: number + 1)(1)
        assert len(gc.get_objects()) < everything / 100
    assert gc.get_freeze_count() == 0
