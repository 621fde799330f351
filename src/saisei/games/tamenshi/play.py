"""The main game: tiles fall faster with each level."""

from saisei import Canvas, Scene, Script, World, script, wait
from saisei.games.tamenshi import panels, sounds
from saisei.games.tamenshi.panels import GOLD, LEFT
from saisei.games.tamenshi.progress import LAST_LEVEL, MELDS_A_LEVEL, TICKS_A_ROW, Progress
from saisei.games.tamenshi.rules import land, overflows
from saisei.games.tamenshi.scores import Scores
from saisei.games.tamenshi.view import banner, draw_table
from saisei.games.tamenshi.well import ENTRY_COLUMN, Well
from saisei.kits.mahjong import Melds, parse_tiles

LOCK_TICKS = 24  # how long a tile can slide once it is down
ENTRY_TICKS = 12  # how long it hangs above the well
SOFT_DROP = 0.4  # rows a tick
_JOINING = {2: "The characters join the wall", 3: "The honours join the wall"}
_LEAVE = "Back to the title"


class Play(Scene):
    progress: Progress = Progress()
    well: Well = Well()
    last_clear: Melds | None = None
    last_points: int = 0
    news: tuple[str, str] | None = None

    def enter(self, world: World) -> None:
        world.start(self.run(world))

    @script
    def run(self, world: World) -> Script:
        while not (self.progress.finished or overflows(self.well.board)):
            level, tile = self.progress.level, self.progress.deal(world.rng)
            yield from self.fall(world, tile)
            yield from self.settle(world, tile)
            if self.progress.level > level:
                world.audio.play(sounds.LEVEL)
                self.news = f"Level {self.progress.level}", _JOINING.get(level + 1, "")
                yield wait(60)
                self.news = None
        self.news = ("All clear!" if self.progress.finished else "The well is full"), ""
        world.audio.play(sounds.WIN if self.progress.finished else sounds.LOSE)
        yield wait(120)
        world.replace(Scores(result=self.progress), effect="fade", ticks=30)

    @script
    def fall(self, world: World, tile: str) -> Script:
        well, age, resting = self.well, 0, 0
        well.column = ENTRY_COLUMN
        well.offer(tile)
        while resting < LOCK_TICKS:
            yield
            if well.steer(world):
                return
            age += 1
            speed = 1 / TICKS_A_ROW[self.progress.level - 1] if age > ENTRY_TICKS else 0
            soft = world.input.held("move.down")
            well.row = min(well.row + (SOFT_DROP if soft else speed), well.floor)
            if well.row == well.floor:
                resting += 3 if soft else 1

    @script
    def settle(self, world: World, tile: str) -> Script:
        chain = land(self.well.board, self.well.column, tile).chain
        self.well.place(world)
        for position, link in enumerate(chain, 1):
            self.last_points = self.progress.credit(link, position)
            self.last_clear = max([clear.melds for clear in link.clears], key=lambda m: m.han)
            yield from self.well.play_out(world, link, position)
        yield wait(4)

    def update(self, world: World) -> None:
        if ("chosen", _LEAVE) in world.notices:
            world.pop()
        elif world.input.pressed("pause"):
            world.open("pause", choices=[_LEAVE])

    def draw(self, canvas: Canvas) -> None:
        progress = self.progress
        draw_table(canvas, self.well, progress.coming)
        at = panels.plate(canvas, LEFT, 66, 132, "Score")
        canvas.text(f"{progress.score:,}", at + (0, -4), GOLD, size=32)
        share = 1 if progress.finished else progress.melds % MELDS_A_LEVEL / MELDS_A_LEVEL
        level = f"Level {progress.level} of {LAST_LEVEL}"
        panels.pair(canvas, at + (0, 48), level, f"{progress.melds} melds")
        canvas.rect((*(at + (0, 76)), 200, 6), "#1b4a39", corner=3)
        canvas.rect((*(at + (0, 76)), 200 * share, 6), GOLD, corner=3)
        self._draw_last_clear(canvas)
        key = canvas.key_name
        panels.keys(
            canvas,
            ("Move", f"{key('move.left')}, {key('move.right')}"),
            *(("Soft drop", key("move.down")), ("Hard drop", key("drop"))),
            *(("Hints", key("hint")), ("Pause", key("pause"))),
        )
        if self.news:
            banner(canvas, *self.news)

    def _draw_last_clear(self, canvas: Canvas) -> None:
        at = panels.plate(canvas, LEFT, 210, 281, "Last clear")
        if not self.last_clear:
            advice = "Connect tiles of one suit that make two or more melds. Four melds are a win."
            panels.paragraph(canvas, advice, at)
            return
        canvas.text(f"+{self.last_points:,}", at + (200, -26), GOLD, anchor="topright")
        groups, yaku, _ = self.last_clear
        rows = (len(groups) + 1) // 2
        step = min(38, (240 - 20 * len(yaku)) // rows)
        for number, group in enumerate(groups):
            place = at + (number % 2 * 96, number // 2 * step)
            panels.small_tiles(canvas, parse_tiles(group), place, 90)
        for number, name in enumerate(yaku):
            row = at + (0, rows * step + 4 + number * 20)
            panels.pair(canvas, row, name, panels.YAKU_MEANINGS[name], GOLD)
