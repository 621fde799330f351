"""`python -m saisei.tools.remake_kernels` compiles every kernel into the prebuilt libraries.

Give it names of targets to make only those. With `--check` it writes nothing, and exits 1 if a
library differs from what the source gives.
"""

import importlib
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from saisei.errors import ENGINE_FOLDER
from saisei.kernels.registry import KERNELS, Kernel
from saisei.kernels.targets import FOLDER, TARGETS

# Numba works from bytecode, so each version of Python gives other machine code.
PYTHON_VERSION = (3, 11)


def every_kernel() -> list[Kernel[Any]]:
    """Import each of the engine's modules that has a kernel, and return them all by name."""
    for path in Path(ENGINE_FOLDER).rglob("*.py"):
        if re.search(r"(?m)^@kernel\(\"", path.read_text("utf-8")):
            parts = path.relative_to(ENGINE_FOLDER).with_suffix("").parts
            importlib.import_module(".".join(["saisei", *parts]))
    return [KERNELS[name] for name in sorted(KERNELS)]


def main(arguments: list[str]) -> int:
    """Remake or check the libraries, and return the exit status."""
    from saisei.kernels.compiler.linking import build_library
    from saisei.kernels.compiler.portable import portable_modules

    if sys.version_info[:2] != PYTHON_VERSION:
        sys.exit(
            "The libraries are made with Python {}.{}. Run it with that.".format(*PYTHON_VERSION)
        )
    targets = [each for each in TARGETS if each.name in arguments] or TARGETS
    build = partial(build_library, portable_modules(every_kernel()))
    stale = []
    with ProcessPoolExecutor() as pool:
        for target, data in zip(targets, pool.map(build, targets), strict=True):
            if not target.path.is_file() or target.path.read_bytes() != data:
                stale.append(target.name)
                if "--check" not in arguments:
                    FOLDER.mkdir(exist_ok=True)
                    target.path.write_bytes(data)
    if stale and "--check" in arguments:
        print(f"These differ from the source: {', '.join(stale)}. Run: python -m {__spec__.name}")
        return 1
    print(f"{len(stale)} of {len(targets)} libraries changed.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
