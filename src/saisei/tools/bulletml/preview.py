"""A game in which to dodge patterns. Their text comes in as input, so that rewinding works."""

import textwrap
from functools import lru_cache
from pathlib import PurePath

from saisei import AssetError, Canvas, Color, Game, Look, Rect, Scene, Vec, World, maths
from saisei.kits.danmaku.bulletml import BulletML, BulletMLSwarm

FIELD = Rect(0, 0, 480, 640)
PANEL = Rect(480, 0, 220, 640)
RANK_BAR = Rect(500, 142, 180, 8)
EMITTER = Vec(240, 150)
PALETTE: list[Color] = ["#ff5d8f", "#4cc9f0", "#ffc94d", "#8ce99a", "#b197fc", "#ff922b"]
INK, FAINT, ACCENT, TROUBLE = "#eef0ff", "#8d93b8", "#4cc9f0", "#ff9d8a"
KEYS = {
    "Arrows": "move",
    "Shift": "move slowly",
    "Q  E": "rank down, up",
    "B  N": "previous, next file",
    "R": "start again",
    "Tab": "rewind",
    "F6  F7": "freeze, step",
    "Esc": "quit",
}
ACTIONS = {"slow": "shift", "easier": "q", "harder": "e", "back": "b", "next": "n", "restart": "r"}
NOTICES = ("text", "unreadable")
_LONGEST_LULL = 240  # ticks from the end of the top actions to the next run
_RECOVERY = 45


@lru_cache(maxsize=4)
def _compiled(text: str, name: str) -> BulletML:
    return BulletML(text, name=name)


class Preview(Scene):
    """Takes a file's text from the notice "text", or why there is none from "unreadable"."""

    names: tuple[str, ...]
    index: int = 0
    notice: tuple[str, str] | None = None
    problem: str = ""
    bullets: BulletMLSwarm
    ship: Vec = Vec(240, 560)
    hits: int = 0
    recovering: int = 0
    age: int = 0
    lull: int = 0

    @property
    def name(self) -> str:
        """The file that is showing."""
        return self.names[self.index]

    def update(self, world: World) -> None:
        for notice in world.notices:
            if notice[0] in NOTICES:
                self.notice = notice
                self.restart(world)
        self.obey(world)
        moved = self.ship + world.input.move * (1.6 if world.input.held("slow") else 4)
        self.ship = Vec(maths.clamp(moved.x, 10, 470), maths.clamp(moved.y, 12, 628))
        self.recovering = max(self.recovering - 1, 0)
        if self.notice and not self.problem:
            self.play(world)

    def obey(self, world: World) -> None:
        """Follow the keys, and the pointer on the rank's bar."""
        keys = world.input
        rank = self.bullets.rank + 0.05 * (keys.repeated("harder") - keys.repeated("easier"))
        if keys.held("click") and RANK_BAR.grown(12).contains(keys.pointer):
            rank = (keys.pointer.x - RANK_BAR.x) / RANK_BAR.width
        self.bullets.rank = maths.clamp(round(rank * 100) / 100, 0, 1)
        if turn := keys.repeated("next") - keys.repeated("back"):
            self.index, self.notice = (self.index + turn) % len(self.names), None
        if turn or keys.pressed("restart"):
            self.restart(world)
        if keys.pressed("pause"):
            world.quit()

    def play(self, world: World) -> None:
        """Run the pattern for a tick, and again from the start once it is over."""
        try:
            self.bullets.step(FIELD, target=self.ship)
        except AssetError as error:
            self.reset(str(error))
            return
        self.age += 1
        if not self.recovering and self.bullets.hit(self.ship, radius=2):
            self.hits, self.recovering = self.hits + 1, _RECOVERY
        if not self.bullets.emitters:
            self.lull += 1 if len(self.bullets) else 8
        if self.lull > _LONGEST_LULL:
            self.begin(world)

    def restart(self, world: World) -> None:
        """Clear the field, and run the file as it now reads."""
        self.reset(self.notice[1] if self.notice and self.notice[0] == "unreadable" else "")
        self.hits = 0
        if not self.problem:
            self.begin(world)

    def reset(self, problem: str) -> None:
        """Clear the field, and show a problem if there is one."""
        self.bullets = _swarm(self.bullets.rank, self.bullets.speed_unit)
        self.problem = problem

    def begin(self, world: World) -> None:
        """Start the pattern among whatever is still flying."""
        self.age = self.lull = 0
        try:
            if self.notice:
                pattern = _compiled(self.notice[1], self.name)
                self.bullets.start(world, pattern, EMITTER, color=PALETTE)
        except AssetError as error:
            self.reset(str(error))

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0c0e1d")
        for offset in range(40, 640, 40):
            canvas.line((0, offset), (480, offset), "#14172c")
            canvas.line((offset, 0), (offset, 640), "#14172c")
        for emitter in self.bullets.emitters:
            canvas.circle(emitter.position, 13, FAINT, width=2)
        hull = [self.ship + corner for corner in ((0, -14), (10, 10), (0, 5), (-10, 10))]
        canvas.polygon(hull, TROUBLE if self.recovering else "#5b7cfa")
        canvas.swarm(self.bullets)
        canvas.circle(self.ship, 2.5, "white")
        for row, line in enumerate(textwrap.wrap(self.problem, 50)[:16]):
            canvas.text(line, (24, 230 + 22 * row), TROUBLE, size=16)
        if self.problem:
            canvas.text("Save a fix, and it will run.", (24, 190), INK, size=18)
        self.draw_panel(canvas)

    def draw_panel(self, canvas: Canvas) -> None:
        """Draw the file's name, the rank, the counts and the keys."""
        canvas.rect(PANEL, "#191c33")
        canvas.text(f"File {self.index + 1} of {len(self.names)}", (500, 20), FAINT, size=13)
        for row, line in enumerate(textwrap.wrap(PurePath(self.name).name, 19)[:3]):
            canvas.text(line, (500, 42 + 21 * row), INK, size=17)
        rank = self.bullets.rank
        canvas.rect(RANK_BAR, "#2d3254", corner=4)
        canvas.rect((RANK_BAR.x, RANK_BAR.y, RANK_BAR.width * rank, 8), ACCENT, corner=4)
        canvas.circle((RANK_BAR.x + RANK_BAR.width * rank, RANK_BAR.y + 4), 7, INK)
        rows = {
            116: ("Rank", f"{rank:.2f}"),
            184: ("Bullets", f"{len(self.bullets):,}"),
            212: ("Tick", self.age),
            240: ("Hits taken", self.hits),
        }
        for y, (title, value) in rows.items():
            canvas.text(title, (500, y), FAINT, size=15)
            canvas.text(value, (680, y), INK, size=15, anchor="topright")
        for row, (key, meaning) in enumerate(KEYS.items()):
            canvas.text(key, (500, 448 + 22 * row), INK, size=13)
            canvas.text(meaning, (560, 448 + 22 * row), FAINT, size=13)


def _swarm(rank: float, speed_unit: float) -> BulletMLSwarm:
    return BulletMLSwarm(rank=rank, speed_unit=speed_unit, look=Look("soft", 12))


def preview_game(names: list[str], rank: float = 0.5, speed_unit: float = 1.5) -> Game:
    """Return the game that shows these files, once it is told their text."""
    return Game(
        lambda: Preview(names=tuple(names), bullets=_swarm(rank, speed_unit)),
        name="bulletml-preview",
        title="BulletML preview",
        size=(700, 640),
        actions=ACTIONS,
        host_keys={"save": None, "load": None, "replay": None},
    )
