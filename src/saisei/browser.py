"""The way from Python to the page, when the engine runs in a browser."""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

IN_BROWSER = sys.platform == "emscripten"


@cache
def page() -> Any:
    """Return the page's services, which host/web/page/main.js registers."""
    return import_module("saisei_page")


def as_known(path: Path) -> str:
    """Return a path as the player knows it. A page's folders are none that they can open."""
    return path.name if IN_BROWSER else str(path)


def bytes_from(typed_array: Any) -> Any:
    """Copy a JavaScript `Uint8Array` into a NumPy array."""
    import numpy as np

    array = np.empty(typed_array.length, np.uint8)
    if len(array):
        typed_array.assign_to(array)
    return array


def bytes_for(data: bytes) -> Any:
    """Copy bytes into a JavaScript `Uint8Array`."""
    return import_module("pyodide.ffi").to_js(data)
