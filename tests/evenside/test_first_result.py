"""From New league to a first result with each preset, on a phone, in Chromium."""

import re

from playwright.sync_api import expect

from evenside.presets import PRESETS
from league.models import Game
from league.queries.games import stored_teams
from tests.support.browser import Taps, fits_the_screen

FOUR = ["Ana", "Bo", "Cy", "Di"]


class Finger(Taps):
    """A box that is typed into counts as a tap."""

    def __init__(self, page):
        super().__init__()
        self.page = page

    def press(self, name, role="button"):
        self.on(self.page.get_by_role(role, name=name, exact=True))
        assert fits_the_screen(self.page)

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.count += 1

    def make_teams(self):
        self.press("Make teams", "link")
        self.press("Make teams")


def football(finger):
    finger.make_teams()
    finger.press("Bibs won")


def padel(finger):
    finger.make_teams()
    for number, scores in enumerate(("64", "63"), 1):
        for team, score in zip(("Blue", "Orange"), scores, strict=True):
            finger.type(f"{team}, set {number}", score)
    finger.press("Save sets")


def table(finger):
    finger.press("Record a result", "link")
    for name in FOUR:
        finger.press(name)
    finger.press("Red won")


def board_games(finger):
    finger.press("Record a result", "link")
    for name in FOUR:
        finger.press(name)
    for place in range(1, len(FOUR) + 1):
        finger.page.locator(".entry-row [name^=rank]").nth(place - 1).fill(str(place))
        finger.count += 1
    finger.press("Record the game")


def blue_wins(finger):
    finger.make_teams()
    finger.press("Blue won")


# How the result is given, and then the size, place and sets of each team.
FIRST_GAMES = {
    "football": (football, [(2, 1, []), (2, 2, [])]),
    "padel": (padel, [(2, 1, [6, 6]), (2, 2, [4, 3])]),
    "table": (table, [(2, 1, []), (2, 2, [])]),
    "video_game": (blue_wins, [(2, 1, []), (2, 2, [])]),
    "board_games": (board_games, [(1, place, []) for place in (1, 2, 3, 4)]),
    "other": (blue_wins, [(2, 1, []), (2, 2, [])]),
}


def test_each_preset_leads_to_a_first_result_without_settings(owner_page, live_server):
    page, taps = owner_page, {}
    for code, preset in PRESETS.items():
        finger, (give_result, teams) = Finger(page), FIRST_GAMES[code]
        page.goto(live_server.url)
        finger.press("New league", "link")
        finger.type("The league's name", code)
        finger.on(page.get_by_text(preset.summary))
        if preset.has_titles:
            finger.type("One game that you play", "Azul")
        finger.press("Create league")
        page.get_by_label("Names").fill("\n".join(FOUR))
        finger.count += 1
        expect(page.get_by_text("New (4)").first).to_be_visible()
        finger.press("Add players")
        give_result(finger)
        expect(page.get_by_role("link", name=re.compile("Edit the result|Edit or void"))).to_be_visible()

        game = Game.objects.confirmed().get(league__name=code)
        assert [
            (len(each.players), each.rank, list(each.sets)) for each in stored_teams([game.pk])[game.pk]
        ] == teams
        taps[code] = finger.count
    assert taps == {"football": 9, "padel": 13, "table": 12, "video_game": 9, "board_games": 17, "other": 9}
