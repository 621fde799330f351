"""`saisei map`."""

import io
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from saisei.cli.options import RendererName, RendererOption
from saisei.errors import AssetError, BadInputError

app = typer.Typer()
maps = typer.Typer(no_args_is_help=True)
app.add_typer(maps, name="map", help="Edit, draw and convert tile maps in Tiled's formats.")
MapArgument = Annotated[Path, typer.Argument(metavar="MAP", help="A map, as TMX or JSON.")]


def _pair(text: str, option: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([1-9]\d{0,3})\s*(?:[x×,*]\s*([1-9]\d{0,3}))?\s*", text.lower())
    if not match:
        raise BadInputError(f"{option} takes numbers from 1 to 9999, such as 40x24, not {text!r}.")
    return int(match[1]), int(match[2] or match[1])


@maps.command()
def edit(
    file: MapArgument,
    size: Annotated[str, typer.Option(help="A new map's columns and rows.")] = "40x24",
    tile_size: Annotated[str, typer.Option(help="A new map's cells, in pixels.")] = "16x16",
    tileset: Annotated[
        Path | None, typer.Option(help="A new map's tileset: an image, or Tiled's TSX or JSON.")
    ] = None,
    renderer: RendererOption = RendererName.AUTO,
) -> None:
    """Edit a map in a window. A file that does not exist starts a new map."""
    from saisei.tools.editor import edit_map

    edit_map(file, _pair(size, "--size"), _pair(tile_size, "--tile-size"), tileset, renderer)


@maps.command()
def render(
    file: MapArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.png", help="The picture to write.")],
    scale: Annotated[float, typer.Option(min=0.01, max=16, help="Enlarge or shrink it.")] = 1,
) -> None:
    """Draw a whole map, as Tiled's tmxrasterizer does. For LDtk, give PROJECT.ldtk#LEVEL."""
    from saisei.assets.library import Library
    from saisei.kits.tilemap import TileMap
    from saisei.state.files.container import write_atomically
    from saisei.tools.map_pictures import picture_of

    if out.suffix.lower() != ".png":
        raise BadInputError(f"The picture is a PNG, so its name ends in .png, unlike {out}.")
    try:
        tilemap = Library(file.absolute().parent, confined=False).load(TileMap, file.name)
    except AssetError as error:
        # The library knows it by its name alone, so say it as it was typed.
        raise AssetError(str(error).replace(file.name, str(file), 1)) from None
    data = io.BytesIO()
    picture_of(tilemap, file, scale).save(data, "PNG")
    write_atomically(out, data.getvalue())
    for tileset in tilemap.tilesets:
        for problem in tileset.problems:
            print(f"saisei: warning: {file}: tileset {tileset.name!r}: {problem}", file=sys.stderr)


@maps.command()
def convert(
    file: MapArgument,
    out: Annotated[Path, typer.Argument(help="The map to write: .tmx, .tmj or .json.")],
) -> None:
    """Write a map again, in the format that the new name asks for."""
    from saisei.kits.tilemap import MapDocument

    if out.suffix.lower() not in (".tmx", ".tmj", ".json"):
        raise BadInputError(f"A map's name ends in .tmx, .tmj or .json, unlike {out}.")
    MapDocument(file).save(out)
