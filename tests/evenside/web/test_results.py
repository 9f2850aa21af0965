"""Giving a result on a page, and how it is shown."""

import pytest
from playwright.sync_api import expect

from league.models import Event, Game, League, Mode
from league.queries.games import result_of
from league.services.leagues import create_mode, update_mode
from league.services.players import create_player
from matchmaking.lobbies import changing, own_games
from matchmaking.lobbies.results import record_result
from matchmaking.models import Lobby, Report
from tests.support.browser import Taps, fits_the_screen
from tests.support.fixtures import client_of
from tests.support.leagues import ACTOR, add_history, play, result, settle
from tests.support.lobbies import lobby_of

HOME = "/leagues/crew/"
SETS = [[6, 3, 10], [4, 6, 7]]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def stats(stat="goals"):
    teams = result_of(Game.objects.confirmed().get()).teams
    lines = (pair for team in teams for pair in zip(team.players, team.stats, strict=False))
    return {name: line[stat] for name, line in lines if stat in line}


def places():
    return [(" ".join(team.players), team.rank, team.score) for team in result_of(Game.objects.get()).teams]


def rows(*entries, **more):
    """Each is names, a place and a score."""
    typed = {"submission": "once", "rated": "on"}
    for index, (names, rank, score) in enumerate(entries):
        typed |= {f"player-{index}": names.split(), f"rank-{index}": rank, f"score-{index}": score}
    return typed | more


@pytest.fixture
def lobby(mode, players):
    update_mode(mode, ACTOR, stat_names=["goals", "assists"])
    ids = [player.pk for player in players.values()]
    return lobby_of(mode, ACTOR, [ids[:3], ids[3:6]])


@pytest.fixture
def titles(league, mode, players):
    League.objects.update(has_titles=True)
    update_mode(mode, ACTOR, scoring=Mode.Scoring.PLACES)
    return create_mode(league, ACTOR, "Ticket to Ride", scoring=Mode.Scoring.PLACES)


def test_five_scorers_and_the_score_take_six_taps_and_outlive_what_happens_meanwhile(
    phone_of, owner, mode, players
):
    update_mode(mode, ACTOR, stat_names=["goals", "assists"])
    players |= {name: create_player(mode.league, ACTOR, name) for name in ("Ivo", "Jo", "Kit")}
    ids = [player.pk for player in players.values()]
    lobby = lobby_of(mode, ACTOR, [ids[:5], ids[5:10]])
    page, taps = phone_of(owner, f"lobbies/{lobby.pk}/"), Taps()
    assert page.locator(f"#result-{lobby.pk}").bounding_box()["height"] < 650
    for name in ("Ana", "Bo", "Fay"):
        taps.on(button(page, f"One more for {name}"))
    page.reload()
    button(page, "One more for Jo").click()
    changing.substitute(lobby, ACTOR, players["Jo"], players["Kit"])
    expect(page.locator("#toast")).to_contain_text("Jo: goals 1")
    for name in ("Kit", "Cy"):
        taps.on(button(page, f"One more for {name}"))
    taps.on(button(page, "Save 3–2"))
    expect(page.locator("h1")).to_have_text("Blue won 3–2")
    assert taps.count == 6
    goals = dict.fromkeys(players.keys() - {"Jo"}, 0) | dict.fromkeys(["Ana", "Bo", "Cy", "Fay", "Kit"], 1)
    assert (stats(), stats("assists")) == (goals, {})

    assert page.evaluate("scrollY") == 0

    page.get_by_role("button", name="Undo the result").click()
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Orange won").click()
    page.get_by_text("Change the stats").click()
    button(page, "One fewer for Ana").click()
    with page.expect_response("**/result/"):
        button(page, "Save stats").click()
    assert stats() == goals | {"Ana": 0}


