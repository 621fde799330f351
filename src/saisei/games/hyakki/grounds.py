"""Lays out the temple's grounds, anew for each night."""

import numpy as np

from saisei import Crowd, Random, Vec
from saisei.games.hyakki import art
from saisei.games.hyakki.rules import TILE, TILES_A_SIDE
from saisei.kits.tilemap import Level

MIDDLE = Vec(TILES_A_SIDE, TILES_A_SIDE) * TILE / 2
_BLOCK = 24  # tiles from one path to the next


def lay_out(rng: Random) -> tuple[Level, Crowd]:
    """Return the ground, and all that stands on it."""
    side = TILES_A_SIDE
    shares = rng.uniforms(side * side).reshape(side, side)
    tiles = np.select([shares < 0.05, shares < 0.3], [art.FLOWERS, art.TUFTS], art.GRASS)
    rows, columns = np.indices((side, side))
    for _ in range(14):
        x, y, width = rng.randrange(side), rng.randrange(side), rng.uniform(2, 4.5)
        across, down = columns - x, (rows - y) * 1.4
        tiles[across * across + down * down < width * width] = art.WATER
    tiles[((rows + 1) % _BLOCK < 2) | ((columns + 1) % _BLOCK < 2)] = art.PATH
    tiles[(np.minimum(rows, columns) < 2) | (np.maximum(rows, columns) >= side - 2)] = art.WATER
    tiles[1:][(tiles[1:] == art.WATER) & (tiles[:-1] != art.WATER)] = art.SHORE
    scenery: Crowd = Crowd(art.figure("pine", 3), anchor=(0.5, 0.86))

    def stand(name: str, times: int, column: int, row: int) -> None:
        if row < side and column < side and tiles[row, column] <= art.FLOWERS:
            tiles[row, column] = art.TAKEN
            scenery.add(Vec(column + 0.5, row + 0.62) * TILE, look=art.figure(name, times))

    for path in range(_BLOCK, side, _BLOCK):
        for along in range(3, side, 6):
            stand("stone lantern", 2, path + 1 - along // 6 % 2 * 3, along)
            stand("stone lantern", 2, along, path + 1 - along // 6 % 2 * 3)
        for along in range(_BLOCK - 4, side - 4, _BLOCK):
            scenery.add(Vec(path, along) * TILE, look=art.figure("torii", 4))
    for _ in range(16):
        left, top = rng.randrange(side), rng.randrange(side)
        for place in range(rng.choice([8, 12])):
            stand("grave", 2, left + place % 4, top + place // 4 * 3)
    for _ in range(190):
        stand(rng.choice(["pine", "pine", "cherry"]), 3, rng.randrange(side), rng.randrange(side))
    return Level.from_array(tiles, art.TILES, solid=[art.WATER, art.SHORE, art.TAKEN]), scenery
