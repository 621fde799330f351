import gc
import os

import pytest
from hypothesis import HealthCheck, settings
from support.windows import Desktop

os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads would spin in each process started
gc.set_threshold(50_000)  # a test process holds every library, which is slow to walk
for variable in ("DISPLAY", "WAYLAND_DISPLAY"):
    os.environ.pop(variable, None)  # no test may open a window on the developer's own screen

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    has_step = any(map(item.get_closest_marker, ("builds", "browsers", "systems")))
    if "desktop" in getattr(item, "fixturenames", ()) and not has_step:
        item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps slots and stores out of the real data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SAISEI_HOME", str(folder))
    return folder


@pytest.fixture
def desktop(tmp_path):
    """An Xvfb screen of the test's own."""
    with Desktop(tmp_path) as screen:
        yield screen


@pytest.fixture
def hosted(monkeypatch):
    """Starts games in the real host, with no visible window and a fake clock."""
    import pygame
    from support.hosting import Rig

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    rigs = []

    def start(game):
        rigs.append(Rig(game))
        rigs[-1].turn()
        return rigs[-1]

    yield start
    for rig in rigs:
        rig.close()
    pygame.display.quit()


@pytest.fixture
def browser(tmp_path_factory):
    """Headless Chromium with a new profile, as support/browser.py describes it."""
    from support.browser import chromium

    with chromium(tmp_path_factory.mktemp("downloads")) as started:
        yield started


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Builds games for the web, and serves them on loopback."""
    from support.browser import Site

    made = Site(tmp_path_factory.mktemp("site"))
    yield made
    made.close()
