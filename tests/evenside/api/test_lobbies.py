import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.queries.leagues import find_mode
from league.services.leagues import create_league
from matchmaking.nights import services as nights
from matchmaking.wishes import services as wishes
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, NAMES, add_history
from tests.support.nights import begin, draft_next, play_next

pytestmark = pytest.mark.usefixtures("players")


def made(response):
    assert response.status_code in (200, 201), response.data
    return response.json()


def names(lobby):
    return [set(team["players"]) for team in lobby["teams"]]


def test_players_alone_get_the_same_fairest_teams_and_no_night(api, mode):
    add_history(mode, 40)
    first, second = (made(api.post("lobbies/", {"players": NAMES})) for _ in range(2))
    assert first["teams"] == second["teams"] and first["teams"][0].keys() == {"players", "win_probability"}
    assert (first["night"], first["explanation"]["given_up"], first["explanation"]["proven"]) == (
        None,
        0,
        True,
    )
    assert made(api.get(f"lobbies/{first['id']}/")) == first | {"is_set_aside": True}
    other = first["alternatives"][-1]
    taken = made(
        api.patch(f"lobbies/{first['id']}/", {"teams": [team["players"] for team in other["teams"]]})
    )
    assert taken["explanation"]["given_up"] == pytest.approx(other["given_up"]) and other["given_up"] > 0
    assert other["is_fair"] == (max(team["win_probability"] for team in taken["teams"]) <= 0.55)


def test_a_night(api):
    lobby = made(api.post("lobbies/", {"players": NAMES[:6], "sizes": [2], "night": True}))
    night = f"nights/{lobby['night']}/"
    game = made(api.post(f"lobbies/{lobby['id']}/result/", {"scores": [10, 7]}))
    second = made(api.post(night + "teams/", {"way": "winner_stays"}))
    assert names(second) == [names(lobby)[0], set(lobby["bench"])]

    leaver = lobby["bench"][0]
    swapped = made(api.post(f"lobbies/{second['id']}/substitute/", {"leaving": leaver, "joining": "Gus"}))
    assert "Gus" in names(swapped)[1]
    state = made(api.patch(night, {"arrived": ["Zed"], "create_players": True, "teams": 3}))
    assert (state["left"], state["here"][-2:], state["sizes"]) == ([leaver], ["Gus", "Zed"], [2])
    assert len(made(api.post(night + "teams/"))["teams"]) == 3

    assert made(api.get("nights/?live=true"))["results"][0]["id"] == lobby["night"]
    assert made(api.post(night + "end/"))["lobbies"] == [lobby["id"]]
    recap = made(api.get(night + "recap/"))
    assert recap["games"] == [game["id"]] and "(10–7)" in recap["text"]
    assert api.post(night + "teams/").data["errors"][0]["code"] == "night_ended"


def test_a_captain_picks_on_their_own_turn_only(api):
    lobby = made(api.post("lobbies/", {"players": NAMES, "draft": {"captains": ["Ana", "Bo"]}}))
    path = f"lobbies/{lobby['id']}/"
    assert (lobby["status"], lobby["teams"], lobby["draft"]["turn"]) == ("drafting", [], 1)
    assert lobby["draft"]["suggestion"] in lobby["draft"]["available"]
    assert api.post(path + "pick/", {"player": "Cy"}, HTTP_ON_BEHALF_OF="Bo").status_code == 403
    assert made(api.post(path + "pick/", {"player": "Cy"}, HTTP_ON_BEHALF_OF="Ana"))["draft"]["turn"] == 2
    assert api.post(path + "finish/", HTTP_ON_BEHALF_OF="Bo").status_code == 403
    done = made(api.post(path + "finish/"))
    assert (done["status"], done["draft"]) == ("open", None) and {"Ana", "Cy"} <= names(done)[0]


def test_keep_apart_wishes_reach_organizers_only(api, league):
    wish = made(api.post("wishes/", {"kind": "apart", "players": ["Ana", "Bo"], "must": True}))
    lobby = made(api.post("lobbies/", {"players": NAMES[:4]}))
    edited = made(api.patch(f"lobbies/{lobby['id']}/", {"teams": [["Ana", "Bo"], ["Cy", "Di"]]}))
    assert edited["explanation"]["broken_wishes"] == [
        {"text": "keep Ana and Bo apart", "must": True, "private": True}
    ]
    party = {"kind": "together", "players": ["Ana", "Bo"], "must": True}
    assert (
        "keep Ana and Bo apart" in api.post("lobbies/", {"players": NAMES, "wishes": [party]}).data["message"]
    )

    draft = made(api.post("lobbies/", {"players": NAMES, "draft": {"captains": ["Ana", "Cy"]}}))
    pick = f"lobbies/{draft['id']}/pick/"
    assert "keep Ana and Bo apart" in api.post(pick, {"player": "Bo"}).data["message"]
    # Any refusal would give the wish away, so the captain's pick stands.
    assert "apart" not in str(made(api.post(pick, {"player": "Bo"}, HTTP_ON_BEHALF_OF="Ana")))
    done = made(api.post(f"lobbies/{draft['id']}/finish/"))
    assert done["explanation"]["broken_wishes"] == edited["explanation"]["broken_wishes"]
    made(api.patch(f"wishes/{wish['id']}/", {"must": False}))
    reader = LeagueAPI(league, can_write=False)
    for path in ("wishes/", "lobbies/", f"lobbies/{lobby['id']}/", "events/"):
        assert "apart" in str(made(api.get(path)))
        assert "apart" not in str(made(reader.get(path))) + str(made(api.get(path, HTTP_ON_BEHALF_OF="Ana")))
    assert api.delete(f"wishes/{wish['id']}/").status_code == 204
    assert made(api.get("wishes/"))["results"] == []


