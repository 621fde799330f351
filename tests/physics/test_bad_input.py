from math import inf, nan

import pytest
from support import saisei
from support.games import write_game
from support.physics import grounded

from saisei import Rect, RemovedError, SaiseiError, Vec
from saisei.kits.physics import Space

STAR = [Vec.polar(144 * number, 9) for number in range(5)]
MISTAKES = [
    (lambda s, b: s.polygon([(0, 0), (9, 0), (3, 3), (0, 9)]), "concave.*space.weld"),
    (lambda s, b: s.polygon(STAR), "crosses itself"),
    (lambda s, b: s.polygon([(0, 0), (1, 1), (2, 2)]), "no area.*three or more"),
    (lambda s, b: s.polygon([(0, 0), (1, 1)]), "no area"),
    (lambda s, b: s.polygon([(1, 1)] * 3), "no area"),
    (lambda s, b: s.polygon([]), "no area"),
    (lambda s, b: s.polygon([(0, 0), (9, 0), (0, 9)] * 2), "more than once"),
    (lambda s, b: s.polygon([Vec.polar(n, 99) for n in range(65)]), "at most 64"),
    (lambda s, b: s.circle((0, 0), 0), "radius is 0. Give a number from 0.01"),
    (lambda s, b: s.circle((0, nan), 5), "center.y is NaN"),
    (lambda s, b: s.circle(3, 5), "center is a Vec"),
    (lambda s, b: s.box(Rect(0, 0, -4, 4)), "width is -4"),
    (lambda s, b: s.capsule((1, 1), (1, 1), 4), "use space.circle"),
    (lambda s, b: s.segment((0, 0), (9, 0), static=False), "Use space.capsule"),
    (lambda s, b: s.circle((0, 0), 5, mass=0), "static=True"),
    (lambda s, b: s.circle((0, 0), 5, density=-1), "density is -1"),
    (lambda s, b: s.circle((0, 0), 5, velocity=(inf, 0)), "velocity.x is inf"),
    (lambda s, b: s.circle((0, 0), 5, frictoin=1), "friction"),
    (lambda s, b: s.circle((0, 0), 5, elasticity=1), "bounce"),
    (lambda s, b: s.circle((0, 0), 5, layer=3), "A layer is a name"),
    (lambda s, b: s.circle((0, 0), 5, ignores=map(str, range(40))), "at most 32 layers"),
    (lambda s, b: s.level("cave.tmx"), "takes Level"),
    (lambda s, b: setattr(b, "position", (nan, 0)), "NaN"),
    (lambda s, b: setattr(b, "friction", -1), "friction is -1"),
    (lambda s, b: setattr(s, "gravity", 0.3), "gravity is a Vec"),
    (lambda s, b: setattr(s.bodies[0], "velocity", (1, 0)), "kinematic=True"),
    (lambda s, b: b.apply_force((1, 1), (nan, 0)), "NaN"),
    (lambda s, b: s.weld(b, b), "two different bodies"),
    (lambda s, b: s.weld(s.bodies[0], None), "Make one of them dynamic"),
    (lambda s, b: s.hinge(b, None, (0, 0), limits=(9, -9)), "lower limit comes first"),
    (lambda s, b: s.spring(b, (0, 0), period=0), "period is 0"),
    (lambda s, b: s.distance(b, (0, 0), anchors=[(0, 0)]), "two points"),
    (lambda s, b: s.weld(b, Space().circle((0, 0), 1)), "another space"),
    (lambda s, b: Space().remove(b), "another space"),
    (lambda s, b: s.ray((0, 0), (nan, 0)), "NaN"),
    (lambda s, b: Space(substeps=0), "substeps is 0"),
]


@pytest.mark.parametrize(("mistake", "message"), MISTAKES)
def test_a_mistake_names_its_fix_and_changes_nothing(mistake, message):
    space = grounded()
    ball = space.circle((0, -50), 5)
    with pytest.raises((ValueError, TypeError, SaiseiError), match=message):
        mistake(space, ball)
    space.step()
    assert len(space.bodies) == 2 and not space.joints
    assert ball.velocity == pytest.approx((0, 0.3))


def test_a_removed_body_says_so():
    space = Space()
    gone, ball = space.circle((0, 0), 5), space.circle((20, 0), 5)
    space.remove(gone)
    for use in (lambda: space.hinge(ball, gone, (0, 0)), lambda: gone.position, gone.wake):
        with pytest.raises(RemovedError, match=r"body\.alive"):
            use()


def test_an_error_is_shown_on_the_games_own_line(tmp_path):
    body = """
    from saisei.kits.physics import Space
    class Main(Scene):
        space: Space = Space()
        def update(self, world):
            self.space.circle((0, 0), -3)
    """
    outcome = saisei("run", write_game(tmp_path, body), "--ticks", 1)
    assert "self.space.circle((0, 0), -3)" in outcome.err and "radius is -3" in outcome.err
    assert "arguments.py" not in outcome.err
