"""Two wells side by side. Clears send tiles to the rival, and whoever overflows first loses."""

from saisei import Canvas, Random, Rect, Scene, Script, World, first_of, script, until, wait
from saisei.games.tamenshi import art, panels, sounds
from saisei.games.tamenshi.layout import WELL
from saisei.games.tamenshi.panels import CREAM, DIM, GOLD, MIDDLE, THEME
from saisei.games.tamenshi.rules import overflows
from saisei.games.tamenshi.side import SHIFTS, Side
from saisei.games.tamenshi.view import banner, draw_well

_LEAVE = "Back to the title"
_DANGER = "#ff7a66"
_PLAYERS = (0, 1)


class Versus(Scene):
    sides: list[Side] = []
    wins: list[int] = [0, 0]
    countdown: int = 0
    is_decided: bool = False
    is_over: bool = False  # the round, so that a key starts the next

    def enter(self, world: World) -> None:
        world.start(self.run(world))

    @script
    def run(self, world: World) -> Script:
        while True:
            seed = world.rng.randrange(1 << 30)  # both start with the same tiles
            self.sides = [Side(player=each, rng=Random(seed)) for each in _PLAYERS]
            for self.countdown in (3, 2, 1):
                world.audio.play(sounds.SLIDE)
                yield wait(50)
            self.countdown = 0
            first, second = self.sides
            yield first_of(first.play(world, second), second.play(world, first))
            for side in self.sides:
                side.well.offer(None)
                side.well.link = None
                self.wins[side.player] += not overflows(side.well.board)
            self.is_decided = True
            world.audio.play(sounds.WIN)
            yield wait(90)
            self.is_over = True
            yield until(lambda: _anybody(world, "drop") or _anybody(world, "click"))
            self.is_decided = self.is_over = False

    def update(self, world: World) -> None:
        if away := [int(player) for notice, player in world.notices if notice == "left"]:
            world.start(self.wait_for(world, away[0]))
        elif _wants_to_leave(world):
            world.pop()

    @script
    def wait_for(self, world: World, player: int) -> Script:
        is_back = yield from world.call(Away(player=player))
        if not is_back:
            world.pop()

    def draw(self, canvas: Canvas) -> None:
        panels.backdrop(canvas)
        for side in self.sides:
            with canvas.moved((SHIFTS[side.player], 0)):
                draw_well(canvas, side.well)
                _draw_incoming(canvas, side.incoming)
                self._draw_news(canvas, side)
            self._draw_plate(canvas, side)

    def _draw_news(self, canvas: Canvas, side: Side) -> None:
        is_own = canvas.viewer in (None, side.player)
        actions = "move.left", "move.right", "drop"
        left, right, drop = (canvas.key_name(each, side.player) for each in actions)
        if self.countdown:
            keys = f"{left}, {right}: move    {drop}: drop"
            banner(canvas, str(self.countdown), keys if is_own else "Your rival")
        elif self.is_decided:
            result = "The well is full" if overflows(side.well.board) else "Winner!"
            banner(canvas, result, f"{drop}: play again" if self.is_over and is_own else "")

    def _draw_plate(self, canvas: Canvas, side: Side) -> None:
        box = Rect(MIDDLE - 55, 61 + 301 * side.player, 110, 293)
        THEME.draw_panel(canvas, box)
        name = "YOU" if canvas.viewer == side.player else f"PLAYER {side.player + 1}"
        canvas.text(name, (MIDDLE, box.y + 20), CREAM, size=14, anchor="center")
        way = 2 * side.player - 1
        tip, back, y = MIDDLE + 51 * way, MIDDLE + 43 * way, box.y + 20
        canvas.polygon([(tip, y), (back, y - 6), (back, y + 6)], GOLD)
        for number, tile in enumerate(side.progress.coming[:3]):
            if number:
                canvas.image(art.small_tile(tile), (MIDDLE - 48 + 32 * number, box.y + 150))
            else:
                canvas.image(art.large_tile(tile), (MIDDLE, box.y + 84))
        figures = ("SCORE", f"{side.progress.score:,}"), ("WINS", self.wins[side.player])
        for row, (label, value) in enumerate(figures):
            y = box.y + 190 + 54 * row
            canvas.text(label, (MIDDLE, y), DIM, size=12, anchor="center")
            canvas.text(value, (MIDDLE, y + 22), GOLD, size=20, anchor="center")


class Away(Scene):
    """Holds the game while a player is gone. It pops True when they are back."""

    transparent = True
    player: int

    def update(self, world: World) -> None:
        if ("joined", str(self.player)) in world.notices:
            world.pop(True)
        elif _wants_to_leave(world):
            world.pop(False)

    def draw(self, canvas: Canvas) -> None:
        with canvas.moved((SHIFTS[self.player], 0)):
            detail = f"Wait for them, or press {canvas.key_name('pause')}"
            banner(canvas, f"Player {self.player + 1} has left", detail, y=330)


def _anybody(world: World, action: str) -> bool:
    return any(world.input.player(each).pressed(action) for each in _PLAYERS)


def _wants_to_leave(world: World) -> bool:
    """Open the pause screen for whoever asks, and say whether they chose to leave."""
    if _anybody(world, "pause"):
        world.open("pause", choices=[_LEAVE])
    return ("chosen", _LEAVE) in world.notices


def _draw_incoming(canvas: Canvas, count: int) -> None:
    """A red mark along the top of the well for each tile that is about to rain."""
    for number in range(min(count, 24)):
        canvas.rect((WELL.x + 5 + 15 * number, WELL.y + 27, 12, 16), _DANGER, corner=3, z=3)
