"""A list from a chat, pasted wherever a page takes names."""

import re

from playwright.sync_api import expect

from league.models import Game
from league.queries.games import result_of
from league.services.players import create_player, give_alias
from matchmaking.nights.queries import players_here
from tests.support.browser import fits_the_screen
from tests.support.leagues import ACTOR
from tests.support.nights import begin

LIST = "⚽ Thursday 7pm\n1. ana (GK)\n2. Bo +1\n3. Hanna\n4. <i>Zed</i>\n5.\nReserves\n1. Cy\n2. Yan\nOut: Di"


def paste(page, label, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.get_by_label(label).first.focus()
    page.keyboard.press("Control+V")


def press(page, name):
    expect(page.locator(".shield")).to_have_count(0)
    page.get_by_role("button", name=name, exact=True).click()


def review_of(page):
    return page.get_by_role("region", name="How the list was read")


def ticked(page):
    return page.locator(".chip:has(:checked) > input + span")


def here(mode):
    return sorted(player.name for player in players_here(mode.nights.get()))


def stamps(page):
    return re.findall(r'name="reviewed" value="(\w+)"', page.text)


def test_a_list_ticks_the_picker_once_its_question_is_answered(phone_of, owner, league, mode, players):
    begin(mode, ["Eli", "Cy"])
    page = phone_of(owner, "teams/")
    paste(page, "Find a player, or add a guest", LIST)
    expect(review_of(page)).to_contain_text("Matched (2): Ana · Bo")
    expect(review_of(page)).to_contain_text("New (2): Bo's guest · <i>Zed</i>")
    expect(review_of(page)).to_contain_text("Di – not coming")
    assert fits_the_screen(page) and not page.locator("form[data-picker]").evaluate(
        "form => form.checkValidity()"
    )
    page.get_by_role("checkbox", name="Yan reserve").check()
    page.get_by_role("radio", name="Hana", exact=True).check()
    expect(ticked(page)).to_have_text(["Ana", "Bo", "Bo's guest", "Hana", "<i>Zed</i>", "Yan"])
    page.get_by_label("Also keep the 2 ticked before").check()
    press(page, "Make teams")
    expect(page.get_by_role("heading", name="7 here")).to_be_visible()
    assert here(mode) == ["<i>Zed</i>", "Ana", "Bo", "Bo's guest", "Eli", "Hana", "Yan"]


def test_a_list_on_one_line_adds_to_a_rounds_ticks_and_survives_a_lost_connection(phone_of, owner, players):
    page = phone_of(owner, "rounds/new/")
    page.get_by_label("Cy", exact=True).check()
    page.route("**/review/", lambda route: route.abort(), times=1)
    page.get_by_label("Find a player, or add a guest").fill("1. Tom 2. Ana")
    press(page, "Add")
    press(page, "Try again")
    expect(ticked(page)).to_have_text(["Tom", "Ana", "Cy"])
    page.get_by_label("The list", exact=True).fill("")
    expect(ticked(page)).to_have_text(["Cy"])


def test_a_list_of_arrivals_is_shown_first(phone_of, owner, league, mode, players):
    begin(mode, ["Eli"])
    page = phone_of(owner, "night/")
    paste(page, "Who has arrived", LIST)
    press(page, "Arrived")
    expect(review_of(page)).to_contain_text("Reserves (2): Cy · Yan")
    assert here(mode) == ["Eli"] and not league.players.filter(is_guest=True).exists()
    page.get_by_role("radio", name="Hanna new").check()
    expect(review_of(page)).to_contain_text("New (3)")
    press(page, "They are here")
    expect(page.get_by_role("heading", name="6 here")).to_be_visible()
    assert here(mode) == ["<i>Zed</i>", "Ana", "Bo", "Bo's guest", "Eli", "Hanna"]


def test_the_players_page_adds_only_a_list_that_was_seen_and_answered(owner_client, league, players):
    def send(names, **more):
        return owner_client.post("/leagues/crew/players/add/", {"names": names} | more)

    def added():
        return dict(league.players.exclude(first_guess=None).values_list("name", "first_guess"))

    text = "Zed, strong\nHanna, weak"
    shown = send(text)
    (row,) = shown.context["pasted"].review.questions
    answer = {f"names-{row.key}": row.options[0].key}
    send(text, reviewed=stamps(shown))
    send(text + "\nYan", reviewed=stamps(shown), **answer)
    assert added() == {}
    for _ in range(2):
        assert send(text, reviewed=stamps(shown), **answer).status_code == 302
    assert added() == {"Zed": 0.5, "Hana": -0.5}
    assert "has a strength already" in send("Yan, weak, strong").text


def test_a_pasted_team_is_shown_before_the_game_is_recorded(owner_client, league, players):
    def send(**more):
        form = {"player-0": "1. Ana (GK) ↵ 2. Zed ↵ Subs ↵ Di", "player-1": "Cy", "score-0": 2, "score-1": 1}
        return owner_client.post("/leagues/crew/games/new/", form | {"submission": "once"} | more)

    shown = send()
    assert "Nothing is saved yet" in shown.text
    assert "Did you mean Hana?" in send(reviewed=stamps(shown), **{"player-1": "Hanna"}).text
    assert not Game.objects.exists()
    send(reviewed=stamps(shown))
    assert [set(team.players) for team in result_of(Game.objects.get()).teams] == [{"Ana", "Zed"}, {"Cy"}]


def test_the_api_reviews_a_list_and_stores_nothing(api, league, players):
    smith = create_player(league, ACTOR, "Smith, John")
    give_alias(players["Ana"], ACTOR, "Annie")
    text = "Footy\n1. Annie +1\n2. Hanna, strong\nSubs: Smith, John"
    before = league.events.count()
    answer = api.post("roster/review/", {"names": text}).json()
    assert [tuple(each.values()) for each in answer["people"]] == [
        ("Ana", players["Ana"].pk, 2, False, None, []),
        ("Ana's guest", None, 2, False, "Ana", []),
        ("Hanna", None, 3, False, None, ["strong"]),
        ("Smith, John", smith.pk, 4, True, None, []),
    ]
    assert answer["questions"] == [
        {"line": 3, "text": "2. Hanna", "did_you_mean": ["Hana"], "readings": [["Hanna"]]}
    ]
    assert [each["text"] for each in answer["left_out"]] == ["Footy", "Subs:"]
    assert league.events.count() == before
    added = api.post("roster/", {"names": text}).json()
    assert (added["added"], added["known"]) == (2, 2) and "“Footy”" in added["notices"][0]
