"""Turns a sound's file into the mixer's samples."""

import io

import numpy as np
import pygame
from numpy.typing import NDArray

from saisei.assets.formats.foreign import foreign_format
from saisei.errors import AssetError
from saisei.host.synthesis import RATE

Stereo = NDArray[np.int16]
LONGEST = 3600  # seconds
_FRAMES_AT_ONCE = 1 << 18


def samples_of(sound: pygame.Sound) -> Stereo:
    """Return what the mixer holds."""
    return np.frombuffer(sound.get_raw(), np.int16).reshape(-1, 2)


def decode_sound(data: bytes, name: str) -> Stereo:
    """Return a whole sound at the mixer's rate. The mixer must be open."""
    try:
        return samples_of(pygame.Sound(file=io.BytesIO(_uncompressed(data, name))))
    except pygame.error:
        kind = foreign_format(data, name) or "damaged, or is not a WAV, OGG, MP3 or FLAC sound"
        raise AssetError(f"{name} is {kind}.") from None


def _uncompressed(data: bytes, name: str) -> bytes:
    """SDL drops the end of a compressed sound whose rate it changes, but not of a WAV."""
    try:
        import soundfile
    except ModuleNotFoundError:  # as in the build of a game with no compressed sound
        return data
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as source:
            if source.samplerate == RATE or source.format in ("WAV", "WAVEX"):
                return data
            wave = io.BytesIO()
            shape = source.samplerate, source.channels, "PCM_16"
            with soundfile.SoundFile(wave, "w", *shape, format="WAV") as target:
                # As floats, since a lossy sound can pass full scale, and would then wrap round.
                while len(block := source.read(_FRAMES_AT_ONCE, "float32")):
                    target.write(np.clip(block, -1, 1))
                    if target.frames > LONGEST * source.samplerate:
                        raise AssetError(f"{name} is too long: the limit is {LONGEST} seconds.")
            return wave.getvalue()
    except soundfile.SoundFileError:
        return data  # SDL reads more kinds, and says whether this is damaged
