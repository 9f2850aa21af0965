"""Two people at once, double taps and slow connections, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from league.actors import Actor
from league.models import Role
from league.services.leagues import create_league, create_mode
from league.services.players import create_player
from matchmaking.lobbies.changing import move_player
from matchmaking.lobbies.queries import lineup_of
from matchmaking.models import Lobby
from matchmaking.nights.queries import ids_here
from matchmaking.nights.teams import reshuffle
from matchmaking.rounds.publishing import publish_round
from tests.support.browser import fits_the_screen
from tests.support.leagues import ACTOR, NAMES, add_member
from tests.support.nights import begin, come_and_go, draft_next
from tests.support.queues import join, let_pass, make_queue
from tests.support.rounds import crowd, draft


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def double_tap(page, target):
    """The second tap comes after the first has been answered, and lands on whatever is there by then."""
    target.click(trial=True)
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # The page's clock stands still, so that a busy machine cannot stretch the gap.
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.evaluate("document.getElementById('main').dataset.old = ''")
    page.mouse.click(*spot)
    expect(page.locator("#main[data-old]")).to_have_count(0)
    page.clock.run_for(250)
    page.mouse.click(*spot)
    page.clock.resume()


class SlowLine:
    """Holds a page's requests of one method until they are let through."""

    def __init__(self, page, method):
        self.page, self.held, self.is_slow = page, [], True
        page.route(
            "**/leagues/**",
            lambda route: (
                self.held.append(route)
                if self.is_slow and route.request.method == method
                else route.continue_()
            ),
        )

    def clear(self):
        self.is_slow = False
        for route in self.held:
            route.continue_()


def scores(league):
    return [
        [(team.rank, team.score) for team in game.teams.all()]
        for game in league.games.confirmed().order_by("pk")
    ]


def test_a_report_outlasts_new_teams_and_the_organizers_tap_confirms_it(phone_of, owner, ana, league, mode):
    lobby = reshuffle(begin(mode, NAMES[:4]), ACTOR)
    organizer, player = phone_of(owner, "night/"), phone_of(ana)
    player.get_by_label("Blue score").fill("21")
    player.get_by_label("Orange score").fill("15")
    button(player, "Blue won").click()
    expect(organizer.get_by_role("heading", level=1)).to_have_text("Reported: Blue won 21–15")

    button(organizer, "New teams").click()
    card = organizer.get_by_role("region", name=str(lobby))
    expect(card).to_contain_text("Said by Ana")
    assert fits_the_screen(organizer)
    button(card, "Blue won").click()
    expect(player.locator("#recorded")).to_contain_text("It counts.")
    assert (scores(league), Lobby.objects.get(pk=lobby.pk).report.status) == (
        [[(1, 21), (2, 15)]],
        "confirmed",
    )


def test_two_organizers_see_each_others_changes_and_keep_what_they_typed(phone_of, owner, league, mode):
    first = reshuffle(begin(mode, NAMES[:4]), ACTOR)
    olive, oscar = phone_of(owner, "night/"), phone_of(add_member(league, "oscar"), "night/")
    olive.get_by_label("Blue score").fill("21")
    oscar.get_by_role("button", name=re.compile("Move .* to Orange")).first.click()
    expect(olive.locator(".team-2 .seats li")).to_have_count(3)
    olive.keyboard.type("0")
    expect(olive.get_by_label("Blue score")).to_have_value("210")

    olive.get_by_label("Orange score").fill("15")
    olive.route(
        "**/night/",
        lambda route: route.abort() if "hx-request" in route.request.headers else route.continue_(),
    )
    move_player(first, ACTOR, lineup_of(Lobby.objects.get())[1][0], 1)
    button(olive, "Blue won").click()
    expect(olive.get_by_role("alert")).to_contain_text("These teams were changed meanwhile")
    expect(olive.locator(".team-2 .seats li")).to_have_count(2)
    expect(olive.get_by_label("Blue score")).to_have_value("210")

    expect(oscar.locator(".team-2 .seats li")).to_have_count(2)
    button(oscar, "New teams").click()
    expect(oscar.get_by_text("Did you play the teams before these?")).to_be_visible()
    button(olive, "Blue won").click()
    expect(olive.get_by_role("alert")).to_contain_text("Not saved: Blue won 210–15")
    assert scores(league) == []
    button(olive.get_by_role("region", name=str(first)), "Save score").click()
    expect(oscar.get_by_role("heading", name="1 game")).to_be_visible()
    assert (scores(league), league.games.get().lobby) == ([[(1, 210), (2, 15)]], first)


