"""Makes a body's rows from a figure and the options that every shape takes."""

from collections.abc import Iterable
from typing import Any, TypedDict

from saisei import SaiseiError, Vec
from saisei.inner import Point, cos_sin, suggestion
from saisei.kits.physics import arguments
from saisei.kits.physics import layout as at
from saisei.kits.physics.bodies import Body
from saisei.kits.physics.kernels.solver import FASTEST
from saisei.kits.physics.shapes import Figure, corner_rows
from saisei.kits.physics.tables import MOST_LAYERS, Tables

MOST_SHAPES = 500_000
_SETTINGS = {"friction": 0.6, "bounce": 0, "damping": 0, "spin_damping": 0, "gravity_scale": 1}


class BodyOptions(TypedDict, total=False):
    """docs/physics.md describes each."""

    static: bool
    kinematic: bool
    sensor: bool
    upright: bool
    angle: float
    velocity: Point
    spin: float
    density: float
    mass: float
    friction: float
    bounce: float
    damping: float
    spin_damping: float
    gravity_scale: float
    layer: str
    ignores: str | Iterable[str]
    data: Any


_KNOWN = BodyOptions.__optional_keys__


def add_body(tables: Tables, figure: Figure, options: BodyOptions) -> Body:
    """Add a body whole, or raise and change nothing."""
    for name in options:
        if name not in _KNOWN:
            hint = suggestion(name, sorted(_KNOWN)) or f" It has {', '.join(sorted(_KNOWN))}."
            if name in ("elasticity", "restitution"):  # as other engines call it
                hint = " Did you mean 'bounce'?"
            raise TypeError(f"A body has no option {name!r}.{hint}")
    if tables.shapes.count + len(figure.shapes) > MOST_SHAPES:
        raise SaiseiError(f"A space holds {MOST_SHAPES:,} shapes. Remove the bodies that leave.")
    row = _body_row(figure, options)
    layer, ignored = arguments.names([options.get("layer", "default")]), options.get("ignores", ())
    ignored = arguments.names(ignored)
    tables.bits_of([*layer, *ignored])
    row[at.LAYER] = tables.bits_of(layer)
    row[at.MASK] = (1 << MOST_LAYERS) - 1 - tables.bits_of(ignored)

    shapes: list[tuple[float, ...]] = []
    corners: list[tuple[float, ...]] = []
    for shape in figure.shapes:
        is_edge = len(shape.corners) == 2
        middle = shape.corners[0].lerp(shape.corners[1], 0.5) if is_edge else Vec()
        bound = max(middle.distance_to(each) for each in shape.corners)
        run = tables.corners.count + len(corners), len(shape.corners)
        leans = shape.start_lean, shape.end_lean
        shapes.append((tables.bodies.count, *run, shape.sides, *leans, *middle, bound))
        corners += corner_rows(shape.corners)
        row[at.REACH] = max(row[at.REACH], *(each.length for each in shape.corners))
    tables.shapes.add(shapes)
    tables.corners.add(corners)
    tables.scratch.tree = None
    return Body(data=options.get("data"), _tables=tables, _row=tables.bodies.add([row]))


def _kind_of(figure: Figure, options: BodyOptions) -> int:
    if options.get("kinematic"):
        if options.get("static"):
            raise ValueError("A body is static or kinematic, and not both. Leave one out.")
        return at.KINEMATIC
    if options.get("static", not figure.area):
        return at.STATIC
    if not figure.area:
        raise ValueError("A segment has no mass, so it cannot fall. Use space.capsule.")
    return at.DYNAMIC


def _body_row(figure: Figure, options: BodyOptions) -> list[float]:
    row, kind = [0.0] * at.BODY_WIDTH, _kind_of(figure, options)
    row[at.KIND], row[at.AWAKE], row[at.SENSOR] = kind, 1.0, bool(options.get("sensor"))
    row[at.X], row[at.Y] = figure.position
    row[at.RADIUS], row[at.INNER] = figure.radius, figure.inner
    row[at.ANGLE] = arguments.number("angle", options.get("angle", 0))
    row[at.COSINE], row[at.SINE] = cos_sin(row[at.ANGLE])
    velocity = arguments.vector("velocity", options.get("velocity", (0, 0)))
    row[at.VX], row[at.VY] = velocity.limited(FASTEST)
    row[at.SPIN] = arguments.number("spin", options.get("spin", 0))
    if kind == at.STATIC and (velocity or row[at.SPIN]):
        raise ValueError("A static body never moves. Make it with kinematic=True instead.")
    for name, default in _SETTINGS.items():
        setting = getattr(Body, name)
        row[setting.column] = setting.checked(options.get(name, default))

    if "mass" in options and "density" in options:
        raise ValueError("Give a body a mass or a density, and not both.")
    mass = figure.area * arguments.number("density", options.get("density", 1), 1e-6, 1e6)
    if "mass" in options:
        mass = arguments.number(
            "mass (for no motion, use static=True)", options["mass"], 1e-6, 1e15
        )
    if kind == at.DYNAMIC:
        row[at.MASS], row[at.INVERSE_MASS] = mass, 1 / mass
        row[at.INVERSE_INERTIA] = 0.0 if options.get("upright") else 1 / (mass * figure.gyration)
    return row
