"""The swarm as part of a game: saves, rewinding, emitters and looks."""

from pathlib import Path

import numpy as np
import pytest
from support import ROOT
from support.bulletml import document, fire, repeat, started

from saisei import Game, Look, SaiseiError, Scene
from saisei.finding import find_game
from saisei.kits.danmaku.bulletml import BulletML, BulletMLSwarm

FIXTURES = Path(__file__).parent / "fixtures"
STREAM = document(repeat(99, fire("90") + "<wait>1</wait>"))


def test_restoring_at_any_tick_changes_nothing(tmp_path):
    game = find_game(str(ROOT / "examples" / "35_bulletml.py"))
    straight, restored = game.start(3), game.start(3)
    for _ in range(20):
        restored.step(ticks=17)
        restored.save(tmp_path / "s.save")
        restored.load(tmp_path / "s.save")
    straight.step(ticks=400)
    assert straight.rewind(60) == 60
    assert len(straight.world.scene.bullets) > 200
    assert straight.checksum() == restored.checksum()


def test_a_save_of_the_first_version_plays_on():
    game = find_game(str(FIXTURES / "game.py"))
    fresh, loaded = game.start(), game.start()
    loaded.load(FIXTURES / "version-1.save")
    loaded.step(ticks=60)
    fresh.step(ticks=100)
    assert len(loaded.world.scene.bullets) == 30
    np.testing.assert_array_equal(loaded.world.scene.bullets.x, fresh.world.scene.bullets.x)


def test_a_damaged_address_raises_and_reads_no_stray_memory():
    swarm = started(STREAM)
    swarm.emitters[0]._machines[19] = 1e9
    with pytest.raises(IndexError):
        swarm.step()


def test_an_emitter_can_be_carried_and_stopped():
    swarm = started(STREAM)
    (emitter,) = swarm.emitters
    emitter.position = (10, 20)
    swarm.step()
    emitter.stop()
    swarm.step()
    assert ([*swarm.x], [*swarm.y], emitter.running, swarm.emitters) == ([12], [20], False, [])


def test_an_emitter_runs_until_its_last_top_action_ends_and_moves_itself():
    moving = "<changeSpeed><speed>2</speed><term>1</term></changeSpeed>"
    swarm = started(document("<wait>5</wait>", f'<action label="topMove">{moving}</action>'))
    (emitter,) = swarm.emitters
    for _ in range(5):
        swarm.step()
    assert (emitter.running, emitter.position) == (True, (0, 8))
    swarm.step()
    swarm.step()
    assert not emitter.running


def test_a_removed_bullet_fires_no_more_and_plain_bullets_mix_in():
    swarm = started(document(fire("90", actions=f"<action><wait>2</wait>{fire()}</action>") * 2))
    swarm.emit((0, 0), (0, 1))
    swarm.step()
    swarm.remove([1])
    for _ in range(5):
        swarm.step()
    assert [*swarm.y] == [6, 0, -3]


def test_two_patterns_share_a_swarm_and_are_dressed_by_label_or_in_turn():
    pattern = BulletML(document('<fire><bullet label="a"/></fire><fire><bullet/></fire>'))
    world, swarm = Game(Scene, name="test").start().world, BulletMLSwarm(color="#000001")
    swarm.start(world, pattern, (0, 0), color={"a": "#000002"}, look=Look("star", 40))
    swarm.start(world, pattern, (0, 0), color=["#000003", "#000004"])
    swarm.step()
    assert [*swarm.color & 0xFF] == [2, 1, 3, 4]
    assert [*swarm.radius] == [10, 10, 4, 4]
    with pytest.raises(SaiseiError, match=r"no <bullet> labelled 'aa'\. Did you mean 'a'"):
        swarm.start(world, pattern, (0, 0), color={"aa": "red"})


def test_machines_of_ended_bullets_are_used_again():
    brief = "<action><wait>3</wait><vanish/></action>"
    swarm = started(document(repeat(999, repeat(50, fire(actions=brief)) + "<wait>1</wait>")))
    for _ in range(200):
        swarm.step()
    assert len(swarm) == 200
    assert swarm._machines.shape[1] < 500
