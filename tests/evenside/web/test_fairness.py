import re
from itertools import permutations

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from league.models import League, Role
from league.services.leagues import create_league
from league.services.players import create_player, update_player
from tests.support.browser import fits_the_screen
from tests.support.fairness import keep_apart, ready, rows_of
from tests.support.leagues import ACTOR, add_history, add_member, play, settle

HOME = "/leagues/crew/fairness/"
SMALL_SEASON = "simulator/?system=elo&games=30&team_size=2&players=8"


def pages(player):
    return [HOME + path for path in ("", "players/", f"players/{player.pk}/", "network/")]


def charts(response):
    own = response.context[0]
    return [panel.figure for panel in [own.get("picture"), own.get("panel"), *own.get("panels", [])] if panel]


@pytest.mark.parametrize("games", [0, 1, 5])
def test_a_young_league_is_too_early_to_judge(owner_client, mode, players, games):
    if games:
        add_history(mode, games)
    for path in pages(players["Ana"]):
        response = ready(owner_client, path)
        assert "too early to say" in response.text, path
        assert not re.search(r"\b(nan|NaN|inf|None)\b", response.text), path


def test_every_chart_has_titled_axes_a_table_and_a_download(owner_client, mode, players):
    add_history(mode, 45)
    for path in [*pages(players["Ana"]), HOME + SMALL_SEASON]:
        response = ready(owner_client, path)
        for chart in charts(response):
            is_network = chart.key and chart.key.of == "bubbles"
            assert is_network or (chart.x.title and chart.y.title and chart.across.ticks and chart.up.ticks)
            assert chart.readings
        assert response.text.count("The numbers") == len(charts(response))
        for query in set(re.findall(r'href="(\?[^"]*csv=\w+)"', response.text)):
            assert rows_of(owner_client.get(path.partition("?")[0] + query.replace("&amp;", "&")))


def test_names_stay_text_and_follow_a_rename_without_a_new_report(owner_client, league, mode, players):
    add_history(mode, 8)
    for path in pages(players["Ana"]):
        ready(owner_client, path)
    jobs = set(league.jobs.all())
    update_player(players["Ana"], ACTOR, name="=<b>%{x}")
    for path in [*pages(players["Ana"])[1:], f"{HOME}network/?player={players['Ana'].pk}"]:
        response = owner_client.get(path)
        assert "=&lt;b&gt;%{x}" in response.text
        assert "<b>" not in response.text
    assert "'=<b>%{x}" in [row["name"] for row in rows_of(owner_client.get(HOME + "players/?csv=players"))]
    assert set(league.jobs.all()) == jobs


def test_every_player_is_sorted_by_any_column_across_pages(owner_client, mode, monkeypatch):
    monkeypatch.setattr("matchmaking.fairness.tasks.MOST_ROWS", 3)
    monkeypatch.setattr("evenside.web.fairness.players.ROWS_A_PAGE", 5)
    add_history(mode, 30, names=["bo", "Ana", "Émile", "Cy", "Zed", "di", "Gus", "Fay"])
    ready(owner_client, HOME + "players/")
    counted = rows_of(owner_client.get(HOME + "players/?csv=players"))

    def names(sort):
        pages = (owner_client.get(HOME + "players/", {"sort": sort, "page": page}) for page in (1, 2))
        return [row["name"] for page in pages for row in page.context["rows"]]

    figures = {
        "games": lambda row: int(row["games"]),
        "weaker_share": lambda row: int(row["weaker_side"]) / int(row["games"]),
        "wins": lambda row: int(row["wins"]),
        "expected_wins": lambda row: float(row["expected_wins"]),
    }
    for key, figure in figures.items():
        for sign in ("", "-"):
            assert names(sign + key) == [
                row["name"] for row in sorted(counted, key=figure, reverse=bool(sign))
            ]
    assert names("name") == ["Ana", "bo", "Cy", "di", "Émile", "Fay", "Gus", "Zed"] == names("-name")[::-1]
    # Private flags are no column, so no order gives them away.
    assert names("flags") == names("--games") == [row["name"] for row in counted]


def test_a_small_phone_shows_the_games_of_each_player_and_sorts_them(mode, owner_page, live_server):
    add_history(mode, 24)
    page = owner_page
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(live_server.url + HOME + "players/")
    heading = page.get_by_role("columnheader", name="Games")
    for direction in ("descending", "ascending"):
        heading.get_by_role("link").click()
        expect(heading).to_have_attribute("aria-sort", direction)
        expect(heading).to_be_in_viewport(ratio=1)
        page.wait_for_load_state()
        games = list(map(int, page.locator(".sortable td:nth-child(2)").all_inner_texts()))
        assert sum(games) == 4 * 24
        assert games == sorted(games, reverse=direction == "descending")
    assert fits_the_screen(page)


def test_only_organizers_see_who_is_never_teamed(owner_client, league, mode):
    keep_apart(mode)
    member, ana = Client(), league.players.get(name="Ana")
    member.force_login(add_member(league, "pat", Role.PLAYER))
    for path in (HOME + "players/", f"{HOME}players/{ana.pk}/", HOME + "?csv=players"):
        assert "0 of the 80 games" in ready(owner_client, path).text
        assert not re.search("0 of (the )?80|Hardly ever|>pattern<", member.get(path).text)
    assert "no sign that any one player" in member.get(HOME).text


