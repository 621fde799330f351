"""In a built game: where Numba looks for a kernel in its cache."""

import os
import sys

import xxhash
from numba.core.caching import UserProvidedCacheLocator


class Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Numba goes by a file's absolute path, and would compile again if the game were moved."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        inner = os.path.dirname(py_file).removeprefix(vars(sys)["_MEIPASS"])
        return xxhash.xxh32_hexdigest(os.fsencode(inner))
