from functools import cache

import pytest
from support.painting import renderer_for

_kept = cache(renderer_for)


@pytest.fixture(params=["software", "opengl"])
def renderer(request):
    return _kept(request.param)


@pytest.fixture
def software():
    return _kept("software")


@pytest.fixture
def opengl():
    return _kept("opengl")
