"""Everything in the air, and how it all meets."""

from typing import Any

import numpy as np

from saisei import Camera, Canvas, Particles, Pool, Rect, State, Swarm, Vec, World
from saisei.games.storm import looks, sounds
from saisei.games.storm.enemies import HULLS, Boss, Enemy
from saisei.games.storm.rules import BOMBS, FIELD, FULL_POWER, POWER_AN_OPTION, SCREEN, Run
from saisei.games.storm.ship import GRAZE_RADIUS, RADIUS, Ship
from saisei.kits.danmaku import (
    Barrage,
    Columns,
    CurvedLasers,
    Lasers,
    Pattern,
    Trails,
    accelerate,
    fan,
    home_bezier,
    vanish,
)

GRACE = 10  # ticks after a hit in which a bomb still saves the ship
_WAVE_SPEED, _WAVE_TICKS = 12, 70
_HARMLESS_WITHIN = 70  # nothing is fired from this near the ship
_COLLECTED = [accelerate(0.5, 14), home_bezier(26), vanish()]


def drift_or_gather(gifts: Columns) -> None:
    """Gifts sink, until the ship comes near or flies high."""
    assert gifts.target is not None
    across, down = gifts.target.x - gifts.x, gifts.target.y - gifts.y
    distance = np.sqrt(across * across + down * down) + 1
    drawn = (distance < 110) | (gifts.target.y < 260)
    gifts.vx = np.where(drawn, across * 9 / distance, gifts.vx * 0.95)
    gifts.vy = np.where(drawn, down * 9 / distance, np.minimum(gifts.vy + 0.06, 2))


