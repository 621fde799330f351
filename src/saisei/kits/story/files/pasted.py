"""Recognises lines of a Ren'Py script, which would otherwise be read out as narration."""

import re

_WORDS = r"(?: [\w.]+){1,7}:?"
_ADVICE = {
    rf"scene{_WORDS}": "Write `@background room`.",
    rf"show{_WORDS}": "Write `@show Mio happy at left`.",
    rf"hide{_WORDS}": "Write `@hide Mio`.",
    r"with \w+": "End the command above with it, as in `@background room with fade`.",
    r'menu(?: \w+)?:|"[^"]*"(?: if .+)?:': "Write each option as `* Words -> goto label`.",
    r"label [\w.]+(?:\(.*\))?:": "Write `@label name`.",
    r"jump [\w.]+": "Write `@goto name`.",
    r"call [\w.]+(?: from \w+)?": "Write `@visit name`.",
    r"return": "Write `@return` or `@stop`.",
    r"(?:if|elif|while) .+:|else:": "Write `@if trust > 1`, `@elif`, `@else` and `@end`.",
    r"(?:play|queue|stop) (?:music|sound|audio)\b.*": "Write `@music waltz` or `@sound door`.",
    r'voice ".*"': "End the spoken line with `[voice=mio_01]`.",
    r"pause(?: [\d.]+)?": "Write `@wait 1.5`.",
    r"nvl clear|nvl show|nvl hide": "Write `@page`.",
    r"\$ ?[^\W\d][\w.]* ?[-+]?=.*|\$ renpy\..*": "Write `@set`, `@random` or `@input`.",
    r"(?:define|default|image) [\w. ]+=.*": "Flags go in flags.csv, and colours in settings.csv.",
    r"(?:init(?: -?\d+)?(?: python)?|python):|window (?:show|hide|auto)": "Remove it.",
    r'[a-z_]\w*(?: \w+){0,2} "[^"]*"(?: with \w+)?': "Write speech as `Mio: Hello.`",
}
_PASTED = re.compile("|".join(f"({each})" for each in _ADVICE))
_TEXT_TAG = re.compile(r"\{(?:/\w+|(?:w|p|cps|color|size)=[^{}]*)\}")


def advice_on_pasted(line: str) -> str:
    """Return what to write in the place of a line of Ren'Py's, or "" for any other."""
    if (found := _PASTED.fullmatch(line)) and found.lastindex:
        advice = list(_ADVICE.values())[found.lastindex - 1]
        return f"This looks like Ren'Py, and is read out as it is. {advice}"
    if "{" in line and (found := _TEXT_TAG.search(line)):
        return f"{found[0]} looks like Ren'Py. Write [b]…[/b], [color=red]…[/color] or [pause]."
    return ""
