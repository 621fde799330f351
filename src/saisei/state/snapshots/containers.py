"""Codecs for Python's mutable containers."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Sequence
from functools import partial
from types import CellType, SimpleNamespace
from typing import Any, NamedTuple

from saisei.state.scripts.frames import NOTHING, contents
from saisei.state.snapshots.columns import (
    FIELDS,
    HASHED,
    Codec,
    Reading,
    UnsavableError,
    Writing,
    flatten,
    unflatten,
)
from saisei.state.snapshots.values import in_order


class Container(NamedTuple):
    """How one kind is taken apart and put together, for snapshots and for checkpoints."""

    name: str
    make: Callable[[], Any]
    split: Callable[[Any], list[Any]]
    fill: Callable[[Any, list[Any]], Any]  # in the place of whatever it held
    stage: int = FIELDS


def _pairs(mapping: dict[Any, Any]) -> list[Any]:
    return [*mapping, *mapping.values()]


def _fill_list(made: Any, items: Any) -> None:
    made[:] = items


def _fill_set(made: set[Any], items: list[Any]) -> None:
    made.clear()
    made.update(items)


def _fill_dict(mapping: dict[Any, Any], items: list[Any]) -> None:
    half = len(items) // 2
    mapping.clear()
    if items:
        # A Counter's own update would count the pairs.
        update: Any = OrderedDict.update if type(mapping) is OrderedDict else dict.update
        update(mapping, zip(items[:half], items[half:], strict=True))


def _fill_defaultdict(mapping: defaultdict[Any, Any], items: list[Any]) -> None:
    mapping.default_factory = items[0]
    _fill_dict(mapping, items[1:])


def _fill_cell(cell: CellType, items: list[Any]) -> None:
    if items:
        (cell.cell_contents,) = items
    elif contents(cell) is not NOTHING:
        del cell.cell_contents


CONTAINERS: dict[type, Container] = {
    list: Container("list", list, list.copy, _fill_list),
    set: Container("set", set, list, _fill_set, HASHED),
    dict: Container("dict", dict, _pairs, _fill_dict, HASHED),
    OrderedDict: Container("ordered", OrderedDict, _pairs, _fill_dict, HASHED),
    Counter: Container("counter", Counter, _pairs, _fill_dict, HASHED),
    defaultdict: Container(
        "defaultdict",
        defaultdict,
        lambda mapping: [mapping.default_factory, *_pairs(mapping)],
        _fill_defaultdict,
        HASHED,
    ),
    SimpleNamespace: Container(
        "namespace",
        SimpleNamespace,
        lambda holder: _pairs(vars(holder)),
        lambda made, items: _fill_dict(vars(made), items),
    ),
    deque: Container(
        "deque",
        deque,
        lambda items: [items.maxlen, *items],
        lambda made, items: made.__init__(items[1:], items[0]),
    ),
    bytearray: Container(
        "bytearray", bytearray, lambda data: [bytes(data)], lambda made, row: _fill_list(made, *row)
    ),
    CellType: Container(
        "cell",
        CellType,
        lambda cell: [] if contents(cell) is NOTHING else [cell.cell_contents],
        _fill_cell,
    ),
    partial: Container(
        "partial",
        lambda: partial(int),
        lambda call: [call.func, call.args, call.keywords],
        lambda made, items: made.__setstate__((*items, vars(made) or None)),
        HASHED,
    ),
}


def _own_attributes(writer: Writing, values: list[Any]) -> list[Any]:
    """Return the attributes set on partials and the like, and see that no namespace is shared."""
    if type(values[0]) is not SimpleNamespace:
        return [tuple(vars(each).items()) or None for each in values]
    for each in values:
        if id(vars(each)) in writer.numbers:
            raise UnsavableError(each, "Its vars(...) is held too. Keep only one of the two.")
    return []


def _codec(kind: type, container: Container) -> Codec:
    def write(writer: Writing, values: list[Any]) -> tuple[list[int], list[int]]:
        groups = [writer.moment.read(each, container.split) for each in values]
        written = flatten(writer, [in_order(writer, n) for n in groups] if kind is set else groups)
        if kind.__dictoffset__:
            writer.details(partial(_own_attributes, writer, values))
        return written

    def read(reader: Reading, lengths: Any, parts: Sequence[int]) -> list[Any]:
        made, details = [container.make() for _ in lengths], reader.details

        def fill_all() -> None:
            for each, items in zip(made, unflatten(reader, lengths, *parts), strict=True):
                container.fill(each, items)
            if details is not None:
                for each, attributes in zip(made, reader.column(details), strict=True):
                    vars(each).update(attributes or ())

        reader.later(container.stage, fill_all)
        return made

    return Codec(container.name, write, read, rank=0)


CONTAINER_CODECS = {kind: _codec(kind, each) for kind, each in CONTAINERS.items()}
SET = CONTAINER_CODECS[set]
