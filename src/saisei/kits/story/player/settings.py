"""The settings screen, with a reader's own settings above the usual ones."""

from bisect import bisect_left

from saisei import Selector, Slider, Toggle, World
from saisei.inner import SettingsScreen, definition_of, services_of
from saisei.kits.story.player import preferences as keys
from saisei.kits.story.player.words import LANGUAGES
from saisei.kits.story.shelf import Source, book_of

_KEYS = {
    "Text speed": keys.TEXT_SPEED,
    "Auto speed": keys.AUTO_SPEED,
    "Skip unread": keys.SKIP_UNREAD,
    "Box opacity": keys.OPACITY,
}
_TEXT_SIZES = (80, 90, 100, 115, 130, 150)


class StorySettings(SettingsScreen):
    source: Source

    def enter(self, world: World) -> None:
        super().enter(world)
        book, store = book_of(definition_of(world), self.source), world.store
        size = bisect_left(_TEXT_SIZES[:-1], store.get(keys.TEXT_SIZE, 100))
        own = [
            Slider(text="Text speed", value=store.get(keys.TEXT_SPEED, keys.USUAL_SPEED), step=0.1),
            Slider(text="Auto speed", value=store.get(keys.AUTO_SPEED, keys.USUAL_SPEED), step=0.1),
            Toggle(text="Skip unread", value=store.get(keys.SKIP_UNREAD, False)),
            Selector(text="Text size", options=[f"{n}%" for n in _TEXT_SIZES], index=size),
            Slider(text="Box opacity", value=store.get(keys.OPACITY, 1), step=0.1),
        ]
        if book.is_voiced:
            own.append(Slider(text="Voice", value=services_of(world).settings.voice))
        if len(codes := list(book.editions)) > 1:
            names = [LANGUAGES.get(each, each.title()) for each in codes]
            index = codes.index(keys.language_of(world, book))
            own.insert(0, Selector(text="Language", options=names, index=index))
        self.lay_out(world, [*own, *self.menu.items])

    def choose(self, world: World, text: str) -> None:
        if text == "Language":
            codes = list(book_of(definition_of(world), self.source).editions)
            world.store[keys.LANGUAGE] = codes[self.menu[text].index]
        elif text == "Text size":
            world.store[keys.TEXT_SIZE] = _TEXT_SIZES[self.menu[text].index]
        elif text == "Voice":
            services_of(world).settings.voice = self.menu[text].value
            services_of(world).apply_settings()
        elif text in _KEYS:
            world.store[_KEYS[text]] = self.menu[text].value
        else:
            super().choose(world, text)
