"""What the garbage collector walks while a game plays."""

import gc

from saisei.host.collecting import short_collections


def test_it_passes_over_libraries_until_the_game_ends():
    everything = len(gc.get_objects())
    with short_collections():
        assert len(gc.get_objects()) < everything / 100
    assert gc.get_freeze_count() == 0
