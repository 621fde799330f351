"""The bundled survivors game."""

import numpy as np
import pytest
from support import saisei, saisei_process

from saisei import press
from saisei.games.hyakki import bot, game, rules
from saisei.games.hyakki.choices import Choice, Ending
from saisei.games.hyakki.night import Night
from saisei.games.hyakki.title import Title


def night_at(clock, *gifts):
    session = game.start(seed=1)
    night = Night()
    session.world.push(night)
    session.step()
    night.field.clock = clock
    for name in gifts:
        night.gain(session.world, name)
    return session, night


def play_until(session, condition, most):
    for _ in range(most):
        if condition():
            return
        session.step(bot(session.world))
    pytest.fail("it did not happen")


def test_slots_fill_and_a_weapon_awakens_only_with_its_charm():
    ranks = {"Ofuda": 5, "Katana": 5, "Foxfire": 1, "Thunder": 6, "Amulet": 5}
    offers = set(rules.offers_for(ranks))
    assert offers == {"Katana", "Foxfire"} | rules.CHARMS.keys() - {"Amulet"}


def test_a_level_offers_a_choice_while_the_parade_stands_still():
    session, night = night_at(0)
    night.souls = rules.souls_for(1)
    play_until(session, lambda: isinstance(session.world.scene, Choice), 20)
    places, ranks = night.field.parade.x.copy(), sum(night.field.ranks.values())
    session.step(ticks=40)
    assert (night.field.parade.x == places).all()
    play_until(session, lambda: sum(night.field.ranks.values()) > ranks, 90)


@pytest.mark.slow
def test_ten_thousand_march_and_every_weapon_survives_a_load(tmp_path):
    session, night = night_at(4 * rules.HOUR + 1500, *[*rules.WEAPONS] * 5)
    play_until(
        session, lambda: len(night.field.parade) >= 10_000 and len(night.field.dealt) > 2, 600
    )
    session.save(tmp_path / "peak.save")
    loaded = game.start()
    loaded.load(tmp_path / "peak.save")
    for each in (session, loaded):
        each.step(press(move=(1, 0)), ticks=20)
    assert session.checksum() == loaded.checksum()
    assert np.array_equal(game.screenshot(session), game.screenshot(loaded))


def test_a_fall_ends_the_night_and_earns_a_hero():
    session, night = night_at(2 * rules.HOUR)
    night.field.health = 1
    night.field.curses.emit(night.field.position)
    play_until(session, lambda: isinstance(session.world.scene, Ending), 9)
    game.screenshot(session)
    play_until(session, lambda: isinstance(session.world.scene, Title), 120)
    session.step()
    assert [each.enabled for each in session.world.scene.menu.items[:3]] == [True, True, False]


@pytest.mark.slow
def test_the_giants_fall_brings_the_dawn():
    session, night = night_at(5 * rules.HOUR, *[*rules.WEAPONS] * 5)
    play_until(session, lambda: night.field.boss, 1500)
    night.field.boss.health = 0
    play_until(session, lambda: isinstance(session.world.scene, Ending), 400)
    assert session.world.scene.is_won and session.world.store["hours"] == len(rules.HOURS)


@pytest.mark.slow
def test_it_passes_check():
    assert saisei("check", "hyakki", "--ticks", 90).status == 0


@pytest.mark.browsers
def test_it_passes_check_on_the_web():
    assert saisei_process("check", "hyakki", "--ticks", 90, "--web").status == 0
