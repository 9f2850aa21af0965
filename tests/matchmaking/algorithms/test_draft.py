import pytest

from league.errors import Conflict, Refusal
from matchmaking.algorithms.draft import finish, outlook, pick, start_draft
from matchmaking.algorithms.wishes import Pin, Together, WishConflict
from tests.matchmaking.algorithms.lobbies import gap, lawful_splits, lobby, normal_ratings

RANKED = [40, 35, 31, 28, 24, 23, 18, 11]


@pytest.mark.parametrize(
    ("sizes", "snake", "order"),
    [
        ((4, 4), False, [0, 1, 0, 1, 0, 1]),
        ((4, 4), True, [0, 1, 1, 0, 0, 1]),
        ((3, 3, 2), True, [0, 1, 2, 1, 0]),
    ],
)
def test_picking_order_and_live_odds(sizes, snake, order):
    request = lobby(RANKED, sizes)
    draft, turns = start_draft(request, snake=snake), []
    expected = outlook(request, draft).chances
    while (view := outlook(request, draft)).turn is not None:
        turns.append(view.turn)
        draft = pick(request, draft, view.available[0])
    assert turns == order
    assert expected == pytest.approx(request.win_chances(draft.teams))
    with pytest.raises(Conflict, match="full"):
        pick(request, draft, 0)


def test_the_weaker_captain_picks_first():
    assert start_draft(lobby(RANKED)).teams == ((1,), (0,))


def test_random_captains_follow_the_seed():
    drawn = [start_draft(lobby(RANKED, seed=seed), "random").teams for seed in (0, 0, 1, 2, 3)]
    assert drawn[0] == drawn[1]
    assert len(set(drawn)) > 2


def test_captains_and_picks_respect_the_musts():
    request = lobby(RANKED, wishes=[Together((0, 1), must=True), Pin(0, 0, must=True)])
    draft = start_draft(request)
    assert draft.teams == ((0,), (2,))
    with pytest.raises(WishConflict, match="on the team that picked them"):
        pick(request, pick(request, draft, 7), 1)


def test_suggestions_and_finishing_reach_the_fairest_teams_left():
    request = lobby(normal_ratings(10))
    draft = pick(request, start_draft(request, [3, 4]), 5)
    left = [teams for teams in lawful_splits(request) if {3, 5} <= set(teams[0]) and 4 in teams[1]]
    best = min(gap(request, teams) for teams in left)
    finished = finish(request, draft)
    assert (finished.teams[0][:2], finished.teams[1][0], finished.explanation.kept) == ((3, 5), 4, ())
    assert gap(request, finished.teams) == pytest.approx(best)
    while (suggestion := outlook(request, draft).suggestion) is not None:
        draft = pick(request, draft, suggestion)
    assert gap(request, draft.teams) == pytest.approx(best)


@pytest.mark.parametrize(
    ("captains", "player", "code"),
    [
        ([0, 1, 2], 3, "bad_captains"),
        ("tallest", 3, "bad_captains"),
        ([0, 0], 3, "duplicate_player"),
        ([0, 9], 3, "not_playing"),
        ([0, 1], 9, "not_playing"),
        ([0, 1], 1, "already_picked"),
    ],
)
def test_bad_input_is_refused(captains, player, code):
    request = lobby(RANKED)
    with pytest.raises(Refusal) as refused:
        pick(request, start_draft(request, captains), player)
    assert refused.value.code == code
