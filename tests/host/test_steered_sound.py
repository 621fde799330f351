"""Loops and music whose pitch and pan change as they play."""

import os
import subprocess
import sys

import numpy as np
import pytest

from saisei import Game, Scene, Tone
from saisei.host.desktop.bending import Bender
from saisei.host.synthesis import RATE

HUM = Tone("sine", 441, 1, attack=0, release=0)
# SDL's disk driver writes what a sound card would get. Each stage lasts until enough is written.
PLAY = """
import os, sys, time
from saisei import Game, Scene, Tone
from saisei.host.desktop.speaker import Speaker
from saisei.screens.services import Settings

game = Game(Scene, name="hum")
world, speaker = game.start().world, Speaker(game._definition.assets, Settings())

def listen():
    speaker.follow([world])
    while not all(voice.begun for voice in speaker.voices.values()):
        speaker.follow([world])
    end = os.path.getsize(sys.argv[1]) + 4 * 24000
    while os.path.getsize(sys.argv[1]) < end:
        time.sleep(0.01)
    print(end // 4)

for options in ({"pan": -1}, {}, {"pitch": 12, "pan": 1}, {"pitch": -12}):
    world.audio.loop("hum", Tone("sine", 441, 1), **options)
    listen()
speaker.follow([])
world.audio._tracks.clear()
listen()
"""


def hertz(samples):
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)), RATE)).argmax()


def test_what_reaches_the_sound_card(tmp_path):
    file = tmp_path / "out.raw"
    disk = os.environ | {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(file)}
    said = subprocess.check_output([sys.executable, "-c", PLAY, file], env=disk, timeout=60)
    samples = np.fromfile(file, np.int16).reshape(-1, 2)
    stages = [samples[int(end) - 12000 : int(end)].T for end in said.split()[-5:]]
    heard = [[hertz(side) if side.any() else 0 for side in each] for each in stages]
    expected = [[441, 0], [441, 441], [0, 882], [220, 220], [0, 0]]
    assert np.array(heard) == pytest.approx(np.array(expected), rel=0.02)


def test_a_glide_has_no_click_and_a_sound_that_does_not_repeat_ends():
    wave = (np.sin(np.arange(RATE // 10) * 2 * np.pi / 98) * 10000).astype(np.int16)
    samples = np.column_stack([wave, wave])
    bender, pieces = Bender(None, samples, 77, True), []
    for step in range(12):
        bender.rate, bender.gains = 1 + step / 11, (1, step % 2)
        pieces.append(bender.next_piece())
    assert abs(np.diff(np.concatenate(pieces), axis=0)).max() < 10000 * 2 * np.pi / 49 + 10
    once = Bender(None, samples, 0, False)
    once.rate = 2
    assert [once.next_piece() is None for _ in range(3)] == [False, False, True]


def test_the_place_in_a_sound_follows_its_pitch_through_a_save(tmp_path):
    game = Game(Scene, name="hum")
    session, loaded = game.start(), game.start()
    for pitch in (0, 12, -12):
        session.world.audio.loop("hum", HUM, pitch=pitch)
        session.step(ticks=60)
    session.save(tmp_path / "a.save")
    loaded.load(tmp_path / "a.save")
    assert loaded.world.audio._tracks[0].played(loaded.world.time) == pytest.approx(3.5)
