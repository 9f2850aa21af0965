import pytest

from league.models import Game, Player
from league.services.leagues import create_mode
from league.services.players import update_player
from tests.support.leagues import ACTOR, play, settle

GAME = {"teams": [{"players": ["Ana", "Bo"], "score": 10}, {"players": ["Cy", "Di"], "score": 7}]}


def first_error(response):
    error = response.json()["errors"][0]
    return response.status_code, error["code"], error["field"]


def test_a_repeated_leaderboard_looks_up_only_its_key_and_league_until_something_changes(
    api, players, django_assert_num_queries
):
    first = api.get("leaderboard/").json()
    with django_assert_num_queries(2):
        assert api.get("leaderboard/").json() == first
    assert api.get("leaderboard/?limit=1").json()["results"] == first["results"][:1]
    update_player(Player.objects.get(name="Ana"), ACTOR, name="Anna")
    assert "Anna" in {row["name"] for row in api.get("leaderboard/").json()["results"]}


def test_a_game_is_recorded_rated_edited_voided_and_restored(api, players):
    created = api.post("games/", GAME)
    assert created.status_code == 201
    url = f"games/{created.json()['id']}/"
    assert api.get("leaderboard/").json()["up_to_date"] is False
    settle()
    board = api.get("leaderboard/").json()
    assert board["up_to_date"] is True
    assert {row["name"] for row in board["results"][:2]} == {"Ana", "Bo"}
    assert len(board["results"]) == len(players)
    winners = api.get(url).json()["teams"][0]
    assert (winners["rank"], winners["score"], winners["win_probability"]) == (1, 10, pytest.approx(0.5))
    assert all(change["after"] > change["before"] for change in winners["rating_changes"])

    moved = api.patch(url, {"played_at": "2025-03-01", "map": "Arena"}).json()
    assert (moved["played_at"], moved["map"], moved["teams"][1]["players"]) == (
        "2025-03-01",
        "Arena",
        ["Cy", "Di"],
    )
    assert api.delete(url).status_code == 204
    assert api.get("games/").json() == {"next": None, "previous": None, "results": []}
    assert api.post(url + "restore/").json()["status"] == "confirmed"


def test_an_idempotency_key_repeats_the_first_answer(api, players):
    first = api.post("games/", GAME, headers={"Idempotency-Key": "a"})
    settle()
    again = api.post("games/", GAME, headers={"Idempotency-Key": "a"})
    assert (again.status_code, again.json(), Game.objects.count()) == (201, first.json(), 1)
    assert api.post("games/", GAME, headers={"Idempotency-Key": "b"}).json()["id"] != first.json()["id"]


def test_unknown_players_are_created_only_when_asked(api, league):
    assert first_error(api.post("games/", GAME)) == (400, "unknown_player", "teams")
    assert api.post("games/", GAME | {"create_players": True}).status_code == 201
    assert league.players.count() == 4


def test_players_by_discord_id_with_stats_in_another_mode(api, league, players):
    create_mode(league, ACTOR, "Duel")
    update_player(players["Ana"], ACTOR, discord_id="1234567890123456789")
    ana = "discord:1234567890123456789"
    teams = [
        {"players": [ana], "rank": 1, "stats": {ana: {"kills": 3, "deaths": None}}},
        {"players": ["Bo"], "rank": 2},
    ]
    game = api.post("games/", {"mode": "duel", "teams": teams}).json()
    assert (game["mode"], game["teams"][0]["stats"]) == ("duel", {"Ana": {"kills": 3}})
    assert [len(api.get(f"games/{query}").json()["results"]) for query in ("", "?mode=duel")] == [0, 1]


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        (
            '{"teams": [{"players": ["Ana"], "score": NaN}, {"players": ["Bo"], "score": 1}]}',
            "parse_error",
            None,
        ),
        (
            '{"teams": [{"players": ["Ana"], "score": 1e999}, {"players": ["Bo"], "score": 1}]}',
            "invalid",
            "teams.0.score",
        ),
        ('{"teams": [{"players": ["Ana"], "score": "x"}]}', "invalid", "teams.0.score"),
        ('{"teams": [{"players": [], "rank": 1}, {"players": ["Bo"], "rank": 2}]}', "empty_team", "teams"),
        ('{"teams": [], "played_at": "yesterday"}', "bad_date", "played_at"),
        ('{"teams": [], "mode": "nope"}', "unknown_mode", "mode"),
        ("[]", "invalid", None),
        ("[" * 100_000, "parse_error", None),
        (" " * 3_000_000, "body_too_large", None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_bodies(api, players, body, code, field):
    assert first_error(api.post("games/", body, content_type="application/json")) == (400, code, field)
    assert not Game.objects.exists()


def test_lists_are_paged_and_filtered(api, mode):
    ids = [play(mode, "Ana", other).pk for other in ("Bo", "Cy", "Bo")]
    first = api.get("games/?limit=2").json()
    assert [game["id"] for game in first["results"] + api.get(first["next"]).json()["results"]] == ids[::-1]
    assert [game["id"] for game in api.get("games/?player=cy").json()["results"]] == [ids[1]]


def test_only_the_body_moves_a_game_to_another_mode(api, league, mode):
    create_mode(league, ACTOR, "Duel")
    url = f"games/{play(mode, 'Ana', 'Bo').pk}/"
    assert api.patch(url + "?mode=duel", {"notes": "Close"}).json()["mode"] == "main"
    assert api.patch(url, {"mode": "duel"}).json()["mode"] == "duel"


def test_a_stat_that_games_have_cannot_be_dropped(api, mode, players):
    teams = [{"players": ["Ana"], "rank": 1, "stats": {"Ana": {"zaps": 3}}}, {"players": ["Bo"], "rank": 2}]
    api.post("games/", {"teams": teams})
    assert first_error(api.patch(f"modes/{mode.pk}/", {"stat_names": []})) == (
        409,
        "stat_in_use",
        "stat_names",
    )
