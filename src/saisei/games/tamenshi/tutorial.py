"""The tutorial, for someone who has never seen a mahjong tile."""

from typing import NamedTuple

from saisei import Canvas, Scene, Script, Vec, World, script
from saisei.games.tamenshi import panels
from saisei.games.tamenshi.panels import CREAM, MIDDLE
from saisei.games.tamenshi.puzzle import Problem, Puzzle
from saisei.games.tamenshi.well import Well


class Page(NamedTuple):
    title: str
    rows: tuple[tuple[str, str], ...]  # a sentence, and the tiles beneath it


STEPS = (
    Page(
        "The tiles",
        (
            (
                "Circles run from 1 to 9. Count the rings. A set has four of every tile.",
                "123456789p",
            ),
            ("Bamboo runs from 1 to 9 too. The bird is the 1.", "123456789s"),
            ("So do characters. The number is in the corner.", "123456789m"),
            ("Honours have no numbers: four winds and three dragons.", "1234z 567z"),
        ),
    ),
    Page(
        "A meld is three tiles",
        (
            ("A triplet is three of the same tile.", "555p 222s 777z"),
            ("A run is three numbers in a row, in one suit.", "234p 567s 789m"),
            ("These are not melds: suits cannot mix, and 1 does not follow 9.", "2p3s4m 891p"),
            ("Nor are these: honours make triplets only.", "123z 567z"),
        ),
    ),
    Problem(
        "Two melds",
        "/1p/2p/3p/4p/5p",
        "6p",
        "Tiles clear when they touch, share a suit, and make two or more melds.\n\n"
        "This row has 1-2-3, and lacks the 6 of 4-5-6. Drop it in any gold place.",
    ),
    Problem(
        "Any order",
        "//1s4s/2s/1s1s",
        "3s",
        "The melds need not lie in order. Any shape will do, joined side to side or top to "
        "bottom.\n\nThis heap needs a 3, to make 1-1-1 and 2-3-4.",
    ),
    Problem(
        "Make a path",
        "5z/5z/5z//7z/7z",
        "7z",
        "The tiles that clear must all connect through each other. A gap breaks the path, and so "
        "does a tile that is left over.\n\nThe right panel shows what clears in each column.",
    ),
    Problem(
        "Chains",
        "/1p4m/2p5m/3p6m/7p8p3m/1m2m",
        "9p",
        "After a clear, the tiles above fall, and may clear in turn. Each link of a chain "
        "multiplies its score.\n\nClear the circles, and watch the characters.",
    ),
    Problem(
        "A win",
        "/1s2s3s/4s6s/9s/7s8s//2s2s2s",
        "5s",
        "Four melds at once are a win, worth far more.\n\nBuild two heaps that cannot clear yet, "
        "and then join them with the missing tile. Only one column takes them all.",
    ),
    Page(
        "Wins score their patterns, called yaku",
        (
            ("Every win has chinitsu, one suit. With 1 to 9 it adds ittsu.", "123p 456p 789p 555p"),
            ("Tanyao has no 1 or 9. Iipeikou has the same run twice.", "234s 234s 567s 888s"),
            ("Honours alone are tsuuiisou, a limit hand or yakuman.", "111z 333z 555z 777z"),
            ("To last, give each suit two columns of its own. Good luck!", "19m 19p 19s 17z"),
        ),
    ),
)


class Reading(Scene):
    """Shows a page, and pops with whether to go on."""

    page: Page

    def update(self, world: World) -> None:
        if world.input.pressed("cancel"):
            world.pop(False)
        elif world.input.pressed("confirm") or world.input.pressed("click"):
            world.pop(True)

    def draw(self, canvas: Canvas) -> None:
        keys = f"{canvas.key_name('confirm')}: go on      {canvas.key_name('cancel')}: leave"
        panels.heading(canvas, self.page.title, keys)
        for number, (sentence, tiles) in enumerate(self.page.rows):
            at = Vec(MIDDLE, 128 + number * 119)
            canvas.text(sentence, at, CREAM, size=17, anchor="center")
            panels.spread(canvas, tiles, at + (0, 50))


@script
def tutorial(world: World) -> Script:
    """Go through the steps, until the player leaves one."""
    for step in STEPS:
        scene = Reading(page=step) if isinstance(step, Page) else Puzzle(problem=step, well=Well())
        finished = yield from world.call(scene)
        if not finished:
            return
