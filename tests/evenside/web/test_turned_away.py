"""A page that stays open after its visitor has lost the right to it."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from league.models import Role
from matchmaking.nights.teams import reshuffle
from tests.support.leagues import ACTOR, NAMES, add_member
from tests.support.nights import begin


def test_a_tap_and_a_refresh_say_why_they_were_turned_away(phone_of, league, mode, players):
    reshuffle(begin(mode, NAMES[:4]), ACTOR)
    page = phone_of(add_member(league, "olga"), "night/")
    toast, again = page.locator("#toast"), page.get_by_role("button", name="New teams", exact=True)
    page.route(
        "**/leagues/**", lambda route: route.abort() if route.request.method == "GET" else route.continue_()
    )

    league.memberships.update(role=Role.PLAYER)
    again.click()
    expect(toast).to_contain_text("“New teams” was not applied. You no longer have the role")
    league.memberships.all().delete()
    again.click()
    expect(toast).to_contain_text(
        "was not applied. What this page shows has been deleted, or you are no longer"
    )

    page.unroute("**/leagues/**")
    expect(toast).to_contain_text("no longer kept up to date. What this page shows")
    Session.objects.all().delete()
    expect(toast).to_contain_text("no longer kept up to date. You have been logged out")
    again.click()
    expect(toast).to_contain_text("logged out")
    expect(again).to_be_visible()
    assert league.lobbies.count() == 1
