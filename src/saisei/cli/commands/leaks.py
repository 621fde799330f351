"""`saisei leaks`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from saisei.cli.options import SEED_RANGE, JsonOption, reporting
from saisei.errors import BadInputError
from saisei.finding import find_game
from saisei.sim.definition import definition_of
from saisei.sim.stepping import new_world
from saisei.sim.world import World
from saisei.timeline.autoplay import InputKind, Source, input_source
from saisei.timeline.recording import MOST_TICKS
from saisei.tools.leaks.census import Census, Leak
from saisei.tools.leaks.serials import Serials
from saisei.tools.replays import replay_and_game

app = typer.Typer()


@app.command()
def leaks(
    target: Annotated[str, typer.Argument(metavar="GAME_OR_REPLAY", help="What to play.")],
    game: Annotated[str | None, typer.Option(help="A replay's game, unless installed.")] = None,
    ticks: Annotated[
        int | None, typer.Option(min=1, max=MOST_TICKS, help="3600, or the whole replay.")
    ] = None,
    seed: Annotated[int, typer.Option(**SEED_RANGE)] = 0,
    kind: Annotated[
        InputKind | None,
        typer.Option("--input", case_sensitive=False, help="By default the bot, or else random."),
    ] = None,
    break_at: Annotated[
        int | None, typer.Option(min=1, metavar="SERIAL", help="Debug where this object is made.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List what keeps growing, and what outlives its scene. Each comes with its holders."""
    begin: Callable[[], World]
    source: Source
    with reporting(as_json) as result:
        path = Path(target)
        if game or path.suffix == ".replay" or (path.is_file() and path.suffix != ".py"):
            _, recording, definition = replay_and_game(path, game)
            ticks = min(ticks or MOST_TICKS, len(recording.frames))
            begin = lambda: recording.first_world(definition)  # noqa: E731
            source = lambda world: recording.frames[world.tick - recording.start]  # noqa: E731
        else:
            definition, ticks = definition_of(find_game(target)), ticks or 3600
            kind = kind or (InputKind.BOT if definition.bot else InputKind.RANDOM)
            begin = lambda: new_world(definition, seed)  # noqa: E731
            source = input_source(kind, definition, seed)
        serials = Serials(definition.catalog, break_at)
        census = Census(definition.catalog, serials)
        with serials.counting():
            census.play(begin(), ticks, source)
        if break_at and break_at > serials.count:
            raise BadInputError(f"This run makes {serials.count} objects, so none is #{break_at}.")
        growing, outliving = census.growing(), list(census.outliving.values())
        result.update(
            game=definition.name,
            ticks=ticks,
            growing=[each._asdict() for each in growing],
            outliving=[each._asdict() for each in outliving],
        )
    if not as_json:
        for each in growing:
            print(f"{each.name} keeps growing: {', '.join(map(str, each.counts))}.{_holder(each)}")
        for each in outliving:
            print(f"{each.counts[0]} × {each.name} outlived the scene {each.scene}.{_holder(each)}")
        if not growing and not outliving:
            print(f"In {ticks} ticks, nothing kept growing and nothing outlived its scene.")
    raise typer.Exit(1 if growing or outliving else 0)


def _holder(leak: Leak) -> str:
    example = f" is #{leak.serial}, made in {leak.made_in}" if leak.serial else ""
    return f"\n  {leak.path}{example}"
