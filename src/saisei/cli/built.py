"""The command line of a built game: `saisei play`, `run` and `replay`, with GAME filled in."""

import io
import os
import sys
from contextlib import redirect_stderr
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
# Libraries would look for these where conda-forge built them.
_DATA = {"SSL_CERT_FILE": "cacert.pem", "TCL_LIBRARY": "tcl?.?", "TK_LIBRARY": "tk?.?"}


def main() -> None:
    """Run the game that this program was built from."""
    internal, arguments = Path(sys.prefix), sys.argv[1:]
    manifest = msgspec.json.decode((internal / MANIFEST).read_bytes(), type=Manifest)
    if arguments == ["--help"]:
        return print(_USAGE.format(program=manifest.program, title=manifest.title))
    os.environ["SAISEI_PROGRAM"] = manifest.program
    for variable, pattern in _DATA.items():
        for path in (internal / "data").glob(pattern):
            os.environ.setdefault(variable, str(path))
    command = arguments.pop(0) if arguments[:1] in (["play"], ["run"], ["replay"]) else "play"
    game = manifest.game if manifest.bundled else str(internal / manifest.game)
    whole = [command, *(["--game"] if command == "replay" else []), game, *arguments]
    is_from_finder = sys.platform == "darwin" and os.getppid() == 1
    if command == "play" and (sys.stderr is None or is_from_finder):
        return _play_with_no_console(whole, manifest.title)
    cli.main(whole)


def _play_with_no_console(arguments: list[str], title: str) -> None:
    """A game that fails would otherwise vanish without a word."""
    said = io.StringIO()
    try:
        with redirect_stderr(said):
            cli.main(arguments)
    except SystemExit as stop:
        if stop.code:
            import pygame

            pygame.display.message_box(title, said.getvalue()[-2000:], message_type="error")
        raise


if __name__ == "__main__":
    main()
