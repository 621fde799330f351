"""Runs a screen in a world of its own, over the waiting game's picture."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Protocol

from saisei.errors import BadInputError
from saisei.host.cards import card_of
from saisei.host.loop import Host, Keys, Mode
from saisei.plugins import Entry, loading
from saisei.screens.pause import ONLINE, PAUSE_SECTIONS, PLAYERS
from saisei.screens.services import Backdrop, Card, OnlineServices, Settings
from saisei.sim import requests, stepping
from saisei.sim.definition import definition_of, redefine
from saisei.sim.input.actions import Actions, InputFrame, split_binding
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.widgets.theme import Theme
from saisei.sim.world import Scene, World
from saisei.timeline.profile import Profile

# These always work in a screen, so no binding can lock a player out of the one that undoes it.
_SURE = {
    **{f"move.{side}": (side, f"pad:dpad_{side}") for side in ("left", "right", "up", "down")},
    "confirm": ("return", "pad:a"),
    "cancel": ("escape", "pad:b"),
    "click": ("mouse:left",),
}


class WaitingGame(Mode, Protocol):
    """Live play, as the screens over it see it."""

    host: Host
    profile: Profile
    notices: list[tuple[str, str]]
    is_saved: bool
    is_match: bool  # which does not wait, but goes on beneath the screen

    @property
    def online(self) -> OnlineServices: ...
    def delete(self, slot: str) -> None: ...
    def carry_out(self, request: requests.Request, /) -> None: ...
    def flush_now_and_then(self) -> None: ...
    def store_changes(self, world: World) -> tuple[tuple[str, bytes], ...]: ...


def screen_actions(actions: Actions) -> Actions:
    """Return a game's actions, with the keys that always work a screen."""
    sure = {key for keys in _SURE.values() for key in keys} | {"enter", "esc"}
    buttons = dict(actions.buttons)
    for name in (*_SURE, "pause"):
        own = (each for each in buttons.get(name, ()) if split_binding(each)[1] not in sure)
        buttons[name] = (*_SURE.get(name, ()), *own)
    return actions._replace(buttons=buttons)