def test_roles_and_rules(api):
    made(api.post("wishes/", {"kind": "roles", "quotas": {"Top": 1, "Mid": 1}, "anyone_fills": True}))
    for name in ("Ana", "Bo"):
        made(api.post("role-choices/", {"player": name, "roles": ["Mid"]}, HTTP_ON_BEHALF_OF=name))
    assert (
        api.post("role-choices/", {"player": "Bo", "roles": []}, HTTP_ON_BEHALF_OF="Ana").status_code == 403
    )
    lobby = made(api.post("lobbies/", {"players": NAMES[:4]}))
    assert lobby["roles"] == {"Ana": "Mid", "Bo": "Mid", "Cy": "Top", "Di": "Top"}
    assert made(api.get("matching/rules/")) == {"tolerance": 2, "objective": "mean", "ease_newcomers": False}
    assert made(api.patch("matching/rules/", {"tolerance": 5}))["tolerance"] == 5


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("post", "lobbies/", {"players": NAMES, "sizes": [5]}, "too_few_players"),
        ("post", "lobbies/", {"players": NAMES, "draft": {"captains": ["Ana"]}}, "bad_captains"),
        ("post", "lobbies/", {"players": NAMES[:4], "draft": {"captains": ["Ana", "Gus"]}}, "not_playing"),
        ("post", "lobbies/", {"players": NAMES, "wishes": [{"kind": "pin", "players": ["Ana"]}]}, "bad_wish"),
        (
            "post",
            "lobbies/",
            {"players": NAMES, "wishes": [{"kind": "together", "players": NAMES[:5], "must": True}]},
            "party_too_large",
        ),
        ("post", "nights/", {"teams": 10**20}, "bad_teams"),
        ("post", "nights/", {"arrived": ["Ana"], "left": ["Ana"]}, "duplicate_player"),
        ("post", "wishes/", {"kind": "together", "players": ["Ana", "ana"], "tonight": True}, "bad_wish"),
        ("post", "wishes/", {"kind": "roles", "quotas": {"Top": 0}}, "bad_roles"),
        ("post", "wishes/", {"kind": "roles", "quotas": {"Top": 1, "top": 1}}, "bad_roles"),
        ("post", "wishes/", {"kind": "roles", "quotas": {"T\0p": 1}}, "bad_name"),
        ("patch", "matching/rules/", {"tolerance": 51}, "invalid"),
    ],
)
def test_bad_input_stores_nothing(api, league, method, path, body, code):
    response = getattr(api, method)(path, body)
    assert (response.status_code, response.data["errors"][0]["code"]) == (400, code)
    assert not (league.lobbies.exists() or league.nights.exists() or league.wishes.exists())


def test_another_leagues_night_is_out_of_reach(api):
    other = find_mode(create_league(ACTOR, "Rivals"))
    night, wish = begin(other), wishes.add_wish(other, ACTOR, "newcomers")
    lobby = draft_next(night, ACTOR)
    for path in (f"nights/{night.pk}/teams/", f"nights/{night.pk}/end/", f"lobbies/{lobby.pk}/finish/"):
        assert api.post(path).status_code == 404
    assert api.delete(f"wishes/{wish.pk}/").status_code == 404


def test_lists_take_a_fixed_number_of_queries(api, mode):
    def count():
        night = begin(mode, sizes=(3,))
        play_next(night)
        nights.end_night(night, ACTOR)
        made(api.post("lobbies/", {"players": NAMES, "draft": {}}))
        with CaptureQueriesContext(connection) as queries:
            made(api.get("lobbies/")), made(api.get("nights/"))
        return len(queries)

    assert count() == count()


@pytest.mark.parametrize("options", [{}, {"night": True}, {"draft": {}}, {"night": True, "draft": {}}])
def test_musts_in_conflict_leave_no_guest_and_no_night(api, league, options):
    musts = [{"kind": kind, "players": ["Ana", "Bo"], "must": True} for kind in ("together", "apart")]
    entry = {"players": ["Ana", "Bo", "Yu", "Zed"], "create_players": True, "wishes": musts}
    assert "keep Ana and Bo apart" in api.post("lobbies/", entry | options).json()["message"]
    assert (league.players.count(), league.nights.count()) == (len(NAMES), 0)
