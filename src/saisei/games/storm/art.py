"""The craft and the icons, painted by code."""

from collections.abc import Sequence

from saisei import Canvas, Color, Vec, mix, picture

INK = "#0b0c1f"
Outline = Sequence[tuple[float, float]]


def plate(canvas: Canvas, half: Outline, color: Color, edge: Color | None = INK) -> None:
    """Draw a shape and its mirror image about the picture's middle, lit from the left."""
    middle = canvas.bounds.center
    for side, paint in ((-1, color), (1, mix(color, INK, 0.2))):
        points = [middle + (x * side, y) for x, y in half]
        canvas.polygon(points, paint)
        if edge:
            canvas.polygon(points, edge, width=1.2, closed=False)


def gem(canvas: Canvas, at: Vec, radius: float, color: Color) -> None:
    """Draw a round, polished stone."""
    canvas.circle(at, radius + 2, INK)
    canvas.circle(at, radius, mix(color, INK, 0.3))
    canvas.circle(at - (0, radius * 0.12), radius * 0.78, color)
    canvas.circle(at - (radius * 0.25, radius * 0.35), radius * 0.32, mix(color, "white", 0.8))


@picture(56, 60)
def ship(canvas: Canvas) -> None:
    plate(canvas, [(0, 8), (4, 8), (10, 27), (0, 18)], "#5aa8e8")
    plate(canvas, [(0, -10), (12, -8), (22, 1), (27, 17), (16, 6), (0, 8)], "#f2f8ff")
    plate(canvas, [(13, -5), (21, 2), (25, 13), (17, 4)], "#35c8ff", None)
    plate(canvas, [(0, -27), (4, -17), (6, -2), (4, 13), (0, 17)], "#ffffff")
    plate(canvas, [(0, -15), (3, -8), (2.5, 0), (0, 3)], "#1867d8", None)


@picture(20, 24)
def option(canvas: Canvas) -> None:
    plate(canvas, [(0, -11), (8, 5), (0, 10)], "#dff4ff")
    plate(canvas, [(0, -3), (3, 4), (0, 6)], "#22b6f5", None)


@picture(44, 44)
def dart(canvas: Canvas, color: str) -> None:
    plate(canvas, [(0, -4), (19, -17), (16, 0), (0, 12)], color)
    plate(canvas, [(8, -5), (16, -12), (14, -2), (7, 3)], mix(color, "white", 0.55), None)
    plate(canvas, [(0, -14), (6, -5), (4, 10), (0, 20)], "#3a3f6e")
    gem(canvas, canvas.bounds.center, 3.5, "#ffe9a8")


@picture(68, 64)
def kite(canvas: Canvas, color: str) -> None:
    plate(canvas, [(0, -8), (12, -29), (13, -8)], mix(color, INK, 0.35))
    plate(canvas, [(0, -14), (32, -6), (24, 16), (17, 6), (0, 16)], color)
    plate(canvas, [(12, -8), (28, -4), (23, 8), (17, 1)], mix(color, "white", 0.55), None)
    plate(canvas, [(0, -21), (11, -4), (7, 14), (0, 28)], "#3a3f6e")
    gem(canvas, canvas.bounds.center, 6, "#ffe9a8")


@picture(116, 100)
def galleon(canvas: Canvas, color: str) -> None:
    plate(canvas, [(0, -20), (40, -40), (56, -10), (46, 26), (34, 8), (0, 22)], "#343964")
    plate(canvas, [(14, -20), (38, -33), (50, -10), (44, 12), (33, 0), (14, 8)], color, None)
    plate(canvas, [(24, -20), (37, -27), (45, -11), (30, -10)], mix(color, "white", 0.55), None)
    plate(canvas, [(16, 6), (26, 6), (24, 36), (18, 40), (16, 6)], "#8a92c8")
    plate(canvas, [(0, -44), (14, -30), (19, 0), (10, 28), (0, 46)], "#505893")
    gem(canvas, canvas.bounds.center, 11, color)


@picture(260, 260)
def sigil(canvas: Canvas, color: str) -> None:
    """The wheel that turns behind a boss. It repeats every 30 degrees."""
    middle = canvas.bounds.center
    for radius, width in ((126, 2), (116, 1), (82, 1)):
        canvas.circle(middle, radius, color, width=width)
    for start in (0, 30, 60):
        corners = [middle + Vec.polar(start + 90 * each, 115) for each in range(4)]
        canvas.polygon(corners, color, width=1, opacity=0.8)
    for spoke in range(12):
        canvas.circle(middle + Vec.polar(15 + 30 * spoke, 121), 3, color)


@picture(36, 12)
def streak(canvas: Canvas) -> None:
    canvas.polygon([(0, 6), (26, 0.5), (36, 6), (26, 11.5)], "white")


@picture(28, 28)
def glint(canvas: Canvas) -> None:
    plate(canvas, [(0, -14), (3, -3), (14, 0), (3, 3), (0, 14)], "white", None)


@picture(20, 20)
def gift(canvas: Canvas) -> None:
    canvas.rect((1, 1, 18, 18), "#0d3b2e", corner=4)
    canvas.rect((1, 1, 18, 18), "#7dffc4", corner=4, width=2)
    plate(canvas, [(0, -6), (5.5, 1), (2, 1), (2, 5), (0, 5)], "#b9ffe0", None)


@picture(22, 22)
def bomb(canvas: Canvas) -> None:
    canvas.circle((11, 11), 10, "#ffd98a", width=1.5)
    plate(canvas, [(0, -8), (2.2, -2.2), (8, 0), (2.2, 2.2), (0, 8)], "#ffd98a", None)
