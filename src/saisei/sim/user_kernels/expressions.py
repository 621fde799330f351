"""Gives each of a kernel's expressions a type, and spells out its conversions and checks."""

import ast
import builtins
import math
from collections import ChainMap
from functools import reduce
from types import FunctionType
from typing import Any

import numpy as np

from saisei.kernels.signatures import ArrayType
from saisei.sim.numbers import maths
from saisei.sim.user_kernels import values
from saisei.sim.user_kernels.operations import LARGEST
from saisei.sim.user_kernels.values import CannotError, Check, Kind, Value, as_kind, number, widest

_CHECKED = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply"}
_SHIFTS = {ast.LShift: "shift_left", ast.RShift: "shift_right"}
_SIGNS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_TO_WHOLE = {int: "truncated", math.trunc: "truncated", round: "rounded"}
_TO_WHOLE |= {math.floor: "floor", math.ceil: "ceil"}
_TESTS = {
    math.isnan: "is_nan({})",
    math.isinf: "(abs({}) == inf)",
    math.isfinite: "(abs({}) < inf)",
}
_HIGHEST_POWER = 8
_ALLOWED = "It has numbers, the arrays that it is given, and functions of those"


class Expressions:
    """The half of a function's rewriting that reads no statement."""

    def __init__(self, function: FunctionType, variables: set[str]) -> None:
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        enclosing = {name: cell.cell_contents for name, cell in cells}
        self._outer = ChainMap(enclosing, function.__globals__, vars(builtins))
        self._variables = variables
        self.kinds: dict[str, Kind] = {}

    def check(self, check: Check) -> str:
        """Return the last two arguments of an operation that can fail on the current line."""
        raise NotImplementedError

    def helper(self, function: FunctionType, call: ast.Call) -> Value:
        """Return a call of one of the game's own functions."""
        raise NotImplementedError

    def value(self, node: ast.expr) -> Value:
        """Rewrite any expression."""
        match node:
            case ast.Name(name) if name in self._variables:
                if name not in self.kinds:
                    raise CannotError(f"{name} has no value yet. Give it one further up.")
                return Value(f"{name}_", self.kinds[name])
            case ast.Constant() | ast.Name() | ast.Attribute() if self.is_outer(node):
                return _constant(self.outer(node), ast.unparse(node))
            case ast.Attribute(owner, "shape"):
                array = self.array(owner)
                return Value(f"{array.text}.shape", (int,) * array.kind.dimensions)
            case ast.Subscript(owner, index):
                return self._item(owner, index)
            case ast.BinOp(left, operator, right):
                return self.arithmetic(self.value(left), operator, right)
            case ast.UnaryOp(ast.Not(), operand):
                return Value(f"(not {self.test(operand)})", bool)
            case ast.UnaryOp(operator, operand):
                return self._signed(operator, number(self.value(operand)))
            case ast.BoolOp(_, operands):
                if any(self.value(each).kind is not bool for each in operands):
                    raise CannotError("Here `and` and `or` join tests. Use `a if test else b`.")
                return Value(self.test(node), bool)
            case ast.Compare(left, operators, others) if all(type(n) in _SIGNS for n in operators):
                sides = [number(self.value(each)) for each in (left, *others)]
                kind = widest(int, *(each.kind for each in sides))
                first, *rest = (as_kind(each, kind) for each in sides)
                steps = (
                    f" {_SIGNS[type(n)]} {side}" for n, side in zip(operators, rest, strict=True)
                )
                return Value(f"({first}{''.join(steps)})", bool)
            case ast.IfExp(test, body, otherwise):
                one, other = self.value(body), self.value(otherwise)
                kind = widest(number(one).kind, number(other).kind)
                text = f"({as_kind(one, kind)} if {self.test(test)} else {as_kind(other, kind)})"
                return Value(text, kind)
            case ast.Tuple(items) if len(items) > 1:
                parts = [*map(self.value, items)]
                return Value(f"({', '.join(n.text for n in parts)})", tuple(n.kind for n in parts))
            case ast.Call(function) if self.is_outer(function):
                return self._call(self.outer(function), node)
        raise CannotError(f"A kernel cannot work out `{ast.unparse(node):.40}`. {_ALLOWED}.")

    def test(self, node: ast.expr) -> str:
        """Rewrite an expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp):
            word = " and " if isinstance(node.op, ast.And) else " or "
            return f"({word.join(map(self.test, node.values))})"
        value = number(self.value(node))
        return value.text if value.kind is bool else f"({value.text} != 0)"

    def is_outer(self, node: ast.expr) -> bool:
        """Say whether this is a literal, or a name from outside the function."""
        while isinstance(node, ast.Attribute):
            node = node.value
        is_global = isinstance(node, ast.Name) and node.id not in self._variables
        return is_global or isinstance(node, ast.Constant)

    def outer(self, node: Any) -> Any:
        """Return what such an expression is now."""
        try:
            if isinstance(node, ast.Attribute):
                return getattr(self.outer(node.value), node.attr)
            return self._outer[node.id] if isinstance(node, ast.Name) else node.value
        except (KeyError, AttributeError):
            raise CannotError(f"{ast.unparse(node)} is not defined.") from None

    def array(self, node: ast.expr) -> Value:
        """Rewrite an expression that must be an array."""
        value = self.value(node)
        if not isinstance(value.kind, ArrayType):
            raise CannotError(f"{ast.unparse(node):.40} is not an array. {_ALLOWED}.")
        return value

    def indices(self, array: Value, index: ast.expr) -> str:
        """Rewrite what stands between an array's brackets."""
        parts = index.elts if isinstance(index, ast.Tuple) else [index]
        if len(parts) != array.kind.dimensions:
            raise CannotError(f"This array takes {array.kind.dimensions} indices, in one [ ].")
        return ", ".join(
            f"place({as_kind(self.value(each), int)}, {array.text}.shape[{axis}], "
            f"{self.check(values.OUTSIDE)})"
            for axis, each in enumerate(parts)
        )

    def arithmetic(self, left: Value, operator: ast.operator, other: ast.expr) -> Value:
        """Rewrite an operator with two sides."""
        right, sign = self.value(other), type(operator)
        kind = widest(number(left).kind, number(right).kind)
        if sign is ast.Pow:
            power = self.outer(other) if self.is_outer(other) else None
            if type(power) is not int or not 0 < power <= _HIGHEST_POWER:
                raise CannotError("** differs between systems. Use maths.pow or maths.sqrt.")
            return reduce(
                lambda so_far, _: self._joined(so_far, ast.Mult, left), range(1, power), left
            )
        if sign in _SHIFTS:
            sides = f"{as_kind(left, int)}, {as_kind(right, int)}"
            return Value(f"{_SHIFTS[sign]}({sides}, {self.check(values.BAD_SHIFT)})", int)
        if sign in (ast.BitAnd, ast.BitOr, ast.BitXor):
            kind = bool if kind is bool else int
            return Value(f"({as_kind(left, kind)} {_SIGNS[sign]} {as_kind(right, kind)})", kind)
        return self._joined(left, sign, right)

    def _joined(self, left: Value, sign: Any, right: Value) -> Value:
        if sign not in _SIGNS:
            raise CannotError("A kernel has no such operator.")
        kind = widest(float if sign is ast.Div else int, left.kind, right.kind)
        one, other = as_kind(left, kind), as_kind(right, kind)
        if sign not in _CHECKED:
            other = f"not_zero({other}, {self.check(values.BY_ZERO)})"
            one = self._bounded(one) if kind is int else one
        elif kind is int:
            return Value(f"{_CHECKED[sign]}({one}, {other}, {self.check(values.TOO_LARGE)})", int)
        return Value(f"({one} {_SIGNS[sign]} {other})", kind)

    def _bounded(self, text: str) -> str:
        """The lowest whole number of 64 bits has no opposite."""
        return f"fitted({text}, {-LARGEST}, {LARGEST}, {self.check(values.TOO_LARGE)})"

    def _signed(self, operator: ast.unaryop, value: Value) -> Value:
        if isinstance(operator, ast.Invert):
            return Value(f"(~{as_kind(value, int)})", int)
        sign = "-" if isinstance(operator, ast.USub) else "+"
        if value.kind is float:
            return Value(f"({sign}{value.text})", float)
        return Value(f"({sign}{self._bounded(as_kind(value, int))})", int)

    def _item(self, owner: ast.expr, index: ast.expr) -> Value:
        if self.is_outer(owner) and not isinstance(self.outer(owner), int | float):
            raise CannotError(f"Give {ast.unparse(owner):.40} to the kernel, as an array.")
        whole = self.value(owner)
        if type(whole.kind) is tuple:
            if not (isinstance(index, ast.Constant) and index.value in range(len(whole.kind))):
                raise CannotError(f"This tuple's index is written as 0 to {len(whole.kind) - 1}.")
            place = range(len(whole.kind)).index(index.value)  # type: ignore[arg-type]
            return Value(f"{whole.text}[{place}]", whole.kind[place])
        return loaded(self.array(owner), self.indices(self.array(owner), index))

    def _call(self, function: Any, call: ast.Call) -> Value:
        function, title = getattr(function, "__kernel__", function), ast.unparse(call.func)
        if isinstance(function, FunctionType) and not function.__module__.startswith(
            ("saisei.sim", "numpy", "random")
        ):
            return self.helper(function, call)
        name = getattr(function, "__name__", "")
        if function is len and len(call.args) == 1:
            return Value(f"{self.array(call.args[0]).text}.shape[0]", int)
        is_maths = name in maths.__all__ and function is getattr(maths, name)
        if not (
            is_maths
            or any(function is n for n in (*_TO_WHOLE, *_TESTS, abs, min, max, float, bool))
        ):
            if name in maths.__all__:
                raise CannotError(f"{title} differs between systems. Use maths.{name}, in degrees.")
            raise CannotError(
                f"A kernel cannot call {title}. Call it outside, and pass the result."
            )
        given = [number(self.value(each)) for each in call.args]
        count = function.__code__.co_argcount if isinstance(function, FunctionType) else 1
        if call.keywords or (len(given) < 2 if function in (min, max) else len(given) != count):
            wanted = "2 or more" if function in (min, max) else count
            raise CannotError(f"In a kernel, {title} takes {wanted} numbers, without names.")
        return self._known_call(function, given)

    def _known_call(self, function: Any, given: list[Value]) -> Value:
        kind = widest(int, *(each.kind for each in given))
        first, *rest = (as_kind(each, kind) for each in given)
        floats = ", ".join(as_kind(each, float) for each in given)
        if function in (min, max):
            name = "least" if function is min else "most"
            return Value(reduce(lambda one, other: f"{name}({one}, {other})", rest, first), kind)
        if function is maths.clamp:
            return Value(f"least(most({first}, {rest[0]}), {rest[1]})", kind)
        if function is abs:
            return Value(f"abs({first if kind is float else self._bounded(first)})", kind)
        if function in _TO_WHOLE:
            checked = f"{_TO_WHOLE[function]}({first}, {self.check(values.NOT_FINITE)})"
            return Value(checked if kind is float else first, int)
        if function is math.sqrt:
            return Value(f"root({floats}, {self.check(values.NEGATIVE_ROOT)})", float)
        if function in _TESTS:
            return Value(_TESTS[function].format(floats), bool)
        if function in (float, bool):
            return Value(floats if function is float else f"({first} != 0)", function)
        result = (float, float) if function is maths.cos_sin else float
        return Value(f"maths_{function.__name__}({floats})", result)


def kind_in(array: ArrayType) -> type:
    """Return the kind of number that an array's items become."""
    return {"b": bool, "f": float}.get(np.dtype(array.dtype).kind, int)


def loaded(array: Value, indices: str) -> Value:
    """Return an array's item, widened to 64 bits."""
    text, kind = f"{array.text}[{indices}]", kind_in(array.kind)
    if kind is bool or np.dtype(array.kind.dtype).itemsize == 8:
        return Value(text, kind)
    return Value(f"{'whole' if kind is int else 'real'}({text})", kind)


def _constant(value: Any, title: str) -> Value:
    if isinstance(value, bool | np.bool_):
        return Value(repr(bool(value)), bool)
    if isinstance(value, int | np.integer) and abs(int(value)) <= LARGEST:
        return Value(f"({int(value)})", int)
    if isinstance(value, float | np.floating):
        return Value(f"({float(value)!r})", float)
    if isinstance(value, tuple) and len(value) > 1:
        parts = [number(_constant(each, title)) for each in value]
        return Value(f"({', '.join(n.text for n in parts)})", tuple(n.kind for n in parts))
    raise CannotError(f"A kernel cannot use {title:.40}. {_ALLOWED}.")
