import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from league.models import Event, Player
from league.services.leagues import update_league
from league.services.players import delete_player
from matchmaking.lobbies.changing import set_teams
from matchmaking.models import Attendance, Lobby, Night
from matchmaking.nights.queries import lobbies_of
from matchmaking.nights.teams import reshuffle
from matchmaking.wishes import services as wishes
from tests.support.browser import fits_the_screen
from tests.support.fixtures import client_of
from tests.support.leagues import ACTOR, NAMES, add_history, settle
from tests.support.lobbies import create_lobby
from tests.support.nights import begin, bench_of, draft_next, play_next, teams_of, together

CREW = "/leagues/crew/"


def text(client, path):
    response = client.get(CREW + path)
    assert response.status_code == 200
    return response.text


def test_before_the_first_teams_an_organizer_goes_straight_to_the_ticking(owner_client, league, players):
    assert owner_client.get(CREW + "night/").url == CREW + "teams/"
    assert "Nobody is playing now" in text(client_of(league, players["Ana"]), "night/")


def test_the_banner_leads_to_ones_own_teams(owner_client, league, mode, players):
    own, other = (create_lobby(mode, ACTOR, pair) for pair in (["Ana", "Bo"], ["Cy", "Di"]))
    page = text(client_of(league, players["Ana"]), "")
    assert f"lobbies/{own.pk}/" in page and f"lobbies/{other.pk}/" not in page
    assert "lobbies/" not in text(client_of(league, players["Gus"]), "")
    assert "disputes/?all=1" in text(owner_client, "")
    assert text(owner_client, "disputes/?all=1").count("Blue won") == 2


def test_a_double_tap_makes_one_lobby(owner_client, players):
    form = {"player": [player.pk for player in players.values()], "csrfmiddlewaretoken": "one page"}
    for _ in range(2):
        assert owner_client.post(CREW + "teams/", form).url == CREW + "night/"
    assert Lobby.objects.count() == 1
    owner_client.post(CREW + "teams/", form | {"sizes": "3 v 4"})
    assert list(map(len, teams_of(Lobby.objects.get(status="open")))) == [3, 4]
    assert 'value="3 v 4"' in text(owner_client, "teams/")


@pytest.mark.parametrize("earlier", [[], ["Cy", "Di"]])
def test_musts_in_conflict_store_nothing_and_keep_the_form(owner_client, league, mode, players, earlier):
    pair = [players["Ana"], players["Bo"]]
    for kind in ("together", "apart"):
        wishes.add_wish(mode, ACTOR, kind, pair, must=True)
    if earlier:
        reshuffle(begin(mode, earlier), ACTOR)

    def stored():
        tables = (Night, Attendance, Lobby, Player, Event)
        return [list(table.objects.values()) for table in tables]

    before, form = stored(), {"player": [each.pk for each in pair], "guest": ["Yu", "Zed"], "sizes": "2"}
    refused = owner_client.post(CREW + "teams/", form)
    assert stored() == before
    assert "keep Ana and Bo apart" in refused.text and "Nothing was saved" in refused.text
    for kept in ('value="Zed" checked', f'value="{pair[0].pk}" checked', 'name="sizes" value="2"'):
        assert kept in refused.text
    assert owner_client.post(CREW + "teams/", form | {"then": "wishes"}).url == CREW + "wishes/"
    assert mode.nights.get().attendances.filter(left_at=None).count() == 4


def test_a_free_for_all_takes_places(owner_client, mode):
    lobby = reshuffle(begin(mode, NAMES[:5], teams=5), ACTOR)
    assert 'aria-label="Ana place"' in text(owner_client, "night/")
    owner_client.post(f"{CREW}lobbies/{lobby.pk}/result/", {"rank": [3, 1, 3, 2, 5], "score": [""] * 5})
    assert [team.rank for team in mode.games.get().teams.all()] == [3, 1, 3, 2, 5]


