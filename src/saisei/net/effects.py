"""Lets sounds and rumbles out as soon as they are predicted, but never twice."""

from collections.abc import Hashable

from saisei.sim.requests import PlaySound, Request, Rumble

_PATIENCE = 20  # ticks by which a rollback may move an effect, which is then still the same one


class Effects:
    """An effect that a rollback takes back was heard all the same, so it stands for the next."""

    def __init__(self) -> None:
        self.due: list[Request] = []
        self._played: list[tuple[int, Hashable]] = []
        self._taken_back: list[tuple[int, Hashable]] = []

    def take_back(self, tick: int) -> None:
        """Note that this tick and the later ones will be simulated again."""
        self._taken_back += (each for each in self._played if each[0] >= tick)
        self._played = [each for each in self._played if each[0] < tick]

    def add(self, tick: int, output: list[Request]) -> None:
        """Make a tick's effects due, apart from those that were played already."""
        for request in dict.fromkeys(n for n in output if isinstance(n, PlaySound | Rumble)):
            # Its pan or pitch may follow a position that the rollback has changed.
            key = request.sound if isinstance(request, PlaySound) else request.player
            self._played.append((tick, key))
            twins = (n for n in self._taken_back if n[1] == key and abs(n[0] - tick) <= _PATIENCE)
            if twin := next(twins, None):
                self._taken_back.remove(twin)
            else:
                self.due.append(request)

    def forget_before(self, tick: int) -> None:
        self._played = [each for each in self._played if each[0] >= tick]
        self._taken_back = [each for each in self._taken_back if each[0] >= tick - _PATIENCE]
