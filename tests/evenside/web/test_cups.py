from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from league.services.players import create_player
from matchmaking.models import CourtPlan, Cup
from tests.support.browser import fits_the_screen
from tests.support.cups import game_of, open_games, sides_of, start, win
from tests.support.fixtures import client_of
from tests.support.leagues import ACTOR, NAMES, settle

NEW = "/leagues/crew/cups/new/"
USUAL = {
    "name": "Cup",
    "format": "knockout",
    "kind": "named",
    "when": "free",
    "best_of": 1,
    "seeding": "listed",
}


def tap_winner(page, cup, name):
    lobby = game_of(cup, name)
    page.locator(f"#lobby-{lobby.pk}").get_by_role("button", name=f"{name} won").click()
    expect(page.locator(f"#lobby-{lobby.pk}")).to_be_hidden()


def test_a_cup_of_eleven_to_its_champion(phone_of, owner, ana, mode):
    for name in ("Ivo", "Jo", "Kim"):
        create_player(mode.league, ACTOR, name)
    page = phone_of(owner, "cups/")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("link", name="New cup").click()
    page.get_by_label("Name", exact=True).fill("Winter Cup")
    page.get_by_label("Play for third place").check()
    page.get_by_label("Each for themselves").check()
    for chip in page.locator(".chip").all():
        chip.click()
    page.get_by_role("button", name="Start the cup").dblclick()
    expect(page.locator(".bracket .tie")).to_have_count(10)
    cup, address = Cup.objects.get(), page.url
    assert list(open_games(cup)) == ["Hana v Ivo", "Gus v Jo", "Fay v Kim", "Di v Eli"]
    expect(page.locator("#chances li").first).to_contain_text("%")
    screen = phone_of(owner, f"cups/{cup.pk}/screen/")
    screen.set_viewport_size({"width": 1280, "height": 720})
    assert fits_the_screen(page) and screen.evaluate("document.documentElement.scrollHeight <= innerHeight")

    for name in ("Ivo", "Gus", "Di"):
        tap_winner(page, cup, name)
    page.locator("#tie-3").click()
    page.get_by_role("button", name="Draw").click()
    page.get_by_role("button", name="Give it to Kim").click()
    expect(page.locator("#tie-3")).to_contain_text("By decision")

    hers = phone_of(ana)
    hers.get_by_role("button", name="Ana won").click()
    page.goto(address)
    page.get_by_role("button", name="Accept the report").click()
    expect(page.locator("#tie-8")).to_contain_text("Ana")
    page.get_by_text("Withdraw an entrant").click()
    page.get_by_label("Entrant to withdraw").select_option(label="Cy")
    page.get_by_role("button", name="Withdraw").click()
    expect(page.locator("#tie-7")).to_contain_text("Walkover")
    for name in ("Bo", "Ana"):
        tap_winner(page, cup, name)

    # It was Eli who won, but Di has played on.
    page.goto(address.partition("cups/")[0] + f"games/{cup.ties.get(number=5).lobbies.get().game_id}/edit/")
    page.locator("[name=rank-0]").fill("2")
    page.locator("[name=rank-1]").fill("1")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Settle it").click()
    expect(page.locator("#question")).to_contain_text("has Ana v Di, but the results now give Ana v Eli")
    page.get_by_role("button", name="Play again from there").click()
    expect(page.locator("#question")).to_be_hidden()
    assert ["Ana", "Eli"] in map(sides_of, open_games(cup).values())
    for name in ("Ana", "Kim", "Eli", "Ana"):
        tap_winner(page, cup, name)

    for each in (page, screen, hers):
        expect(each.locator(".winner")).to_have_text("Ana")
    hers.goto(hers.url + "seasons/")
    expect(hers.locator("#cups")).to_contain_text("Winter Cup")
    hers.goto(hers.url.replace("seasons/", f"players/{ana.players.get().pk}/"))
    expect(hers.locator("#honours")).to_contain_text("Winter Cup")


