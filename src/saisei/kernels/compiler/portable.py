"""Takes kernels from Numba as LLVM text that belongs to no machine, and gives each an entry."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numba.core import codegen

from saisei.kernels.compiler.functions import compile_for_export
from saisei.kernels.native import symbol_of
from saisei.kernels.signatures import ArrayType, Signature

_RUNTIME = Path(__file__).with_name("runtime.ll")
_RETURNED_NONE = -2  # Numba's other status of success, beside 0


def portable_modules(kernels: Iterable[Any]) -> list[str]:
    """Return the unoptimised code of some kernels, of all that they call, and of their entries."""
    modules: dict[Any, list[str]] = {}  # by library, and not by its id, which a later one may reuse
    entries = [_RUNTIME.read_text("utf-8")]
    with _keeping_text():
        for each in kernels:
            result = compile_for_export(each.function, each.signature)
            _gather(result.library, modules)
            entries.append(_entry(each.name, each.signature, result.fndesc.llvm_func_name))
    texts = [_made_portable(text) for library in modules.values() for text in library]
    return [*texts, "\n".join(entries)]


@contextmanager
def _keeping_text() -> Iterator[None]:
    """Numba keeps only code that it has tuned to this machine. This hook is why it is pinned."""
    add = codegen.CPUCodeLibrary.add_ir_module

    def add_and_keep(library: Any, module: Any) -> None:
        vars(library).setdefault("kept_text", []).append(str(module))
        add(library, module)

    codegen.CPUCodeLibrary.add_ir_module = add_and_keep
    try:
        yield
    finally:
        codegen.CPUCodeLibrary.add_ir_module = add


def _gather(library: Any, modules: dict[Any, list[str]]) -> None:
    if library.name != "nrt" and library not in modules:
        modules[library] = library.kept_text
        for each in library._linking_libraries:
            _gather(each, modules)


def _made_portable(text: str) -> str:
    text = re.sub(r"(?m)^target (triple|datalayout).*$", "", text)
    # These two would become calls of the system's maths library.
    text = text.replace('@"sqrt"', "@square_root")
    text, count = re.subn(
        r"= frem double (\S+), (\S+)", r"= call double @remainder_of(double \1, double \2)", text
    )
    return text + "\ndeclare double @remainder_of(double, double)" if count else text


def _entry(name: str, signature: Signature, function: str) -> str:
    """Write the function that unpacks the slots. native.py describes them."""
    lines, arguments = ["%error = alloca ptr"], ["ptr %slots", "ptr %error"]
    for slot, (parameter, kind) in enumerate(signature.parameters.items(), 2):
        value = f"%argument.{parameter}"
        lines += [f"{value}.slot = getelementptr i64, ptr %slots, i32 {slot}"]
        number = {float: "double", bool: "i8"}.get(kind, "i64")  # type: ignore[arg-type]
        lines += [f"{value} = load {number}, ptr {value}.slot"]
        if isinstance(kind, ArrayType):
            _unpack_array(value, kind, lines, arguments)
        else:
            arguments.append(f"{number} {value}")
    lines += [
        f'%status = call i32 @"{function}"({", ".join(arguments)})',
        f"%returned_none = icmp eq i32 %status, {_RETURNED_NONE}",
        "%outcome = select i1 %returned_none, i32 0, i32 %status",
        "ret i32 %outcome",
        "refuse:",
        "ret i32 1",
    ]
    types = ", ".join(each.split()[0] for each in arguments)
    head = f"define i32 @{symbol_of(name, signature)}(ptr %slots) {{"
    return "\n".join([f'declare i32 @"{function}"({types})', head, *lines, "}"])


def _unpack_array(value: str, kind: ArrayType, lines: list[str], arguments: list[str]) -> None:
    """Numba passes an array as its owner, parent, size, item size, data, shape and strides."""
    dtype, axes = np.dtype(kind.dtype), range(kind.dimensions)
    wanted = f"i8 {ord(dtype.kind)}, i64 {dtype.itemsize}, i32 {kind.dimensions}"
    lines += [
        f"{value}.fields = call ptr @borrow(ptr %slots, i64 {value}, {wanted})",
        f"{value}.wrong = icmp eq ptr {value}.fields, null",
        f"br i1 {value}.wrong, label %refuse, label {value}.right",
        f"{value[1:]}.right:",
        f"{value}.data = load ptr, ptr {value}.fields",
    ]
    strides: list[str] = []
    stride, size = str(dtype.itemsize), "1"
    for axis in reversed(axes):
        length = f"{value}.length{axis}"
        lines += [
            f"{length} = call i64 @length(ptr {value}.fields, i32 {axis})",
            f"{length}.bytes = mul i64 {length}, {stride}",
            f"{length}.items = mul i64 {length}, {size}",
        ]
        strides.insert(0, f"i64 {stride}")
        stride, size = f"{length}.bytes", f"{length}.items"
    arguments += ["ptr null", "ptr null", f"i64 {size}", f"i64 {dtype.itemsize}"]
    arguments += [f"ptr {value}.data", *(f"i64 {value}.length{axis}" for axis in axes), *strides]
