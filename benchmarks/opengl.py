"""What the OpenGL back end costs the CPU for 100,000 bullets, beside tuned pygame-ce's frame.

Its own cost is the scene's `draw`, converting the columns and uploading them. The instanced call
is left out of that, since with no GPU the driver runs the shaders on the CPU inside it; the whole
frame is shown separately.
"""

from types import SimpleNamespace

from measuring import interleaved, report
from workload import TunedPygame, WithSaisei

from saisei.sim.stepping import draw

COUNT = 100_000

if __name__ == "__main__":
    ours, tuned = WithSaisei(COUNT, renderer="opengl"), TunedPygame(COUNT)
    renderer = ours.renderer
    whole = interleaved({"frame": ours.frame}, rounds=1, calls=5)["frame"]
    calls = []
    renderer.swarms.array = SimpleNamespace(render=lambda *_, instances: calls.append(instances))
    times = interleaved(
        {"opengl": lambda: renderer.draw(draw(ours.world)), "tuned": tuned.frame}, rounds=7, calls=5
    )
    assert calls == [COUNT] * 36, "each frame should be one instanced call"
    detail = f"{times['opengl']:.2f} ms against {times['tuned']:.0f} ms"
    ratio = times["tuned"] / times["opengl"]
    report("tuned pygame-ce's frame ÷ OpenGL's own CPU cost", ratio, detail, at_least=50)
    report("a whole frame, read back, in ms", whole, renderer.context.info["GL_RENDERER"])
