"""A real history imported into an upgraded installation, and a game night on it, in a browser."""

import re

from playwright.sync_api import expect

from tests.hosting.calls import Api, teams_of
from tests.hosting.owner import open_upgraded
from tests.support.browser import fits_the_screen

HERE = [f"p{number:03}" for number in range(1, 11)]


def test_a_night_of_tribes_on_an_upgraded_database(data_folder, installation, upgraded_database, page):
    def press(name, role="button"):
        page.get_by_role(role, name=name, exact=True).first.click()
        assert fits_the_screen(page)

    history = data_folder / "histories" / "tribes_pickup.csv"
    count = len({line.partition(",")[0] for line in history.read_text().splitlines()[1:]})
    open_upgraded(installation, page, upgraded_database())
    page.goto(installation.url)
    press("New league", "link")
    page.get_by_label("Name").fill("Tribes")
    page.get_by_label("Something else").check()
    press("Create league")
    press("Or import past games", "link")
    page.locator("input[type=file]").set_input_files(history)
    press("Preview")
    press("Import")
    expect(page.get_by_text(f"Imported {count:,} games").first).to_be_visible()
    api = Api(installation, "tribes")
    api.wait_for_ratings()

    press("Next", "link")
    press("Make teams", "link")
    press("Clear")
    for name in HERE:
        page.get_by_label(name, exact=True).check()
    press("Make teams")
    heading, odds = (
        page.get_by_role("heading", level=1),
        re.compile(r"would win \d+% of the time|Even on paper"),
    )
    expect(heading).to_contain_text(odds)
    press("Blue won")
    expect(heading).to_have_text("Blue won")
    press("New teams")
    expect(heading).to_contain_text(odds)
    page.get_by_label("Blue score").fill("3")
    page.get_by_label("Orange score").fill("5")
    press("Save score")
    expect(heading).to_have_text("Orange won 5–3")
    press("End the night")
    expect(page.get_by_role("heading", name="The night's table", exact=True)).to_be_visible()
    press("Copy the recap")
    recap = page.evaluate("navigator.clipboard.readText()")
    assert re.match(r"Tribes, .+: 2 games\n", recap)
    assert all(f"{name}: " in recap for name in HERE)

    (night,) = api.rows("nights/")
    games = [api.get(f"games/{id}/") for id in api.get(f"nights/{night['id']}/recap/")["games"]]
    results = [[(team["rank"], team["score"]) for team in game["teams"]] for game in games]
    assert results == [[(1, None), (2, None)], [(2, 3), (1, 5)]]
    for blue, orange in map(teams_of, games):
        assert (len(blue), sorted(blue + orange)) == (5, HERE)
    api.wait_for_ratings()
    assert "equal a replay" in installation.run("verify").stdout
