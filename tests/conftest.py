import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.fixtures",
    "tests.support.receivers",
    "tests.support.servers",
    "tests.support.browser",
    "tests.support.selection",
]

settings.register_profile(
    "quick",
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--data", default=os.environ.get("EVENSIDE_DATA"), help="Folder of public data sets.")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of real servers spend much of their time waiting."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session")
def django_db_keepdb(request, django_db_modify_db_settings):
    """On SQLite each worker starts from a copy of one migrated database, which Django must not replace."""
    from django.db import connection

    if connection.vendor != "sqlite":
        return False
    shutil.copy(request.getfixturevalue("migrated_database"), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """With the plans that a site has."""
    from django.db import connection

    from evenside.hosting.sqlite_plans import guide_planner

    if connection.vendor == "sqlite":
        with django_db_blocker.unblock():
            guide_planner()


@pytest.fixture(scope="session")
def data_folder(request):
    folder = request.config.getoption("--data")
    if not folder or not Path(folder).is_dir():
        pytest.skip("The public data sets are not part of the project; name their folder with --data.")
    return Path(folder)
