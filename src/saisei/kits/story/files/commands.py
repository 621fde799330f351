"""Reads what follows the name of a command that shows, plays or calls something."""

import re
import unicodedata

from saisei.inner import TICKS_A_SECOND
from saisei.kits.story.expressions import flag_name
from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.problems import Mistake, quoted
from saisei.kits.story.steps import Call, Cue

MOST_RESULTS, LONGEST_WAIT = 100, 600
PLACES = {"left": 0.26, "center": 0.5, "right": 0.74}
ARROW = re.compile(r"(?:--|[-－−ー])[>＞]|→")
DASH = r"\s*(?:[-~〜–—−ー‐]|\.\.)\s*"
CUES = {
    "background": "@background station",
    "show": "@show Mio smile at left",
    "hide": "@hide Mio",
    "music": "@music waltz",
    "sound": "@sound chime",
    "effect": "@effect shake",
    "text": "@text wave",
    "wait": "@wait 1.5",
}


def parse_cue(command: str, rest: str) -> Cue:
    """Read `name at place with effect`, of which each command takes its own parts."""
    words = unicodedata.normalize("NFKC", rest).split()
    if not words and command != "hide":
        raise Mistake(f"@{command} needs more, as in `{CUES[command]}`.")
    if command == "wait":
        seconds = re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,3})?) ?(?:s|seconds?|秒)?", " ".join(words))
        if not seconds or (length := float(seconds[1].replace(",", "."))) > LONGEST_WAIT:
            raise Mistake(f"A wait is up to {LONGEST_WAIT} seconds, as in `{CUES[command]}`.")
        return Cue(command, ticks=round(length * TICKS_A_SECOND))
    if command in ("effect", "text"):
        return Cue(command, effect=folded(" ".join(words)))
    extras = {"at": "", "with": ""}
    allowed = {"show": ("at", "with"), "hide": ("with",), "background": ("with",)}.get(command, ())
    while len(words) >= 2 + (command != "hide") and words[-2].lower() in allowed:
        extras[words[-2].lower()] = folded(words[-1]).replace("centre", "center")
        del words[-2:]
    if extras["at"] not in ("", *PLACES):
        raise Mistake(f"A portrait stands at {', '.join(PLACES)}, not at {quoted(extras['at'])}.")
    name = " ".join(words)
    return Cue(command, "" if folded(name) == "none" else name, extras["at"], extras["with"])


def parse_call(text: str) -> Call:
    """Read `name`, or `name -> flag in 0, 2-4`."""
    name, *declared = map(folded, ARROW.split(text, 1))
    example = "Write `fishing`, or with its possible results, `fishing -> caught in 0-3`."
    if not re.fullmatch(r"[\w.]{1,100}", name):
        raise Mistake(f"{quoted(text)} does not start with one name. {example}")
    if not declared:
        return Call(name)
    parts = declared[0].split(None, 2)
    if len(parts) < 3 or parts[1] != "in":
        raise Mistake(f"{quoted(text)} does not declare its results. {example}")
    if (flag := flag_name(parts[0])) == "choice":
        raise Mistake("`choice` is set by picking an option. Use a flag of your own.")
    results: dict[int, None] = {}
    for part in re.split(r"[,;、]", parts[2]):
        span = re.fullmatch(rf"(-?\d{{1,9}})(?:{DASH}(-?\d{{1,9}}))?", part.strip())
        if not span or not (values := range(int(span[1]), int(span[2] or span[1]) + 1)):
            raise Mistake(f"{quoted(part.strip())} is not a number or a range. {example}")
        if len(results) + len(values) > MOST_RESULTS:
            raise Mistake(f"It has too many results: the limit is {MOST_RESULTS}.")
        results |= dict.fromkeys(values)
    return Call(name, flag, tuple(results))
