"""One stage from start to end: its waves, its boss, and what comes after."""

from saisei import Canvas, Scene, Script, Vec, World, first_of, script, tween, until, wait
from saisei.games.storm import hud, lighting, sounds
from saisei.games.storm.attacks import PERCH
from saisei.games.storm.battle import Battle
from saisei.games.storm.campaign import CHAPTERS, Attack, Chapter
from saisei.games.storm.enemies import Boss
from saisei.games.storm.rules import FIELD, FULL_POWER, Run
from saisei.games.storm.scores import Result, best_score
from saisei.games.storm.sky import draw_sky

_SECOND_CHANCE = 150  # the ticks that practice goes back after a hit


class Stage(Scene):
    """`only` picks one attack to practise."""

    number: int
    battle: Battle
    only: int | None = None
    banner: hud.Banner = hud.Banner()
    best: int = 0
    age: int = 0

    @property
    def chapter(self) -> Chapter:
        return CHAPTERS[self.number]

    def enter(self, world: World) -> None:
        self.battle.intensity = self.chapter.intensity
        self.best = best_score(world, self.battle.run.difficulty)
        world.start(self.play(world))

    @script
    def play(self, world: World) -> Script:
        run = self.battle.run
        yield first_of(self.direct(world), until(lambda: not run.lives))
        if not run.lives:
            world.audio.music(None, fade=90)
            self.banner.show("GAME OVER", "", 200)
            yield wait(150)
        if run.practice:
            world.pop(effect="fade")
        elif run.lives and self.number + 1 < len(CHAPTERS):
            following = Stage(number=self.number + 1, battle=self.battle.following())
            world.replace(following, effect="dissolve", ticks=45)
        else:
            reached = "All clear" if run.lives else f"Stage {self.number + 1}"
            world.replace(Result(run=run, reached=reached), effect="fade", ticks=60)

    @script
    def direct(self, world: World) -> Script:
        battle, run = self.battle, self.battle.run
        if self.only is None:
            sounds.play_music(world, self.chapter.music)
            self.banner.show(self.chapter.name.upper(), f"Stage {self.number + 1}", 150)
            yield wait(90)
            yield from self.chapter.waves(battle, world)
            yield until(lambda: not battle.enemies)
            yield wait(40)
        yield from self.meet_boss(world)
        if self.only is None:
            run.lives += not run.practice and self.number + 1 < len(CHAPTERS)
            bonus = run.earn(50_000 * (self.number + 1) + 10_000 * run.bombs)
            self.banner.show("STAGE CLEAR", f"Bonus {bonus:,}", 170)
            world.audio.play(sounds.POWER)
            yield wait(170)

    @script
    def meet_boss(self, world: World) -> Script:
        battle, chapter = self.battle, self.chapter
        chosen = range(len(chapter.attacks)) if self.only is None else [self.only]
        boss = battle.boss = Boss(
            name=chapter.boss,
            color=chapter.color,
            portrait=chapter.portrait,
            position=Vec(FIELD.center.x, -140),
            attacks_left=len(chosen),
        )
        battle.sweep()
        sounds.play_music(world, sounds.BOSS)
        world.audio.play(sounds.SIREN)
        self.banner.show(chapter.boss.upper(), "Warning", 100, chapter.color)
        yield from tween(boss, 110, "out_cubic", position=PERCH)
        for index in chosen:
            yield from self.face(world, boss, chapter.attacks[index])
            yield from tween(boss, 90, position=PERCH)
        for _ in range(8):
            scatter = Vec.polar(world.rng.uniform(0, 360), 60)
            battle.explode(world, boss.position + scatter, boss.color, 3)
            yield wait(8)
        battle.explode(world, boss.position, boss.color, 14)
        battle.boss = None
        world.audio.music(None, fade=120)
        yield wait(60)

    @script
    def face(self, world: World, boss: Boss, attack: Attack) -> Script:
        """Run one attack, until it is beaten or its time is up."""
        battle, run, slips = self.battle, self.battle.run, self.battle.run.slips
        boss.attack, boss.attacks_left = attack.name, boss.attacks_left - 1
        boss.health = boss.full_health = attack.health
        boss.ticks_left = 60 * attack.seconds
        if not boss.health:
            self.banner.show("SURVIVE", "Stay in the eye", 170)
        world.audio.play(sounds.CHIME)
        firing = world.start(attack.script(battle, world, boss), owner=world.task)
        while boss.ticks_left and (boss.health > 0 or not boss.full_health):
            boss.ticks_left -= 1
            yield
        firing.cancel()
        if run.slips == slips and boss.health <= 0:
            bonus = run.earn(20_000 + 20 * boss.ticks_left if boss.full_health else 200_000)
            self.banner.show("FLAWLESS", f"Bonus {bonus:,}", 90, "#ffd98a")
        boss.attack, boss.health = "", 0
        battle.sweep()
        battle.explode(world, boss.position, boss.color, 5)

    def update(self, world: World) -> None:
        battle, run = self.battle, self.battle.run
        self.age += 1
        self.banner.age += 1
        for notice, detail in world.notices:
            run.assisted |= notice in ("rewound", "loaded")
            if notice == "rewound" and run.practice:
                world.push(hud.Ready())
            elif (notice, detail) == ("chosen", "Retry"):
                return world.replace(self._again(), effect="fade")
            elif notice == "chosen":
                return world.pop(effect="fade")
        if any(world.input.player(each).pressed("pause") for each in battle.ships):
            world.open("pause", choices=["Retry", "Back to title"])
        if run.practice and battle.ship.doom == 1:
            world.rewind(min(_SECOND_CHANCE, self.age - 1))
        battle.update(world)

    def _again(self) -> "Stage":
        run = self.battle.run
        if run.practice:
            return first_stage(run.difficulty, self.number, self.only, True)
        battle = self.battle.following()
        battle.run = Run(difficulty=run.difficulty)
        return Stage(number=0, battle=battle)

    def draw(self, canvas: Canvas) -> None:
        with canvas.clip(self.battle.field):
            draw_sky(canvas, self.chapter.sky)
            lighting.draw_beneath(canvas, self.battle)
        self.battle.draw(canvas)
        lighting.draw_over(canvas, self.battle)
        hud.draw_boss_bar(canvas, self.battle)
        self.banner.draw(canvas)
        hud.draw_panels(canvas, self.battle, self.number, self.chapter.name, self.best)


def first_stage(
    difficulty: str, number: int = 0, only: int | None = None, practice: bool = False
) -> Stage:
    """Begin a run."""
    run = Run(difficulty=difficulty, practice=practice)
    if practice:
        run.power = FULL_POWER
    return Stage(number=number, only=only, battle=Battle(run=run))
