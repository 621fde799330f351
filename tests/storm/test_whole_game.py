import pytest
from support import ROOT, eventually, saisei

from saisei.games.storm import game
from saisei.games.storm.campaign import CHAPTERS
from saisei.games.storm.scores import table
from saisei.games.storm.stage import Stage
from saisei.timeline.profile import Profile
from saisei.timeline.recording import read_replay
from saisei.tools import replays


@pytest.mark.slow
def test_the_replay_of_a_whole_clear_verifies(monkeypatch):
    """If storm has changed on purpose, run tests/fixtures/make_storm_clear.py."""
    attacks, gale, finale_slips, update = {}, [], set(), Stage.update

    def watched(stage, world):
        update(stage, world)
        battle = stage.battle
        attacks[world.tick] = battle.boss and battle.boss.attack
        if battle.eye:
            gale.append(len(battle.gale))
            finale_slips.add(battle.run.slips)

    monkeypatch.setattr(Stage, "update", watched)
    playback = replays.open_replay(ROOT / "tests/fixtures/storm_clear.replay", None)
    assert replays.verify(playback)["problem"] is None
    assert [row["reached"] for row in table(playback.world, "Normal")] == ["All clear"]
    names = [attack.name for chapter in CHAPTERS for attack in chapter.attacks]
    assert [*filter(None, dict.fromkeys(attacks.values()))] == names
    assert attacks[3300] == names[0]  # the moment of `saisei demo`'s screenshot
    assert min(gale[-1000:]) >= 100_000
    assert len(finale_slips) == 1  # survived with no bomb and no life lost


def test_played_in_a_window_saved_mid_boss_loaded_and_verified(desktop):
    def shows(place, color):
        return eventually(lambda: desktop.screenshot().getpixel(place)[:3] == color)

    def saved():
        desktop.key("F5")
        slot = Profile("storm").slot_path("quick")
        eventually(slot.exists)
        session = game.start()
        session.load(slot)
        slot.rename(desktop.folder / "latest.save")
        battle = session.world.scene.battle
        return battle.boss.health < battle.boss.full_health and len(battle.bullets) and session

    def loaded():
        desktop.key("F8")
        return any(read_replay(each.path)[1].start for each in Profile("storm").replays())

    desktop.launch("play", "storm", "--record", "run.replay")
    eventually(lambda: desktop.screenshot().getpixel((680, 360))[:3] != (0, 0, 0))
    desktop.click(215, 412)  # Practice
    eventually(lambda: (pixel := desktop.screenshot().getpixel((900, 700)))[1] > pixel[0])
    desktop.key("Down", "Return")  # the first boss's first attack
    shows((200, 14), (0xFF, 0x5F, 0xB4))  # its health bar
    desktop.xdotool("keydown", "z")
    session = eventually(saved)
    (desktop.folder / "latest.save").rename(Profile("storm").slot_path("quick"))
    desktop.key("Left", "F9", "x")
    eventually(loaded)
    assert desktop.close() == 0
    assert read_replay(desktop.folder / "run.replay")[1].start == session.world.tick
    result = saisei("replay", desktop.folder / "run.replay", "--verify", "--json").json
    assert result["verified"] and result["tick"] > session.world.tick
