"""Picks a back end: OpenGL on a real GPU, and software otherwise."""

from collections.abc import Callable
from typing import Any, Protocol

import pygame

from saisei.errors import BadInputError
from saisei.render.opengl import contexts
from saisei.render.software.renderer import SoftwareRenderer
from saisei.sim.definition import Definition
from saisei.sim.picture.draw_list import DrawList

NAMES = ("auto", "software", "opengl")


class Renderer(Protocol):
    """What either back end offers."""

    dirty: list[pygame.Rect]  # what the last frame repainted

    def render(self, frame: DrawList) -> pygame.Surface:
        """Return the frame's pixels. The surface may be reused by the next call."""

    def forget(self) -> None:
        """Make the next frame a full repaint."""


def chosen_context(name: str, open_context: Callable[[], Any]) -> Any:
    """Return the OpenGL context to draw with, or None for the software back end."""
    if name not in NAMES:
        raise BadInputError(f"{name!r} is not a renderer. Use {', '.join(NAMES)}.")
    if name == "software" or (name == "auto" and not contexts.may_have_gpu()):
        return None
    try:
        context = open_context()
    except contexts.NoContextError as error:
        if name == "auto":
            return None
        message = f"OpenGL 3.3 is not available ({error}). Use --renderer software."
        raise BadInputError(message) from error
    return context if name == "opengl" or contexts.is_gpu(context) else None


def new_renderer(definition: Definition, context: Any) -> Any:
    """Return the back end for what `chosen_context` gave."""
    style: dict[str, Any] = {"pixel_art": definition.pixel_art, "font": definition.font}
    if context is None:
        return SoftwareRenderer(definition.assets, **style)
    from saisei.render.opengl.renderer import OpenGLRenderer

    return OpenGLRenderer(context, definition.assets, **style)


def offscreen_renderer(definition: Definition, name: str) -> Renderer:
    """Return a renderer that needs no window."""
    renderer: Renderer = new_renderer(definition, chosen_context(name, contexts.offscreen_context))
    return renderer
