import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.fixtures", "tests.support.servers", "tests.support.browser"]

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--data", default=os.environ.get("EVENSIDE_DATA"), help="Folder of public data sets.")


@pytest.fixture(scope="session")
def data_folder(request):
    folder = request.config.getoption("--data")
    if not folder or not Path(folder).is_dir():
        pytest.skip("The public data sets are not part of the project; name their folder with --data.")
    return Path(folder)
