"""The table of high scores, and the scene that ends a run."""

from typing import Any

from saisei import Canvas, NameEntry, Rect, Scene, World
from saisei.games.storm import art, sky, sounds
from saisei.games.storm.hud import ACCENT, BRIGHT, DIM, spaced
from saisei.games.storm.rules import DIFFICULTIES, SCREEN, Run

PLACES = 8
_CALM = 12


def table(world: World, difficulty: str) -> list[dict[str, Any]]:
    """Return a difficulty's scores, best first."""
    return world.store.get(f"scores.1.{difficulty}", [])  # type: ignore[no-any-return]


def best_score(world: World, difficulty: str) -> int:
    return max((row["score"] for row in table(world, difficulty)), default=0)


def draw_heading(canvas: Canvas, text: str, y: float) -> None:
    canvas.text(
        spaced(text), (SCREEN.center.x, y), BRIGHT, size=38, anchor="center", outline=art.INK
    )


class Result(Scene):
    """Shows how a run went, and takes a name if it has earned a place."""

    run: Run
    reached: str
    name: NameEntry | None = None
    calm: int = 0  # ticks since the player let go of fire, which would type and confirm

    def enter(self, world: World) -> None:
        sounds.play_music(world, sounds.TITLE)
        if (
            sum(row["score"] >= self.run.score for row in table(world, self.run.difficulty))
            < PLACES
        ):
            box, last = Rect.around((SCREEN.center.x, 500), 460, 230), world.store.get("name", "")
            self.name = NameEntry(text="Your name", box=box, value=last, longest=8)

    def update(self, world: World) -> None:
        if self.calm < _CALM:
            self.calm = 0 if world.input.held("fire") else self.calm + 1
            return
        if self.name is None:
            if world.input.pressed("confirm"):
                world.pop(effect="fade")
        elif world.input.pressed("pause") and world.input.pressed("cancel"):  # Esc, not a letter
            world.pop(effect="fade")
        elif self.name.submitted(world):
            world.replace(
                Scores(
                    index=[*DIFFICULTIES].index(self.run.difficulty),
                    own=self._record(world, self.name.value),
                )
            )

    def _record(self, world: World, name: str) -> int:
        run, rows = self.run, table(world, self.run.difficulty)
        place = sum(row["score"] >= run.score for row in rows)
        rows.insert(
            place,
            {"name": name, "score": run.score, "reached": self.reached, "assisted": run.assisted},
        )
        world.store[f"scores.1.{run.difficulty}"] = rows[:PLACES]
        world.store["name"] = name
        world.keep_replay(f"{name} {run.difficulty} {run.score}")
        return place

    def draw(self, canvas: Canvas) -> None:
        sky.draw_sky(canvas, sky.DAWN if self.run.lives else sky.THUNDER)
        draw_heading(canvas, "THE SKY IS CLEAR" if self.run.lives else "GAME OVER", 130)
        x, run = SCREEN.center.x, self.run
        style: dict[str, Any] = {"anchor": "center", "outline": art.INK}
        canvas.text(f"{run.score:,}", (x, 240), ACCENT, size=56, **style)
        facts = f"{run.difficulty}   ·   {self.reached}   ·   {run.grazes:,} grazes"
        canvas.text(facts, (x, 305), BRIGHT, size=18, **style)
        if self.name:
            self.name.draw(canvas)
            canvas.text(
                "Type a name and press Enter, or Esc to skip", (x, 645), BRIGHT, size=15, **style
            )
        else:
            canvas.text(f"Press {canvas.key_name('fire')}", (x, 480), BRIGHT, size=18, **style)


class Scores(Scene):
    """Left and right go through the difficulties."""

    index: int
    own: int | None = None  # the place that was just earned
    rows: list[dict[str, Any]] = []

    def enter(self, world: World) -> None:
        self.rows = table(world, [*DIFFICULTIES][self.index])

    def update(self, world: World) -> None:
        if step := world.input.pressed("move.right") - world.input.pressed("move.left"):
            world.replace(Scores(index=(self.index + step) % len(DIFFICULTIES)))
        elif any(map(world.input.pressed, ("confirm", "cancel", "click"))):
            world.pop()

    def draw(self, canvas: Canvas) -> None:
        sky.draw_sky(canvas, sky.DUSK)
        draw_heading(canvas, "HIGH SCORES", 90)
        x = SCREEN.center.x
        canvas.text(
            f"<   {[*DIFFICULTIES][self.index]}   >", (x, 160), ACCENT, size=22, anchor="center"
        )
        canvas.rect((190, 200, 580, 420), "#0b0e22d8", corner=10)
        for place in range(PLACES):
            y, color = 242 + 48 * place, "#ffd98a" if place == self.own else BRIGHT
            canvas.text(place + 1, (225, y), DIM, size=20, anchor="center")
            if place < len(self.rows):
                row = self.rows[place]
                canvas.text(row["name"], (260, y), color, size=20, anchor="left")
                canvas.text(f"{row['score']:,}", (590, y), color, size=20, anchor="right")
                reached = row["reached"] + " *" * row["assisted"]
                canvas.text(reached, (630, y), DIM, size=17, anchor="left")
        canvas.text("* with a rewind or a load", (x, 645), DIM, size=14, anchor="center")
