"""The player's craft, its options and its guns."""

from saisei import Canvas, State, Swarm, Vec, World
from saisei.games.storm import art, looks, sounds
from saisei.games.storm.rules import FIELD, Run
from saisei.kits.danmaku import Barrage, Trail, home_turning

SPEED, FOCUSED_SPEED = 4.6, 2.0
RADIUS, GRAZE_RADIUS = 2.5, 24
START = Vec(FIELD.center.x, 620)
TINTS = ("white", "#ffc488")  # by player
_SEEKING = home_turning(7, 70, acceleration=0.35, fastest=13)


class Ship(State):
    """Only the dot in its middle can be hit."""

    position: Vec = START
    focus: float = 0.0  # from 0 to 1, as the options draw in
    lean: float = 0.0
    shield: int = 90  # ticks for which nothing hurts
    doom: int = 0  # once hit, the ticks left in which a bomb still saves it
    wake: Trail = Trail(4, mode="hold", every=7)
    shots: Barrage = Barrage(look=looks.SHOT, color="#3f9fe0a0", columns={"damage": int})

    def options(self, run: Run) -> list[Vec]:
        """Return where the options are: in its wake, or in an arc ahead when it is focused."""
        return [
            (point + (0, 6)).lerp(
                self.position + Vec.polar(270 + 44 * (place - (run.options - 1) / 2), 38),
                self.focus,
            )
            for place, point in enumerate(self.wake.points[: run.options])
        ]

    def fly(self, world: World, player: int, run: Run, exhaust: Swarm) -> None:
        """Move and fire as the player asks."""
        pilot = world.input.player(player)
        focused, move = pilot.held("focus"), pilot.move
        self.position += move * (FOCUSED_SPEED if focused else SPEED)
        self.focus = min(max(self.focus + (0.125 if focused else -0.125), 0.0), 1.0)
        self.lean += (move.x - self.lean) * 0.25
        self.shield = max(self.shield - 1, 0)
        self.wake.follow(self.position)
        if world.tick % 2:
            exhaust.emit(self.position + (0, 20), (0, 4), life=9, color="#2a7fff")
        if pilot.held("fire") and world.tick % 4 == 0:
            self._fire(world, run, focused)

    def _fire(self, world: World, run: Run, focused: bool) -> None:
        x, y = self.position
        self.shots.emit_many([x - 8, x + 8], y - 14, vy=-17, radius=9, damage=2)
        if world.tick % 8:
            return
        world.audio.play(sounds.SHOT)
        for place, option in enumerate(self.options(run)):
            if focused:
                self.shots.emit(option, (0, -19), radius=9, damage=2, color="#58c8c0a0")
            else:
                self.shots.emit(
                    option,
                    speed=6,
                    angle=270 + (24 if place % 2 else -24),
                    motion=_SEEKING,
                    look=looks.SEEKER,
                    color="#46d8a0b0",
                    radius=8,
                    damage=1,
                )

    def draw(self, canvas: Canvas, run: Run, player: int) -> None:
        canvas.swarm(self.shots)
        for option in self.options(run):
            canvas.image(art.option(), option)
        banked = (1 - round(abs(self.lean) * 4) * 0.05, 1)
        tint = "#ff6070" if self.doom else TINTS[player]
        opacity = 0.55 if self.shield // 6 % 2 else 1
        canvas.image(art.ship(), self.position, scale=banked, tint=tint, opacity=opacity)
        if self.shield:
            canvas.circle(self.position, 20 + min(self.shield, 60) // 4, "#8fe9ff90", width=1.5)
        if self.focus:
            canvas.circle(self.position, GRAZE_RADIUS, "white", width=1, opacity=self.focus / 3)
        # In front of the bullets, so that the player always knows where the danger is.
        canvas.circle(self.position, RADIUS + 1 + 2 * self.focus, "#ff2d55", z=1)
        canvas.circle(self.position, RADIUS + self.focus, "white", z=1)
