"""The command line of a built game: `saisei play`, `run` and `replay`, with GAME filled in."""

import sys
from pathlib import Path

import msgspec

from saisei import cli
from saisei.tools.build.manifest import MANIFEST, Manifest

_USAGE = """\
{program} [OPTIONS]               plays {title}
{program} run [OPTIONS]           runs it with no window
{program} replay FILE [OPTIONS]   shows or verifies a replay

`{program} play --help` lists the options of the first, and likewise for the others.
Leave out the GAME that they mention."""


def main() -> None:
    """Run the game that this program was built from."""
    sys.dont_write_bytecode = True
    internal, arguments = Path(vars(sys)["_MEIPASS"]), sys.argv[1:]
    manifest = msgspec.json.decode((internal / MANIFEST).read_bytes(), type=Manifest)
    if arguments == ["--help"]:
        return print(_USAGE.format(program=Path(sys.executable).name, title=manifest.title))
    command = arguments.pop(0) if arguments[:1] in (["play"], ["run"], ["replay"]) else "play"
    game = manifest.game if manifest.bundled else str(internal / manifest.game)
    cli.main([command, *(["--game"] if command == "replay" else []), game, *arguments])
