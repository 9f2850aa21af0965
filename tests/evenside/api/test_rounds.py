from league.services.leagues import create_league
from matchmaking.rounds.publishing import publish_round
from matchmaking.wishes.services import add_wish
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, NAMES, settle
from tests.support.rounds import crowd, draft


def test_from_pool_to_results(api, league, players):
    asked = api.post("rounds/", {"players": [*NAMES, "Zed"], "team_size": 2, "create_players": True})
    assert (asked.status_code, asked.data["status"], asked.data["round"]) == (202, "waiting", None)
    settle()
    job = api.get(f"rounds/jobs/{asked.data['id']}/").json()
    path = f"rounds/{job['round']}/"
    drafted = api.get(path).json()
    assert (drafted["status"], drafted["basis"], drafted["figures"]["sbgmf"]) == ("draft", "rating", 0)
    assert [(lobby["number"], lobby["id"]) for lobby in drafted["lobbies"]] == [(1, None), (2, None)]

    assert api.get(path + "comparison/").status_code == 404
    assert api.post(path + "comparison/").status_code == 202
    settle()
    assert len(api.get(path + "comparison/").json()["methods"]) == 7
    assert api.post(path + "method/", {"method": "lom"}).status_code == 400
    drafted = api.post(path + "method/", {"method": "agg"}).json()
    leaving, joining = drafted["lobbies"][0]["teams"][0]["players"][0], drafted["bench"][0]["name"]
    swapped = api.post(path + "swap/", {"players": [leaving, joining]}).json()
    assert (swapped["method"], swapped["bench"][0]["name"], swapped["edited_lobbies"]) == (
        "agg",
        leaving,
        [1],
    )
    assert api.post(path + "even/", {"lobby": 2}).json()["edited_lobbies"] == [1, 2]
    assert api.post(path + "even/", {"lobby": 3}).json()["errors"][0]["code"] == "unknown_lobby"

    first = api.post(path + "publish/").json()["lobbies"][0]
    game = api.post(f"lobbies/{first['id']}/result/", {"ranks": [1, 2]}).json()
    assert api.get("rounds/").json()["results"][0]["open_lobbies"] == 1
    assert api.delete(path).status_code == 204
    ended = [(lobby["status"], lobby["game"]) for lobby in api.get(path).json()["lobbies"]]
    assert ended == [("played", game["id"]), ("cancelled", None)]


def test_leaders_with_weights_and_preferences(api, league, players):
    leading = {
        "leaders": ["Ana", "Bo"],
        "weights": {"rating": 0},
        "preferences": {"Cy": ["Bo"], "Di": ["Ana"]},
    }
    api.post("rounds/", {"players": NAMES[:4], "leading": leading})
    settle()
    teams = api.get(f"rounds/{league.rounds.get().pk}/").json()["lobbies"][0]["teams"]
    assert sorted(team["players"] for team in teams) == [["Ana", "Di"], ["Bo", "Cy"]]


def test_a_broken_must_is_published_only_on_purpose_and_stays_private(api, league, mode):
    round = draft(mode, crowd(league, 4))
    path, reader = f"rounds/{round.pk}/", LeagueAPI(league, can_write=False)
    add_wish(mode, ACTOR, "apart", [entry.player for entry in round.entries.filter(team=1)], must=True)
    assert reader.get(path).status_code == 404
    assert reader.get("rounds/").json()["results"] == []
    assert reader.get(f"rounds/jobs/{round.job_id}/").status_code == 403
    assert [breach["must"] for breach in api.get(path).json()["breaches"]] == [True]
    refused = api.post(path + "publish/")
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (409, "musts_broken")
    assert api.post(path + "publish/", {"accept_breaches": True}).json()["status"] == "published"
    assert "apart" not in reader.get(path).content.decode()
    assert reader.get(path + "comparison/").status_code == 403


def test_another_league_sees_nothing(league, mode):
    round = draft(mode, crowd(league, 4))
    publish_round(round, ACTOR)
    other = LeagueAPI(create_league(ACTOR, "Other"))
    assert other.get(f"rounds/{round.pk}/").status_code == 404
    assert other.get(f"rounds/jobs/{round.job_id}/").status_code == 404


def led(*leaders, **more):
    return {"leading": {"leaders": leaders, **more}}


BAD_ORDERS = [
    ({"team_size": 5}, "too_few_players"),
    ({"team_size": 10**30}, "bad_teams"),
    ({"players": [*NAMES, " ana"]}, "duplicate_player"),
    ({"players": [*NAMES, "Nobody"]}, "unknown_player"),
    ({"players": ["Ana"] * 1001}, "max_length"),
    ({"team_size": 1}, "too_many_lobbies"),
    ({"method": "lom"}, "unknown_method"),
    ({"method": "fair", **led("Ana", "Bo")}, "unknown_method"),
    ({"graded": True, **led("Ana", "Bo")}, "bad_options"),
    (led(), "no_leaders"),
    (led("Ana", "Ana"), "duplicate_player"),
    (led(*NAMES[:3]), "odd_leaders"),
    (led(*NAMES[:6]), "too_many_leaders"),
    (led(*NAMES[:3], split=True), "too_many_leaders"),
    ({"players": NAMES[1:], **led("Ana", "Bo")}, "wrong_players"),
    (led("Ana", "Bo", matrix=[[1] * 6, [1] * 5]), "ragged_matrix"),
    (led("Ana", "Bo", matrix=[[1] * 6, [1e300] * 6]), "bad_number"),
    (led("Ana", "Bo", weights={"rating": -1}), "bad_weights"),
    (led("Ana", "Bo", preferences={"Cy": ["Di"]}), "not_a_leader"),
    (led("Ana", "Bo", preferences={"\0": ["Bo"]}), "bad_name"),
]


def test_bad_input_is_refused_at_once_and_leaves_nothing(api, league, players, monkeypatch):
    monkeypatch.setattr("matchmaking.rounds.ordering.MAX_LOBBIES", 3)
    for order, code in BAD_ORDERS:
        answer = api.post("rounds/", {"players": NAMES, "team_size": 2} | order)
        assert (answer.status_code, answer.json()["errors"][0]["code"]) == (400, code), answer.json()
    assert (league.jobs.count(), league.rounds.count(), league.players.count()) == (0, 0, len(NAMES))