def test_a_double_tap_makes_one_pick_and_sends_one_person_home_and_both_can_be_undone(phone_of, owner, mode):
    night = begin(mode)
    lobby, page = draft_next(night, ACTOR), phone_of(owner)
    screen = phone_of(owner, "night/screen/")
    page.clock.install()
    page.goto(page.url + "night/")
    picks = page.get_by_role("button", name=re.compile("^Pick"))
    double_tap(page, picks.first)
    expect(screen.locator("span.chip")).to_have_count(5)
    screen.close()
    page.get_by_role("button", name="Undo the pick of").click()
    expect(picks).to_have_count(6)
    assert mode.league.events.filter(action="draft.picked").count() == 1

    double_tap(page, button(page, "Ana has left"))
    expect(page.get_by_role("heading", name="7 here")).to_be_visible()
    button(page, "Undo").click()
    expect(page.get_by_role("heading", name="8 here")).to_be_visible()
    assert lobby.seats.count() == 8 and mode.league.events.filter(action="night.left").count() == 1


def test_on_a_slow_line_every_tap_arrives_once(phone_of, owner, league, mode):
    round = draft(mode, crowd(league, 6), team_size=1)
    publish_round(round, ACTOR)
    page = phone_of(owner, f"rounds/{round.pk}/")
    line = SlowLine(page, "POST")
    for number, name in ((1, "Blue won"), (1, "Blue won"), (2, "Orange won")):
        button(page.locator(f"#lobby-{number}"), name).click()
    page.locator("#lobby-3").get_by_label("Blue score").fill("7")
    line.clear()
    expect(page.get_by_role("heading", level=1)).to_have_text("3 lobbies, 1 to go")
    assert scores(league) == [[(1, None), (2, None)], [(2, None), (1, None)]]
    expect(page.get_by_label("Blue score")).to_have_value("7")

    page.locator("#lobby-2").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("3 lobbies, 2 to go")
    page.route("**/result/", lambda route: route.abort())
    button(page.locator("#lobby-2"), "Draw").click()
    expect(page.get_by_role("alert")).to_contain_text("“Draw” may not have got through")


def test_on_a_slow_line_two_moves_swap_two_players(phone_of, owner, mode):
    lobby, page = reshuffle(begin(mode, NAMES[:4]), ACTOR), phone_of(owner, "night/")
    (one, stays), (other, _) = lineup_of(lobby)
    line = SlowLine(page, "POST")
    for player in (one, other):
        page.locator(f"#move-{player}").click()
    line.clear()
    expect(page.locator(f".team-1 > .seats #move-{other}")).to_be_visible()
    assert set(lineup_of(lobby)[0]) == {stays, other}


def test_on_a_slow_line_every_tick_of_an_import_counts(phone_of, owner, league):
    for name in ("José", "Renée"):
        create_player(league, ACTOR, name)
    page = phone_of(owner, "import/")
    sheet = {"name": "games.csv", "mimeType": "text/csv", "buffer": b"Winner,Loser\nJose,Bo\nRenee,Bo\n"}
    page.locator("input[type=file]").set_input_files(sheet)
    button(page, "Preview").click()
    ticks = page.get_by_role("checkbox", name=re.compile("José|Renée"))
    expect(ticks).to_have_count(2)
    line = SlowLine(page, "POST")
    for tick in ticks.all():
        tick.check()
    button(page, "Import").click()
    line.clear()
    expect(page.get_by_text("Imported 2 games").first).to_be_visible()
    assert sorted(league.players.values_list("name", flat=True)) == ["Bo", "José", "Renée"]


