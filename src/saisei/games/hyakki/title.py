"""The title screen, past which the parade files."""

import dataclasses

from saisei import Button, Canvas, Crowd, Menu, Rect, Scene, World, maths, mix
from saisei.games.hyakki import art, sounds
from saisei.games.hyakki.night import Night
from saisei.games.hyakki.rules import BREEDS, HEROES, HOURS
from saisei.games.hyakki.view import DIM, GOLD, INK, PAPER, label

_MARCHERS = [*[*BREEDS][:7] * 9, "oni"]


class Title(Scene):
    menu: Menu = Menu(items=["Quit"], box=Rect(0, 0, 1, 1))
    marchers: Crowd = dataclasses.field(init=False)
    records: tuple[int, dict[str, int]] | None = None  # hours survived, and each hero's best

    def enter(self, world: World) -> None:
        self.marchers = Crowd(art.walk("wisp"), radius=9, anchor="bottom")
        for _ in range(260):
            self._add_marcher(world, world.rng.uniform(-30, 990))
        self._list_heroes(world)

    def update(self, world: World) -> None:
        world.audio.music(sounds.LULLABY, fade=60, volume=0.5)
        self._list_heroes(world)
        self.marchers.separate()
        self.marchers.step()
        self.marchers.y = self.marchers.y.clip(462, 545)
        self.marchers.remove(self.marchers.x > 1000)
        if len(self.marchers) < 260:
            self._add_marcher(world, -40)
        match self.menu.chosen(world):
            case "Settings":
                world.open("settings")
            case "Quit":
                world.quit()
            case str():
                world.push(Night(hero=[*HEROES][self.menu.index]), effect="fade")

    def draw(self, canvas: Canvas) -> None:
        for band in range(15):
            canvas.rect((0, band * 30, 960, 30), mix(INK, "#59306b", band * band / 196))
        for star in range(70):
            canvas.rect((star * star * 37 % 960, star * 89 % 330, 2, 2), DIM)
        canvas.circle((800, 130), 70, "#ffeec2")
        rise = round(8 * maths.sin(canvas.scene_tick))
        canvas.image(art.figure("gashadokuro", 11), (140, 350 + rise), tint="#4a3868")
        canvas.rect((0, 450, 960, 90), "#1b2a35")
        for name, x, times in (("pine", 310, 6), ("cherry", 700, 6), ("torii", 850, 7)):
            canvas.image(art.figure(name, times), (x, 462), "bottom", tint="#9a8ab8")
        canvas.crowd(self.marchers)
        label(canvas, "HYAKKI", (480, 84), PAPER, 90)
        label(canvas, "The night parade of a hundred demons", (480, 146), GOLD, 18)
        self.menu.draw(canvas)
        for index, name in enumerate(HEROES):
            box, is_free = self.menu.row_box(index), self.menu.items[index].enabled
            frame = art.walk(name, 2).at(canvas.scene_tick * (index == self.menu.index))
            canvas.image(frame, (box.x - 26, box.center.y), tint="white" if is_free else "black")
        words = f"{canvas.key_name('move')} to walk. Weapons strike by themselves"
        label(canvas, words, (480, 404), PAPER, 18)

    def _list_heroes(self, world: World) -> None:
        records = world.store.get("hours", 0), world.store.get("best", {})
        if records == self.records:
            return
        self.records, (hours, best), buttons = records, records, []
        for name, hero in HEROES.items():
            is_free = hours >= hero.hours_to_unlock
            detail = f"best {best[name]:,}" if name in best else hero.weapon
            if not is_free:
                detail = f"reach the {HOURS[hero.hours_to_unlock].name}"
            buttons.append(Button(text=hero.title, detail=detail, enabled=is_free))
        self.menu = Menu(items=[*buttons, "Settings", "Quit"], box=Rect(320, 176, 320, 208))

    def _add_marcher(self, world: World, x: float) -> None:
        name, rng = world.rng.choice(_MARCHERS), world.rng
        look, pace = art.walk(name, 2 * BREEDS[name].times), (rng.uniform(0.5, 0.9), 0)
        self.marchers.add((x, rng.uniform(462, 545)), pace, look=look, phase=rng.uniform(0, 32))
