"""`saisei bulletml`."""

import json
import sys
from typing import Annotated

import typer

from saisei.cli.options import RendererName, RendererOption
from saisei.errors import BadInputError

app = typer.Typer()


@app.command()
def bulletml(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="BulletML files.")],
    trace: Annotated[
        bool, typer.Option("--trace", help="Print what each file fires, as a line of JSON.")
    ] = False,
    ticks: Annotated[int, typer.Option(min=0, help="Trace this many ticks.")] = 200,
    max_fires: Annotated[
        int | None, typer.Option(min=1, help="End a trace with the tick that reaches this total.")
    ] = None,
    rank: Annotated[float, typer.Option(min=0, max=1, help="The value of $rank.")] = 0.5,
    speed_unit: Annotated[
        float, typer.Option(min=0.01, max=100, help="Pixels a tick for a speed of 1, on screen.")
    ] = 1.5,
    renderer: RendererOption = RendererName.AUTO,
) -> None:
    """Dodge BulletML patterns in a window. It reloads them as they are edited."""
    from saisei.kits.danmaku.bulletml import tracing
    from saisei.kits.danmaku.bulletml.pattern import BulletML, read_text

    refused = False
    for file in files:
        try:
            pattern = BulletML(read_text(file), name=file)
            for warning in pattern.warnings:
                print(f"saisei: warning: {warning}", file=sys.stderr)
            if trace:
                traced = tracing.trace(pattern, ticks, max_fires, rank)
                print(json.dumps({"file": file, **traced._asdict()}, separators=(",", ":")))
        except BadInputError as error:
            print(f"saisei: {error}", file=sys.stderr)
            refused = True
    if refused:
        raise typer.Exit(2)
    if not trace:
        from saisei.tools.bulletml.preview import preview_game
        from saisei.tools.bulletml.window import show

        show(preview_game(files, rank, speed_unit), renderer)
