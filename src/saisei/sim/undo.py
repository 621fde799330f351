"""Undo and redo, for editors and puzzle games."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from inspect import signature
from typing import Any, TypeVar

import msgspec

from saisei.errors import BadInputError, suggestion
from saisei.state.base import State

DEEPEST_PARAMETER = 32
_SCALARS = frozenset((type(None), bool, int, float, str, bytes))
Method = TypeVar("Method", bound=Callable[..., "Action | None"])


@dataclass(frozen=True, slots=True, init=False)
class Action:
    """A command's name and its parameters, as in `Action("paint", cell=(3, 4), tile=7)`.

    Parameters are None, numbers, text, bytes, tuples and dicts. They are copied, with every list
    or `Vec` turned into a plain tuple, so that an action is the same after a trip through a file.
    """

    command: str
    parameters: dict[str, Any]

    def __init__(self, command: str, /, **parameters: Any) -> None:
        object.__setattr__(self, "command", command)
        object.__setattr__(self, "parameters", _plain(parameters))

    def to_bytes(self) -> bytes:
        """Return the action as MessagePack, for a journal."""
        return msgspec.msgpack.encode((self.command, self.parameters))

    @staticmethod
    def from_bytes(data: bytes) -> "Action":
        """Read what `to_bytes` wrote. Damaged data raises `BadInputError`."""
        try:
            command, parameters = msgspec.msgpack.decode(data, type=tuple[str, dict[str, Any]])
            return Action(command, **parameters)
        except (msgspec.DecodeError, TypeError, ValueError, RecursionError) as error:
            raise BadInputError(f"This is not an action: {error}") from None


def _plain(value: Any, depth: int = 0) -> Any:
    if type(value) in _SCALARS:
        return value
    if depth > DEEPEST_PARAMETER:
        raise TypeError(f"An action's parameters nest at most {DEEPEST_PARAMETER} deep.")
    if isinstance(value, tuple | list):
        return tuple([_plain(each, depth + 1) for each in value])
    if isinstance(value, dict):
        return {_plain(key, depth + 1): _plain(each, depth + 1) for key, each in value.items()}
    raise TypeError(
        f"An action holds plain data, not a {type(value).__name__}. Use None, numbers, text, "
        "bytes, tuples and dicts, and refer to an object by its name or number."
    )


def undoable(method: Method) -> Method:
    """Register a method as a command, under its own name.

    It makes a change and returns the `Action` that reverses it, or None if nothing changed.
    """
    vars(method)["_command_signature"] = signature(method)
    return method


class UndoHistory(State):
    """Runs actions on `target`, whose `@undoable` methods are the commands, and can undo them.

    It keeps the newest `limit` steps. It is a `State`, so it is saved along with its target.
    """

    target: Any
    limit: int = 1000
    # A step is the actions that reverse it, to be run last first.
    _done: list[list[Action]] = []
    _undone: list[list[Action]] = []
    _saved: int | None = 0  # how many steps were done at the mark; None once it is out of reach
    _groups: int = 0
    _growing: bool = False  # whether the next action joins the newest step

    def __post_init__(self) -> None:
        if self.limit < 1:
            raise ValueError(f"A history's limit is at least 1 step, unlike {self.limit}.")

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to undo."""
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        """Whether there is a step to redo."""
        return bool(self._undone)

    @property
    def modified(self) -> bool:
        """Whether the target is anywhere but at the mark."""
        return self._saved != len(self._done)

    def mark_saved(self) -> None:
        """Put the mark at the present state."""
        self._saved = len(self._done)

    def do(self, *actions: Action) -> bool:
        """Run actions as one step, and say whether they changed anything.

        A change discards the steps that could be redone. If one raises, those before it are undone.
        """
        reverse = self._run(actions)
        if not reverse:
            return False
        self._undone.clear()
        if not self._growing:
            self._done.append([])
        self._done[-1] += reverse
        self._growing = self._groups > 0
        if self._saved is not None and self._saved >= len(self._done):
            self._saved = None
        while len(self._done) > self.limit:
            del self._done[0]
            self._saved = self._saved - 1 if self._saved else None
        return True

    def begin_group(self) -> None:
        """Make one step of all that is done until `end_group`, over any number of ticks."""
        self._groups += 1

    def end_group(self) -> None:
        """Close the innermost group, if one is open."""
        self._groups = max(self._groups - 1, 0)
        self._growing = self._growing and self._groups > 0

    def undo(self) -> tuple[Action, ...]:
        """Take back the newest step, and return the actions that this ran, if any."""
        return self._move(self._done, self._undone)

    def redo(self) -> tuple[Action, ...]:
        """Do again the step last undone, and return the actions that this ran, if any."""
        return self._move(self._undone, self._done)

    def _move(
        self, source: list[list[Action]], destination: list[list[Action]]
    ) -> tuple[Action, ...]:
        if not source:
            return ()
        actions = tuple(reversed(source[-1]))
        destination.append(self._run(actions))
        source.pop()
        self._growing = False
        return actions

    def _run(self, actions: Iterable[Action]) -> list[Action]:
        reverse: list[Action] = []
        try:
            for action in actions:
                if (opposite := _perform(self.target, action)) is not None:
                    reverse.append(opposite)
        except Exception:
            for opposite in reversed(reverse):
                _perform(self.target, opposite)
            raise
        return reverse


def _perform(target: object, action: Action) -> Action | None:
    # Actions may come from a file, so they reach registered methods alone.
    kind, name = type(target), action.command
    method: Any = getattr(kind, name, None)
    if not hasattr(method, "_command_signature"):
        known = [
            each for each in dir(kind) if hasattr(getattr(kind, each, None), "_command_signature")
        ]
        raise BadInputError(
            f"{kind.__name__} has no command {name!r}.{suggestion(name, known)} "
            "A command is a method with @undoable above it."
        )
    try:
        method._command_signature.bind(target, **action.parameters)
    except TypeError as error:
        raise BadInputError(f"The action does not fit {kind.__name__}.{name}: {error}.") from None
    # A copy, since the command may keep a dict and change it later.
    opposite = method(target, **_plain(action.parameters))
    if not isinstance(opposite, Action | None):
        raise TypeError(
            f"{kind.__name__}.{name} must return the Action that reverses it, or None if nothing "
            f"changed, not {opposite!r}."
        )
    return opposite
