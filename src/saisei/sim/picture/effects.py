"""Effects for text and for transitions. State holds only their names, and drawing makes them."""

from collections.abc import Callable, Mapping, Sized
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from saisei.errors import SaiseiError, suggestion
from saisei.sim.definition import definition_of
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.draw_list import Motion
from saisei.sim.picture.game_canvas import GameCanvas
from saisei.sim.picture.recorder import end_layer

Paint: TypeAlias = Callable[[], None]


class Letter(NamedTuple):
    """What an effect knows of one character."""

    number: int  # from 0
    total: int
    tick: int
    share: float  # how far the text has appeared, from 0 to 1


class Effect:
    """The base of effects. Override `letter` for text, and the other two for transitions.

    An effect only draws. `share` goes from 0 to 1, and the new scene is drawn over the old.
    """

    def letter(self, letter: Letter) -> Motion:
        """Return a character's offset across and down, and its opacity."""
        return 0, 0, 1

    def leaving(self, canvas: Canvas, share: float, paint: Paint) -> None:
        """Draw the old scene, by calling `paint()`."""
        paint()

    def arriving(self, canvas: Canvas, share: float, paint: Paint) -> None:
        """Draw the new scene, by calling `paint()`."""
        paint()


class Layers(NamedTuple):
    """Effects by name, each with its options. `effect` makes one, and it can be saved."""

    chosen: tuple[tuple[str, tuple[tuple[str, Any], ...]], ...]

    def for_text(self, canvas: Canvas, text: Sized, *, share: float = 1) -> Callable[[int], Motion]:
        """Return what `canvas.text` takes as `effect`. `share` drives fade, wipe and dissolve."""
        if not isinstance(canvas, GameCanvas):
            raise SaiseiError("A picture is painted once, so it cannot have effects.")
        made, total = self._made(definition_of(canvas).factories["effects"]), len(text)
        share = min(max(share, 0), 1)

        def move(number: int) -> Motion:
            letter, across, down, opacity = Letter(number, total, canvas.tick, share), 0.0, 0.0, 1.0
            for each in made:
                x, y, strength = each.letter(letter)
                across, down, opacity = across + x, down + y, opacity * strength
            return across, down, opacity

        return move

    def _made(self, factories: Mapping[str, Callable[..., Effect]]) -> list[Effect]:
        for name, _ in self.chosen:
            if name not in factories:
                raise SaiseiError(
                    f"There is no effect {name!r}.{suggestion(name, factories)} "
                    f"Choose from {', '.join(factories)}, or add it in Game(effects=...)."
                )
        return [factories[name](**dict(options)) for name, options in self.chosen]


def draw_change(canvas: GameCanvas, layers: Layers, share: float, old: Paint, new: Paint) -> None:
    """Draw one picture turning into another."""
    for each in layers._made(definition_of(canvas).factories["effects"]):
        old = partial(each.leaving, canvas, share, old)
        new = partial(each.arriving, canvas, share, new)
    old()
    end_layer(canvas)
    new()


def effect(*layers: str | Layers, **options: Any) -> Layers:
    """Choose effects by name: `effect("wave", height=5)`, `effect("fade", effect("shake"))`.

    The options go to each that is given as a name. Later layers wrap earlier ones.
    """
    chosen: list[Any] = []
    for layer in layers:
        if not isinstance(layer, str | Layers):
            raise TypeError(f'An effect is a name, or effect("fade", "shake"), not {layer!r}.')
        chosen += [(layer, (*sorted(options.items()),))] if isinstance(layer, str) else layer.chosen
    return Layers(tuple(chosen))
