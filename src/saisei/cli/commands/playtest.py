"""`saisei playtest`."""

import os
import secrets
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from textwrap import indent
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from saisei.cli.options import GameArgument, JsonOption, reporting
from saisei.errors import BadInputError
from saisei.finding import find_game
from saisei.kernels.threads import usable_cores
from saisei.sim.definition import definition_of
from saisei.timeline.autoplay import InputKind, input_source
from saisei.timeline.recording import MOST_TICKS
from saisei.tools.check.lockstep import sources_for
from saisei.tools.playtest import executors
from saisei.tools.playtest.campaign import Campaign, Finding, Report
from saisei.tools.playtest.messages import Play, Setup

app = typer.Typer()
MOST_RUNS = 1_000_000
RENDER_EVERY = 60


@app.command()
def playtest(
    game: GameArgument,
    runs: Annotated[int, typer.Option(min=1, max=MOST_RUNS, help="One seed each.")] = 20,
    ticks: Annotated[int, typer.Option(min=0, max=MOST_TICKS, help="Of each run.")] = 3600,
    seed: Annotated[int, typer.Option(min=-(2**62), max=2**62, help="The first run's.")] = 0,
    source: Annotated[
        InputKind | None,
        typer.Option("--input", case_sensitive=False, help="By default random and bot in turn."),
    ] = None,
    draw: Annotated[bool, typer.Option("--draw", help="Render every tick.")] = False,
    timeout: Annotated[float, typer.Option(help="Seconds after which a tick has hung.")] = 10,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, help="One a core by default.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    out: Annotated[Path, typer.Option(help="The folder for replays.")] = Path("playtest"),
    as_json: JsonOption = False,
) -> None:
    """Play many seeds, and shrink each failure to a short replay."""
    if not 0.1 <= timeout <= 86_400:
        raise BadInputError("A timeout is from 0.1 to 86,400 seconds. Try --timeout 10")
    if os.path.exists(out) and not out.is_dir():
        raise BadInputError(f"{out} is a file. Name a folder for the replays with --out.")
    if scheduler is not None and not scheduler.strip():
        raise BadInputError("--scheduler needs the address that `dask scheduler` prints.")
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with reporting(as_json) as result:
        definition = definition_of(find_game(game))
        sources = [source] if source else sources_for(definition)
        input_source(sources[-1], definition, seed)  # refuses a bot that the game does not have
        locator = definition.locator if os.path.exists(game) else game
        orders = map(partial(Play, ticks=ticks), range(seed, seed + runs), cycle(sources))
        setup = Setup(secrets.token_hex(8), locator, timeout, 1 if draw else RENDER_EVERY)
        with (
            executors.cluster(setup, scheduler.strip())
            if scheduler
            else executors.local(setup, jobs or usable_cores()) as workers,
            Progress(
                *columns, console=console, transient=True, disable=not console.is_terminal
            ) as bar,
        ):
            campaign = Campaign(definition, setup, workers)
            campaign.play(orders, partial(bar.advance, bar.add_task("playing", total=runs)))
            causes = len(campaign.soonest)
            shrinking = bar.add_task("shrinking", total=causes, visible=causes > 0)
            report = campaign.report(out, partial(bar.advance, shrinking))
        result.update(msgspec.to_builtins(report))
    if not as_json:
        print("\n".join(_lines(report)))
    if report.findings:
        raise typer.Exit(1)


def _lines(report: Report) -> Iterator[str]:
    failed = sum(len(each.seeds) for each in report.findings)
    verdict = f"{failed} failed" if failed else "none failed"
    yield f"{report.game}: {report.ticks:,} ticks in {_count(report.runs, 'run')}, and {verdict}."
    for finding in report.findings:
        yield f"\n{finding.cause}, in {_count(len(finding.seeds), 'run')}"
        yield indent("\n".join(_finding_lines(finding)), "  ")
    reached = ", ".join(f"{name} ({runs})" for name, runs in report.scenes.items())
    yield f"\nScenes reached (runs): {reached or 'none'}"
    if report.unreached:
        yield f"Never reached: {', '.join(report.unreached)}"
    if report.slowest:
        yield "Slowest ticks:"
    for slow in report.slowest:
        place = f"{slow.scene}, tick {slow.tick} of seed {slow.seed} with {slow.input} input"
        yield f"{slow.milliseconds:9.2f} ms  {place}"


def _finding_lines(finding: Finding) -> Iterator[str]:
    yield finding.detail
    yield f"Soonest at tick {finding.tick} of seed {finding.seed}, with {finding.input} input."
    if finding.whole_replay:
        yield f"The replay is its last {finding.replay_ticks} ticks. All: {finding.whole_replay}"
    elif finding.replay_ticks is not None:
        yield f"Shrunk to {_count(finding.replay_ticks, 'tick')}."
    elif not finding.repeats:
        yield "The same input did not lead to it again. `saisei check` may find why."
    yield f"To see it: {finding.command}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
