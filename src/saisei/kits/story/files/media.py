"""Finds the pictures and sounds that scenarios name, and reads `.song` files."""

from pathlib import Path
from typing import Any, NamedTuple

from saisei import Part, SaiseiError, Song, Tone
from saisei.inner import Sound, measure_image, rgba
from saisei.kits.story.files.folder import Folder, folded
from saisei.kits.story.files.problems import Mistake, Problems

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
SOUNDS = (".ogg", ".mp3", ".wav", ".flac", ".song")
_PART_OPTIONS = ("volume", "echo", "pan")


class Art(NamedTuple):
    """An image, by its name in the game's folder. Its size is for drawing alone."""

    file: str
    width: int
    height: int


class Media:
    """What was found for each name, and where the names of missing files are used."""

    def __init__(self, folder: Folder, prefix: str, problems: Problems) -> None:
        self.pictures: dict[str, Art | None] = {}
        self.sounds: dict[str, Sound | None] = {}
        self.missing: list[tuple[str, str]] = []  # a name, and its first use
        self._folder, self._prefix, self._problems = folder, prefix, problems

    def want_picture(self, name: str, where: str, *, or_color: bool = False) -> None:
        """Look for a picture, once."""
        if name and name not in self.pictures:
            self.pictures[name] = None
            with self._problems.at(where):
                if file := self._folder.media(name, PICTURES):
                    self.pictures[name] = Art(self._prefix + file, *_size(self._folder.path / file))
                elif not (or_color and is_color(name)):
                    self.missing.append((name, where))

    def want_sound(self, name: str, where: str) -> None:
        """Look for a file or a ready-made tone, once."""
        if name and name not in self.sounds:
            self.sounds[name] = None
            with self._problems.at(where):
                file = self._folder.media(name, SOUNDS)
                if file and file.lower().endswith(".song"):
                    self.sounds[name] = parse_song(self._folder.text(file), file, self._problems)
                elif sound := self._prefix + file if file else _tone(name):
                    self.sounds[name] = sound
                else:
                    self.missing.append((name, where))


def is_color(name: str) -> bool:
    """Say whether a background with no picture is a plain colour."""
    try:
        return bool(rgba(name))
    except SaiseiError:
        return False


def _tone(name: str) -> Tone | None:
    try:
        return Tone.named(folded(name))
    except SaiseiError:
        return None


def _size(path: Path) -> tuple[int, int]:
    if not (found := measure_image(path)):
        raise Mistake(f"{path.name} is damaged, or is not a picture.")
    return found.size[::-1] if found.sideways else found.size


def parse_song(text: str, file: str, problems: Problems) -> Song | None:
    """Read `tempo: 80`, and lines such as `piano volume=0.8: C4 E4 G4 -`. `+:` adds to a part."""
    tempo, known = 120.0, len(problems.found)
    parts: list[tuple[str, dict[str, Any], list[str]]] = []
    for number, line in enumerate(text.splitlines(), 1):
        head, _, notes = line.replace("：", ":").partition(":")
        voice, *options = folded(head).split() or ["#"]
        with problems.at(f"{file}, line {number}"):
            if voice == "tempo":
                tempo = _number(notes, 10, 1000)
            elif not voice.startswith("#"):
                if voice != "+" or not parts:
                    parts.append((voice, dict(map(_part_option, options)), []))
                Part(notes, parts[-1][0])
                parts[-1][2].append(notes)
    if len(problems.found) == known:
        with problems.at(file):
            made = (Part(" ".join(notes), voice, **options) for voice, options, notes in parts)
            return Song(*made, tempo=tempo)
    return None


def _part_option(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    if name not in _PART_OPTIONS:
        raise Mistake(f"A part takes {', '.join(_PART_OPTIONS)}, as in `piano volume=0.5: C4 E4`.")
    return name, _number(value, -1 if name == "pan" else 0, 1)


def _number(text: str, low: float, high: float) -> float:
    try:
        if low <= (value := float(text.replace(",", "."))) <= high:
            return value
    except ValueError:
        pass
    raise Mistake(f"A number from {low} to {high} belongs here.")
