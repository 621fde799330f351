"""Queries: a ray, a circle, a box and the nearest, and fast shots that are caught by a sweep."""

from saisei import Canvas, Crowd, Game, Look, Rect, Scene, Swarm, Vec, World, picture

BOX, CENTER, GUN = Rect(60, 60, 150, 100), Vec(490, 130), Vec(320, 470)


@picture(12, 12)
def ball(canvas: Canvas) -> None:
    canvas.circle((6, 6), 6, "white")


class Range(Scene):
    balls: Crowd = Crowd(ball(), radius=6, columns={"health": float})
    shots: Swarm = Swarm(look=Look("rice", (40, 5), oriented=True), columns={"harm": float})
    ray: tuple[Vec, Vec] = (Vec(0, 300), Vec(640, 300))

    def update(self, world: World) -> None:
        balls = self.balls
        for _ in range(500 - len(balls)):
            place = world.rng.uniform(0, 640), world.rng.uniform(0, 400)
            balls.add(place, Vec.polar(world.rng.uniform(0, 360), 0.3), health=3)
        balls.separate()
        balls.step()
        balls.x, balls.y = balls.x % 640, balls.y % 400
        self.shots.emit(GUN, speed=40, angle=world.rng.uniform(240, 300), harm=1, radius=1)
        self.shots.step(world.bounds)
        hits = self.shots.pairs(balls, swept=True, remove=True)
        hits.second["health"] -= hits.first["harm"]
        hits.second["flash"] = 10
        balls.remove(balls["health"] <= 0)

        self.ray = Vec(0, 300), Vec(640, 200 + world.tick % 200 / 2)
        balls.tint = "#39486b"
        balls.in_box(BOX)["tint"] = "#6bffb0"
        balls.in_circle(CENTER, 70)["tint"] = "#ffd23f"
        balls.along(*self.ray)["tint"] = "#ff5a6a"
        balls.nearest(world.input.pointer, count=5)["tint"] = "#7fd4ff"

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#10141f")
        canvas.crowd(self.balls)
        canvas.swarm(self.shots)
        canvas.rect(BOX, "#6bffb0", width=1)
        canvas.circle(CENTER, 70, "#ffd23f", width=1)
        canvas.line(*self.ray, "#ff5a6a")


game = Game(Range, name="queries")

if __name__ == "__main__":
    game.play()
