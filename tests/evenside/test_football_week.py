"""A weekly football group, each on their own phone, from the link in the chat to the result."""

from datetime import UTC, datetime, timedelta

import pytest
import zxingcpp
from playwright.sync_api import expect

from league.services.leagues import update_league
from league.services.players import create_player
from tests.support.browser import Taps, fits_the_screen, pixels_of
from tests.support.leagues import ACTOR, NAMES, settle
from tests.support.sign_ups import lists

REGULARS = [*NAMES, "Ivo", "Jo", "Kit", "Lev", "Mo", "Nia", "Oz"]
MONDAY = datetime(2027, 3, 22, 9, tzinfo=UTC)


@pytest.fixture
def monday(clock):
    clock.move_to(MONDAY)
    return clock


def copied(page, button):
    page.get_by_role("button", name=button).click()
    return page.evaluate("navigator.clipboard.readText()")


def test_a_football_week(monday, league, mode, owner_page, new_phone):
    update_league(league, ACTOR, time_zone="Europe/London")
    for name in REGULARS:
        create_player(league, ACTOR, name)
    organizer = owner_page
    organizer.get_by_role("link", name="group link").click()
    organizer.get_by_role("button", name="Make the group link").click()
    group_link = copied(organizer, "Copy the link")
    organizer.get_by_role("link", name="Big screen").click()
    [code] = zxingcpp.read_barcodes(pixels_of(organizer.locator(".qr")))
    assert code.text == group_link

    organizer.goto(group_link + "nights/new/")
    for label, value in {"Day": "2027-03-24", "Time": "19:00", "Where": "The cage", "Places": "14"}.items():
        organizer.get_by_label(label, exact=True).fill(value)
    organizer.get_by_label("Every week").check()
    organizer.get_by_role("button", name="Plan it").dblclick()
    in_the_chat = copied(organizer, "Copy the list").split()[-1]
    night = mode.nights.ahead().first()
    assert mode.series.count() == 1

    # Sixteen phones. The last is a newcomer's, who needs three taps.
    phones = {}
    for name in [*REGULARS, "Pia"]:
        phone = phones[name] = new_phone()
        phone.goto(in_the_chat)
        taps = Taps()
        if name in REGULARS:
            taps.on(phone.get_by_role("button", name=name, exact=True))
        else:
            taps.on(phone.get_by_label("New here?"))
            phone.keyboard.type(name)
            taps.on(phone.get_by_role("button", name="Join"))
        taps.on(phone.get_by_role("button", name="In", exact=True))
        expect(phone.get_by_label("Your answer")).to_contain_text("You are")
        assert taps.count == (2 if name in REGULARS else 3) and fits_the_screen(phone)
        if name not in ("Bo", "Kit", "Oz", "Pia"):
            phone.close()
    assert lists(night) == (" ".join(REGULARS[:14]), "Oz Pia")
    expect(phones["Pia"].get_by_label("Your answer")).to_contain_text("2nd on the wait list")

    phones["Oz"].get_by_role("link", name="Next", exact=True).click()
    for name, next_up in (("Bo", "Oz"), ("Kit", "Pia")):
        phones[name].once("dialog", lambda dialog: dialog.accept())
        phones[name].get_by_role("button", name="Out").click()
        expect(phones[next_up].locator("main")).to_contain_text("A place came free: you are in.")
        phones[name].close()
    playing = {*REGULARS, "Pia"} - {"Bo", "Kit"}
    expect(organizer.locator("#out")).to_contain_text("Out: 2")
    organizer.get_by_role("button", name="Oz paid").click()
    expect(organizer.get_by_role("button", name="Oz paid")).to_have_attribute("aria-pressed", "true")

    monday.move_to(night.starts_at - timedelta(minutes=20))
    organizer.get_by_role("link", name="Play", exact=True).click()
    assert set(map(str.strip, organizer.locator(".chip:has(:checked)").all_inner_texts())) == playing
    organizer.get_by_role("button", name="Make teams").click()
    assert copied(organizer, "Copy for chat").splitlines()[-1].startswith(group_link)
    expect(phones["Oz"].locator("main")).to_contain_text("Your game: you are on")

    monday.shift(timedelta(minutes=80))
    settle()
    for box, score in zip(organizer.get_by_placeholder("Score").all(), "53", strict=True):
        box.fill(score)
    organizer.get_by_role("button", name="Save score").click()
    expect(phones["Oz"].locator("#form")).to_contain_text("of 14")
    game = mode.games.get()
    assert (game.lobby.night, [team.score for team in game.teams.all()]) == (night, [5, 3])
    assert set(game.participations.values_list("player__name", flat=True)) == playing
    assert copied(organizer, "Copy the recap").splitlines()[-1].startswith(group_link)
    # The clocks have gone forward by next week.
    expect(phones["Oz"].locator("main")).to_contain_text("Wednesday 31 March, 19:00")
    expect(phones["Oz"].locator("tr.own")).to_contain_text("Oz")
