"""`World`: the stack of scenes, and all that a scene may ask for."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import GeneratorType
from typing import Any, TypeVar

from saisei.assets.library import Asset
from saisei.errors import RemovedError, SaiseiError, suggestion
from saisei.sim import requests
from saisei.sim.definition import TICKS_A_SECOND, Definition
from saisei.sim.input.actions import InputFrame
from saisei.sim.input.players import Input
from saisei.sim.numbers.geometry import Rect
from saisei.sim.numbers.rng import Random
from saisei.sim.picture import effects
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.picture.effects import Layers
from saisei.sim.scene import Scene
from saisei.sim.scripting.pool import Handle
from saisei.sim.scripting.tasks import Scheduler, Task
from saisei.sim.sound.audio import Audio
from saisei.sim.store import REPLAYS_KEY, SLOTS_KEY, Store
from saisei.sim.transitions import Transition, draw_scenes
from saisei.sim.widgets.base import Focus
from saisei.sim.widgets.theme import GameCanvas
from saisei.state.base import UNSAVED, State
from saisei.state.scripts.program import Script, program_of, script

DEEPEST_STACK = 1000
Loaded = TypeVar("Loaded", bound=Asset)


class Reply(State):
    """Where a called scene leaves its result."""

    given: bool = False
    value: Any = None


class Layer(State):
    """A scene's place on the stack."""

    scene: Scene
    scheduler: Scheduler
    reply: Reply | None
    focus: Focus | None = None


class World(State):
    """The whole state of a running game."""

    _definition: Definition = UNSAVED
    _requests: list[requests.Request] = UNSAVED
    tick: int = 0
    time: float = 0.0  # seconds of play
    delta: float = (
        1 / TICKS_A_SECOND
    )  # seconds that this tick covers; fixed unless Game(timer=True)
    input: Input = Input()
    rng: Random
    store: Store = Store()
    audio: Audio = Audio()
    notices: tuple[tuple[str, str], ...] = ()  # this tick's answers, such as ("saved", "auto")
    allow_rewind: bool = True  # whether the player's rewind key works
    _layers: list[Layer] = []
    _transition: Transition | None = None
    _changes: list[tuple[str, Any, Reply | None]] = []

    @property
    def bounds(self) -> Rect:
        """The canvas, as a box."""
        return Rect(0, 0, *self._definition.size)

    @property
    def scene(self) -> Scene:
        """The scene on top."""
        return self._layers[-1].scene

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """The stack, bottom first."""
        return tuple(layer.scene for layer in self._layers)

    @property
    def task(self) -> Task | None:
        """The task that is running now, to give as an `owner`."""
        return self._layers[-1].scheduler.running

    @property
    def slots(self) -> list[str]:
        """The names of the player's saves, newest first."""
        return self.store.get(SLOTS_KEY, [])  # type: ignore[no-any-return]

    @property
    def replays(self) -> list[str]:
        """The names of the kept replays, newest first."""
        return self.store.get(REPLAYS_KEY, [])  # type: ignore[no-any-return]

    def start(self, script: Script, *, owner: State | None = None) -> Task:
        """Run a script now, up to its first yield, and then on each tick until it ends.

        It dies with its scene, or before that with `owner`: a task, a pool's item or its handle.
        """
        if isinstance(owner, Handle):
            owner = owner()
        if isinstance(owner, Task) and not owner.alive:
            raise RemovedError("The owner is a task that has ended. Test task.alive first.")
        if owner is not None and not isinstance(owner, State):
            raise TypeError(f"An owner is a Task or a State in a pool, not {type(owner).__name__}.")
        if isinstance(script, GeneratorType) and not program_of(script.gi_code):
            advice = "The game cannot be saved or rewound while it runs."
            warnings.warn(f"Put @script above {script.__qualname__}. {advice}", stacklevel=2)
        return self._layers[-1].scheduler.start(script, owner)

    def push(self, scene: Scene, *, effect: str | Layers | None = None, ticks: int = 30) -> None:
        """Cover the top scene with another, at the end of this tick.

        With an `effect`, as in `replace`, `pop` and `call`, the picture changes over `ticks`.
        """
        _show_change(self, effect, ticks)
        self._changes.append(("push", _checked(scene), None))

    def replace(self, scene: Scene, *, effect: str | Layers | None = None, ticks: int = 30) -> None:
        """Swap the top scene for another, at the end of this tick."""
        _show_change(self, effect, ticks)
        self._changes.append(("replace", _checked(scene), None))

    def pop(
        self, result: Any = None, *, effect: str | Layers | None = None, ticks: int = 30
    ) -> None:
        """Remove the top scene at the end of this tick. Popping the only scene quits."""
        _show_change(self, effect, ticks)
        self._changes.append(("pop", result, None))

    @script
    def call(self, scene: Scene, *, effect: str | Layers | None = None, ticks: int = 30) -> Script:
        """Push a scene, and give what it passes to `pop`: `answer = yield from world.call(...)`."""
        reply = Reply()
        _show_change(self, effect, ticks)
        self._changes.append(("push", _checked(scene), reply))
        while not reply.given:
            yield
        return reply.value

    def asset(self, kind: type[Loaded], name: str) -> Loaded:
        """Return a parsed file from the game's folder. A save holds only its name."""
        return self._definition.assets.load(kind, name)

    def create(self, kind: str, name: str, /, **options: Any) -> Any:
        """Call a factory of one of the plugins that `Game(plugins=...)` names."""
        known = self._definition.factories.get(kind, {})
        if name not in known:
            raise SaiseiError(
                f"No plugin of this game adds {name!r} to {kind}.{suggestion(name, known)} "
                "Name its plugin in Game(plugins=[...])."
            )
        return known[name](**options)

    def quit(self) -> None:
        """Close the game after this tick."""
        self._requests.append(requests.Quit())

    def save(self, slot: str = "auto") -> None:
        """Save to a slot after this tick. The next has the notice "saved" or "failed"."""
        self._requests.append(requests.Save(str(slot)))

    def load(self, slot: str = "auto") -> None:
        """Load a slot after this tick. The next has the notice "loaded" or "failed"."""
        self._requests.append(requests.Load(str(slot)))

    def rewind(self, ticks: int) -> None:
        """Go back this far after this tick, history allowing. The next has the notice "rewound"."""
        self._requests.append(requests.Rewind(max(0, int(ticks))))

    def keep_replay(self, name: str) -> None:
        """Keep the run so far among the player's replays."""
        self._requests.append(requests.KeepReplay(str(name)))

    def watch_replay(self, name: str) -> None:
        """Show a kept replay in the viewer. The game waits until the player closes it."""
        self._requests.append(requests.WatchReplay(str(name)))

    def open(self, screen: str, *, choices: Sequence[str] = ()) -> None:
        """Show "pause", "save", "load", "replays", "settings", "keys" or one of Game(screens=...).

        The game waits meanwhile, and its next tick has the notice ("closed", screen). `choices` are
        more items for "pause": picking one adds the notice ("chosen", its text). With no window,
        nothing opens.
        """
        known = self._definition.screens
        if screen not in known:
            raise SaiseiError(f"There is no screen {screen!r}.{suggestion(screen, known)}")
        texts = (choices,) if isinstance(choices, str) else tuple(map(str, choices))
        self._requests.append(requests.Open(screen, texts))

    def __roots__(self) -> list[tuple[str, Any]]:
        """Where paths in errors start."""
        scenes = [(type(scene).__name__, scene) for scene in self.scenes]
        tasks = [(type(layer.scene).__name__, task._script) for layer in self._layers
                 for task in layer.scheduler.tasks.values()]  # fmt: skip
        return [*scenes, *tasks, ("world", self)]


