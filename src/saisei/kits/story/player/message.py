"""A line as it is typed out, with its options or its letters. The reader and `say` share it."""

from saisei import Menu, NameEntry, RichText, State, World
from saisei.inner import added_fields
from saisei.kits.story.player.layout import Layout, ems
from saisei.kits.story.player.preferences import letters_a_tick
from saisei.kits.story.player.speech import Pause, Speech
from saisei.kits.story.steps import LONGEST_ANSWER

_SETTLING = 12  # ticks in which options ignore a press that was meant for the line before
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-'. "
_KANA = (
    "あいうえおかきくけこがぎぐげごさしすせそたちつてとざじずぜぞなにぬねのはひふへほだぢづでど"
    "まみむめもやゆよっーばびぶべぼらりるれろわをんゃゅぱぴぷぺぽょ"
)


def wants_next(world: World) -> bool:
    """Say whether the player asks to read on."""
    return world.input.pressed("confirm") or world.input.pressed("click")


@added_fields("passed", "paused", "entry", "offered")
class Message(State):
    speech: Speech = Speech()
    effect: str = ""
    shown: float = 0  # characters
    resting: int = 0  # ticks since the last one appeared
    options: list[str | RichText] = []
    menu: Menu | None = None
    is_moment: bool = False  # whether the history holds it
    passed: int = 0  # how many of the line's pauses are over
    paused: int = 0  # ticks for which the next has lasted
    entry: NameEntry | None = None
    offered: str = ""  # the entry's first answer, until the reader changes it

    @property
    def is_whole(self) -> bool:
        return self.shown >= len(self.speech.text) and self.passed >= len(self.speech.pauses)

    @property
    def pause(self) -> Pause | None:
        """The pause at which the line stands."""
        following = self.speech.pauses[self.passed : self.passed + 1]
        return following[0] if following and self.shown >= following[0].after else None

    @property
    def is_held(self) -> bool:
        """Whether the line stands at a pause that waits for the reader."""
        return self.pause is not None and self.pause.ticks is None

    def finish(self) -> None:
        """Show the rest of the line at once."""
        self.shown = len(self.speech.text)
        self.passed, self.paused = len(self.speech.pauses), 0

    def hurry(self) -> None:
        """Leave a pause that waits for the reader, or else show all up to the next such pause."""
        if self.is_held:
            self.passed, self.paused = self.passed + 1, 0
            return
        for number, pause in enumerate(self.speech.pauses):
            if number >= self.passed and pause.ticks is None:
                self.shown, self.passed, self.paused = pause.after, number, 0
                return
        self.finish()

    def offer(self, layout: Layout, options: list[str | RichText]) -> None:
        """Put options above the line."""
        self.options = options
        self.menu = Menu(items=[*map(str, options)], box=layout.options(len(options)))

    def ask(self, layout: Layout, language: str, answer: str) -> None:
        """Put letters above the line, with an answer that can be taken as it is."""
        letters = layout.look.letters or (_KANA if language[:2] == "ja" else _LETTERS)
        self.offered = answer
        self.entry = NameEntry(
            text="",
            box=layout.entry,
            value=answer,
            longest=LONGEST_ANSWER,
            letters=letters,
            columns=15 if letters is _KANA else 13,
            index=len(letters) + 1 if answer else 0,
        )

    def type_on(self, world: World) -> None:
        """Reveal more of the line. Wide characters say more, so they come more slowly."""
        if self.is_whole:
            self.resting += 1
        elif pause := self.pause:
            self.paused += 1
            if pause.ticks is not None and self.paused >= pause.ticks:
                self.passed, self.paused = self.passed + 1, 0
        else:
            pace = letters_a_tick(world) * ems("a") / ems(str(self.speech.text)[int(self.shown)])
            stops = [each.after for each in self.speech.pauses[self.passed :]]
            self.shown = min(self.shown + pace, *stops, len(self.speech.text))

    def picked(self, world: World) -> int | None:
        """Return the place of the option that the player picks now, from 0."""
        if self.menu and self.resting > _SETTLING and self.menu.chosen(world) is not None:
            return self.menu.index
        return None

    def typed(self, world: World) -> str | None:
        """Return the answer that the player gives now. A first letter replaces the offered one."""
        entry, offered = self.entry, self.offered
        if not entry or (self.resting <= _SETTLING and not world.input.text):
            return None
        is_done = entry.submitted(world)
        if offered and entry.value != offered:
            entry.value, self.offered = entry.value.removeprefix(offered), ""
        return entry.value if is_done else None
