"""PROJECT: walk with the arrows. Your wand fires by itself, and gems bring new powers."""

from dataclasses import field

import numpy as np

from saisei import (
    Animation,
    Camera,
    Canvas,
    Crowd,
    Game,
    InputFrame,
    Look,
    Member,
    Menu,
    Rect,
    Scene,
    Script,
    Sheet,
    Swarm,
    Tone,
    Vec,
    World,
    picture,
    press,
    script,
    wait,
)
from saisei.kits.tilemap import Level

WIDTH, HEIGHT = 800, 600
TILE, SIDE = 32, 60  # a tile's pixels, and the map's tiles
GRASS, ROCK = 1, 2  # a sheet's tiles count from 1
POWERS = ["More shots", "More harm", "Faster feet", "Heal"]


@picture(2 * TILE, TILE)
def tiles(canvas: Canvas) -> None:
    """For your own art, give Sheet a file's name instead."""
    canvas.clear("#24402f")
    canvas.rect((9, 12, 2, 5), "#31563c")
    canvas.rect((TILE + 1, 1, TILE - 2, TILE - 2), "#6b7280", corner=8)


@picture(18, 18)
def slime(canvas: Canvas, squash: int) -> None:
    canvas.rect((2 - squash, 4 + 2 * squash, 14 + 2 * squash, 14 - 2 * squash), "#c46bff", corner=6)
    for x in (8, 13):
        canvas.circle((x, 10 + squash), 1.5, "#22103a")


HOP = Animation([slime(0), slime(1), slime(2), slime(1)], ticks=7)


class Slime(Member):
    """Each field becomes a column of the crowd."""

    health: float = 3
    speed: float = 0.7


class Arena(Scene):
    # Annotated fields are the game's state. They are saved, replayed and rewound for you.
    level: Level = field(init=False)
    hero: Vec = Vec(SIDE + 1, SIDE + 1) * TILE / 2
    health: float = 100
    slimes: Crowd[Slime] = Crowd(HOP, radius=7, member=Slime)
    shots: Swarm = Swarm(look=Look("rice", (16, 7), oriented=True), color="#ffe066")
    gems: Swarm = Swarm(look=Look("star", 12), color="#6bffd0")
    powers: list[str] = []
    collected: int = 0
    wave: int = 0

    def enter(self, world: World) -> None:
        ground = np.where(world.rng.uniforms(SIDE * SIDE) < 0.05, ROCK, GRASS).reshape(SIDE, SIDE)
        ground[[0, -1], :] = ground[:, [0, -1]] = ROCK
        ground[SIDE // 2, SIDE // 2] = GRASS
        self.level = Level.from_array(ground, Sheet(tiles(), TILE, TILE), solid=[ROCK])
        for routine in (self.send_waves, self.fire, self.level_up):
            world.start(routine(world))

    @script
    def send_waves(self, world: World) -> Script:
        while True:
            self.wave += 1
            for _ in range(min(4 + self.wave, 200)):
                place = self.hero + Vec.polar(world.rng.uniform(0, 360), 520)
                self.slimes.add(place, health=2 + self.wave / 8, phase=world.rng.randrange(28))
            yield wait(150)

    @script
    def fire(self, world: World) -> Script:
        while True:
            if target := self.slimes.nearest(self.hero, within=300):
                count, aim = (
                    1 + self.powers.count("More shots"),
                    self.hero.angle_to(target.position),
                )
                self.shots.ring(
                    self.hero, count=count, speed=9, angle=aim, spread=6 * count, life=45
                )
            yield wait(15)

    @script
    def level_up(self, world: World) -> Script:
        while True:
            while self.collected < 5 * (len(self.powers) + 1) ** 2:
                yield
            world.audio.play(Tone.named("powerup"))
            power = yield from world.call(Choice(offers=world.rng.sample(POWERS, 3)))
            self.powers.append(power)
            if power == "Heal":
                self.health = 100

    def update(self, world: World) -> None:
        if world.input.pressed("pause"):
            world.open("pause")
        motion = world.input.move * (2 + 0.3 * self.powers.count("Faster feet"))
        self.hero = self.level.move(Rect.around(self.hero, 14, 14), motion).box.center
        slimes = self.slimes
        slimes.follow(self.level.flow(self.hero), slimes["speed"])
        slimes.separate()
        slimes.step(self.level)
        slimes.flip = slimes.vx < 0
        self.shots.step()
        self.gems.step()
        self.fight(world)

    def fight(self, world: World) -> None:
        """Whole columns change at once, so thousands of slimes need no loop."""
        slimes = self.slimes
        hit = self.shots.pairs(slimes, swept=True, remove=True).second
        hit["health"] -= 2 + self.powers.count("More harm")
        hit["flash"] = 4
        slimes.knock(hit, self.hero, 3)
        dead = slimes["health"] <= 0
        self.gems.emit_many(slimes.x[dead], slimes.y[dead], life=1800)
        slimes.remove(dead)
        if taken := self.gems.hit(self.hero, radius=40, remove=True):
            self.collected += len(taken)
            world.audio.play(Tone.named("coin", volume=0.1))
        self.health -= 0.3 * len(slimes.in_circle(self.hero, 8))
        if self.health <= 0:
            world.replace(GameOver(wave=self.wave), effect="fade")

    def draw(self, canvas: Canvas) -> None:
        with canvas.camera(Camera(position=self.hero)):
            self.level.draw(canvas)
            canvas.swarm(self.gems)
            with canvas.sorted_by_y():
                canvas.crowd(self.slimes)
                canvas.circle(self.hero, 9, "white")
            canvas.swarm(self.shots)
        canvas.rect((12, 12, 2 * max(self.health, 0), 12), "#ff5a6a")
        canvas.text(f"Wave {self.wave}", (WIDTH - 12, 10), size=20, anchor="topright")


class Choice(Scene):
    transparent = True
    offers: list[str]
    menu: Menu = field(init=False)

    def enter(self, world: World) -> None:
        self.menu = Menu(items=self.offers, box=Rect.around(world.bounds.center, 260, 150))

    def update(self, world: World) -> None:
        if power := self.menu.chosen(world):
            world.pop(power)

    def draw(self, canvas: Canvas) -> None:
        self.menu.draw(canvas)


class GameOver(Scene):
    wave: int

    def update(self, world: World) -> None:
        if world.input.pressed("confirm"):
            world.replace(Arena(), effect="fade")

    def draw(self, canvas: Canvas) -> None:
        canvas.text(f"You fell in wave {self.wave}", (WIDTH / 2, 270), size=40, anchor="center")
        again = f"{canvas.key_name('confirm')} plays again"
        canvas.text(again, (WIDTH / 2, 340), "#aab2dc", anchor="center")


def bot(world: World) -> InputFrame:
    """Plays for `saisei check`, `saisei playtest` and the tests."""
    arena = world.scene
    if not isinstance(arena, Arena):
        return press("confirm") if world.tick % 30 == 0 else press()
    if threat := arena.slimes.nearest(arena.hero, within=50):
        return press(move=(arena.hero - threat.position).normalized())
    gem = arena.gems.nearest(arena.hero)
    return press(move=arena.level.flow(gem).direction(arena.hero)) if gem else press()


game = Game(Arena, name="PROJECT", size=(WIDTH, HEIGHT), bot=bot)

if __name__ == "__main__":
    game.play()
