"""One tick of each way to steer, in plain Python. Objects call these, and kernels compile them."""

from math import sqrt

from saisei.inner import cos_sin

# A bullet at rest keeps this speed. It is too small to move it, and it preserves the heading.
STILL = 1e-30

(END, COAST, HOLD, ACCELERATE, CURVE, FALL, BOUNCE, CUSTOM) = range(8)
(VEER, AIM, RESTYLE, SPLIT, VANISH, AGAIN, TURNING, GRAVITY, BEZIER) = range(8, 17)
CONSTANT, PROPORTIONAL, INVERSE_SQUARE = range(3)


def at_speed(vx: float, vy: float, speed: float) -> tuple[float, float]:
    """Keep the heading, or head down if there is none."""
    length, speed = sqrt(vx * vx + vy * vy), max(speed, STILL)
    return (vx / length * speed, vy / length * speed) if length > 0.0 else (0.0, speed)


def turned(vx: float, vy: float, angle: float) -> tuple[float, float]:
    """Turn clockwise."""
    cosine, sine = cos_sin(angle)
    return vx * cosine - vy * sine, vx * sine + vy * cosine


def within(vx: float, vy: float, slowest: float, fastest: float) -> tuple[float, float]:
    """Bring the speed into a range."""
    speed = sqrt(vx * vx + vy * vy)
    if speed > fastest or speed < slowest:
        return at_speed(vx, vy, min(max(speed, slowest), fastest))
    return vx, vy


def home(
    kind: int,
    values: tuple[float, ...],
    age: int,
    ticks: int,
    vx: float,
    vy: float,
    across: float,
    down: float,
) -> tuple[float, float]:
    """Return the next velocity, with the target `across` and `down` from here."""
    distance = sqrt(across * across + down * down)
    if kind == BEZIER:
        # A quadratic Bézier curve is a parabola, so it is the steady acceleration that arrives on
        # time. On the first tick the velocity is the curve's tangent, and later its last chord.
        left = float(ticks - age)
        share = 1.0 / (left * left) if age == 0 else 2.0 / (left * (left + 1.0))
        return vx + (across - vx * left) * share, vy + (down - vy * left) * share
    if kind == GRAVITY:
        pull, law = values[0], values[1]
        if distance > 0.0:
            if law == CONSTANT:
                pull /= distance
            elif law == INVERSE_SQUARE:
                near = max(distance, 1.0)  # or passing through the target would fling it away
                pull /= distance * near * near
            vx, vy = vx + across * pull, vy + down * pull
        return within(vx, vy, values[2], values[3])
    speed = min(max(sqrt(vx * vx + vy * vy) + values[1], values[2]), values[3])
    limit = min(max(values[0] + values[4] * speed, 0.0), 180.0)
    vx, vy = at_speed(vx, vy, 1.0)
    if distance > 0.0:
        if vx * across + vy * down >= cos_sin(limit)[0] * distance:
            vx, vy = across, down  # the last turn is the exact one, so it never weaves
        else:
            vx, vy = turned(vx, vy, limit if vx * down - vy * across >= 0.0 else -limit)
    return at_speed(vx, vy, speed)
