"""A bot that reads a story through the same keys as a player."""

from collections.abc import Callable, Sequence

from saisei import InputFrame, World, press
from saisei.kits.story.player.dialogue import Saying
from saisei.kits.story.player.message import Message
from saisei.kits.story.player.reader import Reader
from saisei.kits.story.player.title import Title


def reading_bot(
    options: Sequence[int] = (), *, pace: int = 30
) -> Callable[[World], InputFrame | None]:
    """Return a bot for `Game(bot=...)` that presses a key every `pace` ticks.

    It picks these options, as `saisei story check` lists them. Past their end it varies its picks.
    """

    def bot(world: World) -> InputFrame | None:
        scene = world.scene
        if world.tick % max(2, pace) != 1:
            return None
        if isinstance(scene, Title):
            return press("move.up" if scene.menu.index else "confirm")
        if isinstance(scene, Saying):
            return _answer(scene.message, 0)
        if isinstance(scene, Reader) and (message := scene.telling.message):
            if message.entry:
                return press("confirm") if message.entry.value else press(text="Reader")
            offered, made = scene.telling.answers, scene.telling.progress.choices
            if message.is_moment and made < len(options) and options[made] in offered:
                return _answer(message, offered.index(options[made]))
            # The tick on which the options came up stands in for a random number.
            return _answer(message, (world.tick - message.resting) // 7 % max(1, len(offered)))
        return press("confirm")

    return bot


def _answer(message: Message, place: int) -> InputFrame | None:
    if not message.is_whole:
        return press("confirm") if message.is_held else None
    if message.menu and message.menu.index != place:
        return press("move.down" if message.menu.index < place else "move.up")
    return press("confirm")