class ScreenMode:
    """A mode of the host, and its screens' services. What its world asks for is done to the game.

    If it comes from a `plugin` that the game does not name, it may pass nothing to the game.
    """

    timed = False

    def __init__(
        self,
        playing: WaitingGame,
        name: str,
        screen: Callable[[], Scene],
        choices: tuple[str, ...] = (),
        *,
        opener: "ScreenMode | None" = None,
        plugin: str | None = None,
    ) -> None:
        self.playing = playing
        self.host = playing.host
        self.name = name
        self.choices = choices
        self.opener = opener
        self.plugin = plugin
        self.guest = plugin not in (None, *self.host.definition.plugins)
        self.notices: list[tuple[str, str]] = []
        self._picture: DrawList = (
            opener._picture if opener else stepping.draw(playing.world).copied()
        )
        self._backdrop = Backdrop(services=self, screen=screen)
        game = self.host.definition
        definition = replace(
            game,
            first_scene=lambda: self._backdrop,
            actions=self.actions,
            timer=False,
            theme=_fitted(game.theme, min(game.size)),
            translations=game.words(opener.world if opener else playing.world),
        )
        store = (*playing.profile.visible_store().items(),)
        self.world: World = stepping.new_world(definition, 0, store)

    @property
    def actions(self) -> Actions:
        return screen_actions(self.playing.actions)

    @property
    def audible(self) -> list[World]:
        return [*(self.opener or self.playing).audible, self.world]

    def tick(self, frame: InputFrame, keys: Keys) -> None:
        playing, game = self.playing, self.playing.world
        playing.flush_now_and_then()
        if self.notices:
            changes = playing.store_changes(self.world)
            frame = frame._replace(notices=tuple(self.notices), store=changes)
            self.notices.clear()
        output: list[requests.Request] = []
        scenes = self.world.scenes
        with self._closing_if_broken():
            output = stepping.step(self.world, frame)
        self.host.hush_if_opened(scenes, self.world)
        # Asked afresh, since a screen can change the language.
        own, words = definition_of(self.world), self.host.definition.words(self.world)
        if words != own.translations:
            redefine(self.world, replace(own, translations=words))
        self.host.speaker.play(output)
        for request in output:
            if isinstance(request, requests.Open):
                self._open(request.screen, request.choices)
            elif not (self.guest and isinstance(request, requests.WriteStore)):
                playing.carry_out(request)
                if playing.notices and not isinstance(request, _UNANSWERED):
                    self.notices.append(playing.notices[-1])
        if playing.world is not game:  # it was loaded or rewound
            self.close(everything=True)
        elif self._backdrop.finished:
            self.close(everything=False)

    def draw(self) -> DrawList:
        if self.playing.is_match:
            self._picture = self.playing.draw()
        with self._closing_if_broken():
            return self._picture.beneath(stepping.draw(self.world))
        return self._picture

    @contextmanager
    def _closing_if_broken(self) -> Iterator[None]:
        """A fault in a plugin's screen must not cost the player their game."""
        try:
            yield
        except Exception as error:
            if self.plugin is None:
                raise
            self._report(self.plugin, error)
            self.close(everything=False)

    def _report(self, plugin: str, error: Exception) -> None:
        self.host.warn(f"The plugin {plugin!r} is broken. {type(error).__name__}: {error}")

    def _open(self, name: str, choices: tuple[str, ...]) -> None:
        screen = self.host.definition.screens[name]
        made = ScreenMode(self.playing, name, screen, choices, opener=self, plugin=self.plugin)
        self.host.push(made)

    def close(self, *, everything: bool) -> None:
        """Close this screen, or also those that opened it."""
        if self in self.host.modes:
            del self.host.modes[self.host.modes.index(self) :]
        notices = (self.opener or self.playing).notices
        notices.append(("closed", self.name))
        if isinstance(self._backdrop.result, str) and not self.guest:
            notices.append(("chosen", self._backdrop.result))
        if everything and self.opener:
            self.opener.close(everything=True)

    @property
    def settings(self) -> Settings:
        return self.host.settings

    @property
    def bindings(self) -> dict[str, tuple[str, ...]]:
        return self.playing.actions.buttons

    @property
    def struck(self) -> str:
        return self.host.devices.struck

    @property
    def is_saved(self) -> bool:
        return self.playing.is_saved

    @property
    def has_pad(self) -> bool:
        return bool(self.host.devices.pads)

    @property
    def online(self) -> OnlineServices:
        return self.playing.online

    def label(self, binding: str) -> str:
        return self.host.devices.label(binding)

    def delete_slot(self, name: str) -> None:
        self.playing.delete(name)

    def apply_settings(self) -> None:
        self.host.apply_settings()

    def slots(self) -> list[Card]:
        return [*map(card_of, self.playing.profile.slots())]

    def replays(self) -> list[Card]:
        return [*map(card_of, self.playing.profile.replays())]

    @cached_property
    def _items(self) -> dict[str, Entry | None]:
        try:
            return {each.name: each for each in loading.installed("menu", PAUSE_SECTIONS)}
        except BadInputError as error:
            self.host.warn(str(error))
            return dict.fromkeys(name for names in PAUSE_SECTIONS.values() for name in names)

    def pause_items(self) -> list[str]:
        items = [each for each in self._items if not (self.playing.is_match and each == "Load")]
        if self.host.definition.is_for_matches:
            place = items.index("Quit") if "Quit" in items else len(items)
            items.insert(place, PLAYERS if self.playing.is_match else ONLINE)
        return items

    def open_item(self, text: str) -> None:
        entry = self._items[text]
        assert entry and entry.factory
        try:
            made = ScreenMode(self.playing, text, entry.factory, opener=self, plugin=entry.plugin)
        except Exception as error:
            return self._report(entry.plugin, error)
        self.host.push(made)


_UNANSWERED = requests.PlaySound | requests.WriteStore | requests.Quit | requests.Rumble


def _fitted(theme: Theme, side: int) -> Theme:
    """Scale a theme to a canvas that is much larger or smaller than usual."""
    size = min(theme.size * max(1, side / 540), max(9, side / 16))
    return replace(theme, size=size, corner=min(theme.corner, side / 45))
