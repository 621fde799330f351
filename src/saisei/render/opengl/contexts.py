"""Opens an OpenGL 3.3 context, and says whether a GPU is behind it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from glob import glob
from typing import Any

import pygame

_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render", "gdi ")


class NoContextError(Exception):
    """OpenGL 3.3 is not to be had."""


def may_have_gpu() -> bool:
    """Rule a GPU out where that is cheap, since loading a driver only to refuse it is not."""
    devices = ("/dev/dri/*", "/dev/nvidia*", "/dev/dxg")
    return sys.platform != "linux" or any(map(glob, devices))


def is_gpu(context: Any) -> bool:
    """Say whether a context draws with hardware."""
    name = context.info["GL_RENDERER"].casefold()
    return not any(word in name for word in _SOFTWARE)


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # moderngl reports a missing driver as a bare Exception
        raise NoContextError(str(error)) from error


@cache
def offscreen_context() -> Any:
    """Return the process's one context with no window."""
    with _opening():
        import moderngl

        options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        return moderngl.create_standalone_context(require=330, **options)


def window_with_context(title: str, size: tuple[int, int]) -> tuple[pygame.Window, Any]:
    """Return a window that is still hidden, and its context."""
    with _opening():
        import moderngl

        for attribute, value in (
            (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
            (pygame.GL_CONTEXT_MINOR_VERSION, 3),
            (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
            (pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, sys.platform == "darwin"),
        ):
            pygame.display.gl_set_attribute(attribute, value)
        window = pygame.Window(
            title, size, opengl=True, resizable=True, hidden=True, allow_high_dpi=True
        )
        try:
            moderngl.init_context()
            if (context := moderngl.get_context()).version_code < 330:
                raise NoContextError(f"the driver offers {context.info['GL_VERSION']}")
        except Exception:
            window.destroy()
            raise
        return window, context
