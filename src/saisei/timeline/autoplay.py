"""Input with no player: none, random, or the game's bot."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache

from saisei.errors import BadInputError, SaiseiError
from saisei.sim.definition import Definition
from saisei.sim.input.actions import NO_INPUT, Controls, InputFrame, controls_from
from saisei.sim.numbers.geometry import Vec
from saisei.sim.numbers.rng import Random
from saisei.sim.stepping import reading
from saisei.sim.world import World

Source = Callable[[World], InputFrame]
_STRETCH = 12  # random input changes this often, and lets go of some buttons halfway


class InputKind(StrEnum):
    NONE = "none"
    RANDOM = "random"
    BOT = "bot"


def input_source(kind: InputKind, definition: Definition, seed: int) -> Source:
    """Return a function that gives a world its next tick's input."""
    if kind == InputKind.NONE:
        return lambda world: NO_INPUT
    if kind == InputKind.RANDOM:
        return lambda world: _random_frame(definition, seed, world.tick // (_STRETCH // 2))
    if definition.bot is None:
        raise BadInputError(f"{definition.name} has no bot. Give it one with Game(bot=...).")
    bot = definition.bot

    def ask(world: World) -> InputFrame:
        with reading(world):
            frame = bot(world)
        if not isinstance(frame, InputFrame | None):
            raise SaiseiError(f'A bot returns None or press("fire", move=...), not {frame!r}.')
        definition.actions.check(frame or NO_INPUT)
        return frame or NO_INPUT

    return ask


@lru_cache(maxsize=4)
def _random_frame(definition: Definition, seed: int, half: int) -> InputFrame:
    """A function of the seed and the tick alone, so that a loaded run gets the same input."""
    rng = Random(f"input {seed} {half // 2}")
    count = definition.players - definition.late_players
    players = tuple(_random_controls(definition, rng, half % 2) for _ in range(count))
    pointer = (rng.randrange(definition.size[0]), rng.randrange(definition.size[1]))
    return InputFrame(players, pointer)


def _random_controls(definition: Definition, rng: Random, late: int) -> Controls:
    buttons, directions = definition.actions
    held = []
    for name in buttons:
        # Rarely paused, or a run would spend its time in menus.
        chance, tapped = rng.random(), rng.random() < 0.5
        wanted = chance < (0.02 if name in ("pause", "cancel") else 0.45)
        if wanted and name.rpartition(".")[0] not in directions and not (late and tapped):
            held.append(name)
    leans = {name: Vec(rng.randint(-1, 1), rng.randint(-1, 1)) for name in directions}
    return controls_from(held, leans)
