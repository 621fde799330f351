"""The launcher's scene: a grid of cards that scrolls."""

import textwrap
from math import ceil

import numpy as np
from numpy.typing import NDArray

from saisei.sim.numbers import maths
from saisei.sim.numbers.geometry import Rect, Vec
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.pictures import Picture, picture
from saisei.sim.widgets.base import glide, play_theme_sound
from saisei.sim.widgets.theme import PLAIN
from saisei.sim.world import Scene, World
from saisei.state.base import State

SIZE = (1000, 690)
COLUMNS, ROWS = 3, 2
_TOP, _BOTTOM, _LEFT, _GAP = 88, 646, 26, 18
_CARD = Vec(304, 262)
_WINDOW = Vec(292, 176)  # the part of a card that shows the game
_NIGHT = "#0b0e1d"
_HINTS = (("Enter", "play"), ("Tab", "hold to rewind"), ("F5", "save"), ("F9", "load"))


class Listing(State):
    name: str
    blurb: str
    title: str = ""
    picture: Picture | None = None


@picture(int(_WINDOW.x), int(_WINDOW.y))
def _framed(canvas: Canvas, source: Picture) -> NDArray[np.uint8]:
    """Fill the card's window with a screenshot. A tall one stands on a blurred copy of itself."""
    from PIL import Image, ImageDraw, ImageFilter, ImageOps

    shot = Image.fromarray(source.painter.__wrapped__(canvas))  # type: ignore[attr-defined]
    framed = ImageOps.fit(shot, canvas.size, Image.Resampling.LANCZOS)
    if shot.width < 1.3 * shot.height:
        framed = framed.filter(ImageFilter.GaussianBlur(9)).point(lambda level: level // 2)
        whole = ImageOps.contain(shot, canvas.size, Image.Resampling.LANCZOS)
        framed.paste(whole, ((framed.width - whole.width) // 2, 0))
    corners = Image.new("L", (framed.width * 4, framed.height * 4))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), 24, fill=255)
    framed.putalpha(corners.reduce(4))
    return np.asarray(framed)


class Shelf(Scene):
    listings: list[Listing]
    index: int = 0
    top: int = 0
    scroll: float = 0.0
    cursor: Vec = Vec(0.0, 0.0)
    busy: bool = False
    chosen: str | None = None

    def box(self, place: Vec) -> Rect:
        """Return the card in this column and row."""
        y = _TOP + 8 + (place.y - self.scroll) * (_CARD.y + _GAP)
        return Rect(round(_LEFT + place.x * (_CARD.x + _GAP)), round(y), *_CARD)

    def update(self, world: World) -> None:
        controls, before, last = world.input, self.index, len(self.listings) - 1
        for side, step in (("left", -1), ("right", 1), ("up", -COLUMNS), ("down", COLUMNS)):
            moved = self.index + step
            if controls.repeated(f"move.{side}") and 0 <= moved // COLUMNS <= last // COLUMNS:
                self.index = min(moved, last)
        row = self.index // COLUMNS
        self.top = min(max(self.top, row - ROWS + 1), row)
        if controls.wheel:
            self.top = max(min(self.top - controls.wheel, last // COLUMNS + 1 - ROWS), 0)
            self.index = min(max(self.index, self.top * COLUMNS), (self.top + ROWS) * COLUMNS - 1)
        under = self._under(controls.pointer)
        clicked = under is not None and controls.pressed("click")
        if under is not None and (controls.pointer_moved or clicked):
            self.index = under
        if self.index != before:
            play_theme_sound(world, PLAIN.move_sound)
        self.scroll = glide(self.scroll, self.top)
        self.cursor = Vec(*map(glide, self.cursor, _place(self.index)))
        if (clicked or controls.pressed("confirm")) and self.listings:
            self.chosen = self.listings[self.index].name
        if self.chosen or controls.pressed("cancel"):
            world.quit()

    def _under(self, pointer: Vec) -> int | None:
        found = (n for n in range(len(self.listings)) if self.box(_place(n)).contains(pointer))
        return next(found, None) if _TOP <= pointer.y < _BOTTOM else None

    def draw(self, canvas: Canvas) -> None:
        canvas.clear(_NIGHT)
        for index, listing in enumerate(self.listings):
            if (box := self.box(_place(index))).overlaps(canvas.bounds):
                self._draw_card(canvas, listing, box, index == self.index)
        canvas.rect(self.box(self.cursor).grown(3), PLAIN.accent, width=2, corner=13)
        self._draw_bars(canvas)

    def _draw_card(self, canvas: Canvas, listing: Listing, box: Rect, lit: bool) -> None:
        canvas.rect(box, "#222a4d" if lit else "#161b33", corner=10)
        window = Rect(box.x + 6, box.y + 6, *_WINDOW)
        if listing.picture:
            canvas.image(_framed(listing.picture), window[:2], anchor="topleft")
        else:
            canvas.rect(window, _NIGHT, corner=6)
            for dot in range(3 * self.busy):
                pulse = 0.55 + 0.45 * maths.sin(canvas.tick // 4 * 24 - dot * 50)
                canvas.circle(window.center + (18 * dot - 18, 0), 4, PLAIN.dim, opacity=pulse)
        title = listing.title or listing.name.replace("_", " ").title()
        title = title if len(title) <= 24 else f"{title[:23]}…"
        ink = PLAIN.accent if lit else PLAIN.text
        canvas.text(title, (box.x + 14, window.bottom + 20), ink, size=20, anchor="left")
        blurb = textwrap.shorten(listing.blurb, 76, placeholder="…")
        at = (box.x + 14, window.bottom + 36)
        canvas.text(blurb, at, "#a3abd0", size=13, width=_CARD.x - 28, line_height=1.35)

    def _draw_bars(self, canvas: Canvas) -> None:
        width, height = SIZE
        canvas.rect((0, 0, width, _TOP), _NIGHT)
        canvas.rect((0, _BOTTOM, width, height - _BOTTOM), _NIGHT)
        for x, color in ((_LEFT + 2, "#ff4f8b"), (_LEFT + 20, PLAIN.accent)):
            canvas.polygon([(x, 46), (x + 22, 31), (x + 22, 61)], color)
        canvas.text("Saisei", (_LEFT + 58, 46), PLAIN.text, size=36, anchor="left")
        tagline = "Every game here can be saved, replayed and rewound at any moment."
        canvas.text(tagline, (width - _LEFT, 50), PLAIN.dim, size=15, anchor="right")
        x, y = _LEFT, _BOTTOM + 22
        for key, meaning in _HINTS:
            cap = Rect(x, y - 11, 18 + 8 * len(key), 22)
            canvas.rect(cap, PLAIN.border, corner=5)
            canvas.text(key, cap.center, PLAIN.text, size=13, anchor="center")
            canvas.text(meaning, (cap.right + 8, y), PLAIN.dim, size=13, anchor="left")
            x = int(cap.right) + 36 + 7 * len(meaning)
        rows = ceil(len(self.listings) / COLUMNS)
        if rows > ROWS:
            track = Rect(width - 14, _TOP + 8, 4, _BOTTOM - _TOP - 16)
            thumb = Rect(track.x, track.y + track.height * self.scroll / rows, 4, 0)
            canvas.rect(track, PLAIN.border, corner=2)
            canvas.rect(thumb._replace(height=track.height * ROWS / rows), PLAIN.accent, corner=2)
            count = f"{self.index + 1} of {len(self.listings)} games"
            canvas.text(count, (width - _LEFT, y), PLAIN.dim, size=13, anchor="right")


def _place(index: int) -> Vec:
    return Vec(index % COLUMNS, index // COLUMNS)
