"""The sound of two waves, which loops without a seam."""

import wave
from pathlib import Path

import numpy as np

_RATE, _SECONDS = 8000, 9


def write(path: Path) -> None:
    """Noise made from its spectrum repeats exactly, and so does its swell."""
    count, rng = _RATE * _SECONDS, np.random.default_rng(0)
    hertz = np.fft.rfftfreq(count, 1 / _RATE)
    phases = np.exp(2j * np.pi * rng.random(len(hertz)))
    turn = np.arange(count) / count * 2 * np.pi
    swell = (0.5 + 0.4 * np.sin(2 * turn) + 0.1 * np.sin(3 * turn + 1)) ** 2
    low, high = (np.fft.irfft(phases * (hertz > 40) / (hertz + knee), count) for knee in (80, 900))
    sound = low / low.std() * (0.3 + swell) + high / high.std() * swell**2
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes((sound * 700).astype("<i2").tobytes())
