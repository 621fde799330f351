"""Plays the map as it stands, with a stand-in hero, and then goes back to the editor."""

from typing import Self

from saisei import Camera, Canvas, Rect, Scene, Vec, World
from saisei.kits.tilemap import Level, Triggers
from saisei.tools.editor import looks
from saisei.tools.editor.editing import EditingState

# In cells and ticks. A map's properties of these names, in pixels and ticks, take their place.
_DEFAULTS = {"speed": 0.125, "gravity": 0.017, "jump": 0.35}


class Trial(Scene):
    level: Level
    triggers: Triggers
    start: Rect
    hero: Rect
    camera: Camera
    speed: float
    gravity: float
    jump: float
    falling: bool
    velocity: Vec = Vec(0, 0)
    grounded: bool = False

    @classmethod
    def from_editing(cls, editing: EditingState) -> Self:
        """Start at the pointer."""
        tilemap, side = editing.map, min(editing.map.cell_size)
        spot = editing.spot
        if not editing.viewport.contains(editing.pointer):
            spot = (editing.viewport.center - editing.origin) / editing.zoom
        hero = Rect.around(spot, side * 0.6, side * 0.85)
        flat = tilemap.orientation == "orthogonal"
        given = {k: v for k, v in tilemap.properties.items() if isinstance(v, int | float)}
        speed, gravity, jump = (
            min(abs(given.get(name, share * side)), 4 * side) for name, share in _DEFAULTS.items()
        )
        return cls(
            level=Level(map=tilemap),
            triggers=Triggers(map=tilemap),
            start=hero,
            hero=hero,
            camera=Camera(position=spot, zoom=max(editing.zoom, 1, 32 // side)),
            speed=speed,
            gravity=gravity or _DEFAULTS["gravity"] * side,
            jump=jump,
            falling=flat and gravity > 0,
        )

    def update(self, world: World) -> None:
        keys = world.input
        if any(map(keys.pressed, ("p", "f5", "escape"))) or world.notices:
            return world.pop()
        self.falling ^= keys.pressed("g")
        velocity = keys.move * self.speed
        if self.falling:
            fall = min(self.velocity.y + self.gravity, 2 * self.jump + self.gravity)
            if self.grounded and keys.pressed("jump"):
                fall = -self.jump
            fall = fall / 2 if fall < 0 and keys.released("jump") else fall
            velocity = Vec((keys.held("move.right") - keys.held("move.left")) * self.speed, fall)
        move = self.level.move(self.hero, velocity, drop=keys.held("move.down") or not self.falling)
        self.hero, self.velocity, self.grounded = move.box, move.velocity, move.floor
        if self.falling and self.hero.y > max(self.level.map.bounds.bottom, self.start.y) + 300:
            self.hero, self.velocity = self.start, Vec(0, 0)
        self.triggers.update(self.hero)
        self.camera.follow(self.hero.center, share=0.15)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear(self.level.map.background or "#232839")
        hero = self.hero
        with canvas.camera(self.camera):
            self.level.draw(canvas)
            for each in self.triggers.inside():
                canvas.polygon(each.points, looks.WARM, width=1)
            canvas.rect(hero, looks.WARM, corner=hero.width / 4)
            gaze = (self.velocity.x > 0) - (self.velocity.x < 0)
            for side in (-1, 1):
                eye = hero.center + Vec(side + gaze * 0.6, -1) * hero.width / 5
                canvas.circle(eye, hero.width / 9, looks.BACK)
        keys = "Arrows move, Space jumps" if self.falling else "Arrows move"
        text = (
            f"{keys}  ·  G turns gravity {'off' if self.falling else 'on'}  ·  P or Esc goes back"
        )
        canvas.rect((0, 0, canvas.bounds.width, 32), looks.PANEL)
        canvas.text(text, (12, 16), looks.TEXT, size=14, anchor="left")
        touching = ", ".join(e.name or e.type or e.shape for e in self.triggers.inside())
        place = canvas.bounds.width - 12, 16
        canvas.text(looks.shortened(touching, 240), place, looks.WARM, size=14, anchor="right")
