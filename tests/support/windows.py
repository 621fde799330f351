"""Drives a real window under Xvfb with xdotool."""

import os
import subprocess
import sys

from PIL import ImageGrab

from support import eventually, program


class Desktop:
    def __init__(self, folder):
        self.folder = folder
        self.log = folder / "window.log"
        self.process = None

    def __enter__(self):
        program("xdotool")
        command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-noreset"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.display = ":" + self.server.stdout.readline().decode().strip()
        return self

    def __exit__(self, *details):
        if self.process:
            self.process.kill()
            self.process.wait()
        self.server.terminate()
        self.server.communicate()

    @property
    def environment(self):
        return os.environ | {"DISPLAY": self.display, "SDL_VIDEODRIVER": "x11"}

    def launch(self, *arguments):
        """Run `saisei` with these arguments, and wait for its window."""
        with self.log.open("w") as log:
            command = [sys.executable, "-m", "saisei", *map(str, arguments)]
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )
        self.window = eventually(self._find_window)
        self.xdotool("windowfocus", "--sync", self.window)

    def _find_window(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.xdotool("search", "--onlyvisible", "--pid", self.process.pid).strip()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def key(self, *names):
        self.xdotool("key", "--delay", 80, *names)

    def hold(self, name, seconds=0.1):
        """Press a key for as long as a person does."""
        self.xdotool("keydown", name, "sleep", seconds, "keyup", name, "sleep", 0.1)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", "--window", self.window, x, y, "click", button)

    def screenshot(self):
        """Return what the X server shows of the window, as a Pillow image."""
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
        place = {name: int(value) for name, value in (line.split("=") for line in lines)}
        box = place["X"], place["Y"], place["X"] + place["WIDTH"], place["Y"] + place["HEIGHT"]
        return ImageGrab.grab(box, xdisplay=self.display)

    def close(self):
        """Ask the game to quit, as closing its window does, and return its exit status."""
        self.process.terminate()  # SDL turns this signal into its quit event
        return self.process.wait(60)
