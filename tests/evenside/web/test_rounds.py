import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from league.models import Role
from league.services.players import create_player, update_player
from matchmaking.rounds.publishing import publish_round
from matchmaking.wishes.services import add_wish
from tests.support.browser import fits_the_screen
from tests.support.leagues import ACTOR, NAMES, add_history, add_member, settle
from tests.support.nights import begin
from tests.support.rounds import crowd, draft, lineups

ROUNDS = "/leagues/crew/rounds/"
OPTIONS = {"team_size": 2, "method": "fair"}
LEADING = {"split": "team", "method": "lom", "rating": 1, "games_together": 1, "preference": 2}


def test_a_round_on_a_phone(owner_page, league):
    page, _ = owner_page, crowd(league, 9)
    page.goto(page.url + "rounds/")
    page.get_by_role("link", name="New round").click()
    page.get_by_label("Players a team").fill("2")
    for chip in page.locator(".chip").all():
        chip.click()
    page.get_by_role("button", name="Make round").click()
    expect(page.get_by_role("heading", name="2 lobbies Draft")).to_be_visible()

    page.get_by_role("button", name="Compare methods").click()
    page.get_by_role("button", name="Use Random").click()
    expect(page.get_by_role("button", name="Use Fair")).to_be_visible()
    assert fits_the_screen(page)
    page.locator("#lobby-1").get_by_role("checkbox").first.check()
    page.locator(".bench").get_by_role("checkbox").check()
    page.get_by_role("button", name="Swap").click()
    expect(page.get_by_role("status").filter(has_text="Swapped")).to_be_visible()

    page.get_by_role("button", name="Publish").click()
    page.locator("#lobby-2").get_by_role("button", name="Orange won").click()
    expect(page.get_by_role("heading", name="2 lobbies, 1 to go")).to_be_visible()
    assert [team.rank for team in league.games.get().teams.all()] == [2, 1]
    page.get_by_role("button", name="Copy for chat").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert all(f"P{number:02}" in copied for number in range(9))
    assert "Sitting out: P" in copied


def test_tonights_players_are_ticked(owner_client, mode, players):
    begin(mode, NAMES[:4])
    assert owner_client.get(ROUNDS + "new/").context["ticked"] == {players[name].pk for name in NAMES[:4]}


@pytest.mark.parametrize(
    ("pool", "expected"),
    [
        ({"everyone": "on"}, NAMES),
        ({"guest": ["ana", "Bo", "Cy", "Lee, Jo", "Zed"]}, ["Ana", "Bo", "Cy", "Lee, Jo", "Zed"]),
    ],
)
def test_a_pool_without_ticks(owner_client, league, pool, expected):
    add_history(league, 12)
    create_player(league, ACTOR, "Lee, Jo")
    waiting = owner_client.post(ROUNDS + "new/", OPTIONS | pool, follow=True)
    assert "Dividing the players" in waiting.text
    settle()
    round = league.rounds.get()
    assert sorted(entry.player.name for entry in round.entries.all()) == expected
    polled = owner_client.get(waiting.request["PATH_INFO"], headers={"HX-Request": "true"})
    assert polled["HX-Redirect"] == f"{ROUNDS}{round.pk}/"


@pytest.mark.parametrize(
    ("guests", "message"),
    [
        ([], "Tick the players"),
        (["Ana", "Bo", "Zed"], "A lobby needs 4 players"),
        (["Ana", "Bo", "Cy", "ana"], "Ana cannot be listed twice"),
        (["Ana"] * 1001, "at most 1,000 players"),
    ],
    ids=range(4),
)
def test_a_bad_pool_keeps_what_was_typed(owner_client, league, players, guests, message):
    page = owner_client.post(ROUNDS + "new/", OPTIONS | {"guest": guests})
    assert message in page.text
    assert page.context["guests"] == guests
    assert not league.jobs.exists()


def test_a_failed_job_offers_its_pool_again(owner_client, league, mode, players):
    pool = [players[name].pk for name in NAMES[:4]]
    add_wish(mode, ACTOR, "apart", list(players.values())[:3], must=True)
    address = owner_client.post(ROUNDS + "new/", OPTIONS | {"player": pool}).url
    settle()
    assert "keep Ana, Bo and Cy apart" in owner_client.get(address).text
    assert owner_client.get(ROUNDS + "new/", {"job": league.jobs.get().pk}).context["ticked"] == set(pool)


