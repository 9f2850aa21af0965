import pytest

from league.services.leagues import create_mode
from ratings.models import Opinion
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, NAMES, add_history, settle
from tests.support.opinions import TRUE_ORDER, means


def opine(api, name, order=TRUE_ORDER, **more):
    return api.post("opinions/", {"order": order, **more}, headers={"On-Behalf-Of": name} if name else {})


def test_players_opinions_wait_for_several_and_replace_their_own(api, mode, players):
    counts = [opine(api, name).json() for name in ("Ana", "Ana", "Bo", "Cy")]
    assert [(each["given"], each["waiting"], bool(each["placed"])) for each in counts] == [
        (1, 1, False),
        (1, 1, False),
        (2, 2, False),
        (3, 0, True),
    ]
    for name in NAMES[3:6]:
        assert opine(api, name).status_code == 201
    assert list(means(mode)) == TRUE_ORDER
    for name in NAMES[:6]:
        opine(api, name, NAMES)
    assert list(means(mode)) == NAMES


def test_nobody_places_themselves(api, players):
    opine(api, "Ana", NAMES)
    assert Opinion.objects.get().placed == [players[name].pk for name in NAMES[1:]]


def test_an_organizer_alone_counts_at_once_in_the_mode_named_unless_kept_secret(api, league, mode, players):
    duel = create_mode(league, ACTOR, name="Duel")
    opine(api, "", at_once=False)
    assert set(means(mode).values()) == {1500}
    api.post("opinions/", {"tiers": [["Ana", "Bo"], ["Cy"]], "mode": duel.slug})
    ratings = means(duel)
    assert ratings["Ana"] == ratings["Bo"] > ratings["Di"] == 1500 > ratings["Cy"]
    assert api.post("opinions/withdraw/", {"mode": duel.slug}).json()["placed"] == 0
    assert set(means(duel).values()) == {1500}


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"order": ["Ana", "Bo"]}, 400, "too_few_players"),
        ({"order": []}, 400, "too_few_players"),
        ({"tiers": [["Bo", "Cy"]]}, 400, "too_few_players"),
        ({"order": ["Bo", "Cy", "bo"]}, 400, "duplicate_player"),
        ({"order": ["Bo", "Nobody"]}, 400, "unknown_player"),
        ({"tiers": [["Bo"] * 300] * 2}, 400, "too_many_players"),
        ({}, 400, "bad_opinion"),
        ({"order": ["Bo", "Cy"], "at_once": True}, 403, "not_allowed"),
    ],
)
def test_a_refused_opinion_leaves_the_earlier_one(api, players, body, status, code):
    opine(api, "Ana")
    before = list(Opinion.objects.values())
    response = api.post("opinions/", body, headers={"On-Behalf-Of": "Ana"})
    assert (response.status_code, response.json()["errors"][0]["code"]) == (status, code)
    assert list(Opinion.objects.values()) == before


def test_only_an_organizer_clears_them(api, mode, players):
    opine(api, "")
    assert api.post("opinions/clear/", headers={"On-Behalf-Of": "Ana"}).status_code == 403
    assert opine(LeagueAPI(mode.league, can_write=False), "").status_code == 403
    assert api.post("opinions/clear/").json() == {"given": 0, "waiting": 0, "needed": 3, "placed": 0}


def test_nothing_that_can_be_read_depends_on_what_one_player_thinks(api, mode, owner_client, clock):
    add_history(mode, 25)
    for name in NAMES[:3]:
        opine(api, name)

    def everything():
        settle()
        routes = ["opinions/", "leaderboard/", "players/", "exports/games/", "exports/standings/"]
        answers = [api.get(route, headers=who) for route in routes for who in ({}, {"On-Behalf-Of": "Hana"})]
        assert {each.status_code for each in answers} == {200}
        return [each.getvalue() for each in answers]

    opine(api, "Hana", NAMES)
    first = everything()
    opine(api, "Hana", TRUE_ORDER)
    assert everything() == first
    events = mode.league.events.filter(action="opinion.given").values_list("actor", "player", "user", "after")
    assert [tuple(each) for each in events] == [("Someone", None, None, {})] * 5


def test_a_lobby_says_how_sure_its_odds_are_and_who_is_the_unknown(api, mode, players):
    def doubt(*names):
        return api.post("lobbies/", {"players": names, "create_players": True}).json()["doubt"]

    strangers = doubt(*NAMES[:4])
    add_history(mode, 300)
    regulars, mixed = doubt(*NAMES[:4]), doubt(*NAMES[:3], "Newt")
    assert (strangers["sureness"], sorted(strangers["unknown"])) == ("guess", NAMES[:4])
    assert (regulars["sureness"], regulars["unknown"], mixed["unknown"]) == ("rough", [], ["Newt"])
    widths = [each["range"][1] - each["range"][0] for each in (regulars, mixed, strangers)]
    assert widths[0] < widths[1] < widths[2] > 2.5 * widths[0]
    assert "hardly know Newt" in mixed["sentence"]


def test_the_fairness_report_has_the_true_favourite(api, mode):
    def report():
        api.get("fairness/")
        settle()
        return api.get("fairness/").json()

    assert report()["true_favourite"] is None
    add_history(mode, 60)
    found = report()
    assert (
        0.6
        < found["true_favourite"]["low"]
        < found["true_favourite"]["estimate"]
        < found["true_favourite"]["high"]
    )
    assert any("who is good" in each for each in found["verdict"]["advice"])
    opine(api, "")
    settle()
    assert not any("who is good" in each for each in report()["verdict"]["advice"])