def test_the_score_follows_the_goals_after_a_failed_save_and_one_that_they_exceed_is_questioned(
    phone_of, owner, lobby
):
    page, asked = phone_of(owner, f"lobbies/{lobby.pk}/"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.route("**/result/", lambda route: route.abort(), times=1)
    for name in ("One more for Ana", "One more for Di", "Save 1–1"):
        button(page, name).click()
    expect(page.locator("#toast")).to_contain_text("may not have got through")
    button(page, "One more for Di").click()
    button(page, "Draw").click()
    page.get_by_label("Orange score").fill("1")
    button(page, "Save 1–1").click()
    assert asked == [
        "The goals that are counted come to 1–2, but you tapped “Draw”. Save it all the same?",
        "The goals that are counted come to 1–2, but the score is 1–1. Save it all the same?",
    ]
    # With an own goal.
    page.get_by_label("Orange score").fill("3")
    button(page, "Save 1–3").click()
    expect(page.locator("h1")).to_have_text("Orange won 3–1")

    page.get_by_text("Change the stats").click()
    for name in ("One more for Bo", "Save stats"):
        button(page, name).click()
    assert "come to 2–2, but the score is 1–3" in asked[2]
    page.get_by_role("link", name="Edit the result").click()
    for name in ("One more for Bo", "Save"):
        button(page, name).click()
    assert asked[3] == asked[2]
    assert stats()["Bo"] == 0


def test_a_side_that_gives_up_while_ahead_is_told_what_to_do_and_a_set_without_points_is_none(
    owner_client, lobby
):
    def send(**typed):
        return owner_client.post(f"{HOME}lobbies/{lobby.pk}/result/", typed, follow=True).text

    assert "Empty it, and tap the winner" in send(winner=2, forfeit="on", **{"set-1": 6, "set-2": 4})
    assert "Say who won" in send(**{"set-1": [0, 0], "set-2": [0, 0]})
    send(**{"set-1": [6, 6, 0], "set-2": [4, 0, 0]})
    assert [team.sets for team in result_of(Game.objects.get()).teams] == [(6, 6), (4, 0)]


def test_whoever_records_the_same_game_again_adds_their_scorers(phone_of, league, mode, players):
    update_mode(mode, ACTOR, stat_names=["goals"], team_size=1)
    own_games.report_own_game(mode, ACTOR, players["Bo"], result("Bo", "Ana"))
    client_of(league, players["Ana"])
    page = phone_of(league.players.get(name="Ana").user, "record/")
    page.once("dialog", lambda dialog: dialog.accept())
    for name in ("Bo", "One more for Ana", "They won", "Yes, the same game"):
        button(page, name).click()
    page.wait_for_url(f"**{HOME}")
    page.goto(f"{page.url}games/{Game.objects.get().pk}/")
    button(page, "Share").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"Bo beat Ana\nGoals: Ana 1\n{page.url}"


def test_two_phones_each_count_a_side_and_an_untouched_card_has_no_stats(owner_client, lobby, players):
    def send(client, name=None, **more):
        counted = {f"stat-id:{players[name].pk}-goals": "2"} if name else {}
        blank = {f"stat-id:{players['Bo'].pk}-goals": "", "seen": 1}
        return client.post(f"{HOME}lobbies/{lobby.pk}/result/", blank | counted | more, follow=True).text

    send(owner_client, winner="1")
    assert stats() == {}
    send(owner_client, "Ana", winner="1")
    di = client_of(lobby.league, players["Di"])
    send(di, "Di", winner="1")
    assert stats() == {"Ana": 2, "Bo": 0, "Cy": 0, "Di": 2, "Eli": 0, "Fay": 0}
    assert "Not saved: Orange won. Goals: Eli 2." in send(di, "Eli", winner="2")
    assert "Gus has stats, but is not in these teams" in send(owner_client, "Gus", winner="1")


def test_a_shooter_has_a_short_card_where_untouched_is_unknown(owner_client, mode, lobby, players):
    update_mode(mode, ACTOR, stat_names=["kills", *(f"stat {number}" for number in range(19))])
    page = owner_client.get(f"{HOME}lobbies/{lobby.pk}/").text
    assert page.count("data-stat=") == 6 * 6
    assert 'class="counting" >' in page
    owner_client.post(
        f"{HOME}lobbies/{lobby.pk}/result/", {f"stat-id:{players['Ana'].pk}-kills": 21, "winner": 1}
    )
    assert stats("kills") == {"Ana": 21}


def test_a_player_gives_sets_and_scorers_of_their_own_game(phone_of, league, mode, players):
    update_mode(mode, ACTOR, stat_names=["aces"], scoring=Mode.Scoring.SETS, team_size=1)
    client_of(league, players["Ana"])
    page = phone_of(league.players.get(name="Ana").user, "record/")
    button(page, "Bo").click()
    button(page, "One more for Bo").dblclick()
    for number, pair in enumerate([(6, 4), (3, 6), (6, 7), (6, 0), (10, 7)], 1):
        for side, score in zip(("Us", "Them"), pair, strict=True):
            page.get_by_label(f"{side}, set {number}").fill(str(score))
    assert fits_the_screen(page)
    button(page, "They won").click()
    expect(page.locator("main")).to_contain_text("does not match the result that you tapped")
    button(page, "Send sets").click()
    expect(page.get_by_text("Ana beat Bo (6–4, 3–6, 6–7, 6–0, 10–7)")).to_be_visible()
    record_result(Lobby.objects.get(), ACTOR, ranks=[1, 2])
    assert stats("aces") == {"Ana": 0, "Bo": 2}


def test_editing_keeps_sets_and_unknown_stats_in_any_mode(owner_page, mode):
    game = play(mode, "Ana Bo", "Cy", sets=SETS)
    update_mode(mode, ACTOR, stat_names=["aces"])
    game.participations.filter(player__name="Ana").update(stats={"aces": 3})
    owner_page.goto(f"{owner_page.url}games/{game.pk}/edit/")
    owner_page.get_by_label("Orange, set 3").fill("12")
    button(owner_page, "Save").click()
    expect(owner_page.locator("h1")).to_have_text("Cy won 4–6, 6–3, 12–10")
    assert stats("aces") == {"Ana": 3}

    owner_page.get_by_role("link", name="Edit").click()
    button(owner_page, "Add a team").click()
    expect(owner_page.get_by_label("Green player")).to_be_focused()


def test_a_board_game_for_five_takes_no_reload(phone_of, owner, titles):
    page, loads = phone_of(owner, "games/new/"), []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request.method))
    page.get_by_label("Or a new title").fill("Catan")
    for row, name in enumerate(("Ana", "Bo", "Cy", "Di", "Eli"), 1):
        button(page, name).click()
        page.get_by_label(f"Row {row} score").fill(str(row + 5))
    button(page, "Row 5 partner").click()
    button(page, "Fay").click()
    assert fits_the_screen(page) and loads == []
    button(page, "Record the game").click()
    expect(page.get_by_label("Scoreboard")).to_contain_text("Eli, Fay")
    assert places() == [("Ana", 5, 6), ("Bo", 4, 7), ("Cy", 3, 8), ("Di", 2, 9), ("Eli Fay", 1, 10)]
    assert Game.objects.get().mode.name == "Catan"


