"""Snapshots beside pickle, and sleeping tasks beside awake ones."""

import pickle
import random
from dataclasses import dataclass
from functools import partial

from measuring import interleaved, report

from saisei import Game, InputFrame, Scene, Script, State, Vec, World, script, wait
from saisei.sim.stepping import new_world, step
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.snapshot import restore, snapshot


class Enemy(State):
    position: Vec
    angle: float
    health: int
    age: int
    kind: str
    angry: bool
    friend: "Enemy | None"


@dataclass
class PlainEnemy:
    """The same fields in an ordinary class, which pickle handles best."""

    position: Vec
    angle: float
    health: int
    age: int
    kind: str
    angry: bool
    friend: "PlainEnemy | None"


def army(kind: type, count: int) -> list[object]:
    chance, made = random.Random(0), []
    for number in range(count):
        fields = {
            "position": Vec(chance.random(), chance.random()),
            "angle": chance.random(),
            "health": chance.randrange(100),
            "age": number,
            "kind": chance.choice(["scout", "tank"]),
            "angry": number % 3 == 0,
        }
        made.append(kind(**fields, friend=made[number // 2] if number % 4 else None))
    return made


def snapshots() -> None:
    catalog, ours, theirs = Catalog(globals()), army(Enemy, 2000), army(PlainEnemy, 2000)
    contenders = {
        "snapshot": partial(snapshot, ours, catalog),
        "pickle": partial(pickle.dumps, theirs, pickle.HIGHEST_PROTOCOL),
        "tenfold": partial(snapshot, army(Enemy, 20_000), catalog),
        "pickle tenfold": partial(pickle.dumps, army(PlainEnemy, 20_000), pickle.HIGHEST_PROTOCOL),
        "restore": partial(restore, snapshot(ours, catalog).data, catalog),
    }
    times = interleaved(contenders)
    detail = ", ".join(f"{name} {time:.3g} ms" for name, time in times.items())
    report(
        "a snapshot of 2,000 objects, over pickle",
        times["snapshot"] / times["pickle"],
        detail,
        at_most=1,
    )
    growth = f"pickle grows {times['pickle tenfold'] / times['pickle']:.3g} times"
    ratio = times["tenfold"] / times["snapshot"]
    report("ten times the objects, over that", ratio, growth, at_most=12)


class Crowd(Scene):
    pause: int

    def enter(self, world: World) -> None:
        for _ in range(10_000):
            world.start(self.idle())

    @script
    def idle(self) -> Script:
        while True:
            yield wait(self.pause)


def tasks() -> None:
    contenders = {}
    for name, pause in (("awake", 1), ("asleep", 10**6)):
        definition = Game(partial(Crowd, pause=pause), name="crowd")._definition
        contenders[name] = partial(step, new_world(definition, 0), InputFrame())
    times = interleaved(contenders)
    detail = ", ".join(f"{name} {time:.3g} ms" for name, time in times.items())
    report(
        "10,000 sleeping tasks, % of awake ones",
        100 * times["asleep"] / times["awake"],
        detail,
        at_most=5,
    )


if __name__ == "__main__":
    snapshots()
    tasks()
