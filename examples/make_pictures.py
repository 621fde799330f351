"""Writes each example's picture, and README.md. Give numbers to redo only those: `05 12`.

A picture shows tick PICTURE_TICK, if the example sets it, played by its bot if it has one.
"""

import ast
import sys
from pathlib import Path

from PIL import Image

from saisei import Game, Session
from saisei.finding import find_game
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


def posed(example: Path) -> tuple[Game, Session]:
    """Play an example up to the moment that its picture shows."""
    settings = [
        ast.literal_eval(line.value)
        for line in ast.parse(example.read_bytes()).body
        if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == "PICTURE_TICK"
    ]
    game = find_game(str(example))
    session, definition = game.start(), game._definition
    source = input_source(InputKind.BOT if definition.bot else InputKind.NONE, definition, 0)
    for _ in range(settings[0] if settings else USUAL_TICK):
        session.step(source(session.world))
    return game, session


def write_picture(example: Path) -> None:
    game, session = posed(example)
    image = Image.fromarray(game.screenshot(session))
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
