"""Turns a story's steps into what is on screen, and takes it back again for a rollback."""

from saisei import Rect, State, Task, World
from saisei.inner import added_fields, definition_of
from saisei.kits.story.book import LASTING, Book, Row
from saisei.kits.story.expressions import Flags
from saisei.kits.story.player import preferences
from saisei.kits.story.player.calls import Function, result_of
from saisei.kits.story.player.editing import refitted, restaged
from saisei.kits.story.player.gallery import note_met
from saisei.kits.story.player.history import LONGEST_HISTORY, Moment
from saisei.kits.story.player.layout import Comfort, Layout
from saisei.kits.story.player.message import Message
from saisei.kits.story.player.motion import Change, Flash, Move, during, moves_after, ticks_of
from saisei.kits.story.player.speech import Speech, speech_of
from saisei.kits.story.player.stage import Stage
from saisei.kits.story.progress import Over, Progress
from saisei.kits.story.shelf import Source, book_of
from saisei.kits.story.steps import Call, Choice, Cue, Line, Question, RandomPick

_STEPS_A_TICK = 500  # so that a loop of commands alone cannot hang the window
_MUSIC_FADE = 90
_AFTER_VOICE = 20  # ticks of silence before auto mode reads on
_CHANGE_TICKS = {"background": 40, "effect": 30, "show": 12, "hide": 12}


def opening_stage(book: Book, language: str) -> Stage:
    """Return the stage that the title screen leaves to a new game."""
    return Stage(background="#151825", music=book.setting("music", language))


