"""The puzzles, and the menu that lists them."""

from saisei import Canvas, Menu, Rect, Scene, Script, World, script
from saisei.games.tamenshi import panels
from saisei.games.tamenshi.puzzle import Problem, Puzzle

PROBLEMS = (
    Problem("The bridge", "/4m1m//1m1m//4m4m2m", "1m3m", "Three islands, and two tiles."),
    Problem("Lean on", "/3s3p/3s2s/3s3s3p6p5p/7p", "3p1s", "Clear the bamboo, and circles fall."),
    Problem("South, west", "//4m2z2z3z3z/3m5m/3z/4m5m", "2z3m", "Honours make triplets only."),
    Problem("A full hand", "//1s1s5s/3s/4s2s/3s3s/4s", "2s1s1s", "Clear nothing until the end."),
    Problem("Tower", "//1m6m/7m9p/4p7p/5m2m5p", "6p3m8p", "A tile can be a step for the next."),
    Problem(
        "Three falls",
        "/9m2m6p9p8p/3m9s6p/8m9s6p8s/7s7p/9s9s",
        "4m7m",
        "One chain takes all three suits.",
    ),
    Problem("Dragons", "//4s3s7z/4s7s5z7z5z/5s6s/9s7z", "5z8s2s", "The dragons go last."),
    Problem(
        "Two harvests",
        "/2p5m/3p3m4m2m4m/4p5p8p9p1m/5m/3p4p",
        "3m7p3m",
        "There is exactly one way.",
    ),
    Problem(
        "Layers",
        "/6s5m/5s5p6p/2m4m6p7p5s3s/7s/4s4m7p",
        "3m8p6m",
        "No bamboo is coming, so a fall must clear it.",
    ),
    Problem(
        "Four seasons",
        "/8m4m6s7s/6z5m6z8s/2p2p6z/8p3z3m3z7s/2p3z9m8s/9p",
        "7m7p9s",
        "Every suit, in three moves.",
    ),
)


class Puzzles(Scene):
    menu: Menu = Menu(
        items=[*(problem.name for problem in PROBLEMS), "Back"], box=Rect(250, 116, 400, 460)
    )
    solved: list[str] = []

    def enter(self, world: World) -> None:
        self.solved = world.store.get("solved", [])

    def update(self, world: World) -> None:
        chosen = self.menu.chosen(world)
        if chosen == "Back" or world.input.pressed("cancel"):
            world.pop()
        elif chosen:
            world.start(self.attempt(world, PROBLEMS[self.menu.index]))

    @script
    def attempt(self, world: World, problem: Problem) -> Script:
        solved = yield from world.call(Puzzle(problem=problem))
        if solved:
            world.store["solved"] = self.solved = sorted({*self.solved, problem.name})
            self.menu.index += 1

    def draw(self, canvas: Canvas) -> None:
        panels.heading(canvas, "Puzzles", f"{len(self.solved)} of {len(PROBLEMS)} solved")
        self.menu.draw(canvas)
        for number, problem in enumerate(PROBLEMS):
            row = self.menu.row_box(number)
            done = problem.name in self.solved
            canvas.circle((row.x + 24, row.center.y), 7, panels.GOLD, width=0 if done else 1)
