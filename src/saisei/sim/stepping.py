"""Starts a world, advances it by a tick, and draws it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest

from saisei.errors import SaiseiError
from saisei.sim import requests
from saisei.sim.definition import TICKS_A_SECOND, Definition
from saisei.sim.input.actions import InputFrame
from saisei.sim.input.players import end_tick
from saisei.sim.numbers.rng import Random
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.picture.effects import draw_change
from saisei.sim.picture.game_canvas import GameCanvas
from saisei.sim.picture.recorder import draw_list_of, end_layer
from saisei.sim.scripting.owners import warn_of_owners_in_no_pool
from saisei.sim.scripting.tasks import Scheduler
from saisei.sim.user_kernels.kernel import ready_kernels
from saisei.sim.world import Layer, Scene, World, showing_clocks, showing_scenes

DEEPEST_STACK = 1000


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
    ready_kernels(definition.catalog.main)
    world._definition = definition
    world._requests = world.store._requests = world.audio._requests = []
    world._doubtful_owners = []
    world.audio._assets = definition.assets
    players = definition.players
    world.input._attach(definition.actions, players - definition.late_players, players)
    for layer in world._layers:
        layer.scheduler.relink()


def detach(world: World) -> None:
    """Undo the links that `attach` makes, before the world is restored in place or left."""
    for layer in world._layers:
        layer.scheduler.unlink()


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
    end_tick(world.input)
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
    if world._doubtful_owners:
        warn_of_owners_in_no_pool(world._doubtful_owners)
    return take_requests(world)


def take_requests(world: World) -> list[requests.Request]:
    """Return what the world has asked for, and forget it."""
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


def draw(world: World, viewer: int | None = None) -> DrawList:
    """Return the picture of the top scene, and of those that show through it."""
    canvas = GameCanvas(world._definition, world.tick, viewer)
    with reading(world):
        if transition := world._transition:
            old = partial(_draw_as_one, canvas, transition.scenes, transition.clocks)
            new = partial(_draw_as_one, canvas, showing_scenes(world), showing_clocks(world))
            draw_change(canvas, transition.layers, transition.share(world.tick), old, new)
        else:
            _draw_scenes(canvas, showing_scenes(world), showing_clocks(world))
    return draw_list_of(canvas)


def _draw_scenes(canvas: Canvas, scenes: tuple[Scene, ...], clocks: tuple[int, ...]) -> None:
    """Draw each scene wholly above the one before."""
    for scene, clock in zip_longest(scenes, clocks[: len(scenes)]):
        canvas.scene_tick = canvas.tick if clock is None else clock  # an old save has no clocks
        scene.draw(canvas)
        end_layer(canvas)


def _draw_as_one(canvas: Canvas, scenes: tuple[Scene, ...], clocks: tuple[int, ...]) -> None:
    with canvas.group():
        canvas.clear("black")
        _draw_scenes(canvas, scenes, clocks)
