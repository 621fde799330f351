"""Keeps `is` true between the copies of one frozen dataclass or named tuple.

They are stored by value, so that how they are shared never reaches a checksum. Beside the state,
a snapshot gives each a number, and a load makes one object of all that have the same.
"""

from typing import Any

from saisei.state.base import is_frozen
from saisei.state.snapshots.records import extra_names, record_fields


class RecordIdentities:
    """Numbers a snapshot's records from -1 down, apart from its objects."""

    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}
        self.records: dict[int, Any] = {}
        self.columns: dict[int, list[int]] = {}

    def note(self, column: int, records: list[Any]) -> None:
        """Number the records that a column holds."""
        numbers = [self.numbers.setdefault(id(each), ~len(self.numbers)) for each in records]
        self.records.update(zip(numbers, records, strict=True))
        self.columns[column] = numbers


def joined(records: list[Any], numbers: list[int], known: dict[int, Any]) -> list[Any]:
    """Replace each record by the first that had its number."""
    pairs = zip(map(known.setdefault, numbers, records), records, strict=True)
    return [first if _same_size(first, each) else each for first, each in pairs]


def _same_size(one: Any, other: Any) -> bool:
    """Stop an altered file from putting a large value wherever it has a small one."""
    if one is other:
        return True
    if type(one) is not type(other):
        return False
    if isinstance(one, tuple):
        return len(one) == len(other) and all(map(_same_size, one, other))
    if is_frozen(type(one)):
        names = {*record_fields(type(one)), *extra_names([one, other])}
        return all(_same_size(getattr(one, n, None), getattr(other, n, None)) for n in names)
    return not isinstance(one, frozenset | str | bytes) or one == other
