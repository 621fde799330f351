"""`saisei replay`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from saisei.cli.options import JsonOption, RendererName, RendererOption, reporting
from saisei.errors import BadInputError
from saisei.tools import replays

app = typer.Typer()


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A replay.")],
    game: Annotated[str | None, typer.Option(help="Unless it is bundled or installed.")] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Check it, with no window.")] = False,
    export: Annotated[Path | None, typer.Option(help="Write a GIF, with no window.")] = None,
    start: Annotated[int, typer.Option("--from", min=0, help="The first tick to show.")] = 0,
    end: Annotated[int | None, typer.Option("--to", min=0, help="The GIF's last tick.")] = None,
    renderer: RendererOption = RendererName.AUTO,
    as_json: JsonOption = False,
) -> None:
    """Watch, verify or export a replay."""
    if export and export.suffix.lower() != ".gif":
        raise BadInputError(f"{export} cannot be exported: its name must end in .gif.")
    if not (verify or export or as_json):
        from saisei.host.desktop.launch import view

        playback = replays.open_replay(file, game, seekable=True)
        playback.seek(start)
        return view(playback, renderer)
    with reporting(as_json) as result:
        if export:
            replays.export_gif(replays.open_replay(file, game), export, start, end, renderer)
            print(f"Wrote {export}.")
        if verify or as_json:
            result.update(replays.verify(replays.open_replay(file, game)))
    if verify and not result["verified"]:
        print(f"{file} {result['problem']}.", file=sys.stderr)
        raise typer.Exit(1)
    if verify and not as_json:
        print(f"{file} is verified: tick {result['tick']}, checksum {result['checksum']}.")
