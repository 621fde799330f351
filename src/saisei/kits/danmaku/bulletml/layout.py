"""The tables that the compiler and the kernels share.

Saves hold the instructions and the machines, so add numbers here and never change one.
"""

from math import inf

# An instruction is a row of floats. Jumps are relative, so patterns can be laid end to end.
OPERATION, FIRST, SECOND, LINE, COLOR, LOOK = range(6)
INSTRUCTION_SIZE = 6

# Expressions work on a scratch stack of operands, which is empty between commands.
NUMBER = 0  # the value
PARAMETER = 1  # how far down the machine's stack it lies
RANK, RANDOM, NEGATE, ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO = range(2, 10)
# Each machine's own stack holds return addresses, parameters and the counters of repeats.
KEEP = 10  # how many operands to move there
DROP = 11  # how many values to take off it
CALL = 12  # the jump, and the number of parameters
JUMP = 13  # the same, with no return address: a call in last place needs no memory
RETURN = 14
LOOP = 15  # the jump back
WAIT = 16
VANISH = 17
SET_DIRECTION = 18  # the type
SET_SPEED = 19  # the type
FIRE = 20  # the jump to the bullet's actions or 0, and the number of parameters
CHANGE = 21  # the type, and the channel; it leaves the term among the operands
DISCARD = 22  # an operand
FAIL = 23  # the number of the message
NEXT_ACTION = 24  # between two of a bullet's actions
SETS_LAST = COLOR  # 1 in a CHANGE whose target a later `sequence` counts from

AIM, ABSOLUTE, RELATIVE, SEQUENCE = range(4)

# A machine runs one action. It is a column of floats, so that each field is one array.
DIRECTION, SPEED, DRIFT_X, DRIFT_Y = range(4)  # the channels, which a change can move
CHANNELS = 4
END, RATE, UNTIL = 4, 8, 12  # of each channel's change
BUSY_UNTIL = 16  # the last tick of any change
LAST_DIRECTION, LAST_SPEED = 17, 18  # of the previous fire, or NEVER
# WAKE is a tick. Below 0 it means the next one, and says how far the machine's clock lags.
ADDRESS, WAKE, DEPTH, STACK = range(19, 23)
NEVER = inf
NO_MACHINE = -1

# A fired bullet is a row of floats, which begins with DIRECTION and SPEED.
X, Y, VX, VY, SITE, PARAMETERS = range(2, 8)
MOST_PARAMETERS = 9
SHOT_SIZE = PARAMETERS + MOST_PARAMETERS

# What the game tells the kernels. FIXED_AIM and FIXED_RANDOM are NEVER, except in a trace.
NOW, HOST_RANK, UNIT, TARGET_X, TARGET_Y, FIXED_AIM, FIXED_RANDOM = range(7)

# Where a kernel has got to, so that it can stop for more room and then go on.
ROW, OPERANDS, BUDGET, FIRED, STOPPED_AT, SEED = range(6)

# Why a kernel stopped.
DONE, NEEDS_SHOTS, NEEDS_STACK, ENDLESS, DIVIDED_BY_ZERO, OVERFLOWED, FAILED = range(7)

DOWN = 180.0
LARGEST_NUMBER = 1e15
MOST_OPERANDS = 128
