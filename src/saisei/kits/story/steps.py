"""What a scenario is made of, and the part of running one that needs no reader."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from saisei.kits.story.expressions import Effect, Expression, Flags, apply

MOST_TURNS = 1000  # of a loop that has no choice in it
ENDLESS = -1


class Line(NamedTuple):
    """Speech, or narration if it has no speaker. `words` is its place in `Scenario.words`."""

    words: int


class Option(NamedTuple):
    words: int
    condition: Expression | None
    effect: Effect
    target: int


class Choice(NamedTuple):
    options: tuple[Option, ...]

    def offered(self, flags: Flags) -> list[int]:
        """Return the numbers of the options whose conditions hold."""
        numbered = enumerate(self.options, 1)
        return [n for n, each in numbered if not each.condition or each.condition.value(flags)]

    def answer(self, number: int, index: int, flags: Flags) -> int:
        """Pick an option, and return the step that follows."""
        option = self.options[number - 1]
        flags["choice"] = number
        apply(option.effect, flags)
        return option.target


class Call(NamedTuple):
    """A game's own function or scene, with the flag that gets its result."""

    name: str
    flag: str = ""
    results: tuple[int, ...] = (0,)

    def offered(self, flags: Flags) -> list[int]:
        """Return the results that it may give."""
        return list(self.results)

    def answer(self, result: int, index: int, flags: Flags) -> int:
        """Take its result, and return the step that follows."""
        if self.flag:
            flags[self.flag] = result
        return index + 1


class Jump(NamedTuple):
    target: int
    unless: Expression | None = None


class Set(NamedTuple):
    effect: Effect


class Cue(NamedTuple):
    """A command that changes what is seen or heard, and never the story's course."""

    command: str
    name: str = ""
    place: str = ""
    effect: str = ""
    ticks: int = 0


Step: TypeAlias = Line | Choice | Call | Jump | Set | Cue


class Words(NamedTuple):
    """The part of a line or an option that a translation replaces."""

    speaker: str
    text: str
    is_option: bool
    line: int


@dataclass(frozen=True, eq=False)
class Scenario:
    """One file. `marks` has four bytes for each step, by which a save finds its place again."""

    file: str
    steps: tuple[Step, ...] = ()
    lines: tuple[int, ...] = ()  # each step's line in the file
    words: tuple[Words, ...] = ()
    marks: bytes = b""
    title: str = ""

    @cached_property
    def rules(self) -> list[tuple[int, Step]]:
        """The steps that bear on the story's course, each with its place."""
        return [each for each in enumerate(self.steps) if not isinstance(each[1], Line | Cue)]

    @cached_property
    def _next_rule(self) -> list[int]:
        following = list(range(len(self.steps) + 1))
        for index in reversed(range(len(self.steps))):
            if isinstance(self.steps[index], Line | Cue):
                following[index] = following[index + 1]
        return following

    def proceed(self, index: int, flags: Flags, *, silently: bool = False) -> int:
        """Follow jumps and assignments, to a step that needs someone, the end, or ENDLESS."""
        steps, turns = self.steps, 0
        while (index := self._next_rule[index] if silently else index) < len(steps):
            step = steps[index]
            if type(step) is Set:
                apply(step.effect, flags)
            elif type(step) is Jump:
                if not (step.unless and step.unless.value(flags)):
                    turns += step.target <= index
                    if turns > MOST_TURNS:
                        return ENDLESS
                    index = step.target - 1
            elif type(step) is not Choice or step.offered(flags):
                break
            index += 1
        return index


def conditions_in(step: Step) -> Iterator[Expression]:
    """Yield what a step tests."""
    if isinstance(step, Jump) and step.unless:
        yield step.unless
    elif isinstance(step, Choice):
        yield from (each.condition for each in step.options if each.condition)


def effect_of(step: Step) -> Effect:
    """Return every assignment that a step may make."""
    if isinstance(step, Choice):
        return tuple(each for option in step.options for each in option.effect)
    return step.effect if isinstance(step, Set) else ()
