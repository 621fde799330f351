"""A loop that pans and changes pitch as it plays: an engine goes by. Up and down rev it."""

from saisei import Canvas, Game, Scene, Tone, Vec, World, maths

ENGINE = Tone("saw", 110, 1, attack=0, release=0, brightness=0.4)
EAR = Vec(320, 280)


class Road(Scene):
    car: Vec = Vec(-100, 150)
    speed: float = 3
    pitch: float = 0
    pan: float = 0

    def update(self, world: World) -> None:
        self.speed = maths.clamp(self.speed - 0.05 * world.input.move.y, 1, 9)
        self.car = Vec((self.car.x + self.speed + 100) % 840 - 100, self.car.y)
        away = self.car - EAR
        self.pan = away.x / away.length
        self.pitch = self.speed * (1 - 0.6 * self.pan)  # higher while it comes nearer
        world.audio.loop("car", ENGINE, volume=130 / away.length, pitch=self.pitch, pan=self.pan)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#1c3028")
        canvas.rect((0, 110, 640, 80), "#30343c")
        for ring in range(canvas.tick % 12, 96, 12):
            center = self.car - (ring * self.speed * 0.4, 0)
            canvas.circle(center, 20 + ring * 2.2, "gold", width=2, opacity=0.6 - ring / 160)
        canvas.rect((*(self.car - (22, 11)), 44, 22), "tomato", corner=7)
        canvas.circle(EAR, 14, "white")
        canvas.text(f"pitch {self.pitch:+.1f}    pan {self.pan:+.2f}", (320, 310), anchor="top")


game = Game(Road, name="passing", size=(640, 360))

if __name__ == "__main__":
    game.play()
