"""Leaving, substituting and undoing during a captains' draft."""

import pytest

from league.actors import Actor
from league.errors import Conflict
from league.models import Role
from matchmaking.lobbies.changing import substitute
from matchmaking.lobbies.drafts import finish_draft, pick, undo_pick
from matchmaking.lobbies.making import suggest_teams
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.queries import reload, seats_by_team, unpicked
from matchmaking.lobbies.reports import report
from matchmaking.lobbies.results import record_result
from matchmaking.nights.queries import ids_here
from matchmaking.nights.teams import play_again, reshuffle
from matchmaking.wishes.services import add_wish
from tests.support.leagues import ACTOR, NAMES
from tests.support.nights import begin, bench_of, come_and_go, draft_next, teams_of, together


@pytest.fixture
def night(mode, players):
    return begin(mode, NAMES[:6])


@pytest.fixture
def lobby(night, players):
    return pick(draft_next(night, ACTOR, [players["Ana"].pk, players["Bo"].pk]), ACTOR, players["Cy"])


def board(lobby):
    reload(lobby)
    return [[seat.player.name for seat in team] for team in seats_by_team(lobby)], {
        seat.player.name for seat in unpicked(lobby)
    }


@pytest.mark.parametrize(
    ("leaver", "teams"),
    [
        ("Di", [["Ana", "Cy"], ["Bo"]]),
        ("Cy", [["Ana"], ["Bo"]]),
        ("Ana", [["Cy"], ["Bo"]]),
        ("Bo", [["Ana", "Cy"], ["Di"]]),
    ],
)
def test_whoever_leaves_is_taken_out_and_is_put_back_if_it_was_a_slip(night, lobby, leaver, teams):
    before = board(lobby)
    come_and_go(night, left=[leaver])
    assert board(lobby) == (teams, set(NAMES[:6]) - {leaver, *teams[0], *teams[1]})
    come_and_go(night, arrived=[leaver])
    assert board(lobby) == before
    come_and_go(night, left=[leaver])
    assert set().union(*teams_of(finish_draft(lobby, ACTOR))) == set(NAMES[:6]) - {leaver}


def test_the_bench_comes_on_for_whoever_leaves(mode, players):
    night = begin(mode, NAMES[:7], sizes=(3,))
    lobby = draft_next(night, ACTOR)
    [resting], leaver = bench_of(lobby), min(board(lobby)[1])
    come_and_go(night, left=[leaver])
    assert resting in board(lobby)[1] and not bench_of(lobby)
    come_and_go(night, arrived=[leaver])
    assert leaver in board(lobby)[1] and bench_of(lobby) == {resting}


def test_a_draft_that_nobody_is_left_for_is_cancelled(night, lobby):
    come_and_go(night, left=NAMES[:5])
    reload(lobby)
    assert lobby.is_cancelled


def test_a_captain_can_be_replaced_and_a_latecomer_added(lobby, players):
    substitute(lobby, ACTOR, players["Bo"], players["Gus"], to_bench=True)
    substitute(lobby, ACTOR, None, players["Hana"])
    assert board(lobby) == ([["Ana", "Cy"], ["Gus"]], {"Di", "Eli", "Fay", "Hana"})
    assert bench_of(lobby) == {"Bo"}
    assert sorted(map(len, teams_of(finish_draft(lobby, ACTOR)))) == [3, 4]


def test_correcting_a_reported_game_sends_nobody_home_from_the_next(night, players):
    earlier = reshuffle(night, ACTOR)
    report(earlier, ACTOR, players["Ana"], ranks=[1, 2])
    later = draft_next(night, ACTOR)
    substitute(earlier, ACTOR, players["Bo"], players["Gus"])
    assert (
        ids_here(night)
        == set(later.seats.values_list("player", flat=True))
        == {players[name].pk for name in NAMES[:6]}
    )


def test_a_captain_takes_back_their_own_pick_even_the_last(lobby, players):
    ana, bo = (Actor(name, Role.PLAYER, players[name]) for name in ("Ana", "Bo"))
    pick(lobby, bo, players["Di"])
    before = board(lobby)
    assert pick(lobby, bo, players["Eli"]).status == "open"
    with pytest.raises(Conflict, match="no pick that you can take back"):
        undo_pick(lobby, ana)
    assert undo_pick(lobby, bo).is_drafting and board(lobby) == before


def test_a_pick_from_an_older_page_is_refused(lobby, players):
    seen = lobby.version
    pick(lobby, ACTOR, players["Di"], seen=seen)
    with pytest.raises(Conflict, match="meanwhile"):
        pick(lobby, ACTOR, players["Eli"], seen=seen)


def test_whoever_has_left_is_seated_by_no_route(night, players):
    first = reshuffle(night, ACTOR)
    come_and_go(night, left=["Ana"])
    record_result(first, ACTOR, ranks=[1, 2])
    assert night.attendances.count() == 6
    later = reshuffle(night, ACTOR)
    for attempt in (lambda: substitute(later, ACTOR, None, players["Ana"]), lambda: play_again(first, ACTOR)):
        with pytest.raises(Conflict, match="Ana, who left"):
            attempt()
    assert not together(later, "Ana")


def test_a_draft_keeps_a_secret_must_unless_a_captain_picks_against_it(mode, lobby, players):
    add_wish(mode, ACTOR, "apart", [players["Bo"], players["Di"]], must=True)
    pick(lobby, Actor("Bo", Role.PLAYER, players["Bo"]), players["Eli"])
    assert lobby.draft.suggestion == players["Fay"]
    pick(lobby, Actor("Bo", Role.PLAYER, players["Bo"]), players["Di"])
    assert together(lobby, "Bo", "Di") and lobby.broken_wishes[0]["kind"] == "apart"


def test_a_players_request_for_a_suggestion_tells_of_no_secret(mode, players):
    four = [players[name] for name in NAMES[:4]]
    player, order = Actor("Ana", Role.PLAYER, four[0]), TeamOrder(four)
    without = suggest_teams(mode, player, order)[1].teams
    add_wish(mode, ACTOR, "apart", four[:3], must=True)
    assert suggest_teams(mode, player, order)[1].teams == without
