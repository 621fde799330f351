"""A small game in which every kind of input, and every notice, changes the state for good.

A replay of it is kept in tests/fixtures/formats/netplay, so its rules must stay as they are.
"""

from saisei import Canvas, Game, Scene, Script, Tone, Vec, World, script, wait

BEEP = Tone.named("click")


class Brawl(Scene):
    seats: int
    places: list[Vec] = [Vec(0, 0)] * 4
    shots: list[int] = [0] * 4
    words: list[str] = [""] * 4
    pointers: list[Vec] = [Vec(0, 0)] * 4
    heard: list[tuple[int, str, str]] = []
    stir: int = 0

    @script
    def shot(self, world: World, number: int) -> Script:
        yield wait(world.rng.randint(1, 9))
        self.shots[number] += 1

    def update(self, world: World) -> None:
        self.heard += [(world.tick, *each) for each in world.notices]
        for number in range(self.seats):
            player = world.input.player(number)
            self.places[number] += player.move
            self.words[number] += player.text
            self.pointers[number] = player.pointer
            self.stir = (self.stir * 31 + int(player.pointer.x) + player.wheel) % 1_000_003
            if player.pressed("fire"):
                world.start(self.shot(world, number))
                world.audio.play(BEEP)
            if player.pressed("keep"):
                world.store["kept"] = world.tick
                world.save("match")
            if player.pressed("leave"):
                world.quit()
        if world.input.pressed("pause"):
            world.open("pause", choices=["Wave"])

    def draw(self, canvas: Canvas) -> None:
        canvas.text(f"viewer {canvas.viewer}", (10, 10))
        for place in self.places[: self.seats]:
            canvas.circle(place + (320, 240), 12, "gold")


def brawl(seats: int) -> Game:
    actions = {"keep": "k", "leave": "q"}
    return Game(lambda: Brawl(seats=seats), name="brawl", players=seats, actions=actions)


game = brawl(2)
