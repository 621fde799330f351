import pytest
from support import ROOT, saisei

from saisei import Vec, press
from saisei.games.storm import game
from saisei.games.storm.battle import GRACE
from saisei.games.storm.campaign import CHAPTERS
from saisei.games.storm.hud import Ready
from saisei.games.storm.menus import Title
from saisei.games.storm.scores import Result, Scores, table
from saisei.games.storm.stage import first_stage


def begun(*arguments, store=None):
    session = game.start(store=store)
    session.world.push(first_stage(*arguments or ["Normal"]))
    session.step()
    battle = session.world.scene.battle
    battle.ship.shield = 0
    return session, battle


def test_focus_slows_the_ship_and_draws_in_its_options():
    session, battle = begun()
    ship, start = battle.ship, battle.ship.position
    session.step(press("move.left"), ticks=20)
    assert start.x - ship.position.x == pytest.approx(92)
    assert all(each.x > ship.position.x + 30 for each in ship.options(battle.run))
    session.step(press("move.left", "focus"), ticks=20)
    assert start.x - ship.position.x == pytest.approx(132)
    assert all(each.y < ship.position.y for each in ship.options(battle.run))


def test_a_near_miss_is_one_graze():
    session, battle = begun()
    battle.bullets.emit(battle.ship.position + (12, -40), (0, 2))
    session.step(ticks=40)
    assert (battle.run.grazes, battle.run.lives, battle.run.score) == (1, 4, 200)


@pytest.mark.parametrize(("delay", "lives", "bombs"), [(GRACE - 1, 4, 2), (GRACE, 3, 3)])
def test_a_bomb_just_after_a_hit_saves_the_ship(delay, lives, bombs):
    session, battle = begun()
    battle.bullets.emit_many([battle.ship.position.x, 300], [battle.ship.position.y, 300])
    session.step(ticks=1 + delay)
    session.step(press("bomb"), ticks=40)
    assert (battle.run.lives, battle.run.bombs, len(battle.bullets)) == (lives, bombs, 0)


def test_the_last_life_leads_to_name_entry_and_the_table():
    rival = {"name": "OLD", "score": 9, "reached": "Stage 1", "assisted": False}
    session, battle = begun(store={"scores.1.Normal": [rival] * 8})
    battle.run.lives, battle.run.score = 1, 1000
    battle.bullets.emit(battle.ship.position)
    session.step(press("fire", text="z"), ticks=260)
    assert isinstance(session.world.scene, Result)
    session.step(ticks=20)
    session.step(press(text="[b]ME"))
    kept = [each.name for each in session.step(press("confirm")) if hasattr(each, "name")]
    assert isinstance(session.world.scene, Scores)
    rows = table(session.world, "Normal")
    assert [row["name"] for row in rows] == ["[b]ME"] + ["OLD"] * 7
    assert kept == [f"[b]ME Normal {rows[0]['score']}"]
    session.step(press("cancel"))
    assert isinstance(session.world.scene, Title)


def test_practice_goes_back_in_time_after_a_hit(hosted):
    rig = hosted(game)
    rig.world.push(first_stage("Easy", 0, 0, True))
    session = rig.playing.session
    session.step(ticks=200)
    rig.scene.battle.bullets.emit(rig.scene.battle.ship.position)
    rig.turn(GRACE + 3)
    assert isinstance(rig.scene, Ready)
    assert rig.world.tick < 70
    rig.playing.session.step(ticks=45)
    assert (rig.scene.battle.run.slips, rig.scene.battle.ship.doom) == (0, 0)


def test_the_pause_menu_retries_and_leaves(hosted):
    rig = hosted(game)
    rig.key("return")
    first = rig.scene
    for choice, scenes in (("Retry", 2), ("Back to title", 1)):
        rig.key("escape")
        rig.pick(choice)
        assert (len(rig.world.scenes), rig.scene is first) == (scenes, False)


def test_harder_levels_fire_more():
    counts = []
    for level in ("Easy", "Normal", "Hard"):
        session, battle = begun(level, 0, 0, True)
        session.step(ticks=170)
        counts.append(len(battle.bullets))
    assert 0 < counts[0] < counts[1] < counts[2]


@pytest.mark.parametrize(
    ("number", "only"),
    [(n, i) for n, chapter in enumerate(CHAPTERS) for i in range(len(chapter.attacks))],
)
def test_every_attack_carries_on_from_a_save(number, only, tmp_path):
    session, battle = begun("Hard", number, only, True)
    battle.ship.position, battle.ship.shield = Vec(400, 500), 999
    session.step(ticks=190)
    session.save(tmp_path / "slot")
    session.step(press("fire"), ticks=45)
    unbroken = session.checksum()
    session.load(tmp_path / "slot")
    session.step(press("fire"), ticks=45)
    assert session.checksum() == unbroken
    assert len(battle.gale) + len(battle.bullets) > 20


def test_random_input_never_ends_a_run():
    assert saisei("run", "storm", "--ticks", 600, "--input", "random", "--json").json["tick"] == 600


def test_a_save_from_the_first_release_plays_on():
    """Made mid-boss, with every kind of collection in use. It is never remade."""
    session = game.start()
    session.load(ROOT / "tests/fixtures/storm_1.save")
    battle = session.world.scene.battle
    assert battle.boss.attack == "River Dragons"
    assert all((battle.bullets, battle.serpents, battle.comets, battle.beams, battle.ship.shots))
    health = battle.boss.health
    session.step(press("fire"), ticks=120)
    assert battle.boss.health < health
    assert game.screenshot(session).any()
