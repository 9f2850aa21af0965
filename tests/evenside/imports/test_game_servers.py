from datetime import timedelta
from itertools import permutations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from rest_framework.test import APIClient

from league.queries.games import all_results
from league.services.players import update_player
from tests.evenside.imports.helpers import history
from tests.league.sheets.test_servers import IDS, payload
from tests.support.leagues import ACTOR, play, settle
from tests.support.lobbies import lobby_of

TEAMS = (["Ana", "Cy"], ["Bo"])
OTHERS = (["76561198000000011"], ["76561198000000012"])


def send(api, *events, query=""):
    return [api.post(f"server-events/{query}", event).json()["status"] for event in events]


def wait(league, **time):
    earlier = timezone.now() - timedelta(**time)
    league.server_maps.exclude(result_at=None).update(result_at=earlier)
    league.server_maps.update(updated_at=earlier)
    settle()


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_matchzy_in_any_order_and_sent_twice_is_one_game(api, mode, order):
    events = [
        payload("round_end", (12, 9), TEAMS),
        payload("round_end", (13, 9), TEAMS),
        payload("map_result", (13, 9)),
    ]
    send(api, *[events[index] for index in order] * 2)
    wait(mode.league, minutes=1)
    (game,) = all_results(mode)
    assert history(mode) == ["Ana+Cy,Bo"]
    assert game.teams[0].stats[0] == {"kills": 13, "headshots": 4, "three_kills": 1}
    assert mode.league.players.get(name="Bo").steam_id == IDS["Bo"]


def test_a_draw_and_a_last_round_that_never_comes(api, league, mode):
    assert (
        send(api, payload("round_end", (12, 11), TEAMS), payload("map_result", (12, 12))) == ["waiting"] * 2
    )
    settle()
    assert history(mode) == []
    wait(league, minutes=1)
    assert [team.rank for team in next(all_results(mode)).teams] == [1, 1]


def test_a_result_without_players_is_logged(api, league, mode):
    old_get5 = {"event": "map_result", "matchid": "x", "map_number": 0, "team1_score": 16, "team2_score": 3}
    send(api, old_get5)
    wait(league, minutes=1)
    assert league.events.first().after == {"score": "16–3", "why": "no_players"}
    assert history(mode) == []


def test_one_match_id_on_two_servers_at_once_and_again_later(api, mode):
    send(api, payload("round_end", (13, 9), TEAMS), payload("round_end", (4, 13), OTHERS))
    assert send(api, payload("map_result", (13, 9)), payload("map_result", (4, 13))) == ["recorded"] * 2
    send(api, payload("round_end", (13, 9), (["Bo"], ["Ana"])), payload("map_result", (13, 9)))
    assert history(mode) == ["Ana+Cy,Bo", "Player (2),Player", "Bo,Ana"]


def test_rounds_before_a_restart_and_abandoned_maps_do_not_count(api, league, mode):
    send(api, payload("round_end", (1, 0), (["Cy"], ["Bo"])))
    wait(league, hours=7)
    send(api, payload("round_end", (10, 10), TEAMS), payload("round_end", (13, 2), (["Ana"], ["Bo"])))
    send(api, payload("map_result", (13, 2)))
    assert history(mode) == ["Ana,Bo"]


def test_get5_completes_the_lobby_with_its_teams_the_other_way_round(api, league, mode, players):
    update_player(players["Di"], ACTOR, steam_id=IDS["Cy"])
    ana, bo, di = (players[name].pk for name in ("Ana", "Bo", "Di"))
    lobby = lobby_of(mode, ACTOR, [[bo], [ana, di]])
    other = lobby_of(mode, ACTOR, [[ana], [bo, di]])
    event = payload("map_result", (16, 9), (["Ana", "Cy", "BOT-1"], ["Bo"]), matchid="final", winner="team1")
    assert send(api, event, event) == ["recorded"] * 2
    lobby.refresh_from_db()
    other.refresh_from_db()
    (game,) = all_results(mode)
    assert [(team.players, team.score) for team in game.teams] == [(("Bo",), 9), (("Ana", "Di"), 16)]
    assert game.teams[0].stats[0]["first_kills"] == 3
    assert (lobby.game, other.awaits_result) == (mode.games.get(), True)


def test_a_steam_name_never_takes_over_another_steam_ids_player(api, league, players):
    update_player(players["Ana"], ACTOR, steam_id="76561198000000099")
    send(api, payload("map_result", (16, 9), TEAMS, matchid="final"))
    assert league.players.get(steam_id=IDS["Ana"]).name == "Ana (2)"


def test_other_events_bad_ones_and_no_key(api):
    assert send(api, {"event": "going_live"}) == ["ignored"]
    for bad in ([], {"event": "round_end"}, payload("map_result", ("x", 1))):
        assert api.post("server-events/", bad).status_code == 400
    assert APIClient().post(api.prefix + "server-events/", {}, format="json").status_code == 401


def test_matchzys_csv_adds_to_a_games_stats(api, owner_client, mode):
    def file():
        rows = [f"{IDS['Ana']},a,Ana,21,3", f"{IDS['Cy']},b,Zed,9,1", f"{IDS['Bo']},Spectator,Bo,0,0"]
        return {"file": SimpleUploadedFile("m.csv", "\n".join([header, *rows]).encode())}

    header = "steamid64,team,name,kills,entry_wins"
    game, wrong = play(mode, "Ana", "Bo", scores=[13, 9]), play(mode, "Di", "Eli")
    assert api.post(f"games/{wrong.pk}/stats/", file(), format="multipart").status_code == 400
    notices = api.post(f"games/{game.pk}/stats/", file(), format="multipart").json()["notices"]
    assert [notice.rpartition(": ")[2] for notice in notices] == ["Zed.", "Bo."]
    assert [team.stats for team in next(all_results(mode)).teams] == [({"kills": 21, "first_kills": 3},), ()]
    assert owner_client.post(f"/leagues/crew/games/{game.pk}/stats/", file()).status_code == 302
