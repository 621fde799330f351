"""Where cells lie, for each of Tiled's orientations."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from saisei import Rect, Vec
from saisei.inner import Point
from saisei.kits.tilemap.formats import schema
from saisei.kits.tilemap.grid import Cell, Span


class Lattice:
    """Rectangles in rows. Every cell has a box of `width` by `height` pixels."""

    def __init__(self, head: schema.Map) -> None:
        self.width, self.height = head.tilewidth, head.tileheight
        self.order: str = head.renderorder

    def corner(self, column: int, row: int) -> Point:
        """Return the top left of a cell's box."""
        return column * self.width, row * self.height

    def shape(self) -> list[Point]:
        """Return a cell's outline, from the top left of its box."""
        return [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)]

    def cell_box(self, cell: Cell) -> Rect:
        """Return the box around a cell."""
        return Rect(*self.corner(*cell), self.width, self.height)

    def cell_at(self, x: float, y: float) -> Cell:
        """Return the cell that holds a point."""
        return floor(x / self.width), floor(y / self.height)

    def box(self, span: Span) -> Rect:
        """Return the pixels that some cells cover."""
        return Rect(*self.corner(*span[:2]), span[2] * self.width, span[3] * self.height)

    def span(self, box: Rect) -> Span:
        """Return cells that include all whose boxes overlap a box."""
        x, y = self.cell_at(box.x, box.y)
        return x, y, ceil(box.right / self.width) - x, ceil(box.bottom / self.height) - y

    def in_order(self, span: Span) -> Iterator[Cell]:
        """Yield cells from back to front."""
        columns, rows = range(span[0], span[0] + span[2]), range(span[1], span[1] + span[3])
        columns = columns[:: -1 if self.order.startswith("left") else 1]
        return ((x, y) for y in rows[:: -1 if self.order.endswith("up") else 1] for x in columns)

    def project(self, point: Point) -> Vec:
        """Turn an object's coordinates in the file into pixels."""
        return Vec(*point)

    def unproject(self, point: Point) -> Vec:
        """Undo `project`."""
        return Vec(*point)


