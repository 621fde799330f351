"""Plays a tick's effects, and keeps the mixer in step with a world's music and loops."""

import os
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pygame

from saisei.assets.library import Library
from saisei.host.desktop.bending import Bender
from saisei.host.desktop.decoding import Stereo, decode_sound, samples_of
from saisei.host.desktop.sdl import silenced
from saisei.host.synthesis import RATE, balance, synthesise
from saisei.screens.services import Settings
from saisei.sim.requests import PlaySound, Request
from saisei.sim.sound.audio import Track
from saisei.sim.sound.sounds import Sound
from saisei.sim.world import World

TRACK_CHANNELS, EFFECT_CHANNELS = 16, 32
_MIXER = {"frequency": RATE, "size": -16, "channels": 2, "buffer": 1024, "allowedchanges": 0}


@dataclass
class Voice:
    """A track, as the mixer has it. It is silent until its samples are ready."""

    samples: Future[Stereo]
    number: int  # of its channel
    begun: bool = False
    bender: Bender | None = None  # once its pitch has changed


class Speaker:
    """The mixer opens with the first sound, so a silent game never waits for it."""

    def __init__(self, assets: Library, settings: Settings) -> None:
        self.assets = assets
        self.settings = settings
        self.voices: dict[Track, Voice] = {}
        self.effects_played = 0
        self._effect = lru_cache(maxsize=256)(self._make_effect)
        self._music = lru_cache(maxsize=6)(self._start_making)

    @cached_property
    def _channels(self) -> list[pygame.Channel]:
        with silenced():
            try:
                pygame.mixer.init(**_MIXER)  # type: ignore[arg-type]
            except pygame.error:
                # With no sound card all else stays the same, errors in files included.
                os.environ["SDL_AUDIODRIVER"] = "dummy"
                pygame.mixer.init(**_MIXER)  # type: ignore[arg-type]
        pygame.mixer.set_num_channels(TRACK_CHANNELS + EFFECT_CHANNELS)
        return [*map(pygame.Channel, range(TRACK_CHANNELS + EFFECT_CHANNELS))]

    @cached_property
    def _effect_channels(self) -> list[pygame.Channel]:
        return self._channels[TRACK_CHANNELS:]

    def play(self, requests: Iterable[Request]) -> None:
        """Play the effects among one tick's output. Equal ones would only add up to a bang."""
        effects = dict.fromkeys(each for each in requests if isinstance(each, PlaySound))
        for request in list(effects)[:EFFECT_CHANNELS]:
            channels = self._effect_channels  # the one that started longest ago is first
            channel = next((each for each in channels if not each.get_busy()), channels[0])
            channels.remove(channel)
            channels.append(channel)
            self.effects_played += 1
            eighths = round(min(48, max(-48, request.pitch)) * 8)
            channel.play(self._effect(request.sound, eighths))
            level = _level(request.volume * self.settings.effects)
            channel.set_volume(*(level * gain for gain in balance(request.pan)))

    def follow(self, worlds: Iterable[World]) -> None:
        """Sound these worlds' tracks and no others.

        A load or a rewind makes new `Track` objects, so they start afresh at the right place.
        """
        wanted = {track: world.time for world in worlds for track in world.audio._tracks}
        for track in [each for each in self.voices if each not in wanted]:
            self._silence(self.voices.pop(track))
        for track, now in wanted.items():
            if track not in self.voices:
                if len(self.voices) == TRACK_CHANNELS:
                    continue
                taken = {each.number for each in self.voices.values()}
                number = min(set(range(len(self._channels))) - taken)
                self.voices[track] = Voice(self._music(track.sound, track.repeat), number)
            self._sound(track, self.voices[track], now)

    def close(self) -> None:
        """Fall silent."""
        for voice in self.voices.values():
            if voice.bender:
                self._silence(voice)
        if pygame.mixer.get_init():
            pygame.mixer.stop()

    def _silence(self, voice: Voice) -> None:
        channel = self._channels[voice.number]
        if voice.bender:
            voice.bender.stop()
            channel.play(pygame.Sound(buffer=bytes(4)))  # or else a stop starts the queued piece
        channel.stop()

    def _sound(self, track: Track, voice: Voice, now: float) -> None:
        channel = self._channels[voice.number]
        if not voice.samples.done():
            return
        samples, played = voice.samples.result(), round(track.played(now) * RATE)
        level = _level(track.volume(now) * self.settings.volume_of(track.name))
        left, right = (level * gain for gain in balance(track.pan))
        if voice.bender:
            voice.bender.rate, voice.bender.gains = track.rate, (left, right)
        elif track.pitch:
            voice.bender = Bender(channel, samples, played, track.repeat)
            voice.bender.rate, voice.bender.gains = track.rate, (left, right)
            voice.bender.start()
        else:
            if not voice.begun:
                rest = np.roll(samples, -played, axis=0) if track.repeat else samples[played:]
                channel.play(_loaded(rest), loops=-1 if track.repeat else 0)
            if track.pan:
                channel.set_volume(left, right)
            else:
                channel.set_volume(level)
        voice.begun = True

    def _samples(self, sound: Sound, repeat: bool = False) -> Stereo:
        if not isinstance(sound, str):
            return synthesise(sound, repeat=repeat)
        return decode_sound(self.assets.read(sound), sound)

    def _make_effect(self, sound: Sound, eighths: int) -> pygame.Sound:
        if not eighths:
            return _loaded(self._samples(sound))
        plain = samples_of(self._effect(sound, 0))
        places = np.arange(0, len(plain), 2 ** (eighths / 96))
        sides = [np.interp(places, np.arange(len(plain)), side) for side in plain.T]
        return _loaded(np.stack(sides, axis=1).astype(np.int16))

    def _start_making(self, sound: Sound, repeat: bool) -> Future[Stereo]:
        """Music takes a moment to make, and the game must not wait for it."""
        future: Future[Stereo] = Future()

        def make() -> None:
            try:
                future.set_result(self._samples(sound, repeat))
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=make, daemon=True).start()
        return future


def _loaded(samples: Stereo) -> pygame.Sound:
    return pygame.Sound(buffer=samples.data if len(samples) else bytes(4))


def _level(volume: float) -> float:
    return min(1, max(0, volume))
