"""`Field`: all that is on the grounds, which weapons and the parade act on."""

from dataclasses import field
from typing import Any

import numpy as np

from saisei import Crowd, Look, Member, Members, Particles, State, Swarm, Vec
from saisei.games.hyakki import art
from saisei.games.hyakki.grounds import MIDDLE
from saisei.kits.tilemap import Level


class Yokai(Member):
    health: float
    speed: float
    harm: float
    worth: float  # in souls
    is_great: bool  # it has a script of its own, and leaves a chest


class Gift(State):
    name: str
    position: Vec


class Field(State):
    hero: str
    level: Level
    scenery: Crowd
    position: Vec = MIDDLE
    facing: Vec = Vec(1, 0)
    health: float = 100
    ranks: dict[str, int] = {}  # of each weapon and charm
    dealt: dict[str, float] = {}  # harm, by weapon
    clock: int = 0
    parade: Crowd[Yokai] = field(
        default_factory=lambda: Crowd(art.walk("wisp"), anchor=(0.5, 0.8), member=Yokai)
    )
    boss: Yokai | None = None
    boss_health: float = 0  # when it rose
    charms: Swarm = Swarm(look=Look(art.figure("Ofuda"), (11, 12)), color="white")
    flames: Swarm = Swarm(look=Look("glow", 34, additive=True), color="#ff8a30")
    curses: Swarm = Swarm(look=Look("ring", 16), color="#ff4fd8")
    souls: Swarm = Swarm(look=Look("star", 7), color="#5fe0b0", columns={"worth": float})
    sparks: Particles = Particles(fade=12, drag=0)

    @property
    def most_health(self) -> float:
        return 100 + 20 * self.rank("Amulet")

    @property
    def reach(self) -> float:
        return 1 + 0.12 * self.rank("Mirror")

    def rank(self, name: str) -> int:
        return self.ranks.get(name, 0)

    def pause(self, ticks: float) -> int:
        """Return how long a weapon rests."""
        return round(ticks / (1 + 0.12 * self.rank("Incense")))

    def strike(self, weapon: str, hit: Members[Yokai], harm: float, knock: float = 0) -> None:
        """Hurt some of the parade. The dead are cleared away at the end of the tick."""
        if hit:
            harm *= 1 + 0.2 * self.rank("Sake")
            hit["health"] -= harm
            hit["flash"] = np.where(hit["is_great"], 1, 4)
            self.parade.knock(hit, self.position, knock)
            self.dealt[weapon] = self.dealt.get(weapon, 0) + harm * len(hit)

    def trace(self, start: Vec, end: Vec, color: str, size: int, **options: Any) -> None:
        """Leave a line of light."""
        count = int(start.distance_to(end) * 4 / size) + 1
        shares = np.arange(count + 1.0) / count
        x, y = start.x + (end.x - start.x) * shares, start.y + (end.y - start.y) * shares
        look = Look("glow", size, additive=True)
        self.sparks.emit_many(x, y, color=color, look=look, life=12, **options)
