"""One player's half of a versus game: a well, a wall, and the tiles that the rival has sent."""

from saisei import Random, Script, State, World, script, wait
from saisei.games.tamenshi import sounds
from saisei.games.tamenshi.play import ENTRY_TICKS, LOCK_TICKS, SOFT_DROP
from saisei.games.tamenshi.progress import TICKS_A_ROW, Progress
from saisei.games.tamenshi.rules import COLUMNS, Link, land, overflows, resting_cell
from saisei.games.tamenshi.well import ENTRY_COLUMN, Well

SHIFTS = (-252, 252)  # of each player's well, from the middle
MOST_AT_ONCE = COLUMNS  # tiles that rain between two turns


def tiles_sent(link: Link, position: int) -> int:
    """A link sends a tile for each meld and each han, and two for each link before it."""
    return sum(len(each.melds.groups) + each.melds.han for each in link.clears) + 2 * (position - 1)


class Side(State):
    player: int
    rng: Random
    progress: Progress = Progress()
    well: Well = Well()
    incoming: int = 0

    @script
    def play(self, world: World, rival: "Side") -> Script:
        """Take turns until the well overflows."""
        while not overflows(self.well.board):
            tile = self.progress.deal(self.rng)
            yield from self.fall(world, tile)
            chain = land(self.well.board, self.well.column, tile).chain
            self.well.place(world)
            for position, link in enumerate(chain, 1):
                self.progress.credit(link, position)
                self.attack(rival, tiles_sent(link, position))
                yield from self.well.play_out(world, link, position)
            yield wait(4)
            if not chain:
                yield from self.rain(world)

    @script
    def fall(self, world: World, tile: str) -> Script:
        well, age, resting = self.well, 0, 0
        well.column = ENTRY_COLUMN
        well.offer(tile)
        while resting < LOCK_TICKS:
            yield
            if well.steer(world, self.player, SHIFTS[self.player]):
                return
            age += 1
            speed = 1 / TICKS_A_ROW[self.progress.level - 1] if age > ENTRY_TICKS else 0
            soft = world.input.player(self.player).held("move.down")
            well.row = min(well.row + (SOFT_DROP if soft else speed), well.floor)
            if well.row == well.floor:
                resting += 3 if soft else 1

    def attack(self, rival: "Side", count: int) -> None:
        """Cancel what is coming, and send the rest."""
        cancelled = min(count, self.incoming)
        self.incoming -= cancelled
        rival.incoming += count - cancelled

    @script
    def rain(self, world: World) -> Script:
        """The tiles come from this side's own wall, so that it never sees a fifth of a kind."""
        well, wall = self.well, self.progress.wall
        for column in world.rng.sample(range(COLUMNS), MOST_AT_ONCE):
            if not (self.incoming and wall) or overflows(well.board):
                return
            self.incoming -= 1
            cell = resting_cell(well.board, column)
            well.board = well.board | {cell: wall.pop(world.rng.randrange(len(wall)))}
            well.streak = cell, -1.0, world.tick
            world.audio.play(sounds.CLACK, pitch=-7, pan=self.player - 0.5)
            yield wait(7)
