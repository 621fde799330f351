"""The screen on which players host a match, join one, and see who is there."""

import textwrap
from typing import Any

from saisei.screens.page import BACK, Page, worded
from saisei.screens.services import Attendee, Lobby, services_of
from saisei.sim.definition import definition_of
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.colors import Color
from saisei.sim.widgets.base import Pen
from saisei.sim.widgets.entry import NameEntry
from saisei.sim.widgets.menu import Menu
from saisei.sim.widgets.simple import Button
from saisei.sim.world import World
from saisei.state.scripts.program import Script, script

_AT_RELAY, _HERE, _JOIN, _WATCH = "Host a room", "Host on this computer", "Join", "Watch"
_NAME, _RELAY, _START, _LEAVE = "Your name", "Relay", "Start", "Leave"
_NETWORK, _THIS_COMPUTER = "Others on my network", "Only this computer"
_ADDRESS_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:/-"
_LONGEST_NAME, _LONGEST_ADDRESS, _COLUMNS = 16, 100, 40


class ReadOnlyRow(Button):
    """A row that is only read."""

    enabled: bool = False

    def _ink(self, pen: Pen, lit: bool) -> Color:
        return pen.theme.text


class OnlineScreen(Page):
    """It shows the room while there is one, and otherwise the ways into one."""

    width = 13
    is_in_room: bool = False
    address: str = ""  # the last that was tried, so that a slip is easy to mend

    def enter(self, world: World) -> None:
        online = services_of(world).online
        self._refresh(world)
        if online.invitation:
            self.address, online.invitation = online.invitation, ""
            world.start(self.join(world, _JOIN))

    def update(self, world: World) -> None:
        online = services_of(world).online
        if online.trouble:
            trouble, online.trouble = online.trouble, ""
            self._refresh(world)
            return world.push(MessagePage(text=trouble))
        lobby = self._refresh(world)
        if lobby and not lobby.is_playing and world.input.pressed("cancel"):
            online.leave()
        elif lobby and not lobby.is_playing:  # which no other key may close
            if chosen := self.menu.chosen(world):
                self.choose(world, chosen)
        else:
            super().update(world)

    def _refresh(self, world: World) -> Lobby | None:
        lobby, before = services_of(world).online.lobby, len(self.menu.items)
        items = self._room(world, lobby) if lobby else self._ways_in(world)
        if self.is_in_room != bool(lobby):
            self.is_in_room = bool(lobby)
            self.menu = Menu(items=items, index=len(items) - 2 if lobby else 0)
        elif lobby:
            self.menu.index = max(self.menu.index + len(items) - before, 0)
        self.lay_out(world, items)
        return lobby

    def _ways_in(self, world: World) -> list[Any]:
        services = services_of(world)
        self.title, self.help = "Play online", ""
        name = Button(text=_NAME, detail=services.settings.name or "None")
        relay = Button(text=_RELAY, detail=_end_of(services.online.relay) or "None")
        here = [_HERE] if services.online.can_serve else []
        return [_AT_RELAY, *here, _JOIN, _WATCH, name, relay, BACK]

    def _room(self, world: World, lobby: Lobby) -> list[Any]:
        self.title = worded(world, "Room {}", lobby.code) if lobby.code else "Play online"
        rows: list[Any] = [ReadOnlyRow(text="Address", detail=_end_of(lobby.address))]
        rows += (_row_of(world, each) for each in lobby.members)
        if lobby.is_playing:
            self.help = "The match goes on meanwhile."
            return [*rows, BACK, _LEAVE]
        if not lobby.members:
            self.help = "Connecting…"
        elif lobby.is_host:
            self.help = "The match starts when the room is full."
        else:
            self.help = "Waiting for the host."
        # The cursor rests here, so that a second press of confirm does not leave the room.
        return [*rows, Button(text=_START if lobby.can_start else "Waiting…"), _LEAVE]

    def choose(self, world: World, text: str) -> None:
        online = services_of(world).online
        if text == _START:
            online.start()
        elif text == _LEAVE:
            online.leave()
        elif text in (_JOIN, _WATCH):
            world.start(self.join(world, text))
        elif text == _AT_RELAY:
            world.start(self.host_at_relay(world))
        elif text == _HERE:
            world.start(self.host_here(world))
        elif text == _NAME:
            world.start(self.ask_name(world))
        elif text == _RELAY:
            world.start(self.ask_relay(world))

    @script
    def join(self, world: World, verb: str) -> Script:
        advice = "Type the room's code, or its whole address."
        asking = TypingPage(title=verb, help=advice, value=self.address)
        address = yield from world.call(asking)
        if address:
            self.address = address
            services_of(world).online.join(address, watches=verb == _WATCH)

    @script
    def host_at_relay(self, world: World) -> Script:
        if not services_of(world).online.relay:
            yield from self.ask_relay(world)
        if services_of(world).online.relay:
            services_of(world).online.host_at_relay()

    @script
    def host_here(self, world: World) -> Script:
        reach = yield from world.call(ReachPage())
        if reach:
            services_of(world).online.host_here(for_others=reach == _NETWORK)

    @script
    def ask_name(self, world: World) -> Script:
        asking = TypingPage(
            title=_NAME, value=services_of(world).settings.name, longest=_LONGEST_NAME
        )
        name = yield from world.call(asking)
        if name:
            services_of(world).settings.name = name
            services_of(world).apply_settings()

    @script
    def ask_relay(self, world: World) -> Script:
        advice = "Type its address, as HOST:PORT."
        asking = TypingPage(title=_RELAY, help=advice, value=services_of(world).online.relay)
        relay = yield from world.call(asking)
        if relay:
            services_of(world).settings.relay = relay
            services_of(world).apply_settings()


