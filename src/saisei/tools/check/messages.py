"""What the check and its processes say to each other, as lines of JSON."""

from enum import StrEnum

import msgspec

from saisei.sim.input.actions import InputFrame
from saisei.timeline.autoplay import InputKind


class Role(StrEnum):
    """How a process differs from plain play. Each also has a hash seed and a clock of its own."""

    UNBROKEN = "unbroken"
    DRAWN = "drawn"
    RESTORED = "restored"


class Begin(msgspec.Struct, tag=True):
    game: str
    role: Role
    seed: int
    source: InputKind


class Step(msgspec.Struct, tag=True):
    frame: InputFrame


class Explain(msgspec.Struct, tag=True):
    pass


class Reply(msgspec.Struct):
    """The state after a tick, or why there is none."""

    checksum: str = ""
    next_frame: InputFrame | None = None  # from the unbroken process, which alone asks the bot
    cause: str = ""
    detail: str = ""


class Evidence(msgspec.Struct):
    """What a process knows of its last tick."""

    snapshot: bytes
    calls: dict[str, str]  # a cause, and the call that points to it
    imported: dict[str, str]  # each global's hash at the start
    changed: list[str]  # the globals that have changed since
