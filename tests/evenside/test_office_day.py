"""Table football in an office. After setting it up, no organizer does anything."""

from datetime import timedelta

from playwright.sync_api import expect

from league.queries.games import all_results
from league.services.devices import issue_tablet_link
from matchmaking.lobbies.queries import for_organizers
from tests.support.browser import Taps, fits_the_screen
from tests.support.leagues import ACTOR, settle
from tests.support.sign_ups import group_path


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_an_office_day(clock, league, mode, live_server, transactional_db, new_phone):
    link, tablet_link = (
        live_server.url + group_path(league),
        f"{live_server.url}/link/{issue_tablet_link(league, ACTOR)}/",
    )
    set_up = league.events.first().pk
    ana, bo, cy, di = phones = [new_phone() for _ in range(4)]
    for phone, name in zip(phones, ("Ana", "Bo", "Cy", "Di"), strict=True):
        phone.goto(link)
        phone.get_by_label("New here?").fill(name)
        button(phone, "Join").dblclick()
        expect(phone.locator(".greeting")).to_have_text(f"Hello, {name}")
    bo.close()

    taps = Taps()
    taps.on(ana.get_by_role("link", name="Record a result"))
    for name in ("Bo", "Cy", "Di", "We won"):
        assert fits_the_screen(ana)
        taps.on(button(ana, name))
    expect(ana.locator("#recorded")).to_contain_text("Ana & Bo beat Cy & Di")
    assert taps.count == 5
    expect(cy.locator("#to-confirm")).to_contain_text("Ana & Bo beat Cy & Di")
    button(cy, "Confirm").click()
    expect(ana.locator("#recorded")).to_contain_text("It counts.")

    # The rematch: a wrong tap is undone, and the right one arrives twice.
    ana.get_by_role("link", name="Same again").click()
    button(ana, "We won").click()
    button(ana, "Undo").click()
    ana.get_by_label("Our score").fill("6")
    ana.get_by_label("Their score").fill("10")
    ana.route("**/record/", lambda route: route.fetch() and route.continue_(), times=1)
    button(ana, "Send score").click()
    expect(ana.locator("#recorded")).to_contain_text("Cy & Di beat Ana & Bo (10–6)")

    # Di records the same game, and is asked.
    di.get_by_role("link", name="Record a result").click()
    di.get_by_role("link", name="Same again").click()
    button(di, "Draw").click()
    expect(di.get_by_role("alert").first).to_contain_text(
        "with another result. Cy & Di beat Ana & Bo (10–6)."
    )
    button(di, "We won").click()
    button(di, "Yes, the same game").click()
    expect(di.locator("#form")).to_be_visible()
    assert mode.games.confirmed().count() == 2

    tablet = new_phone()
    tablet.goto(tablet_link)
    button(tablet, "Set up this tablet").click()
    button(tablet, "Ana").click()
    tablet.get_by_text("Orange", exact=True).click()
    tablet.get_by_label("Find or add a player").fill("Eli")
    button(tablet, "Add").click()
    button(tablet, "Orange won").click()
    expect(tablet.locator("#recorded")).to_contain_text("Eli beat Ana")
    tablet.goto(f"{live_server.url}/leagues/crew/games/")
    expect(tablet.get_by_role("heading", level=1)).to_have_text("Who played?")

    clock.move_to(mode.lobbies.first().report.deadline + timedelta(seconds=1))
    settle()
    expect(ana.locator("#counted")).to_contain_text("Eli beat Ana")
    ana.get_by_role("link", name="That is wrong").click()
    ana.get_by_label("Tell the organizers").fill("That was Bo")
    button(ana, "Dispute").click()
    expect(ana.locator("main")).to_contain_text("Ana disputes this result")

    games = [
        [(set(team.players), team.rank, team.score) for team in game.teams] for game in all_results(mode)
    ]
    assert games == [
        [({"Ana", "Bo"}, 1, None), ({"Cy", "Di"}, 2, None)],
        [({"Ana", "Bo"}, 2, 6), ({"Cy", "Di"}, 1, 10)],
        [({"Ana"}, 2, None), ({"Eli"}, 1, None)],
    ]
    assert for_organizers(league).count() == 1
    actors = set(league.events.filter(pk__gt=set_up).values_list("actor", flat=True))
    assert actors == {"Ana", "Bo", "Cy", "Di", "The shared tablet", "Evenside"}

    manifest = cy.context.new_cdp_session(cy).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "Crew")
    assert manifest["manifest"]["startUrl"] == f"{live_server.url}/leagues/crew/"
    assert all(cy.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])
