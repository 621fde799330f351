"""Sounds described as data: `Tone` for effects and `Song` for music. The host synthesises them."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, TypedDict, Unpack

from saisei.errors import SaiseiError, suggestion

WAVES = ("sine", "triangle", "square", "pulse", "saw", "bell", "noise")
LONGEST_TONE, LONGEST_SONG = 30, 300  # seconds
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"": 0, "#": 1, "♯": 1, "b": -1, "♭": -1}


def note_number(name: str) -> int:
    """Return the MIDI number of a note such as "C4", "F#3" or "Bb5"."""
    match = re.fullmatch(r"([A-Ga-g])([#♯b♭]?)([0-8])", name)
    if not match:
        raise SaiseiError(f'{name!r} is not a note. Write one as "C4", "F#3" or "Bb5".')
    return _SEMITONES[match[1].upper()] + _ACCIDENTALS[match[2]] + 12 * (int(match[3]) + 1)


def _known(name: str, known: Any, what: str) -> None:
    if name not in known:
        choices = f"{suggestion(name, known)} Choose from {', '.join(known)}."
        raise SaiseiError(f"There is no {what} {name!r}.{choices}")


class _ToneChanges(TypedDict, total=False):
    """A tone's fields, for a type checker."""

    wave: str
    pitch: float | str
    seconds: float
    slide: float
    steps: tuple[float, ...]
    attack: float
    decay: float
    release: float
    vibrato: float
    chorus: float
    brightness: float
    volume: float


@dataclass(frozen=True)
class Tone:
    """A synthesised effect, or the voice of a song's part. `Tone.named("coin")` is ready-made."""

    wave: str = "square"  # sine, triangle, square, pulse, saw, bell or noise
    pitch: float | str = 440  # hertz, or a note such as "C5"
    seconds: float = 0.15
    slide: float = 0  # semitones that it rises from start to end
    steps: tuple[float, ...] = ()  # semitones that it jumps through, a twentieth of a second each
    attack: float = 0.003  # seconds to reach full volume
    decay: float = 0  # seconds in which the volume halves; 0 keeps it
    release: float = 0.04  # seconds to die away after `seconds`
    vibrato: float = 0  # semitones
    chorus: float = 0  # semitones between it and a second copy of it
    brightness: float = 1  # from 0, muffled, to 1
    volume: float = 0.5

    def __post_init__(self) -> None:
        _known(self.wave, WAVES, "wave")
        object.__setattr__(self, "steps", tuple(self.steps))
        if isinstance(self.pitch, str):
            note_number(self.pitch)
        elif not 1 <= self.pitch <= 20_000:
            raise SaiseiError(f"A pitch is from 1 to 20,000 hertz, unlike {self.pitch}.")
        times = (self.attack, self.decay, self.release, self.seconds + self.release)
        if not (self.seconds > 0 and all(0 <= each <= LONGEST_TONE for each in times)):
            raise SaiseiError(f"A tone's times are from 0 to {LONGEST_TONE} seconds.")

    @staticmethod
    def named(name: str, **changes: Unpack[_ToneChanges]) -> "Tone":
        """Return a ready-made effect or voice, with any of its fields changed.

        Effects: blip, select, back, coin, jump, shoot, laser, hit, hurt, explosion, powerup,
        lose, chime, click. Voices: lead, flute, pluck, piano, bell, pad, bass, chip.
        """
        _known(name, _NAMED, "tone named")
        return replace(_NAMED[name], **changes) if changes else _NAMED[name]


_NAMED = {
    "blip": Tone("triangle", "E6", 0.025, volume=0.25),
    "select": Tone("triangle", "A5", 0.1, steps=(0, 7), decay=0.08, volume=0.4),
    "back": Tone("triangle", "E5", 0.1, steps=(0, -5), decay=0.08, volume=0.4),
    "coin": Tone("square", "B5", 0.3, steps=(0, 5), decay=0.09, volume=0.25),
    "jump": Tone("pulse", "C4", 0.16, slide=14, decay=0.15, volume=0.3),
    "shoot": Tone("pulse", "A5", 0.06, slide=-14, decay=0.04, brightness=0.7, volume=0.18),
    "laser": Tone("saw", "C7", 0.25, slide=-30, decay=0.12, chorus=0.3, volume=0.25),
    "hit": Tone("noise", 5000, 0.05, slide=-12, decay=0.025, volume=0.3),
    "hurt": Tone("saw", "E4", 0.25, slide=-20, vibrato=1.5, decay=0.15, volume=0.4),
    "explosion": Tone("noise", 2400, 0.7, slide=-36, decay=0.14, brightness=0.6, volume=0.7),
    "powerup": Tone("square", "C5", 0.4, steps=(0, 4, 7, 12, 16, 19, 24), decay=0.3, volume=0.22),
    "lose": Tone("triangle", "G4", 0.9, slide=-17, vibrato=0.7, decay=0.5),
    "chime": Tone("bell", "E6", 0.9, decay=0.18, volume=0.35),
    "click": Tone("noise", 3500, 0.012, attack=0, decay=0.006, release=0.01),
    "lead": Tone("square", attack=0.01, decay=0.9, vibrato=0.15, brightness=0.65, volume=0.2),
    "flute": Tone("triangle", attack=0.05, release=0.12, vibrato=0.18, volume=0.3),
    "pluck": Tone("saw", decay=0.11, release=0.15, brightness=0.6, volume=0.3),
    "piano": Tone("triangle", decay=0.35, release=0.2, chorus=0.04, volume=0.35),
    "bell": Tone("bell", decay=0.35, release=0.9, volume=0.25),
    "pad": Tone("saw", attack=0.3, release=0.5, chorus=0.14, brightness=0.4, volume=0.11),
    "bass": Tone("saw", decay=0.4, brightness=0.25, volume=0.45),
    "chip": Tone("pulse", decay=0.25, release=0.02, volume=0.16),
}
DRUMS = {
    "k": Tone("sine", 150, 0.16, slide=-24, attack=0, decay=0.06, volume=0.8),
    "s": Tone("noise", 7000, 0.14, attack=0, decay=0.035, brightness=0.85, volume=0.4),
    "h": Tone("noise", 20_000, 0.04, attack=0, decay=0.009, volume=0.16),
    "o": Tone("noise", 20_000, 0.25, attack=0, decay=0.06, volume=0.13),
    "t": Tone("sine", 220, 0.2, slide=-10, attack=0, decay=0.07),
}


