"""The columns of a space's tables. Saves hold them by position, so none may ever move.

Every table is of float64, whole numbers and flags included.
"""

# A body. Row 0 is the background, which has no shape and to which joints can be pinned.
X, Y, ANGLE, VX, VY, SPIN = range(6)
AWAKE = 6  # a static body is awake for the one step after it is made or changed
ISLAND = 7  # 1 + the row of one of those that it fell asleep with, and 0 once they have all woken
KIND, COSINE, SINE, FORCE_X, FORCE_Y, TORQUE, INVERSE_MASS, INVERSE_INERTIA = range(8, 16)
LAYER, MASK, SENSOR, FRICTION, BOUNCE, GRAVITY_SCALE, DAMPING, SPIN_DAMPING = range(16, 24)
MASS = 24
RADIUS = 25  # how far its surface lies outside its corners
INNER = 26  # from its centre to the nearest part of its surface
REACH = 27  # from its centre to its farthest corner
STILL = 28  # for how many ticks it has hardly moved
# These three are zero between steps.
PRESSED = 29  # whether this step began with it deep in a static body
BURDEN, RATIO = 30, 31  # the mass of a far heavier body near it, and that over its own
BODY_WIDTH = 32
DYNAMIC, KINEMATIC, STATIC, REMOVED = range(4)

# A shape is a run of corners: one for a circle, and two for a capsule or a segment.
OWNER, FIRST, COUNT, SIDES = range(4)
# For an edge with one side: the cosine of the most that a normal may lean over each of its ends.
START_LEAN, END_LEAN = 4, 5
MIDDLE_X, MIDDLE_Y, BOUND = 6, 7, 8  # a circle that holds its corners
SHAPE_WIDTH = 9
ALL_SIDES, FRONT_ONLY, ONE_WAY = range(3)

# A corner has X and Y, and the outward normal of the edge that runs clockwise from it.
OUT_X, OUT_Y = 2, 3
CORNER_WIDTH = 4

# A contact is between two shapes that touch, or soon may. Contacts are in order of KEY.
BODY_A, BODY_B, NORMAL_X, NORMAL_Y, POINT_X, POINT_Y, IMPULSE, TOUCHING = range(8)
EVENT_WIDTH = 8  # an event is these first columns
KEY, SOLID = 8, 9
# For each of two points: where along the surface it is, and its last push and rub.
WARM_START = 10
CONTACT_WIDTH = 16
KEY_BASE = 1 << 24  # a pair's key is its lower number times this, plus its higher

# A joint has BODY_A and BODY_B, and an anchor in the frame of each.
ANCHOR_AX, ANCHOR_AY, ANCHOR_BX, ANCHOR_BY, JOINT_KIND, COLLIDES = range(2, 8)
REST = 8  # a length, or the angle between the bodies when they were joined
LIMITED, LOWER, UPPER, MOTOR_SPEED, MOTOR_TORQUE, PERIOD, DAMPING_RATIO, STRENGTH = range(9, 17)
HELD_X, HELD_Y, HELD_TURN, HELD_LOWER, HELD_UPPER = range(17, 22)  # impulses, for warm starting
JOINT_WIDTH = 22
ROD, ROPE, SPRING, HINGE, WELD, MOUSE, BROKEN = range(7)

# The rest last for one step, and are never saved.

# A body's motion has X, Y, ANGLE, VX, VY and SPIN: the first three as changes, and all in radians.
LIGHTNESS, TURNABILITY = 6, 7  # its inverse mass and inertia
MOTION_WIDTH = 8

# A point of contact has BODY_A, BODY_B, NORMAL_X and NORMAL_Y.
PUSH_ARM_A, PUSH_ARM_B, RUB_ARM_A, RUB_ARM_B, GAP, PUSH_MASS, RUB_MASS, GRIP = range(4, 12)
PUSH, RUB, TOTAL_PUSH, AGAINST_FIXED, REBOUND, REBOUND_PUSH, CONTACT, SLOT = range(12, 20)
YIELD = 20  # the share of the usual softness that it has
POINT_WIDTH = 21

LEFT, TOP, RIGHT, BOTTOM = range(4)
BOX_WIDTH = 4

# What a query found has BODY_A, NORMAL_X and NORMAL_Y.
SHARE = 1
HIT_WIDTH = 4
