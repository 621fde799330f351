"""Warns of a line that makes a script or a wait and drops it, which Python does in silence."""

import ast
import inspect
import linecache
import re
import warnings
from collections.abc import Iterator
from typing import Any

from saisei.sim.definition import Definition
from saisei.sim.picture.canvas import Canvas
from saisei.sim.scripting.tasks import Task
from saisei.sim.scripting.waits import all_of, first_of, until, wait
from saisei.sim.sound.audio import Audio
from saisei.sim.world import World
from saisei.state.scripts.program import program_of

_WAITS = (wait, until, all_of, first_of)
_FOR_SCRIPT = "Write `yield from` before it in a script, or give it to world.start(...)."
_FOR_WAIT = "Write `yield` before it, in a @script."
_FOR_BLOCK = "Use it in a `with` statement."
_BLOCKS = ("camera", "clip", "flat", "group", "moved", "sunlight", "upright")
_ENGINES = {"world.call": _FOR_SCRIPT} | {f"canvas.{name}": _FOR_BLOCK for name in _BLOCKS}
_STATEMENT = re.compile(r"(?m)^[ \t]+((?:\w+(?:\[[^]\n]*\])?\.)*(\w+))\(")


def warn_of_dropped_calls(definition: Definition) -> None:
    """Look through a game's modules. A method's name counts only if nothing else has that name."""
    if definition.catalog.main.get("__name__", "").startswith("saisei."):
        return
    engine = World, Audio, Canvas, Task
    modules = [each for each in definition.catalog.modules("game").values() if each.get("__file__")]
    classes = [kind for each in modules for kind in each.values() if isinstance(kind, type)]
    bases = {base for kind in (*classes, *engine, list, dict, set) for base in kind.__mro__}
    members = [item for base in bases for item in vars(base).items()]
    scripts = {name for name, member in members if _is_script(member)}
    scripts -= {name for name, member in members if not _is_script(member)}
    for module in modules:
        for line, call, advice in _dropped(module, scripts):
            message = f"{call}(...) does nothing by itself. {advice}"
            warnings.warn_explicit(message, SyntaxWarning, str(module["__file__"]), line)


def _is_script(thing: Any) -> bool:
    return inspect.isfunction(thing) and program_of(thing.__code__) is not None


def _dropped(module: dict[str, Any], scripts: set[str]) -> Iterator[tuple[int, str, str]]:
    path = str(module["__file__"])
    linecache.checkcache(path)
    text = "".join(linecache.getlines(path, module))
    suspects = {}
    for call, name in _STATEMENT.findall(text):
        if call in _ENGINES:
            suspects[call] = _ENGINES[call]
        elif _is_script(module.get(name)) if call == name else name in scripts:
            suspects[call] = _FOR_SCRIPT
        elif any(module.get(call) is each for each in _WAITS):
            suspects[call] = _FOR_WAIT
    # Most games have no suspect, and are spared the parsing.
    if not suspects:
        return
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            call = ast.unparse(node.value.func)
            if call in suspects:
                yield node.lineno, call, suspects[call]
