"""Writes the tiles side by side in each size, and the title's lettering."""

from pathlib import Path

import numpy as np
from PIL import Image

from saisei.games.tamenshi.art import LARGE_TILE, SMALL_TILE, TILE
from saisei.games.tamenshi.painting.tiles import lettering, painted_tile
from saisei.kits.mahjong import TILES

FOLDER = Path(__file__).parents[1] / "pictures"

if __name__ == "__main__":
    for size in (SMALL_TILE, TILE, LARGE_TILE):
        strip = np.hstack([painted_tile(name, size) for name in TILES])
        Image.fromarray(strip).save(FOLDER / f"tiles-{size[0]}.webp", lossless=True)
    Image.fromarray(lettering()).save(FOLDER / "lettering.webp", lossless=True)
