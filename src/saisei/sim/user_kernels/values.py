"""The typed pieces of a rewritten kernel, and what its errors say."""

from typing import Any, NamedTuple, NoReturn, TypeAlias

from saisei.kernels.signatures import ArrayType

# bool, int, float, an array, a tuple of the first three, or None where nothing is returned.
Kind: TypeAlias = Any
NUMBERS = bool, int, float  # a variable has the last of these that it is ever given


class Value(NamedTuple):
    """An expression, as source."""

    text: str
    kind: Kind


class Check(NamedTuple):
    """Something that can fail while a kernel runs. The message may use {value} and {limit}."""

    error: type[Exception]
    message: str


class SourceLine(NamedTuple):
    """A place in a game's source."""

    file: str
    number: int
    function: str

    def raising(self, error: Exception) -> NoReturn:
        """Raise an error as if from here, since that is where a traceback should end."""
        code = compile("\n" * (self.number - 1) + "raise error", self.file, "exec")
        exec(code.replace(co_name=self.function, co_qualname=self.function), {"error": error})
        raise error


class CannotError(Exception):
    """What a kernel cannot do, before it is known on which line."""


OUTSIDE = Check(IndexError, "The index {value} is outside an array of {limit}.")
TOO_LARGE = Check(
    OverflowError, "A kernel's whole numbers end near ±9.2e18. Use floats, or a mask."
)
BAD_SHIFT = Check(OverflowError, "This shift is negative, or passes the 64 bits of a whole number.")
NOT_FINITE = Check(ValueError, "NaN, infinity or a huge float cannot become a whole number.")
BY_ZERO = Check(ZeroDivisionError, "Division by zero. Test the divisor first.")
NO_STEP = Check(ValueError, "The step of a range cannot be 0.")
NEGATIVE_ROOT = Check(ValueError, "A negative number has no square root.")
NO_FIT = Check(OverflowError, "{value} does not fit this array, whose numbers end at {limit}.")
UNEQUAL = Check(ValueError, "These arrays must be equally long, not {value} and {limit} long.")
ASSERTED = Check(AssertionError, "This is not true.")


def widest(*kinds: Kind) -> Kind:
    """Return the kind that can hold them all."""
    if all(each in NUMBERS for each in kinds):
        return max(kinds, key=NUMBERS.index)
    if all(type(each) is tuple and len(each) == len(kinds[0]) for each in kinds):
        return tuple(map(widest, *kinds))
    if len(set(kinds)) > 1:
        raise CannotError(f"A kernel cannot mix {' and '.join(map(described, kinds))} here.")
    return kinds[0]


def described(kind: Kind) -> str:
    """Name a kind for a message."""
    if isinstance(kind, ArrayType):
        return "an array"
    if isinstance(kind, tuple):
        return f"a tuple of {len(kind)}"
    return "None" if kind is None else f"a {kind.__name__}".replace("a int", "an int")


def number(value: Value) -> Value:
    """Return a value that must be one number."""
    if value.kind not in NUMBERS:
        advice = " Loop over its rows." if isinstance(value.kind, ArrayType) else ""
        raise CannotError(f"A kernel needs one number here, not {described(value.kind)}.{advice}")
    return value


def as_kind(value: Value, kind: Kind) -> str:
    """Return the source that widens a number."""
    if number(value).kind is kind:
        return value.text
    if NUMBERS.index(value.kind) > NUMBERS.index(kind):
        advice = "Use int(...), round(...) or //." if kind is int else "Compare it with something."
        raise CannotError(f"This needs {described(kind)}, not {described(value.kind)}. {advice}")
    return f"{'whole' if kind is int else 'real'}({value.text})"
