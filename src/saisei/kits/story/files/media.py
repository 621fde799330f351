"""Finds the pictures and sounds that scenarios name, and reads `.song` files."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from saisei import Part, SaiseiError, Song, Tone
from saisei.inner import TICKS_A_SECOND, Sound, measure_image, rgba, sound_seconds
from saisei.kits.story.files.folder import Folder, folded
from saisei.kits.story.files.layers import layers_of
from saisei.kits.story.files.problems import Mistake, Problems

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
VOICES = (".ogg", ".mp3", ".wav", ".flac")
SOUNDS = (*VOICES, ".song")
_PART_OPTIONS = ("volume", "echo", "pan")


class Art(NamedTuple):
    """An image, by its name in the game's folder. Its size is for drawing alone."""

    file: str
    width: int
    height: int


class Recording(NamedTuple):
    """A spoken line."""

    file: str
    ticks: int


class Media:
    """What was found for each name, and where the names of missing files are used."""

    def __init__(self, folder: Folder, prefix: str, problems: Problems) -> None:
        self.sounds: dict[str, Sound | None] = {}
        self.missing: list[tuple[str, str]] = []  # a name, and its first use
        self.folder, self.prefix, self._problems = folder, prefix, problems
        self.stage_height = 720  # of the canvas that portraits are painted for
        self._pictures: dict[str, tuple[Art, ...]] = {}
        self._recordings: dict[str, Recording] = {}

    @cached_property
    def has_recordings(self) -> bool:
        """Whether any file could be a voice."""
        return self.folder.has_media(VOICES)

    def is_picture(self, name: str) -> bool:
        """Say whether a file has just this name."""
        return bool(self.folder.all_media(name, PICTURES))

    def picture(self, name: str) -> tuple[Art, ...]:
        """Return a picture's layers from the back. A save may name one that no line does."""
        if name not in self._pictures:
            self._pictures[name] = ()
            with suppress(Mistake):
                self._pictures[name] = self._layers(name)
        return self._pictures[name]

    def want_picture(self, name: str, where: str, *, or_color: bool = False) -> None:
        """Look for a picture, once."""
        if name and name not in self._pictures:
            self._pictures[name] = ()
            with self._problems.at(where):
                self._pictures[name] = self._layers(name)
                if not (self._pictures[name] or (or_color and is_color(name))):
                    self.missing.append((name, where))

    def want_sound(self, name: str, where: str) -> None:
        """Look for a file or a ready-made tone, once."""
        if name and name not in self.sounds:
            self.sounds[name] = None
            with self._problems.at(where):
                file = self.folder.media(name, SOUNDS)
                if file and file.lower().endswith(".song"):
                    self.sounds[name] = parse_song(self.folder.text(file), file, self._problems)
                elif sound := self.prefix + file if file else _tone(name):
                    self.sounds[name] = sound
                else:
                    self.missing.append((name, where))

    def voice_file(self, name: str, language: str, translations: Collection[str]) -> str | None:
        """Return a voice in a translation's folder, or for any other language, outside them all."""
        wanted = language if language in translations else ""
        fitting = []
        for file in self.folder.all_media(name, VOICES):
            top = folded(file.partition("/")[0])
            if (top if top in translations else "") == wanted:
                fitting.append(file)
        if len(fitting) > 1:
            raise Mistake(f"Its voice could be {' or '.join(fitting)}. Remove one.")
        return fitting[0] if fitting else None

    def recording(self, file: str) -> Recording:
        """Measure a voice from its header, which gives the same length on every machine."""
        if file not in self._recordings:
            if not (seconds := sound_seconds(self.folder.path / file)):
                raise Mistake(f"{file} is empty or damaged, or is not a sound.")
            self._recordings[file] = Recording(self.prefix + file, ceil(seconds * TICKS_A_SECOND))
        return self._recordings[file]

    def _layers(self, name: str) -> tuple[Art, ...]:
        file = self.folder.media(name, PICTURES) if name else None
        files = [file] if file else layers_of(name, lambda who: self.folder.media_in(who, PICTURES))
        return tuple(Art(self.prefix + each, *_size(self.folder.path / each)) for each in files)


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
