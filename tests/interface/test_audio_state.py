import pytest

from saisei import Game, Part, SaiseiError, Scene, Song, Tone, script, wait
from saisei.sim.requests import PlaySound

CALM = Song(Part("C4 - E4+G4 . | A4:4", "piano"), Part("k h s h", "drums"), tempo=90)
WILD = Song(Part("C2 C3", Tone("saw", decay=0.1)))
RAIN = Tone("noise", seconds=2)


class Stage(Scene):
    def enter(self, world):
        world.start(self.story(world))

    @script
    def story(self, world):
        world.audio.music(CALM)
        world.audio.loop("rain", RAIN, volume=0.5)
        yield wait(70)
        world.audio.play(Tone.named("coin"), pitch=2)
        world.audio.music(WILD, fade=30)
        world.audio.stop("rain")


game = Game(Stage, name="stage")


def test_music_follows_a_load_and_a_rewind(tmp_path):
    session = game.start()
    assert session.step(ticks=80) == [PlaySound(Tone.named("coin"), 1, 2, 0)]
    session.save(tmp_path / "a.save")
    session.rewind(20)
    assert (session.world.audio.playing(), session.world.audio.playing("rain")) == (
        CALM,
        RAIN,
    )
    checksum = session.checksum()
    session.load(tmp_path / "a.save")
    assert (session.world.audio.playing(), session.world.audio.playing("rain")) == (WILD, None)
    assert session.checksum() != checksum


def test_a_cross_fade_trades_volume_and_drops_the_old_track():
    session = game.start()
    session.step(ticks=80)
    old, new = (each.volume(session.world.time) for each in session.world.audio._tracks)
    assert 0 < new < old < 1
    assert old + new == pytest.approx(1)
    session.step(ticks=30)
    assert [each.sound for each in session.world.audio._tracks] == [WILD]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Tone("sqare"), "Did you mean 'square'"),
        (lambda: Tone(pitch="H4"), "'H4' is not a note"),
        (lambda: Tone(seconds=1e9), "0 to 30 seconds"),
        (lambda: Tone.named("coins"), "Did you mean 'coin'"),
        (lambda: Part("C4:x"), "number of steps"),
        (lambda: Part("k z", "drums"), "no drum 'z'"),
        (lambda: Part(" | "), "needs notes"),
        (lambda: Song(Part("C4:9999"), tempo=10), "300 seconds"),
        (lambda: game.start().world.open("pasue"), "Did you mean 'pause'"),
    ],
)
def test_mistakes_are_explained(make, words):
    with pytest.raises(SaiseiError, match=words):
        make()
