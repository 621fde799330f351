"""Tiles and hands as people write them. Inside the kit, a tile is a kind from 0 to 33."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from saisei import BadInputError

Tiles: TypeAlias = str | Iterable[str]

TILES = tuple(f"{n}{suit}" for suit in "mpsz" for n in range(1, 8 if suit == "z" else 10))
KINDS = {name: kind for kind, name in enumerate(TILES)} | {"0m": 4, "0p": 13, "0s": 22}
FIRST_HONOUR = 27
COPIES = 4
LONGEST_TEXT = 2000

# Unicode runs winds, dragons from red to white, characters, bamboo, circles.
_UNICODE_ORDER = ("1z", "2z", "3z", "4z", "7z", "6z", "5z", *TILES[:9], *TILES[18:27], *TILES[9:18])
_SYMBOLS = {chr(0x1F000 + offset): name for offset, name in enumerate(_UNICODE_ORDER)}
_SYMBOLS |= dict(zip("東南西北白發中", TILES[FIRST_HONOUR:], strict=True)) | {"発": "6z"}
# Separators, a spreadsheet's quotes, the byte-order mark, and the selectors that follow emoji.
_IGNORED = frozenset(",;、\"'\ufeff\u200b\ufe0e\ufe0f")


class Written(NamedTuple):
    """A tile, and the character at which it stands, counting from 1."""

    name: str
    position: int


def parse_tiles(tiles: Tiles) -> list[str]:
    """Return each tile's name, in the order written: "12m🀄" gives ["1m", "2m", "7z"]."""
    return Tally().take(tiles)


def format_tiles(tiles: Tiles) -> str:
    """Write tiles sorted, in the short form: "123m406p11z"."""
    names = sorted((each.name for each in _scan(tiles)), key=lambda name: (KINDS[name], name))
    following = [*names[1:], "  "]
    return "".join(
        name[0] if name[1] == after[1] else name
        for name, after in zip(names, following, strict=False)
    )


def kind_of(tile: str) -> int:
    """Return the kind of a single tile, however it is written."""
    if tile in KINDS:
        return KINDS[tile]
    names = parse_tiles(tile)
    if len(names) != 1:
        raise BadInputError(f"{tile!r} is {len(names)} tiles. Give one, such as 5p.")
    return KINDS[names[0]]


class Tally:
    """Counts the tiles of one set as they are read, so that a fifth copy is caught anywhere."""

    def __init__(self) -> None:
        self.counts = [0] * len(TILES)

    def take(self, tiles: Tiles, label: str = "") -> list[str]:
        """Read and count tiles. `label` says in an error which tiles these were."""
        names = []
        try:
            for name, position in _scan(tiles):
                kind = KINDS[name]
                self.counts[kind] += 1
                names.append(name)
                if self.counts[kind] > COPIES:
                    raise BadInputError(
                        f"Tile {len(names)}, at character {position}, is a fifth {TILES[kind]}. "
                        "A set has four of each."
                    )
        except BadInputError as error:
            raise BadInputError(f"{label}: {error}" if label else str(error)) from None
        return names

    def take_hand(self, tiles: Tiles, *sizes: int) -> list[str]:
        """Read a hand, which must have one of these sizes."""
        names = self.take(tiles)
        if len(names) not in sizes:
            most = max(sizes)
            where = f"it stops {min(sizes) - len(names)} short"
            if len(names) > most:
                where = f"tile {most + 1}, {names[most]}, is the first too many"
            wanted = " or ".join(map(str, sizes))
            count = "1 tile" if len(names) == 1 else f"{len(names)} tiles"
            raise BadInputError(f"The hand has {count}, and needs {wanted}: {where}.")
        return names


def _scan(tiles: Tiles) -> Iterator[Written]:
    text = tiles if isinstance(tiles, str) else " ".join(tiles)
    if len(text) > LONGEST_TEXT:
        raise BadInputError(f"The tiles run to over {LONGEST_TEXT:,} characters.")
    digits: list[Written] = []
    for position, given in enumerate(text, 1):
        letter = unicodedata.normalize("NFKC", given).lower()
        if letter.isspace() or letter in _IGNORED:
            continue
        if len(letter) == 1 and letter in "0123456789":
            digits.append(Written(letter, position))
        elif letter in ("m", "p", "s", "z"):
            if not digits:
                raise BadInputError(f"The suit {given!r} at character {position} has no numbers.")
            yield from (_suited(digit, letter) for digit in digits)
            digits = []
        elif letter in _SYMBOLS:
            _refuse_leftovers(digits)
            yield Written(_SYMBOLS[letter], position)
        else:
            raise BadInputError(
                f"{given!r} at character {position} is an unknown tile. "
                "Write tiles as in 123m456p789s11z."
            )
    _refuse_leftovers(digits)


def _suited(digit: Written, suit: str) -> Written:
    name = digit.name + suit
    if name not in KINDS:
        raise BadInputError(
            f"{name} at character {digit.position} is an unknown tile. Honours are 1z to 7z."
        )
    return Written(name, digit.position)


def _refuse_leftovers(digits: list[Written]) -> None:
    if digits:
        raise BadInputError(
            f"The {digits[0].name} at character {digits[0].position} has no suit. "
            "Follow numbers with m, p, s or z."
        )