class ReachPage(Page):
    transparent = False
    width = 11
    title: str = "Who may join?"
    help: str = "They will need the room's code."

    def enter(self, world: World) -> None:
        # The cursor starts on the answer that opens no port to others.
        self.lay_out(world, [_THIS_COMPUTER, _NETWORK, BACK])

    def choose(self, world: World, text: str) -> None:
        world.pop(text)


class TypingPage(Page):
    """Pops what was typed or picked, or None."""

    transparent = False
    width = 13
    value: str = ""
    longest: int = _LONGEST_ADDRESS
    entry: NameEntry = NameEntry(text="", letters=_ADDRESS_LETTERS, columns=11)

    def enter(self, world: World) -> None:
        self.lay_out(world, [""] * 6)
        entry, self.menu.items = self.entry, []
        entry.box, entry.value, entry.longest = self.menu.box, self.value, self.longest
        entry.index = len(entry.letters) + 1 if self.value else 0

    def update(self, world: World) -> None:
        controls = world.input
        # Esc is both actions. Either alone may be a letter, and a pad's cancel erases first.
        is_empty = not (self.entry.value or controls.text)
        if controls.pressed("cancel") and (controls.pressed("pause") or is_empty):
            world.pop()
        elif self.entry.submitted(world):
            world.pop(self.entry.value)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.entry.draw(canvas)


class MessagePage(Page):
    transparent = False
    width = 13
    item_height = 0.8
    title: str = "Play online"
    text: str

    def enter(self, world: World) -> None:
        lines = textwrap.wrap(definition_of(world).translated(self.text), _COLUMNS)
        self.lay_out(world, [*(ReadOnlyRow(text=each) for each in lines[:9]), BACK])


def _row_of(world: World, member: Attendee) -> ReadOnlyRow:
    role = "watching" if member.seat is None else f"P{member.seat + 1}"
    state = "joining…" if member.ping is None else f"{member.ping} ms"
    name = worded(world, "{} (you)", member.name) if member.is_own else member.name
    translated = definition_of(world).translated
    return ReadOnlyRow(text=name, detail=f"{translated(role)}    {translated(state)}")


def _end_of(address: str) -> str:
    return address if len(address) <= _COLUMNS else f"…{address[1 - _COLUMNS :]}"
