"""Saisei: a 2D game engine in which every game can be saved, replayed and rewound."""

from saisei.assets.library import Asset, Library
from saisei.errors import (
    AssetError,
    BadInputError,
    LoadError,
    RemovedError,
    SaiseiError,
    SaveError,
    ScriptError,
)
from saisei.game import Game
from saisei.plugins import Plugin
from saisei.sim import graphics, interface, maths
from saisei.sim.actions import Direction, InputFrame, press
from saisei.sim.audio import Audio
from saisei.sim.canvas import Canvas
from saisei.sim.colors import Color, mix
from saisei.sim.geometry import Rect, Vec
from saisei.sim.graphics import *  # noqa: F403
from saisei.sim.hits import Bullet, Hits
from saisei.sim.input import Input, Repeat
from saisei.sim.interface import *  # noqa: F403
from saisei.sim.pictures import Look, Picture, picture
from saisei.sim.pool import Handle, Pool
from saisei.sim.rng import Random
from saisei.sim.scene import Scene
from saisei.sim.store import Store
from saisei.sim.swarm import Swarm
from saisei.sim.tasks import Task
from saisei.sim.waits import all_of, first_of, until, wait
from saisei.sim.world import World
from saisei.state.base import State
from saisei.state.scripts import Script, landmark, script
from saisei.timeline.session import Session

__all__ = [
    "Asset",
    "AssetError",
    "Audio",
    "BadInputError",
    "Bullet",
    "Canvas",
    "Color",
    "Direction",
    "Game",
    "Handle",
    "Hits",
    "Input",
    "InputFrame",
    "Library",
    "LoadError",
    "Look",
    "Picture",
    "Plugin",
    "Pool",
    "Random",
    "Rect",
    "RemovedError",
    "Repeat",
    "SaiseiError",
    "SaveError",
    "Scene",
    "Script",
    "ScriptError",
    "Session",
    "State",
    "Store",
    "Swarm",
    "Task",
    "Vec",
    "World",
    "all_of",
    "first_of",
    "landmark",
    "maths",
    "mix",
    "picture",
    "press",
    "script",
    "until",
    "wait",
]
__all__ += graphics.__all__
__all__ += interface.__all__
