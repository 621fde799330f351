import json
import re
import shlex

import pytest
from PIL import Image
from support import saisei, saisei_process
from support.games import write_game


def test_json_stands_alone_and_the_screenshot_is_the_last_frame(tmp_path):
    body = """
    class Main(Scene):
        def update(self, world):
            print("chatter")

        def draw(self, canvas):
            canvas.circle((canvas.tick * 10, 20), 3, "white")
    """
    path, picture = write_game(tmp_path, body), tmp_path / "new folder" / "a.png"
    outcome = saisei_process("run", path, "--ticks", 3, "--draw", "--screenshot", picture, "--json")
    assert json.loads(outcome.out).keys() >= {"tick", "checksum", "update_ms", "draw_ms"}
    assert Image.open(picture).convert("RGB").getpixel((30, 20)) == (255, 255, 255)


def test_random_input_never_ends_a_run(tmp_path):
    path = write_game(tmp_path, "class Main(Scene):\n  def update(self, world): world.quit()")
    assert saisei("run", path, "--ticks", 50, "--input", "random", "--json").json["tick"] == 50
    assert saisei("run", path, "--ticks", 50, "--json").json["tick"] == 1


@pytest.mark.parametrize("command", ["run", "play", "check", "leaks"])
def test_a_missing_game(tmp_path, command):
    assert saisei(command, "strom").refused("strom", "Did you mean 'storm'")
    (tmp_path / "empty.py").write_text("")
    assert saisei(command, tmp_path / "empty.py").refused("empty.py", "defines no `game`")


def test_bad_arguments(tmp_path):
    path = write_game(tmp_path, "class Main(Scene): pass")
    assert saisei("run", path, "--ticks", -1).refused()
    assert saisei("run", path, "--input", "bot").refused("has no bot")
    assert saisei("run", path, "--save", path / "a.save").refused("cannot be written")


def test_a_fault_shows_the_users_lines_and_leaves_a_replay_that_reproduces_it(tmp_path):
    body = """
    class Main(Scene):
        def enter(self, world):
            world.start(self.story(world))

        @script
        def story(self, world):
            yield until(lambda: world.input.held("fire") and world.tick > 70)
            print(1 / 0)
    """
    path = write_game(tmp_path, body)
    crashed = saisei("run", path, "--input", "random")
    assert crashed.status == 1 and "print(1 / 0)" in crashed.err
    assert set(re.findall(r'File "(.*?)"', crashed.err)) == {str(path)}
    command = shlex.split(re.search(r"saisei (replay .*)", crashed.err)[1])
    again = saisei(*command, "--verify")
    assert again.status == 1 and "print(1 / 0)" in again.err


def test_state_that_cannot_be_saved_leaves_the_older_save(tmp_path):
    body = """
    class Gun(State):
        file: typing.Any = None

    class Main(Scene):
        gun: Gun = Gun()

        def update(self, world):
            with open(__file__) as self.gun.file:
                pass
    """
    path, save = write_game(tmp_path, body), tmp_path / "a.save"
    saisei("run", path, "--ticks", 0, "--save", save)
    older = save.read_bytes()
    failed = saisei("run", path, "--ticks", 1, "--save", save)
    assert failed.status == 1 and "Main.gun.file cannot be saved" in failed.err
    assert save.read_bytes() == older


def test_help_shows_no_value_after_a_flag():
    shown = saisei("run", "--help").out
    assert "--draw  " in shown and "bool" not in shown.lower()


def test_a_profile_names_the_scripts_updates_and_draws_that_cost_most(tmp_path):
    body = """
    class Enemy(State):
        def think(self):
            time.sleep(0.004)

    class Main(Scene):
        enemies: list[Enemy] = [Enemy(), Enemy()]

        def enter(self, world):
            world.start(self.attack())

        @script
        def attack(self):
            while True:
                yield
                time.sleep(0.002)

        def update(self, world):
            for enemy in self.enemies:
                enemy.think()

        def draw(self, canvas):
            np.sum([time.sleep(0.001) or 0 for _ in range(4)])
    """
    run = "run", write_game(tmp_path, body), "--ticks", 5
    result = saisei(*run, "--profile", "--json").json
    costs = {each["name"]: each for each in result["profile"]}
    assert {name: (each["kind"], each["calls"]) for name, each in costs.items()} == {
        "Enemy.think": ("update", 2),
        "Main.draw": ("draw", 1),
        "Main.attack": ("script", 1),
        "Main.update": ("update", 1),
    }
    for name, slept in {"Enemy.think": 8, "Main.draw": 4, "Main.attack": 2}.items():
        assert costs[name]["own_ms"] >= slept
    update, thinking = costs["Main.update"], costs["Enemy.think"]["total_ms"]
    assert update["own_ms"] == pytest.approx(update["total_ms"] - thinking)
    assert result["checksum"] == saisei(*run, "--json").json["checksum"]
    assert re.search(r"script +Main\.attack +game_\d+\.py:\d+", saisei(*run, "--profile").out)
    assert saisei(*run[:3], 0, "--profile", "--json").json["profile"] == []
