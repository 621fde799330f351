"""Rigid bodies and joints, whose whole state saves, replays and rewinds."""

from saisei.kits.physics.bodies import Body
from saisei.kits.physics.joints import Joint
from saisei.kits.physics.queries import Contact, RayHit
from saisei.kits.physics.space import Space

__all__ = ["Body", "Contact", "Joint", "RayHit", "Space"]
