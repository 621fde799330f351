"""One process of a check. It plays a tick for each line that it reads."""

import gc
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec

from saisei.diagnostics.tracebacks import users_traceback
from saisei.errors import BadInputError, LoadError, SaveError
from saisei.finding import find_game, reload_game
from saisei.sim import stepping
from saisei.sim.definition import definition_of
from saisei.sim.input.actions import NO_INPUT, InputFrame
from saisei.sim.requests import PlaySound, Request
from saisei.state.checkpoints.checkpoint import Checkpoint
from saisei.state.checkpoints.fingerprints import fingerprint
from saisei.state.snapshots.paths import first_difference, walk
from saisei.state.snapshots.snapshot import Snapshot, naming_the_path, snapshot
from saisei.timeline.autoplay import input_source
from saisei.timeline.history import put_back
from saisei.timeline.saves import restore_world
from saisei.tools.check import outputs
from saisei.tools.check.messages import Begin, Confirm, Evidence, Explain, Reply, Role, Step
from saisei.tools.check.suspects import lines_run, suspect_calls, warp_clocks
from saisei.tools.children import private_pipes
from saisei.tools.variables import fingerprints

if TYPE_CHECKING:
    from saisei.render.choosing import Renderer

_PIXELS_EVERY = 60
_GLOBALS_EVERY = 10
# Every tick is rewound. A state of more values than this is also saved and loaded only when it
# gains a new class or script, and at an interval that no round number of ticks keeps missing.
_SMALL = 400
_LOADS_EVERY = 53


