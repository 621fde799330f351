"""The bullets' shapes and colours. Those that hurt are solid, and the rest are made of light."""

from saisei import Look
from saisei.games.storm import art

PEA = Look("soft", 11)
BALL = Look("soft", 17)
ORB = Look("soft", 34)
BUBBLE = Look("ring", 20)
RICE = Look("rice", (20, 11), oriented=True)
NEEDLE = Look("rice", (28, 9), oriented=True)
STAR = Look("star", 22)

SHOT = Look(art.streak(), (34, 9), oriented=True, additive=True)
SEEKER = Look(art.streak(), (18, 8), oriented=True, additive=True)
GLINT = Look(art.glint(), 14, additive=True)
GIFT = Look(art.gift())
EMBER = Look("glow", 18, additive=True)
FLARE = Look("glow", 56, additive=True)
TAIL = [Look("glow", size, additive=True) for size in range(44, 12, -4)]

RED, ORANGE, GOLD, GREEN = "#ff3b55", "#ff8a2b", "#ffd23d", "#3ee88b"
CYAN, BLUE, VIOLET, PINK = "#2fd9ff", "#4d7dff", "#b565ff", "#ff5fb4"
