"""The scene's own tick, writes to bullets, late fields, and what warns."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest
from support import ROOT
from support.games import make_game, reloaded

from saisei import Rect, Swarm


def test_a_scenes_tick_stops_while_it_is_covered_or_fades_away(tmp_path):
    game = make_game(
        tmp_path,
        """
        SEEN = []
        class Cover(Scene):
            transparent = True
            def update(self, world):
                if world.tick == 9:
                    world.pop()
        class Main(Scene):
            def update(self, world):
                if world.tick == 3:
                    world.push(Cover())
                if world.tick == 11:
                    world.replace(Scene(), effect="fade", ticks=60)
            def draw(self, canvas):
                SEEN.append(canvas.scene_tick)
        """,
    )
    session = game.start()
    for _ in range(14):
        session.step()
        reloaded(session, game)
        game.screenshot(session)
    seen = game._definition.first_scene.draw.__globals__["SEEN"]
    assert seen == [1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 5, 6, 6, 6]


def test_a_menu_is_built_from_a_scenes_parameters(tmp_path):
    game = make_game(
        tmp_path,
        """
        class Main(Scene):
            offers: list[str] = ["Sword", "Bow"]
            menu: Menu = dataclasses.field(init=False)
            later: int = dataclasses.field(init=False)
            def __post_init__(self):
                self.menu = Menu(items=self.offers, box=Rect(0, 0, 40, 40))
        """,
    )
    scene = reloaded(game.start(), game).scene
    assert scene.menu.items == ["Sword", "Bow"] and not hasattr(scene, "later")


def test_a_bullet_can_be_moved():
    swarm = Swarm()
    swarm.emit((0, 0))
    (bullet,) = swarm
    bullet.position, bullet.velocity = (1, 2), (3, 4)
    swarm.step()
    assert (swarm.x[0], swarm.y[0]) == (4, 6)


@pytest.mark.parametrize(
    "write",
    [
        lambda swarm: swarm.emit((0, 0), health=1.5),
        lambda swarm: swarm.__setitem__("health", np.array([0.5])),
        lambda swarm: swarm.hit((0, 0)).__setitem__("health", 0.5),
        lambda swarm: swarm.nearest((0, 0)).__setitem__("health", 0.5),
        lambda swarm: Rect(0, 0, 4, 4) * 2,
        lambda swarm: 2 * Rect(0, 0, 4, 4),
    ],
)
def test_a_quiet_mistake_warns_on_its_own_line(write):
    swarm = Swarm(columns={"health": int})
    swarm.emit((0, 0), health=7.0)
    with pytest.warns(UserWarning) as warned:
        write(swarm)
    assert [each.filename for each in warned] == [__file__]


@pytest.mark.slow
def test_mypy_catches_wrong_names_and_knows_a_members_columns(tmp_path):
    lines = [
        "from saisei import Canvas, Crowd, Member, Swarm, Tone",
        "class Bat(Member):",
        "    health: float",
        "def play(canvas: Canvas, shots: Swarm) -> None:",
        "    bats: Crowd[Bat] = Crowd('a.png', member=Bat)",
        "    shots.emit((0, 0), color='red', damage=bats.add((0, 0)).health)",
        "    shots.pairs(bats).second['health'] -= 1",
        "    canvas.image('a.png', (0, 0), anchor='centre')  # wrong",
        "    canvas.image('a.png', (0, 0), flip='horizontal')  # wrong",
        "    canvas.text('a', (0, 0), align='middle')  # wrong",
        "    shots.emit((0, 0), colour='red')  # wrong",
        "    Tone.named('coin', volum=1)  # wrong",
        "    bats.add((0, 0)).health = 'full'  # wrong",
    ]
    (path := tmp_path / "typed.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--follow-imports", "silent", path]
    variables = os.environ | {"MYPYPATH": str(ROOT / "src")}
    report = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True).stdout
    found = {int(each) for each in re.findall(r"typed.py:(\d+): error", report)}
    assert found == {number for number, line in enumerate(lines, 1) if "# wrong" in line}, report
