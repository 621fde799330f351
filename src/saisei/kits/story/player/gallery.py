"""The gallery: the pictures and music that the reader has met, in any game."""

from saisei import Canvas, Rect, Scene, Vec, World
from saisei.inner import definition_of, theme_of
from saisei.kits.story.book import Book
from saisei.kits.story.files.folder import folded, name_key
from saisei.kits.story.player import preferences
from saisei.kits.story.player.layout import Layout, fitted, game_canvas
from saisei.kits.story.player.message import wants_next
from saisei.kits.story.player.message_drawing import draw_panel
from saisei.kits.story.player.words import words_in
from saisei.kits.story.shelf import Source, book_of

_COLUMNS, _ROWS = 4, 3
_PAGE = _COLUMNS * _ROWS
_BUTTONS = ("‹", "Back", "›")


def note_met(world: World, book: Book, name: str) -> None:
    """Unlock a picture or a piece of music, however the gallery spells its name."""
    media = book.media
    for each in book.gallery:
        if media.picture(each):
            is_it = media.picture(each) == media.picture(name)
        else:
            is_it = media.sounds.get(each) == media.sounds.get(name, False)
        if is_it:
            met = {name_key(each), *world.store.get(preferences.MET, [])}
            world.store[preferences.MET] = sorted(met)


class Gallery(Scene):
    source: Source
    language: str
    met: list[bool] = []
    index: int = 0
    is_open: bool = False  # whether the picture fills the canvas
    playing: int | None = None
    pointed: str = ""  # the button under the pointer

    def enter(self, world: World) -> None:
        book = book_of(definition_of(world), self.source)
        for name in ("background", "music"):  # those of the title screen
            note_met(world, book, book.setting(name, self.language))

    def leave(self, world: World) -> None:
        book = book_of(definition_of(world), self.source)
        world.audio.music(book.media.sounds.get(book.setting("music", self.language)), fade=60)

    def update(self, world: World) -> None:
        book, controls = book_of(definition_of(world), self.source), world.input
        met = world.store.get(preferences.MET, [])
        self.met = [name_key(each) in met for each in book.gallery]
        if self.is_open:
            self.is_open = not (wants_next(world) or controls.pressed("cancel"))
            return
        is_on_tile = self._move(world)
        if controls.pressed("cancel") or (controls.pressed("click") and self.pointed == "Back"):
            world.pop()
        elif controls.pressed("confirm") or (controls.pressed("click") and is_on_tile):
            self._choose(world, book)

    def _move(self, world: World) -> bool:
        """Follow the keys and the pointer, and say whether the pointer is on the chosen tile."""
        controls, bounds = world.input, world.bounds
        under = (n for n in _BUTTONS if _button(bounds, n).contains(controls.pointer))
        self.pointed = next(under, "")
        pages = {"‹": -1, "›": 1}.get(self.pointed, 0) * controls.pressed("click") - controls.wheel
        across = controls.repeated("move.right") - controls.repeated("move.left")
        down = controls.repeated("move.down") - controls.repeated("move.up")
        self.index += across + down * _COLUMNS + pages * _PAGE
        self.index = max(0, min(self.index, len(self.met) - 1))
        for index in self._showing():
            is_pointed = _tile(bounds, index).contains(controls.pointer)
            if is_pointed and (controls.pointer_moved or controls.pressed("click")):
                self.index = index
                return True
        return False

    def _choose(self, world: World, book: Book) -> None:
        if any(self.met[self.index : self.index + 1]):
            name = book.gallery[self.index]
            self.is_open = bool(book.media.picture(name))
            if not self.is_open:
                self.playing = None if self.playing == self.index else self.index
                is_on = self.playing is not None
                world.audio.music(book.media.sounds.get(name) if is_on else None, fade=20)

    def _showing(self) -> range:
        first = self.index // _PAGE * _PAGE
        return range(first, min(first + _PAGE, len(self.met)))

    def draw(self, canvas: Canvas) -> None:
        book = book_of(definition_of(game_canvas(canvas)), self.source)
        theme, bounds, layout = theme_of(canvas), canvas.bounds, Layout(canvas.bounds)
        language = book.language_like(self.language)
        canvas.clear("black")
        if len(self.met) != len(book.gallery):  # until its first tick, or after an edit
            return
        if self.is_open:
            return _draw_inside(canvas, book, book.gallery[self.index], bounds)
        canvas.rect(bounds, theme.panel)
        words = words_in(book, language)
        heading = f"{words['Gallery']}  {sum(self.met)} / {len(self.met)}"
        at = bounds.center.x, bounds.height * 0.06
        canvas.text(heading, at, theme.text, size=layout.size(30), anchor="center")
        for index in self._showing():
            self._draw_tile(canvas, book, language, index)
        for name in _BUTTONS if len(self.met) > _PAGE else ("Back",):
            color = theme.accent if name == self.pointed else theme.dim
            at = _button(bounds, name).center
            canvas.text(words.get(name, name), at, color, size=layout.size(22), anchor="center")

    def _draw_tile(self, canvas: Canvas, book: Book, language: str, index: int) -> None:
        theme, layout, name = theme_of(canvas), Layout(canvas.bounds), book.gallery[index]
        tile = _tile(canvas.bounds, index)
        view = tile._replace(height=tile.height * 0.8).grown(-5 * layout.unit)
        color = theme.accent if index in (self.index, self.playing) else theme.text
        draw_panel(canvas, tile)
        if index == self.index:
            theme.draw_cursor(canvas, tile)
        if not self.met[index]:
            return canvas.text(
                "? ? ?", tile.center, theme.dim, size=layout.size(22), anchor="center"
            )
        if book.media.picture(name):
            _draw_inside(canvas, book, name, view)
        else:
            reach = view.height / 6
            play = [Vec(-0.8, -1), Vec(1, 0), Vec(-0.8, 1)]
            stop = [Vec(-0.8, -0.8), Vec(0.8, -0.8), Vec(0.8, 0.8), Vec(-0.8, 0.8)]
            sign = stop if index == self.playing else play
            canvas.polygon([view.center + each * reach for each in sign], color)
        caption = book.setting(f"caption {folded(name)}", language) or name
        below = Rect(tile.x, view.bottom, tile.width, tile.bottom - view.bottom)
        size = fitted(layout.size(18), caption, below, 1.1)
        canvas.text(caption, below.center, color, size=size, anchor="center", width=tile.width)


def _draw_inside(canvas: Canvas, book: Book, name: str, box: Rect) -> None:
    layers = book.media.picture(name)
    for art in layers:
        scale = min(box.width / layers[0].width, box.height / layers[0].height)
        canvas.image(art.file, box.center, scale=scale)


def _tile(bounds: Rect, index: int) -> Rect:
    row, column = divmod(index % _PAGE, _COLUMNS)
    width, height = bounds.width * 0.86 / _COLUMNS, bounds.height * 0.795 / _ROWS
    cell = Rect(
        bounds.width * 0.07 + column * width, bounds.height * 0.115 + row * height, width, height
    )
    return cell.grown(-bounds.height / 100)


def _button(bounds: Rect, name: str) -> Rect:
    at = bounds.width * (0.5 + 0.15 * (_BUTTONS.index(name) - 1)), bounds.height * 0.95
    return Rect.around(at, bounds.width * 0.14, bounds.height * 0.08)
