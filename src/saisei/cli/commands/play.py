"""`saisei play`."""

from pathlib import Path
from typing import Annotated

import typer

from saisei.cli import netplay
from saisei.cli.options import SEED_RANGE, GameArgument, RendererName, RendererOption
from saisei.errors import BadInputError
from saisei.finding import find_game, reload_game
from saisei.sim.definition import Definition, definition_of
from saisei.timeline.autoplay import InputKind

app = typer.Typer()


@app.command()
def play(
    game: GameArgument,
    watch: Annotated[bool, typer.Option("--watch", help="Reload code as it is edited.")] = False,
    renderer: RendererOption = RendererName.AUTO,
    seed: Annotated[int | None, typer.Option(help="A new one by default.", **SEED_RANGE)] = None,
    load: Annotated[Path | None, typer.Option(help="Start from this save.")] = None,
    record: Annotated[Path | None, typer.Option(help="Write a replay on quitting.")] = None,
    bot: Annotated[bool, typer.Option("--bot", help="Let the game's bot play.")] = False,
    web: Annotated[bool, typer.Option("--web", help="Play its build for the web.")] = False,
    host: netplay.HostOption = None,
    join: netplay.JoinOption = None,
    spectate: netplay.SpectateOption = False,
    name: netplay.NameOption = "",
    players: netplay.PlayersOption = None,
    lag: netplay.LagOption = 0,
    loss: netplay.LossOption = 0,
) -> None:
    """Play a game in a window, or in the browser."""
    options = netplay.Options(host, join, spectate, name, players, lag, loss)
    if web:
        if any(options):
            raise BadInputError("--web takes no other option. In the page, F2 goes online.")
        if watch or bot or load or record or seed is not None or renderer != RendererName.AUTO:
            raise BadInputError("--web takes no other option. The page opens saves and replays.")
        from saisei.tools.web import serving

        return serving.play(definition_of(find_game(game)))
    from saisei.host.desktop import launch

    current = find_game(game)
    offline: dict[str, object] = {"--load": load, "--watch": watch}
    plan = netplay.plan_from(options, definition_of(current).relay, offline)

    def reload() -> Definition:
        nonlocal current
        current = reload_game(current)
        return definition_of(current)

    launch.play(
        definition_of(current),
        seed=seed,
        renderer=renderer,
        load=load,
        record=record,
        autoplay=InputKind.BOT if bot else InputKind.NONE,
        reload=reload if watch else None,
        plan=plan,
    )
