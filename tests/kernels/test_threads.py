"""Sharing work among threads."""

import weakref
from queue import SimpleQueue

import pytest

from saisei.kernels import threads


@pytest.mark.parametrize("shares", [1, 2, 7])
def test_each_share_is_done_once(shares):
    for _ in range(200):
        done = []
        threads.share(done.append, shares)
        assert sorted(done) == [*range(shares)]


def test_shares_are_done_here_when_no_thread_comes_for_them(monkeypatch):
    pool, done = threads._Pool(), []
    pool.size, pool.jobs = 3, SimpleQueue()
    monkeypatch.setattr(threads, "_POOL", pool)
    threads.share(done.append, 4)
    assert done == [0, 1, 2, 3]


def test_no_thread_keeps_the_work_which_may_lock_a_surface():
    for _ in range(500):
        work = set().add
        held = weakref.ref(work.__self__)
        threads.share(work, 3)
        del work
        assert held() is None


@pytest.mark.parametrize("failing", [0, 2])
def test_an_error_is_raised_once_every_share_has_ended(failing):
    done = []

    def work(index):
        if index == failing:
            raise KeyError(index)
        done.append(index)

    with pytest.raises(KeyError):
        threads.share(work, 4)
    assert len(done) == 3
