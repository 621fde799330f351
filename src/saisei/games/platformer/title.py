"""The title screen, which is also the list of levels."""

from saisei import Button, Camera, Canvas, Menu, Rect, Scene, Vec, World, maths
from saisei.games.platformer import sounds, view
from saisei.games.platformer.stage import LEVELS, level_map, stage
from saisei.kits.tilemap import TileMap


class Title(Scene):
    menu: Menu = Menu(items=["Quit"], box=Rect(0, 0, 1, 1))
    maps: list[TileMap] = []
    best: dict[str, list[int]] | None = None  # the hourglasses brought out of each finished level

    def enter(self, world: World) -> None:
        self.maps = [level_map(world, number) for number in range(len(LEVELS))]
        self._list_levels(world)
        world.audio.music(sounds.WALTZ, volume=0.5, fade=60)

    def update(self, world: World) -> None:
        world.allow_rewind = False
        self._list_levels(world)
        match self.menu.chosen(world):
            case "Settings":
                world.open("settings")
            case "Quit":
                world.quit()
            case str():
                world.push(stage(world, self.menu.index), effect="fade")

    def draw(self, canvas: Canvas) -> None:
        best = self.best or {}
        found, total = (
            sum(map(len, best.values())),
            sum(len(m.objects("hourglass")) for m in self.maps),
        )
        tilemap = self.maps[min(self.menu.index, len(LEVELS) - 1)]
        view.draw_sky(canvas, tilemap)
        drift = 540 - 300 * maths.cos(canvas.tick / 12)
        with canvas.camera(Camera(position=Vec(drift, 180), zoom=2)):
            tilemap.draw(canvas, "Distance", "Scenery", "Ground", "Things")
        view.label(canvas, "Second Thoughts", (480, 78), 64)
        move, jump, rewind = map(canvas.key_name, ("move", "jump", "rewind"))
        words = f"{move} run  ·  {jump} jumps  ·  hold {rewind} to rewind"
        if found >= total:
            words = "Every hourglass is home, and you never put a paw wrong. Thank you for playing!"
        elif len(best) == len(LEVELS):
            words = f"You reached the summit, but {total - found} hourglasses are still out there."
        canvas.rect((0, 492, 960, 48), view.INK, opacity=0.88)
        canvas.text(words, (480, 516), view.GREEN, size=18, anchor="center")
        for x, image in ((150, view.RUNNING.at(canvas.tick)), (810, view.HOURGLASS)):
            canvas.image(image, (x, 76), scale=4)
        self.menu.draw(canvas)

    def _list_levels(self, world: World) -> None:
        if (best := world.store.get("best", {})) == self.best:
            return
        self.best, buttons = best, []
        for number, (name, tilemap) in enumerate(zip(LEVELS, self.maps, strict=True)):
            score = f"{len(best.get(name, ()))} / {len(tilemap.objects('hourglass'))}"
            reached = number <= len(best)
            buttons.append(Button(text=tilemap.properties["title"], detail=score, enabled=reached))
        self.menu = Menu(items=[*buttons, "Settings", "Quit"], box=Rect(320, 160, 320, 280))
        self.menu.index = len(best) % len(LEVELS)
