"""A tick's output: plain data that the host carries out between ticks, in live play alone."""

from dataclasses import dataclass

from saisei.sim.sound.sounds import Sound


class Request:
    """The base of all outputs. Re-simulation discards them."""


@dataclass(frozen=True)
class Quit(Request):
    pass


@dataclass(frozen=True)
class Save(Request):
    slot: str


@dataclass(frozen=True)
class Load(Request):
    slot: str


@dataclass(frozen=True)
class Rewind(Request):
    ticks: int


@dataclass(frozen=True)
class WriteStore(Request):
    key: str
    value: bytes  # MessagePack; empty to delete the key


@dataclass(frozen=True)
class KeepReplay(Request):
    name: str


@dataclass(frozen=True)
class WatchReplay(Request):
    name: str


@dataclass(frozen=True)
class Open(Request):
    screen: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rumble(Request):
    strength: float
    ticks: int
    player: int | None


@dataclass(frozen=True)
class PlaySound(Request):
    sound: Sound
    volume: float = 1
    pitch: float = 0
    pan: float = 0