@pytest.mark.parametrize("path", ["games/new/", "record/"])
def test_a_title_is_made_only_by_a_valid_game_and_only_once(owner_client, titles, path):
    game = [("Ana", 1, ""), ("Bo", "", ""), ("Cy", "", "")]
    assert "Ana is in two rows" in owner_client.post(HOME + path, rows(*game, game[0], new_title="Azul")).text
    assert "Choose the title" in owner_client.post(HOME + path, rows(*game, title="")).text
    owner_client.post(HOME + path, rows(*game, title="", new_title=" ticket  TO ride"))
    assert (Mode.objects.count(), Game.objects.get().mode) == (2, titles)
    assert places() == [("Ana", 1, None), ("Bo", 2, None), ("Cy", 2, None)]


def test_a_game_that_all_lost_is_reported_confirmed_edited_and_shown(owner_client, league, titles, players):
    ana, bo = (client_of(league, players[name]) for name in ("Ana", "Bo"))
    lost = rows(("Ana", "", "14"), ("Bo", "", ""), ending="lost", title=titles.slug)
    ana.post(HOME + "record/", lost | {"new_title": "Not theirs to add"})
    lobby = Report.objects.get().lobby
    assert "Ana &amp; Bo lost together (14)" in bo.get(HOME).text
    assert "Reported: Everyone lost, 14" in owner_client.get(f"{HOME}lobbies/{lobby.pk}/").text
    bo.post(f"{HOME}lobbies/{lobby.pk}/result/", {"accept": ""})
    game = Game.objects.get()
    assert (places(), game.rated, game.mode) == ([("Ana Bo", 2, 14)], False, titles)
    settle()
    pages = ["", "games/", f"games/{game.pk}/", f"lobbies/{lobby.pk}/", f"players/{players['Ana'].pk}/"]
    for path in [*pages, "activity/", "fairness/", "table/", "record/", f"games/{game.pk}/edit/"]:
        assert owner_client.get(HOME + path, {"mode": titles.slug, "again": lobby.pk}).status_code == 200
    owner_client.post(f"{HOME}games/{game.pk}/edit/", lost)
    assert not Event.objects.filter(action="game.edited").exists()
    assert (
        "Everyone won"
        in owner_client.post(f"{HOME}games/{game.pk}/edit/", lost | {"ending": "won"}, follow=True).text
    )
    assert (
        owner_client.post(f"{HOME}lobbies/{lobby.pk}/again/", {"rematch": ""}, follow=True).status_code == 200
    )


