import pytest
from support.browser import chromium


@pytest.fixture(scope="session")
def shared_browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("downloads")) as started:
        yield started


@pytest.fixture
def browser(shared_browser, site):
    """A new tab with nothing stored, since starting Chromium would be a quarter of each test."""
    shared = shared_browser
    first = shared.call("GET", "/window")
    shared.post("/window", handle=shared.post("/window/new", type="tab")["handle"])
    shared.devtools("Storage.clearDataForOrigin", origin=site.address, storageTypes="all")
    shared.resize(640, 480)
    shared.problems()
    yield shared
    for handle in set(shared.call("GET", "/window/handles")) - {first}:
        shared.post("/window", handle=handle)
        shared.call("DELETE", "/window")
    shared.post("/window", handle=first)
