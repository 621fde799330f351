"""Komorebi's frame beside tuned pygame-ce's 100,000 bullets, and a blur's cost at two radii."""

from collections.abc import Callable
from typing import Any

from measuring import Figure, interleaved, measure, report
from workload import TunedPygame, settled

from saisei.games.komorebi import game
from saisei.games.komorebi.bot import bot
from saisei.render.choosing import offscreen_renderer
from saisei.render.opengl import contexts
from saisei.sim.picture.draw_list import Command, DrawList, Group
from saisei.sim.stepping import draw, new_world, step
from saisei.sim.world import World

NARROW, WIDE = 2, 32  # pixels of softness: radii of 1 and 16 texels


def walked(ticks: int) -> World:
    world = new_world(game._definition, 0)
    for _ in range(ticks):
        step(world, bot(world))
    return world


def with_sun(command: Command, **changes: Any) -> Command:
    if not isinstance(command, Group):
        return command
    if light := command.light:
        return command._replace(light=light._replace(sun=light.sun._replace(**changes)))
    return command._replace(commands=tuple(with_sun(each, **changes) for each in command.commands))


def painter(renderer: Any, frame: DrawList, **changes: Any) -> Callable[[], None]:
    """Return a function that paints a frame afresh, under a changed sun."""
    frame = frame._replace(commands=[with_sun(each, **changes) for each in frame.commands])

    def paint() -> None:
        renderer.forget()
        if hasattr(renderer, "context"):
            renderer.draw(frame)
            renderer.context.finish()
        else:
            renderer.render(frame)

    return paint


def back_ends() -> dict[str, Any]:
    """Return each renderer that this machine has."""
    found = {"software": offscreen_renderer(game._definition, "software")}
    try:
        contexts.offscreen_context()
    except contexts.NoContextError:
        return found
    return found | {"opengl": offscreen_renderer(game._definition, "opengl")}


def main() -> None:
    renderers, world = back_ends(), walked(0)

    def frame() -> None:
        step(world, bot(world))
        renderers["software"].render(draw(world))

    for _ in range(120):
        frame()
    what = "komorebi's frame ÷ tuned pygame-ce's 100,000 bullets"
    measure(Figure(what, frame, settled(TunedPygame(100_000)).frame, at_most=0.12))
    still = draw(walked(420))
    for name, renderer in renderers.items():
        for kind in ("vsm", "esm", "bilinear_pcf")[: 3 if name == "software" else 2]:
            both = {
                str(n): painter(renderer, still, filter=kind, softness=n) for n in (NARROW, WIDE)
            }
            narrow, wide = interleaved(both, 7, 10 if name == "software" else 2).values()
            what, detail = (
                f"{name}, {kind}: radius 16 over radius 1",
                f"{wide:.2f} / {narrow:.2f} ms",
            )
            # The allowance is for noise, and for the wider margin round the map.
            report(what, wide / narrow, detail, at_most=None if "pcf" in kind else 1.1)


if __name__ == "__main__":
    main()
