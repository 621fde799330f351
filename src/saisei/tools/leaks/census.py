"""Counts what a running game holds, at intervals, and says what is suspect."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from saisei.sim import stepping
from saisei.sim.bulk.swarm import Swarm
from saisei.sim.crowds.crowd import Crowd
from saisei.sim.input.actions import InputFrame
from saisei.sim.world import Scene, World, layers_of
from saisei.state.base import State
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.paths import walk, walk_from
from saisei.tools.leaks.serials import Birth, Serials
from saisei.tools.variables import global_variables

SAMPLES = 40
STRETCHES = 4
LEAST_GROWTH = 5
_CONTAINERS = (list, dict, set, deque, Crowd, Swarm)


class Leak(NamedTuple):
    """A class or a container, and one of its objects as an example."""

    name: str
    counts: list[int]  # growing: the fewest in each quarter of the run; outliving: how many
    path: str
    serial: int | None = None
    made_in: str = ""
    scene: str = ""  # the one that it outlived


class Census:
    """Follows the stack on each tick, and walks the whole state at each sample."""

    def __init__(self, catalog: Catalog, serials: Serials) -> None:
        self.catalog = catalog
        self.serials = serials
        self.outliving: dict[tuple[str, str], Leak] = {}
        self._samples: list[Counter[str]] = []
        self._examples: dict[str, Leak] = {}
        self._stack: list[tuple[Any, int]] = []
        self._scene_names = ["the start"]  # by stay

    def play(self, world: World, ticks: int, source: Callable[[World], InputFrame]) -> None:
        """Run a game, which must have been made while the serials were counting."""
        for _, value in walk(world):
            if isinstance(value, State) and not self.serials.of(value):
                self.serials.add(value, None)  # it came from a save
        self._follow_stack(world)
        due = {ticks * (index + 1) // SAMPLES for index in range(SAMPLES)}
        for tick in range(1, ticks + 1):
            # A scene that leaves in this tick is let go of in the next, when its caller resumes.
            earlier = self._stack
            self.serials.paused = True  # a replay runs no bot, and must give the same numbers
            frame = source(world)
            self.serials.paused = False
            stepping.step(world, frame)
            self._follow_stack(world)
            if tick in due:
                self._sample(world, {0, *(stay for _, stay in (*earlier, *self._stack))})

    def growing(self) -> list[Leak]:
        """List what never falls back: its fewest rises from each quarter of the run to the next."""
        size, found = len(self._samples) // STRETCHES, []
        if size:
            for name, example in self._examples.items():
                series = [sample[name] for sample in self._samples[-size * STRETCHES :]]
                floors = [
                    min(series[start : start + size]) for start in range(0, len(series), size)
                ]
                rising = all(a < b for a, b in pairwise(floors)) and series[-1] > floors[-1]
                if rising and series[-1] - floors[0] >= LEAST_GROWTH:
                    found.append(example._replace(counts=[*floors, series[-1]]))
        # The container that holds a growing class, and a pool's list of serials, add nothing.
        holders = [each.path for each in found if each.serial]
        found = [
            each
            for each in found
            if each.serial
            or not any(path.startswith(each.path.removesuffix(".serials")) for path in holders)
        ]
        return sorted(found, key=lambda each: (-each.counts[-1], each.name))

    def _follow_stack(self, world: World) -> None:
        layers = layers_of(world)
        if [layer for layer, _ in self._stack] == layers:
            return
        stays = {id(layer): stay for layer, stay in self._stack}
        popped = [layer for layer, _ in self._stack if layer not in layers]
        leaving = {stays[id(layer)] for layer in popped} or {0}
        self._stack = []
        for layer in layers:
            handed = [each.reply.value for each in popped if each.reply]
            if id(layer) not in stays:
                stays[id(layer)] = len(self._scene_names)
                self._scene_names.append(type(layer.scene).__name__)
                handed += [layer.scene, layer.scheduler]
                if birth := self.serials.of(layer.scene):
                    birth.stay = stays[id(layer)]
            self._stack.append((layer, stays[id(layer)]))
            self._hand_over(handed, layer.scene, leaving, stays[id(layer)])
        self.serials.stay = self._stack[-1][1]

    def _hand_over(self, handed: list[Any], scene: Scene, old: set[int], new: int) -> None:
        """What a scene is given on purpose, as a field or a result, is its own from then on."""

        def foreign(value: Any) -> bool:
            return isinstance(value, Scene | World) and value is not scene

        for _, value in walk_from([("", each) for each in handed], foreign):
            birth = self.serials.of(value)
            if birth and birth.stay in old and not foreign(value):
                birth.stay = new

    def _sample(self, world: World, present: set[int]) -> None:
        starts = [*world.__roots__(), *global_variables(self.catalog).items()]
        counts: Counter[str] = Counter()
        holders: dict[str, dict[str, list[tuple[str, Birth]]]] = defaultdict(dict)
        for path, value in walk_from(starts):
            if birth := self.serials.of(value):
                spelt, name = path(), type(value).__name__
                counts[name] += 1
                holders[name].setdefault(_pattern(spelt), []).append((spelt, birth))
            if isinstance(value, _CONTAINERS) and len(value):
                spelt = path()
                counts[spelt] = len(value)
                self._examples[spelt] = Leak(type(value).__name__, [], spelt)
        for name, groups in holders.items():
            spelt, birth = max(groups.values(), key=len)[-1]
            self._examples[name] = Leak(name, [], spelt, birth.serial, birth.place)
        self._samples.append(counts)
        own = [each for each in starts if self._is_games(each[1], default=True)]
        self._find_outliving(own, present)

    def _is_games(self, value: Any, default: bool = False) -> bool:
        if not self.serials.of(value):
            return default
        return not type(value).__module__.startswith(("saisei.sim", "saisei.state", "saisei.kits"))

    def _find_outliving(self, starts: list[tuple[str, Any]], present: set[int]) -> None:
        on_stack = {id(layer.scene) for layer, _ in self._stack}

        def outlives(value: Any) -> bool:
            birth = self.serials.of(value)
            gone = birth is not None and birth.stay not in present and id(value) not in on_stack
            return gone and self._is_games(value)

        found: dict[tuple[str, str], Leak] = {}
        for path, value in walk_from(starts, lambda v: outlives(v) or isinstance(v, World)):
            if outlives(value) and (birth := self.serials.of(value)):
                name, scene = type(value).__name__, self._scene_names[birth.stay]
                first = Leak(name, [0], path(), birth.serial, birth.place, scene)
                found.setdefault((name, _pattern(first.path)), first).counts[0] += 1
        self.outliving |= found


def _pattern(path: str) -> str:
    return re.sub(r"\[[^\]]*\]", "[]", path)