def test_leaders_by_matrix_or_by_preference(owner_client, league, players):
    ticked = [players[name].pk for name in NAMES[:3]]
    chooser = owner_client.post(ROUNDS + "new/", {"player": ticked, "guest": "Zed", "leaders": ""})
    members = [reference for reference, _ in chooser.context["pool"]]
    form = LEADING | {"member": members, "leader": members[:2]}

    def send(**more):
        page = owner_client.post(ROUNDS + "leaders/", form | more)
        settle()
        return page.text or sorted(map(sorted, lineups(league.rounds.first())[0]))

    def matrix(text):
        return SimpleUploadedFile("ping.csv", text.encode())

    assert "has a gap here" in send(file=matrix(",Cy,Zed\nAna,1\nBo,2,3\n"))
    assert "names no leader" in send(preferences="Cy")
    assert not league.players.filter(name="Zed").exists()
    assert send(file=matrix(",Cy,Zed\nAna,90,10\nBo,20,80\n")) == [["Ana", "Zed"], ["Bo", "Cy"]]
    assert send(preferences="Cy: Ana, Bo\nZed:Bo") == [["Ana", "Cy"], ["Bo", "Zed"]]


def test_a_player_sees_only_a_published_round_and_finds_their_place(owner_client, league, mode):
    players, user, client = crowd(league, 12), add_member(league, "pat", Role.PLAYER), Client()
    update_player(players[11], ACTOR, user=user, name="<b>@Pat</b>")
    client.force_login(user)
    round = draft(mode, players)
    address = f"{ROUNDS}{round.pk}/"
    add_wish(
        mode, ACTOR, "apart", [entry.player for entry in round.entries.filter(lobby=1, team=1)], must=True
    )
    assert "Publish, breaking a must" in owner_client.get(address).text
    assert client.get(address).status_code == 404
    assert address not in client.get(ROUNDS).text
    assert client.post(address + "publish/").status_code == 403

    owner_client.post(address + "publish/", {"accept_breaches": ""})
    page = client.get(address)
    assert [(seat.id, lobby.number) for seat, lobby, _ in page.context["sought"].places] == [
        (players[11].pk, 1)
    ]
    assert not any(text in page.text for text in ("<b>", "keep ")) and page.text.count("Blue won") == 1
    assert "@Pat" not in page.context["chat_text"]
    assert 'in <a href="#lobby-3">' in client.get(address, {"find": "p00"}).text


@pytest.mark.parametrize(
    ("path", "data"),
    [("teams/", {"player": "x"}), ("teams/", {"even": "²"}), ("methods/", {"method": ""})],
)
def test_a_stale_button_is_refused(owner_client, league, mode, path, data):
    round = draft(mode, crowd(league, 4))
    page = owner_client.post(f"{ROUNDS}{round.pk}/{path}", data, follow=True)
    assert [message.level_tag for message in page.context["messages"]] == ["error"]


@pytest.mark.parametrize("published", [False, True])
def test_queries_do_not_grow_with_the_round(owner_client, league, mode, published):
    players, counts = crowd(league, 21), []
    for round in (draft(mode, players[:5]), draft(mode, players)):
        if published:
            publish_round(round, ACTOR)
            for lobby in round.turn.lobbies.order_by("number"):
                owner_client.post(f"/leagues/crew/lobbies/{lobby.pk}/result/", {"winner": "draw"})
            settle()
        with CaptureQueriesContext(connection) as queries:
            assert owner_client.get(f"{ROUNDS}{round.pk}/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_pages_say_that_leaders_teams_ignore_odds_and_wishes(owner_client, league, mode):
    players = crowd(league, 4)
    add_wish(mode, ACTOR, "together", [players[0], players[3]], must=True)
    ids = [player.pk for player in players]
    asking = owner_client.post(ROUNDS + "new/", OPTIONS | {"player": ids, "leaders": ""}, follow=True)
    assert "wishes count only when a game is split" in asking.text
    assert re.search(r'name="even"[^>]* checked', asking.text)
    form = LEADING | {
        "member": [each.reference for each in players],
        "leader": [f"id:{ids[0]}", f"id:{ids[3]}"],
    }
    owner_client.post(ROUNDS + "leaders/", form)
    settle()
    page = owner_client.get(f"{ROUNDS}{league.rounds.get().pk}/").text
    assert "not for even odds or wishes" in page
    assert "keep P00 and P03 together" in page and "Publish, breaking a must" in page
