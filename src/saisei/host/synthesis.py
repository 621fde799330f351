"""Turns a `Tone` or a `Song` into samples."""

from collections.abc import Generator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from saisei.sim.numbers.rng import Random
from saisei.sim.sound.sounds import DRUMS, Part, Song, Tone, note_number, read_notes
from saisei.state.snapshots.snapshot import finished

RATE = 44_100
Samples = NDArray[np.float32]
_TABLE = 4096
_STEP_SECONDS = 0.05
_VIBRATO_HERTZ = 6
_ECHOES, _ECHO_BEATS = 3, 0.75
_TAIL_SECONDS = 3


def hertz(key: float) -> float:
    """Return the pitch of a MIDI note."""
    return float(440 * 2 ** ((key - 69) / 12))


@lru_cache(maxsize=512)
def _cycle(wave: str, harmonics: int, brightness: float) -> NDArray[np.float64]:
    """Build one cycle from harmonics that the sample rate can carry, so that none aliases."""
    order = np.arange(1, harmonics + 1)
    weights = {
        "sine": order == 1,
        "triangle": np.sin(np.pi * order / 2) / order**2,
        "square": order % 2 / order,
        "pulse": (1 - np.exp(-0.5j * np.pi * order)) / order,
        "saw": 1 / order,
    }[wave]
    cutoff = 1 + 60 * brightness**3
    cycle = np.fft.irfft([0, *(-1j * weights / (1 + (order / cutoff) ** 2))], _TABLE)
    return cycle / np.abs(cycle).max()  # type: ignore[no-any-return]


def _oscillate(tone: Tone, pitches: NDArray[np.float64]) -> NDArray[np.float64]:
    turns = np.cumsum(pitches) / RATE
    brightness = min(max(tone.brightness, 0), 1)
    if tone.wave == "noise":
        # A new level on each turn, so that noise has a pitch too.
        levels = Random(0).uniforms(int(turns[-1]) + 1, -1, 1)[turns.astype(np.intp)]
        window = np.hanning(3 + round(40 * (1 - brightness) ** 2))
        return np.convolve(levels, window / window.sum())[: len(levels)]
    if tone.wave == "bell":
        clang = 2 * brightness * np.exp(np.arange(len(turns)) * (-5 / RATE))
        return np.asarray(np.sin(2 * np.pi * turns + clang * np.sin(7 * np.pi * turns)))
    harmonics = int(np.clip(RATE / 2 / pitches.max(), 1, _TABLE // 8))
    places = (turns * _TABLE).astype(np.int64) % _TABLE
    return np.asarray(_cycle(tone.wave, harmonics, brightness)[places])


def _mono(tone: Tone) -> Samples:
    tone = replace(tone)  # checks its limits again: one from a save was built without them
    time = np.arange(max(round((tone.seconds + tone.release) * RATE), 2)) / RATE
    bend = tone.slide * np.minimum(time / tone.seconds, 1)
    if tone.steps:
        bend += np.take(tone.steps, (time / _STEP_SECONDS).astype(int), mode="clip")
    if tone.vibrato:
        bend += tone.vibrato * np.sin(2 * np.pi * _VIBRATO_HERTZ * time)
    base = hertz(note_number(tone.pitch)) if isinstance(tone.pitch, str) else tone.pitch
    pitches = np.minimum(base * np.exp2(np.clip(np.nan_to_num(bend), -120, 120) / 12), RATE / 2)
    wave = _oscillate(tone, pitches)
    if tone.chorus:
        wave = (wave + _oscillate(tone, pitches * 2 ** (np.clip(tone.chorus, -24, 24) / 12))) * 0.6
    # Both ends are ramped a little at least, or they would click.
    loudness = np.minimum(time / max(tone.attack, 0.0005), 1)
    loudness *= np.minimum((time[-1] - time) / max(tone.release, 0.002), 1)
    if tone.decay:
        loudness *= np.exp2(-time / tone.decay)
    return (wave * loudness * tone.volume).astype(np.float32)


def _line(part: Part, song: Song, length: int) -> Generator[None, None, Samples]:
    """Play one part through the whole song."""
    step = 60 / (song.tempo * song.steps_a_beat)
    notes, steps = read_notes(part.notes, part.voice == "drums")

    @lru_cache(maxsize=128)
    def sound(key: int | str, held: int) -> Samples:
        if isinstance(key, str):
            return _mono(DRUMS[key])
        voice = Tone.named(part.voice) if isinstance(part.voice, str) else part.voice
        pitch = min(max(hertz(min(key + part.transpose, 200)), 1), 20_000)
        seconds = min(held * step * 0.94, 29.9 - voice.release)
        return _mono(replace(voice, pitch=pitch, seconds=seconds))

    line, total = np.zeros(length, np.float32), song.steps
    for first in range(0, total, steps):
        for note in notes:
            if first + note.step < total:
                start = round((first + note.step) * step * RATE)
                samples = sound(note.key, note.length)[: length - start]
                line[start : start + len(samples)] += samples
                yield
    if part.echo:
        dry, delay = line.copy(), round(_ECHO_BEATS * 60 / song.tempo * RATE)
        for count in range(1, _ECHOES + 1):
            line[count * delay :] += dry[: -count * delay] * (0.6 * min(part.echo, 1)) ** count
            yield
    return line * np.float32(part.volume)


def balance(pan: float) -> tuple[float, float]:
    """Return the left and right gains for a place from -1 to 1."""
    return min(max(1 - pan, 0), 1), min(max(1 + pan, 0), 1)


def synthesise(sound: Tone | Song, *, repeat: bool = False) -> NDArray[np.int16]:
    """Return stereo samples. In a song that repeats, the last notes ring on into the start."""
    return finished(synthesising(sound, repeat=repeat))


def synthesising(
    sound: Tone | Song, *, repeat: bool = False
) -> Generator[None, None, NDArray[np.int16]]:
    """Do `synthesise` in short steps, for a platform that has no threads."""
    if isinstance(sound, Tone):
        mixed = np.repeat(_mono(sound)[:, None], 2, axis=1)
    else:
        sound._check()
        length = round(sound.seconds * RATE)
        sides = np.zeros((2, length + _TAIL_SECONDS * RATE), np.float32)
        for part in sound.parts:
            line = yield from _line(part, sound, sides.shape[1])
            for side, gain in zip(sides, balance(part.pan), strict=True):
                side += line * np.float32(gain)
                yield
        mixed = sides.T
        if repeat:
            for start in range(length, len(mixed), length):
                ringing = mixed[start : start + length]
                mixed[: len(ringing)] += ringing
            mixed = mixed[:length]
    samples = np.empty(mixed.shape, np.int16)
    for start in range(0, len(mixed), RATE):
        # tanh rounds off the peaks of a loud mix, where clipping would crackle.
        samples[start : start + RATE] = np.tanh(np.nan_to_num(mixed[start : start + RATE])) * 32767
        yield
    return samples
