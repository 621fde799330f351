"""The window, the devices and the clock: all that a simulation must not touch."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
