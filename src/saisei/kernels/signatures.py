"""The types that a kernel's parameters may have, and the check of a call against them."""

import inspect
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from typing import Annotated, Any, NamedTuple, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray


class ArrayType(NamedTuple):
    """An array that is writable and in C's order, with no gaps."""

    dtype: str
    dimensions: int

    def holds(self, value: Any) -> bool:
        """Say whether a kernel could use this value's memory as it is."""
        if type(value) is not np.ndarray:
            return False
        return value.dtype == self.dtype and value.ndim == self.dimensions and value.flags.carray

    def __str__(self) -> str:
        return f"a writable, contiguous {self.dimensions}-D array of {self.dtype}"


_Array: TypeAlias = NDArray[Any]
Bools: TypeAlias = Annotated[_Array, ArrayType("bool", 1)]
Uint8s: TypeAlias = Annotated[_Array, ArrayType("uint8", 1)]
Uint16s: TypeAlias = Annotated[_Array, ArrayType("uint16", 1)]
Uint32s: TypeAlias = Annotated[_Array, ArrayType("uint32", 1)]
Int32s: TypeAlias = Annotated[_Array, ArrayType("int32", 1)]
Int64s: TypeAlias = Annotated[_Array, ArrayType("int64", 1)]
Float32s: TypeAlias = Annotated[_Array, ArrayType("float32", 1)]
Float64s: TypeAlias = Annotated[_Array, ArrayType("float64", 1)]
Uint16Table: TypeAlias = Annotated[_Array, ArrayType("uint16", 2)]
Uint32Table: TypeAlias = Annotated[_Array, ArrayType("uint32", 2)]
Int32Table: TypeAlias = Annotated[_Array, ArrayType("int32", 2)]
Int64Table: TypeAlias = Annotated[_Array, ArrayType("int64", 2)]
Float64Table: TypeAlias = Annotated[_Array, ArrayType("float64", 2)]
Int64Tables: TypeAlias = Annotated[_Array, ArrayType("int64", 3)]
Float64Tables: TypeAlias = Annotated[_Array, ArrayType("float64", 3)]

Kind: TypeAlias = ArrayType | type  # or else int, float or bool, which have 64 bits everywhere


class Signature(NamedTuple):
    """What a kernel takes and gives."""

    parameters: dict[str, Kind]
    results: tuple[type, ...]  # one is returned bare, and several as a tuple


def signature_of(function: Callable[..., Any]) -> Signature:
    """Read a function's annotations."""
    hints = inspect.get_annotations(function)
    code = function.__code__
    parameters: dict[str, Kind] = {}
    for name in code.co_varnames[: code.co_argcount]:
        hint = hints.get(name)
        kind = getattr(hint, "__metadata__", [hint])[0]
        if not isinstance(kind, ArrayType) and kind not in (int, float, bool):
            raise TypeError(f"Annotate {name} as int, float, bool or an array such as Float64s.")
        parameters[name] = kind
    returned = hints.get("return")
    results = () if returned is None else get_args(returned) or (returned,)
    if not set(results) <= {int, float}:
        raise TypeError(f"{function.__name__} may return None, int, float or a tuple of those.")
    return Signature(parameters, results)


def check_types(kernel: str, signature: Signature, arguments: Sequence[Any]) -> None:
    """Raise `TypeError` for the first argument that is not what the kernel declares."""
    if len(arguments) != len(signature.parameters):
        raise TypeError(f"The kernel {kernel} takes {', '.join(signature.parameters)}.")
    for (name, kind), value in zip(signature.parameters.items(), arguments, strict=True):
        if isinstance(kind, ArrayType):
            fits = kind.holds(value)
        elif kind is int:
            fits = isinstance(value, Integral) and -(2**63) <= int(value) < 2**63
        else:
            fits = kind is bool or isinstance(value, Real)
        if not fits:
            wanted = getattr(kind, "__name__", kind)
            raise TypeError(f"In the kernel {kernel}, {name} is {wanted}, not {_spelt(value)}.")


def misfit(kernel: str, signature: Signature, arguments: Sequence[Any]) -> IndexError:
    """Return the error for a call that would have gone past the end of an array."""
    pairs = zip(signature.parameters, arguments, strict=True)
    given = ", ".join(f"{name}={_spelt(value)}" for name, value in pairs)
    return IndexError(f"The kernel {kernel} was given arrays that do not fit together: {given}.")


def _spelt(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{list(value.shape)}"
    return f"{value!r:.40}"
