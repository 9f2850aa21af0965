"""Which tests are repeated on PostgreSQL, and in what order tests run."""

import pytest

# The doors only word and route what the services do. A test of theirs that depends on the database in a way
# of its own is marked `postgres`, or is listed below.
DOORS = ("tests/evenside/web/", "tests/evenside/api/", "tests/evenside/discord/", "tests/evenside/access/")
DOORS_ON_POSTGRES = (
    # These run every page's and every route's queries once.
    "tests/evenside/access/test_access.py::TestWithJobsDone::test_pages_open_to_an_owner",
    "tests/evenside/access/test_access.py::test_api_with_a_write_key",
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
# These are long, and about the order of steps whose queries the short tests beside them run.
NO_CASE = {
    "test_a_mixer_plays_its_printed_schedule_and_repeats_no_partners",
    "test_no_result_is_lost_nobody_plays_twice_and_recaps_equal_the_games",
    "test_ratings_always_equal_a_replay",
    "test_ratings_equal_a_replay_whatever_comes_between_opinions",
    "test_real_histories_come_back_the_same_and_their_tables_equal_an_independent_count",
    "test_the_list_is_a_line_whose_front_has_the_places",
    "test_whatever_changes_and_whenever_the_work_is_done",
}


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
        if test not in enough and item.originalname not in NO_CASE:
            item.add_marker("postgres")
        if not test.startswith(EVERY_CASE):
            enough.add(test)
    yield
    # Tests that start the program are long, and one that began last would keep the run waiting.
    items.sort(key=lambda item: "bare_installation" not in item.fixturenames or _uses_database(item))
