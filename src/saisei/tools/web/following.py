"""The half of `saisei check --web` that runs under Pyodide. It follows the desktop's run."""

from pathlib import Path

import msgspec

from saisei.diagnostics.tracebacks import users_traceback
from saisei.sim import stepping
from saisei.sim.input.actions import InputFrame
from saisei.state.snapshots.snapshot import snapshot
from saisei.tools.web.entry import definition_at


class Run(msgspec.Struct):
    """What the desktop did. The first checksum is that of tick 0."""

    seed: int
    frames: list[InputFrame]
    checksums: list[str]  # none, if the game is declared not to be deterministic


class Parting(msgspec.Struct):
    """Where the web went another way: its state there, or its error."""

    run: int
    tick: int
    state: bytes = b""
    error: str = ""


def main(locator: str) -> None:
    """Read /work/runs, and write /work/parting."""
    runs = msgspec.msgpack.decode(Path("/work/runs").read_bytes(), type=list[Run])
    partings = (_follow(locator, number, run) for number, run in enumerate(runs))
    Path("/work/parting").write_bytes(msgspec.msgpack.encode(next(filter(None, partings), None)))


def _follow(locator: str, number: int, run: Run) -> Parting | None:
    tick = 0
    try:
        definition = definition_at(locator)
        world = stepping.new_world(definition, run.seed)
        for tick in range(len(run.frames) + 1):
            if tick:
                stepping.step(world, run.frames[tick - 1])
            if run.checksums:
                made = snapshot(world, definition.catalog, for_patches=False)
                if made.checksum != run.checksums[tick]:
                    return Parting(number, tick, made.data)
            stepping.draw(world)
    except Exception as error:
        return Parting(number, tick, error=users_traceback(error))
    return None
