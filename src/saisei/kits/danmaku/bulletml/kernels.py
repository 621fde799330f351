"""The two passes of a tick. Each body has `threads` machines, from its number in `numbers` on."""

from typing import Any

import numpy as np

from saisei.kits.danmaku.bulletml import interpreter, layout
from saisei.kits.danmaku.bulletml.interpreter import interpret, velocity
from saisei.sim.compiling import kernel

Array = Any


@kernel(interpreter, layout)
def apply_changes(
    machines: Array, numbers: Array, threads: int, vx: Array, vy: Array, host: Array
) -> None:
    """Move each changing channel along its line, and let go of machines that have finished."""
    now, unit = host[layout.NOW], host[layout.UNIT]
    for row in range(np.uint64(len(numbers))):
        if not 0 <= numbers[row] <= machines.shape[1] - threads:
            continue
        body, changed, finished = np.uint64(numbers[row]), False, True
        for own in range(body, body + np.uint64(threads)):
            if machines[layout.BUSY_UNTIL, own] < now:
                finished &= machines[layout.WAKE, own] == layout.NEVER
                continue
            changed, finished = True, False
            for channel in range(layout.CHANNELS):
                left = machines[layout.UNTIL + channel, own] - now
                if left >= 0.0:
                    to_go = machines[layout.RATE + channel, own] * left
                    machines[channel, body] = machines[layout.END + channel, own] - to_go
        if changed:
            across, down = velocity(machines[layout.DIRECTION, body], machines[layout.SPEED, body])
            vx[row] = (across + machines[layout.DRIFT_X, body]) * unit
            vy[row] = (down + machines[layout.DRIFT_Y, body]) * unit
        elif finished:
            numbers[row] = layout.NO_MACHINE


@kernel(interpreter, layout)
def run_actions(
    code: Array, machines: Array, numbers: Array, threads: int, x: Array, y: Array, life: Array,
    host: Array, progress: Array, operands: Array, shots: Array,
) -> int:  # fmt: skip
    """Run every machine whose wait is over, from the row where the last call stopped."""
    now, start = host[layout.NOW], progress[layout.ROW]
    for row in range(np.uint64(max(start, 0)), np.uint64(len(numbers))):
        body = np.int64(numbers[row])
        # A body that vanishes runs the rest of that tick's commands, even across a stop for room.
        removed = life[row] == 0 and np.int64(row) != start
        if removed or not 0 <= body <= machines.shape[1] - threads:
            continue
        for own in range(body, body + threads):
            if machines[layout.WAKE, np.uint64(own)] <= now:
                status, vanished = interpret(
                    code, machines, own, body, x[row], y[row], host, progress, operands, shots
                )
                if vanished:
                    life[row] = 0
                if status != layout.DONE:
                    progress[layout.ROW] = row
                    return status
    return layout.DONE
