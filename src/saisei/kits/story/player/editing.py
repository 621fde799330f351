"""Brings a game's history and stage up to date with files that were edited since."""

from collections.abc import Sequence

from saisei.kits.story.book import Book
from saisei.kits.story.expressions import apply
from saisei.kits.story.player.history import Moment
from saisei.kits.story.player.speech import speech_of
from saisei.kits.story.player.stage import Stage
from saisei.kits.story.progress import fitted_flags, moved
from saisei.kits.story.steps import ENDLESS, Choice, Cue, Request, answered

_MOST_STEPS = 200_000  # between two moments, which an edit may have put an endless loop between


def refitted(moment: Moment, book: Book) -> Moment | None:
    """Return a moment at the place that its step has now, or None if that is gone."""
    if not (row := book.by_id.get(moment.place.row)):
        return None
    index, is_there = moved(moment.place, row.scenario)
    step = row.scenario.steps[index] if index < len(row.scenario.steps) else None
    if not is_there or type(step).__name__ != moment.place.kind:
        return None
    flags = fitted_flags(book, moment.flags)
    flags = moment.flags if flags == moment.flags else flags
    option = moment.option
    if isinstance(step, Choice) and option:
        alike = []
        for number, each in enumerate(step.options, 1):
            words = row.scenario.words[each.words]
            texts = (speech_of(book, language, words, flags).text for language in book.editions)
            if moment.speech.text in texts:
                alike.append(number)
        option = option if option in alike or not alike else alike[0]
    place = moment.place._replace(index=index, marks=row.scenario.marks)
    return moment._replace(place=place, flags=flags, option=option)


def restaged(
    moments: Sequence[Moment], book: Book, done: list[str], opening: Stage
) -> list[Moment]:
    """Give each moment the stage that today's commands make, on the way that the reader went.

    Where that way cannot be followed any more, a moment keeps the stage that it had.
    """
    found: list[Moment] = []
    for moment in moments:
        if found:
            stage = _walk(book, found[-1], moment, done[found[-1].done : moment.done], True)
        else:
            start = moment._replace(stage=opening, flags=book.defaults | moment.lasting)
            stage = None if moment.choices else _walk(book, start, moment, done[: moment.done])
            # The history does not reach back to the start, so only its first row can be read again.
            stage = stage or _walk(book, moment, moment, [])
        found.append(moment._replace(stage=stage or moment.stage))
    return found


def _walk(
    book: Book, start: Moment, end: Moment, rows: list[str], leaves_start: bool = False
) -> Stage | None:
    """Run through `rows` and on to `end`: from the step after `start`, or else from the top."""
    stage, flags, index, left = start.stage, dict(start.flags), 0, _MOST_STEPS
    if leaves_start:
        step = book.by_id[start.place.row].scenario.steps[start.place.index]
        index = start.place.index + 1
        if isinstance(step, Choice):
            if not 0 < start.option <= len(step.options):
                return None
            index = step.answer(start.option, index, flags)
        elif isinstance(step, Request):
            answered(step, end.flags.get(step.flag), index, flags)
    names = [*(name for name in rows if name in book.by_id), end.place.row]
    for number, name in enumerate(names, 1):
        row = book.by_id[name]
        steps = row.scenario.steps
        goal = (
            row.scenario.proceed(end.place.index, dict(end.flags)) if number == len(names) else None
        )
        while (index := row.scenario.proceed(index, flags)) not in (goal, len(steps)):
            left -= 1
            if index == ENDLESS or left < 0 or isinstance(step := steps[index], Choice):
                return None
            if isinstance(step, Cue):
                stage = stage.after(step, book.characters)
            elif isinstance(step, Request):
                answered(step, end.flags.get(step.flag), index, flags)
            index += 1
        if index == goal:
            return stage
        apply(row.effect, flags)
        index = 0
    return None
