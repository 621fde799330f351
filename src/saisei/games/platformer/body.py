"""How the fox moves. A step is a pure function, so the bot can try its moves out beforehand."""

from typing import NamedTuple

from saisei import Rect, Vec, maths
from saisei.kits.tilemap import Level

SPEED, GRIP, AIR_GRIP = 2.0, 0.35, 0.22
GRAVITY, FASTEST_FALL = 0.27, 6.0
JUMP, BOUNCE, SPRING = 5.6, 7.0, 8.6
_GRACE = 6  # ticks by which a jump may be late at an edge, or early before landing


class Steering(NamedTuple):
    run: int = 0
    jump: bool = False
    drop: bool = False


class Lift(NamedTuple):
    """Where a moving platform is, and how it got there in this tick."""

    box: Rect
    motion: Vec


class Body(NamedTuple):
    box: Rect
    velocity: Vec = Vec(0.0, 0.0)
    facing: int = 1
    airborne: int = 0  # ticks since it stood
    wish: int = 0  # ticks for which a press of jump still counts
    holding: bool = True  # jump was down last tick, as it is when a menu has just been confirmed
    leaping: bool = False  # rising from its own jump, which letting go cuts short

    def thrown(self, speed: float) -> "Body":
        """Return it going up, from a spring or someone's head."""
        return self._replace(velocity=Vec(self.velocity.x, -speed), airborne=_GRACE, leaping=False)

    def lands_on(self, box: Rect) -> bool:
        """Say whether it has just come down on top of a box."""
        from_above = self.box.bottom - self.velocity.y <= box.y + 3
        return self.velocity.y > 0 and from_above and self.box.overlaps(box)

    def stepped(
        self, steering: Steering, level: Level, gates: list[Rect], lifts: list[Lift]
    ) -> "Body":
        """Return it a tick later."""
        box, airborne, leaping = self.box, self.airborne, self.leaping
        for lift in lifts:
            before = lift.box.moved(-lift.motion)
            above = box.x < before.right and before.x < box.right
            if above and -2 < before.y - box.bottom < 0.01 and self.velocity.y >= 0:
                carry = lift.motion.x, lift.box.y - box.bottom
                box = level.move(box, carry, solids=gates).box
        grip = AIR_GRIP if airborne else GRIP
        across = self.velocity.x + maths.clamp(steering.run * SPEED - self.velocity.x, -grip, grip)
        down = min(self.velocity.y + GRAVITY, FASTEST_FALL)
        wish = _GRACE if steering.jump and not self.holding else max(0, self.wish - 1)
        if wish and airborne < _GRACE:
            down, wish, airborne, leaping = -JUMP, 0, _GRACE, True
        elif leaping and (down >= 0 or not steering.jump):
            down, leaping = down / 2, False
        platforms = [lift.box for lift in lifts]
        move = level.move(
            box, (across, down), drop=steering.drop, solids=gates, platforms=platforms
        )
        facing, airborne = steering.run or self.facing, 0 if move.floor else airborne + 1
        body = Body(move.box, move.velocity, facing, airborne, wish, steering.jump, leaping)
        return body.thrown(SPRING) if down > 0 and body.touches(level, "spring") else body

    def touches(self, level: Level, kind: str) -> bool:
        """Say whether it is in the lower half of a tile of this class, where its danger lies."""
        box = self.box.grown(-2)
        return any(
            tile.type == kind and level.map.cell_box(cell).center.y < box.bottom
            for cell, tile in level.tiles_in("Things", box)
        )
