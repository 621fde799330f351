"""`play --watch`: puts edited code into the running game."""

import sys
import threading
from collections.abc import Callable, Collection
from pathlib import Path

import watchfiles

from saisei.diagnostics.dropped import warn_of_dropped_calls
from saisei.diagnostics.tracebacks import users_traceback
from saisei.errors import AssetError
from saisei.host.desktop.live_patching import LivePatching
from saisei.host.desktop.platform import run
from saisei.host.loop import Keys
from saisei.host.overlay import draw_lines, wrapped
from saisei.host.play_mode import PlayMode
from saisei.sim.definition import Definition
from saisei.sim.input.actions import Actions, InputFrame
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.picture.recorder import draw_list_of
from saisei.sim.stepping import new_world
from saisei.sim.world import World
from saisei.state.snapshots.snapshot import snapshot

Reload = Callable[[], Definition]
_WHILE_BROKEN = Actions({"restart": ("return",)}, ())


class ReloadMode:
    """Wraps live play. After an error it shows the error, and waits for the next edit."""

    def __init__(self, playing: PlayMode, reload: Reload) -> None:
        self.playing = playing
        self.reload = reload
        self.error = ""
        self.changed = threading.Event()
        self._state: bytes | None = None  # held while the code is broken
        self._stale: set[str] = set()  # running scripts that are past an edit
        self._stop = threading.Event()
        folder = playing.host.definition.assets.folder
        self._thread = threading.Thread(target=self._watch, args=(folder,), daemon=True)
        self._thread.start()

    @property
    def world(self) -> World:
        return self.playing.world

    @property
    def actions(self) -> Actions:
        return _WHILE_BROKEN if self.error else self.playing.actions

    @property
    def audible(self) -> list[World]:
        return [] if self.error else self.playing.audible

    @property
    def timed(self) -> bool:
        return self.playing.timed

    def close(self) -> None:
        """Stop watching."""
        self._stop.set()
        self._thread.join()

    def run(self) -> None:
        """Play on through errors in a tick, a screen, a picture or a sound."""
        host = self.playing.host
        while True:
            try:
                return run(host, self)
            except Exception as error:
                if self.error:  # even the error cannot be shown
                    raise
                host.modes.clear()
                self._fail(error)

    def tick(self, frame: InputFrame, keys: Keys) -> None:
        restart = bool(self.error and "restart" in frame.players[0].held)
        scripts = {*self._stale} if "restart" in keys.pressed else set()
        if self.changed.is_set() or restart or scripts:
            self.changed.clear()
            try:
                self._swap(restart=restart, scripts=scripts)
            except Exception as error:
                self._fail(error)
        elif not self.error:
            self.playing.tick(frame, keys)

    def draw(self) -> DrawList:
        if not self.error:
            return self.playing.draw()
        size = self.playing.host.definition.size
        zoom = max(1, size[1] / 450)
        canvas = Canvas(size, zoom=zoom)
        canvas.clear("#1d1020")
        advice = "Save a fix to go on, or press Enter to start the game again."
        width, height = (int(each / zoom) for each in size)
        heading = wrapped(advice, width - 24)
        draw_lines(canvas, heading, 12, 12, "#ff9d8a")
        top = 24 + 15 * len(heading)
        draw_lines(canvas, wrapped(self.error, width - 24)[-(height - top) // 15 + 1 :], 12, top)
        return draw_list_of(canvas)

    def _watch(self, folder: Path) -> None:
        def matters(change: watchfiles.Change, path: str) -> bool:
            opened = self.playing.host.definition.assets.opened  # files, and whole folders
            used = not opened.isdisjoint((Path(path), *Path(path).parents))
            return used or watchfiles.PythonFilter()(change, path)

        options = {"stop_event": self._stop, "ignore_permission_denied": True}
        for _ in watchfiles.watch(folder, watch_filter=matters, **options):  # type: ignore[arg-type]
            self.changed.set()

    def _fail(self, error: Exception) -> None:
        is_in_a_file = isinstance(error, AssetError)  # its message says where
        self.error = str(error) if is_in_a_file else users_traceback(error)
        print(self.error, file=sys.stderr)
        self.playing.stop_rewinding()
        if self.world.tick < self.playing.timeline.recording.end:
            # The tick broke off halfway. Go back to the whole state before it.
            self.playing.session.rewind(1)

    def _swap(self, *, restart: bool, scripts: Collection[str] = ()) -> None:
        """Load the edited code. `restart` starts the game again, and `scripts` only those."""
        host, timeline = self.playing.host, self.playing.timeline
        self.playing.stop_rewinding()
        if self._state is None and not restart:
            self._state = snapshot(timeline.world, host.definition.catalog).data
        definition, seed = self.reload(), timeline.recording.seed
        warn_of_dropped_calls(definition)
        patching = LivePatching(scripts)
        if restart or self._state is None:
            world = new_world(definition, seed, tuple(self.playing.profile.visible_store().items()))
            self._stale = set()
        else:
            world = patching.world_from(self._state, definition)
        timeline.definition = definition
        timeline.adopt(world, seed)
        host.use(definition)
        self._state, self.error = None, ""
        self._stale -= {*scripts, *(each.edit.program.name for each in patching.restarted)}
        self._stale |= patching.stale
        self._report(patching.notices())

    def _report(self, notices: list[str]) -> None:
        if self._stale:
            names = ", ".join(sorted(self._stale))
            notices.append(f"{names} had passed that edit: F4 restarts it")
        message = ". ".join(["Reloaded", *notices])
        if notices:
            print(message, file=sys.stderr)
        self.playing.host.overlay.say(message, seconds=6 if notices else 2)
