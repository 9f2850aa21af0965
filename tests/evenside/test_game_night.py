"""The main story, in a browser on a phone-sized screen, against `evenside serve`."""

import json
import re

from playwright.sync_api import expect

from league.sheets.writer import write_games
from tests.support.browser import fits_the_screen
from tests.support.leagues import random_results
from tests.support.servers import wait_until

PASSWORD = "correct horse battery"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
    assert fits_the_screen(page)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    assert fits_the_screen(page)


def ratings(installation, league):
    rows = json.loads(installation.run("leaderboard", "--league", league, "--format", "json").stdout)
    return {row["name"]: row["rating"] for row in rows if row["games"]}


def test_game_night(installation, page, tmp_path):
    server = installation.serve()
    link = wait_until(lambda: re.search(r"http\S+/link/\S+", server.log.read_text()), "the owner's link")[0]
    page.goto(link)
    page.get_by_label("Username").fill("olive")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    press(page, "Create account")
    assert page.request.get(link).status == 404

    follow(page, "New league")
    page.get_by_label("Name").fill("Crew")
    page.get_by_label("Something else").check()
    press(page, "Create league")
    page.get_by_label("Names").fill("Ana\nBo\nCy\nDi\nZed")
    expect(page.get_by_text("New (5)", exact=False).first).to_be_visible()
    press(page, "Add players")
    expect(page.get_by_text("Players added: 5.")).to_be_visible()

    history = tmp_path / "history.csv"
    history.write_text("".join(write_games(random_results(40), [])))
    follow(page, "Or import past games")
    page.locator("input[type=file]").set_input_files(history)
    press(page, "Preview")
    press(page, "Import")
    expect(page.get_by_text("Imported 40 games").first).to_be_visible()
    follow(page, "See the table")
    expect(page.locator("tbody tr")).to_have_count(8)
    follow(page, "Next")

    watcher = page.context.new_page()
    watcher.goto(page.url)

    follow(page, "Make teams")
    expect(page.locator(".chip :checked")).to_have_count(4)
    press(page, "Clear")
    for name in ("Ana", "Bo", "Cy", "Gus", "Hana"):
        page.get_by_label(name, exact=True).check()
    page.get_by_label("Find a player, or add a guest").fill("<b>Visitor</b>")
    press(page, "Add")
    press(page, "Make teams")
    heading = page.get_by_role("heading", level=1)
    expect(heading).to_contain_text(re.compile(r"would win \d+% of the time|Even on paper"))
    fairest = heading.inner_text()

    press(page, "Copy for chat")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(r"Blue \(\d+%\): .+\nOrange \(\d+%\): .+\nhttp://.+/lobbies/\d+/", copied)

    page.evaluate("window.stayed = true")
    page.get_by_role("button", name="Move Hana to").click()
    expect(heading).not_to_have_text(fairest)
    press(page, "Use these teams")
    expect(heading).to_have_text(fairest)

    page.get_by_role("button", name="Blue won").dblclick()
    expect(heading).to_have_text("Blue won")
    expect(page.locator(".team-1 .gain")).to_have_count(3)
    assert page.evaluate("window.stayed")
    expect(watcher.get_by_role("link", name="<b>Visitor</b>")).to_be_visible()

    press(page, "Rematch")
    page.get_by_label("Blue score").fill("7")
    page.get_by_label("Orange score").fill("10")
    press(page, "Save score")
    expect(heading).to_have_text("Orange won 10–7")

    follow(page, "Hana")
    expect(page.locator(".chart-layer")).to_have_count(2)
    expect(page.get_by_role("heading", name="Best partners")).to_be_visible()

    page.goto(f"{installation.url}/leagues/crew/games/20/")
    follow(page, "Edit")
    page.get_by_label("Score").first.fill("25")
    page.get_by_label("Day").fill("2024-12-01")
    press(page, "Save")
    expect(heading).to_contain_text("Blue won 25")
    for game, buttons in ((5, ["Void"]), (6, ["Void", "Restore"])):
        page.goto(f"{installation.url}/leagues/crew/games/{game}/")
        for button in buttons:
            press(page, button)
    page.get_by_text("More", exact=True).click()
    follow(page, "Activity")
    for line in ("olive edited game 20", "olive voided game 5", "olive restored game 6"):
        expect(page.get_by_text(line)).to_be_visible()

    exported = installation.run("export_games", "--league", "crew").stdout
    assert exported.splitlines()[-1].startswith("41,")
    history.write_text(exported)
    installation.run("import_games", history, "--league", "scratch")
    assert ratings(installation, "crew") == ratings(installation, "scratch")
