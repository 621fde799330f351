"""Says what a game's line did wrong, from the error that Python raised.

Drawing and vector calls are too hot to check their arguments, so they are checked here, once one
has failed.
"""

import inspect
import re
import sys
from collections.abc import Callable, Iterator
from functools import reduce
from types import FrameType, NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from saisei.errors import suggestion
from saisei.state.base import State
from saisei.type_hints import fits, numbers_in

_PLAIN = {float: "a number", int: "a number", str: "text", NoneType: "None"}
_SHAPES = {2: "a point (x, y)", 3: "(red, green, blue)", 4: "a box (x, y, width, height)"}
_COLORS = ("color", "tint", "outline")


def hint_for(error: BaseException, entry: FrameType | None) -> str:
    """Return advice, or "". `entry` is the engine's function that the game's line called."""
    if not isinstance(error, TypeError | ValueError | IndexError | AttributeError):
        return ""
    if entry and (advice := _wrong_argument(entry)):
        return advice
    for pattern, advise in _BY_MESSAGE:
        if found := re.match(pattern, str(error)):
            return advise(error, *found.groups()).strip()
    return ""


def _engine_names() -> dict[str, Any]:
    """Return the public names that the game has loaded. An error message gives only a bare name."""
    return vars(sys.modules["saisei"])


def _named(namespace: dict[str, Any], qualified: str) -> Any:
    first, *rest = qualified.split(".")
    found = reduce(lambda owner, name: getattr(owner, name, None), rest, namespace.get(first))
    return inspect.unwrap(found) if callable(found) else None


def _usage(function: Any) -> str:
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "_cls")
    ]
    return f"It takes {str(inspect.Signature(bare)).replace('=0', '=')}."


def _wrong_argument(frame: FrameType) -> str:
    function = _named(frame.f_globals, frame.f_code.co_qualname)
    if not inspect.isfunction(function) or re.match("_[^_]", function.__name__):
        return ""
    try:
        hints = get_type_hints(function, localns=_engine_names() | frame.f_globals)
    except NameError:  # a private type that is imported for the type checker alone
        return ""
    for name, parameter in inspect.signature(function).parameters.items():
        gathered = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if gathered or name not in hints or name not in frame.f_locals:
            continue
        value = frame.f_locals[name]
        if name in _COLORS and type(value).__name__ in ("list", "ndarray"):
            return f"A colour is text or a tuple, so write tuple(...) round `{name}`."
        if not fits(value, hints[name], lenient=True):
            wanted = "a colour" if name in _COLORS else _spelt(hints[name])
            usage = "" if function.__name__[0] == "_" else _usage(function)
            title = function.__qualname__.removesuffix(".__init__")
            return f"In {title}, `{name}` must be {wanted}, not {value!r:.60}. {usage}".strip()
    return ""


def _spelt(hint: Any) -> str:
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return " or ".join(dict.fromkeys(map(_spelt, inner)))
    if len(inner) == 1 and numbers_in(inner[0]) == 2:
        return "a list of points (x, y)"
    name = getattr(kind, "__name__", "").replace("Mapping", "dict")
    return _PLAIN.get(kind) or _SHAPES.get(numbers_in(hint)) or f"a {name}"


def _descendants(kind: type[object]) -> Iterator[type]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


def _no_attribute(error: Any, title: str, name: str) -> str:
    # A failed assignment does not say what its object was. The newest class wins, after a reload.
    states = [each for each in _descendants(State) if each.__name__ == title]
    kind: Any = type(error.obj) if error.obj is not None else states[-1] if states else object
    known = [each for each in dir(error.obj if error.obj is not None else kind) if each[0] != "_"]
    # From Python 3.12, the traceback of a failed read has its own suggestion.
    nearest = "" if sys.version_info >= (3, 12) and error.name else suggestion(name, known)
    if re.match(r"saisei\.(?!games\.)", kind.__module__):
        return f"{nearest} It has {', '.join(known)}."
    if kind in states:
        return f"{nearest} To add a field, declare it in class {title}, as in `{name}: int = 0`."
    return ""


def _read_only(error: Any, title: str, name: str) -> str:
    return f"A field needs a type. In class {title}, write it as in `{name}: int = 0`."


def _immutable(error: Any) -> str:
    return "A Vec, a Rect or any named tuple never changes. Assign a new one: `position += (1, 0)`."


def _wrong_call(error: Any, qualified: str) -> str:
    function = _named(_engine_names(), qualified)
    return _usage(function) if inspect.isfunction(function) else ""


_BY_MESSAGE: list[tuple[str, Callable[..., str]]] = [
    (r"'(\w+)' object has no attribute '(\w+)'", _no_attribute),
    (r"'(\w+)' object attribute '(\w+)' is read-only", _read_only),
    (r"can't set attribute", _immutable),
    (r"([\w.]+)\(\) (?:takes|missing|got) ", _wrong_call),
    (r"'(?:method|function)' object is not iterable", lambda error: "Call it, with ()."),
]
