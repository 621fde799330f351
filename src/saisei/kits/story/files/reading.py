"""Reads each scenario once, with the files that it leads to and the media that it names."""

import re
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import replace

from saisei.inner import suggestion
from saisei.kits.story.files.cues import ambiences_in
from saisei.kits.story.files.flags import FlagUses
from saisei.kits.story.files.folder import Folder
from saisei.kits.story.files.lines import speaker_and_text
from saisei.kits.story.files.linking import linked
from saisei.kits.story.files.media import Media
from saisei.kits.story.files.problems import Mistake, Problems, quoted
from saisei.kits.story.files.scenarios import parse_scenario
from saisei.kits.story.steps import (
    Cue,
    Exit,
    Line,
    Question,
    Request,
    Scenario,
    conditions_in,
    effect_of,
)

MOST_LINKED = 1_000_000  # steps, in all the rows that jump to other files or visit


class ScenarioFiles:
    def __init__(
        self,
        folder: Folder,
        media: Media,
        flags: FlagUses,
        effects: Collection[str],
        problems: Problems,
    ) -> None:
        self.folder, self.media, self.flags = folder, media, flags
        self.effects, self.problems = effects, problems
        self.split: Callable[[str], tuple[str, str]] = speaker_and_text
        self.read: dict[str, Scenario] = {}  # by file
        self._unfollowed: deque[Scenario] = deque()
        self._destinations: dict[tuple[Scenario, int, int], tuple[Scenario, int]] = {}
        self._room = MOST_LINKED

    def scenario(self, stem: str, wanted_by: str) -> Scenario:
        """Return a row's file. A missing one shows as its name, so that a draft can be played."""
        if file := self.folder.find(f"{stem}.txt"):
            return self._parsed(file)
        self.media.missing.append((f"{stem}.txt", wanted_by))
        return parse_scenario(f"\\({stem}.txt is missing.)", f"{stem}.txt", Problems())

    def follow_jumps(self) -> None:
        """Read the files that those read so far lead to."""
        while self._unfollowed:
            scenario = self._unfollowed.popleft()
            for (index, option), leaving in scenario.exits.items():
                if leaving.name:
                    with self.problems.at(f"{scenario.file}, line {leaving.line}"):
                        destination = self._destination(scenario, leaving)
                        self._destinations[scenario, index, option] = destination

    def whole(self, scenario: Scenario) -> Scenario:
        """Return a row's scenario as it is played."""
        if any(each.name for each in scenario.exits.values()):
            with self.problems.at(scenario.file):
                scenario = linked(scenario, self._destinations, self._room)
                self._room -= len(scenario.steps)
            self.problems.raise_if_any()  # since each further row might take as long to refuse
        if Question not in map(type, scenario.steps):
            return scenario
        steps = (
            each._replace(results=self.flags.answers(each.flag)) if type(each) is Question else each
            for each in scenario.steps
        )
        return replace(scenario, steps=tuple(steps))

    def _destination(self, scenario: Scenario, leaving: Exit) -> tuple[Scenario, int]:
        name = leaving.name
        if name in scenario.labels:
            return scenario, scenario.labels[name]
        for stem, label in ((name, ""), name.rpartition(".")[::2]):
            if stem and (file := self.folder.find(re.sub(r"(\.txt)?$", ".txt", stem, count=1))):
                other = self._parsed(file)
                if label and label not in other.labels:
                    nearest = suggestion(label, other.labels)
                    raise Mistake(f"There is no label {quoted(label)} in {file}.{nearest}")
                return other, other.labels.get(label, 0)
        known = [*scenario.labels, *(each.stem for each in self.folder.path.glob("*.txt"))]
        known += (f"{file[:-4]}.{label}" for file, n in self.read.items() for label in n.labels)
        advice = suggestion(name, known) or (
            " Scenarios lie beside the table of events, and `inn.cellar` is a label in inn.txt."
        )
        raise Mistake(f"There is no label or file {quoted(name)}.{advice}")

    def _parsed(self, file: str) -> Scenario:
        if file not in self.read:
            self.read[file] = Scenario(file)
            with self.problems.at(file):
                text = self.folder.text(file)
                self.read[file] = parse_scenario(
                    text, file, self.problems, self.split, self.media.is_picture
                )
            self._note_uses(self.read[file])
            self._unfollowed.append(self.read[file])
        return self.read[file]

    def _note_uses(self, scenario: Scenario) -> None:
        for step, line in zip(scenario.steps, scenario.lines, strict=True):
            if isinstance(step, Line):
                continue
            where = f"{scenario.file}, line {line}"
            if isinstance(step, Cue):
                self._note_cue(step, where)
            elif isinstance(step, Request):
                self.flags.give(step.flag, where, is_text=isinstance(step, Question))
            else:
                self.flags.test(conditions_in(step), where)
                self.flags.assign(effect_of(step), where)

    def _note_cue(self, cue: Cue, where: str) -> None:
        if cue.command in ("background", "show"):
            self.media.want_picture(cue.name, where, or_color=cue.command == "background")
        elif cue.command in ("music", "sound"):
            self.media.want_sound(cue.name, where)
        elif cue.command == "ambience":
            for name in ambiences_in(cue.name):
                self.media.want_sound(name, where)
        if cue.effect not in ("", "none", *self.effects):
            advice = suggestion(cue.effect, self.effects) or f" Use {', '.join(self.effects)}."
            self.problems.add(where, f"There is no effect {quoted(cue.effect)}.{advice}")
