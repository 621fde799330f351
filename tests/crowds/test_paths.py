"""Paths, flows and sight agree with brute force, on arrays and on levels."""

import math
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from support import ROOT
from support.games import make_game, reloaded

from saisei import Crowd, Library, Rect, SaiseiError, Sheet, Terrain, Vec
from saisei.kits.tilemap import Level, TileMap, Tileset

CELL = Vec(16, 10)
LEVELS = Library(ROOT / "src" / "saisei" / "games" / "platformer")


def random_costs(rng):
    shape = rng.integers(1, 9, 2)
    return np.where(rng.random(shape) < 0.25, math.inf, rng.choice([1, 1, 0.5, 7], shape))


def middle(cell):
    return Vec((cell[1] + 0.5) * CELL.x, (cell[0] + 0.5) * CELL.y)


def step_cost(costs, one, other, diagonal):
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    cuts = math.inf in (costs[one[0], other[1]], costs[other[0], one[1]])
    if max(down, across) != 1 or (down and across and (cuts or not diagonal)):
        return math.inf
    return middle(one).distance_to(middle(other)) * (costs[one] + costs[other]) / 2


def all_distances(costs, diagonal):
    """Floyd and Warshall's method."""
    cells = [*np.ndindex(costs.shape)]
    table = np.array([[step_cost(costs, a, b, diagonal) for b in cells] for a in cells])
    np.fill_diagonal(table, 0)
    for via in range(len(cells)):
        table = np.minimum(table, table[:, via, None] + table[via])
    return table.reshape(costs.shape * 2)


@pytest.mark.parametrize("diagonal", [True, False])
def test_paths_and_flows_are_the_cheapest(diagonal):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        costs = random_costs(rng)
        terrain, table = Terrain(costs=costs, cell=CELL), all_distances(costs, diagonal)
        cells = [*map(tuple, np.argwhere(costs < math.inf))] or [None]
        for _ in range(4 if cells[0] else 0):
            start, goal, other = (cells[each] for each in rng.integers(len(cells), size=3))
            flow = terrain.flow([middle(goal), middle(other)], diagonal=diagonal)
            assert np.allclose(flow.distances, np.minimum(table[goal], table[other]))
            path = terrain.path(middle(start), middle(goal), diagonal=diagonal)
            assert (path is None) == (table[start][goal] == math.inf)
            if path:
                steps = [*map(terrain.cell_at, path)]
                total = sum(step_cost(costs, *each, diagonal) for each in pairwise(steps))
                assert (steps[0], steps[-1]) == (start, goal)
                assert total == pytest.approx(table[start][goal])


def crosses(start, end, cell):
    low, high = Fraction(0), Fraction(1)
    for first, last, edge, side in zip(start, end, cell[::-1], CELL, strict=True):
        ends = [
            (Fraction(int(edge + n) * int(side)) - Fraction(first)) / Fraction(last - first)
            for n in (0, 1)
        ]
        low, high = max(low, min(ends)), min(high, max(ends))
    return low <= high


def test_sight():
    for seed in range(60):
        rng = np.random.default_rng(seed)
        costs = random_costs(rng)
        terrain, walls = Terrain(costs=costs, cell=CELL), np.argwhere(costs == math.inf)
        for start, end in rng.uniform(-20, 120, (5, 2, 2)).tolist():
            assert terrain.sees(start, end) != any(crosses(start, end, each) for each in walls)


