"""What stands behind the words: a background, portraits and sounds. All are held by name."""

from collections.abc import Collection
from typing import NamedTuple

from saisei import Canvas, Rect
from saisei.inner import added_fields, clamp
from saisei.kits.story.cast import character_in, is_speaker
from saisei.kits.story.files.cues import PLACES, ambiences_in
from saisei.kits.story.files.media import Media, is_color
from saisei.kits.story.player.layout import Layout
from saisei.kits.story.steps import Cue


class Pose(NamedTuple):
    """Where a portrait's foot is on the canvas, or the camera's centre on the background."""

    x: float = 0.5
    y: float = 0.5
    scale: float = 1.0

    def after(self, cue: Cue) -> "Pose":
        """Return it with the parts that a command gives."""
        given = PLACES.get(cue.place, cue.x), cue.y, cue.scale
        return Pose(*(old if new is None else new for old, new in zip(self, given, strict=True)))


@added_fields("own_pose")
class Portrait(NamedTuple):
    who: str
    picture: str
    place: str
    own_pose: Pose | None = None  # unless it stands at one of the named places, at its own size

    @property
    def pose(self) -> Pose:
        return self.own_pose or Pose(PLACES[self.place], 1.0)

    def after(self, cue: Cue) -> "Portrait":
        """Return it where a command puts it."""
        placed, pose = (
            self._replace(place=cue.place or self.place, own_pose=None),
            self.pose.after(cue),
        )
        return placed if placed.pose == pose else placed._replace(own_pose=pose)


@added_fields("camera", "ambience", "page")
class Stage(NamedTuple):
    background: str = ""
    portraits: tuple[Portrait, ...] = ()
    music: str = ""
    text_effect: str = ""
    camera: Pose = Pose()
    ambience: tuple[str, ...] = ()
    page: int = 0  # counts the pages since the box was last used

    def portrait(self, who: str) -> Portrait | None:
        """Return a character's portrait, if it is showing."""
        return next((each for each in self.portraits if each.who == who), None)

    def after(self, cue: Cue, characters: Collection[str] = ()) -> "Stage":
        """Return the stage as a command leaves it."""
        who = character_in(cue, characters)
        others = tuple(each for each in self.portraits if who not in ("", each.who))
        match cue.command:
            case "background":
                return self._replace(background=cue.name, portraits=(), camera=Pose().after(cue))
            case "camera":
                is_reset = cue.x is None and cue.scale is None
                return self._replace(camera=Pose() if is_reset else self.camera.after(cue))
            case "show" if cue.name:
                stood = self.portrait(who) or Portrait(who, "", "center")
                shown = stood._replace(picture=cue.name).after(cue)
                return self._replace(portraits=(*others, shown))
            case "move":
                moved = (each.after(cue) if each.who == who else each for each in self.portraits)
                return self._replace(portraits=tuple(moved))
            case "hide" | "show":
                return self._replace(portraits=others)
            case "music":
                return self._replace(music=cue.name)
            case "ambience":
                return self._replace(ambience=ambiences_in(cue.name))
            case "text":
                return self._replace(text_effect="" if cue.effect == "none" else cue.effect)
            case "page":
                return self._replace(page=self.page + 1 if cue.name else 0)
        return self

    def draw(self, canvas: Canvas, media: Media, speaker: str = "", dim: float = 0) -> None:
        """A missing picture shows as its name, so that a draft can be read."""
        self._draw_background(canvas, media)
        bounds, layout = canvas.bounds, Layout(canvas.bounds)
        for portrait in self.portraits:
            x, y, scale = portrait.pose
            foot = round(bounds.width * x), round(bounds.height * y)
            is_silent = dim and speaker and not is_speaker(portrait.who, speaker)
            level = round(255 * (1 - dim)) if is_silent else 255
            if layers := media.picture(portrait.picture):
                scale *= bounds.height / max(media.stage_height, layers[0].height)
                for art in layers:
                    canvas.image(art.file, foot, anchor="bottom", scale=scale, tint=(level,) * 3)
            else:
                box = layout.column(280, 130 * layout.unit, 600)
                box = box._replace(x=foot[0] - box.width // 2)
                _placeholder(canvas, box, portrait.picture, "#4a5068")

    def _draw_background(self, canvas: Canvas, media: Media) -> None:
        bounds, (x, y, zoom) = canvas.bounds, self.camera
        if layers := media.picture(self.background):
            width, height = layers[0][1:]
            scale = max(bounds.width / width, bounds.height / height) * zoom
            spare = (width * scale - bounds.width) / 2, (height * scale - bounds.height) / 2
            across = clamp((0.5 - x) * width * scale, -spare[0], spare[0]) if spare[0] > 0 else 0
            down = clamp((0.5 - y) * height * scale, -spare[1], spare[1]) if spare[1] > 0 else 0
            for art in layers:
                canvas.image(art.file, bounds.center + (across, down), scale=scale)
        elif self.background and is_color(self.background):
            canvas.rect(bounds, self.background)
        elif self.background:
            _placeholder(canvas, bounds, self.background, "#2b3040")


def _placeholder(canvas: Canvas, box: Rect, name: str, color: str) -> None:
    layout = Layout(canvas.bounds)
    canvas.rect(box, color)
    at = box.center.x, box.y + 40 * layout.unit
    canvas.text(name, at, "#c9cde0", size=layout.size(24), anchor="top", width=box.width)
