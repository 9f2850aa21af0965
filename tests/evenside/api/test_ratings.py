import pytest

from league.services.leagues import create_league, create_mode
from league.services.players import create_player, update_player
from matchmaking.wishes.services import set_rules
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, add_history, play, settle
from tests.support.stats import add_shooter_history, play_with_stats


def test_switching_system_and_preset(api, league, mode):
    add_history(mode, 6)
    create_mode(league, ACTOR, "Singles")
    changes = {"official_system": "trueskill", "parent": "singles", "provisional_games": 3}
    answer = api.patch("ratings/settings/", changes).json()
    assert answer | changes | {"system_in_use": "joint", "up_to_date": False} == answer
    system = api.patch("rating-systems/trueskill/", {"preset": "faf", "settings": {"tau": 5}}).json()
    assert (system["settings"]["mu"], system["settings"]["tau"], system["updating"]) == (1500, 5, True)
    assert (
        api.patch("rating-systems/trueskill/", {"settings": {"beta": 200}}).json()["settings"]["mu"] == 1500
    )
    settle()
    board = api.get("leaderboard/").json()
    assert (board["system"], board["results"][0]["mean"] > 1500) == ("trueskill", True)
    assert api.delete("rating-systems/trueskill/").status_code == 409
    assert api.delete("rating-systems/joint/").status_code == 204
    assert [row["system"] for row in api.get("rating-systems/").json()["results"] if row["tracked"]] == [
        "trueskill"
    ]
    assert api.post("ratings/recompute/").json()["up_to_date"] is False


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("patch", "ratings/settings/", {"official_system": "best"}, "unknown_system"),
        ("patch", "ratings/settings/", {"official_system": "elo", "tracked": ["best"]}, "unknown_system"),
        ("patch", "ratings/settings/", {"parent": "main"}, "parent_cycle"),
        ("patch", "rating-systems/best/", {}, "unknown_system"),
        ("patch", "rating-systems/elo/", {"preset": "faf"}, "unknown_preset"),
        ("patch", "rating-systems/elo/", {"settings": {"k": 10**400}}, "bad_setting"),
        ("patch", "rating-systems/elo/", {"settings": {"\0": 1}}, "unknown_setting"),
        ("patch", "rating-systems/sbipr/", {"settings": {"recipe": []}}, "bad_recipe"),
        ("get", "stats/", None, "untracked_system"),
        ("get", "leaderboard/?system=best", None, "unknown_system"),
    ],
)
def test_bad_requests_change_nothing(api, mode, method, path, body, code):
    answer = getattr(api, method)(path, body)
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (400, code)
    assert [ladder.system for ladder in mode.ladders.all()] == ["joint"]


def test_an_untracked_leaderboard_is_what_tracking_would_give(api, league, mode):
    add_history(mode, 10)
    first = api.get("leaderboard/?system=elo").json()
    assert (first["results"], first["up_to_date"]) == ([], False)
    settle()
    update_player(league.players.get(name="Ana"), ACTOR, name="Anna")
    replayed = api.get("leaderboard/?system=elo").json()
    api.patch("rating-systems/elo/", {})
    settle()
    assert replayed == api.get("leaderboard/?system=elo").json()


def test_a_read_key_gets_the_comparison(league, mode):
    add_history(mode, 10)
    reader = LeagueAPI(league, can_write=False)
    assert reader.get("ratings/comparison/").status_code == 202
    settle()
    answer = reader.get("ratings/comparison/").json()
    assert answer["up_to_date"]
    assert {entry["name"] for entry in answer["result"]["team_rules"]["entries"]} == {
        "sum",
        "max",
        "min",
        "sbatr",
    }
    assert reader.patch("ratings/settings/", {"official_system": "elo"}).status_code == 403


def test_grades_report_and_suggestion(api, mode):
    add_shooter_history(mode, 20)
    best = api.get("stats/?limit=1").json()["results"][0]
    assert best["name"] in ("Gus", "Hana")
    assert best["profile"] == api.get(f"players/{best['id']}/rating/").json()["profile"]
    newcomer = {"stats": {"games": 2, "kills": 30, "deaths": 20}}
    assert (
        api.get("stats/report/").status_code == api.post("stats/suggest-grade/", newcomer).status_code == 202
    )
    settle()
    assert api.get("stats/report/").json()["result"]["lines_read"] == 80
    assert "needs 21 graded players" in api.post("stats/suggest-grade/", newcomer).json()["message"]
    for stats, code in [({"laps": 1}, "unknown_stat"), ({"kills": -1}, "impossible_stats")]:
        assert api.post("stats/suggest-grade/", {"stats": stats}).json()["errors"][0]["code"] == code


def test_a_players_history_company_and_easing(api, mode, players):
    games = [play(mode, "Ana Bo", "Cy Di") for _ in range(3)]
    settle()
    path = f"players/{players['Ana'].pk}"
    history = api.get(f"{path}/rating-history/").json()["results"]
    assert [step["game"] for step in history] == [game.pk for game in reversed(games)]
    rating = api.get(f"{path}/rating/").json()
    assert (rating["rating"], rating["easing"], rating["profile"]) == (history[0]["rating"], None, None)
    assert [(other["name"], other["wins"]) for other in rating["partners"]] == [("Bo", 3)]
    assert {other["name"] for other in rating["rivals"]} == {"Cy", "Di"}
    set_rules(mode, ACTOR, ease_newcomers=True)
    eased = {"matched_as": pytest.approx(0.7 * 1000 + 0.3 * rating["mean"]), "games_left": 7}
    assert api.get(f"{path}/rating/").json()["easing"] == eased


def test_a_games_explanation(api, mode):
    game = play(mode, "Ana", "Bo")
    assert api.get(f"games/{game.pk}/explanation/").status_code == 409
    settle()
    assert api.get(f"games/{game.pk}/explanation/").json()["summary"] == "Ana had been given 50%, and won."


def test_another_leagues_player_is_not_found(api):
    stranger = create_player(create_league(ACTOR, "Other"), ACTOR, "Zed")
    assert api.get(f"players/{stranger.pk}/rating/").status_code == 404
    assert api.get(f"players/{stranger.pk}/rating-history/").status_code == 404


def test_grades_start_when_asked_for(api, mode):
    play_with_stats(mode, {"Ana": {"goals": 2}, "Bo": {"goals": 0}})
    assert "untracked_system" in api.get("stats/").text
    assert api.patch("rating-systems/sbipr/", {}).json()["tracked"]
    settle()
    assert [row["profile"]["features"]["goals"] for row in api.get("stats/").json()["results"]] == [2, 0]
