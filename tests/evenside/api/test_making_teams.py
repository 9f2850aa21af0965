"""What making teams costs, and what it holds meanwhile."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evenside.models import Receipt
from matchmaking.lobbies import making
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.nights.queries import coming_night
from matchmaking.nights.teams import make_teams
from tests.support.leagues import ACTOR, NAMES, add_history
from tests.support.nights import begin, play_next

ONCE = {"HTTP_IDEMPOTENCY_KEY": "tap"}


def locks(queries):
    return sum(query["sql"].startswith('UPDATE "league_league" SET "revision"') for query in queries)


@pytest.mark.parametrize("is_first", [True, False])
def test_teams_for_eight_take_one_lock_and_few_queries(mode, players, is_first):
    add_history(mode, 20)
    if not is_first:
        play_next(begin(mode))
    with CaptureQueriesContext(connection) as queries:
        make_teams(coming_night(mode), ACTOR, TeamOrder(list(players.values())), token="tap")
    assert locks(queries) == 1
    assert len(queries) <= 32


@pytest.mark.parametrize("headers", [{}, ONCE], ids=["plain", "idempotent"])
@pytest.mark.parametrize("more", [{}, {"night": True}, {"night": True, "create_players": True}], ids=str)
def test_the_search_holds_no_lock(api, players, monkeypatch, headers, more):
    depths, search = [], making.propose
    monkeypatch.setattr(
        making, "propose", lambda request: depths.append(len(connection.atomic_blocks)) or search(request)
    )
    body = {"players": NAMES + ["Guest"] * ("create_players" in more)} | more
    with CaptureQueriesContext(connection) as queries:
        first = api.post("lobbies/", body, **headers)
    # A guest is stored before the search.
    assert locks(queries) == 1 + ("create_players" in more)
    assert (first.status_code, depths) == (201, [len(connection.atomic_blocks)])
    assert (api.post("lobbies/", body, **headers).json() == first.json()) == bool(headers)


def test_teams_are_never_stored_without_their_receipt(api, league, players, monkeypatch):
    monkeypatch.setattr(Receipt.objects, "bulk_create", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        api.post("lobbies/", {"players": NAMES, "night": True}, **ONCE)
    assert not (league.lobbies.exists() or league.nights.exists())


def test_a_repeat_that_overtakes_the_search_is_the_answer(api, league, players, monkeypatch):
    body, search, answers = {"players": NAMES, "night": True}, making.propose, []

    def overtaken(request):
        monkeypatch.undo()
        answers.append(api.post("lobbies/", body, **ONCE).json())
        return search(request)

    monkeypatch.setattr(making, "propose", overtaken)
    assert [api.post("lobbies/", body, **ONCE).json()] == answers
    assert league.lobbies.count() == 1


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("reports/", {"lobby": 1, "player": "Ana", "ranks": [1, 2], "map": "Dust"}, "map"),
        (
            "games/",
            {"teams": [{"players": ["Ana"], "rank": 1}, {"players": ["Bo"], "place": 2}]},
            "teams.1.place",
        ),
        ("lobbies/", {"players": NAMES, "draft": {"captain": "Ana"}}, "draft.captain"),
        ("ratings/recompute/", {"system": "elo"}, "system"),
    ],
)
def test_a_field_that_would_be_dropped_is_refused_by_name(api, league, players, path, body, field):
    [error] = api.post(path, body | {"mode": "main"}).json()["errors"]
    assert (error["code"], error["field"]) == ("unknown_field", field)
