"""`saisei build`."""

import sys
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from saisei.cli.options import GameArgument, JsonOption, reporting
from saisei.errors import BadInputError
from saisei.finding import find_game
from saisei.sim.definition import definition_of

app = typer.Typer()


class SystemName(StrEnum):
    WINDOWS = "windows"
    LINUX = "linux"
    MACOS = "macos"
    WEB = "web"


_HERE = {"win32": SystemName.WINDOWS, "darwin": SystemName.MACOS}.get(
    sys.platform, SystemName.LINUX
)


@app.command()
def build(
    game: GameArgument,
    system: Annotated[
        SystemName, typer.Option("--for", case_sensitive=False, help="The players' system.")
    ] = _HERE,
    out: Annotated[
        Path | None, typer.Option(help="The folder to make. dist/NAME, or dist/NAME-SYSTEM.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace an earlier build.")] = False,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Files or folders not to ship.")
    ] = None,
    numba: Annotated[
        bool | None, typer.Option(help="Ship Numba. By default, only if the game imports it.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a folder that runs the game without Python."""
    if system == SystemName.WEB:
        return _build_for_web(game, out, replace, exclude or [], as_json)
    if not all(map(find_spec, ("distlib", "packaging", "pefile", "rattler", "uv"))):
        raise BadInputError('Building needs an extra. Run: pip install "saisei[build]"')
    from saisei.tools.build import building
    from saisei.tools.build.systems import system_named

    with reporting(as_json) as result:
        definition = definition_of(find_game(game))
        suffix = "" if system == _HERE else f"-{system}"
        out = out or Path("dist", building.program_name(definition) + suffix)
        chosen = [] if system == _HERE else ["--for", str(system)]
        try:
            building.check_destination(out, replace, ["saisei", "build", game, *chosen])
            built = building.build(
                definition,
                system_named(str(system)),
                out,
                excluded=exclude or (),
                numba=numba,
                say=_say,
            )
        except OSError as error:
            message = f"{error.filename or out}: {error.strerror}. Fix that, or try another --out"
            raise BadInputError(message) from None
        result.update(built._asdict())
    if built.unlicensed:
        names = ", ".join(built.unlicensed)
        print(f"No licence was found for {names}. Add it to {out / 'licences'}.", file=sys.stderr)
    if not as_json:
        shown = ", ".join(built.files[:8]) + (", ..." if len(built.files) > 8 else "")
        print(f"Built {out}: {built.megabytes} MB{', with Numba' if built.numba else ''}.")
        print(f"The game's own files in it ({len(built.files)}): {shown}")
        print(f"Ship {built.archive}, or the whole folder. Players run {built.program}")
        if not built.tried:
            print(f"It has not been started, since that needs {system}. Try it there first.")


def _build_for_web(
    game: str, out: Path | None, replace: bool, excluded: list[str], as_json: bool
) -> None:
    from saisei.tools.web import building

    with reporting(as_json) as result:
        built = building.build(definition_of(find_game(game)), out, game, replace, excluded)
        result.update(built._asdict())
    if not as_json:
        print(f"Built {built.program}. A player downloads {built.megabytes} MB to start.")
        print(f"Upload {built.archive} to itch.io, or the whole folder to any host.")


def _say(step: str) -> None:
    print(f"{step}...", file=sys.stderr)
