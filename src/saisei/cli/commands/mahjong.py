"""`saisei mahjong`."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from typing import Annotated, Any

import typer

from saisei.cli.options import JsonOption
from saisei.errors import BadInputError

app = typer.Typer()
Report = dict[str, Any]
LONGEST_LINE = 4096
SHOWN_WAITS = 6


def _scoring(text: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel="Scoring")


@app.command()
def mahjong(
    hand: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND", help="As in 123m456p789s11122z, or - for a hand on each line of input."
        ),
    ],
    seen: Annotated[str, typer.Option(metavar="TILES", help="Other tiles in view.")] = "",
    against: Annotated[str, typer.Option(metavar="TILES", help="An opponent's discards.")] = "",
    win: Annotated[str, _scoring("The winning tile.", metavar="TILE")] = "",
    tsumo: Annotated[bool, _scoring("It was self-drawn.", "--tsumo")] = False,
    riichi: Annotated[bool, _scoring("Riichi was declared.", "--riichi")] = False,
    seat: Annotated[str, _scoring("The winner's wind. East deals.", metavar="WIND")] = "south",
    prevailing: Annotated[str, _scoring("The round's wind.", "--round", metavar="WIND")] = "east",
    dora: Annotated[str, _scoring("The dora indicators.", metavar="TILES")] = "",
    ura: Annotated[str, _scoring("The ura dora indicators.", metavar="TILES")] = "",
    event: Annotated[list[str] | None, _scoring("Such as ippatsu. Repeat for more.")] = None,
    counters: Annotated[int, _scoring("Repeat counters (honba).")] = 0,
    sticks: Annotated[int, _scoring("Riichi sticks on the table.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Judge a mahjong hand: its yaku, waits, best discards and score."""
    from saisei.kits import mahjong as kit

    if not win and any((tsumo, riichi, dora, ura, event, counters, sticks)):
        raise BadInputError("Scoring needs the winning tile. Name it, as in --win 5p.")

    def report_on(tiles: str) -> Report:
        report = kit.judge(tiles)._asdict()
        names = kit.parse_tiles(tiles)
        if win:
            report["score"] = kit.score(
                tiles,
                win,
                tsumo=tsumo,
                riichi=riichi,
                seat_wind=seat,
                round_wind=prevailing,
                dora_indicators=dora,
                ura_indicators=ura,
                events=event or (),
                counters=counters,
                riichi_sticks=sticks,
            )._asdict()
        if against or seen:
            defence = kit.read_discards(against, hand=tiles, seen=seen)
        if len(names) == 14 and not report["complete"]:
            ranked = kit.rank_discards(tiles, seen=f"{seen} {against}")
            report["discards"] = [each._asdict() for each in ranked]
        if against:
            report["safe"] = defence.safe
            report["dangers"] = [each._asdict() for each in defence.tiles]
            report["likely_waits"] = [each._asdict() for each in defence.waits]
        return report

    def show(report: Report) -> None:
        print(json.dumps(report) if as_json else "\n".join(_describe(report)), flush=True)

    if hand == ["-"]:
        _batch(report_on, show)
    else:
        show(report_on(" ".join(hand)))


def _batch(report_on: Callable[[str], Report], show: Callable[[Report], None]) -> None:
    first, failures = "", 0
    for number, line in enumerate(_lines(), 1):
        if line.strip(' \t\n,;"\u3000'):
            try:
                show({"line": number, **report_on(line)})
            except BadInputError as error:
                show({"line": number, "error": str(error)})
                first, failures = first or f"line {number}: {error}", failures + 1
    if failures:
        raise BadInputError(first + (f" In all, {failures} lines are bad." if failures > 1 else ""))


def _lines() -> Iterator[str]:
    """Yield the lines of standard input. One that is far too long is cut, and then refused."""
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    while line := stream.readline(LONGEST_LINE):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(LONGEST_LINE)


def _describe(report: Report) -> Iterator[str]:
    if "error" in report:
        yield f"line {report['line']}: {report['error']}"
        return
    if report["complete"]:
        yield f"{report['hand']}: complete, as {' '.join(report['groups'])}"
        yield f"Yaku of the tiles alone: {', '.join(report['yaku']) or 'none'}"
    elif report["waits"]:
        yield f"{report['hand']}: ready, waiting on {' '.join(report['waits'])}"
    else:
        yield f"{report['hand']}: not complete, {_distance(report['distance'])}"
    for each in report.get("discards", ()):
        yield (
            f"  discard {each['tile']}: {_distance(each['distance'])}, "
            f"{each['left']:2} useful left  {' '.join(each['useful'])}"
        )
    if "score" in report:
        yield from _describe_score(**report["score"])
    if "dangers" in report:
        yield from _describe_defence(report)


def _distance(distance: int) -> str:
    return f"{distance} from ready" if distance else "ready"


def _describe_score(
    han: int, fu: int, points: int, payments: tuple[int, ...], yaku: dict[str, int]
) -> Iterator[str]:
    if not han:
        yield "No yaku, so the hand cannot win this way. Dora alone do not count."
        return
    shares = f" ({' + '.join(f'{each:,}' for each in payments)})" if len(payments) > 1 else ""
    yield f"{han} han, {fu} fu: {points:,} points{shares}"
    yield from (f"  {name} {worth}" for name, worth in yaku.items())


def _describe_defence(report: Report) -> Iterator[str]:
    from saisei.kits.mahjong import parse_tiles

    held = {name.replace("0", "5") for name in parse_tiles(report["hand"])}
    yield f"Safe against the opponent: {' '.join(report['safe'])}"
    for each in report["dangers"]:
        if each["tile"] in held:
            risk = "safe" if each["safe"] else f"{each['risk']:.1%}"
            yield f"  {each['tile']} {risk:>5}  {each['reason']}"
    yield "Their likeliest waits:"
    for each in report["likely_waits"][:SHOWN_WAITS]:
        yield (
            f"  {' '.join(each['tiles']):5} {each['share']:5.1%}  {each['shape']}, "
            f"holding {each['held']} in {each['ways']} ways"
        )
