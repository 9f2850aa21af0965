import pytest

from evenside.models import Receipt
from league.models import Role
from league.services.leagues import create_league
from league.services.players import update_player
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, add_member, play


def code(response):
    return response.status_code, response.json()["errors"][0]["code"]


@pytest.fixture
def as_owner(players, owner):
    update_player(players["Ana"], ACTOR, user=owner)
    return {"headers": {"On-Behalf-Of": "Ana"}}


def test_the_league_says_what_a_key_may_do(league, api, as_owner):
    overview = api.get("").json()
    assert (overview["name"], overview["role"]) == ("Crew", "organizer")
    assert api.get("", **as_owner).json()["role"] == "organizer"
    assert api.get("", headers={"On-Behalf-Of": "Bo"}).json()["role"] == "player"
    assert LeagueAPI(league, can_write=False).get("", **as_owner).json()["role"] == "player"


def test_modes(api):
    made = api.post("modes/", {"name": "Golf day", "high_score_wins": False}).json()
    assert (made["slug"], made["is_default"]) == ("golf-day", False)
    assert code(api.post("modes/", {"name": "golf DAY"})) == (409, "name_taken")
    api.patch(f"modes/{made['id']}/", {"is_default": True, "stat_names": ["putts"]})
    listed = [(row["slug"], row["stat_names"]) for row in api.get("modes/").json()["results"]]
    assert listed == [("golf-day", ["putts"]), ("main", [])]


def test_seasons(api):
    spring = {"name": "Spring", "starts_on": "2025-03-01", "ends_on": "2025-05-31"}
    path = f"seasons/{api.post('seasons/', spring).json()['id']}/"
    assert code(api.post("seasons/", spring)) == (409, "seasons_overlap")
    assert code(api.patch(path, {"ends_on": "2025-01-01"})) == (400, "bad_date")
    assert api.patch(path, {"widening": 0.5}).json() == api.get(path).json() | {"widening": 0.5}
    assert api.delete(path).status_code == 204
    assert api.get("seasons/").json()["results"] == []


def test_an_invitation_lets_a_player_in(api, league, players, client):
    link = api.post("invitations/", {"player": "Bo"}).json()["secret"]
    client.post(link, {"username": "bo", "password1": "tall-green-hat", "password2": "tall-green-hat"})
    [member] = api.get("members/").json()["results"]
    assert (member["username"], member["role"]) == ("bo", "player")
    assert league.players.get(name="Bo").user.username == "bo"
    assert api.delete(f"members/{member['id']}/").status_code == 204
    assert not league.memberships.exists()


def test_a_withdrawn_invitation_stops_working(api, client):
    made = api.post("invitations/", {}).json()
    assert [row["id"] for row in api.get("invitations/").json()["results"]] == [made["id"]]
    api.delete(f"invitations/{made['id']}/")
    assert client.get(made["secret"]).status_code == 404


def test_naming_an_owner_gives_a_key_no_more_than_an_organizer_has(api, league, as_owner):
    organizer = add_member(league, "otto", Role.ORGANIZER).memberships.get()
    for refused in (
        api.post("invitations/", {"role": "organizer"}, **as_owner),
        api.post("invitations/", {"role": "owner"}, **as_owner),
        api.delete(f"members/{organizer.pk}/", **as_owner),
    ):
        assert code(refused) == (403, "not_allowed")
    assert api.patch("", {"is_public": True}, **as_owner).status_code == 400
    assert api.delete("", **as_owner).status_code == 405


@pytest.mark.parametrize("path", ["members/", "invitations/", "keys/"])
def test_players_cannot_read_what_is_for_organizers(api, league, players, path):
    assert code(LeagueAPI(league, can_write=False).get(path)) == (403, "not_allowed")
    assert code(api.get(path, headers={"On-Behalf-Of": "Bo"})) == (403, "not_allowed")


def test_a_key_is_shown_once_and_stored_nowhere(api, league, client):
    once = {"headers": {"Idempotency-Key": "k"}}
    made = api.post("keys/", {"name": "Overlay"}, **once).json()
    assert api.post("keys/", {"name": "Overlay"}, **once).json() == made | {"secret": None}
    stored = Receipt.objects.get().body + api.get("keys/").text + api.get("events/").text
    assert made["secret"] not in stored

    bearer = {"headers": {"Authorization": f"Bearer {made['secret']}"}}
    assert client.get(api.prefix, **bearer).json()["role"] == "player"
    api.delete(f"keys/{made['id']}/")
    assert code(client.get(api.prefix, **bearer)) == (401, "bad_key")


def test_another_leagues_things_are_not_found(api):
    other = LeagueAPI(create_league(ACTOR, "Other"))
    invitation, mode = other.post("invitations/", {}).json(), other.get("modes/").json()["results"][0]
    assert api.delete(f"keys/{other.key.pk}/").status_code == 404
    assert api.delete(f"invitations/{invitation['id']}/").status_code == 404
    assert api.patch(f"modes/{mode['id']}/", {"name": "Mine"}).status_code == 404


def test_a_pasted_roster(api, league, players):
    answer = api.post("roster/", {"names": "Ana, expert\nZed\nYara, beginner"})
    assert answer.json() == {"added": 2, "known": 1, "notices": []}
    assert league.players.get(name="Yara").first_guess == -1
    assert api.post("roster/", {"names": "Will\n" + "x" * 81}).status_code == 400
    assert not league.players.filter(name="Will").exists()


def test_the_feed_misses_and_repeats_nothing(api, mode, players):
    cursor = api.get("").json()["cursor"]
    games = [play(mode, "Ana", "Bo").pk for _ in range(3)]
    first = api.get("events/", {"after": cursor, "limit": 2}).json()
    games.append(play(mode, "Cy", "Di").pk)
    second = api.get(first["next"]).json()
    assert [event["subject_id"] for event in first["results"] + second["results"]] == games
    assert second["next"] is None
    quiet = api.get("events/", {"after": second["cursor"]}).json()
    assert (quiet["results"], quiet["cursor"]) == ([], second["cursor"])
    assert api.get("events/?after=soon").json()["errors"][0]["field"] == "after"


def test_the_feed_filters_and_keeps_organizers_events_to_them(api, league, mode, players):
    def actions(client, **options):
        return [
            event["action"]
            for event in client.get("events/?action=key,game.recorded", **options).json()["results"]
        ]

    play(mode, "Ana", "Bo")
    assert actions(api) == ["key.created", "game.recorded"]
    assert actions(api, headers={"On-Behalf-Of": "Bo"}) == ["game.recorded"]
    assert actions(LeagueAPI(league, can_write=False)) == ["game.recorded"]
