"""Two ships in one battle. They share their lives, bombs, power and score."""

from saisei import Canvas, Vec, World
from saisei.games.storm import art
from saisei.games.storm.battle import Battle
from saisei.games.storm.ship import START, Ship

COLORS = ("#8fe9ff", "#ffb070")
_TURN_TICKS = 240  # for which the enemy aims at one ship, before it turns on the other


class CoopBattle(Battle):
    """`ship` is the one that is hunted now, so no wave or attack need know of the other."""

    crew: dict[int, Ship] = {}  # by player
    age: int = 0

    def __post_init__(self) -> None:
        self.crew = {0: Ship(position=START - (70, 0)), 1: Ship(position=START + (70, 0))}
        self.ship = self.crew[0]

    @property
    def ships(self) -> dict[int, Ship]:
        return self.crew

    def following(self) -> Battle:
        battle = CoopBattle(run=self.run)
        battle.crew = {player: battle.crew[player] for player in self.crew}
        return battle

    def collector(self) -> Ship:
        """Gifts go to the ship that is nearest to the oldest of them."""
        if not self.gifts:
            return self.ship
        gift = Vec(float(self.gifts.x[0]), float(self.gifts.y[0]))
        return min(self.crew.values(), key=lambda each: each.position.distance_to(gift))

    def update(self, world: World) -> None:
        self.age += 1
        for notice, detail in world.notices:
            if notice == "left" and len(self.crew) > 1:
                self.crew.pop(int(detail), None)
            elif notice == "joined" and int(detail) not in self.crew:
                self.crew[int(detail)] = Ship(position=self.eye or START, shield=180)
        self.ship = self._hunted()
        super().update(world)

    def _hunted(self) -> Ship:
        ships = [*self.crew.values()]
        return ships[self.age // _TURN_TICKS % len(ships)]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self.run.lives:
            return
        with canvas.camera(self.camera):
            for player, ship in self.crew.items():
                label = "YOU" if player == canvas.viewer else f"{player + 1}P"
                place = ship.position + Vec(0, 34)
                canvas.text(label, place, COLORS[player], size=13, anchor="center", outline=art.INK)
