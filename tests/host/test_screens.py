import random

import pygame
import pytest
from support.walker import Walker, walker

from saisei import Game, Rect, Scene, Theme
from saisei.host.replay_mode import ReplayMode
from saisei.screens import SCREENS
from saisei.screens.keys import rebound
from saisei.sim.requests import Open
from saisei.timeline.playback import Playback
from saisei.timeline.profile import Profile


def test_the_game_waits_beneath_the_pause_screen_and_hears_the_choice(hosted):
    rig = hosted(walker())
    rig.key("escape")
    waiting = rig.playing.session.checksum()
    rig.key("right", "down")
    assert rig.words().split() == ["Paused", "Resume", "Retry", "Save", "Load", "Settings", "Quit"]
    assert rig.playing.session.checksum() == waiting
    rig.key("z")
    assert rig.mode is rig.playing
    assert rig.scene.notices == [("closed", "pause"), ("chosen", "Retry")]
    assert rig.scene.log == []  # the z that chose was the screen's alone


def test_a_held_pause_key_opens_once_and_a_pad_works_the_screen(hosted):
    rig = hosted(walker())
    rig.button(pygame.CONTROLLER_BUTTON_START, True)
    rig.turn(30)
    assert len(rig.host.modes) == 2
    rig.button(pygame.CONTROLLER_BUTTON_DPAD_UP, True)
    rig.turn()
    rig.button(pygame.CONTROLLER_BUTTON_A, True)
    rig.turn(30)
    assert "Unsaved progress" in rig.words()
    rig.button(pygame.CONTROLLER_BUTTON_A, False)
    rig.button(pygame.CONTROLLER_BUTTON_DPAD_DOWN, True)
    rig.turn()
    rig.button(pygame.CONTROLLER_BUTTON_A, True)
    rig.turn(2)
    assert not rig.host.modes


def test_a_save_from_the_menu_has_a_thumbnail_and_resumes_beneath_it(hosted):
    rig = hosted(walker())
    rig.key("right", "escape")
    rig.pick("Save")
    rig.pick("Slot 2")
    assert "Saved in slot 2." in rig.words()
    ((_, x, y),) = (each for each in rig.frame().commands if type(each) is tuple)
    middle = rig.pixels()[round(y), round(x)].tolist()
    assert middle == pytest.approx([0x20, 0x40, 0x30], abs=4)  # each scaling rounds down
    rig.key("escape", "escape", "right", "escape")
    assert rig.scene.position.x == 104
    rig.pick("Load")
    rig.pick("Slot 2")
    assert rig.host.modes == [rig.playing]
    assert rig.world.scenes == (rig.scene,) and rig.scene.position.x == 102


def test_overwriting_takes_a_second_press(hosted):
    rig = hosted(walker())
    rig.playing.save("1")
    rig.key("right", "escape")
    rig.pick("Save")
    rig.key("return")
    assert "overwrite" in rig.words() and rig.profile.slots()[0].header.tick == 1
    rig.key("return")
    assert rig.profile.slots()[0].header.tick == rig.world.tick


def hold(rig, key):
    rig.down(key)
    rig.turn(40)
    rig.up(key)
    rig.turn()


@pytest.mark.parametrize("item", ["Save", "Load"])
def test_a_held_key_acts_on_one_screen_only(hosted, item):
    rig = hosted(walker())
    rig.playing.save("2")
    rig.key("right", "escape", "down", "down", *["down"] * (item == "Load"))
    hold(rig, "return")
    assert rig.mode.name == item.lower() and len(rig.profile.slots()) == 1
    hold(rig, "escape")
    assert rig.mode.name == "pause"
    rig.pick("Resume")
    rig.key("escape")
    hold(rig, "z")
    assert rig.mode is rig.playing and rig.scene.log == []


def test_a_slot_is_deleted_only_after_a_question(hosted):
    rig = hosted(walker())
    for slot in "12":
        rig.playing.save(slot)
    rig.key("escape")
    for text in ("Load", "Delete a save", "Slot 1", "Back"):
        rig.pick(text)
    assert len(rig.profile.slots()) == 2
    rig.pick("Slot 1")
    rig.pick("Delete")
    assert "Slot 1" not in rig.words() and "Slot 2" in rig.words()
    rig.key("escape", "escape")
    assert rig.world.slots == ["2"]


def test_quit_asks_nothing_just_after_a_save(hosted):
    rig = hosted(walker())
    rig.key("escape")
    for text in ("Quit", "Back", "Save", "Slot 1", "Back", "Quit"):
        rig.pick(text)
    assert not rig.host.modes


def test_rewind_can_be_rebound_and_a_key_used_twice_is_pointed_out(hosted):
    rig = hosted(walker())
    rig.world.open("keys")
    rig.turn(60)
    rig.pick("Fire")
    rig.key("p")
    assert "also used for Pause" in rig.words()
    rig.pick("Rewind")
    rig.key("q")
    assert "also used" not in rig.words()
    rig.key("escape")
    rig.turn(60)
    rig.down("q")
    rig.turn(30)
    rig.up("q")
    rig.turn(3)
    assert rig.world.tick < 50


