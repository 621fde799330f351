"""A whole game for the mouse: waves are scripts, towers own tasks, and shots are a swarm."""

from itertools import pairwise
from typing import NamedTuple

from saisei import (
    Button,
    Canvas,
    Game,
    InputFrame,
    Look,
    Menu,
    Part,
    Particles,
    Pool,
    Rect,
    Scene,
    Script,
    Song,
    State,
    Swarm,
    Tone,
    Vec,
    World,
    picture,
    press,
    script,
    tween,
    until,
    wait,
)

PICTURE_TICK = 4203
CELL = 40
SHOT_SPEED = 8
FIELD = Rect(0, 0, 640, 400)
CORNERS = [(-1, 2), (3, 2), (3, 7), (7, 7), (7, 2), (12, 2), (12, 7), (14, 7)]
ROAD = [Vec(x + 0.5, y + 0.5) * CELL for x, y in CORNERS]
PAVING = [
    Rect.around(a.lerp(b, 0.5), abs(b.x - a.x) + 32, abs(b.y - a.y) + 32) for a, b in pairwise(ROAD)
]
TUNE = Song(
    Part("A4 - C5 D5 | E5 - D5 C5 | G4 - A4 C5 | A4:4", "pluck", echo=0.3),
    Part("A2:4 F2:4", "bass"),
    tempo=96,
)


class Kind(NamedTuple):
    name: str
    price: int
    color: str
    reach: int
    reload: int
    shots: int
    damage: int


KINDS = [
    Kind("Dart", 20, "#7fe3ff", 110, 20, 1, 2),
    Kind("Fan", 35, "#ff8fc7", 80, 36, 7, 2),
    Kind("Lance", 50, "#ffd27f", 200, 70, 1, 16),
]


class Beetle(State):
    health: int
    speed: float
    wounds: int = 0
    position: Vec = ROAD[0]
    heading: float = 0
    radius: float = 11

    @script
    def crawl(self, world: World, garden: "Garden") -> Script:
        for corner in ROAD[1:]:
            self.heading = self.position.angle_to(corner)
            ticks = self.position.distance_to(corner) / self.speed
            yield from tween(self, ticks, "linear", position=corner)
        garden.lives -= 1
        world.audio.play(Tone.named("hurt"))
        garden.beetles.remove(self)


class Tower(State):
    kind: Kind
    position: Vec
    aim: float = 270

    def target(self, beetles: Pool[Beetle]) -> Beetle | None:
        for beetle in beetles.in_order():
            if beetle.position.distance_to(self.position) < self.kind.reach:
                return beetle
        return None

    @script
    def guard(self, world: World, garden: "Garden") -> Script:
        kind = self.kind
        while True:
            beetle = yield until(lambda: self.target(garden.beetles))
            flight = self.position.distance_to(beetle.position) / SHOT_SPEED
            ahead = beetle.position + Vec.polar(beetle.heading, beetle.speed * flight)
            self.aim = self.position.angle_to(ahead)
            garden.shots.ring(
                self.position, count=kind.shots, speed=SHOT_SPEED, angle=self.aim, spread=50,
                life=int(kind.reach / SHOT_SPEED) + 2, color=kind.color, damage=kind.damage,
            )  # fmt: skip
            world.audio.play(Tone.named("shoot"), volume=0.2)
            yield wait(kind.reload)

    def draw(self, canvas: Canvas) -> None:
        muzzle = self.position + Vec.polar(self.aim, 18)
        canvas.circle(self.position, 14, "#0b0e1d")
        canvas.circle(self.position, 9, self.kind.color)
        canvas.line(self.position, muzzle, self.kind.color, width=5)


@picture(640, 400)
def lawn(canvas: Canvas) -> None:
    canvas.clear("#16302b")
    for x in range(16):
        for y in range(x % 2, 10, 2):
            canvas.rect((x * CELL, y * CELL, CELL, CELL), "#19362f")
    for box in PAVING:
        canvas.rect(box, "#55493f", corner=12)


@picture(32, 32)
def shell(canvas: Canvas) -> None:
    for x in (9, 15, 21):
        canvas.line((x, 4), (30 - x, 28), "#14100e", width=2)
    canvas.circle((25, 16), 5, "#14100e")
    canvas.circle((15, 16), 9, "#e8553e")
    canvas.line((6, 16), (24, 16), "#14100e")


@picture(64, 64)
def blossom(canvas: Canvas) -> None:
    for petal in range(5):
        canvas.circle(Vec.polar(petal * 72, 15) + (32, 32), 12, "#ffb7d5")
    canvas.circle((32, 32), 8, "#ffe08a")


