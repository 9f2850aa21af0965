"""A club night, on the organizer's phone, a player's and the big screen."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from league.services.games import void_game
from league.services.leagues import update_mode
from league.services.players import create_player
from matchmaking.courts.plans import set_courts
from matchmaking.courts.rounds import next_round
from matchmaking.lobbies.results import undo_result
from matchmaking.models import CourtPlan
from matchmaking.nights.recaps import recap
from matchmaking.nights.services import end_night
from matchmaking.nights.teams import reshuffle
from matchmaking.sign_ups.answers import sign_up
from tests.support import cups, sign_ups
from tests.support.browser import fits_the_screen
from tests.support.courts import club, finish, on_court, players_of
from tests.support.leagues import ACTOR, settle
from tests.support.nights import begin, bench_of, come_and_go
from tests.support.servers import wait_until

COURTS = "/leagues/crew/night/courts/"


def card(page, court):
    return page.locator(".courts").get_by_role("region", name=court, exact=True)


def give_score(place, score, side=0):
    place.locator("[name=score]").nth(side).fill(str(score))
    place.get_by_role("button", name="score").click()


def test_a_club_night_with_games_that_end_at_different_times(phone_of, owner, ana, mode):
    update_mode(mode, ACTOR, venue="court", team_size=2, scoring="sets")
    for name in ("Ivo", "Jo", "Kim", "Lu", "Max", "Noor"):
        create_player(mode.league, ACTOR, name)
    page, screen = phone_of(owner, "teams/?tick=all"), phone_of(owner, "night/screen/")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Rotate").click()
    expect(page.get_by_label("Courts", exact=True)).to_have_value("3")
    page.get_by_label("Courts", exact=True).fill("Centre, 2, 3")
    page.get_by_label("Points in a game").fill("24")
    page.get_by_label("Rounds", exact=True).fill("2")
    page.get_by_role("button", name="First see the schedule").click()
    expect(page.locator(".schedule .card")).to_have_count(2)
    page.get_by_role("link", name="Back to tonight").click()
    page.get_by_role("button", name="Start round 1").dblclick()
    expect(page.get_by_role("heading", name="Round 1 of 2: 3 to go")).to_be_visible()
    expect(screen.locator(".courts .card")).to_have_count(3)
    expect(screen.locator("#next")).to_contain_text("Centre")
    assert fits_the_screen(page)

    card(page, "Court 2").locator("[name=score]").first.fill("20")
    expect(card(page, "Court 2").locator("[name=score]").last).to_have_attribute("placeholder", "4")
    give_score(card(page, "Centre"), 9, side=1)
    expect(card(page, "Centre")).to_contain_text("won 15–9")
    # What was typed on the other court is still there.
    card(page, "Court 2").get_by_role("button", name="Save score").click()
    expect(page.get_by_role("heading", name="Round 1 of 2: 1 to go")).to_be_visible()

    # The slowest court plays on, and the others go over to open play.
    night = mode.nights.get()
    slow = on_court(night)["Court 3"]
    page.get_by_role("link", name="Change the").click()
    page.get_by_label("Open play").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".courts [name=score]")).to_have_count(6)
    expect(screen.locator("#line")).to_be_visible()
    while "Ana" not in set().union(*map(players_of, on_court(night).values())):
        give_score(card(page, "Centre"), 12)
        expect(page.get_by_text("Before:").first).to_contain_text("12–12")

    court, lobby = next(item for item in on_court(night).items() if "Ana" in players_of(item[1]))
    others = {name: each for name, each in on_court(night).items() if name != court}
    hers = phone_of(ana)
    hers.on("dialog", lambda dialog: dialog.accept())
    expect(hers.get_by_role("heading", name=f"Your game is on {court}")).to_be_visible()
    hers.get_by_role("button", name="Take a break").click()
    expect(hers.get_by_text("You are taking a break")).to_be_visible()
    give_score(hers.locator(f"#lobby-{lobby.pk}"), 17)
    expect(page.get_by_role("heading", name="Still waiting for a result")).to_be_visible()
    # The court is filled just after the report, which the other phone may have seen first.
    wait_until(lambda: court in on_court(night), "the court's next game")
    now = on_court(night)
    assert now[court] != lobby and "Ana" not in players_of(now[court])
    assert {name: now[name] for name in others} == others and slow in (lobby, now["Court 3"])
    expect(screen.locator(f"#lobby-{now[court].pk}")).to_be_visible()
    hers.get_by_role("button", name="I am back").click()
    expect(hers.get_by_text("in line for a court")).to_be_visible()

    page.get_by_role("button", name="Accept the report").click()
    expect(page.get_by_role("heading", name="Still waiting for a result")).to_be_hidden()
    page.get_by_role("button", name="End the night").click()
    expect(page.locator("#winners")).to_contain_text("scored a game")
    expect(screen.locator("#winners")).to_be_visible()
    assert fits_the_screen(page) and fits_the_screen(hers)


def test_the_form_keeps_what_was_typed_and_remembers_last_time(owner_client, mode, clock):
    assert owner_client.get(COURTS).url.endswith("/teams/")
    night = begin(mode, "ABCDE")
    typed = {"way": "mixer", "courts": "5 6", "team_size": 3, "teams": 4, "start": ""}
    refused = owner_client.post(COURTS, typed).text
    assert "at least 6 players, and 5 are here" in refused and 'value="5 6"' in refused
    for _ in range(2):
        owner_client.post(COURTS, typed | {"team_size": 2})
    assert list(on_court(night)) == ["Court 5"] and CourtPlan.objects.get().teams is None
    clock.shift(7 * 24 * 3600)
    settle()
    begin(mode, "ABCDE")
    assert 'value="Court 5, Court 6"' in owner_client.get(COURTS).text


def test_more_courts_take_no_more_queries(owner_client, mode):
    night, counts = club(mode, 50, way="open_play", courts=2), []
    for courts in (2, 12):
        set_courts(night, ACTOR, courts=courts)
        settle()
        for lobby in on_court(night).values():
            finish(lobby)
        settle()
        with CaptureQueriesContext(connection) as queries:
            assert owner_client.get("/leagues/crew/night/").text.count("Save score") == courts
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_a_leaver_is_offered_a_substitute_and_those_in_other_games_are_named(owner_client, mode):
    night = club(mode, 5, courts=1)
    next_round(night, ACTOR)
    lobby = on_court(night)["Court 1"]
    come_and_go(night, left=list(players_of(lobby))[:1])
    assert f"selected>{bench_of(lobby).pop()}<" in owner_client.get(f"/leagues/crew/lobbies/{lobby.pk}/").text
    finish(lobby)
    single = reshuffle(night, ACTOR)
    assert f"{single}</a> has a result or is cancelled" in owner_client.get("/leagues/crew/night/").text


def test_a_corrected_result_offers_to_put_the_winners_on(owner_client, mode):
    night = club(mode, 6, way="winner_stays", courts=1)
    first = on_court(night)["Court 1"]
    finish(first, (2, 1))
    assert "Put the winners on" not in owner_client.get("/leagues/crew/night/").text
    finish(undo_result(first, ACTOR), (1, 2))
    assert "Put the winners on" in owner_client.get("/leagues/crew/night/").text
    owner_client.post(f"/leagues/crew/lobbies/{on_court(night)['Court 1'].pk}/cancel/")
    settle()
    assert on_court(night)["Court 1"].staying_teams == [2, 3]


def test_a_night_lists_its_latest_games_while_it_goes_on_and_all_of_them_after(owner_client, mode):
    night = club(mode, 8, way=CourtPlan.Way.OPEN_PLAY, courts=2, team_size=2)
    played = [finish(next(iter(on_court(night).values()))).pk for _ in range(14)]

    def listed(query=""):
        page = owner_client.get(f"/leagues/crew/nights/{night.pk}/{query}")
        assert "14 games" in page.text
        return [view.game.pk for view in page.context["games"]], "Show all 14" in page.text

    assert listed() == (played[:1:-1], True)
    assert listed("?all=1") == (played[::-1], False)
    end_night(night, ACTOR)
    assert listed() == (played[::-1], False)
    # Whoever had tonight's page open is shown the winner.
    assert "of the night" in owner_client.get("/leagues/crew/night/", headers={"HX-Request": "true"}).text


def test_a_cup_that_follows_open_play_leaves_it_its_table_and_its_winner(phone_of, owner, mode):
    night = club(mode, 5, way=CourtPlan.Way.OPEN_PLAY, courts=1, team_size=2, total=24)
    for _ in range(3):
        finish(on_court(night)["Court 1"])

    def table():
        settle("ratings")
        return [(row.name, row.place, row.totals, row.gain) for row in recap(night).table.rows]

    before = table()
    assert all(gain for *_, gain in before)
    cups.start(mode, ["P01 P02", "P03 P04"], "Late cup", courts=1)
    assert table() == before
    page = phone_of(owner, "night/")
    expect(page.get_by_text("The game on Court 1 is not part of the cup")).to_be_visible()
    assert fits_the_screen(page)
    page.get_by_role("button", name="Not being played").click()
    expect(page.get_by_text("The game on Court 1 is not part of the cup")).to_have_count(0)
    final = wait_until(lambda: settle("courts") or on_court(night).get("Court 1"), "the cup's game")
    assert final.tie
    finish(final, (1, 0))
    assert table() == before

    end_night(night, ACTOR)
    page.goto(page.url.replace("night/", f"nights/{night.pk}/"))
    expect(page.get_by_text("The cup’s games are left out.")).to_be_visible()
    expect(page.locator("#games li", has_text="· cup")).to_have_count(1)
    expect(page.locator("#winners")).to_contain_text(before[0][0])
    expect(page.get_by_text("Late cup").first).to_be_visible()
    for_chat = page.locator("#recap").text_content()
    assert f"Late cup was won by {mode.cups.get().champion}\n" in for_chat
    assert (for_chat.count("(cup)"), for_chat.count("Game 4 (cup): ")) == (1, 1)


def test_a_night_that_is_begun_hours_early_is_being_played_from_its_first_result(owner_client, mode, players):
    night = sign_ups.plan(mode, minutes=300)
    sign_up(night, ACTOR, list(mode.league.players.all()[:4]))
    set_courts(night, ACTOR, way=CourtPlan.Way.OPEN_PLAY, courts=1, team_size=2)
    settle("courts")

    def is_asked():
        page = owner_client.get("/leagues/crew/night/").text
        assert ("Who has arrived" in page) != ("played already" in page)
        return "played already" in page

    assert is_asked()
    game = finish(on_court(night)["Court 1"])
    assert not is_asked()
    void_game(game, ACTOR)
    assert is_asked()
