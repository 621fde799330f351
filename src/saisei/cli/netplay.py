"""The options with which `play` and `run` go online."""

from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from saisei.errors import BadInputError

if TYPE_CHECKING:
    from saisei.net.visit import Plan

HostOption = Annotated[
    str | None,
    typer.Option(metavar="PORT", help="Host a match. 0.0.0.0:PORT/CODE lets other computers in."),
]
JoinOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Join HOST:PORT, or HOST:PORT/ROOM at a relay."),
]
SpectateOption = Annotated[bool, typer.Option("--spectate", help="Only watch the match.")]
NameOption = Annotated[str, typer.Option(help="What the others call you.", show_default=False)]
PlayersOption = Annotated[
    int | None, typer.Option(min=2, max=4, help="Start with this many, and not a full room.")
]
LagOption = Annotated[
    float, typer.Option(min=0, max=5000, metavar="MS", help="Add this to the round trip.")
]
LossOption = Annotated[
    float, typer.Option(min=0, max=100, metavar="PERCENT", help="Lose this share of packets.")
]


class Options(NamedTuple):
    host: str | None
    join: str | None
    spectate: bool
    name: str
    players: int | None
    lag: float
    loss: float


def plan_from(options: Options, relay: str | None, offline: dict[str, object]) -> "Plan | None":
    """Return how to get into a match, if the options ask for one. `offline` ones forbid that."""
    host, join, spectate, name, players, lag, loss = options
    if host is None and join is None:
        if spectate or name or players or lag or loss:
            raise BadInputError("That option is for a match. Add --host PORT or --join ADDRESS.")
        return None
    if host is not None and join is not None:
        raise BadInputError("Give either --host or --join.")
    for option in (option for option, value in offline.items() if value):
        raise BadInputError(f"{option} does not work in a match.")
    from saisei.net.addresses import parse_place, place_to_host
    from saisei.net.visit import Plan

    return Plan(
        parse_place(join or "", relay) if host is None else place_to_host(host),
        serves=host is not None,
        watches=spectate,
        name=name,
        players=players,
        lag=lag / 1000,
        loss=loss / 100,
    )
