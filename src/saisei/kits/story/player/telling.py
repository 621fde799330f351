"""Turns a story's steps into what is on screen, and takes it back again for a rollback."""

from saisei import State, Task, World
from saisei.inner import definition_of
from saisei.kits.story.book import LASTING, Book, Row
from saisei.kits.story.expressions import Flags
from saisei.kits.story.player import preferences
from saisei.kits.story.player.calls import Function, result_of
from saisei.kits.story.player.history import LONGEST_HISTORY, Moment, speech_of
from saisei.kits.story.player.message import Message, Speech
from saisei.kits.story.player.stage import Stage
from saisei.kits.story.progress import Over, Progress
from saisei.kits.story.shelf import Source, book_of
from saisei.kits.story.steps import Call, Choice, Cue, Line

_STEPS_A_TICK = 500  # so that a loop of commands alone cannot hang the window
_MUSIC_FADE = 90
_CHANGE_TICKS = {"background": 40, "effect": 30, "show": 12, "hide": 12}


class Change(State):
    """The stage as it was, while an effect leads from it to the stage as it is."""

    old: Stage
    effect: str
    ticks: int
    age: int = 0


class Telling(State):
    source: Source
    calls: dict[str, Function] = {}
    progress: Progress = Progress()
    lasting: Flags = {}  # the sys flags as this game last kept them
    stage: Stage = Stage()
    change: Change | None = None
    message: Message | None = None
    answers: list[int] = []  # what each option on screen stands for
    was_read: bool = False
    waiting: int = 0
    task: Task | None = None
    history: list[Moment] = []
    floor: int = 0  # a rollback cannot undo a call, so it stops at this moment
    is_over: bool = False
    ending: str = ""
    language: str = ""
    stamp: str = ""

    def begin(self, world: World) -> None:
        """Start a new game, with the sys flags that earlier ones left."""
        book = book_of(definition_of(world), self.source)
        kept = {
            n: world.store[n] for n in book.defaults if n.startswith(LASTING) and n in world.store
        }
        self.progress.flags = book.defaults | kept | self.progress.flags
        self.lasting = self._lasting()
        self.keep_up(world, book)

    def keep_up(self, world: World, book: Book) -> None:
        """Follow a change of language, or of the files since this was saved."""
        now = preferences.language_of(world, book), book.stamp
        if (self.language, self.stamp) == now:
            return
        self.language, self.stamp = now
        self.progress.follow_edits(book)
        if self.task or self.ending:
            return
        before, was_read = self.message, self.was_read
        if before and self.history and before.is_moment:
            self.history.pop()
        self.is_over, self.waiting = False, 0
        self.go_on(world, book)
        if before and self.message and before.speech == self.message.speech:
            self.message.shown, self.was_read = before.shown, was_read

    def tick(self, world: World, book: Book) -> None:
        """Let effects, waits and calls run their course."""
        if self.change:
            self.change.age += 1
            self.change = self.change if self.change.age < self.change.ticks else None
        if self.message:
            self.message.type_on(world)
        elif self.task and not self.task.alive:
            result, self.task = self.task.result, None
            if isinstance(self.progress.step(book), Call):  # an edit may have removed it
                self.progress.leave_step(book, result)
            self.go_on(world, book)
        elif not (self.task or self.is_over):
            self.waiting -= 1
            if self.waiting <= 0:
                self.go_on(world, book)

    def read_on(self, world: World, book: Book, place: int | None = None) -> None:
        """Leave the line, or pick the option in this place."""
        assert self.message
        answer = 0 if place is None else self.answers[place]
        if place is not None and self.message.is_moment:
            picked = Speech("»", self.message.options[place])
            self.history[-1] = self.history[-1]._replace(speech=picked, option=answer)
        self.progress.leave_step(book, answer)
        self.go_on(world, book)

    def roll_back(self, world: World, book: Book) -> None:
        """Go back to the line or the choice before this one."""
        target = len(self.history) - 1 - bool(self.message and self.message.is_moment)
        if target < self.floor or self.task:
            return
        moment, progress = self.history[target], self.progress
        del self.history[target:], progress.done[moment.done :]
        progress.phase, progress.place, progress.flags = moment.phase, moment.place, moment.flags
        progress.choices = moment.choices
        progress.follow_edits(book)  # which also copies the flags
        self.lasting, self.is_over, self.ending = moment.lasting, False, ""
        self._set_stage(world, book, moment.stage)
        self.change = None
        self.go_on(world, book)
        if self.message:
            self.message.finish()

    def go_on(self, world: World, book: Book) -> None:
        """Run until there is something to read, to pick or to wait for."""
        self.message, self.waiting = None, 0
        for _ in range(_STEPS_A_TICK):
            match step := self.progress.advance(book):
                case Line() | Choice():
                    return self._present(world, book, step)
                case Call():
                    return self._call(world, step)
                case Cue():
                    self._cue(world, book, step)
                    self.progress.leave_step(book)
                    if self.waiting:
                        return
                case Row():
                    self._keep_lasting(world)
                case Over(ending):
                    self.is_over = True
                    if ending:
                        self._keep_lasting(world)
                        self.ending = ending.id
                    return

    def _present(self, world: World, book: Book, step: Line | Choice) -> None:
        progress, last = self.progress, self.history[-1] if self.history else None
        assert progress.place
        flags = last.flags if last and last.flags == progress.flags else progress.flags.copy()
        moment = Moment(
            progress.phase,
            len(progress.done),
            progress.choices,
            progress.place,
            flags,
            self.lasting,
            self.stage,
        )
        self.message = message = Message(effect=self.stage.text_effect, is_moment=True)
        if isinstance(step, Line):
            message.speech = moment.worded(book, self.language)
            moment = moment._replace(speech=message.speech)
            self.was_read = preferences.note_read(world, progress.place)
        else:
            if last and last.is_line and last.place.row == progress.place.row:
                message.speech = last.worded(book, self.language)
                message.finish()
            self.answers, row = step.offered(flags), progress.place.row
            words = (step.options[number - 1].words for number in self.answers)
            message.offer(
                world, [speech_of(book, self.language, row, n, flags).text for n in words]
            )
        self.history.append(moment)
        if len(self.history) > LONGEST_HISTORY:
            del self.history[0]
            self.floor = max(0, self.floor - 1)

    def _call(self, world: World, call: Call) -> None:
        known = {**definition_of(world).factories.get("story calls", {}), **self.calls}
        if call.name in known:
            self.floor = len(self.history)
            self.task = world.start(result_of(world, call, known[call.name], self.progress.flags))
            return
        note = "This is a part of the game's Python. Pick its result."
        self.message, self.answers = Message(speech=Speech(call.name, note)), list(call.results)
        self.message.finish()
        self.message.offer(
            world, [f"{call.flag} = {n}" if call.flag else "…" for n in call.results]
        )

    def _cue(self, world: World, book: Book, cue: Cue) -> None:
        if cue.command == "sound" and (sound := book.media.sounds.get(cue.name)):
            world.audio.play(sound)
        self.waiting = cue.ticks
        if cue.command in _CHANGE_TICKS and cue.effect != "none":
            ticks = max(_CHANGE_TICKS[cue.command], 30 if cue.effect else 0)
            # Commands in a row, such as two portraits, make one change.
            if not (self.change and self.change.age == 0 and not cue.effect):
                self.change = Change(old=self.stage, effect=cue.effect or "fade", ticks=ticks)
            self.waiting = ticks if cue.command == "background" else 0
        self._set_stage(world, book, self.stage.after(cue))

    def _set_stage(self, world: World, book: Book, stage: Stage) -> None:
        if stage.music != self.stage.music:
            world.audio.music(book.media.sounds.get(stage.music), fade=_MUSIC_FADE)
        self.stage = stage

    def _lasting(self) -> Flags:
        return {n: value for n, value in self.progress.flags.items() if n.startswith(LASTING)}

    def _keep_lasting(self, world: World) -> None:
        """Only changes are kept, so that an old save does not undo what later games have left."""
        if (now := self._lasting()) != self.lasting:
            for name, value in now.items():
                if value != self.lasting.get(name, 0):
                    world.store[name] = value
            self.lasting = now