def _checked(scene: Scene) -> Scene:
    if not isinstance(scene, Scene):
        name = getattr(scene, "__name__", "MyScene")
        raise TypeError(f"The stack takes a Scene's instance, such as {name}(), not {scene!r}.")
    return scene


def _showing(world: World) -> tuple[Scene, ...]:
    scenes = world.scenes
    lowest = max((index for index, each in enumerate(scenes) if not each.transparent), default=0)
    return scenes[lowest:]


def _show_change(world: World, chosen: str | Layers | None, ticks: int) -> None:
    if chosen is not None:
        layers = effects.effect(chosen)
        layers._made(world._definition.factories["effects"])  # a mistake is raised on its own line
        old = _showing(world)
        world._transition = Transition(scenes=old, layers=layers, start=world.tick, ticks=ticks)


def new_world(
    definition: Definition, seed: int, store: tuple[tuple[str, bytes], ...] = ()
) -> World:
    """Return a game's world at tick 0, with its first scene entered."""
    world = World(rng=Random(seed))
    attach(world, definition)
    world.store._take(store)
    world.push(definition.first_scene())
    _change_scenes(world)
    return world


def attach(world: World, definition: Definition) -> None:
    """Give a new or restored world the things that a snapshot leaves out."""
    world._definition = definition
    world._requests = world.store._requests = world.audio._requests = []
    world.audio._assets = definition.assets
    world.input._attach(definition.actions, definition.players)
    for layer in world._layers:
        layer.scheduler.relink()


def step(world: World, frame: InputFrame) -> list[requests.Request]:
    """Advance one tick, and return its output."""
    world.input._feed(frame)
    world.store._take(frame.store)
    world.notices = frame.notices
    if world._definition.timer:
        world.delta = (frame.microseconds or 1_000_000 // TICKS_A_SECOND) / 1_000_000
    top = world._layers[-1]
    top.scheduler.tick()
    top.scene.update(world)
    world.tick += 1
    world.time = (
        world.time + world.delta if world._definition.timer else world.tick / TICKS_A_SECOND
    )
    world.audio._advance(world.time)
    if world._transition and world._transition.share(world.tick) == 1:
        world._transition = None
    if world._changes:
        world.input._settle()
        _change_scenes(world)
    output = world._requests[:]
    world._requests.clear()
    return output


def _change_scenes(world: World) -> None:
    layers = world._layers
    for count, (change, value, reply) in enumerate(world._changes):
        if count >= DEEPEST_STACK or len(layers) >= DEEPEST_STACK:
            raise SaiseiError(
                f"Over {DEEPEST_STACK} scenes were stacked or entered in one tick. Use "
                "world.replace for a scene that will not be returned to."
            )
        if change == "pop" and len(layers) == 1:
            world.quit()
            continue
        if change != "push":
            layers[-1].scheduler.cancel_all()
            layers[-1].scene.leave(world)
            layers[-1].scheduler.cancel_all()
            reply = layers.pop().reply
        if change != "pop":
            layers.append(Layer(scene=value, scheduler=Scheduler(depth=len(layers)), reply=reply))
            value.enter(world)
        elif reply is not None:
            reply.given, reply.value = True, value
    world._changes.clear()


@contextmanager
def reading(world: World) -> Iterator[None]:
    """Lock the random numbers while code that a replay does not run looks at the world."""
    world.rng._locked = True
    try:
        yield
    finally:
        world.rng._locked = False


def draw(world: World) -> DrawList:
    """Return the picture of the top scene, and of those that show through it."""
    canvas = GameCanvas(world._definition.size, world.tick)
    canvas._definition = world._definition
    with reading(world):
        if world._transition:
            world._transition.draw(canvas, _showing(world))
        else:
            draw_scenes(canvas, _showing(world))
    return canvas._finish()
