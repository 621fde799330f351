"""Three ways to home: by turning, by gravity, and along a Bézier curve. Move the target."""

from saisei import Canvas, Game, Look, Scene, Vec, World
from saisei.kits.danmaku import Trails, fan, home_bezier, home_gravity, home_turning, vanish

PICTURE_TICK = 76
HOMINGS = {
    "turning": ("#ff5fb4", home_turning(3, 200)),
    "gravity": ("#2fd9ff", home_gravity(0.16, 200, fastest=6)),
    "Bézier": ("#ffd23d", [home_bezier(80), vanish()]),
}


class Chase(Scene):
    target: Vec = Vec(470, 240)
    missiles: Trails = Trails(Look(size=5), length=70, fade=True, look=Look(size=12))

    def update(self, world: World) -> None:
        self.target = world.bounds.clamp(self.target + world.input.move * 4)
        if world.tick % 120 == 0:
            for place, (color, motion) in enumerate(HOMINGS.values()):
                options = {"speed": 5, "angle": 0, "motion": motion, "color": color}
                self.missiles.fire((130, 120 + 120 * place), fan(3, 170), **options)
        self.missiles.step(world.bounds, target=self.target, margin=200)
        self.missiles.hit(self.target, radius=6, remove=True)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0d1e")
        canvas.swarm(self.missiles)
        canvas.circle(self.target, 12, "white", width=2)
        for place, (name, (color, _)) in enumerate(HOMINGS.items()):
            canvas.text(name, (110, 120 + 120 * place), color, anchor="right")


game = Game(Chase, name="homing")

if __name__ == "__main__":
    game.play()