def test_a_damaged_slot_is_listed_but_cannot_be_picked(hosted):
    rig = hosted(walker())
    rig.playing.save("1")
    rig.profile.slot_path("1").write_bytes(b"rubbish")
    rig.key("escape")
    rig.pick("Load")
    rig.pick("Slot 1")
    assert "Damaged" in rig.words()


def test_the_replays_screen_opens_the_viewer(hosted):
    rig = hosted(walker())
    rig.key("f8")
    rig.post(pygame.TEXTINPUT, text="r")
    rig.turn()
    rig.key("return")
    assert isinstance(rig.mode, ReplayMode)
    rig.key("escape", "escape")
    assert rig.mode is rig.playing


def test_settings_and_bindings_are_kept_and_never_recorded(hosted):
    rig = hosted(walker())
    rig.key("escape")
    rig.pick("Settings")
    rig.key("left", "left")
    rig.pick("Controls")
    rig.pick("Fire")
    rig.key("q")
    rig.pick("Fire")
    rig.axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1)
    rig.turn(2)
    rig.pick("Fire")
    rig.key("escape")
    assert "Q, Pad Right Trigger" in rig.words()
    rig.key("escape", "escape", "escape")
    assert rig.mode is rig.playing and not rig.world.store._entries
    rig.close()
    again = hosted(walker())
    again.key("z", "q")
    assert (again.scene.log, again.host.settings.music) == (["pressed", "released"], 0.7)
    again.world.open("keys")
    again.turn()
    again.pick("Reset to defaults")
    assert again.playing.actions.buttons["fire"] == ("z", "space", "pad:a")


def test_rebinding_one_players_keys_leaves_the_others():
    assert rebound(("z", "p2:m", "pad:a"), 1, "k") == ("p2:k", "z", "pad:a")


FIRST_SETTINGS = bytes.fromhex(
    "85a776657273696f6e01a56d75736963cb3fd0000000000000a765666665637473cb3fe0000000000000"
    "aa66756c6c73637265656ec2a862696e64696e677381a46669726591a171"
)


@pytest.mark.parametrize(("data", "music"), [(FIRST_SETTINGS, 0.25), (b"\x81\xa5music\x09", 0.8)])
def test_stored_settings_open_or_give_way_to_the_defaults(hosted, data, music):
    profile = Profile("walker")
    profile.put("@settings", data)
    profile.flush()
    rig = hosted(walker())
    assert rig.host.settings.music == music
    assert ("settings cannot be read" in rig.words()) == (music == 0.8)


class Cheats(Scene):
    def update(self, world):
        world.store["lives"] = 9
        world.pop("cheated")


def test_a_games_own_screen_and_theme(hosted):
    theme = Theme(shade="#ff0000", panel="#0000ff")
    rig = hosted(Game(Walker, name="own", theme=theme, screens={"settings": Cheats}))
    rig.key("escape")
    box = rig.mode.world.scene.menu.box
    assert rig.pixels()[[0, int(box.bottom) - 12], [0, int(box.x) + 12]].tolist() == [
        [255, 0, 0],
        [0, 0, 255],
    ]
    rig.pick("Settings")
    rig.key("escape")
    assert rig.world.store["lives"] == 9


@pytest.mark.parametrize("size", [(160, 120), (320, 240), (480, 800), (1280, 720)])
def test_every_screen_fits_the_canvas(hosted, size):
    rig = hosted(walker(size=size))
    for name in SCREENS:
        rig.world.open(name)
        rig.turn(2)
        page = rig.mode.world.scene
        box, inside = page.menu.box, Rect(0, page.row, size[0], size[1] - page.row)
        assert inside.contains(box[:2]) and inside.contains((box.right, box.bottom))
        rig.key("escape")


def test_random_use_of_the_screens_leaves_a_replay_that_verifies(hosted):
    rig, dice, seen = hosted(walker(size=(320, 240))), random.Random(4), set()
    rig.host.quit = lambda: None
    rig.host.window.present = lambda frame: None
    for _ in range(400):
        if dice.random() < 0.25:
            rig.click((dice.uniform(60, 260), dice.uniform(20, 220)))
        else:
            rig.key(
                dice.choice(["up", "down", "down", "left", "return", "return", "escape", "tab"])
            )
        seen.add(getattr(rig.mode, "name", "game"))
        if rig.mode is rig.playing and dice.random() < 0.3:
            rig.playing.carry_out(Open(dice.choice(sorted({*SCREENS} - seen or SCREENS))))
    assert seen == {"game", *SCREENS}
    rig.playing.keep_replay("all")
    assert Playback(rig.profile.replay_path("all"), rig.host.definition).verify() is None
