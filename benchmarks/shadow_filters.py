"""Each shadow filter's error against the ray tracer, and its cost.

With --write, it also rewrites the table and the pictures of docs/shadows.md.
"""

import argparse
import re
from pathlib import Path
from typing import Any

import numpy as np
from measuring import interleaved
from peers.shadow_scenes import SUNS, drawn, sun_over, traced
from PIL import Image
from shadows import back_ends, painter, walked

from saisei import SHADOW_FILTERS
from saisei.kernels.threads import thread_count
from saisei.render.images import pixels_of
from saisei.sim.stepping import draw

DOCS = Path(__file__).parent.parent / "docs"
RAYS = 128
HEADING = """\
| Filter | The first glade | Error, % | On the ground | On figures | Software, ms | OpenGL, ms |
| --- | --- | --- | --- | --- | --- | --- |"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    writing, renderers, frame = parser.parse_args().write, back_ends(), draw(walked(420))
    glades = range(len(SUNS))
    truth, heights = map(np.array, zip(*(traced(n, RAYS) for n in glades), strict=True))
    places = heights >= 0, heights == 0, heights % 1 > 0  # only figures' pixels are at halves
    costs = {
        name: interleaved(
            {kind: painter(renderer, frame, filter=kind) for kind in SHADOW_FILTERS},
            calls=10 if name == "software" else 1,
        )
        for name, renderer in renderers.items()
    }
    pictures = {"traced": truth[0]}
    rows = [HEADING, "| ray-traced | ![](images/shadows/traced.png) | | | | | |"]
    for kind in SHADOW_FILTERS:
        light = np.array(
            [drawn(renderers["software"], n, sun_over(n, filter=kind)) for n in glades]
        )
        pictures[kind] = light[0]
        cells = [f"`{kind}`", f"![](images/shadows/{kind}.png)"]
        cells += [f"{100 * np.abs(light - truth)[where].mean():.1f}" for where in places]
        cells += [f"{each[kind]:.1f}" for each in costs.values()]
        rows.append(f"| {' | '.join(cells)} |")
    driver = renderers["opengl"].context.info["GL_RENDERER"] if "opengl" in renderers else "nothing"
    table = (
        "\n".join(rows) + f"\n\nSoftware ran on {thread_count()} threads, and OpenGL on {driver}."
    )
    print(table)
    if writing:
        write(table, pictures, pixels_of(renderers["software"].render(frame)))


def write(table: str, pictures: dict[str, Any], screenshot: Any) -> None:
    folder, page = DOCS / "images/shadows", DOCS / "shadows.md"
    folder.mkdir(exist_ok=True)
    for name, light in pictures.items():
        Image.fromarray((40 + light * 215).astype(np.uint8)).save(
            folder / f"{name}.png", optimize=True
        )
    Image.fromarray(screenshot[..., :3]).save(folder / "komorebi.jpg", quality=88)
    between = r"(?s)(?<=<!-- measured -->\n).*(?=<!-- end -->)"
    page.write_text(re.sub(between, f"\n{table}\n\n", page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
