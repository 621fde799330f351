"""The one scene: a walk, and the keys that change how its shadows are made."""

from saisei import SHADOW_FILTERS, Canvas, Part, Rect, Scene, Song, State, Sun, Tone, Vec, World
from saisei.games.komorebi import art
from saisei.games.komorebi.grove import Figure, draw_grove, sun_at
from saisei.games.komorebi.layout import FAR_EDGE, NEAR_EDGE, SIZE

_WIDTH, _HEIGHT = SIZE
_INK = "#fbf6dc"
_BIRD = Tone("sine", "E7", 0.22, steps=(0, 4, -1, 5), slide=2, decay=0.12, volume=0.06)
_TUNE = Song(
    Part(
        "E5:3 G5 A5:4 | G5:2 E5:2 D5:4 | C5:3 D5 E5:2 G5:2 | D5:6 .:2 | "
        "E5:3 G5 C6:4 | A5:2 G5:2 E5:4 | D5:3 E5 D5:2 A4:2 | C5:6 .:10",
        "bell",
        0.5,
        echo=0.5,
    ),
    Part(
        "C3 G3 E4 G3 D4:4 | A2 E3 C4 E3 B3:4 | F2 C3 A3 C3 G3:4 | G2 D3 B3 D3 A3:4 | "
        "A2 E3 C4 E3 B3:4 | F2 C3 A3 C3 G3:4 | G2 D3 B3 D3 A3:4 | C3 G3 E4 G3 D4:12",
        "piano",
        0.4,
    ),
    tempo=66,
)


class Walker(State):
    position: Vec
    travelled: float = 0.0
    moving: bool = False
    faces_left: bool = False

    def step(self, way: Vec) -> None:
        """Move, but not into the undergrowth."""
        x, y = self.position + way
        self.position = Vec(x, min(max(y, FAR_EDGE), NEAR_EDGE))
        self.travelled += way.length
        self.moving = way.length > 0.15
        if abs(way.x) > 0.1:
            self.faces_left = way.x < 0

    def frame(self, pace: float) -> int:
        """Return the frame of a stride that takes `pace` pixels for each."""
        return int(self.travelled / pace) % art.STRIDE if self.moving else art.STRIDE


class Walk(Scene):
    girl: Walker = Walker(position=Vec(260, 400))
    fox: Walker = Walker(position=Vec(170, 420))
    middle: float = 330.0
    filter: str = Sun().filter
    compared: str | None = None  # the filter on the left of a split screen
    shows_depth: bool = False

    def enter(self, world: World) -> None:
        world.audio.music(_TUNE, fade=120)

    def update(self, world: World) -> None:
        keys = world.input
        self.girl.step(Vec(keys.move.x * 1.6, keys.move.y * 1.1))
        gap = self.girl.position + (0, 16) - self.fox.position
        self.fox.step(gap.normalized() * min(max(gap.length - 70, 0) * 0.06, 2))
        self.middle += (self.girl.position.x + 40 - self.middle) * 0.04
        if keys.pressed("filter"):
            following = SHADOW_FILTERS.index(self.filter) + 1
            self.filter = SHADOW_FILTERS[following % len(SHADOW_FILTERS)]
        if keys.pressed("compare"):
            self._split_or_join()
        if keys.pressed("depth"):
            self.shows_depth = not self.shows_depth
        if keys.pressed("pause"):
            world.open("pause")
        if world.rng.random() < 0.004:
            world.audio.play(_BIRD, pitch=world.rng.uniform(-4, 3), pan=world.rng.uniform(-1, 1))

    def _split_or_join(self) -> None:
        if self.compared:
            self.filter, self.compared = self.compared, None
        else:
            self.compared = self.filter
            self.filter = Sun().filter if self.filter == "hard" else "hard"

    def draw(self, canvas: Canvas) -> None:
        walkers: list[Figure] = [
            (art.girl(self.girl.frame(3.6)), self.girl.position, self.girl.faces_left),
            (art.fox(self.fox.frame(2.4)), self.fox.position, self.fox.faces_left),
        ]
        names = [self.compared, self.filter] if self.compared else [self.filter]
        for index, name in enumerate(names):
            pane = Rect(index * _WIDTH / len(names), 0, _WIDTH / len(names), _HEIGHT)
            with canvas.clip(pane), canvas.moved((pane.center.x - _WIDTH / 2, 0)):
                sun = sun_at(canvas.tick, name)
                draw_grove(canvas, sun, self.middle, walkers, self.shows_depth)
            label = "depth map" if self.shows_depth else _spelt(name)
            _caption(canvas, label, pane.right - 140, 128)
        if self.compared:
            canvas.line((_WIDTH / 2, 0), (_WIDTH / 2, _HEIGHT), _INK, width=2)
        else:
            keys = map(canvas.key_name, ("move", "filter", "compare", "depth"))
            words = "{}: walk  ·  {}: filter  ·  {}: compare  ·  {}: depth map".format(*keys)
            _caption(canvas, words, 12, 380)


def _spelt(name: str) -> str:
    return " ".join(word.upper() if len(word) == 3 else word for word in name.split("_"))


def _caption(canvas: Canvas, text: str, x: float, width: float) -> None:
    box = Rect(x, _HEIGHT - 36, width, 25)
    canvas.rect(box, "#0a201ca8", corner=12, z=1)
    canvas.text(text, box.center, _INK, size=13, anchor="center", z=1)
