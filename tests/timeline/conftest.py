import pytest
from support import KEEPSAKE

from saisei.finding import find_game


@pytest.fixture
def keepsake():
    return find_game(str(KEEPSAKE))
