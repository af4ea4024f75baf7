import os

import pytest

from tests import browser as driving


@pytest.fixture(scope="session")
def chromium():
    if driving.BROWSER is None:
        stop = pytest.fail if os.environ.get("ADAVIZ_REQUIRE_BROWSER") else pytest.skip
        stop("Browser tests need Chromium or Chrome on PATH.")
    with driving.chromium() as browser:
        yield browser


@pytest.fixture
def page(chromium):
    with chromium.new_context(viewport=driving.PROJECTOR) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with driving.jupyterlab(tmp_path_factory.mktemp("lab") / "我的 course") as running:
        yield running


@pytest.fixture
def lab(server, page):
    yield server
    server.stop_kernels(page)
