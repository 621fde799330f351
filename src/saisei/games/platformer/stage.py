"""One level in play."""

from saisei import Camera, Canvas, Rect, Scene, Vec, World
from saisei.games.platformer import sounds, view
from saisei.games.platformer.body import BOUNCE, JUMP, SPRING, Body, Steering
from saisei.games.platformer.memory import Echo, Memory
from saisei.games.platformer.things import Beetle, Ferry, Gate, Hourglass, Spark, Switch
from saisei.kits.tilemap import Level, TileMap, Triggers

LEVELS = ("meadow", "bridges", "echoes", "marsh", "summit")
_CRUMBLING_TICKS = 22
_FALLEN_TICKS, _CLEARED_TICKS = 30, 150
_WAITING_LOOP = 15


def level_map(world: World, number: int) -> TileMap:
    return world.asset(TileMap, f"levels/{LEVELS[number]}.tmx")


def stage(world: World, number: int) -> "Stage":
    """Return a level at its start."""
    tilemap = level_map(world, number)
    start = tilemap.objects("start")[0].box
    return Stage(
        number=number,
        level=Level(map=tilemap),
        triggers=Triggers(map=tilemap),
        fox=Body(Rect(start.x + 3, start.bottom - 14, 10, 14)),
        camera=Camera(position=start.center, zoom=2),
        memory=Memory(attempt=world.rng.getrandbits(30)),
        beetles=[each.make(Beetle) for each in tilemap.objects("beetle")],
        hourglasses=[each.make(Hourglass) for each in tilemap.objects("hourglass")],
        levers=[each.make(Switch) for each in tilemap.objects("lever")],
        plates=[each.make(Switch) for each in tilemap.objects("plate")],
        gates=[each.make(Gate) for each in tilemap.objects("gate")],
        ferries=[each.make(Ferry) for each in tilemap.objects("ferry")],
    )


