"""Puts a portrait together from the pictures in its character's folder."""

import posixpath
from collections.abc import Callable

from saisei.kits.story.files.folder import name_key

_AT_THE_BACK = ("body", "face")


def layers_of(name: str, pictures_in: Callable[[str], list[str]]) -> list[str]:
    """Return the files for `Mio smile blush` from the back, or none if a part is missing.

    A file is named `group`, or `group_part`. `body` and `face` show unless another of their group
    is asked for, and any other picture shows when it is.
    """
    words = name_key(name).split()
    for length in range(len(words), 0, -1):
        files = pictures_in(" ".join(words[:length]))
        parts = {name_key(posixpath.splitext(posixpath.basename(n))[0]): n for n in files}
        if "body" in parts:
            return _chosen(parts, words[length:])
    return []


def _chosen(parts: dict[str, str], words: list[str]) -> list[str]:
    groups = {group: parts[group] for group in _AT_THE_BACK if group in parts}
    for word in words:
        fitting = [each for each in parts if word in (each, each.partition(" ")[2])]
        if not fitting:
            return []
        groups |= {each.partition(" ")[0]: parts[each] for each in fitting}
    behind = [groups.pop(group) for group in _AT_THE_BACK if group in groups]
    return [*behind, *groups.values()]
