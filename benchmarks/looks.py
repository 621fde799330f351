"""What each filter and layer costs in software, beside tuned pygame-ce's frame of bullets."""

from collections.abc import Callable
from pathlib import Path

from measuring import Figure, interleaved, measure, report
from workload import TunedPygame, settled

from saisei import Bloom, Blur, Camera, Canvas, Grade, Library, Vec, Vignette
from saisei.render.software.renderer import SoftwareRenderer
from saisei.sim.picture.recorder import draw_list_of

SIZE, COUNT = (1280, 720), 100_000


def scene(canvas: Canvas) -> None:
    for number in range(20):
        canvas.circle((number * 64, 100 + number * 97 % 520), 24, "gold")


def frame_of(draw: Callable[[Canvas], object]) -> Callable[[], None]:
    """Return what repaints a whole frame, so each figure includes its clearing and its scene."""
    canvas, renderer = Canvas(SIZE), SoftwareRenderer(Library(Path()))
    draw(canvas)
    frame = draw_list_of(canvas)

    def repaint() -> None:
        renderer.forget()
        renderer.render(frame)

    return repaint


def filtered(chosen: Bloom | Blur | Grade | Vignette) -> Callable[[], None]:
    return frame_of(lambda canvas: (scene(canvas), canvas.filter(chosen)))


def multiplied(canvas: Canvas) -> None:
    with canvas.group(blend="multiply"):
        canvas.clear("grey")
        scene(canvas)


def turned(canvas: Canvas) -> None:
    with canvas.camera(Camera(position=Vec(*SIZE) / 2, angle=30)):
        scene(canvas)


if __name__ == "__main__":
    peer = settled(TunedPygame(COUNT)).frame
    what = f"bloom at 1280×720 ÷ tuned pygame-ce's {COUNT:,} bullets"
    measure(Figure(what, filtered(Bloom()), peer, at_most=0.15, calls=3))
    filters = Bloom(radius=4), Bloom(radius=2), Blur(8), Blur(2), Grade(hue=20), Vignette()
    others = {repr(each)[:50]: filtered(each) for each in filters}
    others |= {"a group that multiplies": frame_of(multiplied), "a turned camera": frame_of(turned)}
    times = interleaved(others | {"peer": peer}, calls=3)
    for name in others:
        report(name, times[name] / times["peer"], f"{times[name]:.3g} ms")
