"""Who a picture shows, and whether that is who speaks."""

from collections.abc import Collection

from saisei.kits.story.files.folder import name_key
from saisei.kits.story.steps import Cue


def character_in(cue: Cue, characters: Collection[str]) -> str:
    """Return the name after `as`, or the longest listed name that fits, or else the first word."""
    name = name_key(cue.name).rpartition("/")[2]
    fitting = [each for each in characters if f"{name.partition('.')[0]} ".startswith(f"{each} ")]
    return cue.who or max(fitting, key=len, default=name.partition(" ")[0].partition(".")[0])


def is_speaker(character: str, speaker: str) -> bool:
    """`hatano` is the speaker `Mrs. Hatano`."""
    return f" {character} " in f" {name_key(speaker).strip('{}')} "
