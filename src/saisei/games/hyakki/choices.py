"""The scenes that cover the night: a level's choice, and the ending."""

import dataclasses

from saisei import Canvas, Menu, Rect, Scene, World
from saisei.games.hyakki import art, sounds
from saisei.games.hyakki.field import Field
from saisei.games.hyakki.parade import hour_of
from saisei.games.hyakki.rules import CHARMS, HEROES, HOURS, SNACK, TOP_RANK, WEAPONS
from saisei.games.hyakki.view import DIM, GOLD, INK, PAPER, label

_DEAF_TICKS = 20  # a key that was being tapped must not choose


class Choice(Scene):
    transparent = True
    offers: list[str]
    ranks: dict[str, int]
    menu: Menu = dataclasses.field(init=False)
    age: int = 0

    def __post_init__(self) -> None:
        box = Rect(190, 150, 580, 8 + 80 * len(self.offers))
        self.menu = Menu(items=[""] * len(self.offers), box=box)

    def update(self, world: World) -> None:
        self.age += 1
        if self.menu.chosen(world) is not None and self.age > _DEAF_TICKS:
            world.pop(self.offers[self.menu.index])

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(canvas.bounds, INK, opacity=0.5)
        label(canvas, "A gift from the shrine", (480, 116), GOLD, 27)
        self.menu.draw(canvas)
        for index, name in enumerate(self.offers):
            box, rank = self.menu.row_box(index), self.ranks.get(name, 0) + 1
            title, note = name, "New" if rank == 1 else f"Rank {rank}"
            about = CHARMS.get(name, "Restores 30 health")
            partners = [each for each in WEAPONS if WEAPONS[each].charm == name]
            hint = f"Awakens {partners[0]}" if partners and partners[0] in self.ranks else ""
            if name in WEAPONS:
                about = WEAPONS[name].about if rank == 1 else "Stronger and wider"
                hint = f"Past rank {TOP_RANK}, {WEAPONS[name].charm} awakens it"
            if rank > TOP_RANK:
                title, note, about, hint = (
                    WEAPONS[name].awakened,
                    "Awakened",
                    f"{name} as it is in legend",
                    "",
                )
            canvas.image(art.figure(name, 4), (box.x + 40, box.center.y - 2))
            label(
                canvas,
                title,
                (box.x + 80, box.y + 18),
                GOLD if rank > TOP_RANK else PAPER,
                18,
                "left",
            )
            label(
                canvas,
                "" if name == SNACK else note,
                (box.right - 14, box.y + 18),
                GOLD,
                18,
                "right",
            )
            label(canvas, about, (box.x + 80, box.y + 42), DIM, 18, "left")
            label(canvas, hint, (box.x + 80, box.y + 65), GOLD, 9, "left")


class Ending(Scene):
    transparent = True
    field: Field
    banished: int
    is_won: bool
    news: list[str] = []
    age: int = 0

    def enter(self, world: World) -> None:
        hours, before = hour_of(self.field) + self.is_won, world.store.get("hours", 0)
        world.store["hours"] = max(hours, before)
        for hero in HEROES.values():
            if before < hero.hours_to_unlock <= hours:
                self.news.append(f"The {hero.title.lower()} will walk with you now")
        best = world.store.get("best", {})
        if self.banished > best.get(self.field.hero, 0):
            world.store["best"] = best | {self.field.hero: self.banished}
            self.news.append("Your best night yet")
        if not self.is_won:
            world.audio.music(None, fade=30)
            world.audio.play(sounds.FALL)

    def update(self, world: World) -> None:
        self.age += 1
        if self.age > 2 * _DEAF_TICKS and world.input.pressed("confirm"):
            world.pop()

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(canvas.bounds, INK, opacity=min(self.age / 40, 0.8))
        taken = f"Taken in the hour of the {HOURS[hour_of(self.field)].name}"
        label(canvas, "The sun rises" if self.is_won else taken, (480, 110), GOLD, 36)
        label(canvas, f"{self.banished:,} banished", (480, 160), PAPER, 27)
        most = max(self.field.dealt.values(), default=1)
        for place, (name, harm) in enumerate(sorted(self.field.dealt.items(), key=lambda n: -n[1])):
            y = 220 + 38 * place
            canvas.image(art.figure(name, 2), (270, y))
            label(canvas, name, (296, y), PAPER, 18, "left")
            canvas.rect((440, y - 5, 2 + round(170 * harm / most), 10), GOLD)
            label(canvas, f"{harm:,.0f}", (720, y), DIM, 18, "right")
        for place, line in enumerate(self.news):
            label(canvas, line, (480, 388 + 26 * place), GOLD, 18)
        label(canvas, f"Press {canvas.key_name('confirm')}", (480, 490), DIM, 18)
