"""Writes each example's picture, and README.md. Give numbers to redo only those: `05 12`.

A picture shows tick PICTURE_TICK, if the example sets it, played by its bot if it has one. One
with a shader sets PICTURE_RENDERER.
"""

import ast
import sys
from pathlib import Path
from typing import Any

from PIL import Image

from saisei import Game, Session
from saisei.finding import find_game
from saisei.render.choosing import offscreen_renderer
from saisei.render.images import pixels_of
from saisei.sim.stepping import draw
from saisei.timeline.autoplay import InputKind, input_source

FOLDER = Path(__file__).parent
EXAMPLES = sorted(FOLDER.glob("[0-9][0-9]_*.py"))
USUAL_TICK = 100
WIDEST = 640
HEADING = """# Examples

Each file shows one idea. Play one with `saisei play examples/01_first_game.py`, and add `--watch`
to see your edits as you save them. `python examples/make_pictures.py` writes this page and its
pictures.

| Picture | Example |
| --- | --- |
"""


def setting(example: Path, name: str, usual: Any) -> Any:
    """Return a constant of an example's, if it has it."""
    found = [
        ast.literal_eval(line.value)
        for line in ast.parse(example.read_bytes()).body
        if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == name
    ]
    return found[0] if found else usual


def renderer_of(example: Path) -> str:
    return setting(example, "PICTURE_RENDERER", "software")


def posed(example: Path) -> tuple[Game, Session]:
    """Play an example up to the moment that its picture shows."""
    game = find_game(str(example))
    session, definition = game.start(), game._definition
    source = input_source(InputKind.BOT if definition.bot else InputKind.NONE, definition, 0)
    for _ in range(setting(example, "PICTURE_TICK", USUAL_TICK)):
        session.step(source(session.world))
    return game, session


def picture_of(example: Path, game: Game, session: Session) -> Image.Image:
    renderer = offscreen_renderer(game._definition, renderer_of(example))
    return Image.fromarray(pixels_of(renderer.render(draw(session.world)))).convert("RGB")


def write_picture(example: Path) -> None:
    image = picture_of(example, *posed(example))
    if (times := WIDEST // image.width) > 1:
        image = image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
    image.thumbnail((WIDEST, WIDEST))
    image.quantize(256).save(FOLDER / "pictures" / f"{example.stem}.png", optimize=True)


def row(example: Path) -> str:
    summary = (ast.get_docstring(ast.parse(example.read_bytes())) or "").partition("\n\n")[0]
    picture = f'<img src="pictures/{example.stem}.png" width="240" alt="">'
    return f"| {picture} | [{example.name}]({example.name})<br>{' '.join(summary.split())} |\n"


if __name__ == "__main__":
    (FOLDER / "pictures").mkdir(exist_ok=True)
    for each in EXAMPLES:
        if not sys.argv[1:] or each.name[:2] in sys.argv[1:]:
            write_picture(each)
    (FOLDER / "README.md").write_text(HEADING + "".join(map(row, EXAMPLES)), "utf-8", newline="\n")
