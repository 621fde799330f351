"""PROJECT: knock the gold balls off the shelf. Up and Down aim, and Z or Space fires."""

from saisei import Canvas, Game, InputFrame, Rect, Scene, Tone, Vec, World, maths, press
from saisei.kits.physics import Body, Space

# In pixels, ticks and degrees; a second has 60 ticks.
GRAVITY, SHOT_SPEED, RELOAD = Vec(0, 0.25), 13.0, 40
CANNON, SHELF = Vec(60, 290), Rect(400, 290, 180, 14)
COLORS = {"shelf": "#4d5675", "wood": "#c58a52", "gold": "#ffd23f", "shot": "#2b3047"}


class Play(Scene):
    # Annotated fields are the game's state. They are saved, replayed and rewound for you.
    space: Space = Space(gravity=GRAVITY)
    prizes: list[Body] = []
    aim: float = -20
    delay: int = 0
    shots: int = 0

    def enter(self, world: World) -> None:
        # A body's `data` can be anything of yours. Here it is the name of its colour.
        self.space.box(SHELF, static=True, data="shelf")
        for floor in range(3):
            y = SHELF.y - 60 * floor
            for x in (450, 520):
                self.space.box(Rect(x, y - 50, 10, 50), data="wood")
            self.space.box(Rect(440, y - 60, 100, 10), data="wood")
            self.prizes.append(self.space.circle((490, y - 12), 12, data="gold"))

    def update(self, world: World) -> None:
        if world.input.pressed("pause"):
            world.open("pause")
        self.aim = maths.clamp(self.aim + world.input.move.y, -80, 10)
        self.delay = max(self.delay - 1, 0)
        if world.input.pressed("fire") and not self.delay:
            velocity = Vec.polar(self.aim, SHOT_SPEED)
            self.space.circle(CANNON, 10, velocity=velocity, density=6, bounce=0.2, data="shot")
            self.delay, self.shots = RELOAD, self.shots + 1
            world.audio.play(Tone.named("jump"))
        self.space.step()
        if any(contact.impulse > 2000 for contact in self.space.began):
            world.audio.play(Tone.named("hurt"))
        for body in self.space.bodies:
            if body.position.y > world.bounds.bottom + 60:
                self.space.remove(body)
                if body in self.prizes:
                    self.prizes.remove(body)
                    world.audio.play(Tone.named("coin"))
        if not self.prizes:
            world.push(Won(shots=self.shots))

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#bfe3f2")
        velocity = Vec.polar(self.aim, SHOT_SPEED)
        for tick in range(4, 22, 2):
            canvas.circle(CANNON + velocity * tick + GRAVITY * (tick * tick / 2), 2, "white")
        for body in self.space.bodies:  # self.space.draw(canvas) is the debug view
            if body.radius:
                canvas.circle(body.position, body.radius, COLORS[body.data])
            else:
                canvas.polygon(body.corners, COLORS[body.data])
        canvas.line(CANNON, CANNON + Vec.polar(self.aim, 36), COLORS["shot"], width=22)
        canvas.circle(CANNON, 18, COLORS["shot"])
        canvas.rect((30, 298, 60, 70), COLORS["shelf"], corner=6)
        canvas.text(f"Shots {self.shots}", (12, 8), COLORS["shot"], size=20)


class Won(Scene):
    transparent = True
    shots: int

    def update(self, world: World) -> None:
        if world.input.pressed("confirm"):
            world.pop()
            world.replace(Play())

    def draw(self, canvas: Canvas) -> None:
        canvas.rect((170, 120, 300, 100), COLORS["shot"], corner=10)
        canvas.text(f"Cleared on shot {self.shots}!", (320, 155), size=26, anchor="center")
        canvas.text("Enter plays again", (320, 192), size=16, anchor="center")


def bot(world: World) -> InputFrame:
    """Plays for `saisei check`, `saisei playtest` and the tests: it fires as its aim sweeps."""
    if world.tick % 53 == 0:
        return press("fire", "confirm")
    return press("move.up" if (world.tick + 6) % 24 < 12 else "move.down")


game = Game(Play, name="PROJECT", size=(640, 360), bot=bot)

if __name__ == "__main__":
    game.play()
