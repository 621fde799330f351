"""Makes a static folder, and a zip of it for itch.io."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from saisei.errors import BadInputError
from saisei.portability import replace as move
from saisei.sim.definition import Definition
from saisei.tools.build.building import check_destination, program_name
from saisei.tools.build.manifest import INTERNAL, MANIFEST, is_build
from saisei.tools.web.pages import write_page
from saisei.tools.web.parts import parts_of


class Built(NamedTuple):
    """What `saisei build --for web --json` prints."""

    program: str
    archive: str
    megabytes: float  # that a player downloads before the first frame
    files: list[str]  # the game's own


def build(
    definition: Definition, out: Path | None, given: str, replace: bool, excluded: Sequence[str]
) -> Built:
    """Make `out`, or replace the build that is there. After a failure it is as it was."""
    out = out or Path("dist", f"{program_name(definition)}-web")
    archive, folder = archive_of(out), definition.assets.folder
    if archive.absolute().is_relative_to(folder):
        excluded = [*excluded, archive.absolute().relative_to(folder).as_posix()]
    check_destination(out, replace, ["saisei", "build", given, "--for", "web"])
    with replacing(out, replace) as made:
        parts = parts_of(definition, excluded)
        size = write_page(parts, made)
    return Built(str(out / "index.html"), str(archive), round(size / 1e6, 1), parts.names)


def archive_of(out: Path) -> Path:
    """Return where a folder's zip goes."""
    return Path(f"{out if out.name else out.absolute()}.zip")


@contextmanager
def replacing(out: Path, replace: bool) -> Iterator[Path]:
    """Give a folder to fill, which then takes the place of `out`, with its zip beside it."""
    archive = archive_of(out)
    if archive.exists() and not replace:
        raise BadInputError(f"{archive} already exists. Add --replace, or choose another folder.")
    try:
        yield from _replacing(out, archive)
    except OSError as error:
        message = f"{error.filename or out}: {error.strerror}. Fix that, or try another folder"
        raise BadInputError(message) from None


def _replacing(out: Path, archive: Path) -> Iterator[Path]:
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".building-", dir=archive.parent) as work:
        made = Path(work, "made")
        made.mkdir()
        yield made
        shutil.make_archive(str(made), "zip", made)
        (made / INTERNAL).mkdir()
        (made / INTERNAL / MANIFEST).write_text('{"system": "web"}\n')  # marks it as a build
        if is_build(out):
            move(out, Path(work, "replaced"))
        elif out.is_dir():
            out.rmdir()
        move(made, out)
        move(made.with_suffix(".zip"), archive)
