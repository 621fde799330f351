"""Dialogue for any game: one line with `say`, or a whole file with `play_scenario`."""

import posixpath
from collections.abc import Mapping, Sequence

from saisei import Canvas, Rect, RichText, Scene, Script, World, landmark, script
from saisei.inner import Definition, definition_of
from saisei.kits.story.files.folder import folded
from saisei.kits.story.look import Look
from saisei.kits.story.player.calls import Function, calls_from, require_calls
from saisei.kits.story.player.layout import Layout, game_canvas
from saisei.kits.story.player.message import Message, wants_next
from saisei.kits.story.player.message_drawing import draw_message
from saisei.kits.story.player.reader import Reader
from saisei.kits.story.player.speech import Speech
from saisei.kits.story.player.telling import Telling
from saisei.kits.story.shelf import STORY_LOOK, Source, book_of


class Saying(Scene):
    transparent = True
    message: Message

    def update(self, world: World) -> None:
        message = self.message
        message.type_on(world)
        if not message.is_whole:
            if wants_next(world):
                message.finish()
            return
        place = message.picked(world)
        if place is not None or (not message.menu and wants_next(world)):
            # The fade also bridges the tick before a following line's box appears.
            world.pop(None if place is None else place + 1, effect="fade", ticks=6)

    def draw(self, canvas: Canvas) -> None:
        draw_message(canvas, _layout(definition_of(game_canvas(canvas))), self.message)


def _layout(game: Definition) -> Layout:
    """Inside a story, a line looks as the story's own do."""
    look = game.factories.get(STORY_LOOK, {}).get("", Look)
    return Layout(Rect(0, 0, *game.size), look())


@script
def say(
    world: World,
    text: str | RichText,
    *,
    who: str = "",
    options: Sequence[str | RichText] = (),
    effect: str = "",
) -> Script:
    """Show a line over the scene, which waits: `yield from say(world, "Hello.", who="Mio")`.

    With `options`, give the number of the one that is picked, from 1. Text is shown as it is,
    unless it comes from `markup`.
    """
    message = Message(speech=Speech(who, text), effect=effect)
    if options:
        message.offer(_layout(definition_of(world)), list(options))
    landmark("saying")
    return (yield from world.call(Saying(message=message)))


@script
def play_scenario(
    world: World,
    file: str,
    *,
    flags: Mapping[str, int | str] | None = None,
    calls: Mapping[str, Function] | None = None,
) -> Script:
    """Read one scenario over the scene, and give its flags: `yield from play_scenario(...)`.

    `flags` are those that it starts with, and `calls` the functions for `@call`.
    """
    landmark("reading")
    return (yield from world.call(_reader(world, file, flags or {}, calls_from(None, calls))))


def _reader(
    world: World, file: str, flags: Mapping[str, int | str], calls: dict[str, Function]
) -> Reader:
    folder, name = posixpath.split(file.replace("\\", "/"))
    telling = Telling(source=Source(folder or ".", name), calls=calls)
    require_calls(book_of(definition_of(world), telling.source), calls)
    telling.progress.flags = {
        folded(flag): value if isinstance(value, str) else int(value)
        for flag, value in flags.items()
    }
    return Reader(telling=telling)
