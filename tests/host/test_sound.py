import wave

import numpy as np
import pygame
import pytest
from support import eventually, saisei

from saisei import AssetError, Game, Part, Scene, Song, Tone
from saisei.finding import find_game
from saisei.host.synthesis import RATE, synthesise
from saisei.sim.sound.sounds import _NAMED, WAVES

TUNE = Song(Part("A4 C5 E5 A5", Tone("sine")), tempo=60, steps_a_beat=1)


def pitch(samples):
    spectrum = np.abs(np.fft.rfft(samples[:, 0] * np.hanning(len(samples)), 4 * RATE))
    return spectrum.argmax() / 4


def heard(channel):
    return np.frombuffer(channel.get_sound().get_raw(), np.int16).reshape(-1, 2)


@pytest.mark.parametrize("shape", sorted(set(WAVES) - {"noise"}))
def test_a_tone_has_its_pitch_and_length(shape):
    samples = synthesise(Tone(shape, "A3", 0.9, release=0.1))
    assert (len(samples), pitch(samples)) == (RATE, pytest.approx(220, abs=0.5))


def test_a_high_saw_does_not_alias():
    samples = synthesise(Tone("saw", 3001, 1, volume=0.05))[:RATE, 0]
    spectrum = np.abs(np.fft.rfft(samples * np.hanning(RATE)))
    assert spectrum[:2900].max() < spectrum.max() / 1000


def test_every_named_tone_is_audible_and_has_no_click_at_either_end():
    for name, tone in _NAMED.items():
        samples = np.abs(synthesise(tone)[:, 0])
        assert 1500 < samples.max() < 32000, name
        assert samples[0] == samples[-1] == 0, name


def test_a_song_plays_its_notes_in_time_and_pans():
    samples = synthesise(TUNE, repeat=True)
    assert [round(pitch(each)) for each in np.split(samples, 4)] == [440, 523, 659, 880]
    left = synthesise(Song(Part("k . s h", "drums", pan=-1, echo=0.5)))
    assert left[:, 0].any() and not left[:, 1].any()


class Band(Scene):
    def enter(self, world):
        world.audio.music(TUNE, volume=0.5)

    def update(self, world):
        if world.input.pressed("fire"):
            for _ in range(5):
                world.audio.play(Tone("sine", 300, 5), pitch=12)
        if world.input.pressed("cancel"):
            world.audio.music(None, fade=10)


def music(rig):
    (voice,) = rig.host.speaker.voices.values()
    voice.samples.result()
    rig.turn()
    return pygame.Channel(voice.number)


def test_music_follows_a_load_and_is_silent_in_a_rewind(hosted):
    rig = hosted(Game(Band, name="band"))
    assert pitch(heard(music(rig))[:4000]) == pytest.approx(440, abs=2)
    assert music(rig).get_volume() == pytest.approx(0.4, abs=0.01)
    rig.playing.session.step(ticks=140)
    rig.key("f5", "x")
    rig.turn(10)
    assert not rig.host.speaker.voices
    rig.key("f9")
    assert pitch(heard(music(rig))[:4000]) == pytest.approx(659, abs=2)
    rig.down("tab")
    rig.turn()
    assert not pygame.mixer.get_busy()


def test_equal_effects_in_a_tick_play_once_at_their_pitch_with_no_sound_card(hosted, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-card")
    rig = hosted(Game(Band, name="band"))
    rig.key("z")
    (channel,) = (each for each in rig.host.speaker._effect_channels if each.get_sound())
    assert pitch(heard(channel)) == pytest.approx(600, abs=1)


def test_sound_files(hosted, tmp_path):
    source = (
        "from saisei import *\nclass S(Scene):\n"
        "    def enter(self, world): world.audio.music('theme.wav')\n"
        "game = Game(S, name='s')"
    )
    (tmp_path / "jukebox.py").write_text(source)
    with wave.open(str(tmp_path / "Thme.WAV"), "wb") as file:
        file.setparams((1, 2, RATE // 2, 0, "NONE", ""))
        file.writeframes(synthesise(Tone("sine", 500, 1))[::2, 0].tobytes())
    assert saisei("run", tmp_path / "jukebox.py", "--ticks", 1).refused("theme.wav", "Thme.WAV")
    (tmp_path / "Thme.WAV").rename(tmp_path / "Theme.WAV")
    game = find_game(str(tmp_path / "jukebox.py"))
    assert pitch(heard(music(hosted(game)))) == pytest.approx(500, abs=2)
    (tmp_path / "Theme.WAV").write_bytes(b"RIFF nonsense")
    with pytest.raises(AssetError, match=r"theme\.wav is damaged"):
        eventually(hosted(game).turn)
    (tmp_path / "Theme.WAV").write_bytes(b"not a sound")
    (tmp_path / "unheard.py").write_text(source)
    with pytest.raises(AssetError, match=r"theme\.wav is damaged"):
        eventually(hosted(find_game(str(tmp_path / "unheard.py"))).turn)
    (tmp_path / "Theme.WAV").unlink()
    (tmp_path / "absent.py").write_text(source)
    assert saisei("run", tmp_path / "absent.py", "--ticks", 1).refused("theme.wav is missing")
