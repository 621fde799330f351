"""Picks a back end."""

from typing import Protocol

import pygame

from saisei.render.software.renderer import SoftwareRenderer
from saisei.sim.definition import Definition
from saisei.sim.drawing import DrawList


class Renderer(Protocol):
    """What either back end offers."""

    def render(self, frame: DrawList) -> pygame.Surface:
        """Return the frame's pixels. The surface may be reused by the next call."""


def offscreen_renderer(definition: Definition, name: str) -> Renderer:
    """Return a renderer that needs no window."""
    return SoftwareRenderer(definition.assets, pixel_art=definition.pixel_art, font=definition.font)
