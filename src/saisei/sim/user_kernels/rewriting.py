"""Rewrites a kernel, and what it calls, as source that means the same in Python and compiled."""

import ast
import inspect
import textwrap
from collections.abc import Generator, Iterator
from types import FunctionType
from typing import Any

import numpy as np

from saisei.errors import SaiseiError
from saisei.kernels.signatures import ArrayType
from saisei.sim.user_kernels import values
from saisei.sim.user_kernels.expressions import Expressions, kind_in, loaded
from saisei.sim.user_kernels.values import (
    CannotError,
    Check,
    Kind,
    SourceLine,
    Value,
    as_kind,
    widest,
)

_ZEROS = {bool: "False", int: "0", float: "0.0"}
_UNKNOWN: Kind = object()


def tree_of(function: FunctionType) -> ast.FunctionDef:
    """Return a function's syntax, with the line numbers of its file."""
    try:
        lines, first = inspect.getsourcelines(function.__code__)
        (tree,) = ast.parse(textwrap.dedent("".join(lines))).body
    except (OSError, SyntaxError, ValueError):
        tree = None
    if not isinstance(tree, ast.FunctionDef):
        raise SaiseiError(f"A kernel needs the source of {function.__name__}: a `def` in a file.")
    return ast.increment_lineno(tree, first - 1)


class Program:
    """Each function is written once for each list of kinds that it is called with."""

    def __init__(self) -> None:
        self.sources: list[str] = []
        self.checks: dict[tuple[SourceLine, Check], int] = {}  # each one's number, from 1
        self._written: dict[Any, Value | None] = {}

    def function(self, function: FunctionType, kinds: tuple[Kind, ...]) -> Value:
        """Return a rewritten function's name and the kind of its result."""
        key = function, kinds
        if key not in self._written:
            self._written[key] = None
            name = f"function{len(self._written)}"
            source, result = _Function(self, function, kinds).rewritten(name)
            self.sources.append(source)
            self._written[key] = Value(name, result)
        if (written := self._written[key]) is None:
            raise CannotError("In a kernel, no function can call itself. Use a loop.")
        return written


