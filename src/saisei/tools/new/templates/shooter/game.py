"""PROJECT: fly with the arrows, and fire with Z or Space."""

from saisei import (
    Canvas,
    Game,
    InputFrame,
    Look,
    Particles,
    Pool,
    Scene,
    Script,
    State,
    Swarm,
    Tone,
    Vec,
    World,
    press,
    script,
    tween,
    wait,
)
from saisei.kits.danmaku import Barrage, aimed, fan, ring, stack

WIDTH, HEIGHT = 480, 640
SPEED = 4  # pixels a tick; a second has 60 ticks


class Enemy(State):
    position: Vec
    radius: float = 18
    health: int = 8


class Battle(Scene):
    # Annotated fields are the game's state. They are saved, replayed and rewound for you.
    ship: Vec = Vec(WIDTH / 2, HEIGHT - 80)
    shots: Swarm = Swarm(look=Look("rice", (18, 7), oriented=True), color="#8fe9ff")
    bullets: Barrage = Barrage()
    sparks: Particles = Particles()
    enemies: Pool[Enemy] = Pool()
    wave: int = 0
    score: int = 0
    lives: int = 3
    shield: int = 0  # ticks of safety after a hit

    def enter(self, world: World) -> None:
        world.start(self.send_waves(world))

    @script
    def send_waves(self, world: World) -> Script:
        """A script reads top to bottom, and waits at each `yield`."""
        while True:
            self.wave += 1
            for _ in range(2 + self.wave):
                enemy = Enemy(position=Vec(world.rng.uniform(50, WIDTH - 50), -30))
                self.enemies.add(enemy)
                world.start(self.attack(world, enemy), owner=enemy)  # it ends with its enemy
                yield wait(30)
            while self.enemies:
                yield
            yield wait(60)

    @script
    def attack(self, world: World, enemy: Enemy) -> Script:
        post = Vec(enemy.position.x, world.rng.uniform(90, 240))
        yield from tween(enemy, 45, "out_quad", position=post)
        while True:
            self.bullets.fire(enemy.position, ring(12 + 2 * self.wave), speed=1.6, color="hotpink")
            yield wait(50)
            volley = aimed() * fan(3, 30) * stack(3, 0.4)
            self.bullets.fire(enemy.position, volley, speed=2, color="orange")
            yield wait(50)

    def update(self, world: World) -> None:
        if world.input.pressed("pause"):
            world.open("pause")
        self.ship = world.bounds.clamp(self.ship + world.input.move * SPEED)
        if world.input.held("fire") and world.tick % 5 == 0:
            self.shots.ring(self.ship, count=2, speed=12, angle=-90, spread=3)
        self.shots.step(world.bounds)
        self.bullets.step(world.bounds, target=self.ship)
        self.sparks.step()
        self.hurt_enemies(world)
        self.hurt_ship(world)

    def hurt_enemies(self, world: World) -> None:
        for _shot, enemy in self.shots.pairs(self.enemies, remove=True):
            enemy.health -= 1
            if enemy.health == 0:
                self.score += 100
                self.sparks.burst(enemy.position, count=40)
                world.audio.play(Tone.named("explosion"))
                self.enemies.remove(enemy)

    def hurt_ship(self, world: World) -> None:
        if self.shield:
            self.shield -= 1
        elif self.bullets.hit(self.ship, radius=2):
            self.lives, self.shield = self.lives - 1, 120
            self.bullets.clear()
            self.sparks.burst(self.ship, count=60, color="#8fe9ff")
            world.audio.play(Tone.named("hurt"))
            if not self.lives:
                world.replace(GameOver(score=self.score), effect="fade")

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0d1e")
        for star in range(40):
            place = (star * star * 37 % WIDTH, (star * 97 + canvas.tick * (1 + star % 3)) % HEIGHT)
            canvas.circle(place, 1, "#5a6399")
        canvas.swarm(self.shots)
        for enemy in self.enemies.in_order():
            canvas.circle(enemy.position, enemy.radius, "#7a5cff")
            canvas.circle(enemy.position, enemy.health + 2, "#ffe3f4")
        if self.shield % 8 < 4:
            outline = [(0, -18), (14, 13), (0, 6), (-14, 13)]
            canvas.polygon([self.ship + corner for corner in outline], "white")
        canvas.swarm(self.sparks)
        canvas.swarm(self.bullets)
        canvas.text(f"Score {self.score}", (12, 10), size=20)
        canvas.text(f"Wave {self.wave}   Lives {self.lives}", (468, 10), size=20, anchor="topright")


class GameOver(Scene):
    score: int
    best: int = 0

    def enter(self, world: World) -> None:
        # The store outlasts saves, rewinds and restarts.
        self.best = world.store["best"] = max(self.score, world.store.get("best", 0))

    def update(self, world: World) -> None:
        if world.input.pressed("confirm"):
            world.replace(Battle(), effect="fade")

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0d1e")
        canvas.text("Game over", (WIDTH / 2, 250), size=48, anchor="center")
        canvas.text(f"Score {self.score}   Best {self.best}", (WIDTH / 2, 320), anchor="center")
        again = f"{canvas.key_name('confirm')} plays again"
        canvas.text(again, (WIDTH / 2, 380), "#aab2dc", anchor="center")


def bot(world: World) -> InputFrame:
    """Plays for `saisei check`, `saisei playtest` and the tests."""
    battle = world.scene
    if not isinstance(battle, Battle):
        return press("confirm") if world.tick % 30 == 0 else press()
    target = battle.enemies[0].position.x if battle.enemies else WIDTH / 2
    return press("fire", move=Vec((target - battle.ship.x) / SPEED, 0))


game = Game(Battle, name="PROJECT", size=(WIDTH, HEIGHT), bot=bot)

if __name__ == "__main__":
    game.play()
