"""What the check and its processes say to each other, as lines of JSON."""

from enum import StrEnum

import msgspec

from saisei.sim.input.actions import InputFrame
from saisei.timeline.autoplay import InputKind


class Role(StrEnum):
    """What a process does besides playing."""

    UNBROKEN = "unbroken"  # draws, and asks the bot
    RESTORED = "restored"  # rewinds, saves and loads, with another hash seed and warped clocks
    WITNESS = "witness"  # has that hash seed alone, and is started to tell causes apart


class Begin(msgspec.Struct, tag=True):
    game: str
    role: Role
    seed: int
    source: InputKind


class Step(msgspec.Struct, tag=True):
    frames: list[InputFrame]


class Confirm(msgspec.Struct, tag=True):
    """Asks for the real checksum, since fingerprints can differ for equal states."""


class Explain(msgspec.Struct, tag=True):
    pass


class Reply(msgspec.Struct):
    """Hashes of what a tick left, or why there is none."""

    state: str | None = None
    picture: str = ""
    sounds: str = ""
    next_frame: InputFrame | None = None  # from the unbroken process
    cause: str = ""
    detail: str = ""


class Evidence(msgspec.Struct):
    """What a process knows of its last tick."""

    snapshot: bytes
    picture: list[str]
    sounds: list[str]
    meddling: tuple[str, str] | None  # "draw" or "bot", and the change that it made
    calls: dict[str, str]  # a cause, and the call that points to it
    lines: list[tuple[str, int]]  # of the game's own code, as they ran
    sets: dict[str, list[str]]  # each set's items before the tick in their order, by its path
    imported: dict[str, str]  # each global's hash at the start
    changed: list[str]  # the globals that have changed since
