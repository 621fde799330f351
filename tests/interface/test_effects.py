import numpy as np
import pytest

from saisei import Effect, Game, Particles, Rect, SaiseiError, Scene, effect
from saisei.sim.stepping import draw

RED, BLUE = [255, 0, 0], [0, 0, 255]


class Flat(Scene):
    color: str = "red"

    def draw(self, canvas):
        canvas.clear(self.color)
        canvas.rect((30, 0, 4, 48), "white", z=5 if self.color == "red" else -5)


def changing(chosen, ticks=5, **options):
    """Return a game, and its session halfway from red to blue."""
    game = Game(Flat, name="flat", size=(64, 48), **options)
    session = game.start()
    session.world.replace(Flat(color="blue"), effect=chosen, ticks=9)
    session.step(ticks=ticks)
    return game, session


def halfway(chosen, **options):
    game, session = changing(chosen, **options)
    return game.screenshot(session).astype(int)


def test_a_fade_mixes_the_scenes_or_passes_through_a_colour():
    assert halfway("fade")[5, 5].tolist() == pytest.approx([128, 0, 128], abs=2)
    assert halfway(effect("fade", color="lime"))[5, 5].tolist() == [0, 255, 0]


@pytest.mark.parametrize(
    ("towards", "first", "last"),
    [
        ("right", (24, 2), (24, 61)),
        ("left", (24, 61), (24, 2)),
        ("down", (2, 9), (45, 9)),
        ("up", (45, 9), (2, 9)),
    ],
)
def test_a_wipe_goes_its_way(towards, first, last):
    pixels = halfway(effect("wipe", towards=towards))
    assert (pixels[first].tolist(), pixels[last].tolist()) == (BLUE, RED)


def test_a_dissolve_is_half_done_all_over():
    blue = halfway("dissolve")[:, :, 2] > 127
    assert [0.35 < part.mean() < 0.65 for part in (blue[:, :28], blue[:, 36:])] == [True, True]


def test_layers_add_up():
    pixels = halfway(effect("fade", effect("wave", strength=2)))
    assert pixels[5, 5].tolist() == pytest.approx([128, 0, 128], abs=2)
    assert len({row.argmax() for row in pixels[:, :, 1]}) > 5  # the white bar is bent
    assert halfway(effect("shake", strength=8))[24, :, 1].argmax() != 30


@pytest.mark.parametrize("name", ["fade", "wipe", "dissolve", "wave", "shake"])
def test_a_transition_saves_and_ends_on_the_plain_scene(name, tmp_path):
    game, session = changing(name)
    before = game.screenshot(session)
    session.save(tmp_path / "a.save")
    session.load(tmp_path / "a.save")
    assert (game.screenshot(session) == before).all()
    session.step(ticks=5)
    assert session.checksum() == changing(None, ticks=10)[1].checksum()


class Cut(Effect):
    def arriving(self, canvas, share, paint):
        if share > 0.9:
            paint()


def test_a_game_replaces_an_effect_by_name():
    assert halfway("fade", effects={"fade": Cut})[5, 5].tolist() == RED
    with pytest.raises(SaiseiError, match="Did you mean 'wipe'"):
        changing("wype")


class Words(Scene):
    layers: object = None
    share: float = 1

    def draw(self, canvas):
        text = "0123456789"
        canvas.text(text, (0, 0), effect=self.layers.for_text(canvas, text, share=self.share))


def motions(layers, share):
    game = Game(lambda: Words(layers=layers, share=share), name="words")
    return np.array(draw(game.start().world).commands[0].motions)


@pytest.mark.parametrize("name", ["fade", "wipe", "dissolve"])
def test_text_appears_from_nothing_to_whole(name):
    hidden, half, whole = (motions(effect(name), share)[:, 2] for share in (0, 0.5, 1))
    assert hidden.max() == 0 and 0.2 < half.mean() < 0.8 and whole.min() == pytest.approx(1)


def test_text_layers_add_offsets_and_multiply_opacity():
    wave, shake, both = (motions(effect(*n), 0.5) for n in (["wave"], ["shake"], ["wave", "shake"]))
    assert np.ptp(wave[:, 1]) > 4 and np.ptp(shake[:, 0]) > 1
    assert both[:, :2] == pytest.approx(wave[:, :2] + shake[:, :2])
    assert motions(effect("fade", "fade"), 0.5)[:, 2] == pytest.approx(0.25)


class Sparks(Scene):
    sparks: Particles = Particles(pull=(0, 0.5), drag=0.5, fade=10)

    def enter(self, world):
        self.sparks.burst(Rect(10, 10, 5, 5), count=200, life=40, color=["red", "blue"])

    def update(self, world):
        self.sparks.step()


def test_particles_fall_fade_end_and_save_without_using_the_worlds_random_numbers(tmp_path):
    session = Game(Sparks, name="sparks").start()
    assert session.world.rng.getstate() == Game(Flat, name="flat").start().world.rng.getstate()
    session.step(ticks=18)
    session.save(tmp_path / "a.save")
    session.load(tmp_path / "a.save")
    sparks = session.world.scene.sparks
    assert sparks.vy == pytest.approx(1, abs=0.001)  # where pull and drag balance
    assert set(sparks.color & 0xFFFFFF) == {0xFF0000, 0xFF}
    assert sparks.color >> 24 == pytest.approx(np.minimum(sparks.life, 10) * 25.5, abs=5)
    session.step(ticks=22)
    assert len(sparks) == 0
