"""What a reader keeps across games, in the store: settings, text already read and endings seen."""

from saisei import World
from saisei.kits.story.book import Book
from saisei.kits.story.player.layout import Comfort
from saisei.kits.story.progress import Place

TEXT_SPEED, AUTO_SPEED = "story.text speed", "story.auto speed"  # each from 0 to 1
SKIP_UNREAD, LANGUAGE, ENDINGS = "story.skip unread", "story.language", "story.endings"
TEXT_SIZE, OPACITY, MET = "story.text size", "story.box opacity", "story.met"  # the size is in %
USUAL_SPEED = 0.5


def language_of(world: World, book: Book) -> str:
    """Return the reader's language, if the story has it, or else the original's."""
    return book.language_like(world.store.get(LANGUAGE, ""))


def comfort_of(world: World) -> Comfort:
    """Return the size of text and the opacity of its box that the reader has set."""
    return Comfort(world.store.get(TEXT_SIZE, 100) / 100, float(world.store.get(OPACITY, 1)))


def letters_a_tick(world: World) -> float:
    """At the fastest setting, a line appears whole."""
    speed: float = world.store.get(TEXT_SPEED, USUAL_SPEED)
    return 10_000 if speed >= 1 else 0.2 + 2.8 * speed * speed


def reading_ticks(world: World, width: float) -> float:
    """Return how long auto mode leaves a finished line of this many ems."""
    slowness: float = 1.1 - world.store.get(AUTO_SPEED, USUAL_SPEED)
    return slowness * (90 + 6 * width)


def note_read(world: World, place: Place) -> bool:
    """Mark a line as read, and say whether it was before. An edited line is a new one."""
    key, mark = f"story.read {place.row}", place.marks[4 * place.index : 4 * place.index + 4]
    read: bytes = world.store.get(key, b"")
    found = read.find(mark)
    while found > 0 and found % 4:
        found = read.find(mark, found + 1)
    if found < 0:
        world.store[key] = read + mark
    return found >= 0


def note_ending(world: World, name: str) -> None:
    """Add an ending to those that the list shows."""
    world.store[ENDINGS] = sorted({name, *world.store.get(ENDINGS, [])})
