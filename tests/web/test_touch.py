import pytest

from saisei import Direction, Game, SaiseiError, Scene
from saisei.game import HOST_KEYS
from saisei.host.web.touch import controls_for
from saisei.sim.definition import definition_of


def controls(**options):
    game = definition_of(Game(Scene, name="touched", **options))
    found = controls_for(game.actions, HOST_KEYS, game.touch)
    return [(each.action, each.sources[0], each.place) for each in found]


def test_the_usual_controls_have_one_button_for_actions_that_share_a_source():
    actions = {"bomb": ("x", "pad:b"), "aim": Direction(*"jlik"), "other": "p2:q"}
    assert controls(actions=actions) == [
        ("move", "pad:dpad_left", "left"),
        ("aim", "j", "right"),
        ("fire", "pad:a", "right"),
        ("bomb", "pad:b", "right"),
        ("pause", "pad:start", "top"),
        ("rewind", "pad:left_shoulder", "top"),
    ]


def test_a_game_arranges_its_controls_or_has_none():
    assert controls(touch={"fire": (0.5, 1), "save": (0, 0)}) == [
        ("fire", "pad:a", (0.5, 1)),
        ("save", "f5", (0, 0)),
    ]
    assert controls(touch=False) == []


@pytest.mark.parametrize(
    ("touch", "words"), [({"fier": (0, 0)}, "'fire'"), ({"fire": (600, 400)}, "from 0 to 1")]
)
def test_a_wrong_control_is_refused(touch, words):
    with pytest.raises(SaiseiError, match=words):
        controls(touch=touch)
