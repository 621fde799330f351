"""One tick of many bodies. Each has `threads` machines, from its number in `numbers` on."""

from typing import Any

import numpy as np

from saisei.inner import Float64s, Float64Table, Int32s, Int64s, kernel, require
from saisei.kits.danmaku.bulletml import layout
from saisei.kits.danmaku.bulletml.interpreter import interpret, velocity


def _apply_changes(machines: Float64Table, own: Any, body: Any, now: float) -> None:
    for channel in range(layout.CHANNELS):
        left = machines[layout.UNTIL + channel, own] - now
        if left >= 0.0:
            to_go = machines[layout.RATE + channel, own] * left
            machines[channel, body] = machines[layout.END + channel, own] - to_go


@kernel("bulletml.advance")
def advance(
    code: Float64Table,
    machines: Float64Table,
    numbers: Int32s,
    threads: int,
    x: Float64s,
    y: Float64s,
    vx: Float64s,
    vy: Float64s,
    life: Int32s,
    host: Float64s,
    progress: Int64s,
    operands: Float64s,
    shots: Float64Table,
) -> int:
    """Apply each body's changes and then run its actions, from where the last call stopped.

    Both happen in one pass, so that an action finds its machine in the cache.
    """
    require(len(numbers) == len(x) == len(y) == len(vx) == len(vy) == len(life))
    require(len(host) > layout.FIXED_RANDOM and len(progress) > layout.SEED)
    require(len(machines) >= layout.STACK and threads >= 1)
    now, unit, resumed = host[layout.NOW], host[layout.UNIT], progress[layout.ROW]
    for row in range(np.uint64(max(resumed, 0)), np.uint64(len(numbers))):
        if not 0 <= numbers[row] <= machines.shape[1] - threads:
            continue
        body = np.uint64(numbers[row])
        if np.int64(row) != resumed:
            changing, wake = False, layout.NEVER
            for own in range(body, body + np.uint64(threads)):
                wake = min(wake, machines[layout.WAKE, own])
                if machines[layout.BUSY_UNTIL, own] >= now:
                    changing = True
                    _apply_changes(machines, own, body, now)
            if changing:
                heading = velocity(machines[layout.DIRECTION, body], machines[layout.SPEED, body])
                vx[row] = (heading[0] + machines[layout.DRIFT_X, body]) * unit
                vy[row] = (heading[1] + machines[layout.DRIFT_Y, body]) * unit
            elif wake == layout.NEVER:
                numbers[row] = layout.NO_MACHINE
            if wake > now or life[row] == 0:
                continue
        for thread in range(numbers[row], numbers[row] + threads):
            if machines[layout.WAKE, thread] <= now:
                place = thread, int(np.int64(body)), x[row], y[row]
                status, vanished = interpret(
                    code, machines, *place, host, progress, operands, shots
                )
                if vanished:
                    life[row] = 0
                if status != layout.DONE:
                    progress[layout.ROW] = row
                    return int(status)
    return layout.DONE