class Worker:
    """Keeps its last two checkpoints, from which a difference can be explained."""

    def __init__(self, order: Begin) -> None:
        if order.role == Role.RESTORED:
            warp_clocks(1000)
        self.order = order
        self.game = find_game(order.game)
        self.definition = definition_of(self.game)
        self.imported = fingerprints(self.definition.catalog)
        self.changed: set[str] = set()
        self.source = input_source(order.source, self.definition, order.seed)
        self.frame = NO_INPUT
        self.requests: list[Request] = []
        self.before: Checkpoint | None = None
        self.after: Checkpoint | None = None
        self.kinds_loaded: set[Any] = set()
        self.next_import, self.import_gap = 1, 1.0
        self.world = stepping.new_world(self.definition, order.seed)

    def step(self, frame: InputFrame) -> None:
        """Advance one tick."""
        self.frame = frame
        entering = stepping.take_requests(self.world)  # the first scene's, which a restore drops
        if self.order.role == Role.RESTORED:
            # A rewind runs a tick twice, which must leave nothing behind.
            with suppress(Exception):
                stepping.step(self.world, frame)
            self._put_back(self.after)
            if self._is_time_to_load():
                self._load()
        self.requests = entering + stepping.step(self.world, frame)

    def reply(self) -> Reply:
        """Hash what the tick left. The unbroken run's state has been drawn and shown to the bot."""
        reply = Reply()
        if self.order.role == Role.UNBROKEN:
            if not self.definition.deterministic and (meddling := self._meddling()):
                reply.cause, reply.detail = meddling
            self.picture = stepping.draw(self.world)
            if self.world.tick % _PIXELS_EVERY == 0:
                self._renderer.render(self.picture)
            reply.next_frame = self.source(self.world)
        self.before, self.after = self.after, self._checkpoint()
        reply.state = fingerprint(self.after)
        if self.order.role != Role.UNBROKEN:
            self.picture = stepping.draw(self.world)
        reply.picture, reply.sounds = outputs.hash_of(self.picture), outputs.hash_of(self._sounds())
        self.last = reply
        return reply

    def confirm(self) -> Reply:
        """Reply again, with a checksum in the place of the fingerprint."""
        self._put_back(self.after)
        return msgspec.structs.replace(self.last, state=self._snapshot().checksum)

    def evidence(self) -> Evidence:
        """Run the last tick again, and watch what it does."""
        picture = outputs.described(outputs.parts_of(self.picture))
        self._note_changes()
        self._put_back(self.after)
        data, folder = self._snapshot().data, self.definition.catalog.folder
        self._go_before()
        sets = {
            path(): [*map(repr, each)] for path, each in walk(self.world) if _is_plain_set(each)
        }
        lines = lines_run(self._repeat_and_draw, folder)
        self._go_before()
        calls = suspect_calls(self._repeat_and_draw, folder)
        if not self.before:
            calls = calls or suspect_calls(lambda: reload_game(self.game), folder)
        meddling = None
        with suppress(Exception):
            self._go_before()
            self._repeat()
            meddling = self._meddling()
        sounds, changed = outputs.described(self._sounds()), sorted(self.changed)
        return Evidence(data, picture, sounds, meddling, calls, lines, sets, self.imported, changed)

    @cached_property
    def _renderer(self) -> "Renderer":
        from saisei.render.choosing import offscreen_renderer

        return offscreen_renderer(self.definition, "software")

    def _sounds(self) -> list[Request]:
        return [each for each in self.requests if type(each) is PlaySound]

    def _snapshot(self) -> Snapshot:
        return snapshot(self.world, self.definition.catalog, for_patches=False)

    def _checkpoint(self) -> Checkpoint:
        with naming_the_path(self.world):
            return Checkpoint(self.world, self.definition.catalog)

    def _put_back(self, checkpoint: Checkpoint | None) -> None:
        assert checkpoint
        self.world = put_back(checkpoint, self.world, self.definition)

    def _go_before(self) -> None:
        if self.before:
            self._put_back(self.before)

    def _repeat(self) -> None:
        if self.before:
            stepping.step(self.world, self.frame)
        else:
            self.world = stepping.new_world(self.definition, self.order.seed)

    def _repeat_and_draw(self) -> None:
        self._repeat()
        stepping.draw(self.world)

    def _meddling(self) -> tuple[str, str] | None:
        """Find a change that drawing or the bot makes to the state."""
        before = self._snapshot()
        readers: dict[str, Callable[..., Any]] = {"draw": stepping.draw}
        if self.order.source == "bot":
            readers["bot"] = self.source
        for cause, read in readers.items():
            read(self.world)
            if self._snapshot().checksum != before.checksum:
                change = first_difference(restore_world(before.data, self.definition), self.world)
                return cause, change or "which objects are shared"
        return None

    def _is_time_to_load(self) -> bool:
        assert self.after
        batches = (each for each in self.after.batches if each.objects)
        kinds = {getattr(each, "program", type(each.objects[0])) for each in batches}
        is_new = not kinds <= self.kinds_loaded
        self.kinds_loaded |= kinds
        return is_new or self.after.values <= _SMALL or self.world.tick % _LOADS_EVERY == 0

    def _load(self) -> None:
        data = self._snapshot().data
        if self.world.tick >= self.next_import:
            self._import_again_if_changed()
        stepping.detach(self.world)
        self.world = restore_world(data, self.definition)
        self.after = self._checkpoint()

    def _note_changes(self) -> bool:
        now = fingerprints(self.definition.catalog)
        changed = {name for name, value in now.items() if self.imported.get(name) != value}
        self.changed |= changed
        return bool(changed)

    def _import_again_if_changed(self) -> None:
        """A load in a new process finds every global as it was at first, so arrange that."""
        if self._note_changes():
            self.game = reload_game(self.game)
            self.definition = definition_of(self.game)
            self.import_gap *= 1.5  # a harmless cache changes all the time, and imports are slow
        self.next_import = self.world.tick + max(_GLOBALS_EVERY, int(self.import_gap))


def _is_plain_set(value: Any) -> bool:
    return isinstance(value, set | frozenset) and " at 0x" not in repr(value)


def _failure(error: Exception) -> Reply:
    if isinstance(error, SaveError | LoadError):
        return Reply(cause="unsavable", detail=str(error))
    if isinstance(error, BadInputError):
        return Reply(cause="bad input", detail=str(error))
    return Reply(cause="crash", detail=users_traceback(error))


def main() -> None:
    """Answer each line of standard input with one line."""
    orders, answers = private_pipes()
    decoder = msgspec.json.Decoder(Begin | Step | Confirm | Explain)
    answer: Reply | Evidence
    for line in orders:
        try:
            match order := decoder.decode(line):
                case Begin():
                    worker = Worker(order)
                    # Each checkpoint makes many short-lived lists, which need no collecting.
                    gc.freeze()
                    gc.set_threshold(50_000)
                    answer = worker.reply()
                case Step():
                    for frame in order.frames:
                        worker.step(frame)
                    answer = worker.reply()
                case Confirm():
                    answer = worker.confirm()
                case Explain():
                    answer = worker.evidence()
        except Exception as error:
            answer = _failure(error)
        answers.write(msgspec.json.encode(answer) + b"\n")
        answers.flush()
