"""Makes a static folder, and a zip of it for itch.io."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from saisei.errors import BadInputError
from saisei.sim.definition import Definition
from saisei.tools.build.manifest import INTERNAL, MANIFEST, is_build
from saisei.tools.web.pages import write_page
from saisei.tools.web.parts import parts_of


class Built(NamedTuple):
    """What `saisei build --for web --json` prints."""

    program: str
    archive: str
    megabytes: float  # that a player downloads before the first frame
    files: list[str]  # the game's own


def build(definition: Definition, out: Path, excluded: Sequence[str] = ()) -> Built:
    """Make `out`, or replace the build that is there. After a failure it is as it was."""
    archive = archive_of(out)
    parts = parts_of(definition, excluded)
    files = {name: path for name, path in parts.files.items() if path != archive.absolute()}
    with replacing(out) as folder:
        size = write_page(parts._replace(files=files), folder)
    return Built(str(out / "index.html"), str(archive), round(size / 1e6, 1), parts.names)


def archive_of(out: Path) -> Path:
    """Return where a folder's zip goes."""
    return out.absolute().with_name(f"{out.absolute().name}.zip") if not out.name else Path(f"{out}.zip")


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Give a folder to fill, which then takes the place of `out`, with its zip beside it."""
    archive = archive_of(out)
    if archive.exists() and not is_build(out):
        raise BadInputError(f"{archive} already exists. Delete it, or choose another --out.")
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".building-", dir=archive.parent) as work:
        made = Path(work, "made")
        made.mkdir()
        yield made
        shutil.make_archive(str(made), "zip", made)
        (made / INTERNAL).mkdir()
        (made / INTERNAL / MANIFEST).write_text('{"system": "web"}\n')  # marks it as a build
        if is_build(out):
            out.rename(Path(work, "replaced"))
        elif out.is_dir():
            out.rmdir()
        made.rename(out)
        made.with_suffix(".zip").replace(archive)