class Garden(Scene):
    beetles: Pool[Beetle] = Pool()
    towers: Pool[Tower] = Pool()
    shots: Swarm = Swarm(look=Look("rice", (16, 8), oriented=True), columns={"damage": int})
    sparks: Particles = Particles()
    shop: list[Button] = [
        Button(text=kind.name, detail=str(kind.price), box=Rect(x, 418, 124, 44), focusable=False)
        for kind, x in zip(KINDS, (236, 368, 500), strict=True)
    ]
    kind: Kind = KINDS[0]
    cursor: Vec = Vec(-CELL, -CELL)
    coins: int = 60
    lives: int = 10
    wave: int = 0

    def enter(self, world: World) -> None:
        world.start(self.waves(world))

    @script
    def waves(self, world: World) -> Script:
        while True:
            self.wave += 1
            yield wait(120)
            for _ in range(4 + 2 * self.wave):
                beetle = Beetle(health=4 + self.wave**2, speed=world.rng.uniform(1, 1.5))
                self.beetles.add(beetle)
                world.start(beetle.crawl(world, self), owner=beetle)
                yield wait(30)
            yield until(lambda: not self.beetles)

    def can_build(self, place: Vec) -> bool:
        paved = any(place in box for box in PAVING)
        taken = any(tower.position == place for tower in self.towers)
        return place in FIELD and not paved and not taken and self.coins >= self.kind.price

    def update(self, world: World) -> None:
        if world.input.pressed("pause"):
            world.open("pause")
        for kind, button in zip(KINDS, self.shop, strict=True):
            if button.clicked(world):
                self.kind = kind
        self.cursor = (world.input.pointer // CELL + (0.5, 0.5)) * CELL
        if world.input.pressed("click") and self.can_build(self.cursor):
            self.coins -= self.kind.price
            tower = self.towers.add(Tower(kind=self.kind, position=self.cursor))
            world.start(tower.guard(world, self), owner=tower)  # so selling it ends its script
            world.audio.play(Tone.named("select"))
        if world.input.pressed("sell"):
            for tower in self.towers:
                if tower.position == self.cursor:
                    self.coins += tower.kind.price // 2
                    self.towers.remove(tower)
        self.fight(world)

    def fight(self, world: World) -> None:
        self.shots.step(FIELD)
        self.sparks.step()
        for shot, beetle in self.shots.pairs(self.beetles, remove=True):
            beetle.wounds += shot["damage"]
            if beetle.wounds >= beetle.health and self.beetles.remove(beetle):
                self.coins += 5
                self.sparks.burst(beetle.position)
                world.audio.play(Tone.named("coin"), volume=0.4)
        if self.lives <= 0:
            world.store["best"] = max(self.wave, world.store.get("best", 0))
            world.audio.play(Tone.named("lose"))
            world.replace(Title(), effect="dissolve")

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0e1d")
        canvas.image(lawn(), (0, 0), anchor="topleft")
        canvas.image(blossom(), ROAD[-1], scale=0.5 + self.lives / 20)
        for beetle in self.beetles.in_order():
            canvas.image(shell(), beetle.position, angle=beetle.heading)
            if beetle.wounds:
                left = 24 * (1 - beetle.wounds / beetle.health)
                canvas.rect((*beetle.position - (12, 19), left, 3), "#b6f27a", z=1)
        for tower in self.towers:
            tower.draw(canvas)
        if self.can_build(self.cursor):
            canvas.circle(self.cursor, self.kind.reach, self.kind.color, opacity=0.12)
        canvas.swarm(self.shots)
        canvas.swarm(self.sparks)
        canvas.text(
            f"Wave {self.wave}\nLives {self.lives}   Coins {self.coins}", (16, 416), size=18
        )
        for kind, button in zip(KINDS, self.shop, strict=True):
            button.draw(canvas)
            if kind == self.kind:
                canvas.rect(button.box, kind.color, width=2, corner=8)


class Title(Scene):
    best: int = 0
    menu: Menu = Menu(items=["Defend", "Settings", "Quit"], box=Rect(230, 280, 180, 130))

    def enter(self, world: World) -> None:
        self.best = world.store.get("best", 0)
        world.audio.music(TUNE, fade=60)

    def update(self, world: World) -> None:
        match self.menu.chosen(world):
            case "Defend":
                world.replace(Garden(), effect="fade")
            case "Settings":
                world.open("settings")
            case "Quit":
                world.quit()

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#16302b")
        canvas.text("Beetle Garden", (320, 130), "#ffb7d5", size=56, anchor="center")
        canvas.image(blossom(), (320, 60), angle=canvas.tick / 4)
        canvas.text("Click to build a tower. Right-click to sell it.", (320, 195), anchor="center")
        canvas.text(f"Best wave: {self.best}", (320, 240), "#ffe08a", anchor="center")
        self.menu.draw(canvas)


PLOTS = [Vec(x + 0.5, y + 0.5) * CELL for y in (3, 6, 4, 5) for x in (4, 6, 8, 11, 2, 13)]


def bot(world: World) -> InputFrame | None:
    garden = world.scene
    if world.tick % 20:
        return None
    if isinstance(garden, Title):
        return press("click", pointer=garden.menu.row_box(0).center)
    slot = len(garden.towers) % len(KINDS)
    if garden.kind != KINDS[slot]:
        return press("click", pointer=garden.shop[slot].box.center)
    return press("click", pointer=PLOTS[len(garden.towers) % len(PLOTS)])


game = Game(
    Title, name="beetle-garden", title="Beetle Garden", actions={"sell": "mouse:right"}, bot=bot
)

if __name__ == "__main__":
    game.play()
