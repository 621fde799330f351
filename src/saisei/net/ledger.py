"""What is known of every seat's moves, and the input of a tick that follows from it."""

from collections.abc import Sequence

from saisei.errors import LoadError
from saisei.net.moves import STILL, Move, Spelling
from saisei.sim.input.actions import Controls, InputFrame

MOST_UNPLAYED = 100_000  # moves that a peer holds, of each seat
_MOST_NOTICES = 1000
_NEVER = 1 << 60


class Ledger:
    """It follows a room's log, so each peer's is the same up to its `horizon`.

    `ticks` are those of a roster. `before` is each seat's move that led to tick `start`.
    """

    def __init__(
        self, spelling: Spelling, ticks: Sequence[int | None], start: int, before: Sequence[Move]
    ) -> None:
        self.spelling = spelling
        self.ticks: list[int | None] = [None] * len(before)  # of each seat's next move
        self.changed_from = _NEVER  # the first tick of which there has been news
        self._start = self._forgotten = self._horizon = start
        self._latest = [*before]
        self._moves: list[dict[int, Move]] = [{start - 1: each} for each in before]
        self._notices: dict[int, list[tuple[str, str]]] = {}
        self.follow(ticks)

    @property
    def horizon(self) -> int:
        """The first tick whose input may still change."""
        waited_for = [each for each in self.ticks if each is not None]
        self._horizon = max(self._horizon, min(waited_for, default=0))
        return self._horizon

    def guessing_from(self, own: int | None) -> int:
        """Return the first tick for which another seat's move must be predicted."""
        others = [tick for seat, tick in enumerate(self.ticks) if seat != own and tick is not None]
        return min(others, default=_NEVER)

    def follow(self, ticks: Sequence[int | None]) -> None:
        """Take a roster's word for which seats have been taken or left."""
        for seat, (known, given) in enumerate(zip(self.ticks, ticks, strict=False)):
            if known is None and given is not None:
                self._notice(given, "joined", seat)
                self.ticks[seat] = given
            elif known is not None and given is None:
                self._notice(known, "left", seat)
                self.ticks[seat] = None

    def hear(self, seat: int, data: bytes) -> None:
        """Take a seat's next move."""
        if seat >= len(self.ticks) or (tick := self.ticks[seat]) is None:
            return
        if len(self._moves[seat]) > MOST_UNPLAYED:
            raise LoadError("This computer has fallen too far behind the match.")
        self.ticks[seat] = tick + 1
        if tick >= self._start:
            self._moves[seat][tick] = self._latest[seat] = self.spelling.read(
                data, self._latest[seat]
            )
            self.changed_from = min(self.changed_from, tick)

    def expect(self, seat: int, tick: int, move: Move) -> None:
        """Take this peer's own move, which is still on its way to the log."""
        self._moves[seat][tick] = move
        self.changed_from = min(self.changed_from, tick)

    def keep_only(self, seat: int, tick: int) -> None:
        """Empty every other seat, and take this one's expected moves, up to `tick`, as heard."""
        self.follow([known if each == seat else None for each, known in enumerate(self.ticks)])
        self.ticks[seat], self._latest[seat] = tick, self._moves[seat].get(tick - 1, STILL)

    def take_changes(self) -> int:
        """Return the first tick of which there has been news since this was last asked."""
        changed, self.changed_from = self.changed_from, _NEVER
        return changed

    def move(self, seat: int, tick: int) -> Move:
        """Return a seat's move: known, predicted, or none at all for an empty seat."""
        if move := self._moves[seat].get(tick):
            return move
        following = self.ticks[seat]
        return STILL if following is None or tick < following else self._latest[seat].continued()

    def frame(self, tick: int) -> InputFrame:
        """Return the best guess at a tick's input."""
        moves = [self.move(seat, tick) for seat in range(len(self.ticks))]
        notices = [*self._notices.get(tick, ()), *(n for each in moves for n in each.notices)]
        first = moves[0].controls
        players = (Controls(*first[:3]), *[each.controls for each in moves[1:]])
        return InputFrame(players, first.pointer, first.wheel, first.text, 0, tuple(notices))

    def forget_before(self, tick: int) -> None:
        """Keep only the move that led to this tick, and the later ones."""
        for old in range(self._forgotten - 1, tick - 1):
            self._notices.pop(old, None)
            for moves in self._moves:
                moves.pop(old, None)
        self._forgotten = max(self._forgotten, tick)

    def _notice(self, tick: int, what: str, seat: int) -> None:
        if sum(map(len, self._notices.values())) > _MOST_NOTICES:
            raise LoadError("This computer has fallen too far behind the match.")
        if tick >= self._start:
            self._notices.setdefault(tick, []).append((what, str(seat)))
            self._latest[seat] = STILL
            self.changed_from = min(self.changed_from, tick)
