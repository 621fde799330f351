"""The scene's own tick, writes to bullets, late fields, and what warns."""

import numpy as np
import pytest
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
