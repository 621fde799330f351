from saisei import Effect, Game, Plugin, Scene, State

plugin = Plugin()


@plugin.add("enemies", "slime")
class Slime(State):
    health: int = 3


@plugin.add("effects", "green")
class Green(Effect):
    def arriving(self, canvas, share, paint):
        paint()
        canvas.rect(canvas.bounds, "#00ff00")


@plugin.add("menu", "Credits", after="Settings")
class Credits(Scene):
    def update(self, world):
        world.store["seen credits"] = True
        world.pop("done")


@plugin.add("menu", "Oops", before="play")
class Oops(Scene):
    def draw(self, canvas):
        raise ValueError("no paint left")


@plugin.add("commands", "greet")
def greet(name: str):
    """Say hello."""
    print(f"Hello, {name}.")


class Cave(Scene):
    enemy: Slime | None = None

    def enter(self, world):
        self.enemy = world.create("enemies", "slime", health=5)


@plugin.add("games", "cave")
def cave():
    return Game(Cave, name="cave", plugins=["sample"])
