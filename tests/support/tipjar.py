"""A real tip jar server on loopback, and a headless browser."""

import base64
import json
import os
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from support import program, saisei

JSON = {"Content-Type": "application/json"}
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


def add(db, name="Moon", *options, page="https://example.com/moon", base="https://example.com/jar"):
    return saisei("tipjar", "add", "--page", page, "--base", base, "--db", db, *options, "--", name)


def codes(snippet):
    """Return a snippet's code for each amount."""
    return dict(zip((1, 10, 100), re.findall(r'name="code" value="(.+?)"', snippet), strict=True))


@contextmanager
def listening(command, announcement):
    """Start a server, and give its process and the port that it announces."""
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, text=True) as process:
        try:
            found = next(filter(None, (re.search(announcement, line) for line in process.stdout)))
            yield process, int(found[1])
        finally:
            process.kill()


def served(db, *options):
    command = [sys.executable, "-m", "saisei", "tipjar", "serve", "--port", 0, "--db", db, *options]
    return listening(command, r"http://127\.0\.0\.1:(\d+)/")


def chromium_options():
    options = {
        "binary": program("chromium"),
        "args": FLAGS + ["--no-sandbox"] * (os.getuid() == 0),
        "prefs": {"profile.managed_default_content_settings.javascript": 2},
    }
    return {"goog:chromeOptions": options}


def firefox_options():
    options = {
        "binary": program("firefox-esr"),
        "args": ["--headless"],
        "prefs": {"javascript.enabled": False, "network.dns.disabled": True},
    }
    return {"moz:firefoxOptions": options}


# Each browser's driver, what that prints once it listens, and the browser's options.
DRIVERS = {
    "chromium": (["chromedriver", "--port=0"], r"successfully on port (\d+)", chromium_options),
    "firefox": (["geckodriver", "--port=0"], r"Listening on [\d.]+:(\d+)", firefox_options),
}


class Browser:
    """As much of the WebDriver protocol as the tests use. Pages may run no script."""

    def __init__(self, port, options):
        self.port, self.session = port, "/session"
        opened = self.post("", capabilities={"alwaysMatch": options})
        self.session += f"/{opened['sessionId']}"

    def call(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, self.session + path, body, JSON)
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        return self.call("POST", path, json.dumps(body))

    def find(self, selector):
        (element,) = self.post("/element", using="css selector", value=selector).values()
        return f"/element/{element}"

    def press(self, *keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.post("/actions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        self.post("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params=size)

    def screenshot(self, element=""):
        return base64.b64decode(self.get(f"{element}/screenshot"))


@contextmanager
def browsing(name="chromium"):
    (driver, *arguments), announcement, options = DRIVERS[name]
    with listening([program(driver), *arguments], announcement) as (_, port):
        browser = Browser(port, options())
        try:
            yield browser
        finally:
            browser.call("DELETE", "")
