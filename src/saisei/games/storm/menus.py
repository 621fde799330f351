"""The title, and the list of things to practise."""

from typing import Any

from saisei import Canvas, Menu, Rect, Scene, Selector, Vec, World, ease, picture
from saisei.games.storm import art, looks, sky, sounds
from saisei.games.storm.campaign import CHAPTERS
from saisei.games.storm.coop import COLORS, CoopBattle
from saisei.games.storm.hud import BRIGHT, key_hints, spaced
from saisei.games.storm.rules import DIFFICULTIES, SCREEN, Run
from saisei.games.storm.scores import Scores, draw_heading
from saisei.games.storm.ship import TINTS
from saisei.games.storm.stage import Stage, first_stage
from saisei.kits.danmaku import Barrage, accelerate, curve, fan, ring

_EYE = Vec(680, 360)
_SWIRL = [accelerate(2.2, 120, turn=-0.7), curve(-0.22)]
_COLORS = [looks.CYAN, looks.BLUE, looks.VIOLET, looks.PINK, looks.VIOLET, looks.BLUE]


@picture(620, int(SCREEN.height))
def _shadow(canvas: Canvas) -> None:
    """Dims the swirl where it passes behind the words."""
    for x in range(0, 620, 2):
        canvas.rect(
            (x, 0, 2, SCREEN.height), "#08091c", opacity=0.88 * ease("in_out_sine", (620 - x) / 300)
        )


class Title(Scene):
    menu: Menu = Menu(
        items=[
            "Start",
            Selector(text="Level", options=[*DIFFICULTIES], index=1),
            *("Practice", "High scores", "Replays", "Settings", "Quit"),
        ],
        box=Rect(70, 300, 290, 310),
    )
    swirl: Barrage = Barrage(look=looks.RICE)

    def enter(self, world: World) -> None:
        for tick in range(-330, 0):
            self._stir(tick)

    def _stir(self, tick: int) -> None:
        if tick % 7 == 0:
            arms = ring(6, radius=80) * fan(3, 22)
            colors = [color for color in _COLORS for _ in range(3)]
            options: dict[str, Any] = {"motion": _SWIRL, "color": colors, "life": 330}
            self.swirl.fire(_EYE, arms, speed=0.8, angle=tick * 0.9, **options)
        self.swirl.step()

    def update(self, world: World) -> None:
        sounds.play_music(world, sounds.TITLE)
        self._stir(world.tick)
        level = self.menu["Level"]
        # Not an item of the menu, which is part of the checksum of every replay.
        if world.input.player(1).pressed("fire") or ("joined", "1") in world.notices:
            return world.push(Coop(), effect="fade")
        match self.menu.chosen(world):
            case "Start":
                world.push(first_stage(level.value), effect="fade")
            case "Practice":
                world.push(Practice(difficulty=level.value))
            case "High scores":
                world.push(Scores(index=level.index))
            case "Replays":
                world.open("replays")
            case "Settings":
                world.open("settings")
            case "Quit":
                world.quit()

    def draw(self, canvas: Canvas) -> None:
        sky.draw_sky(canvas, sky.DUSK)
        canvas.swarm(self.swirl)
        canvas.image(_shadow(), (0, 0), anchor="topleft")
        canvas.image(art.ship(), _EYE, scale=1.4)
        canvas.text(spaced("STORM"), (66, 120), BRIGHT, size=68, outline=art.INK)
        canvas.text(
            "Fly to the eye of 100,000 bullets", (72, 215), "#c9b8e8", size=18, outline=art.INK
        )
        self.menu.draw(canvas)
        hints = "      ".join(f"{key}  {action}" for key, action in key_hints(canvas)[:5])
        canvas.text(hints, (72, 650), "#c9b8e8", size=15, outline=art.INK)
        second, online = canvas.key_name("fire", player=1), canvas.key_name("online")
        together = f"Co-op: a second player presses {second}, or {online} goes online"
        canvas.text(together, (72, 676), COLORS[1], size=15, outline=art.INK)


class Coop(Scene):
    """Shows two players their keys. The first chooses the level."""

    menu: Menu = Menu(
        items=["Start", Selector(text="Level", options=[*DIFFICULTIES], index=1), "Back"],
        box=Rect(335, 490, 290, 140),
    )

    def update(self, world: World) -> None:
        sounds.play_music(world, sounds.TITLE)
        chosen = self.menu.chosen(world)
        if chosen == "Start":
            battle = CoopBattle(run=Run(difficulty=self.menu["Level"].value))
            world.push(Stage(number=0, battle=battle), effect="fade")
        elif chosen == "Back" or world.input.pressed("cancel") or ("left", "1") in world.notices:
            world.pop(effect="fade")

    def draw(self, canvas: Canvas) -> None:
        sky.draw_sky(canvas, sky.RAIN)
        draw_heading(canvas, "CO-OP", 90)
        style: dict[str, Any] = {"anchor": "center", "outline": art.INK}
        note = "You share your lives, bombs and score."
        if canvas.viewer == 1:
            note += " Player 1 starts the game."
        canvas.text(note, (SCREEN.center.x, 145), BRIGHT, size=16, **style)
        for player, x in enumerate((330, 630)):
            canvas.image(art.ship(), (x, 235), scale=1.4, tint=TINTS[player])
            name = "You" if player == canvas.viewer else f"Player {player + 1}"
            canvas.text(name, (x, 300), COLORS[player], size=22, **style)
            if canvas.viewer in (None, player):
                for row, action in enumerate(("move", "fire", "focus", "bomb")):
                    keys = f"{canvas.key_name(action, player)}  {action}"
                    canvas.text(keys, (x, 345 + 28 * row), BRIGHT, size=16, **style)
        self.menu.draw(canvas)


def _lessons() -> dict[str, tuple[int, int | None]]:
    lessons: dict[str, tuple[int, int | None]] = {}
    for number, chapter in enumerate(CHAPTERS):
        lessons[f"STAGE {number + 1}: {chapter.name.upper()}"] = (number, None)
        lessons |= {attack.name: (number, index) for index, attack in enumerate(chapter.attacks)}
    return lessons


class Practice(Scene):
    """Any stage or attack, with no lives to lose: a hit rewinds time instead."""

    difficulty: str
    menu: Menu = Menu(items=[*_lessons(), "Back"], box=Rect(280, 150, 400, 530))

    def update(self, world: World) -> None:
        sounds.play_music(world, sounds.TITLE)
        chosen = self.menu.chosen(world)
        if chosen == "Back" or world.input.pressed("cancel"):
            world.pop()
        elif chosen:
            world.push(first_stage(self.difficulty, *_lessons()[chosen], True), effect="fade")

    def draw(self, canvas: Canvas) -> None:
        sky.draw_sky(canvas, sky.RAIN)
        draw_heading(canvas, "PRACTICE", 65)
        note = f"A hit takes you back in time. Hold {canvas.key_name('rewind')} to go further."
        canvas.text(note, (SCREEN.center.x, 115), BRIGHT, size=16, anchor="center", outline=art.INK)
        self.menu.draw(canvas)
