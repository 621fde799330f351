"""Loading beside PyTMX, scrolling a large map beside a small one, and the memory of undo."""

import base64
import tempfile
import tracemalloc
import zlib
from collections.abc import Callable
from itertools import count
from pathlib import Path

import numpy as np
import pytmx
from measuring import interleaved, report
from PIL import Image

from saisei import Canvas, UndoHistory, Vec
from saisei.assets.library import Library
from saisei.kits.tilemap import MapDocument, TileMap
from saisei.render.software.renderer import SoftwareRenderer
from saisei.sim.picture.recorder import draw_list_of

VIEW = (1280, 720)


def write_map(folder: Path, side: int, encoding: str) -> Path:
    """One layer of random tiles out of 256, so that no two blocks are alike."""
    ids = np.random.default_rng(side).integers(1, 257, (side, side)).astype("<u4")
    data = '<data encoding="csv">' + ",\n".join(",".join(map(str, row)) for row in ids.tolist())
    if encoding == "zlib":
        text = base64.b64encode(zlib.compress(ids.tobytes())).decode()
        data = f'<data encoding="base64" compression="zlib">{text}'
    size, cell = f'width="{side}" height="{side}"', 'tilewidth="16" tileheight="16"'
    path = folder / f"{side}-{encoding}.tmx"
    path.write_text(
        f'<map version="1.8" orientation="orthogonal" {size} {cell}>'
        f'<tileset firstgid="1" name="noise" {cell} tilecount="256" columns="16">'
        '<image source="noise.png" width="256" height="256"/></tileset>'
        f'<layer id="1" name="Ground" {size}>{data}</data></layer></map>'
    )
    return path


def loading(folder: Path, encoding: str) -> None:
    path = write_map(folder, 1000, encoding)
    contenders = {
        "saisei": lambda: Library(folder).load(TileMap, path.name),
        "pytmx": lambda: pytmx.TiledMap(str(path)),
    }
    times = interleaved(contenders, rounds=3, calls=1)
    detail = f"{times['saisei']:.0f} ms against {times['pytmx']:.0f} ms"
    what = f"1,000×1,000 as {encoding}: times as fast to load as PyTMX"
    report(what, times["pytmx"] / times["saisei"], detail, at_least=5)


def scroller(folder: Path, side: int, path: Callable[[int], Vec]) -> Callable[[], object]:
    tilemap = Library(folder).load(TileMap, write_map(folder, side, "zlib").name)
    renderer, ticks = SoftwareRenderer(Library(folder)), count()

    def frame() -> None:
        canvas = Canvas(VIEW)
        with canvas.moved(-path(next(ticks))):
            tilemap.draw(canvas)
        renderer.render(draw_list_of(canvas))

    return frame


def scrolling(folder: Path) -> None:
    def circling(tick: int) -> Vec:
        return Vec(160, 440) + Vec.polar(tick * 1.5, 150)  # 4 pixels a tick

    frames = {
        "small": scroller(folder, 100, circling),
        "large": scroller(folder, 1000, lambda tick: circling(tick) + (7680, 7680)),
        "onward": scroller(folder, 1000, lambda tick: Vec(3, 3) * tick),
    }
    batches = {name: lambda f=frame: [f() for _ in range(60)] for name, frame in frames.items()}
    times = {name: each / 60 for name, each in interleaved(batches, rounds=15, calls=1).items()}
    for name, how in (("large", "in a circle"), ("onward", "always onto new ground")):
        detail = f"{times[name]:.2f} ms against {times['small']:.2f} ms a frame"
        what = f"scrolling 1,000×1,000 {how}, over 100×100"
        report(what, times[name] / times["small"], detail, at_most=1.25)


def undoing(folder: Path) -> None:
    for side, cells in ((100, 1), (1000, 1), (1000, 100), (1000, 10_000), (1000, 1_000_000)):
        document = MapDocument(write_map(folder, side, "zlib"))
        ys, xs = np.divmod(np.random.default_rng(0).permutation(side * side)[:cells], side)
        action = document.painting((0,), xs, ys, 0)
        tracemalloc.start()
        history = UndoHistory(target=document)
        history.do(action)
        held = tracemalloc.get_traced_memory()[0]
        del history
        held -= tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        report(f"bytes of an undo step: {cells:,} scattered cells of {side:,}×{side:,}", held)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        pixels = np.random.default_rng(0).integers(0, 256, (256, 256, 3), np.uint8)
        Image.fromarray(pixels).save(Path(name, "noise.png"))
        for each in ("csv", "zlib"):
            loading(Path(name), each)
        scrolling(Path(name))
        undoing(Path(name))
