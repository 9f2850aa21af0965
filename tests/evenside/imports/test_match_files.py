"""A lobby's match file for MatchZy, and the result that comes back by it."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from league.services.players import create_player, update_player
from matchmaking.contests.maps import set_map
from matchmaking.lobbies.results import cancel_lobby
from tests.evenside.imports.test_game_servers import wait
from tests.evenside.imports.test_server_lobbies import games, kills
from tests.league.sheets.test_server_lineups import BLUE, RED, events_of, steam
from tests.support.fixtures import LeagueAPI, client_of
from tests.support.leagues import ACTOR
from tests.support.lobbies import lobby_of
from tests.support.queues import join, make_queue


class GameServer:
    """It does as MatchZy does: fetches the pasted address, and reports where the file's cvars say."""

    def __init__(self, line):
        self.client = Client(enforce_csrf_checks=True)
        self.url = re.fullmatch(r'matchzy_loadmatch_url "(\S+)"', line)[1]
        self.match = self.client.get(self.url).json()

    def send(self, *events, **changed):
        cvars = {
            name.removeprefix("matchzy_remote_log_"): value for name, value in self.match["cvars"].items()
        }
        headers = {cvars["header_key"]: cvars["header_value"]}
        for event in events:
            told = event | {"matchid": self.match["matchid"]} | changed
            answer = self.client.post(cvars["url"], told, "application/json", headers=headers)
        return answer.json()["status"]


@pytest.fixture
def ten(league):
    return {name: create_player(league, ACTOR, name, steam_id=steam(name)) for name in BLUE + RED}


@pytest.fixture
def lobby(mode, ten):
    return set_map(
        lobby_of(mode, ACTOR, [[ten[name].pk for name in team] for team in (BLUE, RED)]), ACTOR, "Dust II"
    )


def offer(api, lobby):
    return api.get(f"lobbies/{lobby.pk}/details/").json()["matchzy"]


@pytest.fixture
def server(api, lobby):
    return GameServer(offer(api, lobby)["command"])


def test_the_file_has_the_teams_and_the_map_and_the_result_comes_back(server, lobby, mode):
    assert {name: value for name, value in server.match.items() if name != "cvars"} == {
        "matchid": lobby.pk,
        "team1": {"name": "Blue", "players": {steam(name): name for name in BLUE}},
        "team2": {"name": "Orange", "players": {steam(name): name for name in RED}},
        "players_per_team": 5,
        "num_maps": 1,
        "maplist": ["de_dust2"],
    }
    assert server.send(*events_of()) == server.send(events_of()[-1]) == "recorded"
    lobby.refresh_from_db()
    assert (games(mode), kills(mode)) == ([[(BLUE, 1, 13), (RED, 2, 9)]], [22] * 10)
    assert (lobby.game, lobby.game.map) == (mode.games.get(), "Dust II")
    assert server.client.get(server.url).status_code == 404


def test_its_id_finds_the_lobby_whoever_played_and_however_late(server, lobby, mode, clock):
    clock.shift(timedelta(hours=9))
    server.send(
        *events_of([(name, 0, [1]) for name in BLUE[:3]] + [(f"S{n}", 0, range(2, 23)) for n in (1, 2, 3)])
    )
    lobby.refresh_from_db()
    assert lobby.game and games(mode)[0][0] == (["A4", "A5", "S1", "S2", "S3"], 1, 13)


def test_a_result_with_no_rounds_counts_for_the_files_teams_and_stats_can_follow(server, mode):
    *rounds, result = events_of()
    assert server.send(result) == "recorded" and games(mode) == [[(BLUE, 1, 13), (RED, 2, 9)]]
    server.send(rounds[-1])
    wait(mode.league, minutes=1)
    assert kills(mode) == [22] * 10 and not mode.league.events.filter(action="server_result.failed").exists()


def test_a_game_that_was_cancelled_but_played_is_not_lost(server, lobby, mode):
    cancel_lobby(lobby, ACTOR)
    assert server.send(*events_of()[-2:]) == "recorded" and games(mode) == [[(BLUE, 1, 13), (RED, 2, 9)]]


def test_its_secrets_open_nothing_else(server, lobby, mode, api, client):
    token, key = server.url.rpartition("/")[2], server.match["cvars"]["matchzy_remote_log_header_value"]
    two = [[create_player(mode.league, ACTOR, name, steam_id=steam(name)).pk] for name in ("C1", "C2")]
    other = token.replace(f"{lobby.pk}-", f"{set_map(lobby_of(mode, ACTOR, two), ACTOR, 'Nuke').pk}-")
    for guess in (other, f"{key.split()[1]}.json"):
        assert client.get(f"/matches/{guess}").status_code == 404
    for header in (f"Bearer {token.removesuffix('.json')}", f"Bearer {api.secret}", ""):
        answer = client.post("/matches/events/", {}, "application/json", headers={"Authorization": header})
        assert answer.status_code == 401
    assert client.get(f"{api.prefix}players/", headers={"Authorization": key}).status_code == 401
    assert (
        server.send(*events_of()[-2:], matchid=999) == server.send(events_of()[-1], map_number=1) == "ignored"
    )
    assert not mode.games.exists() and mode.league.events.filter(action="server_result.failed").count() == 2


def test_only_organizers_are_offered_it_and_are_told_what_it_lacks(api, lobby, ten, league, owner_client):
    page = f"/leagues/crew/lobbies/{lobby.pk}/"
    assert offer(api, lobby)["url"] in owner_client.get(page).text
    assert "/matches/" not in client_of(league, ten["A1"]).get(page).text
    assert offer(LeagueAPI(league, can_write=False), lobby) is None
    set_map(lobby, ACTOR, "")
    assert offer(api, lobby) == {"url": "", "command": "", "lacks": "It needs a map first."}
    update_player(ten["B2"], ACTOR, steam_id="")
    assert "would kick B2" in offer(api, lobby)["lacks"]


def test_names_cannot_break_out_of_the_servers_commands(api, lobby, ten, mode):
    update_player(ten["A1"], ACTOR, name='x"; quit; "')
    type(lobby).objects.update(team_names=['a"; quit', "b"])
    match = GameServer(offer(api, set_map(lobby, ACTOR, "de_nuke; quit"))["command"]).match
    assert (match["team1"]["name"], match["maplist"]) == ("a quit", ["de_nukequit"])
    assert '"' not in match["team1"]["players"][steam("A1")]


def test_each_map_of_a_series_goes_to_its_own_lobby(api, mode, ten):
    queue = make_queue(mode, team_size=5, ready_seconds=0, maps=["Nuke", "Mirage", "Office"], best_of=3)
    join(queue, "+".join(BLUE), "+".join(RED))
    first = queue.lobbies.get()
    server = GameServer(offer(api, first)["command"])
    assert sorted(server.match["maplist"]) == ["cs_office", "de_mirage", "de_nuke"]
    for number in (0, 1):
        assert server.send(*events_of()[-2:], map_number=number) == "recorded"
    assert [each.game.map for each in queue.lobbies.order_by("pk")] == first.contest.maps[:2]
    assert [min(game, key=lambda team: team[1])[0] for game in games(mode)] == [BLUE, BLUE]
    # The series is over here, yet the server has played on.
    server.send(*events_of()[-2:], map_number=2)
    assert mode.games.order_by("pk").last().map == first.contest.maps[2]