class _Function(Expressions):
    """Each of the game's names gains a final underscore, which none of the rewriting's has."""

    def __init__(self, program: Program, function: FunctionType, kinds: tuple[Kind, ...]) -> None:
        super().__init__(function, set(function.__code__.co_varnames))
        self._program, self._tree = program, tree_of(function)
        self._line = SourceLine(function.__code__.co_filename, self._tree.lineno, function.__name__)
        self._given = dict(zip(inspect.signature(function).parameters, kinds, strict=True))
        self.kinds |= self._given
        self._result, self._temporaries = _UNKNOWN, 0

    def rewritten(self, name: str) -> tuple[str, Kind]:
        """Go over it until no variable's kind widens any more."""
        try:
            before = None
            while before != (self.kinds, self._result):
                before, self._temporaries = (dict(self.kinds), self._result), 0
                body = self._block(self._tree.body)
            if self._result not in (_UNKNOWN, None) and not _always_returns(self._tree.body):
                raise CannotError("This function returns a value only sometimes. End it with one.")
        except CannotError as error:
            failure = SaiseiError(str(error))
        else:
            head = (
                f"def {name}({', '.join([*(f'{each}_given' for each in self._given), 'fault'])}):"
            )
            lines = [head, *(f"    {each}" for each in self._starts()), *body]
            return "\n".join(lines), None if self._result is _UNKNOWN else self._result
        self._line.raising(failure)

    def check(self, check: Check) -> str:
        checks = self._program.checks
        return f"fault, {checks.setdefault((self._line, check), len(checks) + 1)}"

    def helper(self, function: FunctionType, call: ast.Call) -> Value:
        signature = inspect.signature(function)
        if any(
            each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
            for each in signature.parameters.values()
        ):
            raise CannotError(f"A kernel cannot call {function.__name__}, which takes * or **.")
        try:
            bound = signature.bind(*call.args, **{str(n.arg): n.value for n in call.keywords})
        except TypeError as error:
            raise CannotError(f"{function.__name__}: {error}.") from None
        bound.apply_defaults()
        nodes = (
            n if isinstance(n, ast.expr) else ast.Constant(n) for n in bound.arguments.values()
        )
        given = [*map(self.value, nodes)]
        name, result = self._program.function(function, tuple(each.kind for each in given))
        return Value(f"{name}({', '.join([*(each.text for each in given), 'fault'])})", result)

    def _starts(self) -> Iterator[str]:
        for name, kind in self.kinds.items():
            if name not in self._given:
                yield f"{name}_ = {_ZEROS[kind]}"
            elif kind in values.NUMBERS:
                yield f"{name}_ = {as_kind(Value(f'{name}_given', self._given[name]), kind)}"
            else:
                yield f"{name}_ = {name}_given"

    def _block(self, statements: list[ast.stmt]) -> list[str]:
        lines: list[str] = []
        for each in statements:
            self._line = self._line._replace(number=each.lineno)
            lines += self._statement(each)
        return [f"    {each}" for each in lines or ["pass"]]

    def _statement(self, node: ast.stmt) -> Iterator[str]:
        match node:
            case ast.Assign(targets, value):
                kept = yield from self._kept(self.value(value))
                for target in targets:
                    yield from self._assigned(target, kept)
            case ast.AnnAssign(target, _, ast.expr() as value):
                yield from self._assigned(target, self.value(value))
            case ast.AugAssign(ast.Subscript(owner, index), operator, value):
                array = self.array(owner)
                place = (yield from self._kept(Value(self.indices(array, index), None))).text
                yield self._stored(
                    array, place, self.arithmetic(loaded(array, place), operator, value)
                )
            case ast.AugAssign(target, operator, value):
                yield from self._assigned(
                    target, self.arithmetic(self.value(target), operator, value)
                )
            case ast.If(test, body, otherwise):
                yield from (f"if {self.test(test)}:", *self._block(body))
                yield from ("else:", *self._block(otherwise)) if otherwise else ()
            case ast.While(test, body, []):
                yield from (f"while {self.test(test)}:", *self._block(body))
            case ast.For(target, over, body, []):
                yield from self._loop(target, over)
                yield from self._block(body)
            case ast.Return(value):
                yield from self._returned(value)
            case ast.Assert(test):
                yield from (
                    f"if not {self.test(test)}:",
                    f"    fail({self.check(values.ASSERTED)}, 0, 0)",
                )
            case ast.Break() | ast.Continue():
                yield ast.unparse(node)
            case ast.Pass() | ast.AnnAssign() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                yield self.value(value).text
            case _:
                raise CannotError(
                    "A kernel cannot do this. It has =, if, for, while, assert and return."
                )

    def _kept(self, value: Value) -> Generator[str, None, Value]:
        """Work a value out once, and return what then stands for it."""
        self._temporaries += 1
        name = f"kept{self._temporaries}"
        yield f"{name} = {value.text}"
        return Value(name, value.kind)

    def _assigned(self, target: ast.expr, value: Value) -> Iterator[str]:
        match target:
            case ast.Name(name):
                kind = self.kinds.get(name, bool)
                self.kinds[name] = widest(kind, values.number(value).kind)
                yield f"{name}_ = {as_kind(value, self.kinds[name])}"
            case ast.Subscript(owner, index):
                array = self.array(owner)
                yield self._stored(array, self.indices(array, index), value)
            case ast.Tuple(targets) if type(value.kind) is tuple and len(targets) == len(
                value.kind
            ):
                for place, each in enumerate(targets):
                    yield from self._assigned(
                        each, Value(f"{value.text}[{place}]", value.kind[place])
                    )
            case _:
                what = values.described(value.kind)
                raise CannotError(f"A kernel cannot assign {what} to `{ast.unparse(target):.40}`.")

    def _stored(self, array: Value, indices: str, value: Value) -> str:
        text, dtype = as_kind(value, kind_in(array.kind)), np.dtype(array.kind.dtype)
        if dtype.kind in "iu" and dtype.itemsize < 8:
            limits = np.iinfo(dtype)
            text = f"fitted({text}, {limits.min}, {limits.max}, {self.check(values.NO_FIT)})"
        return f"{array.text}[{indices}] = {text}"

    def _loop(self, target: ast.expr, over: ast.expr) -> Iterator[str]:
        self._temporaries += 1
        row = f"row{self._temporaries}"
        function, given = self._called(over)
        if function is range and 0 < len(given) <= 3:
            ends = [as_kind(self.value(each), int) for each in given]
            ends[2:] = [f"not_zero({each}, {self.check(values.NO_STEP)})" for each in ends[2:]]
            heading, assignments = (
                [f"for {row} in range({', '.join(ends)}):"],
                [*self._assigned(target, Value(row, int))],
            )
        else:
            arrays: list[str] = []
            assignments = [*self._walked(target, over, row, arrays)]
            heading = []
            for each in arrays[1:]:
                heading += [f"if {each} != {arrays[0]}:"]
                heading += [f"    fail({self.check(values.UNEQUAL)}, {arrays[0]}, {each})"]
            heading.append(f"for {row} in range({arrays[0]}):")
        yield from (*heading, *(f"    {each}" for each in assignments))

    def _walked(
        self, target: ast.expr, over: ast.expr, row: str, lengths: list[str]
    ) -> Iterator[str]:
        """Assign one row of an array, or of `enumerate` or `zip` of arrays."""
        function, given = self._called(over)
        targets = target.elts if isinstance(target, ast.Tuple) else []
        if function is enumerate and len(given) == 1 and len(targets) == 2:
            yield from self._assigned(targets[0], Value(row, int))
            yield from self._walked(targets[1], given[0], row, lengths)
        elif function is zip and len(given) == len(targets) > 0:
            for each, part in zip(targets, given, strict=True):
                yield from self._walked(each, part, row, lengths)
        elif isinstance(over, ast.Name) and self.array(over).kind.dimensions == 1:
            lengths.append(f"{self.array(over).text}.shape[0]")
            yield from self._assigned(target, loaded(self.array(over), row))
        else:
            raise CannotError(
                "A kernel loops over a range, a column, or enumerate or zip of those."
            )

    def _called(self, node: ast.expr) -> tuple[Any, list[ast.expr]]:
        match node:
            case ast.Call(function, given, [] | [ast.keyword("strict")]) if self.is_outer(function):
                return self.outer(function), given
        return None, []

    def _returned(self, node: ast.expr | None) -> Iterator[str]:
        is_bare = node is None or (isinstance(node, ast.Constant) and node.value is None)
        value = Value("None", None) if is_bare or node is None else self.value(node)
        if any(
            isinstance(each, ArrayType)
            for each in (value.kind if type(value.kind) is tuple else [value.kind])
        ):
            raise CannotError("A kernel returns numbers. Write into an array that it is given.")
        result = self._result = widest(
            value.kind, value.kind if self._result is _UNKNOWN else self._result
        )
        kept = yield from self._kept(value)
        if type(result) is tuple:
            parts = (Value(f"{kept.text}[{n}]", kind) for n, kind in enumerate(value.kind))
            yield f"return {', '.join(map(as_kind, parts, result))}"
        else:
            yield "return" if result is None else f"return {as_kind(kept, result)}"


def _always_returns(statements: list[ast.stmt]) -> bool:
    match statements[-1:]:
        case [ast.If(_, body, otherwise)]:
            return _always_returns(body) and _always_returns(otherwise)
        case [ast.While(ast.Constant(True)) as loop]:
            return not any(isinstance(each, ast.Break) for each in ast.walk(loop))
    return bool(statements) and isinstance(statements[-1], ast.Return)
