from functools import cache
from pathlib import Path

import pytest
from support.games import load_module

BRAWL = Path(__file__).with_name("brawl.py")


@pytest.fixture(scope="session")
def brawl():
    """Gives the test game for so many players."""
    return cache(load_module(BRAWL)["brawl"])


@pytest.fixture
def brawl_file():
    return BRAWL
