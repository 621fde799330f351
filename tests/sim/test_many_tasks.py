"""Tasks in their thousands, in long chains, and in covered scenes."""

import sys

import pytest
from support.games import make_game

from saisei import Game, Scene, all_of, script, wait


@script
def sleep():
    yield wait(2)


@script
def after(waited):
    yield waited


def lines_run(parts):
    session, count = Game(Scene, name="many", history_megabytes=0).start(), 0

    def watch(frame, event, argument):
        nonlocal count
        count += 1
        return watch

    task = session.world.start(after(all_of(*[sleep() for _ in range(parts)])))
    sys.settrace(watch)
    session.step(ticks=3)
    sys.settrace(None)
    assert not task.alive
    return count


def test_all_of_does_work_in_step_with_its_parts():
    assert lines_run(1000) < 11 * lines_run(100)


def test_a_long_chain_of_waiting_tasks_ends():
    session = Game(Scene, name="chain").start()
    task = session.world.start(sleep())
    for _ in range(5000):
        task = session.world.start(after(task))
    session.step(ticks=3)
    assert not task.alive


MENU = """
class LevelUp(Scene):
    def update(self, world):
        arena = world.scenes[0]
        world.start(arena.gun(), {option}=arena)
        world.pop()

class Main(Scene):
    shots: int = 0

    def enter(self, world):
        world.push(LevelUp())

    @script
    def gun(self):
        while True:
            self.shots += 1
            yield
"""


def test_a_menu_starts_a_task_in_the_scene_under_it(tmp_path):
    session = make_game(tmp_path, MENU.format(option="scene")).start()
    session.step(ticks=10)
    assert session.world.scene.shots == 9


def test_an_owner_with_no_effect_gets_a_warning(tmp_path):
    session = make_game(tmp_path, MENU.format(option="owner")).start()
    with pytest.warns(UserWarning, match="no effect.*scene=that_scene"):
        session.step()
