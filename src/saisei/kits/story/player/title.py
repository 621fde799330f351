"""The title screen and the list of endings."""

from functools import partial

from saisei import Button, Canvas, Menu, Rect, Scene, World
from saisei.inner import Page, definition_of, theme_of
from saisei.kits.story.book import Book
from saisei.kits.story.look import Look
from saisei.kits.story.player import preferences
from saisei.kits.story.player.gallery import Gallery
from saisei.kits.story.player.layout import Layout, ems, fitted, game_canvas
from saisei.kits.story.player.message_drawing import draw_panel
from saisei.kits.story.player.reader import Reader
from saisei.kits.story.player.stage import Stage
from saisei.kits.story.player.telling import Telling, opening_stage
from saisei.kits.story.player.words import LANGUAGES, words_in
from saisei.kits.story.shelf import Source, book_of


class Title(Scene):
    source: Source
    menu: Menu = Menu()
    language: str = ""

    def enter(self, world: World) -> None:
        book = book_of(definition_of(world), self.source)
        self._lay_out(world, book)
        world.audio.music(book.media.sounds.get(book.setting("music", self.language)), fade=60)

    def _lay_out(self, world: World, book: Book) -> None:
        self.language = preferences.language_of(world, book)
        names = ["Start", *(["Continue", "Load"] if world.slots else []), "Endings"]
        names += [*(["Gallery"] if book.gallery else []), "Settings"]
        self.menu.items = [*names, *(["Language"] if len(book.editions) > 1 else []), "Quit"]
        unit, count = Layout(world.bounds).unit, len(self.menu.items)
        self.menu.box = Rect(70 * unit, 300 * unit, 300 * unit, 52 * unit * min(count, 7))
        if area := book.look(self.language).menu:
            self.menu.box = area._replace(height=min(area.height, max(52 * unit, 16) * count))

    def update(self, world: World) -> None:
        book = book_of(definition_of(world), self.source)
        self._lay_out(world, book)
        match self.menu.chosen(world):
            case "Start":
                telling = Telling(source=self.source, stage=opening_stage(book, self.language))
                reader = Reader(telling=telling, home=partial(Title, source=self.source))
                world.replace(reader, effect="fade")
            case "Continue":
                world.load(world.slots[0])
            case "Load" | "Settings" as screen:
                world.open(screen.lower())
            case "Endings":
                world.push(Endings(source=self.source))
            case "Gallery":
                world.push(
                    Gallery(source=self.source, language=self.language), effect="fade", ticks=10
                )
            case "Language":
                world.store[preferences.LANGUAGE] = _next_language(book, self.language)
            case "Quit":
                world.quit()

    def draw(self, canvas: Canvas) -> None:
        game, theme = definition_of(game_canvas(canvas)), theme_of(canvas)
        book, layout = book_of(game, self.source), Layout(canvas.bounds)
        language = book.language_like(self.language)
        look, unit = book.look(language), layout.unit
        Stage(background=book.setting("background", language) or "#1d2238").draw(canvas, book.media)
        if look.menu:
            draw_panel(canvas, self.menu.box, look.menu_color)
        else:
            strip = 40 * unit, 0, 360 * unit, canvas.bounds.height
            canvas.rect(
                strip, look.menu_color or theme.shade, opacity=1 if look.menu_color else 0.85
            )
        _draw_name(canvas, look, book.setting("title", language) or game.title)
        other = _next_language(book, language)
        words = words_in(book, language) | {"Language": LANGUAGES.get(other, other.title())}
        for index, name in enumerate(self.menu.items):
            row, lit = self.menu.row_box(index), index == self.menu.index
            if lit:
                theme.draw_cursor(canvas, row.grown(-int(3 * unit)))
            color = theme.accent if lit else theme.text
            canvas.text(words[name], row.center, color, size=layout.size(25), anchor="center")


def _draw_name(canvas: Canvas, look: Look, title: str) -> None:
    unit = Layout(canvas.bounds).unit
    box = look.title_box or Rect.around((220 * unit, 170 * unit), 310 * unit, 210 * unit)
    if art := look.title_picture:
        scale = min(box.width / art.width, box.height / art.height, 1)
        return canvas.image(art.file, box.center, scale=scale)
    unbroken = min(max(map(ems, title.split()), default=1), 9)  # a word, or a short title
    largest = min(box.height / 1.25 if look.title_box else 54 * unit, box.width / unbroken)
    canvas.text(
        title,
        box.center,
        look.title_color or theme_of(canvas).text,
        size=fitted(round(largest), title, box, 1.25),
        font=f"{look.title_font}, default" if look.title_font else None,
        anchor="center",
        width=box.width,
        outline=look.outline_color or None,
    )


def _next_language(book: Book, language: str) -> str:
    codes = list(book.editions)
    return codes[(codes.index(language) + 1) % len(codes)]


class Endings(Page):
    """An ending's title shows once it has been reached."""

    width = 10
    source: Source

    def enter(self, world: World) -> None:
        book = book_of(definition_of(world), self.source)
        language, seen = (
            preferences.language_of(world, book),
            world.store.get(preferences.ENDINGS, []),
        )
        endings, words = [row for row in book.rows if row.is_ending], words_in(book, language)
        titles = [
            book.title_of(row, language) or row.id if row.id in seen else "? ? ?" for row in endings
        ]
        self.title = (
            f"{words['Endings']}  {sum(row.id in seen for row in endings)} / {len(endings)}"
        )
        self.lay_out(world, [*(Button(text=each) for each in titles), words["Back"]])

    def choose(self, world: World, text: str) -> None:
        if self.menu.index == len(self.menu.items) - 1:
            world.pop()

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(canvas.bounds, theme_of(canvas).shade)
        super().draw(canvas)
