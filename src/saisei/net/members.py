"""Who is in a room, as one of them knows it."""

from saisei.net.packets import LONGEST_NAME, Listing, Roster, printable


class Members:
    """`listings` is empty until the relay has answered. The oldest comes first."""

    def __init__(self) -> None:
        self.listings: list[Listing] = []
        self.own_number = -1
        self.code = ""
        self.has_started = False
        self.pings: dict[int, int] = {}  # by number

    def update(self, roster: Roster) -> list[str]:
        """Take a roster, and return who came and went, in sentences."""
        before = {each.number: each for each in self.listings}
        after = {each.number: each for each in roster.members}
        if not before:
            self.own_number = roster.members[-1].number
        self.listings, self.code = roster.members, printable(roster.code)
        self.has_started = roster.ticks is not None
        self.pings = {number: self.pings.get(number, 0) for number in after}
        came = [f"{name_of(after[each])} joined." for each in after if each not in before]
        return came + [f"{name_of(before[each])} left." for each in before if each not in after]

    def find(self, number: int) -> Listing | None:
        return next((each for each in self.listings if each.number == number), None)

    @property
    def own(self) -> Listing | None:
        return self.find(self.own_number)

    @property
    def players(self) -> list[Listing]:
        return [each for each in self.listings if each.seat is not None]

    @property
    def is_first(self) -> bool:
        return bool(self.listings) and self.listings[0].number == self.own_number

    def donor_for(self, newcomer: Listing) -> int | None:
        """Return the oldest member who has what a newcomer needs next: the terms, or the state."""
        return next((each.number for each in self.listings if each.stage > newcomer.stage), None)


def name_of(listing: Listing) -> str:
    usual = "Spectator" if listing.seat is None else f"Player {listing.seat + 1}"
    return printable(listing.name, LONGEST_NAME) or usual
