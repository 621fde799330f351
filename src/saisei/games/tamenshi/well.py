"""The well as the player sees it: the tile in hand, its hints, and chains played out in time."""

from math import ceil

from saisei import Repeat, Script, State, World, script, wait
from saisei.games.tamenshi import sounds
from saisei.games.tamenshi.layout import column_at
from saisei.games.tamenshi.rules import COLUMNS, Board, Cell, Link, clearing_tiles, resting_cell
from saisei.kits.mahjong import largest_clear

ENTRY_COLUMN = 3
GLOW_TICKS, BURST_TICKS, FALL_TICKS = 22, 16, 14
_KEY_REPEAT = Repeat.after(10, 3)


class Well(State):
    board: Board = {}
    tile: str | None = None  # the one in hand
    column: int = ENTRY_COLUMN
    row: float = -1.0
    hints_shown: bool = True
    hints: list[tuple[str, ...]] = [()] * COLUMNS  # the tiles that would clear in each column
    stale: int = 0  # how many columns' hints are still to be found
    would_clear: tuple[Cell, ...] = ()
    streak: tuple[Cell, float, int] | None = None  # a landing's cell, first row and tick
    link: Link | None = None
    link_began: int = 0
    position: int = 0  # of the link in its chain

    def offer(self, tile: str | None) -> None:
        """Put a tile above the well."""
        self.tile, self.row, self.stale, self.would_clear = tile, -1.0, COLUMNS, ()

    @property
    def floor(self) -> int:
        """The row on which the tile in hand would stop."""
        return resting_cell(self.board, self.column)[1]

    def steer(self, world: World, player: int = 0, shift: float = 0) -> bool:
        """Follow a player's keys and pointer, and say whether they dropped the tile.

        `shift` is how far right of its usual place the well is drawn.
        """
        controls, before = world.input.player(player), self.column
        right, left = (controls.repeated(f"move.{side}", _KEY_REPEAT) for side in ("right", "left"))
        goal = min(max(self.column + right - left, 0), COLUMNS - 1)
        pointed = column_at(controls.pointer - (shift, 0))
        clicked = controls.pressed("click") and pointed is not None
        if pointed is not None and (controls.pointer_moved or clicked):
            goal = pointed
        step = 1 if goal > self.column else -1
        while self.column != goal and (self.column + step, ceil(self.row)) not in self.board:
            self.column += step
        if self.column != before:
            world.audio.play(sounds.SLIDE)
        self.hints_shown ^= controls.pressed("hint")
        self._find_hints()
        return controls.pressed("drop") or (clicked and self.column == goal)

    def _find_hints(self) -> None:
        # A column a tick, since each takes up to 27 searches.
        if self.stale:
            self.stale -= 1
            self.hints[self.stale] = clearing_tiles(self.board, self.stale)
        assert self.tile
        cell = self.column, self.floor
        self.would_clear = tuple(sorted(largest_clear(self.board | {cell: self.tile}, cell)))

    def place(self, world: World) -> None:
        """Set the tile in hand down."""
        assert self.tile
        cell = self.column, self.floor
        self.board = self.board | {cell: self.tile}
        self.streak, self.tile, self.would_clear = (cell, self.row, world.tick), None, ()
        world.audio.play(sounds.CLACK, pan=(self.column - 3.5) / 7)

    @script
    def play_out(self, world: World, link: Link, position: int) -> Script:
        """Show one link: its tiles glow and burst, and those above fall."""
        self.link, self.link_began, self.position = link, world.tick, position
        won = any(clear.melds.yaku for clear in link.clears)
        world.audio.play(sounds.WIN if won else sounds.CLEAR, pitch=min(position - 1, 6) * 2)
        yield wait(GLOW_TICKS + BURST_TICKS + (FALL_TICKS if link.falls else 0))
        gone = [cell for clear in link.clears for cell in clear.cells]
        kept = [(cell, tile) for cell, tile in self.board.items() if cell not in gone]
        self.board, self.link = {link.falls.get(cell, cell): tile for cell, tile in kept}, None
        if link.falls:
            world.audio.play(sounds.CLACK, pitch=-3)
