"""A race for the star, with no network code. F2 hosts or joins, and each player gets a camera."""

from saisei import Canvas, Direction, Game, Rect, Scene, Tone, Vec, World

MOVE = Direction(
    left=("at:a", "p2:left", "pad:left_stick_left"),
    right=("at:d", "p2:right", "pad:left_stick_right"),
    up=("at:w", "p2:up", "pad:left_stick_up"),
    down=("at:s", "p2:down", "pad:left_stick_down"),
)
RINK, COLORS = Rect(20, 60, 600, 400), ("#ff7aa8", "#7fe3ff")


class Race(Scene):
    places: list[Vec] = [Vec(200, 260), Vec(440, 260)]
    speeds: list[Vec] = [Vec(0, 0), Vec(0, 0)]
    scores: list[int] = [0, 0]
    star: Vec = Vec(320, 150)
    news: str = "WASD against the arrows, or F2 to play online"

    def update(self, world: World) -> None:
        for notice, player in world.notices:
            if notice in ("joined", "left"):
                self.news = f"Player {int(player) + 1} {notice}"
        for number, place in enumerate(self.places):
            self.speeds[number] = self.speeds[number] * 0.95 + world.input.player(number).move * 0.4
            self.places[number] = RINK.grown(-20).clamp(place + self.speeds[number])
            if place.distance_to(self.star) < 30:
                self.scores[number] += 1
                self.star = Vec(world.rng.uniform(60, 580), world.rng.uniform(100, 420))
                world.audio.play(Tone.named("coin"))

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        middle = canvas.bounds.center
        followed = middle if canvas.viewer is None else self.places[canvas.viewer]
        with canvas.moved((middle - followed) / 2):
            canvas.rect(RINK, "#1c2244", corner=20)
            points = [self.star + Vec.polar(36 * n - 90, 7 if n % 2 else 17) for n in range(10)]
            canvas.polygon(points, "gold")
            for place, score, color in zip(self.places, self.scores, COLORS, strict=True):
                canvas.circle(place, 20, color)
                canvas.text(score, place, "#101428", anchor="center")
        canvas.text(self.news, (320, 30), anchor="center")


game = Game(Race, name="star-race", players=2, actions={"move": MOVE})

if __name__ == "__main__":
    game.play()