class Note(NamedTuple):
    step: int
    length: int
    key: int | str  # a MIDI number, or a drum's letter


@lru_cache(maxsize=256)
def read_notes(text: str, drums: bool) -> tuple[tuple[Note, ...], int]:
    """Return a part's notes, and how many steps it lasts."""
    notes: list[Note] = []
    step = sounding = 0
    for word in text.replace("|", " ").replace(",", " ").split():
        name, _, count = word.partition(":")
        if not re.fullmatch(r"|[1-9][0-9]{0,3}", count):
            raise SaiseiError(f'{word!r} needs a number of steps after its colon, as in "C4:2".')
        length = int(count or 1)
        if name == "-":
            for index in range(len(notes) - sounding, len(notes)):
                notes[index] = notes[index]._replace(length=notes[index].length + length)
        else:
            keys = [] if name == "." else name.split("+")
            for key in keys:
                if drums:
                    _known(key.lower(), DRUMS, "drum")
                notes.append(Note(step, length, key.lower() if drums else note_number(key)))
            sounding = len(keys)
        step += length
    return tuple(notes), step


@dataclass(frozen=True)
class Part:
    """One instrument's line, a word for each step: `Part("C4 - E4+G4 . | A4:4", "piano")`.

    "-" holds the last note, "." rests, "+" joins a chord, ":4" lasts four steps and "|" is
    ignored. The voice "drums" reads k, s, h, o and t: kick, snare, hat, open hat and tom.
    """

    notes: str
    voice: Tone | str = "lead"
    volume: float = 1
    pan: float = 0  # from -1, left, to 1
    echo: float = 0  # from 0 to 1
    transpose: int = 0  # semitones

    def __post_init__(self) -> None:
        if isinstance(self.voice, str):
            _known(self.voice, ("drums", *_NAMED), "voice")
        if not self.steps:
            raise SaiseiError('A part needs notes, such as "C4 E4 G4 -".')

    @property
    def steps(self) -> int:
        """How many steps it lasts."""
        return read_notes(self.notes, self.voice == "drums")[1]


@dataclass(frozen=True, init=False)
class Song:
    """Parts that play together. It lasts as long as its longest, and shorter ones repeat."""

    parts: tuple[Part, ...]
    tempo: float  # beats a minute
    steps_a_beat: int

    def __init__(self, *parts: Part, tempo: float = 120, steps_a_beat: int = 2) -> None:
        if not parts or not all(isinstance(each, Part) for each in parts):
            raise SaiseiError('A song takes parts: Song(Part("C4 E4 G4 -", "piano"), tempo=90).')
        for name, value in (("parts", parts), ("tempo", tempo), ("steps_a_beat", steps_a_beat)):
            object.__setattr__(self, name, value)
        self._check()

    def _check(self) -> None:
        if not (10 <= self.tempo <= 1000 and 1 <= self.steps_a_beat <= 16):
            raise SaiseiError("A song's tempo is from 10 to 1,000, with 1 to 16 steps a beat.")
        if self.seconds > LONGEST_SONG or len(self.parts) > 32:
            raise SaiseiError(f"A song has at most 32 parts and {LONGEST_SONG} seconds.")

    @property
    def steps(self) -> int:
        """How many steps it lasts."""
        return max(each.steps for each in self.parts)

    @property
    def seconds(self) -> float:
        """How long it lasts."""
        return self.steps * 60 / (self.tempo * self.steps_a_beat)


Sound: TypeAlias = str | Tone | Song  # text is a file in the game's folder
