"""The instructions of every pattern that a swarm is running, laid end to end.

They are part of the swarm's state. So a save goes on with the pattern as it was when it started,
even if the file has been edited since.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

from saisei import AssetError, SaiseiError, State
from saisei.inner import suggestion
from saisei.kits.danmaku.bulletml import layout
from saisei.kits.danmaku.bulletml.document import located
from saisei.kits.danmaku.bulletml.pattern import BulletML


class Source(NamedTuple):
    """Where a stretch of the instructions came from."""

    start: int
    name: str
    failures: tuple[str, ...]


class Program(State):
    """Holds each pattern once for each way that it is dressed."""

    code: NDArray[np.float64] = np.zeros((0, layout.INSTRUCTION_SIZE))
    sources: dict[str, Source] = {}

    def link(self, pattern: BulletML, colors: list[int], looks: list[int]) -> list[int]:
        """Add a pattern with a colour and a look for each <bullet>, and return its top actions."""
        key = xxhash.xxh3_64_hexdigest(
            pattern._code.astype("<f8").tobytes()
            + ascii((pattern.name, pattern._failures, colors, looks)).encode()
        )
        if key not in self.sources:
            code = pattern._code.copy()
            code[pattern._sites, layout.COLOR] = np.array(colors)[pattern._bullets]
            code[pattern._sites, layout.LOOK] = np.array(looks)[pattern._bullets]
            self.sources[key] = Source(len(self.code), pattern.name, pattern._failures)
            self.code = np.concatenate([self.code, code])
        return [self.sources[key].start + top for top in pattern._tops]

    def error(self, address: int, cause: str) -> AssetError:
        """Return the error for an instruction. One for an unknown reference has its own cause."""
        source = [each for each in self.sources.values() if each.start <= address][-1]
        operation, first, _, line, *_ = map(int, self.code[address])
        if operation == layout.FAIL:
            return AssetError(source.failures[first])
        return AssetError(located(source.name, line, cause))


def dress(pattern: BulletML, choice: Any, number: Callable[[Any], int], default: int) -> list[int]:
    """Give each <bullet> a number: from one choice, a list taken in turn, or a dict by label."""
    labels = pattern._labels
    if isinstance(choice, dict):
        for label in sorted(choice.keys() - set(labels)):
            raise SaiseiError(
                f"{pattern.name} has no <bullet> labelled {label!r}.{suggestion(label, labels)}"
            )
        return [number(choice[label]) if label in choice else default for label in labels]
    choices = choice if isinstance(choice, list) else [] if choice is None else [choice]
    numbers = [*map(number, choices)] or [default]
    return [numbers[index % len(numbers)] for index in range(len(labels))]
