"""Maps, the best of several, and a lobby's details."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from evenside.presenters.lobbies import view_lobby
from league.actors import TABLET, Actor
from league.errors import Conflict, NotAllowed, Refusal
from league.services.games import void_game
from matchmaking.algorithms.maps import by_lot
from matchmaking.contests.maps import choose_map, set_map
from matchmaking.lobbies import drafts, reports
from matchmaking.lobbies.details import set_details
from matchmaking.lobbies.results import cancel_lobby, record_result, undo_result
from matchmaking.models import LobbyDetails
from matchmaking.queues.substitutes import call_substitute
from matchmaking.wishes.services import add_wish
from ratings.queries.maps import record_by_map
from ratings.queries.results import results_of
from tests.support.leagues import ACTOR, play
from tests.support.queues import as_self, join, let_pass, line, make_queue, teams_of

POOL = ["Mirage", "Nuke", "Inferno", "Ancient", "Anubis"]


@pytest.fixture
def start(mode, players):
    def begin(**settings):
        queue = make_queue(mode, **{"ready_seconds": 0, "maps": POOL} | settings)
        join(queue, "Ana", "Bo", "Cy", "Di", rejoins=settings.get("best_of", 1) > 1)
        return queue.lobbies.get()

    return begin


def seen(lobby, actor=ACTOR):
    return view_lobby(lobby, actor)


def playing(lobby):
    return lobby.contest.lobbies.unplayed().first()


@pytest.mark.parametrize("size", [2, 3, 7])
def test_the_lot_rests_half_of_the_pool_and_favours_no_map(size):
    pool, rng, played = list(map(str, range(size))), random.Random(size), []
    for _ in range(2100):
        played = by_lot(pool, 1, played[:20], rng) + played
    assert all(len(set(played[at : at + size // 2 + 1])) == size // 2 + 1 for at in range(2000))
    assert all(abs(count * size / 2100 - 1) < 0.1 for count in Counter(played).values())


def test_each_game_keeps_its_map_and_players_have_a_record_on_it(start, mode, players):
    queue = start(maps=["Mirage", "Nuke"]).queue
    for _ in range(3):
        lobby = queue.lobbies.first()
        won = players["Ana"] in teams_of(lobby)[0]
        record_result(lobby, ACTOR, ranks=[1, 2] if won == (lobby.map == "Nuke") else [2, 1])
        join(queue, "Ana", "Bo", "Cy", "Di")
    maps = list(mode.games.values_list("map", flat=True))
    assert all(one != other for one, other in pairwise(maps))
    play(mode, "Ana", "Eli", ranks=[1, 1], map="Nuke")
    record = {
        each.map: (each.won, each.drawn, each.lost)
        for each in record_by_map(results_of(mode, players["Ana"]))
    }
    assert record == {"Nuke": (maps.count("Nuke"), 1, 0), "Mirage": (0, 0, maps.count("Mirage"))}


def test_a_vote_ends_once_it_cannot_change(start, players):
    lobby = start(map_by="vote")
    with pytest.raises(NotAllowed):
        choose_map(lobby, as_self(players["Eli"]), "Nuke")
    with pytest.raises(Refusal, match="Choose one of Mirage"):
        choose_map(lobby, as_self(players["Ana"]), "Train")
    for name, choice in (("Ana", "Mirage"), ("Ana", "nuke"), ("Bo", "Nuke"), ("Bo", "Nuke")):
        assert not choose_map(lobby, as_self(players[name]), choice).map
    assert choose_map(lobby, as_self(players["Cy"]), "Nuke").map == "Nuke"
    with pytest.raises(Conflict, match="The map is Nuke"):
        choose_map(lobby, as_self(players["Di"]), "Mirage")


def test_at_its_deadline_the_votes_so_far_decide_unless_the_site_was_down(start, players):
    lobby = start(map_by="vote")
    choose_map(lobby, as_self(players["Ana"]), "Anubis")
    let_pass(seconds=61, server_was_down=True)
    assert not seen(lobby).lobby.map
    let_pass(seconds=61)
    assert seen(lobby).lobby.map == "Anubis"


def test_captains_ban_in_turn_after_their_draft_and_the_lot_bans_for_one_who_is_away(start):
    lobby = start(map_by="bans", teams_by="draft")
    captains = [seat.player for seat in lobby.seats.filter(pick=0).exclude(team=None)]
    assert not seen(lobby).contest.on_offer
    drafts.finish_draft(lobby, ACTOR)
    first, second = captains if seen(lobby).contest.captain == captains[0] else captains[::-1]
    for _ in ("tap", "tap"):
        choose_map(lobby, as_self(first), "Nuke")
    with pytest.raises(NotAllowed, match=f"{second.name}'s turn"):
        choose_map(lobby, as_self(first), "Mirage")
    let_pass(seconds=61)
    view = seen(lobby).contest
    assert (view.captain, len(view.contest.banned)) == (first, 2)
    with pytest.raises(Conflict, match="banned already"):
        choose_map(lobby, as_self(first), "Nuke")
    one, other, last = view.contest.maps_left
    choose_map(lobby, as_self(first), one)
    assert choose_map(lobby, as_self(second), other).map == last


def test_a_result_before_the_choice_has_no_map_and_an_organizer_may_name_one(start):
    lobby = start(map_by="bans", best_of=3)
    assert record_result(lobby, ACTOR, ranks=[1, 2]).map == ""
    second = set_map(playing(lobby), ACTOR, "nuke")
    assert (second.map, second.contest.maps[0], len(set(second.contest.maps))) == ("Nuke", "Nuke", 3)
    assert not seen(second).contest.on_offer


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"maps": ["Nuke", " nuke"]}, "maps"),
        ({"maps": list(map(str, range(21)))}, "maps"),
        ({"maps": ["x" * 81]}, "maps"),
        ({"maps": ["Nuke"], "best_of": 3}, "maps"),
        ({"best_of": 3, "team_count": 3}, "best_of"),
    ],
)
def test_settings_that_cannot_work_are_refused(mode, settings, field):
    with pytest.raises(Refusal) as refusal:
        make_queue(mode, **settings)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("results", "standing"),
    [
        ([[1, 2], [1, 2]], "Best of 3: Blue won it 2–0."),
        ([[1, 2], [2, 1], [2, 1]], "Best of 3: Orange won it 2–1."),
        ([[1, 2], [1, 1], [2, 1]], "Best of 3: it ended level at 1–1."),
    ],
)
def test_the_same_teams_play_each_map_until_it_is_decided(start, mode, results, standing):
    first = start(best_of=3, locks_lobbies=True)
    password = first.details.password
    for ranks in results:
        lobby = playing(first)
        assert (line(first.queue), lobby.details.password) == ([], password)
        assert list(map(set, teams_of(lobby))) == list(map(set, teams_of(first)))
        record_result(lobby, ACTOR, ranks=ranks)
    assert (playing(first), seen(first).contest.standing) == (None, standing)
    assert [game.map for game in mode.games.reverse()] == first.contest.maps[: len(results)]
    assert len(line(first.queue)) == 4 and not LobbyDetails.objects.exists()
    assert mode.league.events.filter(action="lobby.best_of_ended").count() == 1


def test_the_next_game_opens_at_the_report_and_follows_its_corrections(start, players):
    first, ana = start(best_of=3), players["Ana"]
    reports.report(first, ACTOR, ana, ranks=[1, 2])
    second = playing(first)
    assert seen(second).too_soon_until and seen(second).contest.standing == "Best of 3: Blue leads 1–0."
    reports.report(second, ACTOR, ana, ranks=[1, 2])
    assert playing(first) is None
    reports.report(second, ACTOR, ana, ranks=[2, 1])
    third = playing(first)
    assert (third.map, line(first.queue)) == (first.contest.maps[2], [])
    record_result(first, ACTOR, ranks=[2, 1])
    assert (playing(first), seen(third).contest.standing) == (None, "Best of 3: Orange won it 2–0.")


def test_an_undone_result_takes_the_next_game_back_and_a_cancelled_game_ends_it(start):
    first = start(best_of=3)
    record_result(first, ACTOR, ranks=[1, 2])
    undo_result(first, ACTOR)
    assert playing(first) == first and line(first.queue) == []
    game = record_result(first, ACTOR, ranks=[2, 1])
    assert playing(first).map == first.contest.maps[1]
    cancel_lobby(playing(first), ACTOR)
    void_game(game, ACTOR)
    assert playing(first) is None and len(line(first.queue)) == 4


def test_details_are_for_its_players_and_the_organizers(start, players, mode):
    lobby = start(locks_lobbies=True, server="10.0.0.9:27015")
    ana, eli = as_self(players["Ana"]), as_self(players["Eli"])
    assert [bool(seen(lobby, each).details) for each in (ACTOR, ana, eli, TABLET, Actor(""))] == [
        True
    ] * 2 + [False] * 3
    assert len(seen(lobby, ana).details.password) == 6
    with pytest.raises(NotAllowed):
        set_details(lobby, eli, password="mine")
    assert set_details(lobby, ana, password="hunter2").facts[1:] == [
        ("password", "hunter2"),
        ("server", "10.0.0.9:27015"),
    ]
    log = str(list(mode.league.events.values()))
    assert "hunter2" not in log and "27015" not in log


def test_a_series_that_a_wrong_report_ended_goes_on_with_its_substitute_roles_and_rejoining(
    start, mode, players
):
    add_wish(mode, ACTOR, "roles", quotas={"Tank": 1, "Heal": 1}, must=True, anyone_fills=True)
    first, ana = start(best_of=3), players["Ana"]
    record_result(first, ACTOR, ranks=[1, 2])
    second = playing(first)
    reports.report(second, ACTOR, ana, ranks=[2, 1])
    join(first.queue, "Eli")
    cast = {seat.player.name: seat.role for seat in playing(first).seats.all()}
    cast["Eli"] = cast.pop("Di")
    call_substitute(taken_back := playing(first), ACTOR, players["Di"])
    reports.report(second, ACTOR, ana, ranks=[1, 2])
    assert seen(taken_back).lobby.why_cancelled == "An earlier game's result has changed"
    assert sorted(line(first.queue)) == ["Ana", "Bo", "Cy"]
    reports.report(second, ACTOR, ana, ranks=[2, 1])
    assert {seat.player.name: seat.role for seat in playing(first).seats.all()} == cast and all(cast.values())
    record_result(playing(first), ACTOR, ranks=[1, 2])
    assert sorted(line(first.queue)) == ["Ana", "Bo", "Cy"]
    ends = mode.league.events.filter(action="lobby.best_of_ended")
    assert not ends.exists()
    reports.resolve(second, ACTOR)
    assert ends.get().after == {"scores": [2, 1]}


def test_a_series_that_cannot_go_on_says_so(start):
    first = start(best_of=3)
    record_result(first, ACTOR, ranks=[1, 2])
    assert seen(first).contest.standing == "Best of 3: Blue leads 1–0."
    cancel_lobby(playing(first), ACTOR)
    assert "No further game follows" in seen(first).contest.standing
