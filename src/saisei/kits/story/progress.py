"""How far one game has come: the rules of the table, as state that outlives edits to the story."""

from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from saisei import Random, State
from saisei.inner import added_fields
from saisei.kits.story.book import Book, Row
from saisei.kits.story.expressions import Flags, apply
from saisei.kits.story.steps import ENDLESS, Choice, RandomPick, Request, Scenario, Step, answered


class Place(NamedTuple):
    """A step of a row's scenario, with the marks of the text that `index` counts in."""

    row: str
    index: int  # type: ignore[assignment]
    marks: bytes
    kind: str = ""  # the class of the step


class Over(NamedTuple):
    """The end of a game, by this ending or, with none, at a dead end."""

    ending: Row | None


@added_fields("luck", "draws")
class Progress(State, version=1):
    phase: int = 1
    flags: Flags = {}
    done: list[str] = []
    place: Place | None = None
    choices: int = 0  # how many have been made
    luck: int | None = None  # seeds the random picks, so that a rollback cannot change them
    draws: int = 0

    def advance(self, book: Book) -> Step | Row | Over:
        """Run on to the next step that needs the reader. Return it, or a row that has finished."""
        if self.place is None:
            if (found := self._search(book)) is None:
                return Over(None)
            self.place = Place(found.id, 0, found.scenario.marks)
        row = book.by_id[self.place.row]
        index = row.scenario.proceed(self.place.index, self.flags)
        if index == ENDLESS:
            return Over(None)
        if index < len(row.scenario.steps):
            step = row.scenario.steps[index]
            self.place = self.place._replace(index=index, kind=type(step).__name__)
            return step
        apply(row.effect, self.flags)
        self.done.append(row.id)
        self.place = None
        return Over(row) if row.is_ending else row

    def step(self, book: Book) -> Step | None:
        """Return the step at which the game stands, if it is in a scenario."""
        steps = book.by_id[self.place.row].scenario.steps if self.place else ()
        return steps[self.place.index] if self.place and self.place.index < len(steps) else None

    def leave_step(self, book: Book, answer: int | str = 0) -> None:
        """Go past the step that `advance` gave, with an option's number or a result."""
        assert self.place
        index, step = self.place.index, self.step(book)
        following = index + 1
        if isinstance(step, Choice | Request):
            following = answered(step, answer, index, self.flags)
            self.choices += isinstance(step, Choice)
        self.place = self.place._replace(index=following, kind="")

    def draw(self, pick: RandomPick, rng: Random) -> int:
        """Return this game's next random pick."""
        self.luck = rng.getrandbits(48) if self.luck is None else self.luck
        self.draws += 1
        return Random(f"{self.luck} {self.draws}").choice(pick.results)

    def follow_edits(self, book: Book) -> None:
        """Fit a game that was saved with other files to these."""
        self.flags = fitted_flags(book, self.flags)
        if self.place and (row := book.by_id.get(self.place.row)):
            index = moved(self.place, row.scenario)[0]
            self.place = self.place._replace(index=index, marks=row.scenario.marks)
        else:
            self.place = None

    def _search(self, book: Book) -> Row | None:
        done = set(self.done)
        while True:
            for row in book.rows_in(self.phase):
                if row.id not in done and (not row.when or row.when.value(self.flags)):
                    return row
            if (phase := book.phase_after(self.phase)) is None:
                return None
            self.phase = phase


def fitted_flags(book: Book, flags: Flags) -> Flags:
    """Add the flags that are new, and reset any that has changed between a number and text."""
    fitted = book.defaults | flags
    for name, default in book.defaults.items():
        if isinstance(default, str) != isinstance(fitted[name], str):
            fitted[name] = default
    return fitted


def moved(place: Place, scenario: Scenario) -> tuple[int, bool]:
    """Return where a step is now, or what took its place, and whether it is still there."""
    if place.marks == scenario.marks:
        return max(0, min(place.index, len(scenario.steps))), True
    index = max(0, place.index)
    for change, start, end, new_start, new_end in _changes(place.marks, scenario.marks):
        if start <= index < end:
            if change == "equal":
                return new_start + index - start, True
            block, wanted = range(new_start, new_end), new_start + index - start
            alike = [each for each in block if type(scenario.steps[each]).__name__ == place.kind]
            return min(alike, key=lambda each: abs(each - wanted), default=new_start), bool(alike)
    return len(scenario.steps), False


@lru_cache(maxsize=8)
def _changes(old_marks: bytes, new_marks: bytes) -> list[tuple[str, int, int, int, int]]:
    old, new = ([m[n : n + 4] for n in range(0, len(m), 4)] for m in (old_marks, new_marks))
    head = _in_common(old, new)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    old_end, new_end = len(old) - tail, len(new) - tail
    middle = SequenceMatcher(None, old[head:old_end], new[head:new_end]).get_opcodes()
    return [
        ("equal", 0, head, 0, head),
        *((change, a + head, b + head, c + head, d + head) for change, a, b, c, d in middle),
        ("equal", old_end, len(old), new_end, len(new)),
    ]


def _in_common(old: list[bytes], new: list[bytes]) -> int:
    shorter = min(len(old), len(new))
    return next((index for index in range(shorter) if old[index] != new[index]), shorter)
