"""Redraws a frame at a multiple of its size, so that text and shapes are sharp in a big window."""

from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import Any

from saisei.render.sprites import styled
from saisei.sim.picture.draw_list import (
    Art,
    Box,
    Bullets,
    DrawList,
    Figures,
    Group,
    Line,
    Polygon,
    Text,
    Turn,
)
from saisei.sim.picture.filters import zoomed

_MOST_PIXELS = 20_000_000  # a little over a 5K screen
_LONGEST_LAYER = 4096  # which even a phone's GPU allows
_MOST_COMMANDS = 4000  # each costs the processor about a microsecond more


class _TooCostlyError(Exception):
    """The frame is better stretched."""


def density_for(canvas: tuple[int, int], shown: tuple[int, int]) -> int:
    """Return the least whole multiple that has the window's detail. Tiles then meet exactly."""
    affordable = int((_MOST_PIXELS / (canvas[0] * canvas[1])) ** 0.5)
    return max(1, min(ceil(shown[0] / canvas[0] - 0.1), affordable))


def enlarged(frame: DrawList, times: int) -> DrawList:
    """Return the frame `times` as large, or as it is if it is lit or very full."""
    if times == 1 or len(frame.commands) > _MOST_COMMANDS:
        return frame
    try:
        commands = [_enlarged(each, times) for each in frame.commands]
    except _TooCostlyError:
        return frame
    return frame._replace(size=_scaled(frame.size, times), commands=commands)


def _scaled(numbers: Any, times: int) -> Any:
    return tuple(each * times for each in numbers)


@lru_cache(maxsize=4096)
def _enlarged_art(art: Art, times: int) -> Art:
    style = styled(art)
    return style._replace(scale=_scaled(style.scale, times))


def _enlarged(command: Any, times: int) -> Any:
    kind = type(command)
    if kind is tuple:
        return _enlarged_art(command[0], times), command[1] * times, command[2] * times
    if kind is Box:
        return Box._make(
            (*_scaled(command[:4], times), command.color, *_scaled(command[5:], times))
        )
    if kind is Line:
        start, end = _scaled(command.start, times), _scaled(command.end, times)
        return command._replace(start=start, end=end, stroke=command.stroke * times)
    if kind is Polygon:
        points = tuple(_scaled(each, times) for each in command.points)
        return command._replace(points=points, stroke=command.stroke * times)
    if kind is Text:
        return _enlarged_text(command, times)
    if kind is Bullets:
        return replace(command, zoom=command.zoom * times, offset=_scaled(command.offset, times))
    if kind is Figures:
        arts = tuple(_enlarged_art(each, times) for each in command.arts)
        return replace(command, arts=arts, x=command.x * times, y=command.y * times)
    if kind is Group and not command.light and len(command.commands) <= _MOST_COMMANDS:
        return command._replace(
            commands=tuple(_enlarged(each, times) for each in command.commands),
            area=_scaled(command.area, times),
            ripple=tuple(push * times for push in command.ripple for _ in range(times)),
            filters=tuple(zoomed(each, times) for each in command.filters),
            turn=command.turn and _enlarged_turn(command.turn, times),
        )
    raise _TooCostlyError


def _enlarged_turn(turn: Turn, times: int) -> Turn:
    if turn.side * times > _LONGEST_LAYER:
        raise _TooCostlyError
    pivot, corner, used = (_scaled(each, times) for each in (turn.pivot, turn.corner, turn.used))
    return Turn(turn.angle, pivot, corner, used, turn.side * times)


def _enlarged_text(text: Text, times: int) -> Text:
    paragraph, motions = text.paragraph, text.motions
    return text._replace(
        paragraph=paragraph._replace(
            size=paragraph.size * times, width=paragraph.width and paragraph.width * times
        ),
        x=text.x * times,
        y=text.y * times,
        ink=text.ink._replace(outline_width=text.ink.outline_width * times),
        motions=motions and tuple((x * times, y * times, share) for x, y, share in motions),
    )
