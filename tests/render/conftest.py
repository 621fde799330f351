import pytest
from support.painting import renderer_for


@pytest.fixture(params=["software", "opengl"])
def back_end(request):
    return request.param


@pytest.fixture
def renderer(back_end, tmp_path):
    return renderer_for(back_end, tmp_path)
