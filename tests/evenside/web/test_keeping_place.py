"""On a small phone, a tap leaves the visitor where they were, and nothing covers what they came for."""

from playwright.sync_api import expect

from evenside.web.tags.pages import whole_scores
from league.services.leagues import update_mode
from matchmaking.lobbies import reports
from matchmaking.queues import ready_checks
from matchmaking.queues.queries import standing_of
from matchmaking.rounds.publishing import publish_round
from tests.support.leagues import ACTOR, NAMES
from tests.support.nights import begin, play_next
from tests.support.queues import join, make_queue
from tests.support.rounds import crowd, draft

SMALL = {"width": 320, "height": 568}


def test_a_vote_is_seen_to_be_cast(phone_of, ana, mode):
    night = begin(mode, NAMES)
    for _ in range(3):
        play_next(night)
    page = phone_of(ana, "night/")
    page.set_viewport_size(SMALL)
    page.get_by_text("Who was the best player").click()
    page.locator("#best-player").get_by_role("button", name="Hana").click()
    expect(page.get_by_text("You voted for Hana")).to_be_visible()
    expect(page.locator(".shield")).to_have_count(0)
    expect(page.get_by_text("You voted for Hana")).to_be_in_viewport()


def test_a_refused_score_is_explained_at_its_own_court(phone_of, owner, league, mode):
    update_mode(mode, ACTOR, scoring="sets")
    round = draft(mode, crowd(league, 6), team_size=1)
    publish_round(round, ACTOR)
    page = phone_of(owner, f"rounds/{round.pk}/")
    page.set_viewport_size(SMALL)
    court = page.locator("section[id^=lobby-]").last
    court.get_by_label("Blue, set 1").fill("6")
    court.get_by_role("button", name="Save sets").click()
    expect(page.locator("#toast")).to_contain_text("Give both scores of set 1")
    expect(court.get_by_label("Blue, set 1")).to_be_in_viewport()

    court.get_by_label("Orange, set 1").fill("4")
    court.get_by_role("button", name="Save sets").click()
    expect(court).to_contain_text("Blue won 6–4")
    expect(page.locator(".note.error:visible")).to_have_count(0)


def test_the_home_asks_only_once_whether_a_result_is_right(phone_of, ana, mode, players):
    queue = make_queue(mode, "Duel", team_size=1)
    for name in ("Ana", "Bo"):
        join(queue, name)
    for name in ("Ana", "Bo"):
        ready_checks.ready(standing_of(players[name]).ready_check, ACTOR, players[name])
    reports.report(mode.lobbies.get(), ACTOR, players["Bo"], ranks=[1, 2])
    page = phone_of(ana, "games/")
    notice = page.get_by_role("link", name="Confirm or dispute")
    expect(notice).to_be_visible()
    page.get_by_role("link", name="Next", exact=True).click()
    expect(page.get_by_role("heading", name="Is this right?")).to_be_visible()
    expect(notice).to_be_hidden()


def test_scores_stay_on_one_line_and_names_stay_text():
    assert whole_scores("<b> won 6–4, 7–6 &c") == (
        '&lt;b&gt; won <span class="unbroken">6–4,</span> <span class="unbroken">7–6</span> &amp;c'
    )