def test_only_organizers_see_the_sides_in_a_players_circle(owner_client, league, mode):
    keep_apart(mode)
    member, circle = Client(), f"{HOME}network/?player={league.players.get(name='Ana').pk}"
    member.force_login(add_member(league, "pat", Role.PLAYER))
    assert ready(owner_client, circle).context["picture"].lines[0][:2] == ("Bo", ["0", "80"])
    seen = member.get(circle)
    assert seen.context["picture"].lines[0][:2] == ("Bo", ["80"])
    assert not re.search("(Games|Mostly) (together|against)", seen.text)
    assert list(rows_of(member.get(circle + "&csv=links"))[0]) == ["first", "second", "games", "strong"]


def test_groups_that_never_meet_are_named(owner_client, mode):
    play(mode, "Ana", "Bo")
    play(mode, "Cy", "Di")
    settle()
    text = ready(owner_client, HOME + "network/").text
    assert "2 groups that never meet" in text
    assert "among them Cy, Di" in text


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("?since=yesterday", "Enter a valid date"),
        ("?since=2025-02-02&until=2025-02-01", "first day is after the last"),
        ("network/?season=999999", "Select a valid choice"),
        ("simulator/?players=3", "need at least 10 players"),
        ("simulator/?spread=nan", "Enter a number"),
        ("simulator/?system=%00", "Select a valid choice"),
    ],
)
def test_bad_filters_are_explained_and_start_nothing(owner_client, league, path, words):
    assert words in owner_client.get(HOME + path).text
    assert not league.jobs.exists()


def test_a_visitor_sees_a_public_league_but_cannot_order_work_at_will(client, league):
    assert client.get(HOME).status_code == 302
    League.objects.update(is_public=True)
    assert "members can choose new dates" in client.get(HOME + "?since=2020-01-01").text
    assert "members can try other settings" in client.get(HOME + SMALL_SEASON).text
    assert not league.jobs.exists()
    assert "Working it out" in client.get(HOME).text


def test_another_leagues_player_is_not_found(owner_client):
    stranger = create_player(create_league(ACTOR, "Other"), ACTOR, "Zed")
    assert owner_client.get(f"{HOME}players/{stranger.pk}/").status_code == 404


def test_an_unticked_box_is_off_and_seasons_are_set_side_by_side(owner_client):
    ready(owner_client, HOME + SMALL_SEASON)
    text = ready(owner_client, HOME + SMALL_SEASON + "&sent=1&matcher=random").text
    assert "surely even split, rated by Elo</a> <small>2v2, 8 players, 30 games</small>" in text
    assert "Random teams, rated by Elo</a> <small>2v2, 8 players, 30 games, scores off</small>" in text


def test_queries_do_not_grow_with_the_history(owner_client, mode, players):
    def count(path):
        ready(owner_client, path)
        with CaptureQueriesContext(connection) as queries:
            owner_client.get(path)
        return len(queries)

    add_history(mode, 8)
    few = list(map(count, pages(players["Ana"])))
    add_history(mode, 40, seed=1, names=["Ana", *(f"P{n}" for n in range(20))])
    assert list(map(count, pages(players["Ana"]))) == few


def test_from_the_verdict_to_the_chat_a_game_and_a_players_circle(mode, owner_page, live_server):
    add_history(mode, 24)
    page = owner_page

    def select_a_point():
        point = page.locator(".chart-plot circle").first
        point.scroll_into_view_if_needed()
        box = point.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)

    page.goto(live_server.url + HOME)
    page.get_by_role("button", name="Copy for the chat").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert re.match(
        rf"Crew: .*\nThe stronger side's real chance.*On paper, \d+ of the 24 games.*{HOME}$", copied, re.S
    )
    expect(page.locator(".chart-plot").first).to_be_visible()
    assert fits_the_screen(page)

    play(mode, "Ana", "Bo")
    expect(page.locator(".verdict")).to_contain_text("of the 25 games")
    select_a_point()
    expect(page).to_have_url(re.compile(r"/games/\d+/$"))

    page.goto(live_server.url + HOME)
    page.get_by_text("Deeper").click()
    page.get_by_role("link", name="Network").click()
    select_a_point()
    expect(page.get_by_role("heading", name=re.compile("'s circle"))).to_be_visible()
    assert fits_the_screen(page)


def test_a_player_who_often_had_the_weaker_side_is_told_why_that_is_no_flag(owner_client, mode, players):
    """Nobody in the league is near Ana, so no split could give her an even game."""
    update_player(players["Ana"], ACTOR, first_guess=-3)
    for one, two, three in list(permutations(["Bo", "Cy", "Di", "Eli"], 3)):
        play(mode, f"{one} {two}", f"Ana {three}")
    settle()
    text = " ".join(ready(owner_client, f"{HOME}players/{players['Ana'].pk}/").text.split())
    assert "Ana had the weaker side on paper in 24 of 24 games, and the stronger in 0." in text
    assert "no other split of the same players was much closer" in text
    assert "no sign" not in text
