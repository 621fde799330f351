"""Codecs for Python's mutable containers."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Sequence
from functools import partial
from types import CellType, SimpleNamespace
from typing import Any

from saisei.state.scripts.frames import NOTHING, contents
from saisei.state.snapshots.columns import (
    FIELDS,
    HASHED,
    Codec,
    Reading,
    Writing,
    flatten,
    unflatten,
)
from saisei.state.snapshots.values import in_order


def _container(
    name: str,
    make: Callable[[], Any],
    split: Callable[[Writing, Any], Sequence[Any]],
    fill: Callable[[Any, list[Any]], Any],
    stage: int = FIELDS,
) -> Codec:
    def write(writer: Writing, values: list[Any]) -> tuple[list[int], list[int]]:
        return flatten(writer, [split(writer, each) for each in values])

    def read(reader: Reading, lengths: Any, parts: Sequence[int]) -> list[Any]:
        made = [make() for _ in lengths]

        def fill_all() -> None:
            for each, items in zip(made, unflatten(reader, lengths, *parts), strict=True):
                fill(each, items)

        reader.later(stage, fill_all)
        return made

    return Codec(name, write, read, rank=0)


def _pairs(writer: Writing, mapping: dict[Any, Any]) -> list[Any]:
    return [*mapping, *mapping.values()]


def _fill_dict(mapping: dict[Any, Any], items: list[Any]) -> None:
    half = len(items) // 2
    for key, value in zip(items[:half], items[half:], strict=True):
        mapping[key] = value


def _fill_defaultdict(mapping: defaultdict[Any, Any], items: list[Any]) -> None:
    mapping.default_factory = items[0]
    _fill_dict(mapping, items[1:])


def _fill_cell(cell: CellType, items: list[Any]) -> None:
    if items:
        (cell.cell_contents,) = items


SET = _container("set", set, in_order, set.update, HASHED)
CONTAINER_CODECS: dict[type, Codec] = {
    list: _container("list", list, lambda _, items: items, list.extend),
    set: SET,
    dict: _container("dict", dict, _pairs, _fill_dict, HASHED),
    OrderedDict: _container("ordered", OrderedDict, _pairs, _fill_dict, HASHED),
    Counter: _container("counter", Counter, _pairs, _fill_dict, HASHED),
    defaultdict: _container(
        "defaultdict",
        defaultdict,
        lambda writer, mapping: [mapping.default_factory, *_pairs(writer, mapping)],
        _fill_defaultdict,
        HASHED,
    ),
    SimpleNamespace: _container(
        "namespace",
        SimpleNamespace,
        lambda writer, holder: _pairs(writer, vars(holder)),
        lambda made, items: _fill_dict(vars(made), items),
    ),
    deque: _container(
        "deque",
        deque,
        lambda _, items: [items.maxlen, *items],
        lambda made, items: made.__init__(items[1:], items[0]),
    ),
    bytearray: _container(
        "bytearray", bytearray, lambda _, data: [bytes(data)], lambda made, row: made.extend(*row)
    ),
    CellType: _container(
        "cell",
        CellType,
        lambda _, cell: [] if contents(cell) is NOTHING else [cell.cell_contents],
        _fill_cell,
    ),
    partial: _container(
        "partial",
        lambda: partial(int),
        lambda _, call: [call.func, call.args, call.keywords],
        lambda made, items: made.__setstate__((*items, None)),
        HASHED,
    ),
}
