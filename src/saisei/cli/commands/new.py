"""`saisei new`."""

from pathlib import Path
from typing import Annotated

import typer

from saisei.portability import command_line
from saisei.tools.new import Template, create

app = typer.Typer()


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="The game's name, and its new folder's.")],
    template: Annotated[
        Template, typer.Option("--template", "-t", case_sensitive=False, help="What to start from.")
    ] = Template.BLANK,
) -> None:
    """Make a small playable project, with a test."""
    create(folder := Path(name), template)
    print(f"Made {folder} from the {template} template. Edit {folder / 'game.py'} while it runs:")
    print(f"\n    saisei play {command_line([str(folder)])} --watch")
