"""Layouts, input methods, prompts, and keys that are down when a scene opens."""

import pygame
import pytest
from support.walker import walker

from saisei import Game, NameEntry, Scene, Vec

LAYOUTS = {  # what the keys at US W, A, Z, Q and ; type
    "US": "wazq;",
    "Russian": "цфяйж",
    "German": "wayqö",
    "French": "zqwam",
}


def down(rig, layout, position):
    """Press the key at this place, and return the actions that are then held."""
    rig.host.devices.keyboard.layout.update(zip("wazq;", LAYOUTS[layout], strict=True))
    letter = LAYOUTS[layout]["wazq;".index(position)]
    scancode = getattr(pygame, f"KSCAN_{position.upper()}", pygame.KSCAN_SEMICOLON)
    rig.post(pygame.KEYDOWN, key=ord(letter), scancode=scancode, mod=0)
    rig.turn()
    held = {name for name in rig.host.definition.actions.buttons if rig.world.input.held(name)}
    rig.post(pygame.KEYUP, key=ord(letter), scancode=scancode, mod=0)
    rig.turn(2)
    return held


@pytest.mark.parametrize("layout", LAYOUTS)
def test_movement_goes_by_position_and_no_letter_is_out_of_reach(hosted, layout):
    rig = hosted(walker(actions={"quaff": "q", "odd": "Ö"}))
    assert [down(rig, layout, each) for each in "waq"] == [{"move.up"}, {"move.left"}, {"quaff"}]
    assert down(rig, layout, ";") == ({"odd"} if layout == "German" else set())
    if layout != "German":
        assert down(rig, layout, "z") == {"fire", "confirm"}


@pytest.mark.parametrize(("layout", "label"), [("Russian", "Q"), ("French", "A")])
def test_a_key_can_be_rebound_on_any_layout(hosted, layout, label):
    rig = hosted(walker())
    rig.world.open("keys")
    rig.turn()
    rig.pick("Fire")
    down(rig, layout, "q")
    assert rig.mode.world.scene.menu["Fire"].detail == f"{label}, Pad A"
    rig.key("escape")
    assert down(rig, layout, "q") == {"fire"}


class Prompting(Scene):
    def draw(self, canvas):
        canvas.text(" ".join(map(canvas.key_name, ("fire", "move", "rewind"))), (0, 0))


def test_a_prompt_names_the_binding_that_the_player_has_now(hosted):
    def shown():
        rig.turn()
        return rig.host._shown.commands[-1].text

    rig = hosted(Game(Prompting, name="prompting"))
    assert shown() == "Z Arrows Tab"
    down(rig, "French", "q")
    rig.host.devices.bind(rig.playing.actions)
    assert shown() == "W Arrows Tab"
    rig.host.settings.bindings["fire"] = ("left ctrl", "pad:x")
    assert shown() == "Left Ctrl Arrows Tab"
    rig.button(pygame.CONTROLLER_BUTTON_A, True)
    rig.turn()
    assert shown() == "Pad X D-pad Pad Left Shoulder"


class Naming(Scene):
    name: NameEntry = NameEntry()

    def update(self, world):
        if self.name.submitted(world):
            world.pop()


class Lobby(Scene):
    def update(self, world):
        if world.input.pressed("fire"):
            world.push(Naming())


def test_an_input_method_is_on_only_while_text_is_read_and_shows_its_work(hosted):
    from saisei.host.desktop import sdl

    rig, is_on = hosted(Game(Lobby, name="lobby")), sdl.function("SDL_IsTextInputActive")
    rig.turn(70)  # past a checkpoint, which reads every field
    assert not is_on()
    rig.key("z")
    rig.post(pygame.TEXTEDITING, text="さくら", start=3, length=0)
    rig.turn()
    assert is_on() and rig.host._shown.commands[-1].text == "さくら"
    rig.post(pygame.TEXTINPUT, text="桜")
    rig.turn()
    assert (rig.scene.name.value, rig.host.devices.composing) == ("桜", "")
    rig.key("return")
    assert type(rig.scene) is Lobby and not is_on()


def test_what_is_held_when_a_scene_opens_presses_nothing_but_still_steers(hosted):
    rig = hosted(Game(Lobby, name="lobby"))
    rig.down("right")
    rig.down("z")
    rig.turn(60)
    controls = rig.world.input
    assert (rig.scene.name.index, controls.held("fire"), controls.move) == (0, False, Vec(1, 0))
    rig.up("right")
    rig.key("right")
    assert rig.scene.name.index == 1


def test_rumble_reaches_the_players_pad_unless_they_turned_it_off(hosted):
    class Pad(list):
        def rumble(self, *given):
            self.append(given)

    rig, first, second = hosted(walker(players=2)), Pad(), Pad()
    rig.host.devices.pads = {1: (0, first), 2: (1, second)}
    for rig.host.settings.rumble in (True, False):
        rig.world.rumble(0.5, 30, player=1)
        rig.turn()
    assert (first, second) == ([], [(0.5, 0.5, 500)])
