"""The forms that a line can take, in a scenario or in its translation."""

import re
from collections.abc import Container, Iterator

from saisei import markup
from saisei.inner import TICKS_A_SECOND
from saisei.kits.story.files.folder import folded, name_key
from saisei.kits.story.files.problems import Mistake, Problems, quoted

MOST_LINES, LONGEST_LINE, LONGEST_WAIT = 50_000, 1000, 600
ESCAPES = "\\＼¥￥"
ARROW = re.compile(r"(?:--|[-－−ー])[>＞]|→")
COMMAND = re.compile(r"[@＠]\s*([A-Za-zＡ-Ｚａ-ｚ]*)[\s:：]*(.*)")
OPTION = re.compile(r"[*＊](?![^\s*][^*>＞→]*\*)\s*(?:[\[［][iIｉ][fFｆ]\s([^\]］]*)[\]］])?(.*)")
# In these three, the first branch steps over a doubled bracket, which stands for itself.
SHOWN_FLAG = re.compile(r"\{\{|\{(\w{1,64}|(?i:sys)\.\w{1,60})\}")
PAUSE = re.compile(r"\[\[|\[(?P<tag>(?i:pause))(?:=(?P<seconds>[^\[\]]*))?\]")
_TAG = re.compile(r"\[\[|\[((?i:voice|id))=([^\[\]]*)\]")
# Not the colon of 10:30, of a web address, or after the first half of a sentence.
_SPEECH = re.compile(r"([^:：,、。「」“\"\[｜|]{1,30})(?:(?<!\d)[:：]|[:：](?!\d))(?!//)\s*(.+)")
_BRACKETED = re.compile(r"([^:：,、。！？…―「」“\"\[｜|]{1,30})「((?:[^「」]|「[^「」]*」)+)」")
# 彼は「はい」 is narration: what stands before the bracket ends in a particle or a verb.
_JAPANESE_NAME = re.compile(r"\S{0,9}(?:[^\sぁ-ゖ]|さん|ちゃん|くん|さま)")
_GOTO = re.compile(r"(?:^|[;,、；，])\s*(?i:goto|ｇｏｔｏ)\s+([^\s\"”」]+)$")
_CONTROLS = dict.fromkeys(range(32)) | {ord("\t"): " "}


def lines_in(text: str, file: str, problems: Problems) -> Iterator[tuple[int, str]]:
    """Yield each line that is not empty or a note, with its number."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MOST_LINES)
    if len(lines) > MOST_LINES and lines[-1]:
        problems.add(file, f"It is too long: the limit is {MOST_LINES:,} lines.")
        return
    for number, line in enumerate(lines, 1):
        line = line.translate(_CONTROLS).strip()
        if not line or line[0] in "#＃":
            continue
        # An @original line holds a whole line of the original.
        if len(line.removeprefix("@original ")) > LONGEST_LINE:
            advice = f"It is too long: the limit is {LONGEST_LINE:,} characters. Split it."
            problems.add(f"{file}, line {number}", advice)
        else:
            yield number, line


def at_colon(line: str, longest: int = 3) -> tuple[str, str]:
    """Split `Mio: Hello.`, if the name has no more words than `longest`."""
    if line[0] in ESCAPES:
        return "", line[1:]
    if (speech := _SPEECH.fullmatch(line)) and len(speech[1].split()) <= longest:
        return speech[1].strip(), speech[2]
    return "", line


def speaker_and_text(line: str, characters: Container[str] | None = ()) -> tuple[str, str]:
    """Split speech. With no list of `characters`, the line is expected to have a speaker."""
    if (split := at_colon(line, 5 if characters is None else 3))[1] != line:
        return split
    if line[-1] == "」" and (speech := _BRACKETED.fullmatch(line)):
        name = speech[1].strip()
        if characters is None or name_key(name) in characters or _JAPANESE_NAME.fullmatch(name):
            return name, speech[2]
    return "", line


def without_tags(line: str) -> tuple[str, dict[str, str]]:
    """Take `[voice=…]` and `[id=…]` out of a line."""
    tags: dict[str, str] = {}

    def take(tag: re.Match[str]) -> str:
        if not tag[1]:
            return tag[0]
        kind, name = tag[1].lower(), tag[2].strip()
        if kind == "id" and not re.fullmatch(r"[^\W\d][\w-]{0,63}", name):
            raise Mistake(f"{quoted(name)} cannot be an id. Use letters, digits and _.")
        if not name or kind in tags:
            raise Mistake(f"A line takes one {kind}, as in `[{kind}=mio_01]`.")
        tags[kind] = name
        return ""

    bare = _TAG.sub(take, line).strip() if "[" in line else line
    if tags and not bare:
        raise Mistake("A voice or an id goes on the same line as its words.")
    return bare, tags


def at_arrow(option: str) -> tuple[str, str]:
    """Split an option's words from what it does."""
    text, *after = ARROW.split(option, 1)
    return text.strip(), "".join(after).strip()


def at_goto(after_arrow: str) -> tuple[str, str]:
    """Split an option's assignments from the label that it goes to."""
    goto = _GOTO.search(after_arrow)
    return (after_arrow[: goto.start()], folded(goto[1])) if goto else (after_arrow, "")


def ticks_in(text: str) -> int | None:
    """Read a number of seconds."""
    seconds = re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,3})?) ?(?:s|seconds?|秒)?", folded(text))
    if not seconds or (length := float(seconds[1].replace(",", "."))) > LONGEST_WAIT:
        return None
    return round(length * TICKS_A_SECOND)


def check_markup(text: str) -> None:
    """Report a misspelt colour or pause now, and not when it is drawn."""
    if "[" in text:
        markup(text)
        for pause in PAUSE.finditer(text):
            if pause["seconds"] is not None and ticks_in(pause["seconds"]) is None:
                raise Mistake(f"A pause is up to {LONGEST_WAIT} seconds, as in `[pause=0.5]`.")


def shown_flags(text: str) -> list[str]:
    """Return the names that a text has in braces, as it spells them."""
    return [name for name in SHOWN_FLAG.findall(text) if name] if "{" in text else []
