import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser import lab


@pytest.fixture(scope="module")
def chromium():
    with lab.chromium() as browser:
        yield browser


@pytest.fixture
def serious_faults():
    """What axe finds in the parts of a page that match a selector."""

    def find(page, within):
        found = Axe().run(page, context=within).response["violations"]
        return [
            (fault["id"], node["html"][:200], node["failureSummary"])
            for fault in found
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]

    return find
