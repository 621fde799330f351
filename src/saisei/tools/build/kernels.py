"""Compiles a game's own kernels for the system that it is built for."""

from saisei.kernels import targets
from saisei.sim.definition import Definition
from saisei.sim.user_kernels.kernel import ready_kernels
from saisei.sim.user_kernels.libraries import library_for, warning_of_failure


def targets_for(system: str, is_arm: bool) -> list[targets.Target]:
    """Return those that a build's players may have."""
    found = (each for each in targets.TARGETS if each.system == system)
    return [each for each in found if (each.processor == "arm64") == is_arm]


def kernel_files(definition: Definition, system: str, *, is_arm: bool = False) -> dict[str, bytes]:
    """Return their libraries by path from site-packages, or none if nothing can compile them."""
    files = {}
    for runner in ready_kernels(definition.catalog.main):
        with warning_of_failure():
            for target in targets_for(system, is_arm):
                path = library_for(runner.rewritten, target)
                files[f"saisei/kernels/libraries/{path.name}"] = path.read_bytes()
    return files
