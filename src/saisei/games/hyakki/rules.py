"""The numbers of the night: its hours, its yōkai, and what a hero can be and carry."""

from typing import NamedTuple

from saisei import Rect

SCREEN = Rect(0, 0, 960, 540)
TILE, TILES_A_SIDE = 32, 96
HOUR = 3000  # ticks
MOST_WEAPONS = MOST_CHARMS = 4
TOP_RANK = 5  # one more, with the right charm, awakens a weapon


class Breed(NamedTuple):
    health: float
    speed: float
    harm: float
    worth: float
    radius: float = 4.5
    mass: float = 1
    times: int = 1  # how much its drawing is enlarged


BREEDS = {
    "wisp": Breed(health=6, speed=0.7, harm=4, worth=1, radius=4),
    "umbrella": Breed(health=12, speed=0.9, harm=5, worth=1.5),
    "lantern": Breed(health=20, speed=0.7, harm=6, worth=2),
    "kappa": Breed(health=34, speed=0.95, harm=7, worth=2.5),
    "ghost": Breed(health=26, speed=1.25, harm=7, worth=2, mass=4),
    "skeleton": Breed(health=70, speed=0.85, harm=9, worth=3),
    "tengu": Breed(health=20, speed=1.9, harm=6, worth=3, mass=3),
    "oni": Breed(health=260, speed=0.9, harm=16, worth=30, radius=13, mass=40, times=2),
    "gashadokuro": Breed(health=5000, speed=0.8, harm=25, worth=0, radius=36, mass=9e3, times=5),
}


class Hour(NamedTuple):
    name: str
    omen: str
    breeds: tuple[str, ...]
    fewest: int  # yōkai, at its start
    most: int


HOURS = (
    Hour("Dog", "Lights stir in the graveyard", ("wisp", "wisp", "umbrella"), 50, 220),
    Hour("Boar", "Old tools wake", ("wisp", "umbrella", "lantern"), 220, 700),
    Hour("Rat", "Something climbs from the ponds", ("umbrella", "lantern", "kappa"), 700, 2000),
    Hour("Ox", "The dead join in", ("lantern", "kappa", "ghost", "wisp"), 2000, 6000),
    Hour("Tiger", "Ten thousand are marching", tuple(BREEDS)[:6], 9000, 12_000),
    Hour(
        "Hare", "Fell the giant, and the sun will rise", ("ghost", "skeleton", "wisp"), 4000, 4000
    ),
)
PEAK = 10_000


class Hero(NamedTuple):
    title: str
    weapon: str
    charm: str
    hours_to_unlock: int


HEROES = {
    "miko": Hero("Shrine maiden", "Ofuda", "Lucky cat", 0),
    "ronin": Hero("Ronin", "Katana", "Amulet", 2),
    "kitsune": Hero("Fox", "Foxfire", "Sandals", 4),
}


class Weapon(NamedTuple):
    about: str
    charm: str  # that awakens it
    awakened: str


WEAPONS = {
    "Ofuda": Weapon("Paper charms fly at the nearest, and cut through", "Lucky cat", "Paper storm"),
    "Katana": Weapon("Sweeps the way that you are walking", "Amulet", "Full moon"),
    "Foxfire": Weapon("Flames circle you", "Sandals", "Nine tails"),
    "Temple bell": Weapon("Its ring throws everything back", "Mirror", "108 chimes"),
    "Thunder": Weapon("Strikes in the thick of the parade", "Sake", "Raijin's drums"),
    "Sacred bow": Weapon("Pierces all in a line, towards the strongest", "Incense", "Sunbeams"),
}
CHARMS = {
    "Sake": "Weapons do 20% more harm",
    "Incense": "Weapons are ready 12% sooner",
    "Mirror": "Weapons reach 12% further",
    "Sandals": "You walk 10% faster",
    "Amulet": "20 more health, and it returns",
    "Lucky cat": "Souls come from further off",
}
SNACK = "Rice ball"


def souls_for(level: int) -> float:
    """Return how many souls lead from this level to the next."""
    return 2 + 5 * level + level * level * level * level / 60


def offers_for(ranks: dict[str, int]) -> list[str]:
    """Return all that could be gained or raised next."""
    offers = []
    for group, slots in ((WEAPONS, MOST_WEAPONS), (CHARMS, MOST_CHARMS)):
        has_room = sum(name in ranks for name in group) < slots
        for name in group:
            rank = ranks.get(name, 0)
            awakens = rank == TOP_RANK and name in WEAPONS and WEAPONS[name].charm in ranks
            if awakens or (rank < TOP_RANK and (rank or has_room)):
                offers.append(name)
    return offers
