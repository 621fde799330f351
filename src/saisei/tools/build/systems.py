"""The systems that a build can be for, and what each tool calls them."""

import platform
import sys
from typing import NamedTuple

from saisei.tools.build.manifest import INTERNAL

# A build has its author's version of Python, so that its code and its bytecode mean the same there.
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
HERE = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
_IS_ARM = platform.machine().lower() in ("arm64", "aarch64")


class System(NamedTuple):
    name: str
    machine: str  # as Python's `platform.machine()` gives it
    conda: str
    wheels: str  # for uv

    @property
    def is_arm(self) -> bool:
        return self.machine in ("arm64", "aarch64")

    @property
    def is_here(self) -> bool:
        """True if this machine can run a build for it."""
        return self == system_named(HERE)

    @property
    def standard_library(self) -> str:
        return "Lib" if self.name == "windows" else f"lib/python{PYTHON}"

    @property
    def packages(self) -> str:
        return f"{self.standard_library}/site-packages"

    @property
    def interpreter(self) -> str:
        folder = "MacOS" if self.name == "macos" else "bin"  # so that the Dock finds the app's icon
        return "python.exe" if self.name == "windows" else f"{folder}/python{PYTHON}"

    def internal(self, program: str) -> str:
        """Return the folder of a build that holds Python and the game."""
        return f"{program}.app/Contents" if self.name == "macos" else INTERNAL

    def markers(self) -> dict[str, str]:
        """Return what a requirement's condition is judged by."""
        names = {"windows": ("win32", "Windows", "nt"), "macos": ("darwin", "Darwin", "posix")}
        values = names.get(self.name, ("linux", "Linux", "posix"))
        keys = ("sys_platform", "platform_system", "os_name")
        return dict(zip(keys, values, strict=True), platform_machine=self.machine)


def system_named(name: str) -> System:
    """Choose the commonest processor, or for this machine's own system its own."""
    if name == "windows":
        return System(name, "AMD64", "win-64", "x86_64-pc-windows-msvc")
    if name == "macos":
        if name == HERE and not _IS_ARM:
            return System(name, "x86_64", "osx-64", "x86_64-apple-darwin")
        return System(name, "arm64", "osx-arm64", "aarch64-apple-darwin")
    if name == HERE and _IS_ARM:
        return System(name, "aarch64", "linux-aarch64", "aarch64-manylinux_2_28")
    return System(name, "x86_64", "linux-64", "x86_64-manylinux_2_28")
