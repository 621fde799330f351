"""Reads a scenario: narration, speech, options and @commands, one to a line."""

import re
import zlib
from dataclasses import dataclass, field

from saisei import markup
from saisei.inner import suggestion
from saisei.kits.story.expressions import DEEPEST_NESTING, parse_condition, parse_effect
from saisei.kits.story.files.commands import ARROW, CUES, parse_call, parse_cue
from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.problems import Mistake, Problems, quoted
from saisei.kits.story.steps import Choice, Jump, Line, Option, Scenario, Set, Step, Words

MOST_LINES, LONGEST_LINE, MOST_OPTIONS = 50_000, 1000, 20
COMMANDS = (*CUES, "if", "elif", "else", "end", "label", "goto", "stop", "set", "call", "title")
_COMMAND = re.compile(r"[@＠]\s*([A-Za-zＡ-Ｚａ-ｚ]*)[\s:：]*(.*)")
_OPTION = re.compile(r"[*＊](?![^\s*][^*>＞→]*\*)\s*(?:[\[［][iIｉ][fFｆ]\s([^\]］]*)[\]］])?(.*)")
# Not the colon of 10:30, of a web address, or after the first half of a sentence.
_SPEECH = re.compile(r"([^:：,、。「」“\"\[｜|]{1,30})(?:(?<!\d)[:：]|[:：](?!\d))(?!//)\s*(.+)")
_GOTO = re.compile(r"(?:^|[;,、])\s*goto\s+(\S+)$")
_CONTROLS = dict.fromkeys(range(32)) | {ord("\t"): " "}
_END = ""  # the label that @stop goes to


@dataclass
class _Block:
    """An open @if: the jump that its failure takes, and those that leave its finished branches."""

    line: int
    failing: int | None
    leaving: list[int] = field(default_factory=list)
    has_else: bool = False


def parse_scenario(text: str, file: str, problems: Problems) -> Scenario:
    """Return what can be read of a scenario. Its mistakes go to `problems`."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MOST_LINES)
    if len(lines) > MOST_LINES and lines[-1]:
        problems.add(file, f"It is too long: the limit is {MOST_LINES:,} lines.")
        return Scenario(file)
    builder = _Builder()
    for builder.number, line in enumerate(lines, 1):
        if (line := line.translate(_CONTROLS).strip()) and line[0] not in "#＃":
            with problems.at(f"{file}, line {builder.number}"):
                builder.take(line)
    return builder.finish(file, problems)


class _Builder:
    def __init__(self) -> None:
        self.number = 0
        self.title = ""
        self.steps: list[Step] = []
        self.lines: list[int] = []
        self.marks: list[int] = []
        self.words: list[Words] = []
        self.blocks: list[_Block] = []
        self.labels: dict[str, int] = {}
        self.gotos: list[tuple[str, int, int, int]] = []  # a label, and its line, step and option
        self.in_choice = False

    def take(self, line: str) -> None:
        continuing, self.in_choice = self.in_choice, False
        if len(line) > LONGEST_LINE:
            raise Mistake(f"It is too long: the limit is {LONGEST_LINE:,} characters. Split it.")
        if command := _COMMAND.fullmatch(line):
            self.command(folded(command[1]), command[2], line)
        elif option := _OPTION.fullmatch(line):
            if not continuing:
                self.add(Choice(()), line)
            self.in_choice = True
            self.option(option[1], option[2])
        elif line[0] in "\\＼¥￥":
            self.add(Line(self.said("", line[1:])), line)
        elif (speech := _SPEECH.fullmatch(line)) and len(speech[1].split()) <= 3:
            self.add(Line(self.said(speech[1].strip(), speech[2])), line)
        else:
            self.add(Line(self.said("", line)), line)

    def add(self, step: Step, source: str) -> int:
        self.steps.append(step)
        self.lines.append(self.number)
        self.marks.append(zlib.crc32(source.encode(errors="replace")))
        return len(self.steps) - 1

    def said(self, speaker: str, text: str, is_option: bool = False) -> int:
        if "[" in text:
            markup(text)  # a misspelt colour is reported now, not when it is drawn
        self.words.append(Words(speaker, text, is_option, self.number))
        return len(self.words) - 1

    def option(self, condition: str | None, rest: str) -> None:
        choice, index = self.steps[-1], len(self.steps) - 1
        assert isinstance(choice, Choice)
        text, after = (*map(str.strip, ARROW.split(rest, 1)), "")[:2]
        if not text:
            raise Mistake("An option needs words, as in `* Walk with her -> trust += 1`.")
        if len(choice.options) == MOST_OPTIONS:
            raise Mistake(f"A choice has at most {MOST_OPTIONS} options.")
        goto = _GOTO.search(after := folded(after))
        effect = parse_effect(after[: goto.start()] if goto else after)
        test = None if condition is None else parse_condition(condition)
        if goto:
            self.gotos.append((goto[1], self.number, index, len(choice.options)))
        option = Option(self.said("", text, True), test, effect, index + 1)
        self.steps[index] = Choice((*choice.options, option))

    def command(self, name: str, rest: str, line: str) -> None:
        if name == "else" and folded(rest).startswith("if "):
            name, rest = "elif", rest[3:]
        if name in ("else", "end", "stop") and rest:
            raise Mistake(f"Nothing may follow @{name} on its line.")
        if name in ("label", "goto") and len(rest.split()) != 1:
            raise Mistake(f"@{name} needs one word, as in `@{name} morning`.")
        if name in CUES:
            self.add(parse_cue(name, rest), line)
        elif name in ("if", "elif", "else", "end"):
            self.branch(name, rest.rstrip(":："), line)
        elif name in ("goto", "stop"):
            self.gotos.append((folded(rest), self.number, self.add(Jump(0), line), 0))
        elif name == "label":
            if folded(rest) in self.labels:
                raise Mistake(f"There is already a label {quoted(rest)}.")
            self.labels[folded(rest)] = len(self.steps)
        elif name == "set":
            self.add(Set(parse_effect(rest)), line)
        elif name == "call":
            self.add(parse_call(rest), line)
        elif name == "title":
            self.title = rest
        else:
            advice = suggestion(name, COMMANDS) or " To show the line as it is, put \\ before it."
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
            self.aim(index, 0, len(self.steps))
        if name in ("if", "elif"):
            block.failing = self.add(Jump(0, parse_condition(condition)), line)

    def aim(self, index: int, number: int, target: int) -> None:
        step = self.steps[index]
        if isinstance(step, Choice):
            options = list(step.options)
            options[number] = options[number]._replace(target=target)
            self.steps[index] = Choice(tuple(options))
        elif isinstance(step, Jump):
            self.steps[index] = step._replace(target=target)

    def finish(self, file: str, problems: Problems) -> Scenario:
        for block in self.blocks:
            problems.add(f"{file}, line {block.line}", "This @if has no @end.")
        labels = self.labels | {_END: len(self.steps)}
        for label, line, index, number in self.gotos:
            if label in labels:
                self.aim(index, number, labels[label])
            else:
                missing = f"There is no label {quoted(label)}.{suggestion(label, self.labels)}"
                problems.add(f"{file}, line {line}", missing)
        marks = b"".join(each.to_bytes(4) for each in self.marks)
        return Scenario(file, (*self.steps,), (*self.lines,), (*self.words,), marks, self.title)
