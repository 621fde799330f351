"""A new map, and the tiles that it starts with when none are given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from saisei import BadInputError, UndoHistory, mix
from saisei.kits.tilemap import MapDocument
from saisei.tools.editor import changes, journal

_COLORS = ("#6abe58", "#a9744f", "#8b93a7", "#e0c070", "#d9604c", "#8f6bd6", "#4aa3df", "#e8eef5")
_FULL = ((0, 0), (1, 0), (1, 1), (0, 1))
# A row of the image for each: its class, and its outline in shares of a tile.
_ROWS = (
    ("solid", _FULL),
    ("slope", ((0, 1), (1, 0), (1, 1))),
    ("slope", ((0, 0), (1, 1), (0, 1))),
    ("one_way", ((0, 0), (1, 0), (1, 0.3), (0, 0.3))),
    ("scenery", _FULL),
)


def _write_image(path: Path, width: int, height: int) -> None:
    from PIL import Image, ImageDraw

    sheet = Image.new("RGBA", (width * len(_COLORS), height * len(_ROWS)))
    pen = ImageDraw.Draw(sheet)
    for row, (kind, outline) in enumerate(_ROWS):
        for column, color in enumerate(_COLORS):
            left, top = column * width, row * height
            points = [(left + x * (width - 1), top + y * (height - 1)) for x, y in outline]
            fill = mix(color, "#141824", 0.6 * (kind == "scenery"))
            pen.polygon(points, fill, mix(fill, "black", 0.08 if kind == "scenery" else 0.3))
            if kind != "scenery":
                pen.line(points[:2], mix(color, "white", 0.45))
    try:
        sheet.save(path)
    except OSError as error:
        raise BadInputError(f"{path} cannot be written: {error.strerror}.") from None


def _details(width: int, height: int) -> list[dict[str, Any]]:
    tiles: list[dict[str, Any]] = []
    for kind, outline in _ROWS[:-1]:
        points = [{"x": x * width, "y": y * height} for x, y in outline]
        shape = {"id": 1, "x": 0, "y": 0, "visible": True, "polygon": points}
        group = {"type": "objectgroup", "opacity": 1, "visible": True, "objects": [shape]}
        extra = {"objectgroup": group} if kind == "slope" else {}
        tiles += [{"id": len(tiles) + each, "type": kind} | extra for each in range(len(_COLORS))]
    return tiles


@contextmanager
def new_map(
    path: Path, size: tuple[int, int], cell_size: tuple[int, int], tileset: Path | None
) -> Iterator[bytes]:
    """Give a new map's content. Starter tiles are put beside it, and go if it is never kept."""
    if not path.parent.is_dir():
        raise BadInputError(f"{path} cannot be made: the folder {path.parent} does not exist.")
    if max(cell_size) > 512 or max(size) > 4096:
        raise BadInputError("A new map has at most 4,096 cells a side, of at most 512 pixels.")
    image = path.with_name(f"{path.stem}-tiles.png")
    made = not tileset and not image.exists()
    if made:
        _write_image(image, *cell_size)
    try:
        document = MapDocument.new(path, size, cell_size)
        history = UndoHistory(target=document)
        details = None if tileset else _details(*cell_size)
        history.do(changes.adding_tileset(document, tileset or image, details))
        history.do(*changes.adding_layer(document, "tiles", "Ground", (0,)))
        history.do(*changes.adding_layer(document, "objects", "Objects", (1,)))
        yield document.to_bytes()
    finally:
        if made and not path.exists() and not journal.path_for(path).exists():
            image.unlink(missing_ok=True)
