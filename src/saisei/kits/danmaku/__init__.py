"""Bullet-hell games: patterns, motions, homing, trails, lasers and grazing."""

from saisei.kits.danmaku.barrage import Barrage
from saisei.kits.danmaku.bulletml import BulletML, BulletMLEmitter, BulletMLSwarm
from saisei.kits.danmaku.columns import Columns, cos_sin
from saisei.kits.danmaku.homing import Homing, home_bezier, home_gravity, home_turning
from saisei.kits.danmaku.lasers import CurvedLasers, Laser, Lasers
from saisei.kits.danmaku.motions import (
    Motion,
    accelerate,
    again,
    aim,
    bounce,
    coast,
    curve,
    custom,
    fall,
    hold,
    restyle,
    split,
    vanish,
    veer,
)
from saisei.kits.danmaku.patterns import (
    Pattern,
    aimed,
    fan,
    line,
    offset,
    ring,
    spiral,
    spray,
    stack,
)
from saisei.kits.danmaku.trails import ChipTrails, Trail, Trails

__all__ = [
    "Barrage",
    "BulletML",
    "BulletMLEmitter",
    "BulletMLSwarm",
    "ChipTrails",
    "Columns",
    "CurvedLasers",
    "Homing",
    "Laser",
    "Lasers",
    "Motion",
    "Pattern",
    "Trail",
    "Trails",
    "accelerate",
    "again",
    "aim",
    "aimed",
    "bounce",
    "coast",
    "cos_sin",
    "curve",
    "custom",
    "fall",
    "fan",
    "hold",
    "home_bezier",
    "home_gravity",
    "home_turning",
    "line",
    "offset",
    "prepare",
    "restyle",
    "ring",
    "spiral",
    "split",
    "spray",
    "stack",
    "vanish",
    "veer",
]


def prepare() -> None:
    """Do nothing: the kit's kernels are ready as soon as it is imported."""
