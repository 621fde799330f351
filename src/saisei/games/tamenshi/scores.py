"""The high scores, kept in the store as rows of name, score, level and wins."""

from typing import Any

from saisei import Canvas, NameEntry, Rect, Scene, World
from saisei.games.tamenshi import panels
from saisei.games.tamenshi.panels import CREAM, DIM, GOLD, MIDDLE
from saisei.games.tamenshi.progress import Progress

KEPT = 10


class Scores(Scene):
    result: Progress | None = None
    rows: list[list[Any]] = []
    place: int | None = None  # the result's, if it has one
    entry: NameEntry | None = None

    def enter(self, world: World) -> None:
        self.rows = world.store.get("scores", [])
        if self.result and self.result.score:
            place = sum(row[1] >= self.result.score for row in self.rows)
            if place < KEPT:
                self.place = place
                self.entry = NameEntry(text="Your name", box=Rect(220, 280, 460, 260))

    def update(self, world: World) -> None:
        if not self.entry:
            if any(map(world.input.pressed, ("confirm", "cancel", "click"))):
                world.pop()
        elif self.entry.submitted(world):
            assert self.result and self.place is not None
            row = [self.entry.value, self.result.score, self.result.level, self.result.wins]
            self.rows.insert(self.place, row)
            world.store["scores"] = self.rows = self.rows[:KEPT]
            self.entry = None

    def draw(self, canvas: Canvas) -> None:
        result = self.result
        if self.entry and result:
            panels.heading(canvas, "A high score!", "Type your name, and press Enter")
            canvas.text(f"{result.score:,}", (MIDDLE, 168), GOLD, size=54, anchor="center")
            feats = f"Melds {result.melds}   Wins {result.wins}   Best chain {result.longest_chain}"
            canvas.text(feats, (MIDDLE, 228), CREAM, size=18, anchor="center")
            self.entry.draw(canvas)
            return
        scored = f"You scored {result.score:,}.  " if result else ""
        panels.heading(canvas, "High scores", f"{scored}{canvas.key_name('confirm')}: back")
        _draw_row(canvas, 130, DIM, "", "Name", "Score", "Level", "Wins")
        for place in range(KEPT):
            y, ink = 174 + place * 42, GOLD if place == self.place else CREAM
            if place < len(self.rows):
                name, score, level, wins = self.rows[place]
                _draw_row(canvas, y, ink, place + 1, name, f"{score:,}", level, wins)
            else:
                _draw_row(canvas, y, "#47806a", place + 1, "-", "-", "-", "-")


def _draw_row(canvas: Canvas, y: float, ink: str, *cells: object) -> None:
    for x, cell in zip((160, 190, 560, 665, 760), cells, strict=True):
        canvas.text(cell, (x, y), ink, size=20, anchor="left" if x == 190 else "right")
