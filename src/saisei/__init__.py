"""Saisei: a 2D game engine in which every game can be saved, replayed and rewound."""

from importlib import import_module
from typing import TYPE_CHECKING

from saisei import importing

if TYPE_CHECKING:
    from saisei.public import *  # noqa: F403
else:
    # The engine loads when one of its names is first used, so that the tip jar never loads it.
    def __getattr__(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            with importing.without_collections():
                public = import_module("saisei.public")
            globals().update({each: getattr(public, each) for each in (*public.__all__, "__all__")})
        if name not in globals():
            raise AttributeError(f"module 'saisei' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
