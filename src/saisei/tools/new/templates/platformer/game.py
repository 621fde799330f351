"""PROJECT: run with the arrows, and jump with Z or Space. Edit level.tmx to change the level."""

from saisei import (
    AssetError,
    Camera,
    Canvas,
    Game,
    InputFrame,
    Rect,
    Scene,
    Tone,
    Vec,
    World,
    press,
)
from saisei.kits.tilemap import Level, MapObject, TileMap

# In pixels and ticks; a second has 60 ticks.
SPEED, JUMP, GRAVITY, FASTEST_FALL = 1.8, 5.0, 0.25, 6.0
GRACE = 6  # a jump still works this long after running off an edge


class Play(Scene):
    # Annotated fields are the game's state. They are saved, replayed and rewound for you.
    level: Level
    hero: Rect
    fall: float = 0
    facing: int = 1
    airborne: int = 0
    coins: int = 0
    camera: Camera = Camera()

    def update(self, world: World) -> None:
        if world.input.pressed("pause"):
            world.open("pause")
        self.move_hero(world)
        if any(layer.name == "Coins" for layer in self.level.map.layers):
            self.collect_coins(world)
        if self.hero.y > self.level.map.bounds.bottom:
            world.audio.play(Tone.named("hurt"))
            self.hero, self.fall = hero_at_start(self.level.map), 0
        if any(goal.overlaps(self.hero) for goal in places(self.level.map, "goal")):
            world.audio.play(Tone.named("powerup"))
            world.push(Won(coins=self.coins))
        self.camera.follow(self.hero.center, share=0.15)
        self.camera.keep_inside(world, self.level.map.bounds)

    def collect_coins(self, world: World) -> None:
        for (x, y), _tile in self.level.tiles_in("Coins", self.hero):
            self.level["Coins", x, y] = 0
            self.coins += 1
            world.audio.play(Tone.named("coin"))

    def move_hero(self, world: World) -> None:
        run = world.input.held("move.right") - world.input.held("move.left")
        self.facing = run or self.facing
        if world.input.pressed("jump") and self.airborne <= GRACE:
            self.fall, self.airborne = -JUMP, GRACE + 1
            world.audio.play(Tone.named("jump"))
        if world.input.released("jump") and self.fall < 0:
            self.fall /= 2  # a tap makes a short hop
        motion = Vec(run * SPEED, min(self.fall + GRAVITY, FASTEST_FALL))
        move = self.level.move(self.hero, motion, drop=world.input.held("move.down"))
        self.hero, self.fall = move.box, move.velocity.y
        self.airborne = 0 if move.floor else self.airborne + 1

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#8ecdf0")
        with canvas.camera(self.camera):
            self.level.draw(canvas)
            canvas.rect(self.hero, "#e8505b", corner=2)
            for eye in (-2, 2):
                canvas.rect(Rect.around(self.hero.center + (eye + self.facing, -3), 2, 3), "white")
        canvas.text(f"Coins {self.coins}", (6, 4), "#1d2b53", size=12)


class Start(Scene):
    """Loads the level."""

    def update(self, world: World) -> None:
        tiles = world.asset(TileMap, "level.tmx")
        play = Play(level=Level(map=tiles), hero=hero_at_start(tiles))
        if not play.level.has_solids:
            raise AssetError(
                "level.tmx has nothing solid to stand on. In `saisei map edit level.tmx`, paint "
                "a floor, choose its tiles, and press Solid."
            )
        play.camera.keep_inside(world, tiles.bounds)
        world.replace(play, effect="fade", ticks=15)


class Won(Scene):
    transparent = True
    coins: int

    def update(self, world: World) -> None:
        if world.input.pressed("confirm"):
            world.pop()
            world.replace(Start())

    def draw(self, canvas: Canvas) -> None:
        canvas.rect((60, 56, 200, 64), "#1d2b53", corner=6)
        canvas.text(f"Home, with {self.coins} coins!", (160, 78), size=16, anchor="center")
        again = f"{canvas.key_name('confirm')} plays again"
        canvas.text(again, (160, 102), size=12, anchor="center")


def places(tiles: TileMap, word: str) -> list[MapObject]:
    return tiles.objects(word) or tiles.objects(name=word)  # by class, or else by name


def hero_at_start(tiles: TileMap) -> Rect:
    starts = places(tiles, "start")
    if not starts:
        raise AssetError(
            "level.tmx has no object of the class start. In `saisei map edit level.tmx`, press O, "
            "click where the hero begins, and set its Class under Properties."
        )
    return Rect.around(starts[0].position, 10, 14)


def bot(world: World) -> InputFrame:
    """Plays for `saisei check`, `saisei playtest` and the tests: it jumps at walls and edges."""
    play = world.scene
    if not isinstance(play, Play):
        return press("confirm") if world.tick % 90 == 0 else press()
    ahead = play.level.move(play.hero, (12, 0))
    trouble = ahead.wall or not play.level.move(ahead.box, (0, 8)).floor
    jumping = play.fall < 0 or (trouble and not play.airborne)
    return press("move.right", "jump") if jumping else press("move.right")


game = Game(
    Start,
    name="PROJECT",
    size=(320, 192),
    pixel_art=True,
    actions={"jump": ["z", "space", "up", "w", "pad:a"]},
    bot=bot,
)

if __name__ == "__main__":
    game.play()
