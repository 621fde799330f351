"""`saisei story`: check, play, and the sheets for translators and actors."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from saisei.cli.options import JsonOption, RendererName, RendererOption, reporting
from saisei.errors import BadInputError
from saisei.finding import story_folder
from saisei.kits.story.checking.graph import draw_flow
from saisei.kits.story.checking.report import Report
from saisei.kits.story.checking.search import MOST_STATES, search
from saisei.kits.story.files.loading import checked_book, load_book
from saisei.kits.story.game import game_of_folder
from saisei.kits.story.sheets import exporting, importing
from saisei.kits.story.shelf import Source, book_of
from saisei.sim.definition import Definition, definition_of
from saisei.state.files.container import write_atomically

app = typer.Typer()
story = typer.Typer(no_args_is_help=True, help="Check, play or translate a visual novel.")
app.add_typer(story, name="story")

FolderArgument = Annotated[
    Path, typer.Argument(metavar="DIR", help="The folder that holds events.csv or events.xlsx.")
]
LanguageOption = Annotated[
    str | None, typer.Option(help="One of the story's `languages`, if it has several to pick from.")
]
OutOption = Annotated[Path, typer.Option(metavar="SHEET", help="An .xlsx or a .csv file to write.")]


def _say(text: str) -> None:
    """A pipe on Windows may have no way to write a Japanese name."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


@story.command()
def check(
    folder: FolderArgument,
    graph: Annotated[Path | None, typer.Option(metavar="OUT.svg", help="Draw the flow.")] = None,
    most_states: Annotated[int, typer.Option(min=1, help="Where to give up.")] = MOST_STATES,
    as_json: JsonOption = False,
) -> None:
    """Try every choice, and report unreachable rows, dead ends, idle flags and missing files."""
    if graph and graph.suffix.lower() != ".svg":
        raise BadInputError(f"The flow is drawn as SVG, so its name ends in .svg, unlike {graph}.")
    with reporting(as_json) as result:
        book = checked_book(story_folder(folder))
        report = Report(book, search(book, most_states=most_states))
        result.update(report.as_json())
        if graph:
            flow = search(book, most_states=most_states, with_flow=True)
            write_atomically(graph, draw_flow(book, flow))
        if not as_json:
            _say("\n".join(report.lines()))
    raise typer.Exit(0 if report.passed else 1)


@story.command()
def play(
    folder: FolderArgument,
    renderer: RendererOption = RendererName.AUTO,
    load: Annotated[Path | None, typer.Option(help="Start from this save.")] = None,
) -> None:
    """Read a story in a window, and reload it whenever one of its files is saved."""
    from saisei.host.desktop import launch

    def read() -> Definition:
        game = definition_of(game_of_folder(story_folder(folder)))
        book = book_of(game, Source("."))
        for note in (*book.slips, *book.notes):
            print(note, file=sys.stderr)
        return game

    launch.play(read(), renderer=renderer, load=load, reload=read)


@story.command()
def export(folder: FolderArgument, out: OutOption, language: LanguageOption = None) -> None:
    """Write a sheet of every line, for a translator."""
    book = load_book(story_folder(folder))
    _say(exporting.write_translation(book, language, out, story_folder(folder)))


@story.command("import")
def import_(
    folder: FolderArgument,
    sheet: Annotated[Path, typer.Argument(metavar="SHEET", help="What `export` wrote, filled in.")],
    language: LanguageOption = None,
) -> None:
    """Put a translator's sheet into that language's files."""
    _say(importing.import_translation(story_folder(folder), sheet, language))


@story.command()
def voices(folder: FolderArgument, out: OutOption, language: LanguageOption = None) -> None:
    """Write the voice script, with the file to record each line as."""
    book = load_book(story_folder(folder))
    _say(exporting.write_voice_script(book, language, out, story_folder(folder)))
