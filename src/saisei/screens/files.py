"""The save, load and replays screens: lists of cards with thumbnails."""

from saisei.screens.page import BACK, Page, Question, worded
from saisei.screens.services import Card, services_of
from saisei.sim.numbers.geometry import Rect
from saisei.sim.widgets.base import Pen
from saisei.sim.widgets.simple import Button
from saisei.sim.world import World
from saisei.state.scripts.program import Script, script

NUMBERED_SLOTS = 9
_EMPTY = "Empty"
_DELETE = "Delete a save"


class CardRow(Button):
    card: Card

    def _paint(self, pen: Pen, box: Rect, lit: bool) -> None:
        inner = box.grown(-round(box.height * 0.09))
        frame = inner._replace(width=round(inner.height * 1.5))
        pen.canvas.rect(frame, pen.theme.shade, z=pen.z)
        if picture := self.card.picture:
            scale = min(frame.width / picture.width, frame.height / picture.height)
            pen.canvas.image(picture, frame.center, scale=scale, z=pen.z)
        left, y = frame.right + box.height * 0.2, box.center.y
        ink, tall = self._ink(pen, lit), box.height
        pen.text(self.text, (left, y - tall * 0.17), ink, max(tall * 0.45, 13), "left")
        pen.text(
            self.card.detail, (left, y + tall * 0.2), pen.theme.dim, max(tall * 0.32, 12), "left"
        )


class _Files(Page):
    width = 11
    item_height = 1.75

    def show(self, world: World, cards: list[Card], *more: str, all_enabled: bool = False) -> None:
        rows = [
            CardRow(text=_title(world, each.name), card=each, enabled=all_enabled or each.readable)
            for each in cards
        ]
        self.lay_out(world, [*rows, *more, BACK])
        self.help = "" if cards else "There is nothing here yet."

    @property
    def card(self) -> Card:
        row: CardRow = self.menu.items[self.menu.index]
        return row.card


def _title(world: World, name: str) -> str:
    known = {"auto": "Autosave", "quick": "Quick save", "last": "Last run"}
    return known.get(name) or (worded(world, "Slot {}", name) if len(name) == 1 else name[:28])


class _Deleting(_Files):
    transparent = False
    title: str = _DELETE

    def enter(self, world: World) -> None:
        self.show(world, services_of(world).slots(), all_enabled=True)

    def choose(self, world: World, text: str) -> None:
        world.start(self.delete(world, self.card.name, text))

    @script
    def delete(self, world: World, slot: str, title: str) -> Script:
        question = Question(title=title, help="This cannot be undone.", verb="Delete")
        is_sure = yield from world.call(question)
        if is_sure:
            services_of(world).delete_slot(slot)
            world.pop()


class _Slots(_Files):
    def show_slots(self, world: World, cards: list[Card], *, all_enabled: bool = False) -> None:
        more = [_DELETE] if services_of(world).slots() else []
        self.show(world, cards, *more, all_enabled=all_enabled)

    @script
    def delete_one(self, world: World) -> Script:
        yield from world.call(_Deleting())
        self.menu.index = 0
        self.enter(world)


class SaveScreen(_Slots):
    title: str = "Save"
    doomed: str = ""  # the slot that one more press overwrites

    def enter(self, world: World) -> None:
        found = {each.name: each for each in services_of(world).slots()}
        names = map(str, range(1, NUMBERED_SLOTS + 1))
        self.show_slots(world, [found.get(n, Card(n, _EMPTY)) for n in names], all_enabled=True)

    def update(self, world: World) -> None:
        before = self.menu.index
        for news, slot in world.notices:
            self.enter(world)
            outcome = "Saved in slot {}." if news == "saved" else "It could not be saved."
            self.help = worded(world, outcome, slot)
        super().update(world)
        if self.menu.index != before and self.doomed != str(self.menu.index + 1):
            self.doomed = self.help = ""

    def choose(self, world: World, text: str) -> None:
        if text == _DELETE:
            world.start(self.delete_one(world))
        elif self.card.detail == _EMPTY or self.doomed == self.card.name:
            self.doomed = ""
            world.save(self.card.name)
        else:
            self.doomed = self.card.name
            self.help = worded(world, "Pick it again to overwrite slot {}.", self.card.name)


class LoadScreen(_Slots):
    title: str = "Load"

    def enter(self, world: World) -> None:
        self.show_slots(world, services_of(world).slots())

    def choose(self, world: World, text: str) -> None:
        if text == _DELETE:
            world.start(self.delete_one(world))
        else:
            world.load(self.card.name)


class ReplaysScreen(_Files):
    title: str = "Replays"

    def enter(self, world: World) -> None:
        self.show(world, services_of(world).replays())

    def choose(self, world: World, text: str) -> None:
        world.watch_replay(self.card.name)
