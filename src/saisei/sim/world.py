"""`World` and `Scene`, which each name the other: the stack of scenes, and all that one may ask."""

import inspect
import warnings
from collections.abc import Sequence
from types import GeneratorType
from typing import Any, ClassVar, TypeVar

from saisei.assets.library import Asset
from saisei.errors import RemovedError, SaiseiError, ScriptError, suggestion
from saisei.sim import requests
from saisei.sim.crowds.members import Member
from saisei.sim.crowds.roster import as_owner
from saisei.sim.definition import TICKS_A_SECOND, Definition
from saisei.sim.input.players import Input
from saisei.sim.numbers.geometry import Rect
from saisei.sim.numbers.rng import Random
from saisei.sim.picture import effects
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.effects import Layers
from saisei.sim.scripting.owners import Doubt, check_owner
from saisei.sim.scripting.pool import Handle
from saisei.sim.scripting.tasks import Scheduler, Task
from saisei.sim.sound.audio import Audio
from saisei.sim.store import REPLAYS_KEY, SLOTS_KEY, Store
from saisei.sim.widgets.focus import Focus
from saisei.state.added import fields_for_show
from saisei.state.base import UNSAVED, State
from saisei.state.scripts.program import Script, program_of, script

_HOOKS = {"enter": "world", "update": "world", "draw": "canvas", "leave": "world"}
_TICK = 1 / TICKS_A_SECOND
Loaded = TypeVar("Loaded", bound=Asset)


class Scene(State):
    """A title, a level or a menu. Its fields are its parameters and its state.

    Set `transparent = True` to have the scene beneath drawn first.
    """

    transparent: ClassVar[bool] = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name, given in _HOOKS.items():
            title, hook = f"{cls.__name__}.{name}", vars(cls).get(name)
            if name in cls.__slots__:
                raise TypeError(f"{title} is a method of every scene. Give the field another name.")
            if inspect.isgeneratorfunction(hook):
                raise ScriptError(
                    f"{title} cannot yield or be a script, and would never run. Move that part "
                    "into a @script of its own, and give it to world.start(...)."
                )
            if inspect.isfunction(hook):
                try:
                    inspect.signature(hook, follow_wrapped=False).bind(cls, given)
                except TypeError:
                    raise TypeError(f"Write {title} as `def {name}(self, {given})`.") from None

    def enter(self, world: "World") -> None:
        """Called once, when the scene joins the stack. A load does not call it."""

    def update(self, world: "World") -> None:
        """Called on each tick while the scene is on top, after its tasks."""

    def draw(self, canvas: "Canvas") -> None:
        """Describe the picture. It is not called on every tick, so it must change nothing."""

    def leave(self, world: "World") -> None:
        """Called once, when the scene is popped or replaced, after its tasks are cancelled."""


@fields_for_show("clocks")
class Transition(State):
    """The scenes that were showing stay as they were, and are drawn until it ends."""

    scenes: tuple[Scene, ...]
    layers: Layers
    start: int
    ticks: int
    clocks: tuple[int, ...] = ()  # each scene's own tick

    def share(self, tick: int) -> float:
        """Return how far along it is, from 0 to 1."""
        return min(max((tick - self.start) / (max(self.ticks, 0) + 1), 0), 1)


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
    _doubtful_owners: list[Doubt] = UNSAVED
    tick: int = 0
    time: float = 0.0  # seconds of play
    delta: float = _TICK  # seconds that this tick covers; fixed unless Game(timer=True)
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

    def start(
        self, script: Script, *, owner: State | None = None, scene: Scene | None = None
    ) -> Task:
        """Run a script now, up to its first yield, and then on each tick until it ends.

        It dies with its scene, or before that with `owner`: a task, a pool's item or its handle,
        or a crowd's member. Its scene is the top one. Given a covered `scene`, it starts when that
        is next on top.
        """
        if isinstance(owner, Handle):
            owner = owner()
        elif isinstance(owner, Member):
            owner = as_owner(owner)
        if isinstance(owner, Task) and not owner.alive:
            raise RemovedError("The owner is a task that has ended. Test task.alive first.")
        if owner is not None and not isinstance(owner, State):
            raise TypeError(f"An owner is a Task or a State in a pool, not {type(owner).__name__}.")
        if isinstance(script, GeneratorType) and not program_of(script.gi_code):
            advice = "The game cannot be saved or rewound while it runs."
            warnings.warn(f"Put @script above {script.__qualname__}. {advice}", stacklevel=2)
        if owner is not None:
            check_owner(owner, self.scenes, self._doubtful_owners, chose_scene=scene is not None)
        if scene is None:
            return self._layers[-1].scheduler.start(script, owner)
        for layer in reversed(self._layers):
            if layer.scene is scene:
                return layer.scheduler.start(
                    script, owner, is_covered=layer is not self._layers[-1]
                )
        raise SaiseiError(
            f"This {type(scene).__name__} is not on the stack. Give one of world.scenes."
        )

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

    def rumble(self, strength: float = 1, ticks: int = 12, *, player: int | None = None) -> None:
        """Shake every pad, or one player's, with a strength from 0 to 1. A replay does not."""
        length = int(min(max(ticks, 0), 60 * TICKS_A_SECOND))
        self._requests.append(requests.Rumble(float(min(1, max(0, strength))), length, player))

    def open(self, screen: str, *, choices: Sequence[str] = ()) -> None:
        """Show "pause", "save", "load", "replays", "settings", "keys", "online" or the game's own.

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
        tasks = [
            (type(layer.scene).__name__, task._script)
            for layer in self._layers
            for task in layer.scheduler.tasks.values()
        ]
        return [*scenes, *tasks, ("world", self)]


def _checked(scene: Scene) -> Scene:
    if not isinstance(scene, Scene):
        name = getattr(scene, "__name__", "MyScene")
        raise TypeError(f"The stack takes a Scene's instance, such as {name}(), not {scene!r}.")
    return scene


def showing_scenes(world: World) -> tuple[Scene, ...]:
    """Return the top scene and those that show through it, bottom first."""
    scenes = world.scenes
    lowest = max((index for index, each in enumerate(scenes) if not each.transparent), default=0)
    return scenes[lowest:]


def showing_clocks(world: World) -> tuple[int, ...]:
    """Return how many ticks each of the showing scenes has been on top."""
    return tuple(each.scheduler.clock for each in world._layers[-len(showing_scenes(world)) :])


def layers_of(world: World) -> list[Layer]:
    """Return the stack, with each scene's tasks and focus."""
    return world._layers


def _show_change(world: World, chosen: str | Layers | None, ticks: int) -> None:
    if chosen is not None:
        layers = effects.effect(chosen)
        layers._made(world._definition.factories["effects"])  # a mistake is raised on its own line
        old = showing_scenes(world)
        world._transition = Transition(
            scenes=old, layers=layers, start=world.tick, ticks=ticks, clocks=showing_clocks(world)
        )
