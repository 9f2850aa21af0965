import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from league.models import Role
from league.services.players import update_player
from matchmaking.lobbies import reports
from matchmaking.lobbies.queries import report_rules
from matchmaking.queues import ready_checks
from matchmaking.queues.queries import standing_of
from tests.support.browser import fits_the_screen
from tests.support.leagues import ACTOR, add_member, play
from tests.support.lobbies import create_lobby
from tests.support.queues import join, let_pass, line, make_queue

HOME = "/leagues/crew/"


@pytest.fixture
def ana(league, players):
    """Logged in as a member who is no organizer."""
    user, client = add_member(league, "ana", Role.PLAYER), Client()
    update_player(players["Ana"], ACTOR, user=user)
    client.force_login(user)
    return client


def post(client, path, **data):
    return client.post(HOME + path, data, follow=True, headers={"Referer": HOME + "queues/"})


def test_a_new_queue_starts_with_the_latest_games_teams(owner_client, league, mode):
    play(mode, "Ana Bo", "Cy Di", "Eli Fay Gus")
    form = owner_client.get(HOME + "queues/new/").context["form"]
    post(owner_client, "queues/new/", **{field.name: field.value() for field in form} | {"name": "Usual"})
    rules = league.queues.get().rules
    assert (rules.team_count, rules.team_size) == (3, 2)


def test_the_settings_page_saves_every_kind_of_rule(owner_client, league, mode):
    form = owner_client.get(HOME + "queues/new/").context["form"]
    typed = {field.name: field.value() for field in form if field.name not in ("name", "widen")}
    typed |= {"name": "Big", "team_size": 32, "team_count": 9, "policy": "skill", "top_above": 0.5}
    assert "at most 256 players" in post(owner_client, "queues/new/", **typed).text
    post(owner_client, "queues/new/", **typed | {"team_count": 2})
    queue = league.queues.get()
    assert (queue.rules.seats, queue.rules.widen, queue.rules.top_above, queue.is_open) == (
        64,
        False,
        0.5,
        True,
    )

    post(owner_client, f"queues/{queue.pk}/settings/", **typed | {"team_count": 2, "widen": "on"})
    assert league.events.first().after == {"widen": True}
    post(owner_client, "settings/reports/", confirmed_by="majority", confirm_minutes=5)
    assert (report_rules(mode).confirmed_by, report_rules(mode).silence_confirms) == ("majority", False)
    assert "No queues yet" in post(owner_client, f"queues/{queue.pk}/delete/").text


def test_a_member_acts_only_for_their_own_player(ana, owner_client, mode):
    queue = make_queue(mode)
    path = f"queues/{queue.pk}/"
    assert "Only an organizer" in post(ana, path + "join/", player="Cy").text
    assert "Waiting for 2 more players." in post(ana, path + "join/", party=["Bo", ""]).text
    assert "Only an organizer" in post(ana, path + "leave/", player="Bo").text
    assert "not linked to a player" in post(owner_client, path + "join/").text
    post(owner_client, path + "join/", player="Cy")
    assert "Someone in your party has gone." in post(owner_client, path + "leave/", player="Bo").text
    assert line(queue) == ["Ana", "Cy"]
    for page in ("disputes/", "queues/new/", path + "settings/", "settings/reports/"):
        assert ana.get(HOME + page).status_code == 403


def test_only_an_organizer_answers_for_everyone(ana, owner_client, mode, players):
    join(make_queue(mode, team_size=1), "Ana", "Bo", "Cy")
    path = f"ready-checks/{standing_of(players['Ana']).ready_check.pk}/"
    assert "Waiting for the others." in post(ana, path, answer="everyone").text
    assert "Playing now" in post(owner_client, path, answer="everyone").text
    assert "Cy plays instead of Ana." in post(ana, f"lobbies/{mode.lobbies.get().pk}/from-queue/").text


def test_a_player_who_was_dropped_is_told_why(ana, mode):
    join(make_queue(mode, team_size=1), "Ana", "Bo")
    let_pass(minutes=2)
    assert "no longer in 2v2: a game was found, and you did not answer" in ana.get(HOME).text


def test_a_player_reports_places_in_a_lobby_that_an_organizer_made(ana, mode, league):
    reports.set_report_rules(mode, ACTOR, confirmed_by="nobody")
    path = f"lobbies/{create_lobby(mode, ACTOR, ['Ana', 'Bo', 'Cy'], teams=3).pk}/"
    assert "Send places" in ana.get(HOME + path).text
    assert "Say who won" in post(ana, path + "result/", winner="9").text
    post(ana, path + "result/", rank=["2", "3", "1"])
    assert [team.rank for team in league.games.get().teams.all()] == [2, 3, 1]


def test_the_pages_ask_no_more_of_the_database_as_they_fill(owner_client, mode, players):
    def add(name, first, second, third):
        join(make_queue(mode, name, team_size=1, ready_seconds=0), first, second)
        reports.report(mode.lobbies.first(), ACTOR, players[first], ranks=[1, 2])
        reports.dispute(mode.lobbies.first(), ACTOR, players[second])
        join(mode.queues.get(name=name), first, second, third)

    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            assert [owner_client.get(HOME + page).status_code for page in ("queues/", "disputes/")] == [
                200,
                200,
            ]
        return len(queries)

    add("One", "Ana", "Bo", "Cy")
    few = count_queries()
    add("Two", "Di", "Eli", "Fay")
    assert count_queries() == few


def test_from_joining_to_a_settled_dispute_on_a_phone(owner_page, owner, mode, players):
    page, bo = owner_page, players["Bo"]
    update_player(players["Ana"], ACTOR, user=owner)
    page.clock.install()
    page.goto(page.url + "queues/")
    page.get_by_role("link", name="Make a queue").click()
    page.get_by_label("Name", exact=True).fill("Duel")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Join Duel").click()
    expect(page.locator("#live")).to_contain_text("Waiting for 1 more player.")

    # The ready check reaches a tab that is in the background.
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true}) && null")
    join(mode.queues.get(), "Bo")
    ready_checks.ready(standing_of(bo).ready_check, ACTOR, bo)
    page.clock.fast_forward(10_000)
    expect(page).to_have_title("Are you ready? · Queues · Crew")
    page.evaluate("delete document.hidden")
    expect(page.get_by_role("timer")).to_contain_text(" left")
    assert fits_the_screen(page)
    page.get_by_role("button", name="I’m ready").click()
    page.get_by_role("link", name="See the teams and report").click()
    expect(page.get_by_role("heading", name="Who won?")).to_be_visible()
    reports.report(mode.lobbies.get(), ACTOR, players["Ana"], ranks=[1, 2])
    expect(page.locator("h1")).to_have_text("Reported: Blue won")

    reports.dispute(mode.lobbies.get(), ACTOR, bo, "<b>Lag</b>")
    page.get_by_role("main").get_by_role("link", name="Queues").click()
    page.get_by_role("link", name="1 result waits for an organizer.").click()
    expect(page.locator("q")).to_have_text("<b>Lag</b>")
    assert fits_the_screen(page)
    page.get_by_role("button", name="Draw").click()
    expect(page.get_by_role("heading", name="Nothing to settle")).to_be_visible()
    assert [team.rank for team in mode.games.get().teams.all()] == [1, 1]
