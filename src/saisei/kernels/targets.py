"""The prebuilt libraries, and which of them this machine can run."""

import sys
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("libraries")
_SUFFIXES = {"linux": ".so", "windows": ".dll", "macos": ".dylib", "web": ".wasm"}
_WASM_FEATURES = "+simd128,+bulk-memory,+mutable-globals,+sign-ext,+nontrapping-fptoint"

# Each level of x86-64, widest vectors first, with the features that NumPy reports for it.
_LEVELS = {
    "x86-64-v4": ("AVX512F", "AVX512BW", "AVX512CD", "AVX512DQ", "AVX512VL", "AVX2", "FMA3"),
    "x86-64-v3": ("AVX2", "FMA3", "F16C"),
    "x86-64-v2": ("SSE42", "POPCNT"),
}


class Target(NamedTuple):
    """A system and a processor, and what LLVM calls them."""

    system: str
    processor: str
    triple: str
    cpu: str
    features: str = ""

    @property
    def name(self) -> str:
        return f"{self.system}-{self.processor}"

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.name}{_SUFFIXES[self.system]}"


TARGETS = (
    *(Target("linux", level, "x86_64-unknown-linux-gnu", level) for level in _LEVELS),
    *(Target("windows", level, "x86_64-pc-windows-msvc", level) for level in _LEVELS),
    # macOS enables AVX-512 lazily, so that a feature test does not see it.
    Target("macos", "x86-64-v3", "x86_64-apple-macos11", "x86-64-v3"),
    Target("macos", "x86-64-v2", "x86_64-apple-macos11", "x86-64-v2"),
    Target("linux", "arm64", "aarch64-unknown-linux-gnu", "generic"),
    Target("windows", "arm64", "aarch64-pc-windows-msvc", "generic"),
    Target("macos", "arm64", "arm64-apple-macos11", "apple-m1"),
    Target("web", "wasm32", "wasm32-unknown-emscripten", "mvp", _WASM_FEATURES),
)


def runnable_targets() -> list[Target]:
    """List the libraries that this process could run, the fastest first."""
    systems = {"linux": "linux", "win32": "windows", "darwin": "macos", "emscripten": "web"}
    system, processors = systems.get(sys.platform), _processors()
    return [each for each in TARGETS if each.system == system and each.processor in processors]


def _processors() -> list[str]:
    from numpy._core._multiarray_umath import __cpu_features__ as features

    if sys.platform == "emscripten":
        return ["wasm32"]
    if sys.maxsize < 2**32:
        return []
    if features.get("ASIMD"):
        return ["arm64"]
    return [level for level, needed in _LEVELS.items() if all(map(features.get, needed))]
