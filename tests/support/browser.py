"""Plays a game's build for the web in headless Chromium, with real key and touch events.

def test_it_plays(browser, site):          # both are fixtures; mark the test `browsers`
    browser.play(site.build("storm"))
    browser.press("Enter")
    browser.wait_ticks(60)
    assert browser.python("world.tick") >= 60
"""

import base64
import io
import json
import os
import re
import subprocess
import textwrap
import threading
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count

import numpy as np
from PIL import Image

from support import eventually, program, saisei

_FLAGS = [
    *("--headless", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run"),
    *("--disable-sync", "--disable-background-networking", "--disable-component-update"),
    *("--mute-audio", "--autoplay-policy=document-user-activation-required"),
]
_KEYS = {  # the rest are letters and digits
    **{"Backspace": 8, "Tab": 9, "Enter": 13, "ShiftLeft": 16, "Escape": 27, "Space": 32},
    **{"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "PageDown": 34},
    **{f"F{number}": 111 + number for number in range(1, 13)},
}
_PYTHON = """
const {pyodide, driver} = globalThis.saisei;
const globals = pyodide.toPy({driver, code: arguments[0]});
return pyodide.runPython(`
import json, pyodide.code
names = {"driver": driver, "host": driver.host, "world": driver.playing.world}
json.dumps(pyodide.code.eval_code(code, names))`, {globals});
"""


class Site:
    """A folder of builds, each under a subpath, and its server on loopback."""

    def __init__(self, folder):
        from saisei.tools.web.serving import server_for

        self.folder, self._numbers = folder, count()
        self.server = server_for(folder)
        self.address = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def build(self, game):
        """Return the address of a new build. `folder_of` gives its files."""
        program("npm")
        name = f"game {next(self._numbers)}"
        assert saisei("build", game, "--for", "web", "--out", self.folder / name, "--json").json
        return f"{self.address}/{name}/"

    def folder_of(self, address):
        return self.folder / address.removeprefix(f"{self.address}/")

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class Browser:
    """As much of the WebDriver protocol as the tests use."""

    def __init__(self, port, downloads, flags=()):
        self.port, self.session, self.downloads = port, "/session", downloads
        options = {
            "binary": program("chromium"),
            "args": [*_FLAGS, *flags] + ["--no-sandbox"] * (os.getuid() == 0),
        }
        wishes = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
        wishes["timeouts"] = {"script": 280_000}  # a script waits while the page is starting
        self.session += f"/{self.post('', capabilities={'alwaysMatch': wishes})['sessionId']}"
        self.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads))
        self.resize(640, 480)

    def call(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=300)) as connection:
            connection.request(method, self.session + path, body)
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value["message"]
        return value

    def post(self, path, **body):
        return self.call("POST", path, json.dumps(body))

    def devtools(self, command, **parameters):
        return self.post("/goog/cdp/execute", cmd=command, params=parameters)

    def script(self, code, *arguments):
        return self.post("/execute/sync", script=code, args=arguments)

    def python(self, code):
        """Run code in the page, with `world`, `host` and `driver`. Return its last expression."""
        return json.loads(self.script(_PYTHON, textwrap.dedent(code)))

    def open(self, address):
        """Go to a game's page, and return its state once that is no longer "loading"."""
        self.post("/url", url="about:blank")
        self.post("/url", url=address)
        return self.settled()

    def settled(self):
        eventually(lambda: self.data("state") not in (None, "loading"), 280)
        return self.data("state")

    def play(self, address):
        assert self.open(address) == "playing", self.text("#cover")
        self.wait_ticks(1)

    def data(self, name):
        return self.script("return document.body?.dataset[arguments[0]]", name)

    def text(self, selector):
        return self.script("return document.querySelector(arguments[0]).innerText", selector)

    def problems(self):
        """Return the warnings and errors on the console since this was last asked."""
        lines = self.post("/se/log", type="browser")
        found = (each["message"] for each in lines if each["level"] in ("SEVERE", "WARNING"))
        return [each for each in found if "Performance" not in each]  # the driver's, on read-backs

    @property
    def tick(self):
        assert self.data("state") == "playing", self.text("#cover")
        return int(self.data("tick") or 0)

    def wait_ticks(self, ticks):
        goal = self.tick + ticks
        eventually(lambda: self.tick >= goal)

    def wait_frames(self, frames=3):
        """Wait for the page, even while a screen holds the game still."""
        for _ in range(frames):
            self.script("return new Promise(requestAnimationFrame)")

    def key(self, name, down):
        """Move a key, named by a letter, a digit or its code, such as "ArrowLeft"."""
        is_sign = len(name) == 1
        code = ("Digit" if name.isdigit() else "Key") + name.upper() if is_sign else name
        text = name if is_sign else {"Space": " ", "Enter": "\r"}.get(name, "")
        self.devtools(
            "Input.dispatchKeyEvent",
            type="keyDown" if down else "keyUp",
            code=code,
            key={"Space": " ", "ShiftLeft": "Shift"}.get(name, name),
            text=text if down else "",
            windowsVirtualKeyCode=ord(name.upper()) if is_sign else _KEYS[name],
        )

    def press(self, *names, seconds=0.1):
        for name in names:
            self.key(name, True)
            time.sleep(seconds)
            self.wait_frames(2)
            self.key(name, False)
            self.wait_frames(2)

    def middle_of(self, selector):
        box = self.script(
            "return document.querySelector(arguments[0]).getBoundingClientRect()", selector
        )
        assert box["width"], f"{selector} is not shown"
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def fingers(self, kind, *places):
        """`kind` is "Start", "Move" or "End"."""
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(places)]
        self.devtools("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)
        self.wait_frames(2)

    def tap(self, place):
        """Touch a place in the window, or the middle of what a selector finds."""
        self.fingers("Start", self.middle_of(place) if isinstance(place, str) else place)
        self.fingers("End")

    def click(self, place):
        x, y = self.middle_of(place) if isinstance(place, str) else place
        for kind, buttons in (("mousePressed", 1), ("mouseReleased", 0)):
            where = {"x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": 1}
            self.devtools("Input.dispatchMouseEvent", type=kind, **where)
            self.wait_frames(2)

    def drop(self, path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.devtools("Input.dispatchDragEvent", type=kind, x=100, y=100, data=data)

    def downloaded(self, pattern):
        """Wait for a download, and take it out of the way of the next."""
        path = eventually(lambda: next(self.downloads.glob(pattern), None))
        (self.downloads / "taken").mkdir(exist_ok=True)
        return path.replace(self.downloads / "taken" / path.name)

    def resize(self, width, height, density=1, phone=False):
        size = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": phone}
        self.devtools("Emulation.setDeviceMetricsOverride", **size)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=5)

    def screenshot(self):
        """Return the window as height × width × RGB bytes."""
        file = io.BytesIO(base64.b64decode(self.call("GET", "/screenshot")))
        return np.asarray(Image.open(file).convert("RGB"))


@contextmanager
def chromium(downloads, *flags):
    """Start a browser with a new profile. `downloads` is a folder."""
    command = [program("chromedriver"), "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as driver:
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
            browser = Browser(int(next(filter(None, ports))[1]), downloads, flags)
            try:
                yield browser
            finally:
                browser.call("DELETE", "")
        finally:
            driver.kill()