@added_fields("moves", "flash", "speaking", "comfort")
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
    moves: tuple[Move, ...] = ()
    flash: Flash | None = None
    speaking: int = 0  # ticks until the voice ends
    comfort: Comfort = Comfort()

    def layout(self, bounds: Rect, book: Book) -> Layout:
        """Return where things stand, for this reader at this point."""
        look = book.look(self.language)
        font = f"{look.font}, default" if look.font != book.look().font else None
        return Layout(bounds, look, self.comfort, bool(self.stage.page), font)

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
        """Follow a change of the reader's settings, or of the files since this was saved."""
        now = preferences.language_of(world, book), book.stamp, preferences.comfort_of(world)
        if (self.language, self.stamp, self.comfort) == now:
            return
        was_edited = self.stamp not in ("", book.stamp)
        self.language, self.stamp, self.comfort = now
        self.progress.follow_edits(book)
        before, was_read = self.message, self.was_read
        is_still = bool(self.task or self.ending)
        if before and self.history and before.is_moment and not is_still:
            self.history.pop()
        if was_edited:
            self._follow_edits(world, book)
        if is_still:
            return
        self.is_over, self.waiting = False, 0
        self.go_on(world, book)
        if before and self.message and before.speech == self.message.speech:
            self.message.shown, self.message.passed = before.shown, before.passed
            self.was_read = was_read
        if before and before.entry and self.message and self.message.entry:
            self.message.entry.value, self.message.offered = before.entry.value, before.offered

    def _follow_edits(self, world: World, book: Book) -> None:
        fitted = [refitted(each, book) for each in self.history]
        self.floor = sum(each is not None for each in fitted[: self.floor])
        kept = [each for each in fitted if each]
        present = [self._moment()] if self.progress.place else []
        opening = Stage() if self.source.only else opening_stage(book, self.language)
        staged = restaged([*kept, *present], book, self.progress.done, opening)
        self.history = staged[: len(kept)]
        if present and staged[-1].stage != self.stage:
            self.change, self.moves = None, ()
            self._set_stage(world, book, staged[-1].stage)
        for stage in dict.fromkeys(each.stage for each in staged):
            self._note_met(world, book, stage)

    def tick(self, world: World, book: Book) -> None:
        """Let effects, waits and calls run their course."""
        if self.change:
            self.change.age += 1
            self.change = self.change if self.change.age < self.change.ticks else None
        older = (each._replace(age=each.age + 1) for each in self.moves)
        self.moves = tuple(each for each in older if each.age < each.ticks)
        if flash := self.flash:
            self.flash = flash._replace(age=flash.age + 1) if flash.age < flash.ticks else None
        self.speaking = max(0, self.speaking - 1)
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

    def answer(self, world: World, book: Book, text: str) -> None:
        """Give a question the text that was typed."""
        self.progress.leave_step(book, text)
        self.go_on(world, book)

    def roll_back(self, world: World, book: Book) -> None:
        """Go back to the line or the choice before this one."""
        target = len(self.history) - 1 - bool(self.message and self.message.is_moment)
        if target < self.floor or self.task:
            return
        moment, progress = self.history[target], self.progress
        del self.history[target:], progress.done[moment.done :]
        progress.phase, progress.place, progress.flags = moment.phase, moment.place, moment.flags
        progress.choices, progress.draws = moment.choices, moment.draws
        progress.follow_edits(book)  # which also copies the flags
        self.lasting, self.is_over, self.ending = moment.lasting, False, ""
        self._set_stage(world, book, moment.stage)
        self.change, self.moves, self.flash = None, (), None
        self.go_on(world, book)
        if self.message:
            self.message.finish()

    def go_on(self, world: World, book: Book) -> None:
        """Run until there is something to read, to pick or to wait for."""
        self.message, self.waiting, self.speaking = None, 0, 0
        world.audio.voice(None)
        for _ in range(_STEPS_A_TICK):
            match step := self.progress.advance(book):
                case Line() | Choice() | Question():
                    return self._present(world, book, step)
                case Call():
                    return self._call(world, book, step)
                case RandomPick():
                    self.progress.leave_step(book, self.progress.draw(step, world.rng))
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

    def _moment(self) -> Moment:
        progress, last = self.progress, self.history[-1] if self.history else None
        assert progress.place
        return Moment(
            progress.phase,
            len(progress.done),
            progress.choices,
            progress.place,
            last.flags if last and last.flags == progress.flags else progress.flags.copy(),
            self.lasting,
            self.stage,
            draws=progress.draws,
        )

    def _present(self, world: World, book: Book, step: Line | Choice | Question) -> None:
        moment, last = self._moment(), self.history[-1] if self.history else None
        flags, words = moment.flags, book.by_id[moment.place.row].scenario.words
        layout = self.layout(world.bounds, book)
        self.message = message = Message(effect=self.stage.text_effect, is_moment=True)
        if isinstance(step, Choice):
            is_on_page = last and last.stage.page == self.stage.page
            if last and last.is_line and last.place.row == moment.place.row and is_on_page:
                message.speech = last.worded(book, self.language)
                message.finish()
            self.answers = step.offered(flags)
            options = (words[step.options[number - 1].words] for number in self.answers)
            message.offer(layout, [speech_of(book, self.language, n, flags).text for n in options])
        else:
            message.speech = speech_of(book, self.language, words[step.words], flags)
            moment = moment._replace(speech=message.speech)
            if voice := message.speech.voice:
                world.audio.voice(voice.file)
                self.speaking = voice.ticks + _AFTER_VOICE
            if isinstance(step, Question):
                message.finish()
                message.ask(layout, self.language, flags[step.flag])
            else:
                self.was_read = preferences.note_read(world, moment.place)
        self.history.append(moment)
        if len(self.history) > LONGEST_HISTORY:
            del self.history[0]
            self.floor = max(0, self.floor - 1)

    def _call(self, world: World, book: Book, call: Call) -> None:
        known = {**definition_of(world).factories.get("story calls", {}), **self.calls}
        if call.name in known:
            self.floor = len(self.history)
            self.task = world.start(result_of(world, call, known[call.name], self.progress.flags))
            return
        note = "This is a part of the game's Python. Pick its result."
        self.message, self.answers = Message(speech=Speech(call.name, note)), list(call.results)
        self.message.finish()
        results = (f"{call.flag} = {n}" if call.flag else "…" for n in call.results)
        self.message.offer(self.layout(world.bounds, book), [*results])

    def _cue(self, world: World, book: Book, cue: Cue) -> None:
        if cue.command == "sound" and (sound := book.media.sounds.get(cue.name)):
            world.audio.play(sound)
        if cue.command == "flash" and ticks_of(cue):
            self.flash = Flash(cue.name, ticks_of(cue))
        self.waiting = cue.ticks
        is_plain_move = cue.side and not cue.effect
        if cue.command in _CHANGE_TICKS and cue.effect != "none" and not is_plain_move:
            usual = max(_CHANGE_TICKS[cue.command], 30 if cue.effect else 0)
            ticks = usual if cue.over is None else max(cue.over, 1)
            is_background = cue.command == "background"
            # Commands in a row, such as two portraits, make one change.
            if not (self.change and self.change.age == 0 and not cue.effect and cue.over is None):
                old = during(self.stage, self.moves) if is_background else self.stage
                self.change = Change(old=old, effect=cue.effect or "fade", ticks=ticks)
            self.waiting = ticks if is_background else 0
        self.moves = moves_after(cue, self.stage, self.moves, book.characters)
        self._set_stage(world, book, self.stage.after(cue, book.characters))
        self._note_met(world, book, self.stage)

    def _note_met(self, world: World, book: Book, stage: Stage) -> None:
        pictures = (stage.background, *(each.picture for each in stage.portraits))
        for name in filter(None, (*pictures, stage.music, *stage.ambience)):
            note_met(world, book, name)

    def fall_silent(self, world: World) -> None:
        """Stop the voice and the ambience. The music plays on until something else is asked for."""
        world.audio.voice(None)
        for name in self.stage.ambience:
            world.audio.stop(f"story {name}", fade=_MUSIC_FADE)

    def _set_stage(self, world: World, book: Book, stage: Stage) -> None:
        if stage.music != self.stage.music:
            world.audio.music(book.media.sounds.get(stage.music), fade=_MUSIC_FADE)
        for name in dict.fromkeys((*self.stage.ambience, *stage.ambience)):
            if name in stage.ambience and (sound := book.media.sounds.get(name)):
                world.audio.loop(f"story {name}", sound, fade=_MUSIC_FADE)
            else:
                world.audio.stop(f"story {name}", fade=_MUSIC_FADE)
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
