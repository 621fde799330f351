"""Reads a scenario: narration, speech, options and @commands, one to a line."""

import re
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from saisei.inner import suggestion
from saisei.kits.story.expressions import DEEPEST_NESTING, parse_condition, parse_effect
from saisei.kits.story.files import lines as forms
from saisei.kits.story.files.commands import parse_call, parse_question, parse_random
from saisei.kits.story.files.cues import CUES, parse_cue
from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.pasted import advice_on_command, advice_on_pasted
from saisei.kits.story.files.problems import Mistake, Problems, quoted
from saisei.kits.story.steps import (
    Choice,
    Exit,
    Jump,
    Line,
    Option,
    Question,
    Scenario,
    Set,
    Step,
    Words,
    aimed,
)

MOST_OPTIONS = 20
_BRANCHES, _JUMPS = ("if", "elif", "else", "end"), ("goto", "visit", "return", "stop")
COMMANDS = (*CUES, *_BRANCHES, *_JUMPS, "label", "set", "random", "input", "call", "title")


@dataclass
class _Block:
    """An open @if: the jump that its failure takes, and those that leave its finished branches."""

    line: int
    failing: int | None
    leaving: list[int] = field(default_factory=list)
    has_else: bool = False


def parse_scenario(
    text: str,
    file: str,
    problems: Problems,
    split: Callable[[str], tuple[str, str]] = forms.speaker_and_text,
    is_picture: Callable[[str], bool] = lambda name: False,
) -> Scenario:
    """Return what can be read of a scenario. Its mistakes go to `problems`."""
    builder = _Builder(file, split, is_picture)
    for builder.number, line in forms.lines_in(text, file, problems):
        where = f"{file}, line {builder.number}"
        with problems.at(where):
            builder.take(line)
        if advice := advice_on_pasted(line):
            problems.doubt(where, advice)
    return builder.finish(problems)


