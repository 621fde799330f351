"""The scene in which a story is read: its keys, its bar of buttons and its picture."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from saisei import Canvas, Rect, Scene, World, effect
from saisei.inner import definition_of, draw_change, end_layer, theme_of
from saisei.kits.story.book import Book
from saisei.kits.story.player import preferences
from saisei.kits.story.player.backlog import Backlog, asked
from saisei.kits.story.player.layout import BAR, Layout, ems, game_canvas
from saisei.kits.story.player.message import Message, wants_next
from saisei.kits.story.player.message_drawing import draw_message, faded_outline
from saisei.kits.story.player.motion import during
from saisei.kits.story.player.speech import Speech
from saisei.kits.story.player.telling import Telling
from saisei.kits.story.player.words import words_in
from saisei.kits.story.shelf import book_of

_KEYS = {"rollback": "Back", "backlog": "Log", "auto": "Auto", "keep_skipping": "Skip"}
_SKIP_TICKS, _CLOSING_TICKS = 2, 45
_BREATH = 45  # ticks that auto mode leaves at a pause, and after a voiced line is written out


class Reader(Scene):
    """With a `home`, it goes there at the end. With none, it gives its flags to its caller."""

    transparent = True
    telling: Telling
    home: Callable[[], Scene] | None = None
    auto: bool = False
    skipping: bool = False
    hidden: bool = False
    pointed: str = ""  # the bar's button under the pointer
    leaving: bool = False
    closing: int = 0  # ticks for which the end has shown

    def enter(self, world: World) -> None:
        self.telling.begin(world)

    def leave(self, world: World) -> None:
        self.telling.fall_silent(world)

    def update(self, world: World) -> None:
        telling, controls = self.telling, world.input
        book = book_of(definition_of(world), telling.source)
        if (
            self.leaving
            and self.home
            and {("saved", "auto"), ("failed", "auto")} & {*world.notices}
        ):
            return world.replace(self.home(), effect="fade")
        self.leaving = False
        telling.keep_up(world, book)
        telling.tick(world, book)
        self.closing = self.closing + 1 if telling.is_over else 0
        if self.closing == 1 and telling.ending and self.home:
            preferences.note_ending(world, telling.ending)
        is_typing = bool(telling.message and telling.message.entry)  # so that H is a letter
        if self.hidden or (asked(world, "hide") and not is_typing):
            showing = wants_next(world) or asked(world, "hide") or controls.pressed("cancel")
            self.hidden = not (self.hidden and showing)
        elif order := self._order(world, book, is_typing):
            self._obey(world, book, order)
        elif telling.is_over:
            self._close(world)
        else:
            self._read(world, book)

    def _order(self, world: World, book: Book, is_typing: bool) -> str:
        controls, message = world.input, self.telling.message
        layout = self.telling.layout(world.bounds, book)
        under = (n for i, n in enumerate(BAR) if layout.bar_button(i).contains(controls.pointer))
        self.pointed = next(under, "") if message else ""
        orders = [order for action, order in _KEYS.items() if asked(world, action)]
        orders = [] if is_typing else orders
        orders += [self.pointed] * controls.pressed("click") + ["Back"] * (controls.wheel > 0)
        orders += ["Pause"] * controls.pressed("pause")
        orders += [text for news, text in world.notices if news == "chosen"]
        return next(filter(None, orders), "")

    def _obey(self, world: World, book: Book, order: str) -> None:
        telling = self.telling
        self.auto = order == "Auto" and not self.auto
        self.skipping = order == "Skip" and not self.skipping
        if order == "Back":
            for _ in range(max(1, min(world.input.wheel, 10))):
                telling.roll_back(world, book)
        elif order in ("Log", "Backlog"):
            entries = [
                each.worded(book, telling.language)
                for each in telling.history
                if each.is_line or each.option
            ]
            title, size = words_in(book, telling.language)["Backlog"], telling.comfort.text_scale
            world.push(Backlog(title=title, entries=entries, text_scale=size))
        elif order in ("Save", "Load", "Settings"):
            world.open(order.lower())
        elif order == "Pause":
            world.open("pause", choices=["Backlog", "Title screen"] if self.home else ["Backlog"])
        elif order == "Title screen" and self.home:
            world.save("auto")  # a slip of the hand must not cost the reader their place
            self.leaving = True

    def _read(self, world: World, book: Book) -> None:
        telling, message = self.telling, self.telling.message
        pressed = wants_next(world)
        hurrying = self.skipping or asked(world, "skip", held=True)
        if message and message.entry:
            self.skipping = False
            if (text := message.typed(world)) is not None:
                telling.answer(world, book, text)
        elif pressed and (self.auto or self.skipping) and not (message and message.menu):
            self.auto = self.skipping = False
        elif message is None:
            if pressed or hurrying:
                telling.waiting, telling.change = 0, None
        elif message.menu:
            self.skipping = False
            if (place := message.picked(world)) is not None:
                telling.read_on(world, book, place)
        elif hurrying and (telling.was_read or world.store.get(preferences.SKIP_UNREAD)):
            message.finish()
            if message.resting >= _SKIP_TICKS:
                telling.read_on(world, book)
        else:
            self.skipping = False
            pressed = pressed or world.input.wheel < 0
            if not message.is_whole:
                if pressed or (self.auto and message.paused > _BREATH and message.is_held):
                    message.hurry()
            elif pressed or (self.auto and self._has_been_read(world, message)):
                telling.read_on(world, book)

    def _has_been_read(self, world: World, message: Message) -> bool:
        if message.speech.voice:
            return not self.telling.speaking and message.resting > _BREATH
        return message.resting > preferences.reading_ticks(world, ems(str(message.speech.text)))

    def _close(self, world: World) -> None:
        self.auto = self.skipping = False
        if self.home is None:
            world.pop(self.telling.progress.flags, effect="fade", ticks=12)
        elif self.closing > _CLOSING_TICKS and wants_next(world):
            world.replace(self.home(), effect="fade", ticks=60)

    def draw(self, canvas: Canvas) -> None:
        telling = self.telling
        book = book_of(definition_of(game_canvas(canvas)), telling.source)
        self._draw_stage(canvas, book)
        language, layout = book.language_like(telling.language), telling.layout(canvas.bounds, book)
        if telling.is_over and self.home and not self.hidden:
            self._draw_end(canvas, book, language)
        elif telling.message and not self.hidden:
            draw_message(canvas, layout, telling.message, self._page(book, language))
            self._draw_bar(canvas, layout, words_in(book, language))

    def _draw_stage(self, canvas: Canvas, book: Book) -> None:
        telling, own = self.telling, game_canvas(canvas)
        last = telling.history[-1] if telling.history and telling.message else None
        words = last.original(book) if last and not self.hidden else None
        style = canvas, book.media, words.speaker if words else "", book.look().dim
        paint = partial(during(telling.stage, telling.moves).draw, *style)
        if change := telling.change:
            is_same_place = change.old.background == telling.stage.background
            old = partial(during(change.old, telling.moves if is_same_place else ()).draw, *style)
            draw_change(own, effect(change.effect), change.age / change.ticks, old, paint)
        else:
            paint()
        end_layer(own)
        if flash := telling.flash:
            canvas.rect(canvas.bounds, flash.color, opacity=1 - flash.age / flash.ticks)

    def _page(self, book: Book, language: str) -> list[Speech]:
        """Return the lines that stand on the page above the message's own."""
        telling, message = self.telling, self.telling.message
        if not (message and telling.stage.page):
            return []
        before = telling.history[: len(telling.history) - message.is_moment]
        page = takewhile(lambda each: each.stage.page == telling.stage.page, reversed(before))
        lines = [each.worded(book, language) for each in page if each.is_line][::-1]
        return lines[:-1] if message.menu and lines[-1:] == [message.speech] else lines

    def _draw_bar(self, canvas: Canvas, layout: Layout, words: dict[str, str]) -> None:
        theme = theme_of(canvas)
        lit = {self.pointed, "Auto" * self.auto, "Skip" * self.skipping}
        for index, name in enumerate(BAR):
            at, color = layout.bar_button(index).center, theme.accent if name in lit else theme.dim
            size, outline = layout.size(16), faded_outline(canvas, layout)
            canvas.text(words[name], at, color, size=size, anchor="center", outline=outline)

    def _draw_end(self, canvas: Canvas, book: Book, language: str) -> None:
        layout, theme = Layout(canvas.bounds), theme_of(canvas)
        share, middle = min(1, self.closing / _CLOSING_TICKS), canvas.bounds.center
        band = Rect.around(middle, canvas.bounds.width, 200 * layout.unit)
        canvas.rect(band, theme.panel, opacity=share)
        row = book.by_id.get(self.telling.ending)
        heading = words_in(book, language)["The End" if self.telling.ending else "Dead end"]
        title = book.title_of(row, language) if row else ""
        for text, color, size, down in (
            (heading, theme.text, 56, -36),
            (title, theme.accent, 28, 44),
        ):
            at = middle + (0, down * layout.unit)
            canvas.text(text, at, color, size=layout.size(size), anchor="center", opacity=share)
