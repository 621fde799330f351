"""What stands behind the words: a background, portraits and music. All are held by name."""

from typing import NamedTuple

from saisei import Canvas, Rect
from saisei.kits.story.files.commands import PLACES
from saisei.kits.story.files.folder import name_key
from saisei.kits.story.files.media import Media, is_color
from saisei.kits.story.player.layout import Layout
from saisei.kits.story.steps import Cue


class Portrait(NamedTuple):
    who: str  # the first word of its picture's name
    picture: str
    place: str


class Stage(NamedTuple):
    background: str = ""
    portraits: tuple[Portrait, ...] = ()
    music: str = ""
    text_effect: str = ""

    def after(self, cue: Cue) -> "Stage":
        """Return the stage as a command leaves it."""
        who = name_key(cue.name).rpartition("/")[2].partition(" ")[0].partition(".")[0]
        others = tuple(each for each in self.portraits if who not in ("", each.who))
        match cue.command:
            case "background":
                return self._replace(background=cue.name, portraits=())
            case "show" if cue.name:
                stood = next((each.place for each in self.portraits if each.who == who), "center")
                return self._replace(
                    portraits=(*others, Portrait(who, cue.name, cue.place or stood))
                )
            case "hide" | "show":
                return self._replace(portraits=others)
            case "music":
                return self._replace(music=cue.name)
            case "text":
                return self._replace(text_effect="" if cue.effect == "none" else cue.effect)
        return self

    def draw(self, canvas: Canvas, media: Media) -> None:
        """A missing picture shows as its name, so that a draft can be read."""
        bounds, layout = canvas.bounds, Layout(canvas.bounds)
        if art := media.pictures.get(self.background):
            scale = max(bounds.width / art.width, bounds.height / art.height)
            canvas.image(art.file, bounds.center, scale=scale)
        elif self.background and is_color(self.background):
            canvas.rect(bounds, self.background)
        elif self.background:
            _placeholder(canvas, bounds, self.background, "#2b3040")
        for _, picture, place in self.portraits:
            foot = round(bounds.width * PLACES[place]), bounds.height
            if art := media.pictures.get(picture):
                scale = bounds.height / max(720, art.height)
                canvas.image(art.file, foot, anchor="bottom", scale=scale)
            else:
                box = layout.column(280, 130 * layout.unit, 600)
                _placeholder(canvas, box._replace(x=foot[0] - box.width // 2), picture, "#4a5068")


def _placeholder(canvas: Canvas, box: Rect, name: str, color: str) -> None:
    layout = Layout(canvas.bounds)
    canvas.rect(box, color)
    at = box.center.x, box.y + 40 * layout.unit
    canvas.text(name, at, "#c9cde0", size=layout.size(24), anchor="top", width=box.width)
