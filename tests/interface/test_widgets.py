import pytest

from saisei import (
    Button,
    Game,
    Menu,
    NameEntry,
    Rect,
    Scene,
    Selector,
    Slider,
    Theme,
    Toggle,
    press,
)
from saisei.sim.requests import PlaySound
from saisei.sim.stepping import draw


class Panel(Scene):
    widgets: list
    news: list = []

    def update(self, world):
        for widget in self.widgets:
            names = ("chosen", "clicked", "changed", "submitted")
            if answer := getattr(widget, next(n for n in names if hasattr(widget, n)))(world):
                self.news.append(widget.text if answer is True else answer)

    def draw(self, canvas):
        for widget in self.widgets:
            widget.draw(canvas)


def start(*widgets, **options):
    session = Game(lambda: Panel(widgets=[*widgets]), name="panel", **options).start()
    session.step()
    return session


def tap(session, *actions, **more):
    for action in actions:
        session.step(press(action, **more))
        session.step()
    return session.world.scene.news


def options_menu():
    items = [
        "Start",
        Button(text="Continue", enabled=False),
        Slider(text="Music", value=0.5, step=0.25),
        Toggle(text="Shake"),
        Selector(text="Level", options=["Easy", "Hard"]),
    ]
    return Menu(items=items, box=Rect(100, 100, 300, 208))


def test_keys_work_every_kind_of_item_and_skip_a_disabled_one():
    session = start(menu := options_menu())
    keys = ("confirm", "move.down", "move.right", "move.down", "confirm", "move.down", "move.left")
    assert tap(session, *keys) == ["Start", "Music", "Shake", "Level"]
    assert [menu[name].value for name in ("Music", "Shake", "Level")] == [0.75, True, "Hard"]
    assert tap(session, "move.down", "confirm")[-1] == "Start"


def test_the_mouse_works_every_kind_of_item():
    session = start(menu := options_menu())
    for index in (0, 1, 3):
        tap(session, "click", pointer=menu.row_box(index).center)
    assert tap(session, "click", pointer=(5, 5)) == ["Start", "Shake"]
    session.step(press("click", pointer=menu.row_box(2).center + (5, 0)))
    assert menu["Music"].value == 0
    session.step(press("click", pointer=(600, 400)))
    assert menu["Music"].value == 1


def test_a_held_key_repeats_scrolls_and_stops_at_the_end():
    session = start(menu := Menu(items=list("abcdefgh"), rows=3, box=Rect(0, 0, 200, 98)))
    session.step(press("move.down"), ticks=18)
    assert menu.index == 1
    session.step(press("move.down"), ticks=100)
    assert menu.index == 7
    assert menu.box.contains(menu.row_box(7).center)
    session.step(press(wheel=5, pointer=menu.row_box(5).center))
    assert tap(session, "click") == ["a"]


def test_the_cursor_glides_and_then_the_picture_is_still():
    session = start(Menu(items=["a", "b"], box=Rect(0, 0, 200, 80)))
    session.step(press("move.down"))
    pictures = []
    for _ in range(15):
        pictures.append(draw(session.world))
        session.step()
    assert pictures[0] != pictures[1] != pictures[2]
    assert pictures[-2] == pictures[-1]


def test_arrows_move_between_loose_widgets_and_one_press_reaches_one():
    places = {"a": (0, 0), "b": (200, 0), "c": (200, 100)}
    session = start(*(Button(text=name, box=(*at, 100, 40)) for name, at in places.items()))
    keys = ("confirm", "move.right", "confirm", "move.down", "confirm", "move.up", "move.left")
    assert tap(session, *keys, "confirm") == ["a", "b", "c", "a"]


def test_a_name_is_typed_or_picked():
    session = start(entry := NameEntry(longest=4))
    session.step(press("confirm", "move.left", text="za\b{é"))  # z and a are bound to actions too
    session.step()
    assert (tap(session, "confirm"), entry.value) == (["Name"], "z{é")
    session = start(entry := NameEntry(longest=2))
    assert not tap(session, "move.left", "confirm", "move.right")
    tap(session, "confirm", "cancel", "move.down", "confirm", "move.right", "confirm")
    assert (tap(session, "confirm"), entry.value) == (["Name"], "KL")


def test_widgets_save_and_draw(tmp_path):
    session = start(options_menu(), NameEntry(box=Rect(100, 320, 300, 150)))
    tap(session, "move.down", "move.right")
    session.save(tmp_path / "a.save")
    before = session.checksum(), draw(session.world)
    session.load(tmp_path / "a.save")
    assert (session.checksum(), draw(session.world)) == before
    assert tap(session, "move.right") == ["Music", "Music"]


def test_a_theme_changes_looks_and_sounds_but_not_the_state():
    plain = start(options_menu())
    red = start(options_menu(), theme=Theme(accent="red", size=9, move_sound=None))
    assert [type(each) for each in plain.step(press("move.down"))] == [PlaySound]
    assert red.step(press("move.down")) == []
    assert plain.checksum() == red.checksum()
    assert draw(plain.world) != draw(red.world)


def test_an_empty_menu_is_harmless_and_a_wrong_name_is_explained():
    session = start(menu := Menu(items=[]))
    assert not tap(session, "move.down", "confirm", "click")
    draw(session.world)
    menu.items = ["Music"]
    with pytest.raises(KeyError, match="Did you mean 'Music'"):
        menu["music"]
