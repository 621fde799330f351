"""Each test runs twice: unbroken, and restored from a snapshot before every tick."""

import pytest
from support.games import reloaded

from saisei import (
    Game,
    Pool,
    SaiseiError,
    Scene,
    State,
    all_of,
    first_of,
    press,
    script,
    until,
    wait,
)
from saisei.sim.stepping import draw


class Stage(Scene):
    story: object = None
    log: list = []
    tanks: Pool = Pool()

    def enter(self, world):
        world.start(self.story(world, self.log))


@pytest.fixture(params=["unbroken", "restored"])
def run(request):
    def run(story, ticks=12, frame=None):
        game = Game(lambda: Stage(story=story), name="tasks")
        session = game.start()
        for _ in range(ticks):
            if request.param == "restored":
                reloaded(session, game)
            session.step(frame or press())
        return session.world.scenes[0].log

    return run


@script
def timer(world, log, name, ticks):
    try:
        yield wait(ticks)
        log.append((name, world.tick))
        return name
    finally:
        log.append(f"{name} ends")


@script
def ticker(log, name, pause):
    while True:
        log.append(name)
        yield pause


def test_tasks_start_at_once_and_run_oldest_first(run):
    @script
    def story(world, log):
        world.start(ticker(log, "a", wait(2)))
        world.start(ticker(log, "b", None))
        world.start(ticker(log, "c", wait(1)))
        log.append("|")
        yield

    assert "".join(run(story, 4)) == "abc|bcabcbcabc"


def test_all_first_and_until(run):
    @script
    def story(world, log):
        both = yield all_of(timer(world, log, "a", 3), timer(world, log, "b", 1))
        winner = yield first_of(timer(world, log, "c", 9), timer(world, log, "d", 2))
        tick = yield until(lambda: world.tick > 6 and world.tick)
        log.append((both, winner, tick))

    assert run(story) == [
        *(("b", 0), "b ends", ("a", 2), "a ends", ("d", 4), "d ends", "c ends"),
        (["a", "b"], "d", 7),
    ]


class Tank(State):
    pass


def test_a_task_dies_with_its_owner(run):
    @script
    def gunner(world, log):
        world.start(timer(world, log, "shell", 9), owner=world.task)
        yield wait(9)

    @script
    def story(world, log):
        tank = world.scene.tanks.add(Tank())
        turret = world.start(gunner(world, log), owner=tank)
        world.start(timer(world, log, "free", 5))
        yield wait(2)
        world.scene.tanks.remove(tank)
        log.append(turret.alive)

    assert run(story) == ["shell ends", False, ("free", 4), "free ends"]


def test_a_task_can_cancel_itself(run):
    @script
    def story(world, log):
        try:
            yield
            world.task.cancel()
            yield
            log.append("never")
        finally:
            log.append("finally")

    assert run(story) == ["finally"]


class Question(Scene):
    log: list

    def enter(self, world):
        world.start(timer(world, self.log, "idle", 99))

    def update(self, world):
        self.log.append(("asked", world.tick, world.input.pressed("fire")))
        if world.tick == 3:
            world.pop("yes")


def test_a_called_scene_freezes_its_caller_and_one_press_reaches_one_scene(run):
    @script
    def story(world, log):
        world.start(timer(world, log, "frozen", 3))
        yield
        log.append(world.input.pressed("fire"))
        answer = yield from world.call(Question(log=log))
        log.append((answer, world.tick))

    assert run(story, frame=press("fire")) == [
        True,
        *(("asked", tick, False) for tick in (1, 2, 3)),
        *("idle ends", ("yes", 4), ("frozen", 5), "frozen ends"),
    ]


def test_a_wrong_yield_says_the_fix(run):
    @script
    def story(world, log):
        yield timer(world, log, "a", 1)

    with pytest.raises(SaiseiError, match="yield from"):
        run(story)


def test_only_what_shows_through_is_drawn():
    drawn = []

    class Solid(Scene):
        name: str = "bottom"

        def draw(self, canvas):
            drawn.append(self.name)

    class Glass(Solid):
        transparent = True

    session = Game(Solid, name="stack").start()
    for scene in (Solid(name="middle"), Glass(name="top")):
        session.world.push(scene)
    session.step()
    draw(session.world)
    assert drawn == ["middle", "top"]


def test_popping_the_last_scene_quits():
    session = Game(Scene, name="stack").start()
    session.world.pop()
    assert [type(each).__name__ for each in session.step()] == ["Quit"]