class Diamonds(Lattice):
    """An isometric map, whose columns run down to the right and rows down to the left."""

    def __init__(self, head: schema.Map) -> None:
        super().__init__(head)
        self.top = head.height * self.width // 2  # the x of the first cell's top

    def corner(self, column: int, row: int) -> Point:
        return (column - row - 1) * self.width / 2 + self.top, (column + row) * self.height / 2

    def shape(self) -> list[Point]:
        width, height = self.width, self.height
        return [(width / 2, 0), (width, height / 2), (width / 2, height), (0, height / 2)]

    def cell_at(self, x: float, y: float) -> Cell:
        along, down = self.unproject((x, y))
        return floor(along / self.height), floor(down / self.height)

    def box(self, span: Span) -> Rect:
        column, row, columns, rows = span
        left, top = self.corner(column, row + rows - 1)[0], self.corner(column, row)[1]
        sides = columns + rows
        return Rect(left, top, sides * self.width // 2, sides * self.height // 2)

    def span(self, box: Rect) -> Span:
        x, y = self.cell_at(box.x, box.y)[0] - 1, self.cell_at(box.right, box.y)[1] - 1
        last = self.cell_at(box.right, box.bottom)[0], self.cell_at(box.x, box.bottom)[1]
        return x, y, last[0] + 2 - x, last[1] + 2 - y

    def in_order(self, span: Span) -> Iterator[Cell]:
        x, y, columns, rows = span
        for depth in range(columns + rows - 1):
            for step in range(max(0, depth - rows + 1), min(depth + 1, columns)):
                yield x + step, y + depth - step

    def project(self, point: Point) -> Vec:
        x, y = point
        return Vec((x - y) / self.height * self.width / 2 + self.top, (x + y) / 2)

    def unproject(self, point: Point) -> Vec:
        across = (point[0] - self.top) / self.width * self.height
        return Vec(point[1] + across, point[1] - across)


class Oblique(Lattice):
    """Each row is pushed across, and each column down. Tiles stand upright at the bottom left."""

    def __init__(self, head: schema.Map) -> None:
        super().__init__(head)
        self.skew = Vec(head.skewx, head.skewy)
        self._area = self.width * self.height - head.skewx * head.skewy
        if abs(self._area) < self.width * self.height / 100:
            raise schema.MapError("its skew flattens the cells to a line")

    def corner(self, column: int, row: int) -> Point:
        x, y = column * self.width, row * self.height
        return x + self.skew.x * (row + 1), y + self.skew.y * column

    def shape(self) -> list[Point]:
        (x, y), width, height = self.skew, self.width, self.height
        return [(-x, 0), (width - x, y), (width, height + y), (0, height)]

    def cell_box(self, cell: Cell) -> Rect:
        return self.box((*cell, 1, 1))

    def cell_at(self, x: float, y: float) -> Cell:
        return super().cell_at(*self.unproject((x, y)))

    def box(self, span: Span) -> Rect:
        column, row, columns, rows = span
        width, height = self.width, self.height
        flat = Rect(column * width, row * height, columns * width, rows * height)
        return box_of([self.project(each) for each in _corners(flat)])

    def span(self, box: Rect) -> Span:
        corners = _corners(box.grown(max(abs(self.skew.x), abs(self.skew.y))))
        flat = box_of([self.unproject(each) for each in corners])
        x, y = floor(flat.x / self.width), floor(flat.y / self.height)
        return x, y, ceil(flat.right / self.width) - x, ceil(flat.bottom / self.height) - y

    def project(self, point: Point) -> Vec:
        x, y = point
        return Vec(x + y * self.skew.x / self.height, y + x * self.skew.y / self.width)

    def unproject(self, point: Point) -> Vec:
        x, y = point
        column = (x * self.height - y * self.skew.x) / self._area
        row = (y * self.width - x * self.skew.y) / self._area
        return Vec(column * self.width, row * self.height)


def _corners(box: Rect) -> list[Point]:
    return [(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]


def box_of(points: Sequence[Vec]) -> Rect:
    """Return the smallest box that holds some points."""
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Staggered(Lattice):
    """Hexagons, with every other row or column pushed by half. With no sides, they are diamonds."""

    def __init__(self, head: schema.Map) -> None:
        super().__init__(head)
        self.width, self.height = max(2, self.width & ~1), max(2, self.height & ~1)
        self.by_column = head.staggeraxis == "x"
        self.pushed = int(head.staggerindex == "odd")
        self.hexagonal = head.orientation == "hexagonal"
        side = head.hexsidelength if self.hexagonal else 0
        sides = (side, 0) if self.by_column else (0, side)
        self.slant = (self.width - sides[0]) // 2, (self.height - sides[1]) // 2
        self.half = self.slant[0] + sides[0], self.slant[1] + sides[1]
        self.pitch = (self.half[0], self.height) if self.by_column else (self.width, self.half[1])

    def corner(self, column: int, row: int) -> Point:
        x, y = column * self.pitch[0], row * self.pitch[1]
        if self.by_column:
            return x, y + self.half[1] * (column % 2 == self.pushed)
        return x + self.half[0] * (row % 2 == self.pushed), y

    def shape(self) -> list[Point]:
        (x, y), width, height = self.slant, self.width, self.height
        points = [(0, y), (x, 0), (width - x, 0), (width, y)]
        return list(dict.fromkeys(points + [(width - x, height - y) for x, y in points]))

    def cell_at(self, x: float, y: float) -> Cell:
        def reach(cell: Cell) -> float:
            """Below 1 inside the cell, and growing with the distance outside."""
            left, top = self.corner(*cell)
            across, down = (
                abs((x - left) / self.width * 2 - 1),
                abs((y - top) / self.height * 2 - 1),
            )
            if self.by_column:
                return max(down, across + down * self.slant[0] * 2 / self.width)
            return max(across, down + across * self.slant[1] * 2 / self.height)

        return min(self.in_order(self.span(Rect(x, y, 0, 0))), key=reach)

    def box(self, span: Span) -> Rect:
        x, y, columns, rows = span
        width, height = columns * self.pitch[0], rows * self.pitch[1]
        if self.by_column:
            size = width + self.slant[0], height + self.half[1] * (columns > 1)
        else:
            size = width + self.half[0] * (rows > 1), height + self.slant[1]
        return Rect(x * self.pitch[0], y * self.pitch[1], *size)

    def span(self, box: Rect) -> Span:
        x, y = floor(box.x / self.pitch[0]) - 1, floor(box.y / self.pitch[1]) - 1
        last = floor(box.right / self.pitch[0]), floor(box.bottom / self.pitch[1])
        return x, y, last[0] + 1 - x, last[1] + 1 - y

    def in_order(self, span: Span) -> Iterator[Cell]:
        columns = list(range(span[0], span[0] + span[2]))
        if self.by_column:
            columns.sort(key=lambda column: column % 2 == self.pushed)
        return ((x, y) for y in range(span[1], span[1] + span[3]) for x in columns)


def lattice_of(head: schema.Map) -> Lattice:
    """Return the lattice for a map's orientation."""
    kinds = {"orthogonal": Lattice, "isometric": Diamonds, "oblique": Oblique}
    return kinds.get(head.orientation, Staggered)(head)
