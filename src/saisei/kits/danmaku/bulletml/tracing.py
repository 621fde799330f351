"""Lists what a pattern fires for a fixed host, so that runners can be compared."""

from typing import NamedTuple

from saisei import AssetError
from saisei.inner import UNSAVED, Point
from saisei.kits.danmaku.bulletml import layout
from saisei.kits.danmaku.bulletml.pattern import BulletML
from saisei.kits.danmaku.bulletml.swarm import BulletMLSwarm
from saisei.kits.danmaku.bulletml.ticking import Array

AIM, RANDOM = 170.0, 0.5
MOST_FIRES = 2_000_000
_DECIMALS = 4


class Trace(NamedTuple):
    """How many ticks ran, and each bullet's tick, direction and speed in BulletML's own units."""

    ticks: int
    fires: list[tuple[int, float, float]]


class _Recorder(BulletMLSwarm):
    fired: list[tuple[int, Array]] = UNSAVED

    def _host(self, target: Point | None) -> Array:
        host = super()._host(target)
        host[layout.FIXED_AIM], host[layout.FIXED_RANDOM] = AIM, RANDOM
        return host

    def _add_shots(self, shots: Array) -> None:
        self.fired.append((self._clock - 1, shots[:, : layout.SPEED + 1].copy()))
        super()._add_shots(shots)


def trace(pattern: BulletML, ticks: int, most_fires: int | None = None, rank: float = 0.5) -> Trace:
    """Run for `ticks`, or to the end of the tick in which the total fired reaches `most_fires`."""
    swarm = _Recorder(rank=rank)
    swarm.fired = []
    swarm._begin(pattern, (0, 0), None, None)
    total = 0
    for tick in range(ticks):
        known = len(swarm.fired)
        swarm.step()
        total += sum(len(shots) for _, shots in swarm.fired[known:])
        if most_fires is not None and total >= most_fires:
            ticks = tick + 1
            break
        if total > MOST_FIRES:
            raise AssetError(
                f"{pattern.name} fired past a trace's limit of {MOST_FIRES:,} bullets by tick "
                f"{tick}. Give --max-fires, or fewer --ticks."
            )
        if not swarm._acting():
            break
    fires = [
        (tick, round(round(direction, _DECIMALS) % 360, _DECIMALS), round(speed, _DECIMALS) + 0.0)
        for tick, shots in swarm.fired
        for direction, speed in shots.tolist()
    ]
    return Trace(ticks, fires)
