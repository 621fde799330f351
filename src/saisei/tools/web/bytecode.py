"""Compiles Python for Pyodide beforehand, which would otherwise be most of a page's start."""

import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

import msgspec
import xxhash

from saisei.tools.web.packs import Files
from saisei.tools.web.runtime import cache_folder, run_in_pyodide

# The header says that the source need not be checked, or be there.
_COMPILE = """
import importlib.util, json, marshal, pathlib
work = pathlib.Path("/work")
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
for key, (path, level) in json.loads((work / "jobs.json").read_bytes()).items():
    try:
        code = compile((work / key).read_bytes(), path, "exec", dont_inherit=True, optimize=level)
        (work / key).write_bytes(header + marshal.dumps(code))
    except SyntaxError:
        (work / key).write_bytes(b"")
"""


def with_bytecode(files: Mapping[str, bytes]) -> Files:
    """Add bytecode beside the sources, which scripts and tracebacks read."""
    made = dict(files)
    for path, code in _compiled(files, 0).items():
        source = PurePosixPath(path)
        made[f"{source.parent}/__pycache__/{source.stem}.cpython-314.pyc"] = code
    return made


def as_bytecode(files: Mapping[str, bytes]) -> Files:
    """Put bytecode, with no docstrings and no columns, in the place of the sources."""
    codes = _compiled(files, 2)
    others = {path: data for path, data in files.items() if path not in codes}
    return others | {f"{path}c": code for path, code in codes.items()}


def _compiled(files: Mapping[str, bytes], level: int) -> Files:
    folder = cache_folder() / "bytecode"
    keys = {
        path: xxhash.xxh3_128_hexdigest(f"{level}:{path}:".encode() + data)
        for path, data in files.items()
        if path.endswith(".py")
    }
    if jobs := {key: (path, level) for path, key in keys.items() if not (folder / key).exists()}:
        print(f"Compiling {len(jobs)} files for the web...", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as work:
            Path(work, "jobs.json").write_bytes(msgspec.json.encode(jobs))
            for key, (path, _) in jobs.items():
                Path(work, key).write_bytes(files[path])
            run_in_pyodide(_COMPILE, Path(work), PYTHONNODEBUGRANGES="1" if level else "")
            for key in jobs:
                Path(work, key).replace(folder / key)
    codes = {path: (folder / key).read_bytes() for path, key in keys.items()}
    return {path: code for path, code in codes.items() if code}
