"""What a playtest's processes say to each other."""

from typing import Literal

import msgspec

from saisei.sim.input.actions import InputFrame
from saisei.timeline.autoplay import InputKind

Phase = Literal["start", "bot", "update", "draw", "unknown"]


class Setup(msgspec.Struct, frozen=True):
    """What all the runs of one playtest share."""

    token: str  # tells it from other playtests on the same cluster
    game: str
    timeout: float
    render_every: int


class Play(msgspec.Struct, tag=True):
    """Play one seed."""

    seed: int
    source: InputKind
    ticks: int


class Retry(msgspec.Struct, tag=True):
    """Play this input. The world is saved and loaded after `reload_at` ticks, if that is not 0."""

    seed: int
    frames: list[InputFrame]
    draw: bool
    reload_at: int = 0


class Record(msgspec.Struct, tag=True):
    """Write this input as a replay that begins at tick `start`, without playing the rest."""

    seed: int
    frames: list[InputFrame]
    start: int
    path: str


class Failure(msgspec.Struct):
    """How a run went wrong. Failures with one `cause` are taken to be one bug."""

    kind: Literal["crash", "hang", "killed"]
    cause: str
    detail: str
    phase: Phase = "unknown"


class SlowTick(msgspec.Struct, order=True):
    """The time of one tick's `update` and `draw`."""

    milliseconds: float
    seed: int
    input: InputKind
    tick: int
    scene: str


class Outcome(msgspec.Struct):
    """What came of an order. `frames` is kept only after a failure."""

    failure: Failure | None = None
    slowest: SlowTick | None = None
    ticks: int = 0
    scenes: list[str] = []
    frames: list[InputFrame] = []
    refusal: str = ""  # why the process could not load the game


Order = Play | Retry | Record
# A line of the journal, which outlives its process: an input about to be played, or a new scene.
Entry = InputFrame | str