class Stage(Scene):
    number: int
    level: Level
    triggers: Triggers
    fox: Body
    camera: Camera
    memory: Memory
    beetles: list[Beetle]
    hourglasses: list[Hourglass]
    levers: list[Switch]
    plates: list[Switch]
    gates: list[Gate]
    ferries: list[Ferry]
    crumbling: dict[tuple[int, int], int] = {}  # ticks left, by cell
    sparks: list[Spark] = []
    echo: Echo | None = None
    clock: int = 0
    coins: int = 0
    fallen: int = 0  # ticks since
    cleared: int = 0

    @property
    def found(self) -> list[int]:
        """The ids of the hourglasses that the fox has."""
        return [each.id for each in self.hourglasses if each.id in self.memory.kept]

    def enter(self, world: World) -> None:
        world.allow_rewind = False  # a rewind stops at the level's first tick
        self.camera.keep_inside(world, self.level.map.bounds)

    def update(self, world: World) -> None:
        world.allow_rewind = not self.cleared
        if ("chosen", "Leave the level") in world.notices:
            return world.pop(effect="fade")
        if world.input.pressed("restart") or ("chosen", "Restart") in world.notices:
            return world.replace(stage(world, self.number), effect="fade", ticks=20)
        if world.input.pressed("pause"):
            world.open("pause", choices=["Restart", "Leave the level"])
        if self.fallen:
            return self._wait_for_rewind(world)
        if self.cleared:
            return self._celebrate(world)
        if any(news in ("rewound", "loaded") for news, _ in world.notices):
            self._remember(world)
        self.clock += 1
        self._move(world)
        self._meet_tiles(world)
        self._meet_things(world)
        self._work_switches(world)
        self.sparks = [each for each in self.sparks if self.clock - each.clock < view.SPARK_TICKS]
        self.camera.follow(self.fox.box.center + (24 * self.fox.facing, -14), share=0.07)
        self.camera.keep_inside(world, self.level.map.bounds)

    def draw(self, canvas: Canvas) -> None:
        view.draw_stage(canvas, self)

    def next_body(self, body: Body, steering: Steering, clock: int) -> Body:
        """Return where a fox would be after the tick that ends at `clock`."""
        bounds = self.level.map.bounds
        walls = [Rect(x, -bounds.height, 16, 3 * bounds.height) for x in (-16, bounds.right)]
        walls += [gate.bars for gate in self.gates if gate.bars.height]
        return body.stepped(steering, self.level, walls, [each.at(clock) for each in self.ferries])

    def is_deadly(self, body: Body) -> bool:
        return body.box.y > self.level.map.bounds.bottom or body.touches(self.level, "hazard")

    def _remember(self, world: World) -> None:
        """Time has just gone back. Bring in what it could not undo."""
        remembered = self.memory.recall(world)
        world.audio.play(sounds.TIMELESS if remembered else sounds.RETURN)
        self._spark(self.fox.box.center, view.GREEN if remembered else view.BLUE, 30)
        if self.level.map.properties.get("echo"):
            self.echo = self.memory.echo(world, self.clock + 1)

    def _move(self, world: World) -> None:
        keys, before = world.input, self.fox
        run = keys.held("move.right") - keys.held("move.left")
        steering = Steering(run, keys.held("jump"), keys.held("move.down"))
        self.fox = fox = self.next_body(before, steering, self.clock)
        if fox.velocity.y in (-JUMP, -SPRING):
            world.audio.play(sounds.JUMP if fox.leaping else sounds.SPRING)
        if before.velocity.y > 4 and not fox.airborne:
            self._spark(Vec(fox.box.center.x, fox.box.bottom), "#fff4e0", 8)
        if self.level.map.properties.get("echo"):
            self.memory.leave_trail(world, self.clock, fox.box, fox.facing)
        if self.echo and fox.lands_on(self.echo.at(self.clock)[0]) and not steering.drop:
            self._bounce(world, view.BLUE)

    def _meet_tiles(self, world: World) -> None:
        level, box = self.level, self.fox.box
        for cell, tile in level.tiles_in("Things", box):
            if tile.type == "coin":
                level["Things", *cell], self.coins = 0, self.coins + 1
                self._spark(level.map.cell_box(cell).center, view.GOLD, 10)
                world.audio.play(sounds.COIN, pitch=self.coins % 3 * 2)
        for cell, tile in level.tiles_in("Ground", Rect(box.x, box.bottom, box.width, 1)):
            if tile.type == "crumbling" and not self.fox.airborne:
                self.crumbling.setdefault(cell, _CRUMBLING_TICKS)
        for cell in [cell for cell, left in self.crumbling.items() if not left]:
            level["Ground", *cell] = 0
            self._spark(level.map.cell_box(cell).center, "#dcb87a")
            world.audio.play(sounds.CRUMBLE)
        self.crumbling = {cell: left - 1 for cell, left in self.crumbling.items() if left}
        if self.is_deadly(self.fox):
            self._fall(world)

    def _meet_things(self, world: World) -> None:
        for beetle in list(self.beetles):
            beetle.walk(self.level)
            if self.fox.lands_on(beetle.box):
                self.beetles.remove(beetle)
                self._bounce(world, "#a463d6")
            elif self.fox.box.overlaps(beetle.box.grown(-2)):
                self._fall(world)
        timeless: list[Hourglass | Switch] = [*self.hourglasses, *self.levers]
        for each in timeless:
            if each.id not in self.memory.kept and self.fox.box.overlaps(each.box):
                self.memory.keep(world, each.id)
                self._spark(each.box.center, view.GREEN, 34)
                world.audio.play(sounds.TIMELESS)
        self.triggers.update(self.fox.box)
        if self.triggers.entered("exit") and not self.fallen:
            best = world.store.get("best", {})
            found = sorted({*best.get(LEVELS[self.number], ()), *self.found})
            world.store["best"], self.cleared = best | {LEVELS[self.number]: found}, 1
            world.audio.play(sounds.CLEAR)

    def _work_switches(self, world: World) -> None:
        feet = [self.fox.box, *([self.echo.at(self.clock)[0]] if self.echo else [])]
        for plate in self.plates:
            top = Rect(plate.box.x, plate.box.bottom - 4, plate.box.width, 4)
            was, plate.on = plate.on, any(map(top.overlaps, feet))
            if was != plate.on:
                world.audio.play(sounds.SWITCH, pitch=-5 * was)
        for lever in self.levers:
            lever.on = lever.id in self.memory.kept
        live = [each.channel for each in (*self.levers, *self.plates) if each.on]
        for gate in self.gates:
            gate.slide(gate.channel in live)

    def _bounce(self, world: World, color: str) -> None:
        self.fox = self.fox.thrown(BOUNCE)
        self._spark(Vec(self.fox.box.center.x, self.fox.box.bottom), color)
        world.audio.play(sounds.STOMP)

    def _spark(self, position: Vec, color: str, reach: float = 14) -> None:
        self.sparks.append(Spark(position=position, color=color, clock=self.clock, reach=reach))

    def _fall(self, world: World) -> None:
        self.fallen = 1
        self.camera.shake(world, 6, ticks=14)
        world.audio.play(sounds.HURT)

    def _wait_for_rewind(self, world: World) -> None:
        # Time loops here, so however long the player thinks, there is only a moment to rewind.
        self.fallen += 1
        if self.fallen == _FALLEN_TICKS + _WAITING_LOOP:
            world.rewind(_WAITING_LOOP)

    def _celebrate(self, world: World) -> None:
        self.cleared += 1
        if self.cleared == _CLEARED_TICKS and self.number + 1 < len(LEVELS):
            world.replace(stage(world, self.number + 1), effect="fade", ticks=40)
        elif self.cleared == _CLEARED_TICKS:
            world.pop(effect="fade", ticks=60)
