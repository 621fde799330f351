import ctypes
import sys

import pygame
import pytest
from support.walker import walker

from saisei import BadInputError, Direction, Repeat, Vec
from saisei.host.key_names import KEY_NAMES

PAD_A, PAD_RIGHT = pygame.CONTROLLER_BUTTON_A, pygame.CONTROLLER_BUTTON_DPAD_RIGHT


def test_a_tap_shorter_than_a_tick_is_pressed_and_then_released(hosted):
    rig = hosted(walker())
    rig.key("z")
    assert rig.scene.log == ["pressed", "released"]


def test_a_release_and_a_press_within_one_tick_are_both_seen(hosted):
    rig = hosted(walker())
    rig.down("z")
    rig.turn()
    rig.up("z")
    rig.down("z")
    rig.turn(2)
    assert rig.scene.log == ["pressed", "pressed", "released"]
    assert rig.world.input.held("fire")


def test_two_keys_on_one_action_hold_it_until_both_are_up(hosted):
    rig = hosted(walker())
    for step in (lambda: rig.down("z"), lambda: rig.down("space"), lambda: rig.up("z")):
        step()
        rig.turn()
    assert rig.scene.log == ["pressed"]


def test_losing_focus_releases_everything(hosted):
    rig = hosted(walker())
    rig.down("z")
    rig.axis(0, 1)
    rig.turn()
    assert rig.world.input.move == Vec(1, 0)
    rig.post(pygame.WINDOWFOCUSLOST)
    rig.turn()
    assert (rig.scene.log, rig.world.input.move) == (["pressed", "released"], Vec(0, 0))


def test_a_stick_has_a_dead_zone_and_is_never_longer_than_one(hosted):
    rig, lengths = hosted(walker()), []
    for share in (0.1, 0.3, 0.5, 1):
        rig.axis(0, share)
        rig.axis(1, -share)
        rig.turn()
        lengths.append(rig.world.input.move.length)
    assert 0 == lengths[0] < lengths[1] < lengths[2] < 0.99 < lengths[3] <= 1
    assert rig.world.input.move.angle == pytest.approx(-45)


def test_pads_take_free_slots_and_an_unplugged_one_lets_go(hosted):
    second = Direction(left="p2:j", right=("right", "p2:l", "pad:dpad_right"))
    rig = hosted(walker(players=2, actions={"move": second}))
    player = rig.world.input.player
    rig.button(PAD_A, True, pad=7)
    rig.button(PAD_RIGHT, True, pad=9)
    rig.turn()
    assert [(player(n).held("fire"), player(n).move.x) for n in (0, 1)] == [(True, 0), (False, 1)]
    rig.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=7)
    rig.turn()
    assert (player(0).held("fire"), player(1).move.x) == (False, 1)
    rig.button(PAD_A, True, pad=11)
    rig.button(PAD_RIGHT, False, pad=9)
    rig.down("j")
    rig.turn()
    assert [(player(n).held("fire"), player(n).move.x) for n in (0, 1)] == [(True, 0), (False, -1)]


@pytest.mark.parametrize(
    ("repeat", "expected"),
    [
        (Repeat.none(), [0]),
        (Repeat.every(6), [0, 6, 12, 18]),
        (Repeat.after(10, 3), [0, 10, 13, 16, 19]),
        (Repeat.accelerating(5, floor=2), [0, 5, 9, 12, 14, 16, 18]),
    ],
)
@pytest.mark.parametrize("pad", [False, True])
def test_repeat_modes(hosted, repeat, expected, pad):
    rig, fired = hosted(walker()), []
    rig.axis(0, 1) if pad else rig.down("right")
    for tick in range(20):
        rig.turn()
        fired += [tick] * rig.world.input.repeated("move.right", repeat)
    assert fired == expected


def test_pointer_wheel_and_text_reach_the_game_and_the_replay(hosted):
    rig = hosted(walker())
    rig.post(pygame.MOUSEMOTION, pos=(30, 40), rel=(1, 0))
    rig.post(pygame.MOUSEWHEEL, y=-2)
    rig.post(pygame.TEXTINPUT, text="あa")
    rig.down("backspace")
    rig.turn()
    controls, recorded = rig.world.input, rig.playing.timeline.recording.frames[-1]
    for each in (controls, recorded):
        assert (each.pointer, each.wheel, each.text) == ((30, 40), -2, "あa\b")


def test_opening_under_a_resting_mouse_is_not_a_movement(hosted):
    rig = hosted(walker())
    rig.post(pygame.MOUSEMOTION, pos=(30, 40), rel=(0, 0))
    rig.turn()
    assert not rig.world.input.pointer_moved


def test_a_misspelt_binding_is_explained(hosted):
    with pytest.raises(BadInputError, match="Did you mean 'space'"):
        hosted(walker(actions={"jump": "spcae"}))


@pytest.mark.skipif(sys.platform == "win32", reason="finds SDL through pygame's own library")
def test_a_pad_that_sdl_itself_reports_works_hot_plugged_and_in_the_next_game(hosted, monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    sdl, rig = ctypes.CDLL(pygame.base.__file__), hosted(walker())
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    try:
        for _ in range(2):
            for down in (0, 1, 0):
                sdl.SDL_JoystickSetVirtualButton(pad, PAD_A, down)
                rig.turn(2)
            assert rig.scene.log == ["pressed", "released"]
            rig.close()
            rig = hosted(walker())
            assert len(rig.host.devices.pads) == 1
    finally:
        sdl.SDL_JoystickDetachVirtual(index)
    rig.turn()
    assert not rig.host.devices.pads


def test_the_key_names_are_pygames(hosted):
    hosted(walker())
    names = {pygame.key.name(code) for name, code in vars(pygame).items() if name.startswith("K_")}
    assert {name for name in names if len(name) > 1} == KEY_NAMES
