from datetime import date

import pytest

from league.services.seasons import create_season
from tests.support.leagues import ACTOR, play, settle


def test_a_players_record(api, league, mode, players):
    season = create_season(league, ACTOR, name="May", starts_on=date(2025, 5, 1), ends_on=date(2025, 5, 31))
    games = [
        play(mode, "Ana", "Bo", scores=scores, played_at=date(2025, 5, day)).pk
        for day, scores in ((1, [0, 1]), (2, [2, 2]), (2, [7, 1]), (2, [3, 0]))
    ]
    settle()
    record = api.get(f"players/{players['Ana'].pk}/record/").json()
    form, bests = record["form"], record["bests"]
    assert [each["outcome"] for each in form["results"]] == ["lost", "drew", "won", "won"]
    assert form["streak"] == {"outcome": "won", "games": 2}
    assert (form["place"], form["headcount"], form["places_moved"], form["day"]) == (1, 2, 1, "2025-05-02")
    assert (bests["unbeaten_run"]["games"], bests["unbeaten_run"]["first_game"]) == (3, games[1])
    assert bests["biggest_win"] == {"value": 6, "game": games[2], "day": "2025-05-02"}
    title = record["honours"][0]
    assert (title["season"], title["kind"], title["holders"]) == (season.pk, "champion", [["Ana"]])

    empty = api.get(f"players/{players['Cy'].pk}/record/").json()
    assert (empty["form"], empty["honours"], any(empty["bests"].values())) == (None, [], False)


def test_head_to_head(api, mode, players):
    game = play(mode, "Ana", "Bo", scores=[5, 3])
    settle()
    found = api.get(f"players/{players['Bo'].pk}/head-to-head/?with=ana").json()
    assert (found["player"], found["other"], found["together"]["games"]) == ("Bo", "Ana", 0)
    counts = {"games": 1, "wins": 0, "draws": 0, "losses": 1}
    assert found["against"] == counts | {"scored": 3, "conceded": 5, "last_games": [game.pk]}
    assert found["chance"] < 0.5


@pytest.mark.parametrize("query", ["", "?with=", "?with=Nobody", "?with=Ana", "?with=%00"])
def test_head_to_head_needs_another_player(api, players, query):
    response = api.get(f"players/{players['Ana'].pk}/head-to-head/{query}")
    assert response.status_code == 400
    assert '"with"' in response.text
