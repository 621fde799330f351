"""`Night`: one run, from dusk until the hero or the giant falls."""

import dataclasses

import numpy as np

from saisei import Camera, Canvas, Pool, Rect, Scene, Script, Vec, World, script, wait
from saisei.games.hyakki import parade, sounds, view, weapons
from saisei.games.hyakki.choices import Choice, Ending
from saisei.games.hyakki.field import Field, Gift
from saisei.games.hyakki.grounds import MIDDLE, lay_out
from saisei.games.hyakki.rules import HEROES, HOUR, SNACK, WEAPONS, offers_for, souls_for

_SAFE_TICKS = 24  # after each wound
_MOST_NEW_SOULS = 12  # in a tick; more deaths make richer souls


class Night(Scene):
    hero: str = "miko"
    field: Field = dataclasses.field(init=False)
    camera: Camera = Camera(position=MIDDLE)
    gifts: Pool[Gift] = Pool()
    level: int = 1
    souls: float = 0
    banished: int = 0
    choices: int = 0  # that are owed
    safe: int = 0
    is_walking: bool = False
    dawn: int = 0  # ticks since the giant fell

    def enter(self, world: World) -> None:
        level, scenery = lay_out(world.rng)
        self.field = Field(hero=self.hero, level=level, scenery=scenery)
        self.gain(world, HEROES[self.hero].weapon)
        self.gain(world, HEROES[self.hero].charm)
        world.start(parade.surprises(world, self.field))
        world.start(self.offer_choices(world))
        world.audio.music(sounds.MARCH, fade=60, volume=0.5)

    def gain(self, world: World, name: str) -> None:
        field = self.field
        if name != SNACK:
            field.ranks[name] = field.rank(name) + 1
        if name in WEAPONS and field.ranks[name] == 1:
            world.start(weapons.SCRIPTS[name](world, field))
        healed = {SNACK: 30, "Amulet": 20}.get(name, 0)
        field.health = min(field.health + healed, field.most_health)

    @script
    def offer_choices(self, world: World) -> Script:
        while True:
            if self.choices and not self.dawn and self.field.health > 0:
                self.choices -= 1
                possible = offers_for(self.field.ranks)
                offers = [*world.rng.sample(possible, min(len(possible), 3)), SNACK][:3]
                world.audio.play(sounds.LEVEL)
                chosen = SNACK
                if possible:
                    chosen = yield from world.call(Choice(offers=offers, ranks=self.field.ranks))
                self.gain(world, chosen)
            yield wait(8)

    def update(self, world: World) -> None:
        if world.input.pressed("pause"):
            world.open("pause")
        field = self.field
        field.clock += 1
        self.walk(world)
        if self.dawn:
            self.burn(world)
        else:
            parade.march(world, field, self.camera.view(world))
            self.suffer(world)
        for swarm in (field.charms, field.flames, field.curses, field.souls, field.sparks):
            swarm.step()
        cut = field.charms.pairs(field.parade, swept=True).second
        field.strike("Ofuda", cut, 1.6 + 0.7 * field.rank("Ofuda"), knock=0.3)
        self.bury(world)
        self.collect(world)
        if field.clock % HOUR == 0:
            world.audio.play(sounds.HOUR)

    def walk(self, world: World) -> None:
        field, move = self.field, world.input.move.limited(1)
        self.is_walking = bool(move)
        if move:
            motion = move * 1.7 * (1 + 0.1 * field.rank("Sandals"))
            field.position = field.level.move(Rect.around(field.position, 8, 8), motion).box.center
            field.facing = move.normalized()
        self.camera.position = field.position
        self.camera.keep_inside(world, field.level.map.bounds)

    def suffer(self, world: World) -> None:
        field = self.field
        field.health = min(field.health + 0.004 * field.rank("Amulet"), field.most_health)
        self.safe = max(self.safe - 1, 0)
        if self.safe or field.health <= 0:
            return
        touching = field.parade.in_circle(field.position, 3)
        cursed = field.curses.hit(field.position, radius=2, remove=True)
        if touching or cursed:
            field.health -= 12 if cursed else float(touching["harm"].max()) + min(len(touching), 5)
            self.safe = _SAFE_TICKS
            self.camera.shake(world, 4, ticks=10)
            world.audio.play(sounds.HURT)
            if field.health <= 0:
                world.start(self.end(world))

    def bury(self, world: World) -> None:
        field, crowd = self.field, self.field.parade
        dead = np.flatnonzero(crowd["health"] <= 0)
        if not len(dead):
            return
        shown = dead[:: len(dead) // _MOST_NEW_SOULS + 1]
        worth = crowd["worth"][shown] * len(dead) / len(shown)
        field.souls.emit_many(crowd.x[shown], crowd.y[shown], worth=worth, life=1500)
        field.sparks.emit_many(crowd.x[dead], crowd.y[dead] - 4, vy=-0.7, life=14, color="#8f7bff")
        for row in dead[crowd["is_great"][dead]].tolist():
            self.gifts.add(
                Gift(name="Chest", position=Vec(crowd.x[row].item(), crowd.y[row].item()))
            )
            self.camera.shake(world, 8)
        if len(self.gifts) < 8 and world.rng.random() < 0.004:
            place = Vec(crowd.x[dead[0]].item(), crowd.y[dead[0]].item())
            self.gifts.add(Gift(name=SNACK, position=place))
        self.banished += len(dead)
        crowd.remove(dead)
        if field.clock % 4 == 0:
            world.audio.play(sounds.POP, pitch=world.rng.uniform(-4, 4))
        if field.boss is not None and not field.boss.alive and not self.dawn:
            self.dawn = 1
            field.curses.clear()
            world.audio.music(None, fade=30)
            world.audio.play(sounds.DAWN)

    def collect(self, world: World) -> None:
        field, (x, y) = self.field, self.field.position
        taken = field.souls.hit(field.position, radius=10, remove=True)
        if taken:
            self.souls += sum(taken["worth"].tolist())
            if field.clock % 3 == 0 or self.level < 8:
                world.audio.play(sounds.SOUL, pitch=12 * min(self.souls / souls_for(self.level), 1))
        drawn = field.souls.hit(field.position, radius=56 + 30 * field.rank("Lucky cat"))
        drawn["vx"], drawn["vy"] = (x - drawn["x"]) * 0.16, (y - drawn["y"]) * 0.16
        if self.souls >= souls_for(self.level):
            self.souls -= souls_for(self.level)
            self.level, self.choices = self.level + 1, self.choices + 1
        for gift in self.gifts.in_circle(field.position, 20):
            self.gifts.remove(gift)
            self.gain(world, SNACK)
            self.choices += 2 * (gift.name == "Chest")
            world.audio.play(sounds.GIFT)

    def burn(self, world: World) -> None:
        """The sunlight spreads out from the hero."""
        self.dawn += 1
        self.field.parade.in_circle(self.field.position, self.dawn * 5)["health"] = 0
        if self.dawn == 200:
            world.start(self.end(world))

    @script
    def end(self, world: World) -> Script:
        yield from world.call(
            Ending(field=self.field, banished=self.banished, is_won=self.dawn > 0)
        )
        world.pop(effect="fade")

    def draw(self, canvas: Canvas) -> None:
        with canvas.camera(self.camera):
            view.draw_field(canvas, self.field, self.gifts, self.is_walking, self.safe, self.dawn)
        share = self.souls / souls_for(self.level)
        view.draw_status(canvas, self.field, self.level, share, self.banished)
        view.draw_pointers(canvas, self.camera.position, self.field, self.gifts)
