"""Checks a story of 2,000 events and 200 choices, against a playthrough and the release."""

import random
import tempfile
from functools import partial
from pathlib import Path

from measuring import interleaved, report
from released import beside_the_release

from saisei.kits.story.checking.scouting import play_at_random
from saisei.kits.story.checking.search import search
from saisei.kits.story.files.loading import load_book

LOAD_AND_SEARCH = """
from pathlib import Path
from time import process_time
from saisei.kits.story.checking.search import search
from saisei.kits.story.files import loading

def measure():
    started = process_time()
    book = getattr(loading, "checked_book", loading.load_book)(Path({folder!r}))
    loaded = process_time()
    assert search(book).complete
    return process_time() - loaded, process_time() - started
"""


def write_long_story(folder: Path, phases: int = 200, lines: int = 10, tied: bool = False) -> Path:
    """Each phase has ten rows and a choice of three, whose flags are read for three more phases.

    Four more flags are set by early choices and read to the end, where they pick the ending.
    Most rows are talk. If `tied`, five in each phase set a flag, in a chain to an ending.
    """
    rng, rows = random.Random(0), ["id,phase,when,set,kind"]
    folder.mkdir(exist_ok=True)
    prose = "".join(f"Mio: This is line {n} of a scene about a lantern.\n" for n in range(lines))
    for phase in range(1, phases + 1):
        for number in range(10):
            name, when, effect, kind, text = f"e{phase}_{number}", "", "", "", prose
            recent = [f"pick{each}" for each in range(max(1, phase - 3), phase + 1)]
            if phase == phases and number >= 5:
                when, kind = f"bond{number - 5}" if number < 9 else "", "ending"
            elif number == 0:
                bond = f"; bond{phase // 2 - 1} = 1" if phase in (2, 4, 6, 8) else ""
                text += f"* A -> pick{phase} = 1{bond}\n* B -> pick{phase} = 2\n* C\n"
            elif number == 1 and phase > 8 and phase % 5 == 0:
                when = f"bond{rng.randrange(4)} and pick{phase} == 1"
            elif number < 7:
                when = f"{rng.choice(recent)} == {rng.randrange(3)}"
                effect = f"met{phase} = 1" if number == 2 else ""
            elif number == 7:
                when = f"met{max(1, phase - 1)} or {rng.choice(recent)} > 1"
            if tied and 1 < phase < phases and number in (1, 4, 5, 7):
                effect = f"met{phase} = {int(number != 4)}"
            if tied and phase == phases and number == 5:
                when += f" and met{phase - 1}"
            span = f"{phase}-{phase + 1}" if number == 3 else phase
            rows.append(f"{name},{span},{when},{effect},{kind}")
            (folder / f"{name}.txt").write_text(text)
    (folder / "events.csv").write_text("\n".join(rows))
    return folder


def check(what: str, folder: Path) -> None:
    """A playthrough uses the checker's own means: rows indexed by phase, and no text."""
    book, rng = load_book(folder), random.Random(1)
    found = search(book)
    assert found.complete and len(found.reached) == 2000 and len(found.endings) == 5
    contenders = {
        "check": partial(search, book),
        "play": lambda: [play_at_random(book, rng) for _ in range(50)],
    }
    times = interleaved(contenders, rounds=7, calls=1)
    once = times["play"] / 50
    detail = f"{times['check']:.0f} ms for {found.states:,} states; {once:.2f} ms a playthrough"
    report(f"{what}, in playthroughs", times["check"] / once, detail, at_most=100)
    figures = beside_the_release(LOAD_AND_SEARCH.format(folder=str(folder)), rounds=5)
    for part, (today, released) in zip(("the search", "reading and search"), figures, strict=True):
        detail = f"{today * 1000:.0f} ms against {released * 1000:.0f} ms"
        report(f"   {part}, over the release's time", today / released, detail, at_most=1.5)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        whole, quarter = (write_long_story(Path(scratch, str(n)), n) for n in (200, 50))
        short, long = (write_long_story(Path(scratch, f"l{n}"), 2, n) for n in (1000, 4000))
        check("Checking 2,000 events", whole)
        check(
            "...with six in ten bearing on the ending",
            write_long_story(Path(scratch, "t"), tied=True),
        )
        for what, small, large in (("rows", quarter, whole), ("lines in a file", short, long)):
            loads = {"small": partial(load_book, small), "large": partial(load_book, large)}
            times = interleaved(loads, rounds=3, calls=1)
            detail = f"{times['small']:.0f} ms, and {times['large']:.0f} ms"
            ratio = times["large"] / times["small"]
            report(f"Loading four times the {what}, in times as long", ratio, detail, at_most=5)


if __name__ == "__main__":
    main()