def test_no_guest_is_made_by_accident(phone_of, owner, league, mode, players):
    jose, page = create_player(league, ACTOR, "José"), phone_of(owner, "teams/")
    for name in ("Ana", "Bo"):
        page.get_by_label(name, exact=True).check()
    page.get_by_label("Find a player, or add a guest").fill("Ha")
    button(page, "Make teams").click()
    expect(page.get_by_role("heading", name="2 here")).to_be_visible()
    line = SlowLine(page, "POST")
    for name in ("Jose", "Gus"):
        page.get_by_label("Who has arrived").fill(name)
        button(page, "Arrived").click()
    line.clear()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean José?")
    button(page, "José is here").click()
    expect(page.get_by_role("heading", name="4 here")).to_be_visible()
    assert jose.pk in ids_here(mode.nights.get()) and not league.players.filter(is_guest=True).exists()


def test_ticks_from_before_someone_left_seat_nobody_unseen(phone_of, owner, mode, players):
    night, page = begin(mode, NAMES[:4]), phone_of(owner, "teams/")
    page.get_by_label("Gus", exact=True).check()
    come_and_go(night, left=["Ana"], arrived=["Eli"])
    button(page, "Make teams").click()
    expect(page.get_by_role("alert")).to_contain_text("someone came or went")
    expect(page.locator(".chip:has(:checked)")).to_have_text(["Bo", "Cy", "Di", "Eli", "Gus"])
    button(page, "Make teams").click()
    expect(page.get_by_role("heading", name="5 here")).to_be_visible()


def test_a_ready_check_finds_a_player_on_any_page_and_a_drop_is_explained(
    phone_of, ana, owner, league, players
):
    queue = make_queue(create_mode(league, ACTOR, "Duels"), "Duel", team_size=1)
    player, organizer = phone_of(ana), phone_of(owner, "queues/")
    player.get_by_role("link", name="Play", exact=True).click()
    button(player, "Join Duel").click()
    organizer.get_by_label("Player to add to Duel").fill("B")
    expect(organizer.get_by_role("region", name="Duel")).to_contain_text("Ana")
    player.get_by_role("link", name="Next", exact=True).click()
    organizer.keyboard.type("o\n")
    expect(player).to_have_title(re.compile("^Are you ready"))
    assert fits_the_screen(player)

    let_pass(minutes=2)
    expect(player.get_by_text("you did not answer its ready check in time")).to_be_visible()
    join(queue, "Bo")
    button(player, "Join again").click()
    button(player, "I’m ready").click()
    button(organizer, "Everyone is here").click()
    expect(player.get_by_role("heading", name="Your game: you are on")).to_be_in_viewport()
    expect(player.get_by_role("link", name="See the teams and report")).to_be_hidden()
    expect(button(player, "Blue won")).to_be_visible()


@pytest.mark.parametrize("elsewhere", ["/", "/password/", "/leagues/chess/"])
def test_a_ready_check_finds_a_player_outside_the_league(phone_of, live_server, ana, owner, mode, elsewhere):
    add_member(create_league(Actor.of(owner), "Chess"), "ana", Role.PLAYER)
    queue, player = make_queue(mode, "Duel", team_size=1), phone_of(ana, "queues/")
    join(queue, "Ana")
    player.goto(live_server.url + elsewhere)
    join(queue, "Bo")
    button(player, "I’m ready").click()
    expect(player.get_by_text("Waiting for the others.")).to_be_visible()
    assert player.url == live_server.url + elsewhere
    assert [ticket.player.name for ticket in queue.tickets.filter(is_ready=True)] == ["Ana"]
