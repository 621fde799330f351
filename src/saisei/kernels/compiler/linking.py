"""Optimises portable code for one target, and links it as a library with Zig's linkers."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from llvmlite import binding

from saisei.errors import SaiseiError
from saisei.kernels.targets import Target

# All that a library may take from its system. None of these can change a result.
_COPYING = ("memcpy", "memmove", "memset")
_STACK_PROBE = "__chkstk"


def build_library(modules: Sequence[str], target: Target) -> bytes:
    """Return a library's file. The same code and tools always give the same bytes."""
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = binding.Target.from_triple(target.triple).create_target_machine(
        target.cpu, target.features, opt=3, reloc="pic", codemodel="small"
    )
    module, exports = _joined(modules, target, machine)
    tuning = binding.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "kernels.o").write_bytes(machine.emit_object(module))
        for command in _commands(target, exports, folder):
            _run_zig(command, folder)
        return (folder / target.path.name).read_bytes()


def _joined(modules: Sequence[str], target: Target, machine: Any) -> tuple[Any, list[str]]:
    heading = f'target triple = "{target.triple}"\ntarget datalayout = "{machine.target_data}"\n'
    module, *others = (binding.parse_assembly(heading + text) for text in reversed(modules))
    for other in others:
        module.link_in(other)
    exports = sorted(each.name for each in module.functions if each.name.startswith("saisei_"))
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration and each.name not in exports:
            each.linkage = "internal"
    module.verify()
    return module, exports


def _commands(target: Target, exports: list[str], folder: Path) -> list[list[str]]:
    """Return what links one target. Each fails if the code needs any symbol but those above."""
    output, arm = target.path.name, target.processor == "arm64"
    if target.system == "web":
        options = [
            "-shared",
            "--experimental-pic",
            "--strip-all",
            "--unresolved-symbols=report-all",
        ]
        options += [f"--export={each}" for each in exports]
        return [["wasm-ld", *options, "kernels.o", "-o", output]]
    if target.system == "windows":
        commands = []
        for library, names in (("ucrtbase", _COPYING), ("ntdll", (_STACK_PROBE,))):
            listing = "\n".join([f"LIBRARY {library}.dll", "EXPORTS", *names])
            (folder / f"{library}.def").write_text(listing)
            files = ["-d", f"{library}.def", "-l", f"{library}.lib"]
            commands.append(["dlltool", "-m", "arm64" if arm else "i386:x86-64", *files])
        # The C runtime defines _fltused as a mere marker, so any address will do.
        options = ["/dll", "/noentry", "/nodefaultlib", "/Brepro"]
        options += [f"/alternatename:_fltused={exports[0]}", *(f"/export:{n}" for n in exports)]
        files = ["kernels.o", "ucrtbase.lib", "ntdll.lib", f"/out:{output}"]
        return [*commands, ["lld-link", *options, *files]]
    processor = "aarch64" if arm else "x86_64"
    if target.system == "macos":
        options = ["-target", f"{processor}-macos.11.0", "-dynamic", "-fstrip", "-fno-compiler-rt"]
        options += ["-install_name", f"@rpath/{output}"]
        return [["build-lib", *options, "kernels.o", f"-femit-bin={output}"]]
    return [["ld.lld", "-shared", "-s", "-z", "noexecstack", "kernels.o", "-o", output]]


def _run_zig(command: list[str], folder: Path) -> None:
    done = subprocess.run(
        [sys.executable, "-m", "ziglang", *command], cwd=folder, capture_output=True, text=True
    )
    if done.returncode:
        raise SaiseiError(f"The linker failed: {done.stderr.strip()}")
