"""Calls a game's kernel, in whichever form there is, and raises its errors on the game's lines."""

import ast
import inspect
from collections.abc import Iterator
from typing import Any, get_args, get_origin

import numpy as np

from saisei.errors import SaiseiError
from saisei.kernels.signatures import ArrayType, Kind, Signature, check_types
from saisei.sim.user_kernels.libraries import Rewritten, compiled
from saisei.sim.user_kernels.rewriting import Program, tree_of
from saisei.sim.user_kernels.values import SourceLine

_DTYPES = (
    "bool",
    "int8",
    "int16",
    "int32",
    "int64",
    "uint8",
    "uint16",
    "uint32",
    "float32",
    "float64",
)
_PLAIN_DTYPES = {bool: np.bool_, int: np.int64, float: np.float64}


class Runner:
    """Making one checks the kernel, and compiles it or loads its library."""

    def __init__(self, function: Any) -> None:
        self._name, self._call = function.__name__, inspect.signature(function)
        self._own = Signature(_parameters(function), ())
        program = Program()
        name, self._result = program.function(function, tuple(self._own.parameters.values()))
        self._checks = list(program.checks)
        self._kinds = () if self._result is None else self._result
        self._kinds = self._kinds if type(self._kinds) is tuple else (self._kinds,)
        self._has_bools = bool in self._kinds
        kinds = {f"given{n}": kind for n, kind in enumerate(self._own.parameters.values())}
        kinds["fault"] = ArrayType("int64", 1)
        results = tuple(float if each is float else int for each in self._kinds)
        source = "\n".join([*program.sources, _entry(name, list(kinds), self._kinds)])
        self.rewritten = Rewritten(source, Signature(kinds, results))
        self._run = compiled(self.rewritten) or self._as_python()

    def run(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        """Call it as the game did."""
        if named or len(arguments) != len(self._own.parameters):
            bound = self._call.bind(*arguments, **named)
            bound.apply_defaults()
            arguments = tuple(bound.arguments.values())
        fault = np.zeros(3, np.int64)
        try:
            result = self._run(*arguments, fault)
        except (IndexError, TypeError) as error:
            unexplained = error
        else:
            if not self._has_bools:
                return result
            if self._result is bool:
                return bool(result)
            return tuple(kind(each) for kind, each in zip(self._kinds, result, strict=True))
        check_types(self._name, self._own, arguments)
        number, value, limit = fault.tolist()
        if not number:
            raise unexplained
        line, check = self._checks[number - 1]
        line.raising(check.error(check.message.format(value=value, limit=limit)))

    def _as_python(self) -> Any:
        """A memoryview gives Python's own numbers, which are quicker than NumPy's."""
        entry, signature = self.rewritten.entry(compiled=False), self.rewritten.signature
        kinds = signature.parameters.values()
        conversions: list[Any] = [memoryview if isinstance(n, ArrayType) else n for n in kinds]

        def run(*arguments: Any) -> Any:
            check_types(self._name, signature, arguments)
            return entry(*(make(each) for make, each in zip(conversions, arguments, strict=True)))

        return run


def _entry(function: str, parameters: list[str], results: tuple[type, ...]) -> str:
    """A library returns no bools."""
    parts = ["result"] if len(results) == 1 else [f"result[{n}]" for n in range(len(results))]
    parts = [f"whole({n})" if kind is bool else n for n, kind in zip(parts, results, strict=True)]
    given = ", ".join(parameters)
    return f"def entry({given}):\n    result = {function}({given})\n    return {', '.join(parts)}"


def _parameters(function: Any) -> dict[str, Kind]:
    tree, hints = tree_of(function), inspect.get_annotations(function, eval_str=True)
    kinds: dict[str, Kind] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        hint = hints.get(name)
        dtype = next(_dtypes_in(hint), None)
        is_single = parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if is_single and hint in _PLAIN_DTYPES:
            kinds[name] = hint
        elif is_single and dtype in _DTYPES and get_origin(hint) is not list:
            kinds[name] = ArrayType(dtype, _dimensions(name, hint, tree))
        else:
            advice = f"Annotate {name} as int, float, bool or an array such as NDArray[np.float64]."
            line = SourceLine(function.__code__.co_filename, tree.lineno, function.__name__)
            line.raising(SaiseiError(advice))
    return kinds


def _dtypes_in(hint: Any) -> Iterator[str]:
    for each in get_args(getattr(hint, "__value__", hint) if not get_args(hint) else hint)[-1:]:
        each = _PLAIN_DTYPES.get(each, each)
        if isinstance(each, type) and issubclass(each, np.generic):
            yield each.__name__
        else:
            yield from _dtypes_in(each)


def _dimensions(name: str, hint: Any, tree: ast.AST) -> int:
    """Go by the hint's shape if it has one, and otherwise by how the kernel indexes the array."""
    shape = get_args(get_args(hint)[0]) if len(get_args(hint)) == 2 else ()
    if shape and ... not in shape:
        return len(shape)
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ast.Name(owner), ast.Tuple(indices)) if owner == name:
                return len(indices)
    return 1
