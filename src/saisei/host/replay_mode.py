"""The replay viewer: pause, step, speed, a scrub bar and the recorded input."""

from saisei.host.loop import Host, Keys
from saisei.host.overlay import ACCENT, PANEL
from saisei.sim import stepping
from saisei.sim.definition import TICKS_A_SECOND
from saisei.sim.input.actions import AXIS_STEPS, SIDES, Actions, InputFrame
from saisei.sim.input.players import Input, Repeat
from saisei.sim.numbers.geometry import Rect, Vec
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.picture.recorder import draw_list_of
from saisei.sim.world import World
from saisei.timeline.playback import Playback

SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
_TICK_MICROSECONDS = 1_000_000 // TICKS_A_SECOND
_SEEKING_TICKS = 600  # in one frame, so that the window answers during a long seek
_ACTIONS = Actions.including({"confirm": ("space", "return", "pad:a"), "cancel": ("esc", "pad:b")})
_HELP = "Space: pause   Left, Right: step   Up, Down: speed   Esc: close"


class ReplayMode:
    """A mode of the host. It has its own bindings, since the game's may be anything."""

    timed = False
    actions = _ACTIONS

    def __init__(self, host: Host, playback: Playback) -> None:
        self.host = host
        self.playback = playback
        self.paused = False
        self.speed = SPEEDS.index(1)
        self._credit = 0.0
        self._goal: int | None = None
        self._dragging = False
        self._input = Input()
        self._input._attach(_ACTIONS, 1)
        width, height = host.definition.size
        self._bar = Rect(12, height - 36, width - 24, 6)

    @property
    def world(self) -> World:
        return self.playback.world

    @property
    def audible(self) -> list[World]:
        running = not (self.paused or self._dragging or self.playback.finished)
        steady = SPEEDS[self.speed] == 1 and not self.playback.recording.states
        return [self.world] if running and steady and self._goal is None else []

    def tick(self, frame: InputFrame, keys: Keys) -> None:
        controls, playback = self._input, self.playback
        controls._feed(frame)
        if controls.pressed("cancel"):
            self.host.modes.pop()
            return
        if controls.pressed("confirm"):
            self.paused = not self.paused and not playback.finished
            self._goal = playback.recording.start if playback.finished else None
        faster = controls.pressed("move.up") - controls.pressed("move.down")
        self.speed = min(max(self.speed + faster, 0), len(SPEEDS) - 1)
        repeat = Repeat.after(15, 1)
        if step := controls.repeated("move.right", repeat) - controls.repeated("move.left", repeat):
            self.paused, self._goal = True, self.world.tick + step
        self._scrub()
        if self._goal is not None:
            self._seek(self._goal)
        elif not self.paused:
            self._play()

    def _scrub(self) -> None:
        controls, recording = self._input, self.playback.recording
        grabbed = controls.pressed("click") and self._bar.grown(10).contains(controls.pointer)
        self._dragging = grabbed or (self._dragging and controls.held("click"))
        if self._dragging:
            share = (controls.pointer.x - self._bar.x) / self._bar.width
            self._goal = recording.start + round(share * len(recording.frames))

    def _seek(self, goal: int) -> None:
        reach = max(self.playback.furthest, self.world.tick) + _SEEKING_TICKS
        self.playback.seek(min(goal, reach))
        if goal <= reach or self.playback.finished:
            self._goal = None

    def _play(self) -> None:
        """Keep the recorded pace: run as many ticks as this frame's time pays for, maybe none."""
        playback, recording = self.playback, self.playback.recording
        self._credit += _TICK_MICROSECONDS * SPEEDS[self.speed]
        while not playback.finished:
            coming = recording.frames[self.world.tick - recording.start]
            cost = coming.microseconds or _TICK_MICROSECONDS
            if cost > self._credit:
                return
            self._credit -= cost
            output = playback.step()
            if SPEEDS[self.speed] <= 1:
                self.host.speaker.play(output)
        self._credit = 0

    def draw(self) -> DrawList:
        playback, bar = self.playback, self._bar
        recording, canvas = playback.recording, Canvas(self.host.definition.size)
        played = self.world.tick - recording.start
        canvas.rect((0, bar.y - 10, canvas.size[0], 46), PANEL)
        canvas.rect(bar, "#3a4060", corner=3)
        knob = Vec(bar.x + bar.width * played / max(len(recording.frames), 1), bar.center.y)
        canvas.rect((bar.x, bar.y, knob.x - bar.x, bar.height), ACCENT, corner=3)
        canvas.circle(knob, 7, "white")
        state = "paused" if self.paused else "ended" if playback.finished else "playing"
        status = f"{state} ×{SPEEDS[self.speed]:g}   tick {self.world.tick} of {recording.end}"
        canvas.text(status, (bar.x, bar.y + 14), size=12)
        if bar.width > 600:
            canvas.text(_HELP, (bar.right, bar.y + 14), "#9aa3c7", size=12, anchor="topright")
        if playback.divergence:
            canvas.rect((0, 0, canvas.size[0], 24), PANEL)
            canvas.text(f"This replay {playback.divergence}.", (8, 5), "tomato", size=12)
        self._draw_input(canvas, Vec(bar.x + 20, bar.y - 38))
        return stepping.draw(self.world).beneath(draw_list_of(canvas))

    def _draw_input(self, canvas: Canvas, origin: Vec) -> None:
        for row, controls in enumerate(self.playback.last_input.players[:4]):
            center = origin - (0, 46 * row)
            canvas.circle(center, 20, PANEL)
            leans = [Vec(x, y) * (12 / AXIS_STEPS) for _, x, y in controls.axes] or [Vec()]
            canvas.circle(center + leans[0], 6, ACCENT)
            left = center.x + 28
            for name in controls.held[:12]:
                if name.rpartition(".")[2] not in SIDES:
                    chip = Rect(left, center.y - 10, len(name) * 7 + 14, 20)
                    canvas.rect(chip, PANEL, corner=10)
                    canvas.text(name, chip.center, ACCENT, size=12, anchor="center")
                    left = chip.right + 4
        if self.world.input.pointer:
            canvas.circle(self.world.input.pointer, 6, ACCENT, width=2)