class Battle(State):
    """Waves and attacks are scripts that put things in here."""

    run: Run
    intensity: float = 1.0  # the stage's share in how thick the bullets are
    ship: Ship = Ship()
    enemies: Pool[Enemy] = Pool()
    boss: Boss | None = None
    bullets: Barrage = Barrage(look=looks.BALL)
    comets: Trails = Trails(looks.TAIL, mode="gather", every=2, length=12, fade=True)
    serpents: CurvedLasers = CurvedLasers(length=46, width=15)
    beams: Lasers = Lasers()
    gale: Swarm = Swarm(look=looks.PEA)
    eye: Vec | None = None  # the calm place in the gale, which is harmless once it has none
    gifts: Barrage = Barrage(look=looks.GIFT, color="white")
    glints: Barrage = Barrage(look=looks.GLINT, color="#d8a838")
    sparks: Particles = Particles(look=looks.EMBER, drag=0.06)
    glows: Swarm = Swarm(look=looks.EMBER)
    camera: Camera = Camera(position=SCREEN.center)
    opening: float = 0.0  # from 0 to 1, as the field widens to the whole screen
    wave_center: Vec = Vec(0, 0)  # of the ring that a bomb or a lost life sends out
    wave_age: int = _WAVE_TICKS
    volleys: int = 0  # fired since the last was heard

    @property
    def field(self) -> Rect:
        margin = round(FIELD.x * (1 - self.opening))
        return Rect(margin, 0, SCREEN.width - 2 * margin, SCREEN.height)

    @property
    def barrages(self) -> tuple[Barrage, ...]:
        return self.bullets, self.comets, self.serpents

    @property
    def ships(self) -> dict[int, Ship]:
        """Every ship, by player."""
        return {0: self.ship}

    def collector(self) -> Ship:
        """Return the ship to which gifts and points fly."""
        return self.ship

    def following(self) -> "Battle":
        """Return the battle of the next stage."""
        return Battle(run=self.run)

    def many(self, count: float) -> int:
        """Scale a number of bullets by the difficulty."""
        return max(1, round(count * self.run.level.density * self.intensity))

    def seldom(self, ticks: float) -> int:
        """Scale a pause between volleys by the difficulty."""
        return max(1, round(ticks / (self.run.level.density * self.intensity)))

    def fire(self, origin: Vec, pattern: Pattern, *, speed: float, **options: Any) -> None:
        """Fire ordinary bullets, at the difficulty's pace."""
        if all(origin.distance_to(n.position) > _HARMLESS_WITHIN for n in self.ships.values()):
            self.bullets.fire(origin, pattern, speed=speed * self.run.level.pace, **options)
            self.volleys += 1

    def sweep(self) -> None:
        """Turn every bullet into points."""
        self.beams.clear()
        for barrage in self.barrages:
            self._cash(barrage)

    def explode(self, world: World, position: Vec, color: str, size: float) -> None:
        """Throw sparks. A size of 1 suits the smallest enemy."""
        count, colors = int(16 * size), [color, color, "#ffb060"]
        self.sparks.burst(position, count=count, speed=3.5 + size, life=30, color=[*colors])
        self.sparks.burst(position, count=int(2 * size), speed=size, life=18, look=looks.FLARE)
        world.audio.play(sounds.POP if size < 4 else sounds.BLAST, pan=position.x / 480 - 1)
        if size >= 4:
            self.camera.shake(world, size)

    def update(self, world: World) -> None:
        ships, field = self.ships.items(), self.field
        if self.run.lives:
            for player, ship in ships:
                ship.fly(world, player, self.run, self.glows)
                ship.position = field.grown(-12).clamp(ship.position)
        for enemy in self.enemies:
            enemy.move()
            if not field.grown(90).contains(enemy.position):
                self.enemies.remove(enemy)
        for barrage in self.barrages:
            barrage.step(field, target=self.ship.position, margin=50)
        collector = self.collector()
        for barrage in (self.gifts, self.glints):
            barrage.step(field, target=collector.position, margin=50)
        self.beams.step()
        self.gale.step(SCREEN, margin=0)
        self.sparks.step()
        self.glows.step()
        self._land_shots(world)
        self._spread_wave()
        for player, ship in ships:
            if self.run.lives:
                self._collect(world, ship)
                self._endanger(world, ship, world.input.player(player).pressed("bomb"))
        if self.volleys and world.tick % 6 == 0:
            self.volleys = 0
            world.audio.play(sounds.VOLLEY)

    def _land_shots(self, world: World) -> None:
        field = self.field
        prey: list[Enemy | Boss] = [each for each in self.enemies if field.contains(each.position)]
        if self.boss:
            self.boss.flash = max(self.boss.flash - 1, 0)
            prey += [self.boss] * (self.boss.health > 0)
        for ship in self.ships.values():
            ship.shots.step(field, targets=[each.position for each in prey])
            for shot, target in ship.shots.pairs(prey, remove=True):
                target.health, target.flash = target.health - shot["damage"], 2
                self.glows.emit(shot.position, (0, -2), life=5, color="#58a8ff")
                self.run.earn(5)
        if self.wave_age < _WAVE_TICKS:
            for target in prey:
                target.health -= 2
        for enemy in self.enemies:
            if enemy.health <= 0:
                self._destroy(world, enemy)

    def _destroy(self, world: World, enemy: Enemy) -> None:
        hull = HULLS[enemy.hull]
        self.enemies.remove(enemy)
        self.run.earn(hull.points)
        self.explode(world, enemy.position, enemy.color, hull.radius * hull.radius / 300)
        gifts = hull.gifts or int(world.rng.random() < 0.12)
        self.gifts.fire(enemy.position, fan(gifts, 70), angle=270, motion=drift_or_gather)
        if enemy.hull == "galleon":
            self._cash(self.bullets, enemy.position, radius=220)

    def _cash(self, barrage: Barrage, center: Vec | None = None, **options: Any) -> None:
        count = barrage.cancel(
            center, into=self.glints, most=600, vy=-2, motion=_COLLECTED, **options
        )
        self.run.earn(10 * count)

    def _collect(self, world: World, ship: Ship) -> None:
        run = self.run
        for _ in self.gifts.hit(ship.position, radius=20, remove=True):
            options, run.power = run.options, min(run.power + 1, FULL_POWER)
            run.earn(1000 if run.power == FULL_POWER else 200)
            world.audio.play(sounds.POWER if run.options > options else sounds.GIFT)

    def _endanger(self, world: World, ship: Ship, wants_bomb: bool) -> None:
        run = self.run
        if wants_bomb and run.bombs and self.wave_age >= _WAVE_TICKS:
            run.bombs -= 1
            world.audio.play(sounds.BOMB)
            self._send_wave(world, ship, "#ffb84080")
        elif ship.doom:
            ship.doom -= 1
            if not ship.doom:
                self._lose_life(world, ship)
        elif not ship.shield:
            self._graze(world, ship.position)
            if self._is_hit(ship.position):
                ship.doom = GRACE
                world.audio.play(sounds.HURT)

    def _dangers(self) -> list[Barrage | Lasers]:
        dangers: list[Barrage | Lasers] = [*self.barrages, self.beams]
        return [each for each in dangers if each]

    def _graze(self, world: World, place: Vec) -> None:
        if count := sum(len(each.graze(place, radius=GRAZE_RADIUS)) for each in self._dangers()):
            self.run.grazes += count
            self.run.earn(100 * count)
            self.sparks.burst(place, count=3, speed=5, life=14, look=looks.GLINT, color="white")
            world.audio.play(sounds.GRAZE)

    def _is_hit(self, place: Vec) -> bool:
        if self.eye and self.gale.hit(place, radius=RADIUS):
            return True
        bodies: list[Enemy | Boss] = [*self.enemies, *([self.boss] if self.boss else [])]
        rammed = any(each.position.distance_to(place) < each.radius * 0.6 for each in bodies)
        return rammed or any(each.hit(place, radius=RADIUS) for each in self._dangers())

    def _lose_life(self, world: World, ship: Ship) -> None:
        run = self.run
        self.explode(world, ship.position, looks.CYAN, 7)
        run.lives -= not run.practice
        world.rumble(0.8, 20)
        run.bombs, run.power = max(run.bombs, BOMBS), max(run.power - 3, POWER_AN_OPTION)
        self._send_wave(world, ship, "#3888ff50")
        if self.eye:
            ship.position = self.eye

    def _send_wave(self, world: World, source: Ship, color: str) -> None:
        self.run.slips += 1
        for ship in self.ships.values():
            ship.doom, ship.shield = 0, 180
        self.wave_center, self.wave_age = source.position, 0
        self.beams.clear()
        self.camera.shake(world, 6, ticks=40)
        for share, look in ((1, looks.FLARE), (0.85, looks.EMBER), (0.7, looks.EMBER)):
            options = {"speed": _WAVE_SPEED * share, "life": _WAVE_TICKS, "look": look}
            self.glows.ring(self.wave_center, count=200, color=color, **options)  # type: ignore[arg-type]

    def _spread_wave(self) -> None:
        if self.wave_age < _WAVE_TICKS:
            self.wave_age += 1
            reach = self.wave_age * _WAVE_SPEED
            self.gale.hit(self.wave_center, radius=min(reach, 200), remove=True)
            for barrage in self.barrages:
                self._cash(barrage, self.wave_center, radius=reach)

    def draw(self, canvas: Canvas) -> None:
        """Draw the bullets last, so that nothing hides one."""
        with canvas.camera(self.camera):
            canvas.swarm(self.gale)
            if self.boss:
                self.boss.draw(canvas)
            for enemy in self.enemies.in_order():
                enemy.draw(canvas)
            for swarm in (self.glows, self.sparks, self.glints, self.gifts):
                canvas.swarm(swarm)
            if self.run.lives:
                for player, ship in self.ships.items():
                    ship.draw(canvas, self.run, player)
            self.beams.draw(canvas)
            for swarm in (self.serpents, self.comets, self.bullets):
                canvas.swarm(swarm)
