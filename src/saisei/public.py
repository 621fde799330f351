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
from saisei.sim.bulk.hits import Bullet, Hits
from saisei.sim.bulk.particles import Particles
from saisei.sim.bulk.swarm import Swarm
from saisei.sim.crowds.crowd import Crowd
from saisei.sim.crowds.members import Member, Members
from saisei.sim.input.actions import Direction, InputFrame, press
from saisei.sim.input.players import Input, Repeat
from saisei.sim.numbers import maths
from saisei.sim.numbers.geometry import Rect, Vec
from saisei.sim.numbers.rng import Random
from saisei.sim.picture.atlases import Atlas
from saisei.sim.picture.camera import Camera
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.colors import Color, mix
from saisei.sim.picture.effects import Effect, Layers, Letter, effect
from saisei.sim.picture.filters import Bloom, Blur, Grade, Vignette
from saisei.sim.picture.markup import RichText, markup
from saisei.sim.picture.pictures import Look, Picture, Region, picture
from saisei.sim.picture.shaders import Shader
from saisei.sim.picture.sheets import Animation, Sheet
from saisei.sim.picture.sun import SHADOW_FILTERS, Sun
from saisei.sim.scripting.pool import Handle, Pool
from saisei.sim.scripting.tasks import Task
from saisei.sim.scripting.tweens import ease, tween
from saisei.sim.scripting.waits import all_of, first_of, until, wait
from saisei.sim.sound.audio import Audio
from saisei.sim.sound.sounds import Part, Song, Tone
from saisei.sim.spatial.pairs import Pairs
from saisei.sim.spatial.terrain import Flow, Terrain
from saisei.sim.store import Store
from saisei.sim.undo import Action, UndoHistory, undoable
from saisei.sim.user_kernels.kernel import kernel
from saisei.sim.widgets.entry import NameEntry
from saisei.sim.widgets.menu import Menu
from saisei.sim.widgets.simple import Button, Selector, Slider, Toggle
from saisei.sim.widgets.theme import Theme
from saisei.sim.world import Scene, World
from saisei.state.base import State
from saisei.state.caches import rebuilt
from saisei.state.scripts.program import Script, landmark, script
from saisei.state.snapshots.foreign import savable
from saisei.timeline.session import Checkpoint, Session

__all__ = [
    "SHADOW_FILTERS",
    "Action",
    "Animation",
    "Asset",
    "AssetError",
    "Atlas",
    "Audio",
    "BadInputError",
    "Bloom",
    "Blur",
    "Bullet",
    "Button",
    "Camera",
    "Canvas",
    "Checkpoint",
    "Color",
    "Crowd",
    "Direction",
    "Effect",
    "Flow",
    "Game",
    "Grade",
    "Handle",
    "Hits",
    "Input",
    "InputFrame",
    "Layers",
    "Letter",
    "Library",
    "LoadError",
    "Look",
    "Member",
    "Members",
    "Menu",
    "NameEntry",
    "Pairs",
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
    "Shader",
    "Sheet",
    "Slider",
    "Song",
    "State",
    "Store",
    "Sun",
    "Swarm",
    "Task",
    "Terrain",
    "Theme",
    "Toggle",
    "Tone",
    "UndoHistory",
    "Vec",
    "Vignette",
    "World",
    "all_of",
    "ease",
    "effect",
    "first_of",
    "kernel",
    "landmark",
    "markup",
    "maths",
    "mix",
    "picture",
    "press",
    "rebuilt",
    "savable",
    "script",
    "tween",
    "undoable",
    "until",
    "wait",
]