def test_uneven_alternatives_are_not_called_fair(owner_client, mode, players):
    reshuffle(begin(mode, NAMES[:4]), ACTOR)
    assert "Other fair teams" in text(owner_client, "night/")
    add_history(mode, 40)
    reshuffle(begin(mode, ["Ana", "Bo", "Gus", "Hana"]), ACTOR)
    page = text(owner_client, "night/")
    assert "Other teams" in page and "Uneven" in page and "Other fair teams" not in page


def test_keep_apart_wishes_reach_organizers_only(owner_client, league, mode, players):
    update_league(league, ACTOR, is_public=True)
    ana, bo, cy, di = (players[name].pk for name in NAMES[:4])
    form = {"players": [ana, bo], "must": "yes", "tonight": "no"}
    owner_client.post(CREW + "wishes/new/?kind=apart", form)
    night = begin(mode, NAMES[:4])
    lobby = set_teams(reshuffle(night, ACTOR), ACTOR, [[ana, bo], [cy, di]])
    member = client_of(league, players["Ana"])
    for path in ("night/", f"lobbies/{lobby.pk}/", "wishes/", "activity/"):
        assert re.search("Ana and Bo apart|Keep apart", text(owner_client, path))
        assert "apart" not in text(member, path)
    assert "apart" not in text(Client(), "night/") + text(owner_client, "night/screen/")

    owner_client.post(CREW + "wishes/new/?kind=together", form)
    refused = owner_client.post(f"{CREW}nights/{night.pk}/teams/", follow=True)
    assert refused.redirect_chain[-1][0] == CREW + "wishes/"
    assert "keep Ana and Bo apart; keep Ana and Bo together" in refused.text


def test_a_linked_captain_picks_for_themselves(owner_client, league, mode, players):
    begin(mode)
    form = {"captains": "rating", "order": "snake", "captain_1": players["Ana"].pk}
    assert "2 teams need 2 captains" in owner_client.post(CREW + "night/draft/", form).text
    owner_client.post(CREW + "night/draft/", form | {"captain_2": players["Bo"].pk})
    lobby, ana = Lobby.objects.get(), client_of(league, players["Ana"])
    assert (
        "Suggested" in text(ana, "night/")
        and "<button" not in text(owner_client, "night/screen/").split("<main")[1]
    )
    for name in ("Cy", "Di"):
        answer = ana.post(f"{CREW}lobbies/{lobby.pk}/pick/", {"player": name}, follow=True)
    assert "Only the captain whose turn it is" in answer.text and "Suggested" not in text(ana, "night/")
    owner_client.post(f"{CREW}lobbies/{lobby.pk}/finish/")
    assert together(lobby, "Ana", "Cy")


def test_roles(owner_client, league, mode, players):
    form = {"quotas": "Keeper, 2 Back", "must": "no", "tonight": "no"}
    assert owner_client.post(CREW + "wishes/new/?kind=roles", form).url == CREW + "wishes/roles/"
    assert mode.wishes.get().quotas == [["Keeper", 1], ["Back", 2]]
    ana, bo = players["Ana"].pk, players["Bo"].pk
    choices = {f"first_{ana}": "Back", f"second_{ana}": "Keeper", f"first_{bo}": "Keeper"}
    client_of(league, players["Ana"]).post(CREW + "wishes/roles/", choices)
    assert list(mode.role_choices.values_list("player", "roles")) == [(ana, ["Back", "Keeper"])]


def test_players_cannot_run_the_night(league, mode, players):
    night, wish = begin(mode), wishes.add_wish(mode, ACTOR, "newcomers")
    lobby, member = reshuffle(night, ACTOR), client_of(league, players["Ana"])
    paths = [f"nights/{night.pk}/{action}/" for action in ("attendance", "teams", "end")]
    paths += [f"lobbies/{lobby.pk}/{action}/" for action in ("substitute", "finish", "undo")]
    for path in [*paths, "night/draft/", "wishes/new/?kind=pin", f"wishes/{wish.pk}/", "settings/matching/"]:
        assert member.post(CREW + path).status_code == 403


