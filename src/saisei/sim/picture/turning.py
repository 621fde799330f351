"""A turned view is drawn upright on a layer of its own, which is then turned as one picture.

So tiles still meet, and clips, text, swarms and shadows need to know nothing of the angle.
"""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, floor, hypot
from typing import Any

from saisei.errors import SaiseiError
from saisei.sim.numbers.geometry import Point, Vec
from saisei.sim.picture.draw_list import Area, Box, Command, Group, Turn

_MARGIN = 2  # pixels, for smoothing


def turn_about(pivot: Point, angle: float, area: Area) -> Turn:
    """Plan the layer that covers an area once it is turned clockwise about a point."""
    x, y, width, height = area
    corners = [Vec(x + across, y + down) - pivot for across in (0, width) for down in (0, height)]
    xs, ys = zip(*(each.rotated(-angle) + pivot for each in corners), strict=True)
    left, top = floor(min(xs)) - _MARGIN, floor(min(ys)) - _MARGIN
    used = ceil(max(xs)) + _MARGIN - left, ceil(max(ys)) + _MARGIN - top
    # One size serves every angle, so that a renderer keeps its layer.
    side = ceil(hypot(width, height)) + 2 * _MARGIN + 2
    return Turn(angle, (pivot[0], pivot[1]), (left, top), used, side)


def _block_of(command: Command) -> object:
    """Return what the pieces have in common, for a block that was cut up to be sorted by `z`."""
    if type(command) is Group and (command.turn or command[1:] == Group((), command.area)[1:]):
        return command[1:]
    return None


def joined(commands: Sequence[Any]) -> list[Command]:
    """Put such pieces together again where they are neighbours, since each turn is costly."""
    found: list[Command] = []
    for block, run in groupby(commands, _block_of):
        if block is None:
            found += run
        else:
            pieces = list(run)
            inner = joined([each for piece in pieces for each in piece.commands])
            found.append(pieces[0]._replace(commands=tuple(inner)))
    return found


def lit_before_turning(lit: Group) -> Group:
    """Move a light inside the turned view that it holds, since shadows are worked out upright."""
    views = [each for each in lit.commands if type(each) is Group and each.turn]
    if not views:
        return lit
    view, rest = views[0], [each for each in lit.commands if each is not views[0]]
    if not all(type(each) is Box and each[:4] == lit.area for each in rest):
        raise SaiseiError(
            "This sunlight block holds a turned camera, and other drawing too. "
            "Put the sunlight block inside the camera's."
        )
    assert view.turn
    area = (0, 0, *view.turn.used)
    ground = [Box(*area, *each[4:]) for each in rest if type(each) is Box]
    return view._replace(commands=(lit._replace(commands=(*ground, *view.commands), area=area),))
