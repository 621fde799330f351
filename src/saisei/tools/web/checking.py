"""`saisei check --web`: plays a game here and under Pyodide, and compares every tick."""

import gzip
import tempfile
from collections.abc import Sequence
from pathlib import Path

import msgspec

from saisei.sim import stepping
from saisei.sim.definition import Definition
from saisei.state.snapshots.paths import first_difference
from saisei.state.snapshots.snapshot import snapshot
from saisei.timeline.autoplay import InputKind, input_source
from saisei.timeline.saves import restore_world
from saisei.tools.check.causes import Finding
from saisei.tools.web import libraries, runtime
from saisei.tools.web.following import Parting, Run
from saisei.tools.web.packs import packed
from saisei.tools.web.parts import Parts, game_files, own_kernels, parts_of

_DIFFERS = (
    "The desktop's value comes first, and then the web's. There, NumPy's default integer has 32 "
    "bits, so name each array's dtype, as in np.int64. The functions of math and NumPy, such as "
    "sin, exp and **, can differ in the last bit, so use saisei.maths."
)


def run_with(parts: Parts, code: str, work: Path) -> None:
    """Run Python under Pyodide, with a game's files where its page has them."""
    files = libraries.engine_files(parts.needs.kits) | game_files(parts.files, None)
    files |= own_kernels(parts)
    (work / "pack").write_bytes(packed(files | libraries.other_libraries(parts.needs.requirements)))
    standard, wheels = libraries.python_parts(parts.needs.whole_python)
    (work / "standard.zip").write_bytes(gzip.decompress(standard.read_bytes()))
    runtime.run_in_pyodide(code, work, [*wheels, work / "pack"])


def check_web(
    definition: Definition, ticks: int, seed: int, sources: Sequence[InputKind]
) -> tuple[InputKind, Finding] | None:
    """Return the first source of input with which the web differs, and how."""
    parts = parts_of(definition)
    runs = [_played(definition, ticks, seed, each) for each in sources]
    with tempfile.TemporaryDirectory(prefix="saisei-") as work:
        Path(work, "runs").write_bytes(msgspec.msgpack.encode(runs))
        code = f"from saisei.tools.web.following import main; main({parts.locator!a})"
        run_with(parts, code, Path(work))
        parting = msgspec.msgpack.decode(Path(work, "parting").read_bytes(), type=Parting | None)
    if parting is None:
        return None
    if parting.error:
        remedy = "It raised an error under Pyodide, but not on the desktop."
        return sources[parting.run], Finding(parting.tick, "web", parting.error, remedy=remedy)
    world = stepping.new_world(definition, seed)
    for frame in runs[parting.run].frames[: parting.tick]:
        stepping.step(world, frame)
    detail = first_difference(world, restore_world(parting.state, definition))
    detail = detail or "the same values, but other objects are shared"
    return sources[parting.run], Finding(parting.tick, "web", detail, remedy=_DIFFERS)


def _played(definition: Definition, ticks: int, seed: int, kind: InputKind) -> Run:
    world, source = stepping.new_world(definition, seed), input_source(kind, definition, seed)
    run = Run(seed, [], [])
    for tick in range(ticks + 1):
        if tick:
            run.frames.append(source(world))
            stepping.step(world, run.frames[-1])
        if definition.deterministic:
            run.checksums.append(snapshot(world, definition.catalog, for_patches=False).checksum)
    return run