@pytest.mark.parametrize("make", [reshuffle, draft_next])
def test_pages_outlast_the_removal_of_players(owner_client, mode, players, make):
    lobby = make(begin(mode, NAMES[:4]), ACTOR)
    for name in teams_of(lobby)[0] if lobby.awaits_result else ["Ana", "Di"]:
        delete_player(players[name], ACTOR)
    for path in ("night/", "night/screen/", f"lobbies/{lobby.pk}/"):
        text(owner_client, path)
    for action in ("result", "finish", "again", "substitute", "teams"):
        form = {"winner": "1", "joining": "Gus", "proposal": "0"}
        assert owner_client.post(f"{CREW}lobbies/{lobby.pk}/{action}/", form).status_code == 302
    assert not mode.games.exists()


def test_replaced_teams_can_be_played_after_all(owner_client, mode):
    night = begin(mode)
    first, _ = reshuffle(night, ACTOR), reshuffle(night, ACTOR)
    assert f"{CREW}lobbies/{first.pk}/" in text(owner_client, "night/")
    owner_client.post(f"{CREW}lobbies/{first.pk}/again/", {"rematch": ""})
    assert teams_of(lobbies_of(night).get(status="open")) == teams_of(first)


def test_the_page_takes_a_fixed_number_of_queries(owner_client, mode):
    def count(names, games):
        night = begin(mode, names, sizes=(2,))
        for _ in range(games):
            play_next(night)
        reshuffle(night, ACTOR)
        settle()
        with CaptureQueriesContext(connection) as queries:
            text(owner_client, "night/")
        return len(queries)

    assert count(NAMES[:5], 2) == count(NAMES, 4)


def test_the_admin_shows_nights_lobbies_and_wishes(owner_client, mode, players):
    wish = wishes.add_wish(mode, ACTOR, "apart", [players["Ana"], players["Bo"]])
    lobby = play_next(begin(mode))
    for name, row in {"night": lobby.night, "lobby": lobby, "wish": wish}.items():
        assert str(row) in owner_client.get(f"/admin/matchmaking/{name}/").text
        assert "Ana" in owner_client.get(f"/admin/matchmaking/{name}/{row.pk}/change/").text


def test_a_night_on_a_phone(owner_page, live_server, mode, players):
    page, screen = owner_page, owner_page.context.new_page()
    screen.goto(f"{live_server.url}{CREW}night/screen/")

    def press(name, role="button"):
        page.get_by_role(role, name=name).first.click()
        assert fits_the_screen(page)

    page.goto(f"{live_server.url}{CREW}teams/")
    for name in NAMES[:6]:
        page.get_by_label(name, exact=True).check()
    page.get_by_text("Team sizes, wishes and captains").click()
    page.get_by_label("Players in a team").fill("2")
    press("Set wishes first")
    press("Keep together", "link")
    for label in ("Ana", "Bo", "A must: kept whatever the odds"):
        page.get_by_label(label, exact=True).check()
    press("Add the wish")
    press("Make teams")
    expect(page.get_by_text("On the bench:")).to_be_visible()
    first = Lobby.objects.get()
    assert together(first, "Ana", "Bo") or bench_of(first) == {"Ana", "Bo"}

    press("Orange won")
    press("Winner stays")
    expect(page.locator(".team-1 .seats")).to_contain_text(min(bench_of(first)))
    page.get_by_label("Who has arrived").fill("Zed")
    press("Arrived")
    expect(page.get_by_text("Since these teams were made: Zed arrived")).to_be_visible()
    press("Substitute")
    # The screen may have it first, and a tap on the old teams would be refused.
    for each in (screen, page):
        expect(each.locator(".team .seats").filter(has_text="Zed")).to_have_count(1)
    press("Draw")
    expect(page.get_by_role("heading", level=1)).to_have_text("A draw")

    press("End the night")
    expect(page.get_by_role("heading", name="The night's table", exact=True)).to_be_visible()
    press("Copy the recap")
    assert re.match(r"Crew, .+: 2 games\n", page.evaluate("navigator.clipboard.readText()"))
    expect(screen.get_by_role("heading", level=1)).to_have_text("That was the night")
