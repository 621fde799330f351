"""A*, a flow field and line of sight, on an array. The pointer is the goal, and a click builds."""

import math

import numpy as np

from saisei import Canvas, Game, InputFrame, Scene, Terrain, Vec, World, press

CELL, START = 32, Vec(48, 48)
MUD = 5  # times as dear to cross


class Maze(Scene):
    terrain: Terrain = Terrain(np.zeros((15, 20)), cell=CELL)
    goal: Vec = START

    def enter(self, world: World) -> None:
        shares = world.rng.uniforms(300).reshape(15, 20)
        self.terrain.costs[shares < 0.35] = MUD
        self.terrain.costs[shares < 0.18] = math.inf
        self.terrain.costs[1, 1] = 1

    def update(self, world: World) -> None:
        self.goal, costs = world.input.pointer, self.terrain.costs
        if world.input.pressed("click") and (cell := self.terrain.cell_at(self.goal)):
            costs[cell] = 1 if costs[cell] == math.inf else math.inf

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#16202e")
        flow = self.terrain.flow(self.goal)
        for (row, column), cost in np.ndenumerate(self.terrain.costs):
            middle = Vec(column + 0.5, row + 0.5) * CELL
            if cost > 1:
                box = column * CELL, row * CELL, CELL - 1, CELL - 1
                canvas.rect(box, "#4a3826" if cost == MUD else "#7c8aa5")
            if flow.distance(middle) < math.inf:
                canvas.circle(middle, 2, "#5a7aa8")
                canvas.line(middle, middle + flow.direction(middle) * 11, "#5a7aa8")
        if path := self.terrain.path(START, self.goal):
            canvas.polygon(path, "#ffd23f", width=3, closed=False)
        canvas.line(
            START, self.goal, "#6bffb0" if self.terrain.sees(START, self.goal) else "#ff5a6a"
        )


def bot(world: World) -> InputFrame:
    return press(pointer=(560, 400))


game = Game(Maze, name="paths", bot=bot)

if __name__ == "__main__":
    game.play()
