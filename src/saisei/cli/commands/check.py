"""`saisei check`."""

import sys
from collections.abc import Callable
from time import monotonic
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from saisei.cli.options import SEED_RANGE, GameArgument, JsonOption, reporting
from saisei.diagnostics.dropped import warn_of_dropped_calls
from saisei.finding import find_game
from saisei.sim.definition import definition_of
from saisei.timeline.autoplay import InputKind
from saisei.timeline.recording import MOST_TICKS
from saisei.tools.check import lockstep

app = typer.Typer()
_QUIET_SECONDS = 5


def _advancing(progress: Progress, title: str, ticks: int) -> Callable[[], None]:
    """Return what counts a tick: on a bar, or in a log with a line now and then."""
    task, done, said = progress.add_task(title, total=ticks), 0, monotonic()

    def advance() -> None:
        nonlocal done, said
        done += 1
        progress.advance(task)
        if progress.disable and monotonic() > said + _QUIET_SECONDS:
            said = monotonic()
            print(f"{title}: tick {done} of {ticks}", file=sys.stderr, flush=True)

    return advance


@app.command()
def check(
    game: GameArgument,
    ticks: Annotated[int, typer.Option(min=0, max=MOST_TICKS, help="How many to play.")] = 600,
    seed: Annotated[int, typer.Option(**SEED_RANGE)] = 0,
    source: Annotated[
        InputKind | None,
        typer.Option("--input", case_sensitive=False, help="By default random, and then the bot."),
    ] = None,
    web: Annotated[
        bool, typer.Option("--web", help="Also run it under Pyodide, and compare.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Look for whatever makes a game diverge or fail to save. Then name the cause."""
    console = Console(stderr=True)
    with reporting(as_json) as result:
        definition = definition_of(find_game(game))
        warn_of_dropped_calls(definition)
        sources = [source] if source else lockstep.sources_for(definition)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bars = {each: _advancing(progress, f"{each} input", ticks) for each in sources}
            failure = lockstep.check(definition, ticks, seed, sources, lambda each: bars[each]())
        if web and not failure:
            from saisei.tools.web.checking import check_web

            failure = check_web(definition, ticks, seed, sources)
        each, finding = failure or (None, None)
        result.update(game=definition.name, ticks=ticks, passed=finding is None)
        if finding:
            result.update(finding._asdict(), input=each, advice=finding.advice)
            del result["remedy"]
    if finding:
        message = f"{definition.name} fails with {each} input, {finding}"
        print(message, file=sys.stderr if as_json else sys.stdout)
        raise typer.Exit(1)
    if not as_json:
        verdict = "state, picture and sound stay the same when restored and in another process"
        if not definition.deterministic:
            verdict = "state can be saved and loaded (it is declared not to be deterministic)"
        print(f"{definition.name} passes. Over {ticks} ticks of {' and '.join(sources)} input,")
        print(f"its {verdict}.")
        if web:
            is_same = definition.deterministic
            print(f"On the web, {'every tick has the same state' if is_same else 'it runs too'}.")
