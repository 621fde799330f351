"""Arguments and output that several commands share."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from enum import StrEnum
from typing import Annotated, Any

import typer


class RendererName(StrEnum):
    AUTO = "auto"
    SOFTWARE = "software"
    OPENGL = "opengl"


GameArgument = Annotated[
    str,
    typer.Argument(metavar="GAME", help="A game's name, or a file or package that defines `game`."),
]
RendererOption = Annotated[
    RendererName,
    typer.Option(case_sensitive=False, help="What draws. Auto is OpenGL on a real GPU."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
SEED_RANGE: dict[str, Any] = {"min": -(2**63), "max": 2**63 - 1}


@contextmanager
def reporting(as_json: bool) -> Iterator[dict[str, Any]]:
    """Collect a result to print as JSON. What the game prints meanwhile goes to standard error."""
    result: dict[str, Any] = {}
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        yield result
    if as_json:
        print(json.dumps(result))