@pytest.mark.parametrize(
    ("scoring", "teams", "words"),
    [
        (
            "score",
            [("Ana", 1, 3), ("Bo", 2, 7)],
            "The places contradict the scores: Orange scored 7 and Blue",
        ),
        ("score", [("Ana", 1, ""), ("", 2, "")], "Orange has no players"),
        ("score", [("Ana", 1, ""), ("Bo", "", "")], "Give a place for every team"),
        ("score", [("Ana", 0, ""), ("Bo Bo", 2, "")], "Bo is twice in Orange"),
        ("places", [("Ana", 1, 3), ("", "", ""), ("Bo", 2, 7)], "the scores: Bo scored 7 and Ana scored 3"),
        ("places", [("Ana", "", 3), ("Bo", "", "")], "give every player a place or a score"),
        ("places", [("Ana", 1, "")], "at least two players"),
    ],
)
def test_a_refusal_uses_the_forms_words(owner_client, mode, players, scoring, teams, words):
    update_mode(mode, ACTOR, scoring=scoring)
    assert words in owner_client.post(HOME + "games/new/", rows(*teams)).text


def test_a_card_refuses_in_its_words_and_takes_a_forfeit(owner_client, lobby):
    def send(**typed):
        return owner_client.post(f"{HOME}lobbies/{lobby.pk}/result/", typed, follow=True).text

    assert "The places contradict the scores: Orange scored 7" in send(rank=[1, 2], score=[3, 7])
    assert "Give both scores of set 2" in send(**{"set-1": [6, 3], "set-2": [4, ""]})
    assert "Orange won by forfeit" in send(winner=2, forfeit="on")
    assert "· forfeit" in owner_client.get(HOME + "games/").text
    assert "Orange won by forfeit" in owner_client.get(f"{HOME}games/{Game.objects.get().pk}/").text


def test_an_upset_is_shared_with_its_scorers(owner_client, mode, players):
    update_mode(mode, ACTOR, stat_names=["goals"])
    add_history(mode, 30)
    lobby = lobby_of(
        mode, ACTOR, [[players[name].pk for name in team] for team in (["Ana", "Bo"], ["Hana", "Gus"])]
    )
    game = record_result(lobby, ACTOR, scores=[2, 0], stats={players["Bo"].pk: {"goals": 2}})
    first, *rest = owner_client.get(f"{HOME}games/{game.pk}/").context["to_share"].splitlines()
    assert first.endswith("(2–0)") and "Ana" in first.partition(" beat ")[0]
    upset = f"An upset: the odds of that were {lobby.chances[0]:.0%}."
    assert rest == ["Goals: Bo 2", upset, f"http://testserver{HOME}games/{game.pk}/"]
