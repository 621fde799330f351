"""A quick hash of a checkpoint, for comparing two runs of the same code on every tick."""

from typing import Any

import msgspec
import numpy as np
import xxhash

from saisei.state.checkpoints.checkpoint import Checkpoint


def fingerprint(checkpoint: Checkpoint) -> str | None:
    """Return a hash that differs for states that do, or None if the state has no quick one.

    Unlike a checksum it can differ for equal states too, as when a set holds objects.
    """
    numbers = {
        id(each): (number, row)
        for number, batch in enumerate(checkpoint.batches)
        for row, each in enumerate(batch.objects)
    }

    def spelt(value: Any) -> Any:
        if id(value) in numbers:
            return numbers[id(value)]
        if isinstance(value, np.ndarray | np.generic):
            return xxhash.xxh3_64_intdigest(value.tobytes())
        if hasattr(value, "__self__"):
            return value.__self__ if id(value.__self__) in numbers else None, value.__name__
        named = getattr(value, "__origin__", None) or getattr(value, "__qualname__", None)
        return named or (type(value).__name__ if type(value) is object else repr(value))

    contents = [
        (type(each.objects[0]), each.contents()) for each in checkpoint.batches if each.objects
    ]
    try:
        return xxhash.xxh3_64_hexdigest(msgspec.msgpack.encode(contents, enc_hook=spelt))
    except (RecursionError, OverflowError, TypeError, UnicodeError):
        return None
