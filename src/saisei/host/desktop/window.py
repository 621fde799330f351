"""A resizable window that shows the canvas at its own aspect."""

import os
import sys
import time
from math import floor
from typing import Any

import pygame

from saisei.errors import BadInputError
from saisei.host.desktop import sdl
from saisei.render import export
from saisei.render.choosing import chosen_context, new_renderer
from saisei.render.dirty import Changes
from saisei.render.enlarging import density_for, enlarged
from saisei.render.icon import icon_of
from saisei.render.opengl.contexts import window_with_context
from saisei.sim.definition import Definition
from saisei.sim.numbers.geometry import Rect
from saisei.sim.picture.draw_list import DrawList

Size = tuple[int, int]
_UNCOVERING = (pygame.WINDOWEXPOSED, pygame.WINDOWSHOWN, pygame.WINDOWSIZECHANGED)
_AFFORDABLE_SECONDS = 0.010
_MOST_STRAIN = 20  # frames that were slower than that, less those that were quicker since
_ICON_SIDE = 256 if sys.platform == "darwin" else 64  # the Dock shows it large


def has_display(name: str = "Saisei") -> bool:
    """Say whether a window could be seen. The first call names the program to the desktop."""
    try:
        sdl.start_video(name)
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def fitted(canvas: Size, window: Size, pixel_art: bool = False) -> pygame.Rect:
    """Return the largest area of the canvas's aspect, in the middle of the window.

    Pixel art grows only by whole numbers, so that its pixels are all one size.
    """
    ratio = min(window[0] / canvas[0], window[1] / canvas[1])
    if pixel_art and ratio > 1:
        ratio = floor(ratio)
    area = pygame.Rect(0, 0, max(1, round(canvas[0] * ratio)), max(1, round(canvas[1] * ratio)))
    return area.move((window[0] - area.width) // 2, (window[1] - area.height) // 2)


def first_size(canvas: Size, desktop: Size, pixel_art: bool) -> Size:
    """Return a new window's size: the canvas's, unless that is too large or is small pixel art."""
    if canvas[0] > desktop[0] or canvas[1] > desktop[1]:
        return fitted(canvas, (desktop[0] * 9 // 10, desktop[1] * 9 // 10)).size
    room = max(canvas[0], desktop[0] * 3 // 4), max(canvas[1], desktop[1] * 3 // 4)
    return fitted(canvas, room, pixel_art=True).size if pixel_art else canvas


class Window:
    """Renders and presents frames."""

    def __init__(
        self, definition: Definition, renderer: str = "auto", chosen_size: Size | None = None
    ) -> None:
        if has_display(definition.title):
            desktop = pygame.display.get_desktop_sizes()[0]
            size = first_size(definition.size, desktop, definition.pixel_art)
            if chosen_size and chosen_size[0] <= desktop[0] and chosen_size[1] <= desktop[1]:
                size = chosen_size
        elif pygame.display.get_init() and "SDL_VIDEODRIVER" in os.environ:
            size = chosen_size or definition.size
        else:
            raise BadInputError("There is no display to open a window on. `saisei run` needs none.")
        self.fullscreen = False
        self.chosen_size = chosen_size  # what the player last made it, outside full screen
        self.refresh_rate = 0.0
        self._strain = 0
        self._too_large: Size | None = None
        with sdl.silenced():
            self._window, self._context = _opened(definition.title, size, renderer)
        sdl.set_plain_title(self._window)
        self._first_size = self._window.size
        self._is_synced = bool(self._context) and sdl.set_swap_interval()
        self.use(definition)

    def use(self, definition: Definition) -> None:
        """Draw this game from now on, reading its files afresh."""
        self.size, self._pixel_art = definition.size, definition.pixel_art
        self._window.set_icon(icon_of(definition, _ICON_SIDE))
        self.renderer = new_renderer(definition, self._context)
        self._watched = Changes(self.renderer.painter.bounds)
        self._shown_at: Size | None = None  # the window's size, while it shows the last render

    def follow(self, least: Size) -> Size:
        """Make the canvas as large as the window is now, but no less than `least`."""
        width, height = self._window.size
        self.size = max(width, least[0]), max(height, least[1])
        return self.size

    def handle(self, event: pygame.Event) -> None:
        """Notice when the window has lost its picture, or has been resized."""
        if event.type == pygame.WINDOWRESIZED and not self.fullscreen:
            size = self._window.size
            self.chosen_size = size if self.chosen_size or size != self._first_size else None
        if event.type in _UNCOVERING:
            self._shown_at = None

    def present(self, frame: DrawList) -> bool:
        """Show a frame, unless the window shows it already. Say whether anything was presented."""
        size = self._pixels()
        intact, area = self._shown_at == size, fitted(self.size, size, self._pixel_art)
        started = time.perf_counter()
        if not self._pixel_art and size != self._too_large:
            frame = enlarged(frame, density_for(self.size, area.size))
        picture = self.renderer.draw(frame) if self._context else self.renderer.render(frame)
        if intact and not self.renderer.dirty:
            return False
        if self._context:
            self.renderer.show(area, size)
        else:
            self._copy(picture, area, intact)
            self._note_strain(time.perf_counter() - started, size)
        self._window.flip()
        if self._is_synced:
            self._context.finish()  # or the driver queues frames, which delays what keys do
            self.refresh_rate = sdl.window_details(self._window)[1]
        self._shown_at = size
        return True

    def _note_strain(self, seconds: float, size: Size) -> None:
        """Software draws in full detail until that proves too slow, and then stretches."""
        self._strain = max(0, self._strain + (1 if seconds > _AFFORDABLE_SECONDS else -1))
        if self._strain > _MOST_STRAIN:
            self._too_large, self._strain = size, 0

    def _pixels(self) -> Size:
        """On a high-density screen, a window has more pixels than its size says."""
        if self._context:
            return sdl.window_details(self._window)[0]
        return self._window.get_surface().size

    def _area(self) -> pygame.FRect:
        """Return where the canvas is, in the units of the window's size and the pointer."""
        pixels = self._pixels()
        share = self._window.size[0] / max(pixels[0], 1)
        return pygame.FRect([each * share for each in fitted(self.size, pixels, self._pixel_art)])

    def _copy(self, picture: pygame.Surface, area: pygame.Rect, intact: bool) -> None:
        screen = self._window.get_surface()
        if not intact:
            screen.fill("black")
        ratio = area.width // picture.width
        whole = ratio == 1 or self._pixel_art
        if not (whole and area.size == (picture.width * ratio, picture.height * ratio)):
            screen.blit(pygame.transform.smoothscale(picture, area.size), area)
            return
        for box in self.renderer.dirty if intact else [picture.get_rect()]:
            part = picture.subsurface(box)
            larger = part if ratio == 1 else pygame.transform.scale_by(part, ratio)
            screen.blit(larger, (area.x + box.x * ratio, area.y + box.y * ratio))

    def changed_areas(self, frame: DrawList) -> list[pygame.Rect]:
        """Return the dirty rectangles between this frame and the last one that was passed here."""
        boxes = self._watched.since_last(frame)
        return [pygame.Rect((0, 0), frame.size)] if boxes is None else boxes

    def capture(self, frame: DrawList) -> pygame.Surface:
        """Return a frame's pixels, at the canvas's size."""
        self._shown_at = None
        return self.renderer.render(frame)  # type: ignore[no-any-return]

    def png(self, frame: DrawList) -> bytes:
        """Return a frame as a file."""
        return export.png(self.capture(frame))

    def thumbnail(self, frame: DrawList) -> bytes:
        """Return a frame as a small PNG, for a save's header."""
        return export.thumbnail(self.capture(frame))

    def to_canvas(self, position: tuple[int, int]) -> tuple[int, int]:
        """Turn a place in the window into one on the canvas."""
        area = self._area()
        x = (position[0] - area.x) * self.size[0] / area.width
        return floor(x), floor((position[1] - area.y) * self.size[1] / area.height)

    def from_canvas(self, box: Rect) -> pygame.Rect:
        """Turn a box on the canvas into one in the window."""
        area = self._area()
        ratio = area.width / self.size[0]
        return pygame.Rect([each * ratio for each in box]).move(area.topleft)

    def toggle_fullscreen(self) -> None:
        """Fill the screen, or go back to a window."""
        self.fullscreen, self._shown_at = not self.fullscreen, None
        if self.fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def close(self) -> None:
        """Close the window."""
        self._window.destroy()


def _opened(title: str, size: Size, renderer: str) -> tuple[pygame.Window, Any]:
    """Return a window, and its OpenGL context if it is to have one."""
    tried: list[pygame.Window] = []

    def open_context() -> Any:
        window, context = window_with_context(title, size)
        tried.append(window)
        return context

    if context := chosen_context(renderer, open_context):
        tried[0].show()
        return tried[0], context
    for refused in tried:
        refused.destroy()
    window = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
    window.get_surface()
    return window, None
