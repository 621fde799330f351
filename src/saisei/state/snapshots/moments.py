"""Where a writer reads what objects hold: in the objects themselves, or in a checkpoint."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from saisei.state.scripts.frames import NOTHING


class Present:
    """The objects as they are now. A checkpoint has the same methods, for the time that it took."""

    def read(self, value: Any, reader: Callable[[Any], Any]) -> Any:
        """Return what `reader` gives, which is the one function that reads this kind of object."""
        return reader(value)

    def column(self, instances: Sequence[Any], name: str) -> list[Any]:
        """Return one field of some instances of a class, with NOTHING where it is not set."""
        try:
            return [*map(attrgetter(name), instances)]
        except AttributeError:
            return [getattr(each, name, NOTHING) for each in instances]


PRESENT = Present()
