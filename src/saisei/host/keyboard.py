"""Names a key by where it is and by what it types, so that bindings work on every layout."""

from collections.abc import Callable

AT = "at:"  # "at:w" is the key that sits where a US keyboard has W
POSITIONS = "abcdefghijklmnopqrstuvwxyz1234567890-=[]\\;'`,./"
_END_OF_LATIN = "\u0250"


class Keyboard:
    """The player's layout: what the key at each position types."""

    def __init__(self) -> None:
        self.layout = {position: position for position in POSITIONS}

    def sources(self, position: str, letter: str, is_bound: Callable[[str], bool]) -> list[str]:
        """Return the names that a key answers to, with the best one for a new binding first.

        A key that is bound by position gives up its letter, or the Z of an AZERTY keyboard would
        both move and fire. A letter that no key is left to type is found at its US position.
        """
        if position not in self.layout:
            return [letter]
        self.layout[position] = letter
        typed = {each for at, each in self.layout.items() if each == at or not is_bound(AT + at)}
        own = [letter] if letter == position or not is_bound(AT + position) else []
        spare = [] if position in typed else [position]
        if letter.isascii() and letter:
            return [*own, AT + position, *spare]
        return [AT + position, *own, *spare]

    def position_of(self, source: str, is_bound: Callable[[str], bool]) -> str | None:
        """Return where the key is that answers to this name, if it is one that layouts move."""
        for position, letter in self.layout.items():
            if source in self.sources(position, letter, is_bound):
                return position
        return None

    def legend(self, position: str) -> str:
        """Return what is printed on a key. Keyboards of other scripts show the US letter too."""
        letter = self.layout[position]
        return letter if len(letter) == 1 and letter < _END_OF_LATIN else position
