import pytest

from league.services.leagues import create_league, create_mode
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, settle
from tests.support.queues import join, make_queue


def as_player(name):
    return {"headers": {"On-Behalf-Of": name}}


def code_of(response):
    return response.status_code, response.json()["errors"][0]["code"]


@pytest.fixture
def lobby(mode, players):
    join(make_queue(mode, "Duel", team_size=1, ready_seconds=0), "Ana", "Bo", "Cy")
    return mode.lobbies.get()


def test_a_queue_is_made_changed_and_removed(api, league):
    create_mode(league, ACTOR, "Cup")
    made = api.post("queues/", {"name": "Big", "mode": "cup", "team_size": 5, "policy": "skill"}).json()
    assert (
        made.items()
        >= {"mode": "cup", "team_size": 5, "policy": "skill", "widen": True, "waiting": 0}.items()
    )
    path = f"queues/{made['id']}/"
    changes = {"widen": False, "team_quality": 0.25, "ready_seconds": 20}
    assert api.patch(path, changes).json() == made | changes
    assert api.get("queues/?mode=cup").json()["results"] == [made | changes]
    assert api.get(f"queues/?mode={league.modes.first().slug}").json()["results"] == []
    assert code_of(api.post("queues/", {"name": "big"})) == (409, "name_taken")
    assert api.patch(path, {"team_size": 0}).json()["errors"][0]["field"] == "team_size"
    assert api.patch(path, {"team_quality": "NaN"}).status_code == 400
    assert (api.delete(path).status_code, api.get(path).status_code) == (204, 404)


def test_players_join_and_leave_for_themselves_and_an_organizer_for_anyone(api, mode, players):
    path = f"queues/{make_queue(mode).pk}/"
    joined = api.post(path + "join/", {"party": ["Bo"]}, **as_player("Ana")).json()
    assert joined["tickets"][0]["reason"] == {
        "code": "too_few_players",
        "message": "Waiting for 2 more players.",
    }
    assert code_of(api.post(path + "join/", {})) == (400, "no_player")
    for action in ("join/", "leave/"):
        assert code_of(api.post(path + action, {"player": "Bo"}, **as_player("Ana"))) == (403, "not_allowed")
    assert api.patch(path, {"is_open": False}, **as_player("Ana")).status_code == 403

    api.post(path + "join/", {"player": "Cy"})
    ana, bo, cy = api.get(path + "tickets/").json()["results"]
    assert ana["party"] == bo["party"] != cy["party"]
    assert api.post(path + "leave/", {}, **as_player("Ana")).json()["tickets"] == []
    assert api.post("queues/leave/", {"player": "Cy"}).json()["tickets"] == []
    assert api.get(path).json()["waiting"] == 1


def test_declining_a_ready_check(api, mode, players):
    join(make_queue(mode, team_size=1), "Ana", "Bo")
    (check,) = api.get("ready-checks/?status=pending").json()["results"]
    assert api.get("queues/standing/?player=Bo").json()["ready_check"] == check
    path = f"ready-checks/{check['id']}/"
    assert api.post(path + "decline/", {}, **as_player("Cy")).status_code == 403
    assert api.post(path + "decline/", {}, **as_player("Bo")).json()["status"] == "failed"
    assert code_of(api.post(path + "ready/", {}, **as_player("Ana"))) == (409, "ready_check_ended")


def test_a_player_gives_up_only_their_own_seat(api, lobby):
    assert (
        api.post("queues/substitute/", {"lobby": lobby.pk, "player": "Bo"}, **as_player("Ana")).status_code
        == 403
    )
    assert api.post("queues/substitute/", {"lobby": lobby.pk}, **as_player("Ana")).json()["name"] == "Cy"
    assert api.get("queues/standing/", **as_player("Cy")).json()["lobby"] == lobby.pk


def test_only_an_organizer_resolves_a_report_or_changes_the_rule(api, lobby, league):
    rule = {"confirmed_by": "organizer"}
    assert api.patch("reports/rules/", rule, **as_player("Ana")).status_code == 403
    assert api.patch("reports/rules/", rule).json() == api.get("reports/rules/").json() | rule
    entry = {"lobby": lobby.pk, "scores": [3, 1]}
    assert api.post("reports/", entry, **as_player("Cy")).status_code == 403
    made = api.post("reports/", entry, **as_player("Ana")).json()
    assert (made["status"], made["summary"], made["game"]) == ("referred", "Blue won 3–1", None)
    assert api.get("reports/?waiting_for=organizer").json()["results"] == [made]
    assert api.get("reports/?waiting_for=players").json()["results"] == []

    path = f"reports/{lobby.pk}/resolve/"
    assert api.post(path, {}, **as_player("Bo")).status_code == 403
    assert code_of(api.post(path, {"version": 7})) == (409, "report_changed")
    assert api.post(path, {"played": False}).json()["status"] == "overruled"
    settle()
    assert league.games.count() == 0


def test_another_leagues_key_finds_nothing(api, lobby):
    api.post("reports/", {"lobby": lobby.pk, "ranks": [1, 2], "player": "Ana"})
    other = LeagueAPI(create_league(ACTOR, "Other"))
    other.post("players/", {"name": "Ana"})
    check = lobby.ready_check
    for path in ("queues/", "ready-checks/", "reports/"):
        assert len(api.get(path).json()["results"]) == 1
        assert other.get(path).json()["results"] == []
    for path, body in {
        f"queues/{check.queue_id}/join/": {"player": "Ana"},
        f"ready-checks/{check.pk}/ready/": {"player": "Ana"},
        f"reports/{lobby.pk}/resolve/": {},
        "reports/": {"player": "Ana", "lobby": lobby.pk, "ranks": [1, 2]},
        "queues/substitute/": {"player": "Ana", "lobby": lobby.pk},
    }.items():
        assert other.post(path, body).status_code == 404
