"""A server's map and the lobby that it was played for."""

from datetime import timedelta

import pytest
from django.utils import timezone

from evenside.transfer.archive.reading import read_archive
from evenside.transfer.archive.restoring import restore_league
from evenside.transfer.archive.writing import archive_of
from league.queries.games import all_results
from league.services.players import create_player
from matchmaking.lobbies.results import record_result
from tests.evenside.imports.test_game_servers import send, wait
from tests.league.sheets.test_server_lineups import BLUE, NOTHING, RED, WHOLE, events_of, steam
from tests.support.leagues import ACTOR
from tests.support.lobbies import lobby_of

SUBSTITUTED = [("A5", 0, range(1, 3)), ("Su", 0, range(3, 23))]
WITH_SUBSTITUTE = [*BLUE[:4], "Su"]


@pytest.fixture
def ids(league):
    return {name: create_player(league, ACTOR, name, steam_id=steam(name)).pk for name in BLUE + RED}


@pytest.fixture
def open_lobby(mode, ids):
    return lambda *teams: lobby_of(mode, ACTOR, [[ids[name] for name in team] for team in teams])


@pytest.fixture
def lobby(open_lobby):
    """With the server's second team first."""
    return open_lobby(RED, BLUE)


def get5(*stays, **options):
    return events_of(*stays, get5=True, **options)[-1]


def games(mode):
    return [[(sorted(t.players), t.rank, t.score) for t in game.teams] for game in all_results(mode)]


def kills(mode):
    return [line.get("kills") for game in all_results(mode) for team in game.teams for line in team.stats]


def test_a_coach_and_a_visitor_neither_play_nor_keep_the_result_from_its_lobby(api, mode, lobby):
    send(api, *events_of([("Co", 0, WHOLE), ("Vi", 1, [3])], lines={"Co": NOTHING}))
    assert games(mode) == [[(RED, 2, 9), (BLUE, 1, 13)]]
    assert mode.league.players.count() == 10
    assert api.post(f"lobbies/{lobby.pk}/result/", {"scores": [9, 13]}).json()["id"] == mode.games.get().pk
    assert api.post(f"lobbies/{lobby.pk}/result/", {"scores": [13, 9]}).status_code == 409


def test_a_substitute_is_rated_and_the_lobby_ends(api, mode, lobby):
    send(api, get5(SUBSTITUTED))
    lobby.refresh_from_db()
    assert (games(mode), lobby.game) == ([[(RED, 2, 9), (WITH_SUBSTITUTE, 1, 13)]], mode.games.get())


def test_other_teams_of_the_same_people_are_another_game(api, open_lobby):
    other = open_lobby(BLUE[:3] + RED[:2], BLUE[3:] + RED[2:])
    assert send(api, get5()) == ["recorded"]
    other.refresh_from_db()
    assert other.awaits_result


@pytest.mark.parametrize(
    ("ranks", "stored"), [([2, 1], [(RED, 2, 9), (BLUE, 1, 13)]), ([1, 2], [(RED, 1, None), (BLUE, 2, None)])]
)
def test_a_result_given_just_before_the_servers_gains_its_stats(api, mode, lobby, ranks, stored):
    record_result(lobby, ACTOR, ranks=ranks)
    send(api, get5())
    assert (games(mode), kills(mode)) == ([stored], [22] * 10)
    assert mode.league.events.filter(action="server_result.differed").exists() == (ranks == [1, 2])


def test_the_next_map_of_a_series_is_a_game_of_its_own(api, mode, lobby):
    send(api, get5(), get5() | {"map_number": 1})
    assert len(games(mode)) == 2


def test_impossible_stats_cost_no_result_and_are_noted(api, mode, ids):
    assert send(api, get5(lines={"A1": {"kills": 9, "headshot_kills": 200}})) == ["recorded"]
    assert kills(mode) == [None] + [22] * 9
    assert mode.league.events.get(action="server_result.stats_dropped").after == {"players": [ids["A1"]]}


def test_a_mode_with_no_room_for_more_stats_still_gets_the_result(api, mode):
    mode.stat_names = ["kills", *(f"stat_{number}" for number in range(63))]
    mode.save()
    send(api, get5())
    assert next(all_results(mode)).teams[0].stats[0] == {"kills": 22}


