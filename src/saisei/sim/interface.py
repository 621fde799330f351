"""The public names for menus, sound and effects."""

from saisei.sim.effects import Effect, Layers, Letter, effect
from saisei.sim.particles import Particles
from saisei.sim.sounds import Part, Song, Tone
from saisei.sim.theme import Theme
from saisei.sim.undo import Action, UndoHistory, undoable
from saisei.sim.widgets.entry import NameEntry
from saisei.sim.widgets.menu import Menu
from saisei.sim.widgets.simple import Button, Selector, Slider, Toggle

__all__ = [
    "Action",
    "Button",
    "Effect",
    "Layers",
    "Letter",
    "Menu",
    "NameEntry",
    "Part",
    "Particles",
    "Selector",
    "Slider",
    "Song",
    "Theme",
    "Toggle",
    "Tone",
    "UndoHistory",
    "effect",
    "undoable",
]
