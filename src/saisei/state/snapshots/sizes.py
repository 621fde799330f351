"""How much a file of a given size may ask a load to build."""

from saisei.state.snapshots.columns import Column

# Any file may have this much, and each of its bytes allows this much more.
_FREE_STRUCTURE, _STRUCTURE_A_BYTE = 8 << 20, 256
_FREE_VALUES, _VALUES_A_BYTE = 1_000_000, 64
_POINTERS = frozenset({"plain", "references", "mixed", "nothing", "enum", "named"})


def built_values(column: Column) -> int:
    """Return how many new objects a column stands for. Records are counted apart."""
    return 0 if column.codec in _POINTERS else len(column.values)


def least_size(structure: int, built: int) -> int:
    """Return the size of the smallest file that may hold so many bytes of structure and values."""
    return max(
        (structure - _FREE_STRUCTURE) // _STRUCTURE_A_BYTE, (built - _FREE_VALUES) // _VALUES_A_BYTE
    )
