"""What the launcher shows of each game. It imports none of them: another process plays them."""

import ast
import io
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import xxhash
from PIL import Image, PngImagePlugin

from saisei.finding import BUNDLED_FOLDER, bundled_names, find_game
from saisei.host.cards import decoded_picture
from saisei.render.images import LONGEST_SIDE
from saisei.sim.definition import definition_of
from saisei.sim.picture.pictures import Picture
from saisei.state.files.container import write_atomically
from saisei.timeline.autoplay import InputKind
from saisei.tools.headless import HeadlessRun

PREVIEW_TICK = 600  # unless the module that makes the game has its own constant of this name
SHIPPED = Path(__file__).parent / "pictures"
_WIDEST = 440


def _sources(name: str) -> list[Path]:
    """Return a bundled game's code, with its main file first."""
    if name not in bundled_names():
        return []
    folder = BUNDLED_FOLDER / name
    if not folder.is_dir():
        return [folder.with_suffix(".py")]
    return [folder / "__init__.py", *sorted(folder.rglob("*.py"))]


def blurb(name: str) -> str:
    """Return the first paragraph of a game's docstring, without a leading "name:"."""
    for source in _sources(name)[:1]:
        text = (ast.get_docstring(ast.parse(source.read_bytes())) or "").partition("\n\n")[0]
        label, colon, rest = " ".join(text.replace("`", "").split()).partition(": ")
        text = rest if colon and label.lower().startswith(name) else label + colon + rest
        return text[:1].upper() + text[1:]
    return "An installed game."


class Previews:
    """A picture that is not shipped is made in the background, and kept until its game changes."""

    def __init__(self, names: Sequence[str], folder: Path) -> None:
        self.paths = {name: _path(name, folder) for name in names}
        missing = [(name, str(path)) for name, path in self.paths.items() if not path.exists()]
        command = [sys.executable, "-m", "saisei.tools.launcher"]
        command += [part for pair in missing for part in pair]
        self._maker = subprocess.Popen(command, stdin=subprocess.DEVNULL) if missing else None

    @property
    def busy(self) -> bool:
        """True while more pictures may come."""
        return self._maker is not None and self._maker.poll() is None

    def picture(self, name: str) -> Picture | None:
        """Return a game's picture, if it is ready."""
        with suppress(OSError):
            return decoded_picture(self.paths[name].read_bytes(), LONGEST_SIDE)
        return None

    def title(self, name: str) -> str:
        """Return a game's own title, which its picture carries, or "" until that is ready."""
        with suppress(OSError), Image.open(self.paths[name]) as image:
            return str(image.info.get("Title", ""))
        return ""

    def close(self) -> None:
        """Stop making pictures, so that a game has the machine to itself."""
        if self._maker:
            self._maker.kill()
            self._maker.wait()


def _path(name: str, folder: Path) -> Path:
    if name in bundled_names() and (SHIPPED / f"{name}.png").exists():
        return SHIPPED / f"{name}.png"
    stamp = xxhash.xxh3_64(b"".join(each.read_bytes() for each in _sources(name))).hexdigest()
    return folder / f"{quote(name, safe='')}-{stamp}.png"


def make_previews(paths: Mapping[str, Path]) -> None:
    """Let each of these games' bots play, and photograph it."""
    if hasattr(os, "nice"):
        os.nice(5)
    for name, path in paths.items():
        try:
            game = find_game(name)
            definition = definition_of(game)
            runner = HeadlessRun(definition)
            ticks = definition.catalog.main.get("PREVIEW_TICK", PREVIEW_TICK)
            runner.advance(ticks, InputKind.BOT if definition.bot else InputKind.NONE)
            image, file = Image.fromarray(game.screenshot(runner.session)), io.BytesIO()
            image.thumbnail((_WIDEST, _WIDEST), Image.Resampling.LANCZOS)
            details = PngImagePlugin.PngInfo()
            details.add_text("Title", definition.title)
            image.quantize().save(file, "PNG", optimize=True, pnginfo=details)
            write_atomically(path, file.getvalue())
        except Exception as error:  # one broken game must not cost the others their pictures
            print(f"saisei: warning: {name} has no picture. {error!r}", file=sys.stderr)
