"""The public names for drawing."""

from saisei.sim.camera import Camera
from saisei.sim.markup import RichText, markup
from saisei.sim.pictures import Region
from saisei.sim.sheets import Animation, Sheet
from saisei.sim.tweens import ease, tween

__all__ = ["Animation", "Camera", "Region", "RichText", "Sheet", "ease", "markup", "tween"]
