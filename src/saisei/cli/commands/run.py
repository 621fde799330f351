"""`saisei run`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from saisei.cli import netplay
from saisei.cli.options import (
    SEED_RANGE,
    GameArgument,
    JsonOption,
    RendererName,
    RendererOption,
    reporting,
)
from saisei.diagnostics.costs import Costs, table
from saisei.finding import find_game
from saisei.sim.definition import definition_of
from saisei.timeline.autoplay import InputKind
from saisei.timeline.recording import MOST_TICKS
from saisei.tools.headless import HeadlessRun

app = typer.Typer()
_DEAREST = 15  # how many functions a profile prints; its JSON has them all


@app.command()
def run(
    game: GameArgument,
    ticks: Annotated[int, typer.Option(min=0, max=MOST_TICKS, help="How many more to run.")] = 600,
    seed: Annotated[int | None, typer.Option(help="0, or the loaded save's.", **SEED_RANGE)] = None,
    source: Annotated[
        InputKind, typer.Option("--input", case_sensitive=False, help="Who plays.")
    ] = InputKind.NONE,
    draw: Annotated[bool, typer.Option("--draw", help="Render every tick.")] = False,
    renderer: RendererOption = RendererName.AUTO,
    load: Annotated[Path | None, typer.Option(help="Start from this save.")] = None,
    save: Annotated[Path | None, typer.Option(help="Save at the end.")] = None,
    record: Annotated[Path | None, typer.Option(help="Write a replay.")] = None,
    screenshot: Annotated[Path | None, typer.Option(help="Write the last frame as a PNG.")] = None,
    as_json: JsonOption = False,
    profile: Annotated[
        bool, typer.Option("--profile", help="Draw too, and list the functions that cost most.")
    ] = False,
    host: netplay.HostOption = None,
    join: netplay.JoinOption = None,
    spectate: netplay.SpectateOption = False,
    name: netplay.NameOption = "",
    players: netplay.PlayersOption = None,
    lag: netplay.LagOption = 0,
    loss: netplay.LossOption = 0,
) -> None:
    """Run a game with no window. It never touches the player's store or slots."""
    with reporting(as_json) as result:
        definition = definition_of(find_game(game))
        options = netplay.Options(host, join, spectate, name, players, lag, loss)
        if plan := netplay.plan_from(options, definition.relay, {"--load": load}):
            from saisei.tools.headless_match import HeadlessMatch

            runner: HeadlessRun = HeadlessMatch(definition, plan, seed, renderer)
        else:
            runner = HeadlessRun(definition, seed, load, renderer)
        if profile:
            runner.costs, draw = Costs(), True
        runner.advance(ticks, source, draw=draw)
        costs = runner.costs.dearest_first() if runner.costs else []
        if screenshot:
            runner.screenshot(screenshot)
        if record:
            runner.save_replay(record)
        if save:
            runner.save(save)
        result.update(runner.summary())
        if profile:
            result["profile"] = [cost._asdict() for cost in costs]
    if failure := runner.failure(record):
        print(f"saisei: {failure}", file=sys.stderr)
        raise typer.Exit(1)
    if not as_json:
        drawing = f", draw {result['draw_ms']:.3f} ms" if draw else ""
        rollbacks = f", {result['rollbacks']} rollbacks" if plan else ""
        print(
            f"{result['game']}: tick {result['tick']}, checksum {result['checksum'] or 'none'}, "
            f"median update {result['update_ms']:.3f} ms{drawing}{rollbacks}"
        )
        if profile:
            print(f"\nOn average, for each tick:\n{table(costs[:_DEAREST])}\n")
            print(f"Turning the draws into pixels took another {result['render_ms']:.3f} ms.")
            print("The profiler slows small functions most, so take the times as a guide.")
