"""A resizable window that shows the canvas at its own aspect."""

import os
from math import floor

import pygame

from saisei.errors import BadInputError
from saisei.render.dirty import Changes
from saisei.render.software.renderer import SoftwareRenderer
from saisei.sim.definition import Definition
from saisei.sim.drawing import DrawList


def has_display() -> bool:
    """Say whether a window could be seen."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def fitted(canvas: tuple[int, int], window: tuple[int, int]) -> pygame.Rect:
    """Return the largest area of the canvas's aspect, in the middle of the window."""
    ratio = min(window[0] / canvas[0], window[1] / canvas[1])
    area = pygame.Rect(0, 0, max(1, round(canvas[0] * ratio)), max(1, round(canvas[1] * ratio)))
    return area.move((window[0] - area.width) // 2, (window[1] - area.height) // 2)


class Window:
    """Renders and presents frames."""

    def __init__(self, definition: Definition, renderer: str = "auto") -> None:
        # With a software OpenGL behind it, SDL's accelerated framebuffer costs most of a frame.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        if not has_display() and not (
            pygame.display.get_init() and "SDL_VIDEODRIVER" in os.environ
        ):
            raise BadInputError("There is no display to open a window on. `saisei run` needs none.")
        self.use(definition)
        self.fullscreen = False
        self._window = pygame.Window(definition.title, self.size, resizable=True)
        self._window.get_surface()

    def use(self, definition: Definition) -> None:
        """Draw this game from now on, reading its files afresh."""
        self.size = definition.size
        self.renderer = SoftwareRenderer(
            definition.assets, pixel_art=definition.pixel_art, font=definition.font
        )
        self._watched = Changes(self.renderer.painter.bounds)

    def present(self, frame: DrawList) -> bool:
        """Show a frame, and say whether anything had changed."""
        picture, screen = self.renderer.render(frame), self._window.get_surface()
        area = fitted(self.size, screen.size)
        if area.size != screen.size:
            screen.fill("black")
        if area.size != picture.size:
            picture = pygame.transform.smoothscale(picture, area.size)
        screen.blit(picture, area)
        self._window.flip()
        return bool(self.renderer.dirty)

    def changed_areas(self, frame: DrawList) -> list[pygame.Rect]:
        """Return the dirty rectangles between this frame and the last one that was passed here."""
        boxes = self._watched.since_last(frame)
        return [pygame.Rect((0, 0), frame.size)] if boxes is None else boxes

    def capture(self, frame: DrawList) -> pygame.Surface:
        """Return a frame's pixels, at the canvas's size."""
        return self.renderer.render(frame)

    def to_canvas(self, position: tuple[int, int]) -> tuple[int, int]:
        """Turn a place in the window into one on the canvas."""
        area = fitted(self.size, self._window.size)
        x = (position[0] - area.x) * self.size[0] / area.width
        return floor(x), floor((position[1] - area.y) * self.size[1] / area.height)

    def toggle_fullscreen(self) -> None:
        """Fill the screen, or go back to a window."""
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def close(self) -> None:
        """Close the window."""
        self._window.destroy()
