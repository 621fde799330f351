"""Recognises lines of a Ren'Py script, which would otherwise be read out as narration."""

import re

_ARGUMENTS, _STRING = r"(?:\([^()]*\))?", r'"(?:[^"\\]|\\.)*"'
_WORDS = rf"(?: [\w.]+{_ARGUMENTS},?){{1,12}}:?"
_ADVICE = {
    rf"scene{_WORDS}": "Write `@background room`.",
    rf"show{_WORDS}": "Write `@show Mio happy at left`.",
    rf"hide{_WORDS}": "Write `@hide Mio`.",
    rf"with \w+{_ARGUMENTS}": "End the command above with it, as in `@background room with fade`.",
    rf"menu(?: \w+)?:|{_STRING}(?: if .+)?:": "Write each option as `* Words -> goto label`.",
    r"label [\w.]+(?:\(.*\))?:": "Write `@label name`.",
    r"jump [\w.]+": "Write `@goto name`.",
    rf"call (?:screen )?[\w.]+{_ARGUMENTS}(?: from \w+)?": "Write `@visit name`.",
    r"return": "Write `@return` or `@stop`.",
    r"(?:if|elif|while) .+:|else:": "Write `@if trust > 1`, `@elif`, `@else` and `@end`.",
    r"(?:play|queue|stop) (?:music|sound|audio)\b.*": "Write `@music waltz` or `@sound door`.",
    r'voice ".*"': "End the spoken line with `[voice=mio_01]`.",
    r"pause(?: [\d.]+)?": "Write `@wait 1.5`.",
    r"nvl clear|nvl show|nvl hide": "Write `@page`.",
    r"\$ ?[^\W\d][\w.]* ?(?:[-+*]?=|[(\[]).*": "Write `@set`, `@random` or `@input`.",
    r"(?:define|default|image) [\w. ]+=.*": "Flags go in flags.csv, and colours in settings.csv.",
    r"(?:init(?: -?\d+)?(?: python)?|python):|window (?:show|hide|auto)|pass": "Remove it.",
    rf"(?:transform|screen|style|layeredimage) \w+{_ARGUMENTS}:": "Use commands and settings.",
    rf"(?:[a-z_]\w*(?: \w+){{0,2}}|\w+|{_STRING}) {_STRING}(?: with \w+)?": (
        "Write speech as `Mio: Hello.`"
    ),
}
_PASTED = re.compile("|".join(f"({each})" for each in _ADVICE))
_TEXT_TAG = re.compile(r"\{(?:/\w+|(?:w|p|cps|color|size)=[^{}]*)\}")
_COMMANDS = {
    **{"scene": "`@background room`", "jump": "`@goto name`", "pause": "`@wait 1.5`"},
    **{"play": "`@music waltz` or `@sound door`", "nvl": "`@page`", "menu": "`* An option`"},
    **{"voice": "`[voice=mio_01]` at the end of the spoken line"},
    **dict.fromkeys(("pan", "zoom"), "`@camera to 70%,40% zoom 1.5`"),
}


def advice_on_command(name: str) -> str:
    """Return what to write for a command that a writer knows from elsewhere, or ""."""
    return f" Write {_COMMANDS[name]}." if name in _COMMANDS else ""


def advice_on_pasted(line: str) -> str:
    """Return what to write in the place of a line of Ren'Py's, or "" for any other."""
    if (found := _PASTED.fullmatch(line)) and found.lastindex:
        advice = list(_ADVICE.values())[found.lastindex - 1]
        return f"This looks like Ren'Py, and is read out as it is. {advice}"
    if "{" in line and (found := _TEXT_TAG.search(line)):
        return f"{found[0]} looks like Ren'Py. Write [b]…[/b], [color=red]…[/color] or [pause]."
    return ""
