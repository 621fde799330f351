import pytest
from hypothesis import given
from hypothesis import strategies as st

from saisei import Pool, RemovedError, State


class Thing(State):
    number: int = 0


@given(st.lists(st.none() | st.integers(0, 30), max_size=60))
def test_it_agrees_with_a_list(changes):
    pool, model, handles = Pool[Thing](), [], []
    for change in changes:
        if change is None or not handles:
            model.append(Thing(number=len(handles)))
            handles.append(pool.add(model[-1]))
        else:
            number = change % len(handles)
            assert pool.remove(handles[number]) == any(each.number == number for each in model)
            model = [each for each in model if each.number != number]
        assert list(pool.in_order()) == model
        assert sorted(each.number for each in pool) == [h.number for h in handles if h.alive]


def test_the_last_item_fills_the_gap():
    pool = Pool(Thing(number=n) for n in range(4))
    pool.remove(pool[0])
    assert [each.number for each in pool] == [3, 1, 2]


def test_changes_during_a_loop():
    things = [Thing(number=n) for n in range(5)]
    pool, visited = Pool(things), []
    for thing in pool:
        visited.append(thing.number)
        pool.remove(thing)
        pool.remove(things[2])
        pool.add(Thing(number=9))
    assert visited == [0, 1, 3, 4] and [each.number for each in pool] == [9] * 4


def test_a_handle_to_a_removed_item_raises():
    pool = Pool[Thing]()
    handle = pool.add(Thing())
    handle.number = 4
    assert pool[0].number == 4
    pool.remove(handle)
    pool.add(Thing())
    assert not handle.alive
    with pytest.raises(RemovedError):
        handle.number += 1
