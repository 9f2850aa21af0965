"""Which tests are repeated on PostgreSQL, and in what order tests run."""

import pytest

# The doors only word and route what the services do. A test of theirs that depends on the database in a way
# of its own is marked `postgres`, or is listed below.
DOORS = ("tests/evenside/web/", "tests/evenside/api/", "tests/evenside/discord/", "tests/evenside/access/")
DOORS_ON_POSTGRES = (
    # These run every page's and every route's queries once.
    "tests/evenside/access/test_access.py::TestWithJobsDone::test_pages_open_to_an_owner",
    "tests/evenside/access/test_access.py::test_api",
    "tests/evenside/access/test_access.py::test_admin",
    # PostgreSQL refuses input that SQLite takes, such as NUL, long text and huge numbers.
    "tests/evenside/api/test_schema.py",
    "tests/evenside/api/test_conventions.py",
    # It relies on a constraint to tell a repeated interaction.
    "tests/evenside/discord/test_interactions.py",
)
# Each case of these has queries, threads or input of its own. Of any other test, the first case shows that
# PostgreSQL takes its queries.
EVERY_CASE = (*DOORS, "tests/hosting/", "tests/league/", "tests/matchmaking/queues/test_races.py")
# It is about the order of replays, whose queries tests/ratings/test_catch_up.py runs.
NO_CASE = "test_ratings_always_equal_a_replay"


def pytest_configure(config):
    config.addinivalue_line("markers", "postgres: CI repeats it on PostgreSQL (mostly set by itself)")


def _uses_database(item):
    return bool(
        {"db", "transactional_db", "live_server"}.intersection(item.fixturenames)
        or item.get_closest_marker("django_db")
        or getattr(getattr(item, "cls", None), "databases", None)
    )


def _can_differ_on_postgres(item):
    if not _uses_database(item) or "browser" in item.fixturenames:
        return False
    # Real commits are for threads, locks and work that follows a commit.
    commits = "transactional_db" in item.fixturenames or any(
        mark.kwargs.get("transaction") for mark in item.iter_markers("django_db")
    )
    return commits or not item.nodeid.startswith(DOORS) or item.nodeid.startswith(DOORS_ON_POSTGRES)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    enough = set()
    for item in filter(_can_differ_on_postgres, items):
        test = item.nodeid.partition("[")[0]
        if test not in enough and item.originalname != NO_CASE:
            item.add_marker("postgres")
        if not test.startswith(EVERY_CASE):
            enough.add(test)
    yield
    # Tests that start the program are long, and one that began last would keep the run waiting.
    items.sort(key=lambda item: "bare_installation" not in item.fixturenames or _uses_database(item))
