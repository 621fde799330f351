"""BulletML: XML patterns, compiled to tables and run by a kernel."""

from saisei.kits.danmaku.bulletml.pattern import BulletML
from saisei.kits.danmaku.bulletml.swarm import BulletMLEmitter, BulletMLSwarm

__all__ = ["BulletML", "BulletMLEmitter", "BulletMLSwarm"]
