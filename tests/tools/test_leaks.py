import json

from support import saisei, saisei_process
from support.games import write_game

LEAKY = """
SEEN = []

@dataclasses.dataclass
class Medal:
    tick: int

class Spark(State):
    age: int = 0

class Hero(State):
    notes: list = []

class Ghost(State):
    pass

class Room(Scene):
    hero: Hero

    def update(self, world):
        if world.tick % 10 == 9:
            if LEAKS:
                SEEN.append(Medal(world.tick))
            world.pop(Ghost())

class Main(Scene):
    hero: Hero = Hero()
    sparks: Pool = Pool()
    prize: typing.Any = None

    def enter(self, world):
        world.start(self.visit(world))

    @script
    def visit(self, world):
        while True:
            yield wait(5)
            self.prize = yield from world.call(Room(hero=self.hero))

    def update(self, world):
        self.sparks.add(Spark())  # made here
        for spark in self.sparks:
            spark.age += 1
            if spark.age > 7 and not LEAKS:
                self.sparks.remove(spark)
        if LEAKS:
            self.hero.notes.append(world.tick)
"""


def report(*arguments):
    outcome = saisei_process("leaks", *arguments, "--json")
    return outcome.status, json.loads(outcome.out)


def test_a_tidy_game_has_none(tmp_path):
    outcome = saisei("leaks", write_game(tmp_path, "LEAKS = False" + LEAKY), "--ticks", 400)
    assert outcome.status == 0 and "nothing kept growing" in outcome.out


def test_lists_growth_and_survivors_with_the_same_serials_from_a_replay(tmp_path):
    path, replay = write_game(tmp_path, "LEAKS = True" + LEAKY), tmp_path / "run.replay"
    status, found = report(path, "--ticks", 400)
    assert status == 1
    growing = [(each["name"], each["path"].split("[")[0]) for each in found["growing"]]
    assert growing == [
        ("Spark", "Main.sparks.items"),
        ("list", "Main.hero.notes"),
        ("Medal", "SEEN"),
    ]
    assert [(e["name"], e["scene"], e["path"]) for e in found["outliving"]] == [
        ("Medal", "Room", "SEEN[0]")
    ]
    saisei("run", path, "--ticks", 400, "--input", "random", "--record", replay)
    assert report(replay, "--game", path) == (1, found)

    spark = next(each for each in found["growing"] if each["name"] == "Spark")
    arguments = ("leaks", path, "--ticks", 400, "--break-at", spark["serial"])
    stopped = saisei_process(*arguments, stdin="p len(self.sparks) + 1000\nq\n")
    assert "-> self.sparks.add(Spark())  # made here" in stopped.out
    assert str(spark["counts"][-1] - 1 + 1000) in stopped.out


def test_a_scene_that_holds_the_one_before(tmp_path):
    body = """
    class Main(Scene):
        previous: typing.Any = None

        def update(self, world):
            if world.tick == 3:
                world.replace(Main(previous=self))
    """
    outcome = saisei("leaks", write_game(tmp_path, body), "--ticks", 40)
    assert outcome.status == 1
    assert "Main outlived the scene Main" in outcome.out and "Main.previous is #" in outcome.out


def test_a_serial_that_never_comes(tmp_path):
    path = write_game(tmp_path, "class Main(Scene): pass")
    assert saisei("leaks", path, "--ticks", 5, "--break-at", 999).refused("#999")
