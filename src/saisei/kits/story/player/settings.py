"""The settings screen, with a reader's own settings above the usual ones."""

from saisei import Selector, Slider, Toggle, World
from saisei.inner import SettingsScreen, definition_of
from saisei.kits.story.player import preferences as keys
from saisei.kits.story.player.words import LANGUAGES
from saisei.kits.story.shelf import Source, book_of

_KEYS = {
    "Text speed": keys.TEXT_SPEED,
    "Auto speed": keys.AUTO_SPEED,
    "Skip unread": keys.SKIP_UNREAD,
}


class StorySettings(SettingsScreen):
    source: Source

    def enter(self, world: World) -> None:
        super().enter(world)
        book, store = book_of(definition_of(world), self.source), world.store
        own = [
            Slider(text="Text speed", value=store.get(keys.TEXT_SPEED, keys.USUAL_SPEED), step=0.1),
            Slider(text="Auto speed", value=store.get(keys.AUTO_SPEED, keys.USUAL_SPEED), step=0.1),
            Toggle(text="Skip unread", value=store.get(keys.SKIP_UNREAD, False)),
        ]
        if len(codes := list(book.editions)) > 1:
            names = [LANGUAGES.get(each, each.title()) for each in codes]
            index = codes.index(keys.language_of(world, book))
            own.insert(0, Selector(text="Language", options=names, index=index))
        self.lay_out(world, [*own, *self.menu.items])

    def choose(self, world: World, text: str) -> None:
        if text == "Language":
            codes = list(book_of(definition_of(world), self.source).editions)
            world.store[keys.LANGUAGE] = codes[self.menu[text].index]
        elif text in _KEYS:
            world.store[_KEYS[text]] = self.menu[text].value
        else:
            super().choose(world, text)
