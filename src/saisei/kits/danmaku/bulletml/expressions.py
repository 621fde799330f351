"""Turns an expression such as `10 + $rank * ($1 - 2)` into operations on a stack."""

import re
from typing import TypeAlias

from saisei.kits.danmaku.bulletml import layout

Term: TypeAlias = tuple[int, float]  # an operation, and its number if it has one
DEEPEST_EXPRESSION = 100

_TOKEN = re.compile(r"(?P<number>(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)|\$?\w+|\S")
_VARIABLES: dict[str, Term] = {
    "$rank": (layout.RANK, 0),
    "$rand": (layout.RANDOM, 0),
    **{f"${n}": (layout.PARAMETER, n) for n in range(1, layout.MOST_PARAMETERS + 1)},
}
# How tightly each binds, and its operation.
_BINARY = {
    "+": (1, layout.ADD),
    "-": (1, layout.SUBTRACT),
    "*": (2, layout.MULTIPLY),
    "/": (2, layout.DIVIDE),
    "%": (2, layout.MODULO),
}
_MINUS = (3, layout.NEGATE)
_BRACKET = (0, -1)


def postfix(text: str) -> list[Term]:
    """Return the terms in the order that they run, or raise `ValueError` with the cause."""
    terms: list[Term] = []
    pending: list[tuple[int, int]] = []

    def settle(binding: int) -> None:
        while pending and pending[-1][0] >= binding:
            terms.append((pending.pop()[1], 0))

    wants_value = True
    for match in _TOKEN.finditer(text.lower()):
        token = match[0]
        if wants_value:
            if token in "(-":
                pending.append(_BRACKET if token == "(" else _MINUS)
            elif token != "+":
                terms.append(_number(token) if match["number"] else _variable(token))
                wants_value = False
        elif token in _BINARY:
            settle(_BINARY[token][0])
            pending.append(_BINARY[token])
            wants_value = True
        elif token == ")":
            settle(1)
            if not pending:
                raise ValueError("a ) has no (")
            pending.pop()
        elif token == ",":
            raise ValueError("write a decimal with a point, not a comma")
        else:
            raise ValueError(f"one of + - * / % must come before {token[:20]!r}")
        if len(pending) > DEEPEST_EXPRESSION:
            raise ValueError(f"it nests deeper than the limit of {DEEPEST_EXPRESSION}")
    if wants_value:
        raise ValueError("a value is missing at its end" if text else "it is empty")
    settle(1)
    if pending:
        raise ValueError("a ( is never closed")
    return terms


def _number(token: str) -> Term:
    if float(token) > layout.LARGEST_NUMBER:
        raise ValueError(f"a number is past the limit of {layout.LARGEST_NUMBER:g}")
    return layout.NUMBER, float(token)


def _variable(token: str) -> Term:
    if token not in _VARIABLES:
        raise ValueError(f"{token[:20]!r} is not a number, $rank, $rand or $1 to $9")
    return _VARIABLES[token]