def test_followers_arrive_from_wherever_there_is_a_way_and_never_enter_a_wall():
    for seed in range(12):
        rng = np.random.default_rng(seed)
        costs = np.where(rng.random((9, 9)) < 0.3, math.inf, 1)
        costs[4, 4] = 1
        terrain, crowd = Terrain(np.pad(costs > 1, 1, constant_values=1)), Crowd("a.png", radius=5)
        rows, columns = np.nonzero(terrain.costs == 1)
        crowd.add_many(*(np.array([columns, rows]) + rng.uniform(0.1, 0.9, (2, len(rows)))) * 16)
        flow = terrain.flow((88, 88))
        for _ in range(250):
            crowd.follow(flow, 3)
            crowd.step(terrain)
            assert (
                terrain.costs[(crowd.y // 16).astype(int), (crowd.x // 16).astype(int)] == 1
            ).all()
        arrived = np.hypot(crowd.x - 88, crowd.y - 88) < 1
        assert (arrived == (flow.distances[rows, columns] < math.inf)).all()


def test_a_goal_that_cannot_be_reached():
    terrain = Terrain([".#.", ".#."])
    assert [terrain.path((8, 8), goal) for goal in [(40, 8), (24, 8), (1e12, 0)]] == [None] * 3
    flow = terrain.flow((40, 8))
    assert (flow.distance((8, 8)), flow.direction((8, 8))) == (math.inf, (1, 0))
    terrain.costs[1, 1] = 1
    assert terrain.flow((40, 8)).distance((8, 8)) == 64
    for bad in ({"walls": [[0], [0, 1]]}, {"costs": [[math.nan]]}, {"walls": [[0]], "cell": 0}):
        with pytest.raises(ValueError):
            Terrain(**bad)


def test_a_levels_walls_are_the_cells_that_its_solids_reach_into():
    level = Level(map=LEVELS.load(TileMap, "levels/meadow.tmx"))
    walls = level.terrain().costs == math.inf
    expected = np.zeros_like(walls)
    for corners, one_way in level.solid_shapes():
        column, row = level.map.cell_at(np.mean(corners, axis=0))
        expected[row, column] |= not one_way
    assert walls.any() and (walls == expected).all()


def test_a_level_from_an_array_collides_costs_and_changes():
    tiles = np.array([[1, 1, 2, 1], [1, 3, 2, 1], [1, 1, 1, 1]])
    level = Level.from_array(tiles, Sheet("tiles.png", 16, 16), solid=[2], costs={3: 50})
    assert [level["Ground", x, y] for y, x in product(range(3), range(4))] == [*tiles.flat]
    assert level.map.bounds == (0, 0, 64, 48)
    assert level.move(Rect(0, 0, 8, 8), (99, 0)).box.right == 32
    assert not level.sees((8, 8), (56, 8)) and Vec(24, 24) not in level.path((8, 8), (56, 8))
    level["Ground", 2, 0] = 1
    assert level.sees((8, 8), (56, 8)) and len(level.path((8, 8), (56, 8))) == 4


def test_a_level_takes_a_tileset_of_tileds_or_of_another_map():
    meadow = LEVELS.load(TileMap, "levels/meadow.tmx")
    ids = [*meadow.tilesets[0].ids]
    for tiles in (meadow, LEVELS.load(Tileset, "levels/tiles.tsx")):
        made = Level.from_array([ids], tiles).map
        assert [*map(made.collision, ids)] == [*map(meadow.collision, ids)]
    with pytest.raises(SaiseiError, match=r"9999 at \(1, 0\)"):
        Level.from_array([[1, 9999]], meadow)
    for bad in ([1, 2], [[1], [1, 2]], [[-1]], [[0.5]], [[math.nan]], [["a"]], {}):
        with pytest.raises(ValueError):
            Level.from_array(bad, meadow)


def test_a_made_level_is_drawn_saved_small_and_rewound(tmp_path):
    game = make_game(
        tmp_path,
        """
        from saisei.kits.tilemap import Level
        @picture(16, 8)
        def tiles(canvas):
            canvas.rect((0, 0, 8, 8), "red")
            canvas.rect((8, 0, 8, 8), "blue")
        class Main(Scene):
            level: Level = dataclasses.field(init=False)
            def enter(self, world):
                ids = 1 + np.indices((100, 100)).sum(axis=0) % 2
                self.level = Level.from_array(ids, Sheet(tiles(), 8, 8), solid=[2])
            def update(self, world):
                self.level["Ground", 1, 0] = 1
            def draw(self, canvas):
                self.level.draw(canvas)
        """,
    )
    session = game.start()
    level, before, start = session.world.scene.level, game.screenshot(session), session.checkpoint()
    assert before[4, [4, 12]].tolist() == [[255, 0, 0], [0, 0, 255]]
    session.step()
    assert level.sees((4, 4), (20, 4))
    session.restore(start)
    assert not level.sees((4, 4), (20, 4)) and (game.screenshot(session) == before).all()
    session.step()
    checksum, after = session.checksum(), game.screenshot(session)
    reloaded(session, game)
    assert session.checksum() == checksum and (game.screenshot(session) == after).all()
