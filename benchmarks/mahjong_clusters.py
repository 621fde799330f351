"""Clusters of one suit for the mahjong search, and the slow searches that it is held against."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from itertools import combinations, product

Cell = tuple[int, int]
Cluster = tuple[dict[Cell, str], Cell]


def neighbours(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def connected(cells: Collection[Cell]) -> bool:
    rest = set(cells)
    queue = [rest.pop()]
    for cell in queue:
        for each in neighbours(cell):
            if each in rest:
                rest.remove(each)
                queue.append(each)
    return not rest


def splits(tiles: Iterable[str]) -> bool:
    """Say whether tiles split into melds, by taking out the lowest tile's triplet or run."""
    rest = sorted(tiles)
    while rest:
        low = rest[0]
        if rest[:3] == [low] * 3:
            del rest[:3]
            continue
        for tile in (f"{int(low[0]) + step}{low[1]}" for step in range(3)):
            if tile not in rest or low[1] == "z":
                return False
            rest.remove(tile)
    return True


def is_clear(tiles: dict[Cell, str], cells: Collection[Cell]) -> bool:
    names = [tiles[cell] for cell in cells]
    return splits(names) and connected(cells) and len({name[1] for name in names}) == 1


def by_combinations(tiles: dict[Cell, str], landed: Cell, stop_early: bool = True) -> set[Cell]:
    """Try combinations of 6, 9, 12... tiles with the landed one, from the largest down."""
    others, best = [cell for cell in tiles if cell != landed], set()
    for size in range(len(tiles) // 3 * 3, 5, -3):
        for chosen in combinations(others, size - 1):
            if is_clear(tiles, (landed, *chosen)) and not best:
                best = {landed, *chosen}
                if stop_early:
                    return best
    return best


def by_counts(tiles: dict[Cell, str], landed: Cell) -> set[Cell]:
    """Choose how many of each number to take, from the most down, and then which copies."""
    held = Counter(tiles.values())
    places = [[cell for cell in tiles if tiles[cell] == name] for name in held]
    choices = product(*(range(count + 1) for count in held.values()))
    sized = [counts for counts in choices if sum(counts) >= 6 and sum(counts) % 3 == 0]
    for counts in sorted(sized, key=sum, reverse=True):
        if splits(name for name, count in zip(held, counts, strict=True) for _ in range(count)):
            for parts in product(*map(combinations, places, counts)):
                cells = {cell for part in parts for cell in part}
                if landed in cells and connected(cells):
                    return cells
    return set()


def grown(rng: random.Random, size: int, thin: float) -> list[Cell]:
    """Grow a shape. `thin` is the chance of refusing a cell that would close a loop."""
    cells = [(0, 0)]
    while len(cells) < size:
        cell = rng.choice(neighbours(rng.choice(cells)))
        touching = sum(each in cells for each in neighbours(cell))
        if cell not in cells and (touching == 1 or rng.random() >= thin):
            cells.append(cell)
    return cells


SHAPES: dict[str, Callable[[random.Random, int], list[Cell]]] = {
    "blob": lambda rng, size: grown(rng, size, 0),
    "tree": lambda rng, size: grown(rng, size, 1),
    "loops": lambda rng, size: grown(rng, size, 0.9),
    "row": lambda rng, size: [(x, 0) for x in range(size)],
    "ladder": lambda rng, size: [divmod(n, 2) for n in range(size)],
    "block": lambda rng, size: [divmod(n, 5) for n in range(size)],
    "comb": lambda rng, size: [
        (x, y) for x in range(size) for y in ((0,) if x % 2 else (0, 1, -1))
    ][:size],
}


def random_cluster(rng: random.Random, size: int, shape: str, suit: str = "p") -> Cluster:
    wall = [f"{number}{suit}" for number in range(1, 8 if suit == "z" else 10)] * 4
    cells = SHAPES[shape](rng, size)
    return dict(zip(cells, rng.sample(wall, size), strict=True)), rng.choice(cells)


def mutated(rng: random.Random, cluster: Cluster) -> Cluster:
    """Swap two tiles, change one, move one, or land elsewhere."""
    tiles, landed = dict(cluster[0]), cluster[1]
    one, other = rng.sample(list(tiles), 2)
    change = rng.random()
    if change < 0.45:
        tiles[one], tiles[other] = tiles[other], tiles[one]
    elif change < 0.6:
        name = f"{rng.randint(1, 9)}p"
        if list(tiles.values()).count(name) < 4:
            tiles[one] = name
    elif change < 0.9:
        place = rng.choice(neighbours(other))
        if one != landed and place not in tiles and connected({*tiles, place} - {one}):
            tiles[place] = tiles.pop(one)
    else:
        landed = one
    return tiles, landed


def hardened(
    rng: random.Random, cluster: Cluster, cost: Callable[[Cluster], float], steps: int
) -> Cluster:
    """Climb towards the cluster that costs the search most."""
    worst = cost(cluster)
    for _ in range(steps):
        candidate = mutated(rng, cluster)
        if (spent := cost(candidate)) >= worst * 0.97:
            cluster, worst = candidate, max(spent, worst * 0.99)
    return cluster
