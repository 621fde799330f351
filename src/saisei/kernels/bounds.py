"""How a kernel keeps inside its arrays. These calls are compiled along with it."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def require(condition: Any) -> None:
    """End the call with an error unless this is true. Use it before loops that check no index."""
    if not condition:
        raise IndexError


def require_span(array: Any, start: Any, count: Any) -> None:
    """End the call with an error unless the array has `count` rows from `start`."""
    require(count <= 0 or (start >= 0 and count <= len(array) - start))


def checks_indices(function: Function) -> Function:
    """Have every index in this one function checked. Its loops then do not vectorise."""
    vars(function)["checks_indices"] = True
    return function
