"""One process of a check. It plays a tick for each line that it reads."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec

from saisei.diagnostics.tracebacks import users_traceback
from saisei.errors import BadInputError, LoadError, SaveError
from saisei.finding import find_game, reload_game
from saisei.sim import stepping
from saisei.sim.definition import definition_of
from saisei.sim.input.actions import NO_INPUT, InputFrame
from saisei.sim.world import World
from saisei.state.snapshots.paths import first_difference
from saisei.state.snapshots.snapshot import Snapshot, snapshot
from saisei.timeline.autoplay import input_source
from saisei.timeline.saves import restore_world
from saisei.tools.check.messages import Begin, Evidence, Explain, Reply, Role, Step
from saisei.tools.check.suspects import suspect_calls, warp_clocks
from saisei.tools.children import private_pipes
from saisei.tools.variables import fingerprints

if TYPE_CHECKING:
    from saisei.render.choosing import Renderer

_PIXELS_EVERY = 60
_GLOBALS_EVERY = 10


class Worker:
    """Keeps its last two snapshots, from which a difference can be explained."""

    def __init__(self, order: Begin) -> None:
        if order.role == Role.DRAWN:
            warp_clocks(1000)
        self.order = order
        self.game = find_game(order.game)
        self.definition = definition_of(self.game)
        self.imported = fingerprints(self.definition.catalog)
        self.changed: set[str] = set()
        self.source = input_source(order.source, self.definition, order.seed)
        self.frame = NO_INPUT
        self.before = self.after = Snapshot(b"", "")
        self.next_import, self.import_gap = 1, 1.0
        self.world = stepping.new_world(self.definition, order.seed)

    def step(self, frame: InputFrame) -> None:
        """Advance one tick."""
        self.frame = frame
        if self.order.role == Role.RESTORED:
            # A rewind runs a tick twice, which must leave nothing behind.
            with suppress(Exception):
                stepping.step(self.world, frame)
            self._import_again_if_changed()
            self.world = self._restored()
            stepping.draw(self.world)
        stepping.step(self.world, frame)

    def reply(self) -> Reply:
        """Hash the state, and try what this role tries on it."""
        self.before, self.after = self.after, self._snapshot()
        reply = Reply(self.after.checksum)
        if self.order.role == Role.UNBROKEN:
            reply.next_frame = self.source(self.world)
            if self.order.source == "bot" and (change := self._change()):
                reply.cause, reply.detail = "bot", change
        elif self.order.role == Role.DRAWN:
            picture = stepping.draw(self.world)
            if self.world.tick % _PIXELS_EVERY == 0:
                self._renderer.render(picture)
            if change := self._change():
                reply.cause, reply.detail = "draw", change
        return reply

    def evidence(self) -> Evidence:
        """Run the last tick again, and watch what it calls."""
        self._note_changes()
        folder, definition = self.definition.catalog.folder, self.definition
        if self.before.data:
            world = restore_world(self.before.data, definition)
            calls = suspect_calls(lambda: stepping.step(world, self.frame), folder)
        else:
            calls = suspect_calls(lambda: stepping.new_world(definition, self.order.seed), folder)
            calls = calls or suspect_calls(lambda: reload_game(self.game), folder)
        return Evidence(self.after.data, calls, self.imported, sorted(self.changed))

    @cached_property
    def _renderer(self) -> "Renderer":
        from saisei.render.choosing import offscreen_renderer

        return offscreen_renderer(self.definition, "software")

    def _snapshot(self) -> Snapshot:
        return snapshot(self.world, self.definition.catalog)

    def _restored(self) -> World:
        return restore_world(self.after.data, self.definition)

    def _change(self) -> str:
        if self._snapshot().checksum == self.after.checksum:
            return ""
        return first_difference(self._restored(), self.world) or "which objects are shared"

    def _note_changes(self) -> bool:
        now = fingerprints(self.definition.catalog)
        changed = {name for name, value in now.items() if self.imported.get(name) != value}
        self.changed |= changed
        return bool(changed)

    def _import_again_if_changed(self) -> None:
        """A load in a new process finds every global as it was at first, so arrange that."""
        if self.world.tick < self.next_import:
            return
        if self._note_changes():
            self.game = reload_game(self.game)
            self.definition = definition_of(self.game)
            self.import_gap *= 1.5  # a harmless cache changes all the time, and imports are slow
        self.next_import = self.world.tick + max(_GLOBALS_EVERY, int(self.import_gap))


def _failure(error: Exception) -> Reply:
    if isinstance(error, SaveError | LoadError):
        return Reply(cause="unsavable", detail=str(error))
    if isinstance(error, BadInputError):
        return Reply(cause="bad input", detail=str(error))
    return Reply(cause="crash", detail=users_traceback(error))


def main() -> None:
    """Answer each line of standard input with one line."""
    orders, answers = private_pipes()
    decoder = msgspec.json.Decoder(Begin | Step | Explain)
    answer: Reply | Evidence
    for line in orders:
        try:
            match order := decoder.decode(line):
                case Begin():
                    worker = Worker(order)
                case Step():
                    worker.step(order.frame)
            answer = worker.evidence() if isinstance(order, Explain) else worker.reply()
        except Exception as error:
            answer = _failure(error)
        answers.write(msgspec.json.encode(answer) + b"\n")
        answers.flush()
