"""What a scenario is made of, and the part of running one that needs no reader."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from saisei.kits.story.expressions import Effect, Expression, Flags, apply

MOST_TURNS = 1000  # of a loop that has no choice in it
ENDLESS = -1
LONGEST_ANSWER = 24  # characters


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


class RandomPick(NamedTuple):
    """Gives a flag one of some numbers."""

    flag: str
    results: tuple[int, ...]


class Question(NamedTuple):
    """Asks the reader for a text flag. `results` has an answer of each kind that the rules know."""

    flag: str
    words: int
    results: tuple[str, ...] = ()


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
    ticks: int = 0  # of a wait
    who: str = ""  # after `as`
    x: float | None = None  # shares of the canvas, or for the camera, of the background
    y: float | None = None
    scale: float | None = None
    side: str = ""  # the edge by which a portrait comes or goes
    over: int | None = None  # the ticks that it takes


Request: TypeAlias = Call | RandomPick | Question  # each gives a flag one of its results
Step: TypeAlias = Line | Choice | Request | Jump | Set | Cue


def answers_to(step: Choice | Request, flags: Flags) -> list[Any]:
    """Return the numbers of the options on offer, or else the possible results."""
    return step.offered(flags) if isinstance(step, Choice) else list(step.results)


def answered(step: Choice | Request, answer: Any, index: int, flags: Flags) -> int:
    """Pick an option or take a result, and return the step that follows."""
    if isinstance(step, Choice):
        return step.answer(answer, index, flags)
    if step.flag:
        flags[step.flag] = answer
    return index + 1


class Words(NamedTuple):
    """The part of a line or an option that a translation replaces."""

    speaker: str
    text: str
    is_option: bool
    line: int
    id: str = ""  # unique in the story, and the same for as long as its words are
    voice: str = ""
    follows: str = ""  # the command on the line above

    @property
    def source(self) -> str:
        """The words as a scenario spells them."""
        start = "* " if self.is_option else f"{self.speaker}: " if self.speaker else ""
        return start + self.text


class Exit(NamedTuple):
    """A jump that only the whole story can aim."""

    command: str  # goto, visit, return or stop
    name: str
    line: int


@dataclass(frozen=True, eq=False)
class Scenario:
    """One file, or a row's file followed by all that it leads to.

    `marks` has four bytes for each step, by which a save finds its place again.
    """

    file: str
    steps: tuple[Step, ...] = ()
    lines: tuple[int, ...] = ()  # each step's line in the file
    words: tuple[Words, ...] = ()
    marks: bytes = b""
    title: str = ""
    labels: dict[str, int] = field(default_factory=dict)
    exits: dict[tuple[int, int], Exit] = field(default_factory=dict)  # by step and option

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


def aimed(step: Step, option: int, target: int) -> Step:
    """Return a jump, or a choice with the option in this place, leading somewhere else."""
    if isinstance(step, Choice):
        options = list(step.options)
        options[option] = options[option]._replace(target=target)
        return Choice(tuple(options))
    return step._replace(target=target) if isinstance(step, Jump) else step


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
