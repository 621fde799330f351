"""A game's own files as a page gets them: most at once, and large pictures and sounds later."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from saisei.assets.images import MEASURES_FILE, measure_image
from saisei.assets.sound_lengths import LENGTHS_FILE, sound_seconds
from saisei.errors import BadInputError
from saisei.sim.definition import Definition
from saisei.tools.build.contents import Contents, contents_of, is_bundled
from saisei.tools.build.kernels import kernel_files
from saisei.tools.web.needs import Needs, needs_of
from saisei.tools.web.packs import SITE_PACKAGES, Files, publish

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
_SOUNDS = (".ogg", ".mp3", ".wav", ".flac")
_LARGEST_AT_ONCE, _MOST_AT_ONCE = 128 << 10, 1 << 20  # bytes: of one picture or sound, and of all
_SMALLEST_BUNDLE, _MOST_BUNDLES = 256 << 10, 800


class Parts(NamedTuple):
    """`files` has each of the game's by its path in the page, where `locator` finds the game."""

    definition: Definition
    locator: str
    files: dict[str, Path]
    names: list[str]
    needs: Needs


def parts_of(definition: Definition, excluded: Sequence[str] = ()) -> Parts:
    """Choose what to ship, or raise `BadInputError` if the game cannot run in a browser."""
    if definition.tool:
        raise BadInputError(f"{definition.name} is a tool, and those run on the desktop alone.")
    contents = contents_of(definition, excluded)
    is_story = contents.main.is_dir()
    if is_bundled(definition):
        home, locator = SITE_PACKAGES, definition.locator
    else:
        home, locator = "/game", f"/game/{contents.main.relative_to(contents.root).as_posix()}"
    _check_folder(definition, contents)
    files = {
        f"{home}/{each.relative_to(contents.root).as_posix()}": each for each in contents.files
    }
    names = [each.relative_to(contents.folder).as_posix() for each in contents.files]
    return Parts(definition, locator, files, names, needs_of(definition, contents, is_story))


def _check_folder(definition: Definition, contents: Contents) -> None:
    if not definition.assets.folder.is_relative_to(contents.folder):
        raise BadInputError(
            f"The game's files are in {definition.assets.folder}, but a build takes only "
            f"{contents.folder}. Move them there."
        )


def game_files(files: Mapping[str, Path], later_in: Path | None) -> Files:
    """Return what the page needs at once. The rest is written to `later_in`, if that is given."""
    pictures = (name for name in files if name.lower().endswith(_PICTURES))
    measures = {
        name: each for name in pictures if (each := measure_image(files[name], verify=True))
    }
    sounds = (name for name in files if name.lower().endswith(_SOUNDS))
    lengths = {name: seconds for name in sounds if (seconds := sound_seconds(files[name]))}
    later: dict[str, tuple[str, int, int]] = {}
    for bundle in _bundles(_late_sizes(files)) if later_in else ():
        assert later_in
        contents, start = [files[name].read_bytes() for name in bundle], 0
        url = publish(later_in, "media/part", b"".join(contents)).url
        for name, data in zip(bundle, contents, strict=True):
            later[name] = url, start, len(data)
            start += len(data)
    at_once = {name: path.read_bytes() for name, path in files.items() if name not in later}
    lists = {MEASURES_FILE: measures, LENGTHS_FILE: lengths, "/saisei/later.json": later}
    return at_once | {name: msgspec.json.encode(each) for name, each in lists.items()}


def own_kernels(parts: Parts) -> Files:
    """Return the libraries of the game's own kernels."""
    files = kernel_files(parts.definition, "web")
    return {f"{SITE_PACKAGES}/{path}": data for path, data in files.items()}


def _late_sizes(files: Mapping[str, Path]) -> dict[str, int]:
    # The simulation may read a GIF, for its frames' times, and cannot wait for it.
    suffixes = tuple({*_PICTURES, *_SOUNDS} - {".gif"})
    media = (name for name in files if name.lower().endswith(suffixes))
    sizes, total = {name: files[name].stat().st_size for name in media}, 0
    for name, size in sorted(sizes.items(), key=lambda pair: pair[1]):
        total += size
        if size > _LARGEST_AT_ONCE or total > _MOST_AT_ONCE:
            break
        del sizes[name]
    return sizes


def _bundles(sizes: Mapping[str, int]) -> Iterator[list[str]]:
    """Join neighbours, since itch.io takes at most 1,000 files. Pictures come first."""
    enough = max(_SMALLEST_BUNDLE, sum(sizes.values()) / _MOST_BUNDLES)
    bundle: list[str] = []
    total = 0
    for name in sorted(sizes, key=lambda each: (each.lower().endswith(_SOUNDS), each)):
        bundle.append(name)
        total += sizes[name]
        if total >= enough:
            yield bundle
            bundle, total = [], 0
    if bundle:
        yield bundle
