"""The title, which runs a game from stage to stage, and the list of things to practise."""

from saisei import Canvas, Menu, Rect, Scene, Script, Selector, Vec, World, script
from saisei.games.storm import art, looks, sky, sounds
from saisei.games.storm.battle import Battle
from saisei.games.storm.campaign import CHAPTERS
from saisei.games.storm.hud import BRIGHT, DIM, KEYS, spaced
from saisei.games.storm.rules import DIFFICULTIES, FULL_POWER, SCREEN, Run
from saisei.games.storm.scores import Result, Scores, draw_heading
from saisei.games.storm.stage import Stage
from saisei.kits.danmaku import Barrage, accelerate, curve, ring

_EYE = Vec(660, 350)
_SWIRL = [accelerate(2.2, 120, turn=-0.7), curve(-0.22)]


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
        world.audio.music(sounds.TITLE, fade=60)
        for tick in range(-240, 0):
            self._stir(tick)

    def _stir(self, tick: int) -> None:
        if tick % 3 == 0:
            color = (looks.CYAN, looks.BLUE, looks.VIOLET, looks.PINK)[tick // 3 % 4]
            arms = ring(7, radius=80)
            self.swirl.fire(
                _EYE, arms, speed=0.8, angle=tick * 0.9, motion=_SWIRL, color=color, life=240
            )
        self.swirl.step()

    def update(self, world: World) -> None:
        self._stir(world.tick)
        level = self.menu["Level"]
        match self.menu.chosen(world):
            case "Start":
                world.start(self.campaign(world, level.value))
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

    @script
    def campaign(self, world: World, difficulty: str) -> Script:
        outcome = "retry"
        while outcome == "retry":
            run = Run(difficulty=difficulty)
            for number in range(len(CHAPTERS)):
                outcome = yield from world.call(
                    Stage(number=number, battle=Battle(run=run)), effect="fade"
                )
                if outcome != "cleared":
                    break
        if outcome != "left":
            cleared = outcome == "cleared"
            reached = "All clear" if cleared else f"Stage {number + 1}"
            yield from world.call(Result(run=run, reached=reached, cleared=cleared), effect="fade")
        world.audio.music(sounds.TITLE, fade=60)

    def draw(self, canvas: Canvas) -> None:
        sky.draw_sky(canvas, sky.DUSK)
        canvas.swarm(self.swirl)
        canvas.image(art.ship(), _EYE, scale=1.4)
        canvas.text(spaced("STORM"), (66, 120), BRIGHT, size=68, outline=art.INK)
        canvas.text(
            "Fly to the eye of 100,000 bullets", (72, 215), "#c9b8e8", size=18, outline=art.INK
        )
        self.menu.draw(canvas)
        hints = "      ".join(f"{key}  {action}" for key, action in KEYS[:5])
        canvas.text(hints, (72, 650), "#c9b8e8", size=15, outline=art.INK)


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
        chosen = self.menu.chosen(world)
        if chosen == "Back" or world.input.pressed("cancel"):
            world.pop()
        elif chosen:
            world.start(self.practise(world, *_lessons()[chosen]))

    @script
    def practise(self, world: World, number: int, only: int | None) -> Script:
        outcome = "retry"
        while outcome == "retry":
            run = Run(difficulty=self.difficulty, practice=True, power=FULL_POWER)
            stage = Stage(number=number, only=only, battle=Battle(run=run))
            outcome = yield from world.call(stage, effect="fade")
        world.audio.music(sounds.TITLE, fade=60)

    def draw(self, canvas: Canvas) -> None:
        sky.draw_sky(canvas, sky.RAIN)
        draw_heading(canvas, "PRACTICE", 65)
        note = "A hit takes you back in time. Hold Tab to go further."
        canvas.text(note, (SCREEN.center.x, 115), DIM, size=16, anchor="center")
        self.menu.draw(canvas)
