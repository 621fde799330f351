"""Finds the turns whose target a later `sequence` fire counts from.

Only those record it. A machine's last direction is part of the checksum, so to record every turn
would void the replays of patterns that it makes no difference to.
"""

from bisect import bisect_right
from collections import defaultdict

from saisei.kits.danmaku.bulletml import layout


def mark_counted_turns(code: list[list[float]], starts: list[int]) -> None:
    """Walk back from each `sequence`, until a direction is set. `starts` has each routine's."""
    sources = _sources(code, starts)
    waiting = [
        address
        for address, (operation, kind, *_) in enumerate(code)
        if (operation, kind) == (layout.SET_DIRECTION, layout.SEQUENCE)
    ]
    seen = set(waiting)
    while waiting:
        for address in set(sources[waiting.pop()]) - seen:
            seen.add(address)
            operation, kind, channel, *_ = code[address] if address >= 0 else (None, 0, 0)
            if (operation, channel) == (
                layout.CHANGE,
                layout.DIRECTION,
            ) and kind != layout.SEQUENCE:
                code[address][layout.SETS_LAST] = 1
            elif operation != layout.SET_DIRECTION:
                waiting.append(address)


def _sources(code: list[list[float]], starts: list[int]) -> dict[int, list[int]]:
    """Return what can run just before each address. `~start` stands for that routine's end."""
    sources: dict[int, list[int]] = defaultdict(list)
    for address, (operation, first, *_) in enumerate(code):
        target, end = address + int(first), ~starts[bisect_right(starts, address) - 1]
        if operation in (layout.CALL, layout.JUMP, layout.LOOP):
            sources[target].append(address)
        if operation == layout.CALL:
            sources[address + 1].append(~target)
        elif operation == layout.JUMP:
            sources[end].append(~target)
        elif operation == layout.RETURN:
            sources[end].append(address)
        else:
            sources[address + 1].append(address)
    return sources
