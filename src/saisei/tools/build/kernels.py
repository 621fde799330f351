"""Compiles a game's own kernels for the system that it is built for."""

from saisei.kernels import targets
from saisei.sim.definition import Definition
from saisei.sim.user_kernels.kernel import ready_kernels
from saisei.sim.user_kernels.libraries import library_for, warning_of_failure


def kernel_files(definition: Definition, system: str, *, is_arm: bool = False) -> dict[str, bytes]:
    """Return their libraries by path from site-packages, or none if nothing can compile them."""
    wanted = [each for each in targets.TARGETS if each.system == system]
    wanted = [each for each in wanted if (each.processor == "arm64") == is_arm]
    files = {}
    for runner in ready_kernels(definition.catalog.main):
        with warning_of_failure():
            for target in wanted:
                path = library_for(runner.rewritten, target)
                files[f"saisei/kernels/libraries/{path.name}"] = path.read_bytes()
    return files