class _Builder:
    def __init__(
        self, file: str, split: Callable[[str], tuple[str, str]], is_picture: Callable[[str], bool]
    ) -> None:
        self.file, self.split, self.is_picture = file, split, is_picture
        self.number = 0
        self.title = ""
        self.steps: list[Step] = []
        self.lines: list[int] = []
        self.marks: list[int] = []
        self.words: list[Words] = []
        self.repeats: Counter[int] = Counter()
        self.blocks: list[_Block] = []
        self.labels: dict[str, int] = {}
        self.exits: dict[tuple[int, int], Exit] = {}
        self.in_choice = False
        self.last_command = ""

    def take(self, line: str) -> None:
        continuing, self.in_choice = self.in_choice, False
        if command := forms.COMMAND.fullmatch(line):
            self.command(folded(command[1]), command[2], line)
        elif option := forms.OPTION.fullmatch(line):
            if not continuing:
                self.add(Choice(()), line)
            self.in_choice = True
            self.option(option[1], option[2])
        else:
            bare, tags = forms.without_tags(line)
            self.add(Line(self.said(*self.split(bare), tags)), line)
        self.last_command = line if command else ""

    def add(self, step: Step, source: str) -> int:
        self.steps.append(step)
        self.lines.append(self.number)
        self.marks.append(zlib.crc32(source.encode(errors="replace")))
        return len(self.steps) - 1

    def said(self, speaker: str, text: str, tags: dict[str, str], is_option: bool = False) -> int:
        forms.check_markup(text)
        mark = zlib.crc32(f"{'*' * is_option}{speaker}:{text}".encode(errors="replace"))
        self.repeats[mark] += 1
        repeat = f"_{self.repeats[mark]}" if self.repeats[mark] > 1 else ""
        name = tags.get("id") or f"{self.file[:-4]}_{mark:08x}{repeat}"
        voice = tags.get("voice", "")
        self.words.append(
            Words(speaker, text, is_option, self.number, name, voice, self.last_command)
        )
        return len(self.words) - 1

    def option(self, condition: str | None, rest: str) -> None:
        choice, index = self.steps[-1], len(self.steps) - 1
        assert isinstance(choice, Choice)
        rest, tags = forms.without_tags(rest)
        text, after = forms.at_arrow(rest)
        if not text:
            raise Mistake("An option needs words, as in `* Walk with her -> trust += 1`.")
        if len(choice.options) == MOST_OPTIONS:
            raise Mistake(f"A choice has at most {MOST_OPTIONS} options.")
        assignments, label = forms.at_goto(after)
        if re.search(r"(?:^|[;,])\s*(?:visit|jump|call)\s+\w", folded(assignments)):
            raise Mistake("An option can only `goto`. Go to a label, and put @visit below that.")
        effect = parse_effect(assignments)
        test = None if condition is None else parse_condition(condition)
        option = Option(self.said("", text, tags, is_option=True), test, effect, index + 1)
        if label:
            self.exits[index, len(choice.options)] = Exit("goto", label, self.number)
        self.steps[index] = Choice((*choice.options, option))

    def command(self, name: str, rest: str, line: str) -> None:
        if name == "else" and folded(rest).startswith("if "):
            name, rest = "elif", rest[3:]
        if name in ("else", "end", "stop", "return") and rest:
            raise Mistake(f"Nothing may follow @{name} on its line.")
        if name in ("label", "goto", "visit") and len(rest.split()) != 1:
            raise Mistake(f"@{name} needs one word, as in `@{name} morning`.")
        if name in CUES:
            self.add(parse_cue(name, rest, self.is_picture), line)
        elif name in _BRANCHES:
            self.branch(name, rest.rstrip(":："), line)
        elif name in _JUMPS:
            self.exits[self.add(Jump(0), line), 0] = Exit(name, folded(rest), self.number)
        elif name == "label":
            if folded(rest) in self.labels:
                raise Mistake(f"There is already a label {quoted(rest)}.")
            self.labels[folded(rest)] = len(self.steps)
        elif name == "set":
            self.add(Set(parse_effect(rest)), line)
        elif name == "random":
            self.add(parse_random(rest), line)
        elif name == "input":
            rest, tags = forms.without_tags(rest)
            flag, prompt = parse_question(rest)
            self.add(Question(flag, self.said("", prompt, tags)), line)
        elif name == "call":
            self.add(parse_call(rest), line)
        elif name == "title":
            self.title = rest
        else:
            advice = advice_on_command(name) or suggestion(name, COMMANDS)
            advice = advice or " To show the line as it is, put \\ before it."
            raise Mistake(f"{quoted(line)} is not a command.{advice}")

    def branch(self, name: str, condition: str, line: str) -> None:
        if name == "if":
            self.blocks.append(_Block(self.number, None))
            if len(self.blocks) > DEEPEST_NESTING:
                raise Mistake(f"It is nested too deeply: the limit is {DEEPEST_NESTING} levels.")
        if not self.blocks:
            raise Mistake(f"@{name} has no @if above it.")
        block = self.blocks[-1]
        if name in ("elif", "else"):
            if block.has_else:
                raise Mistake(f"@{name} cannot come after @else.")
            block.has_else = name == "else"
            block.leaving.append(self.add(Jump(0), "@" + line))
        landing = [] if block.failing is None else [block.failing]
        block.failing = None
        for index in landing + self.blocks.pop().leaving if name == "end" else landing:
            self.steps[index] = aimed(self.steps[index], 0, len(self.steps))
        if name in ("if", "elif"):
            block.failing = self.add(Jump(0, parse_condition(condition)), line)

    def finish(self, problems: Problems) -> Scenario:
        for block in self.blocks:
            problems.add(f"{self.file}, line {block.line}", "This @if has no @end.")
        for (index, option), (command, name, _) in list(self.exits.items()):
            target = len(self.steps)
            if command == "goto" and name in self.labels:
                target = self.labels[name]
                del self.exits[index, option]
            self.steps[index] = aimed(self.steps[index], option, target)
        marks = b"".join(each.to_bytes(4) for each in self.marks)
        parts = (*self.steps,), (*self.lines,), (*self.words,), marks
        return Scenario(self.file, *parts, self.title, self.labels, self.exits)