def test_teams_as_people_type_them(owner_client, players):
    typed = "Lions: ana, Bo\r\n\r\n Cy & Di \r\nEli and Fay\r\nOwls:Gus + Hana\r\n"
    owner_client.post(NEW, USUAL | {"entrants": typed})
    assert [(str(each), each.names) for each in Cup.objects.get().entrants.all()] == [
        ("Lions", NAMES[:2]),
        ("Cy & Di", NAMES[2:4]),
        ("Eli & Fay", NAMES[4:6]),
        ("Owls", NAMES[6:]),
    ]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"entrants": "Ana\nHanna"}, "Team 2: There is no player “Hanna” in Crew. Did you mean Hana?"),
        ({"entrants": "Ana, Bo\nBo, Cy"}, "Bo cannot be listed twice"),
        ({"entrants": "Lions:\nAna"}, "Team 1 has no players"),
        ({"entrants": "Ana\nBo", "when": "dated"}, "Fill in “First round”"),
        ({"kind": "drawn", "guest": ["X", "Y", "Z"], "team_size": 2}, "3 players do not make teams of 2"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_form(owner_client, league, players, typed, said):
    page = owner_client.post(NEW, USUAL | typed).text
    assert said in page and typed.get("entrants", 'value="Z"') in page
    assert not Cup.objects.exists() and league.players.count() == 8


def test_a_player_is_told_of_their_next_fixture_and_may_only_bring_it_forward(league, mode, players):
    cup = start(mode, NAMES[:4], kind="round_robin", starts_on=league.today())
    win(cup, "Ana")
    client, tie = client_of(league, players["Ana"]), cup.ties.get(number=3)
    assert f"against {NAMES[tie.first + tie.second - 2]}" in client.get("/leagues/crew/").text
    for posted in ({"winner": 1}, {"day": league.today()}):
        client.post(f"/leagues/crew/ties/{tie.pk}/change/", posted)
        assert not tie.lobbies.exists() and cup.ties.get(number=3).awarded is None
    client.post(f"/leagues/crew/ties/{tie.pk}/change/", {"now": ""})
    assert f'id="lobby-{tie.lobbies.get().pk}"' in client.get("/leagues/crew/").text


def test_a_large_round_robin_shows_a_round_at_a_time(owner_client, mode):
    cup = start(mode, [f"P{number}" for number in range(14)], kind="round_robin")
    page = owner_client.get(f"/leagues/crew/cups/{cup.pk}/", {"round": 99}).text
    assert page.count('<a class="tie') == 7 and "<h2>Round 13</h2>" in page


def test_a_result_just_after_the_game_before_is_asked_about(phone_of, ana, mode):
    cup = start(mode, NAMES[:2], best_of=3)
    win(cup, "Bo", score=(11, 4))
    hers, asked = phone_of(ana), []
    hers.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    hers.get_by_role("button", name="Bo won").click()
    assert asked == ["So far: Bo won 11–4. This game has only just begun. Is it over already?"]
    hers.clock.set_system_time(timezone.now() + timedelta(minutes=3))
    hers.get_by_role("button", name="Ana won").click()
    expect(hers.locator("#recorded")).to_contain_text("Ana beat Bo")
    assert len(asked) == 1


def test_a_cup_on_courts_names_its_champion_on_the_night_and_goes_with_it(owner_client, mode):
    cup = start(mode, NAMES[:2], courts=2)
    win(cup, "Bo")
    settle()
    page = owner_client.get("/leagues/crew/night/").text
    assert '<p class="winner">Bo</p>' in page and "No game of the cup" not in page
    owner_client.post(f"/leagues/crew/cups/{cup.pk}/change/", {"delete": ""})
    assert not CourtPlan.objects.exists()


def test_a_game_entered_beside_a_fixture_says_so(league, mode, players):
    start(mode, NAMES[:2], starts_on=league.today() + timedelta(days=3))
    client = client_of(league, players["Ana"])
    for rival, is_told in (("Cy", False), ("Bo", True)):
        posted = {"team1": "Ana", "team2": rival, "score1": 2, "score2": 1}
        page = client.post("/leagues/crew/record/", posted, follow=True).text
        assert "Sent." in page and ("This game is not part of Cup" in page) == is_told
