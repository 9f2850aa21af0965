"""Roles, bans, details, suspensions and tiers on the pages."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from league.models import Role
from league.services.leagues import update_league
from league.services.players import update_player
from matchmaking.contests.queries import captain_to_ban
from matchmaking.queues.suspensions import suspend
from matchmaking.wishes.services import add_wish
from tests.support.browser import fits_the_screen
from tests.support.fixtures import client_of
from tests.support.leagues import ACTOR, add_history, add_member, play, settle
from tests.support.queues import join, line, make_queue

HOME = "/leagues/crew/"


def test_a_player_joins_with_a_role_and_two_captains_ban_on_their_phones(phone_of, ana, mode, players):
    add_wish(mode, ACTOR, "roles", quotas={"Tank": 1, "Heal": 1}, must=True)
    maps = ["Ilios", "Nepal", "Oasis"]
    queue = make_queue(mode, ready_seconds=0, maps=maps, map_by="bans", locks_lobbies=True)
    for name, guess in (("Ana", 1), ("Bo", 1)):
        update_player(players[name], ACTOR, first_guess=guess)
    update_player(players["Bo"], ACTOR, user=add_member(mode.league, "bo", Role.PLAYER))
    join(queue, "Cy", "Di", roles=["Heal"])
    phones = {"Ana": phone_of(ana, "queues/"), "Bo": phone_of(players["Bo"].user, "queues/")}
    expect(phones["Ana"].get_by_text("Still needed: 2 × Tank.")).to_be_visible()
    for phone in phones.values():
        phone.get_by_label("Your role").select_option("Tank")
        phone.get_by_role("button", name="Join 2v2").click()
    for phone in phones.values():
        phone.get_by_role("link", name="Choose the map").click()
    for name in maps[:2]:
        phone = phones[captain_to_ban(queue.lobbies.get()).player.name]
        phone.get_by_role("button", name=f"Ban {name}").dblclick()
        expect(phone.get_by_role("button", name=f"Ban {name}")).to_be_hidden()
    for phone in phones.values():
        expect(phone.get_by_text("Map Oasis")).to_be_visible()
        expect(phone.get_by_text(queue.lobbies.get().details.password, exact=True)).to_be_visible()
        assert fits_the_screen(phone)


def test_details_are_on_no_page_of_anyone_else(mode, league, players, client, owner_client):
    update_league(league, ACTOR, is_public=True)
    queue = make_queue(mode, team_size=1, ready_seconds=0, locks_lobbies=True, server="play.example")
    join(queue, "Ana", "Bo")
    lobby, own, other = (
        queue.lobbies.get(),
        client_of(league, players["Ana"]),
        client_of(league, players["Cy"]),
    )
    path, password = f"lobbies/{lobby.pk}/", lobby.details.password
    assert password in own.get(HOME + path).text and password in owner_client.get(HOME + path).text
    for page in (path, "", "queues/", "activity/"):
        for visitor in (other, type(client)()):
            text = visitor.get(HOME + page, follow=True).text
            assert password not in text and "play.example" not in text
    other.post(HOME + path + "details/", {"password": "mine"})
    own.post(HOME + path + "details/", {"map": "Nuke"})
    # The organizer's form was opened before Ana changed the name.
    own.post(HOME + path + "details/", {"name": "Ana's", "old_name": "Crew 1"})
    owner_client.post(HOME + path + "details/", {"name": "Crew 1", "old_name": "Crew 1", "server": ""})
    lobby = queue.lobbies.get()
    assert (lobby.map, lobby.details.facts) == ("", [("lobby name", "Ana's"), ("password", password)])


def test_a_suspension_is_set_explained_to_its_player_alone_and_lifted(mode, league, players, owner_client):
    queue, path = make_queue(mode), f"{HOME}players/{players['Ana'].pk}/"
    own, other = client_of(league, players["Ana"]), client_of(league, players["Bo"])
    join(queue, "Ana")
    assert (
        "has passed"
        in owner_client.post(path + "suspend/", {"hours": 1, "suspended_until": "2020-01-01"}).text
    )
    owner_client.post(path + "suspend/", {"hours": 1, "suspension_reason": "Flaming"})
    assert line(queue) == [] and "for 60 more minutes: Flaming" in own.get(HOME + "queues/").text
    assert not any("Flaming" in other.get(page).text for page in (path, HOME + "queues/", HOME + "activity/"))
    owner_client.post(path + "suspend/", {"lift": ""})
    assert "Join 2v2" in own.get(HOME + "queues/").text


def test_someone_whose_mate_was_suspended_is_asked_on_any_page(mode, league, players):
    queue, own = make_queue(mode), client_of(league, players["Ana"])
    join(queue, "Bo+Ana")
    assert "Waiting in 2v2" in own.get(HOME).text
    suspend(players["Bo"], ACTOR, timezone.now() + timedelta(hours=1))
    assert "Stay without them" in own.get(HOME + "table/").text
    own.post(f"{HOME}queues/{queue.pk}/join/")
    assert "Stay without them" not in own.get(HOME + "queues/").text and line(queue) == ["Ana"]


def test_tiers_are_saved_as_offered_and_a_player_sees_theirs_and_their_maps(mode, owner_client):
    add_history(mode, 40)
    play(mode, "Ana", "Bo", map="Nuke")
    settle()
    names, floors = zip(*owner_client.get(HOME + "settings/tiers/").context["rows"], strict=True)
    refused = owner_client.post(HOME + "settings/tiers/", {"name": names, "floor": [*floors[:-1], "high"]})
    assert "“high” is not a rating" in refused.text and not mode.tiers.exists()
    listed = owner_client.post(HOME + "settings/tiers/", {"name": names, "floor": floors}, follow=True)
    assert sum(tier.players for tier in listed.context["tiers"]) == 8
    ana = mode.league.players.get(name="Ana")
    page = owner_client.get(f"{HOME}players/{ana.pk}/").text
    assert f">{ana.tier_places.get().tier.name}</a>" in page and '<td>Nuke</td><td class="num">1–0–0' in page


def test_a_queues_roles_are_named_changed_and_removed(mode, owner_client):
    queue, path = make_queue(mode, team_size=3), HOME + "queues/roles/"
    assert path in owner_client.get(f"{HOME}queues/{queue.pk}/settings/").text
    for typed in ({"quotas": "Tank, 2 Heal"}, {}):
        form = owner_client.get(path).context["form"]
        owner_client.post(
            path, {"must": form["must"].value(), "quotas": form["quotas"].value() or ""} | typed
        )
        assert list(mode.wishes.values_list("quotas", "must", "night")) == [
            ([["Tank", 1], ["Heal", 2]], True, None)
        ]
    owner_client.post(path, {"remove": ""})
    assert not mode.wishes.exists()
