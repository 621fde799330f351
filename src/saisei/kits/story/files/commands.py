"""Reads the commands that give a flag a result: a call, a random pick and a question."""

import re

from saisei.kits.story.expressions import NAME, flag_name
from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.lines import ARROW
from saisei.kits.story.files.problems import Mistake, quoted
from saisei.kits.story.steps import Call, RandomPick

MOST_RESULTS = 100
DASH = r"\s*(?:[-~〜–—−ー‐]|\.\.)\s*"


def parse_call(text: str) -> Call:
    """Read `name`, or `name -> flag in 0, 2-4`."""
    name, *declared = map(folded, ARROW.split(text, 1))
    example = "Write `fishing`, or with its possible results, `fishing -> caught in 0-3`."
    if not re.fullmatch(r"[\w.]{1,100}", name):
        raise Mistake(f"{quoted(text)} does not start with one name. {example}")
    if not declared:
        return Call(name)
    flag, results = _results(declared[0], example)
    return Call(name, flag, tuple(dict.fromkeys(results)))


def parse_random(text: str) -> RandomPick:
    """Read `flag in 1-6`. A number that is listed twice is twice as likely."""
    return RandomPick(*_results(folded(text), "Write `@random roll in 1-6`."))


def parse_question(text: str) -> tuple[str, str]:
    """Read `flag The question`."""
    if not (found := re.fullmatch(rf"({NAME})[\s:：]+(\S.*)", text)):
        raise Mistake("@input needs a flag and a question, as in `@input hero Who are you?`.")
    return _own_flag(found[1]), found[2]


def _own_flag(text: str) -> str:
    if (flag := flag_name(text)) == "choice":
        raise Mistake("`choice` is set by picking an option. Use a flag of your own.")
    return flag


def _results(text: str, example: str) -> tuple[str, tuple[int, ...]]:
    parts = text.split(None, 2)
    if len(parts) < 3 or parts[1] != "in":
        raise Mistake(f"{quoted(text)} does not declare its results. {example}")
    flag = _own_flag(parts[0])
    results: list[int] = []
    for part in re.split(r"[,;、]", parts[2]):
        span = re.fullmatch(rf"(-?\d{{1,9}})(?:{DASH}(-?\d{{1,9}}))?", part.strip())
        if not span or not (values := range(int(span[1]), int(span[2] or span[1]) + 1)):
            raise Mistake(f"{quoted(part.strip())} is not a number or a range. {example}")
        if len(set(results)) + len(values) > MOST_RESULTS:
            raise Mistake(f"It has too many results: the limit is {MOST_RESULTS}.")
        results += values
    return flag, tuple(results)
