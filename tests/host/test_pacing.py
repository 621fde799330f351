import random
from itertools import pairwise
from math import ceil

import pytest
from support.hosting import Clock
from support.walker import walker

from saisei import Game, Scene, Tone
from saisei.host.loop import DOZING_TICKS, DROWSY_TICKS
from saisei.host.pacing import Pacer


def paced(update, draw, seconds=10):
    """Return how many ticks ran, and the times of the frames."""
    clock, ticks, frames = Clock(), 0, []
    pacer = Pacer(clock)
    while clock.now < seconds:
        clock.now = max(clock.now, pacer.due())
        clock.now, ticks = clock.now + update, ticks + 1
        if pacer.should_draw():
            clock.now += draw
            frames.append(clock.now)
    assert pacer.drawn + pacer.skipped == ticks
    return ticks, frames


def test_a_quick_game_draws_every_tick():
    ticks, frames = paced(0.002, 0.005)
    assert ticks == len(frames) == pytest.approx(600, abs=1)


@pytest.mark.parametrize("draw", [0.02, 0.05, 0.1])
def test_slow_drawing_is_skipped_and_the_game_keeps_its_speed(draw):
    ticks, frames = paced(0.002, draw)
    assert ticks == pytest.approx(600, abs=7)
    assert len(frames) == pytest.approx((10 - 600 * 0.002) / draw, rel=0.05)


@pytest.mark.parametrize("update", [0.017, 0.02, 0.06])
def test_a_game_that_cannot_keep_up_still_shows_four_frames_a_second(update):
    _, frames = paced(update, 0.001)
    assert len(frames) >= 39
    assert max(b - a for a, b in pairwise(frames)) <= 0.25 + update


def test_a_browser_that_takes_a_second_over_each_frame_still_gets_a_dozen_ticks_in_it():
    clock = Clock()
    pacer = Pacer(clock)
    for _ in range(10):
        clock.now += 1
        pacer.excuse_wait()
        while not pacer.should_draw():
            clock.now += 0.001
    assert 12 <= (pacer.drawn + pacer.skipped) / 10 <= 14


@pytest.mark.parametrize("phase", [0, 0.3, 0.55, 0.8])
@pytest.mark.parametrize(
    ("rate", "reported", "waits"),
    [(59.94, 59, {1}), (60, 60, {1}), (119.88, 120, {2}), (120, 120, {2}), (144, 144, {2, 3})],
)
def test_each_tick_is_shown_for_equally_long(rate, reported, waits, phase):
    clock, dice, shown = Clock(), random.Random(1), []
    pacer = Pacer(clock)
    for _ in range(3600):
        clock.now = max(clock.now, pacer.due()) + dice.uniform(0.002, 0.005)
        if pacer.should_draw():
            shown.append(ceil(clock.now * rate - phase))
            clock.now = (shown[-1] + phase) / rate + dice.uniform(0, 0.0005)
            pacer.follow_screen(clock.now, reported)
    assert {b - a for a, b in pairwise(shown[180:])} == waits
    assert not pacer.skipped and clock.now == pytest.approx(60, rel=0.002)


class Singing(Scene):
    def enter(self, world):
        world.audio.music(Tone())


def test_music_finds_its_place_again_after_a_stall(hosted):
    rig = hosted(Game(Singing, name="singing"))
    (before,) = rig.host.speaker.voices.values()
    rig.turn(DROWSY_TICKS + 20)
    assert next(iter(rig.host.speaker.voices.values())) is before
    rig.clock.now += 3
    rig.turn()
    (after,) = rig.host.speaker.voices.values()
    assert after is not before


def test_a_long_stall_is_not_caught_up_with(hosted):
    rig = hosted(walker())
    rig.clock.now += 30
    rig.turn(61)
    assert rig.clock.now == pytest.approx(31, abs=0.02)


def test_advance_runs_only_what_is_due_and_never_waits(hosted):
    rig = hosted(walker())
    host, tick, started = rig.host, rig.world.tick, rig.clock.now
    assert not host.advance(host.next_due - 0.001) and rig.world.tick == tick
    assert host.advance(host.next_due) and rig.world.tick == tick + 1
    assert rig.clock.now == started and host.next_due == pytest.approx(2 / 60)


class Alarm(Scene):
    ringing: bool = False

    def update(self, world):
        self.ringing = world.tick >= 400
        if world.input.held("fire"):
            world.audio.play(Tone())

    def draw(self, canvas):
        canvas.circle((canvas.tick if self.ringing else 0, 0), 9, "red")


def test_a_still_game_dozes_presents_nothing_and_loses_no_tick(hosted):
    rig, presented = hosted(Game(Alarm, name="alarm")), []
    rig.turn(3)
    rig.host.window.present = lambda frame: presented.append(rig.world.tick)
    while rig.world.tick < 420:
        rig.turn()
    assert rig.clock.dozes == pytest.approx((400 - DROWSY_TICKS) / DOZING_TICKS, abs=2)
    assert rig.clock.now * 60 == pytest.approx(rig.world.tick, abs=1.01)
    assert 400 < presented[0] <= 400 + DOZING_TICKS
    assert presented == list(range(presented[0], 421))


def test_input_that_ends_a_doze_lands_on_the_present_tick(hosted):
    rig = hosted(walker())
    rig.turn(DROWSY_TICKS + 5)
    rig.down("right")
    rig.turn()
    dozes = rig.clock.dozes
    assert dozes and rig.scene.position.x == 102
    rig.turn(5)
    assert (rig.clock.dozes, rig.scene.position.x) == (dozes, 112)


class Slow(Scene):
    def update(self, world):
        Slow.clock.now += 0.05


def test_a_timer_game_follows_the_clock_and_its_replay_keeps_that_pace(hosted):
    Slow.clock = Clock()
    rig = hosted(Game(Slow, name="slow", timer=True))
    Slow.clock = rig.clock
    rig.turn(40)
    assert rig.world.delta == pytest.approx(0.05)
    assert rig.world.time == pytest.approx(2, abs=0.05)
    rig.playing.keep_replay("run")
    rig.world.watch_replay("run")
    rig.turn()
    Slow.clock, started = Clock(), rig.clock.now
    while not rig.mode.playback.finished:
        rig.turn()
    assert rig.clock.now - started == pytest.approx(2, abs=0.1)
    assert rig.mode.playback.divergence is None
