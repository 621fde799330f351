"""A puzzle: empty the well with the tiles given. There is no clock, and moves can be undone."""

from typing import NamedTuple

from saisei import Action, Canvas, Scene, Script, State, UndoHistory, World, script, undoable
from saisei.games.tamenshi import panels, sounds
from saisei.games.tamenshi.rules import Board, Link, land, stacked
from saisei.games.tamenshi.view import banner, draw_table
from saisei.games.tamenshi.well import Well
from saisei.kits.mahjong import parse_tiles


class Problem(NamedTuple):
    name: str
    columns: str  # each from the bottom up, parted by "/"
    tiles: str
    advice: str


class Position(State):
    """The well once all has settled, and the tiles still to play."""

    board: Board
    tiles: tuple[str, ...]

    @undoable
    def drop(self, column: int) -> Action:
        return self.restore(land(self.board, column, self.tiles[0]).board, self.tiles[1:])

    @undoable
    def restore(self, board: Board, tiles: tuple[str, ...]) -> Action:
        reverse = Action("restore", board=self.board, tiles=self.tiles)
        self.board, self.tiles = board, tiles
        return reverse


class Puzzle(Scene):
    """Pops with whether it was solved."""

    problem: Problem
    well: Well = Well(hints_shown=False)
    history: UndoHistory = UndoHistory(target=None)
    settling: bool = False

    def enter(self, world: World) -> None:
        board, tiles = stacked(self.problem.columns.split("/")), parse_tiles(self.problem.tiles)
        self.history.target = Position(board=board, tiles=tuple(tiles))
        self.show()

    @property
    def position(self) -> Position:
        position: Position = self.history.target
        return position

    def show(self) -> None:
        self.well.board, self.well.hints = self.position.board, [()] * len(self.well.hints)
        self.well.offer(next(iter(self.position.tiles), None))

    def update(self, world: World) -> None:
        controls, well, history = world.input, self.well, self.history
        if controls.pressed("cancel"):
            world.pop(not self.position.board)
        elif self.settling:
            return
        elif controls.repeated("undo") and self.position.board:
            history.undo()
            self.show()
        elif controls.repeated("redo"):
            history.redo()
            self.show()
        elif controls.pressed("restart") or (controls.pressed("click") and self.stuck):
            while history.can_undo:
                history.undo()
            self.show()
        elif not self.position.board:
            if controls.pressed("confirm") or controls.pressed("click"):
                world.pop(True)
        elif well.tile and well.steer(world):
            chain = land(well.board, well.column, well.tile).chain
            history.do(Action("drop", column=well.column))
            world.start(self.settle(world, chain))

    @property
    def stuck(self) -> bool:
        return bool(self.position.board) and not self.position.tiles

    @script
    def settle(self, world: World, chain: tuple[Link, ...]) -> Script:
        self.settling = True
        self.well.place(world)
        for position, link in enumerate(chain, 1):
            yield from self.well.play_out(world, link, position)
        self.settling = False
        self.show()
        if not self.position.board:
            world.audio.play(sounds.LEVEL)

    def draw(self, canvas: Canvas) -> None:
        draw_table(canvas, self.well, list(self.position.tiles[not self.settling :]))
        at = panels.plate(canvas, panels.LEFT, 66, 404, "Empty the well")
        canvas.text(self.problem.name, at, panels.GOLD, size=22)
        panels.paragraph(canvas, self.problem.advice, at + (0, 40))
        key = canvas.key_name
        panels.keys(
            canvas,
            ("Move", f"{key('move.left')}, {key('move.right')}"),
            *(("Drop", key("drop")), ("Undo, redo", f"{key('undo')}, {key('redo')}")),
            *(("Restart", key("restart")), ("Hints", key("hint")), ("Leave", key("cancel"))),
        )
        if not self.settling and not self.position.board:
            banner(canvas, "Solved!", f"Press {key('confirm')} to go on")
        elif not self.settling and self.stuck:
            advice = f"{key('undo')} undoes a move, and {key('restart')} restarts"
            banner(canvas, "Out of tiles", advice)
