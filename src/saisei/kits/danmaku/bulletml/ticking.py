"""Drives the kernels through one tick: gives them room, and holds them to the limits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei.kits.danmaku.bulletml import kernels, layout
from saisei.kits.danmaku.bulletml.program import Program

Array = NDArray[Any]
MOST_STEPS = 50_000_000  # in a tick, for a whole swarm
DEEPEST_STACK = 1024
MOST_STACKED = 16_000_000  # values, for a whole swarm

CAUSES = {
    layout.ENDLESS: f"An endless loop? One tick met the limit of {MOST_STEPS:,} steps. "
    "Put a <wait> of 1 or more in the loop.",
    layout.DIVIDED_BY_ZERO: "Division by zero.",
    layout.OVERFLOWED: f"A value is past the limit of {layout.LARGEST_NUMBER:g}.",
    layout.NEEDS_STACK: f"Calls nest past the limit of {DEEPEST_STACK:,} values for a bullet, or "
    f"{MOST_STACKED:,} for all. An action may call itself for ever only as its last command, "
    "after a <wait>.",
    layout.FAILED: "",
}


def new_machines(height: int, count: int) -> Array:
    """Return machines that are at rest and have never fired."""
    machines = np.zeros((height, count))
    machines[layout.LAST_DIRECTION : layout.LAST_SPEED + 1] = layout.NEVER
    return machines


def taller(machines: Array, height: int) -> Array:
    """Return the same machines, with room for a stack up to this height."""
    missing = height - len(machines)
    return machines if missing <= 0 else np.pad(machines, ((0, missing), (0, 0)))


class Tick:
    """Collects what the emitters and the bullets fire in one tick."""

    def __init__(self, program: Program, host: Array, seed: int, living: int, most: int) -> None:
        self._program = program
        self._host = host
        self._progress = np.array([0, 0, MOST_STEPS, 0, 0, seed], np.int64)
        self._operands = np.empty(layout.MOST_OPERANDS)
        self._most, self._room = most, max(most - living, 0)
        self._shots = np.empty((min(self._room, 1024), layout.SHOT_SIZE))

    @property
    def shots(self) -> Array:
        """A row for each bullet fired so far."""
        return self._shots[: self._progress[layout.FIRED]]

    @property
    def seed(self) -> int:
        """Where the random numbers have got to."""
        return int(self._progress[layout.SEED])

    def run(self, machines: Array, numbers: Array, threads: int, *bodies: Array) -> Array:
        """Run the machines of some bodies (x, y, vx, vy, life). Return them, perhaps enlarged."""
        progress = self._progress
        progress[layout.ROW] = -1
        while status := kernels.advance(
            *(self._program.code, machines, numbers, threads, *bodies),
            *(self._host, progress, self._operands, self._shots),
        ):
            address, stack = int(progress[layout.STOPPED_AT]), len(machines) - layout.STACK
            if status == layout.NEEDS_SHOTS:
                self._add_room(address)
            elif status == layout.NEEDS_STACK and stack < deepest_stack(len(numbers) * threads):
                wanted = min(stack + stack // 2 + 1, deepest_stack(len(numbers) * threads))
                machines = taller(machines, layout.STACK + wanted)
            else:
                raise self._program.error(address, CAUSES[status])
        return machines

    def _add_room(self, address: int) -> None:
        held = len(self._shots)
        if held >= self._room:
            cause = (
                f"This would pass the limit of {self._most:,} bullets at once. "
                "Does the pattern multiply without end, or fire in a loop with no <wait>?"
            )
            raise self._program.error(address, cause)
        shots = np.empty((min(4 * held, self._room), layout.SHOT_SIZE))
        shots[:held] = self._shots
        self._shots = shots


def deepest_stack(machines: int) -> int:
    """Every machine in a table has as much room as the deepest needs, so that bounds memory."""
    return min(DEEPEST_STACK, MOST_STACKED // machines)
