"""Maps, details, roles, suspensions and tiers, as a bot uses them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from matchmaking.wishes.services import add_wish
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, add_history, settle


def as_player(name):
    return {"headers": {"On-Behalf-Of": name}}


@pytest.fixture
def reader(league):
    return LeagueAPI(league, can_write=False)


def start_duel(api, **settings):
    queue = api.post("queues/", {"name": "Duel", "team_size": 1, "ready_seconds": 0, **settings}).json()
    for name in ("Ana", "Bo"):
        api.post(f"queues/{queue['id']}/join/", {"player": name})
    settle()
    return queue, api.get("lobbies/").json()["results"][0]


def test_a_lobby_has_a_map_of_the_pool_which_its_game_and_the_players_record_take(api, players):
    queue, lobby = start_duel(api, maps=["Nuke", "Mirage"])
    assert lobby["map"] in queue["maps"] == ["Nuke", "Mirage"]
    game = api.post(f"lobbies/{lobby['id']}/result/", {"ranks": [1, 1]}).json()
    [record] = api.get(f"players/{players['Ana'].pk}/record/").json()["maps"]
    assert game["map"] == record["map"] == lobby["map"] and (record["played"], record["drawn"]) == (1, 1)


def test_a_vote(api, players):
    _, lobby = start_duel(api, maps=["Nuke", "Mirage", "Train"], map_by="vote")
    path = f"lobbies/{lobby['id']}/choose-map/"
    assert api.post(path, {"map": "Nuke"}, **as_player("Cy")).status_code == 403
    assert api.post(path, {"map": "Nuke", "player": "Bo"}, **as_player("Ana")).status_code == 403
    assert api.post(path, {"map": "Cache"}, **as_player("Ana")).status_code == 400
    voting = api.post(path, {"map": "train"}, **as_player("Ana")).json()
    assert (voting["map"], [each["votes"] for each in voting["contest"]["on_offer"]]) == ("", [0, 0, 1])
    assert api.post(path, {"map": "Train", "player": "Bo"}).json()["map"] == "Train"
    assert api.put(f"lobbies/{lobby['id']}/map/", {"map": "Nuke"}, **as_player("Ana")).status_code == 403


def test_details_reach_only_its_players_and_the_organizers(api, reader, players):
    _, lobby = start_duel(api, locks_lobbies=True, server="play.example:27015")
    path = f"lobbies/{lobby['id']}/details/"
    assert api.patch(path, {"password": "hunter2"}, **as_player("Cy")).status_code == 403
    told = api.patch(path, {"password": "hunter2"}, **as_player("Ana")).json()["details"]
    assert told == api.get(path).json()["details"]
    assert told == {"name": f"Crew {lobby['id']}", "password": "hunter2", "server": "play.example:27015"}
    for route in (path, "lobbies/", "queues/", "events/", f"players/{players['Ana'].pk}/"):
        for answer in (
            api.get(route, **as_player("Cy")),
            reader.get(route),
            reader.get(route, **as_player("Ana")),
        ):
            assert answer.status_code == 200 and "hunter2" not in answer.text and "27015" not in answer.text
    api.post(f"lobbies/{lobby['id']}/result/", {"ranks": [1, 2]})
    assert api.get(path).json()["details"] is None


def test_a_suspension_has_an_end_and_a_private_reason(api, reader, players):
    path, until = f"players/{players['Ana'].pk}/", timezone.now() + timedelta(days=1)
    queue = api.post("queues/", {"name": "Duel", "team_size": 1}).json()
    assert api.patch(path, {"suspension_reason": "Flaming", "name": "Annie"}).status_code == 400
    assert api.patch(path, {"suspended_until": None}, **as_player("Ana")).status_code == 403
    changed = api.patch(path, {"suspended_until": until, "suspension_reason": "Flaming"}).json()
    assert (changed["name"], changed["suspension_reason"]) == ("Ana", "Flaming")
    refused = api.post(f"queues/{queue['id']}/join/", **as_player("Ana"))
    assert refused.status_code == 409 and "suspended" in refused.text and "Flaming" in refused.text
    for route in (path, "events/"):
        assert "Flaming" not in reader.get(route).text + api.get(route, **as_player("Bo")).text
    assert api.patch(path, {"suspended_until": None}).json()["suspension_reason"] == ""
    assert api.post(f"queues/{queue['id']}/join/", **as_player("Ana")).status_code == 200


def test_a_role_queue_says_what_it_lacks_and_an_organizer_starts_it_short(api, mode, players):
    add_wish(mode, ACTOR, "roles", quotas={"Tank": 1, "Heal": 1}, must=True)
    path = f"queues/{api.post('queues/', {'name': 'Pairs', 'team_size': 2}).json()['id']}/"
    for name in ("Ana", "Bo", "Cy"):
        standing = api.post(path + "join/", {"roles": ["tank"], "rejoins": True}, **as_player(name)).json()
    assert (standing["tickets"][0]["reason"]["code"], standing["tickets"][0]["rejoins"]) == (
        "roles_missing",
        True,
    )
    queue = api.get(path).json()
    assert (queue["roles"], queue["lacking"]) == (["Tank", "Heal"], "Still needed: 2 × Heal.")
    assert api.post(path + "start/", **as_player("Ana")).status_code == 403
    assert [api.post(path + "start/").status_code for _ in range(2)] == [201, 409]


def test_tiers_are_named_and_shown_in_the_leaderboard(api, mode):
    add_history(mode, 40)
    api.get("leaderboard/")
    tiers = api.put("tiers/", {"tiers": [{"name": "Low"}, {"name": "High", "floor": 1500}]}).json()
    rows = api.get("leaderboard/").json()["results"]
    assert [row["tier"] for row in rows] == ["High" if row["rating"] >= 1500 else "Low" for row in rows]
    assert [(each["name"], each["players"]) for each in tiers["tiers"]] == [
        (name, sum(row["tier"] == name for row in rows)) for name in ("High", "Low")
    ]
