"""A BulletML pattern, run by a swarm. Hold Tab to rewind it. The rank rises as you survive."""

from saisei import Canvas, Game, Look, Scene, Vec, World
from saisei.kits.danmaku.bulletml import BulletMLSwarm

COLORS = {"bud": "#ffd166", "petal": "#ff5d8f", "leaf": "#5eead4"}
LOOKS = {
    "bud": Look("ring", 22),
    "petal": Look("rice", (16, 9), oriented=True),
    "leaf": Look("soft", 10),
}


class Garden(Scene):
    ship: Vec = Vec(320, 440)
    bullets: BulletMLSwarm = BulletMLSwarm(rank=0.4)

    def update(self, world: World) -> None:
        if not self.bullets.emitters:
            self.bullets.start(world, "camellia.xml", Vec(320, 190), color=COLORS, look=LOOKS)
        self.ship += world.input.move * 3
        self.bullets.step(world.bounds, target=self.ship)
        hit = self.bullets.hit(self.ship, radius=2, remove=True)
        self.bullets.rank = 0.4 if hit else min(1, self.bullets.rank + 0.0005)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#100d22")
        canvas.swarm(self.bullets)
        canvas.circle(self.ship, 8, "#5b7cfa")
        canvas.circle(self.ship, 3, "white")
        canvas.text(f"Rank {self.bullets.rank:.2f}", (12, 10))


game = Game(Garden, name="bulletml-example")

if __name__ == "__main__":
    game.play()
