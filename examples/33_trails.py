"""Trails whose images stay, gather, hold their spacing, or fall away as chips."""

from saisei import Canvas, Game, Look, Scene, World
from saisei.kits.danmaku import Barrage, ChipTrails, Trails, accelerate, coast, curve, fall, hold

PICTURE_TICK = 118
FRAMES = [Look("soft", size) for size in range(20, 4, -2)]
STOP_AND_GO = [curve(1, 50), curve(-1, 50), hold(50), accelerate(7, 20), coast(60)]


class Trailing(Scene):
    lanes: dict[str, Barrage] = {
        "stay": Trails(FRAMES, mode="stay", every=10, color="#ff5fb4"),
        "gather": Trails(FRAMES, mode="gather", every=6, color="#2fd9ff"),
        "hold": Trails(FRAMES, mode="hold", every=6, color="#3ee88b"),
        "chips": ChipTrails(FRAMES, every=3, life=70, motion=fall((0, 0.02)), color="#ffd23d"),
    }

    def update(self, world: World) -> None:
        for place, lane in enumerate(self.lanes.values()):
            if world.tick % 200 == 0:
                start, head = (110, 85 + 105 * place), Look("star", 30)
                lane.fire(start, speed=4, angle=-25, motion=STOP_AND_GO, look=head)
            lane.step(world.bounds)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0d1e")
        for place, (name, lane) in enumerate(self.lanes.items()):
            canvas.text(name, (24, 85 + 105 * place), "#aab2dc", anchor="left")
            canvas.swarm(lane)


game = Game(Trailing, name="trails")

if __name__ == "__main__":
    game.play()