def waiting(api):
    return api.get("reports/?waiting_for=organizer").json()["results"]


@pytest.mark.parametrize(
    ("winner", "stored"),
    [("2", [(RED, 2, 5), (WITH_SUBSTITUTE, 1, 6)]), ("1", [(RED, 1, None), (WITH_SUBSTITUTE, 2, None)])],
)
def test_an_organizer_settles_a_stopped_match_with_a_tap(api, owner_client, mode, lobby, winner, stored):
    stop = get5(SUBSTITUTED, stop_after=11)
    assert send(api, stop, stop) == ["referred"] * 2
    assert (games(mode), [report["stopped_scores"] for report in waiting(api)]) == ([], [[5, 6]])
    page = owner_client.get("/leagues/crew/disputes/").content.decode()
    assert "Stopped with no winner" in page
    assert "A4 and Su" in page
    for _ in "12":
        owner_client.post(f"/leagues/crew/lobbies/{lobby.pk}/result/", {"winner": winner})
    assert (games(mode), kills(mode), waiting(api)) == ([stored], [11] * 9 + [9], [])


def test_a_stopped_match_without_a_lobby_gets_one_even_while_its_players_play_on(api, mode, ids):
    api.post("nights/", {"players": ["A1", "A2"]})
    playing = api.post("lobbies/", {"players": ["A1", "A2"]}).json()
    send(api, get5(stop_after=11))
    (report,) = waiting(api)
    assert api.get(f"lobbies/{playing['id']}/").json()["is_set_aside"] is False
    assert api.post(f"reports/{report['lobby']}/resolve/", {"played": False}).status_code == 200
    assert (games(mode), waiting(api)) == ([], [])


def test_players_cannot_settle_a_stopped_match(api, lobby):
    send(api, get5(stop_after=11))
    for name in ("A1", "B1"):
        assert api.post(f"reports/{lobby.pk}/confirm/", headers={"On-Behalf-Of": name}).status_code == 200
    assert [report["status"] for report in waiting(api)] == ["referred"]


@pytest.mark.parametrize(("matchid", "still_waiting"), [(18, 0), (19, 1)])
def test_only_the_same_match_played_again_replaces_a_stopped_one(api, mode, lobby, matchid, still_waiting):
    send(api, get5(stop_after=11), get5(matchid=matchid))
    assert (kills(mode), len(waiting(api))) == ([22] * 10, still_waiting)


def test_a_map_that_matchzy_left_unfinished_goes_to_an_organizer_unless_it_was_played_again(api, mode, lobby):
    mode.lobbies.update(created_at=timezone.now() - timedelta(hours=8))
    send(api, *events_of(stop_after=3))
    wait(mode.league, hours=7)
    assert [(report["lobby"], report["stopped_scores"]) for report in waiting(api)] == [(lobby.pk, [1, 2])]
    send(api, *events_of(stop_after=2, matchid=19), get5(matchid=20))
    wait(mode.league, hours=7)
    assert (len(waiting(api)), len(games(mode))) == (1, 1)


def test_a_round_that_comes_after_its_result_is_no_stopped_match(api, mode):
    *_, late, last, result = events_of()
    assert send(api, last, result, late) == ["waiting", "recorded", "waiting"]
    mode.games.update(sort_time=timezone.now() - timedelta(hours=7, seconds=5))
    wait(mode.league, hours=7)
    assert (len(games(mode)), waiting(api)) == (1, [])


def test_a_match_dismissed_by_a_slip_can_still_be_counted(api, owner_client, mode, lobby):
    send(api, get5(stop_after=11))
    for winner in ("nobody", "2"):
        lobby.refresh_from_db()
        tap = {"winner": winner, "seen": lobby.version}
        owner_client.post(f"/leagues/crew/lobbies/{lobby.pk}/result/", tap)
        assert waiting(api) == []
    assert kills(mode) == [11] * 10


def test_a_stopped_match_survives_an_archive(api, league, lobby):
    send(api, get5(SUBSTITUTED, stop_after=11))
    copy = restore_league(ACTOR, read_archive(archive_of(league).read()), "copy")
    record_result(copy.lobbies.get(), ACTOR, ranks=[2, 1])
    assert games(copy.modes.get()) == [[(RED, 2, 5), (WITH_SUBSTITUTE, 1, 6)]]
