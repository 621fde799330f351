"""Plays a tick's effects, and keeps the page's mixer in step with a world's music and loops."""

from collections import OrderedDict
from collections.abc import Callable, Generator, Iterable
from itertools import count
from typing import Any

import msgspec

from saisei.assets.library import Library
from saisei.browser import bytes_for, page
from saisei.host.synthesis import RATE, balance, synthesising
from saisei.screens.services import Settings
from saisei.sim.requests import PlaySound, Request
from saisei.sim.sound.audio import Track
from saisei.sim.sound.sounds import Song, Sound
from saisei.sim.world import World

_MOST_EFFECTS_AT_ONCE, _MOST_TRACKS = 32, 16
_KEPT_EFFECTS, _KEPT_TRACKS = 256, 4
Kept = OrderedDict[tuple[Sound, bool], int]


class Speaker:
    """The page holds each sound's samples, as a clip with a number."""

    def __init__(self, assets: Library, settings: Settings) -> None:
        self.assets = assets
        self.settings = settings
        self.effects_played = 0
        self._mixer = page().sound
        self._numbers = count(1)
        self._effects: Kept = OrderedDict()
        self._music: Kept = OrderedDict()
        self._voices: dict[Track, tuple[int, int]] = {}  # a number of its own, and its clip's
        self._making: dict[int, Generator[None, None, None]] = {}

    def play(self, requests: Iterable[Request]) -> None:
        """Play the effects among one tick's output. Equal ones would only add up to a bang."""
        effects = dict.fromkeys(each for each in requests if isinstance(each, PlaySound))
        for request in list(effects)[:_MOST_EFFECTS_AT_ONCE]:
            self.effects_played += 1
            clip = self._clip(self._effects, _KEPT_EFFECTS, request.sound, False)
            if not isinstance(request.sound, Song):  # it is short, and wanted now
                for _ in self._making.pop(clip, ()):
                    pass
            level = _level(request.volume * self.settings.effects)
            left, right = (float(level * gain) for gain in balance(request.pan))
            self._mixer.play(clip, 2 ** (float(min(48, max(-48, request.pitch))) / 12), left, right)

    def follow(self, worlds: Iterable[World]) -> None:
        """Sound these worlds' tracks and no others.

        A load or a rewind makes new `Track` objects, so they start afresh at the right place.
        """
        wanted = [(track, world.time) for world in worlds for track in world.audio._tracks]
        if not wanted and not self._voices:
            return
        earlier, self._voices = self._voices, {}
        voices: list[tuple[Any, ...]] = []
        for track, now in wanted[:_MOST_TRACKS]:
            self._voices[track] = voice = earlier.get(track) or (
                next(self._numbers),
                self._clip(self._music, _KEPT_TRACKS + len(wanted), track.sound, track.repeat),
            )
            level = _level(track.volume(now) * self.settings.volume_of(track.name))
            sides = (float(level * gain) for gain in balance(track.pan))
            voices.append((*voice, bool(track.repeat), track.played(now), track.rate, *sides))
        self._mixer.follow(msgspec.json.encode(voices).decode())

    def work(self, has_time: Callable[[], bool]) -> None:
        """Carry on making music: one step, and more while there is time."""
        for clip, steps in reversed([*self._making.items()]):
            for _ in steps:
                if not has_time():
                    return
            del self._making[clip]

    def _clip(self, kept: Kept, most: int, sound: Sound, repeat: bool) -> int:
        if (sound, repeat) not in kept:
            kept[sound, repeat] = clip = next(self._numbers)
            if isinstance(sound, str):
                self._mixer.decode(clip, str(self.assets.path(sound).resolve()), sound)
            else:
                self._making[clip] = self._make(clip, synthesising(sound, repeat=repeat))
        kept.move_to_end((sound, repeat))
        while len(kept) > most:
            _, oldest = kept.popitem(last=False)
            self._making.pop(oldest, None)
            self._mixer.forget(oldest)
        return kept[sound, repeat]

    def _make(self, clip: int, steps: Generator[None, None, Any]) -> Generator[None, None, None]:
        samples = yield from steps
        self._mixer.keep(clip, bytes_for(samples.tobytes()), RATE)


def _level(volume: float) -> float:
    return min(1, max(0, volume))
