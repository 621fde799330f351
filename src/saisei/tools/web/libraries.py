"""What a page needs besides its game: Python, the wheels and the engine."""

import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from importlib.util import find_spec
from pathlib import Path

import xxhash

import saisei
from saisei.tools.web import runtime
from saisei.tools.web.bytecode import as_bytecode, with_bytecode
from saisei.tools.web.packs import SITE_PACKAGES, Files, compressed, packed

ENGINE = Path(saisei.__file__).parent
_NEVER = ("*/__pycache__/*", "*.pyi", "*.pxd", "*.a", "*.h", "*.c", "bin/*", ".*")
_NOT_OF_THE_CORE = (
    *("*/tests/*", "*.dist-info/*", "numpy/f2py/*", "numpy/_pyinstaller/*", "numpy/conftest.py"),
    *("numpy/_core/include/*", "numpy/_core/lib/*", "numpy/random/_examples/*", "*_tests.cpython*"),
    "numpy/_core/_simd.*",
)
_NOT_OF_PYTHON = ("_pyrepl/*", "pydoc_data/*", "wsgiref/*", "xmlrpc/*")
# These are a sixth of the whole, so they go only to a game that may import them.
SELDOM_IMPORTED = (
    *("numpy.random", "numpy.testing", "numpy.polynomial", "multiprocessing", "unittest", "http"),
    *("pdb", "bdb", "pydoc", "doctest", "tarfile", "argparse", "optparse", "mailbox", "imaplib"),
    *("smtplib", "ftplib", "poplib", "socketserver", "_pyio", "_pydatetime", "pickletools"),
    *("plistlib", "trace", "modulefinder", "compileall", "zipapp"),
    *("pyclbr", "tabnanny", "cmd", "configparser", "urllib.request", "urllib.robotparser"),
    *("xml.dom", "xml.sax", "tomllib", "concurrent.futures.process", "logging.handlers"),
    "logging.config",
)
_DESKTOP_ONLY = (
    *("cli/*", "games/*", "kits/*", "tipjar/*", "tools/*", "host/desktop/*", "host/web/page/*"),
    *("testing.py", "kernels/compiler/*", "kernels/libraries/*", "render/raster/desktop.py"),
)
_STILL_NEEDED = (
    *("games/__init__.py", "kits/__init__.py", "kernels/libraries/*.wasm", "tools/__init__.py"),
    *("tools/web/__init__.py", "tools/web/entry.py", "tools/web/following.py"),
)
# No save refers to their functions, so they go without their source.
_NEVER_SAVED = tuple(f"saisei/{each}/*" for each in ("host", "net", "render", "timeline"))
_LIST_MODULES = """
import importlib.util, pathlib, sys
names = (each for each in sys.stdlib_module_names if importlib.util.find_spec(each))
pathlib.Path("/work/names").write_text(" ".join(["__main__", *names]))
"""


def _python_folder() -> Path:
    """Return the folder of the downloads that every game shares, made once."""

    def make(folder: Path) -> None:
        pyodide = runtime.pyodide_folder()
        (folder / "interpreter").write_bytes(
            compressed((pyodide / "pyodide.asm.wasm").read_bytes())
        )
        standard, seldom = _split(as_bytecode(_standard_library(pyodide)))
        (folder / "standard").write_bytes(compressed(_zipped(standard)))
        wheels = _files_in(runtime.wheels_folder(runtime.CORE), _NOT_OF_THE_CORE)
        core, more = _split(as_bytecode(wheels))
        (folder / "core").write_bytes(packed(_installed(core)))
        (folder / "seldom").write_bytes(packed(_installed(more)))
        (folder / "whole-standard").write_bytes(compressed(_zipped(standard | seldom)))

    recipe = repr((runtime.CORE, _NEVER, _NOT_OF_THE_CORE, _NOT_OF_PYTHON, SELDOM_IMPORTED))
    return runtime.kept(f"python-{xxhash.xxh32_hexdigest(recipe.encode())}", make)


def python_parts(is_whole: bool) -> tuple[Path, list[Path]]:
    """Return the standard library and the packs of wheels, with or without `SELDOM_IMPORTED`."""
    folder = _python_folder()
    if is_whole:
        return folder / "whole-standard", [folder / "core", folder / "seldom"]
    return folder / "standard", [folder / "core"]


def standard_modules() -> set[str]:
    """Return the top-level modules of the standard library that Pyodide has."""
    folder = runtime.kept("modules", lambda work: runtime.run_in_pyodide(_LIST_MODULES, work))
    return set((folder / "names").read_text().split())


def interpreter() -> Path:
    """Return Pyodide's WebAssembly, compressed."""
    return _python_folder() / "interpreter"


def engine_files(kits: Iterable[str]) -> Files:
    """Return the parts of the engine that play, with these kits and the default font."""
    wanted = (*_STILL_NEEDED, *(f"kits/{each}/*" for each in kits))
    files = {
        f"saisei/{name}": data
        for name, data in _files_in(ENGINE).items()
        if _matches(name, wanted) or not _matches(name, _DESKTOP_ONLY)
    }
    bare = {name: files.pop(name) for name in [*files] if _matches(name, _NEVER_SAVED)}
    font = {"/saisei/default-font": default_font().read_bytes()}
    return with_bytecode(_installed(files)) | as_bytecode(_installed(bare)) | font


def default_font() -> Path:
    """Return the font that the desktop uses too."""
    pygame = find_spec("pygame")
    assert pygame and pygame.origin
    return Path(pygame.origin).with_name("freesansbold.ttf")


def other_libraries(requirements: Sequence[str]) -> Files:
    """Return these, and what they require besides the core."""
    if not requirements:
        return {}
    core = [f"{each.name}/*" for each in runtime.wheels_folder(runtime.CORE).iterdir()]
    folder = runtime.wheels_folder([*runtime.CORE, *requirements])
    return with_bytecode(_installed(_files_in(folder, core)))


def _standard_library(pyodide: Path) -> Files:
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as given:
        names = (each for each in given.namelist() if not _matches(each, (*_NOT_OF_PYTHON, "*/")))
        return {name: given.read(name) for name in names}


def _split(files: Files) -> tuple[Files, Files]:
    starts = tuple(f"{each.replace('.', '/')}{end}" for each in SELDOM_IMPORTED for end in "./")
    seldom = {name: data for name, data in files.items() if name.startswith(starts)}
    return {name: data for name, data in files.items() if name not in seldom}, seldom


def _zipped(files: Files) -> bytes:
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w") as archive:  # stored, since it is compressed as a whole
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data)
    return made.getvalue()


def _files_in(folder: Path, unwanted: Sequence[str] = ()) -> Files:
    paths = {each.relative_to(folder).as_posix(): each for each in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if not _matches(name, (*_NEVER, "__pycache__/*", *unwanted)) and path.is_file()
    }


def _installed(files: Mapping[str, bytes]) -> Files:
    return {f"{SITE_PACKAGES}/{name}": data for name, data in files.items()}


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, each) for each in patterns)
