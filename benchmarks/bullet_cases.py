"""The cases that flatter Saisei least, in times as fast as tuned pygame-ce, at 100,000 bullets."""

import os

from measuring import Figure, measure
from workload import STYLES, TunedPygame, WithSaisei, settled

COUNT = 100_000
TARGETS = {"translucent": 7, "additive": 7}


def compare(what: str, style: str) -> None:
    ours, tuned = (settled(each(COUNT, STYLES[style])).frame for each in (WithSaisei, TunedPygame))
    measure(Figure(what, ours, tuned, speed=True, at_least=TARGETS.get(what, 1), calls=3))


if __name__ == "__main__":
    for name in [*STYLES][1:]:
        compare(name, name)
    os.environ["SAISEI_THREADS"] = "1"
    for name in ("plain", "additive"):
        compare(f"{name}, on one thread", name)
