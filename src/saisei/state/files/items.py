"""Counts the items in MessagePack without building them, so that a file's size can bound them."""

_FREE_ITEMS, _ITEMS_A_BYTE = 500_000, 32
_SMALL_NUMBERS_AN_ITEM = 32  # in a list they cost a pointer each, and no object
# By first byte: how many bytes give a length, and how many more always follow.
_TEXTS = {0xC4: (1, 0), 0xC5: (2, 0), 0xC6: (4, 0), 0xD9: (1, 0), 0xDA: (2, 0), 0xDB: (4, 0)}
_EXTENSIONS = {0xC7: (1, 1), 0xC8: (2, 1), 0xC9: (4, 1)}
_FIXED_SIZES = (4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 2, 3, 5, 9, 17)
_PAYLOADS = {
    **_TEXTS,
    **_EXTENSIONS,
    **{0xCA + place: (0, size) for place, size in enumerate(_FIXED_SIZES)},
    **{0xA0 + size: (0, size) for size in range(32)},
}
# By first byte: how many bytes give a length, and how many items each entry has.
_COLLECTIONS = {0xDC: (2, 1), 0xDD: (4, 1), 0xDE: (2, 2), 0xDF: (4, 2)}


def most_items(file_size: int) -> int:
    """Return how many items a file of this size may hold."""
    return _FREE_ITEMS + _ITEMS_A_BYTE * file_size


def least_size(items: int) -> int:
    """Return the size of the smallest file that may hold so many."""
    return -((_FREE_ITEMS - items) // _ITEMS_A_BYTE)


def count_items(data: bytes, limit: float) -> int:
    """Return how many items there are, or stop at some count that is over `limit`."""
    count = place = 0
    while place < len(data) and count <= limit:
        first, place = data[place], place + 1
        if first in _PAYLOADS:
            width, more = _PAYLOADS[first]
            place += width + more + int.from_bytes(data[place : place + width])
        elif 0x80 <= first < 0xA0:
            count += (first & 15) * (2 if first < 0x90 else 1)
        elif first in _COLLECTIONS:
            width, each = _COLLECTIONS[first]
            items = each * int.from_bytes(data[place : place + width])
            place += width
            if each == 1 and data[place : place + items].isascii():
                place, items = place + items, items // _SMALL_NUMBERS_AN_ITEM
            count += items
    return count
