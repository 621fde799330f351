"""The public names, which the package offers as its own."""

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
from saisei.sim import maths
from saisei.sim.actions import Direction, InputFrame, press
from saisei.sim.audio import Audio
from saisei.sim.camera import Camera
from saisei.sim.canvas import Canvas
from saisei.sim.colors import Color, mix
from saisei.sim.effects import Effect, Layers, Letter, effect
from saisei.sim.geometry import Rect, Vec
from saisei.sim.hits import Bullet, Hits
from saisei.sim.input import Input, Repeat
from saisei.sim.markup import RichText, markup
from saisei.sim.particles import Particles
from saisei.sim.pictures import Look, Picture, Region, picture
from saisei.sim.pool import Handle, Pool
from saisei.sim.rng import Random
from saisei.sim.scene import Scene
from saisei.sim.sheets import Animation, Sheet
from saisei.sim.sounds import Part, Song, Tone
from saisei.sim.store import Store
from saisei.sim.sun import SHADOW_FILTERS, Sun
from saisei.sim.swarm import Swarm
from saisei.sim.tasks import Task
from saisei.sim.theme import Theme
from saisei.sim.tweens import ease, tween
from saisei.sim.undo import Action, UndoHistory, undoable
from saisei.sim.waits import all_of, first_of, until, wait
from saisei.sim.widgets.entry import NameEntry
from saisei.sim.widgets.menu import Menu
from saisei.sim.widgets.simple import Button, Selector, Slider, Toggle
from saisei.sim.world import World
from saisei.state.base import State
from saisei.state.scripts import Script, landmark, script
from saisei.timeline.session import Session

__all__ = [
    "SHADOW_FILTERS",
    "Action",
    "Animation",
    "Asset",
    "AssetError",
    "Audio",
    "BadInputError",
    "Bullet",
    "Button",
    "Camera",
    "Canvas",
    "Color",
    "Direction",
    "Effect",
    "Game",
    "Handle",
    "Hits",
    "Input",
    "InputFrame",
    "Layers",
    "Letter",
    "Library",
    "LoadError",
    "Look",
    "Menu",
    "NameEntry",
    "Part",
    "Particles",
    "Picture",
    "Plugin",
    "Pool",
    "Random",
    "Rect",
    "Region",
    "RemovedError",
    "Repeat",
    "RichText",
    "SaiseiError",
    "SaveError",
    "Scene",
    "Script",
    "ScriptError",
    "Selector",
    "Session",
    "Sheet",
    "Slider",
    "Song",
    "State",
    "Store",
    "Sun",
    "Swarm",
    "Task",
    "Theme",
    "Toggle",
    "Tone",
    "UndoHistory",
    "Vec",
    "World",
    "all_of",
    "ease",
    "effect",
    "first_of",
    "landmark",
    "markup",
    "maths",
    "mix",
    "picture",
    "press",
    "script",
    "tween",
    "undoable",
    "until",
    "wait",
]
