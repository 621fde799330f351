"""The title screen."""

from saisei import Canvas, Menu, Rect, Scene, Selector, World, maths
from saisei.games.tamenshi import art, panels, sounds
from saisei.games.tamenshi.panels import CREAM, DIM, MIDDLE
from saisei.games.tamenshi.play import Play
from saisei.games.tamenshi.progress import FULL_SET_LEVEL, Progress
from saisei.games.tamenshi.puzzles import Puzzles
from saisei.games.tamenshi.scores import Scores
from saisei.games.tamenshi.tutorial import tutorial
from saisei.games.tamenshi.versus import Versus
from saisei.kits.mahjong import largest_clear, parse_tiles

_STARTS = {"Two suits": 1, "Full set": FULL_SET_LEVEL, "Fast": 8}
_FAN = parse_tiles("789m1p5z6z7z1s567p")


class Title(Scene):
    menu: Menu = Menu(
        items=[
            "Play",
            Selector(text="Start", options=list(_STARTS)),
            *("How to play", "Puzzles", "High scores", "Settings", "Quit"),
        ],
        box=Rect(280, 346, 340, 288),
    )

    def enter(self, world: World) -> None:
        world.audio.music(sounds.TUNE, volume=0.6, fade=60)
        for tile in "1p", "1z":
            largest_clear({(0, 0): tile}, (0, 0))  # loads the search now, and not during play

    def update(self, world: World) -> None:
        # Not an item of the menu, which is part of the checksum of every replay.
        if world.input.player(1).pressed("drop") or ("joined", "1") in world.notices:
            return world.push(Versus())
        match self.menu.chosen(world):
            case "Play":
                world.push(Play(progress=Progress(first_level=_STARTS[self.menu["Start"].value])))
            case "How to play":
                world.start(tutorial(world))
            case "Puzzles":
                world.push(Puzzles())
            case "High scores":
                world.push(Scores())
            case "Settings":
                world.open("settings")
            case "Quit":
                world.quit()

    def draw(self, canvas: Canvas) -> None:
        panels.backdrop(canvas)
        canvas.image(art.LETTERING, (MIDDLE, 92))
        canvas.text("T A M E N S H I", (MIDDLE, 172), CREAM, size=24, anchor="center")
        for number, tile in enumerate(_FAN):
            lift = round(7 * maths.sin(canvas.tick * 2 - number * 36))
            canvas.image(art.large_tile(tile), (MIDDLE + (number - 5) * 70, 264 + lift))
        self.menu.draw(canvas)
        second, online = canvas.key_name("drop", player=1), canvas.key_name("online")
        versus = f"Versus: a second player presses {second}, or {online} goes online"
        canvas.text(versus, (MIDDLE, 647), DIM, size=14, anchor="center")
