"""The three stages, their bosses, and the order of the attacks."""

from collections.abc import Callable
from typing import NamedTuple

from saisei import Picture, Script, Song, World
from saisei.games.storm import looks, portraits, sky, sounds, waves
from saisei.games.storm.attacks.blossom_gale import blossom_gale
from saisei.games.storm.attacks.cloudburst import cloudburst
from saisei.games.storm.attacks.dandelion_clock import dandelion_clock
from saisei.games.storm.attacks.eye_of_the_storm import eye_of_the_storm
from saisei.games.storm.attacks.forked_lightning import forked_lightning
from saisei.games.storm.attacks.pinwheel import pinwheel
from saisei.games.storm.attacks.ripples import ripples
from saisei.games.storm.attacks.river_dragons import river_dragons
from saisei.games.storm.attacks.saint_elmos_fire import saint_elmos_fire
from saisei.games.storm.attacks.thunder_wheel import thunder_wheel
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss


class Attack(NamedTuple):
    name: str
    script: Callable[[Battle, World, Boss], Script]
    health: int  # 0 for an attack that can only be outlasted
    seconds: int = 40


class Chapter(NamedTuple):
    name: str
    intensity: float
    sky: sky.Sky
    music: Song
    waves: Callable[[Battle, World], Script]
    boss: str
    color: str
    portrait: Callable[[str], Picture]
    attacks: tuple[Attack, ...]


CHAPTERS = (
    Chapter(
        name="Dusk Front",
        intensity=0.8,
        sky=sky.DUSK,
        music=sounds.DUSK,
        waves=waves.dusk_front,
        boss="Zephyr",
        color=looks.PINK,
        portrait=portraits.bird,
        attacks=(
            Attack("Pinwheel", pinwheel, 1400),
            Attack("Dandelion Clock", dandelion_clock, 1100),
            Attack("Blossom Gale", blossom_gale, 1300),
        ),
    ),
    Chapter(
        name="Rain Wall",
        intensity=0.95,
        sky=sky.RAIN,
        music=sounds.RAIN,
        waves=waves.rain_wall,
        boss="Monsoon",
        color=looks.CYAN,
        portrait=portraits.manta,
        attacks=(
            Attack("Cloudburst", cloudburst, 1400),
            Attack("Ripples", ripples, 1300),
            Attack("River Dragons", river_dragons, 1400),
        ),
    ),
    Chapter(
        name="Eyewall",
        intensity=1.15,
        sky=sky.THUNDER,
        music=sounds.THUNDER,
        waves=waves.eyewall,
        boss="Typhoon",
        color=looks.GOLD,
        portrait=portraits.thunderer,
        attacks=(
            Attack("Forked Lightning", forked_lightning, 1400),
            Attack("Saint Elmo's Fire", saint_elmos_fire, 1500),
            Attack("Thunder Wheel", thunder_wheel, 1400),
            Attack("Eye of the Storm", eye_of_the_storm, 0, seconds=24),
        ),
    ),
)
