"""A round seated by an order of merit: a Mexicano, or up and down the courts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from matchmaking.algorithms.rotation.benches import next_bench
from matchmaking.algorithms.rotation.costs import Costs
from matchmaking.algorithms.rotation.one_game import among_partners, best_game, odds_costs
from matchmaking.algorithms.rotation.request import CourtRound, RotationRequest, check_rounds, courts_filled
from matchmaking.algorithms.rotation.search import improve
from matchmaking.algorithms.rotation.tonight import Tonight, read_tonight
from matchmaking.algorithms.wishes import Spread

# For leaving one's court, and for the square of the distance. Both lie far below a wish.
MOVED, DISTANCE = 1e4, 100.0
MOST_STEPS, MOST_SWAPS = 300, 16_000_000


def seat_in_order(request: RotationRequest, order: Sequence[int]) -> CourtRound:
    """`order` has the best first. Whoever it leaves out comes last, and whoever is not here is skipped."""
    check_rounds(request)
    bench, courts = next_bench(request), courts_filled(request)
    ranked = dict.fromkeys([*order, *request.ratings])
    playing = [player for player in ranked if player in request.ratings and player not in bench]
    tonight = read_tonight(request, playing)
    judge = partial(_judge, tonight, _latest_partners(request, tonight))

    def split(seats: np.ndarray) -> np.ndarray:
        return np.array([best_game(court, request.team_size, judge) for court in seats.reshape(courts, -1)])

    seats = split(np.arange(len(playing)))
    # Spreading newcomers over every court would undo the order.
    moving = [wish for wish in request.wishes if not isinstance(wish, Spread)]
    blank = read_tonight(replace(request, ratings=dict.fromkeys(playing, 0), past=(), wishes=moving), playing)
    if courts > 1 and blank.wishes.of_teams(seats.reshape(-1, request.team_size)).any():
        seats = split(_moved_for_wishes(blank, seats, request.seed))
    return CourtRound(tuple(tonight.game(court) for court in seats), tuple(sorted(bench)))


def _judge(tonight: Tonight, latest: np.ndarray, games: np.ndarray) -> list[np.ndarray]:
    return [
        tonight.wishes.of_teams(games).sum(1),
        among_partners(latest, games),
        among_partners(tonight.partners, games),
        odds_costs(tonight, games),
    ]


def _latest_partners(request: RotationRequest, tonight: Tonight) -> np.ndarray:
    """For each two players, for how many of them the other was a partner in their latest game."""
    teams = {player: team for game in request.past for team in game for player in team}
    latest = np.zeros_like(tonight.partners)
    for player, at in tonight.index.items():
        latest[at, [tonight.index[mate] for mate in teams.get(player, ()) if mate in tonight.index]] = 1
    return (latest + latest.T) * ~tonight.wishes.fixed


def _moved_for_wishes(tonight: Tonight, seats: np.ndarray, seed: int) -> np.ndarray:
    courts, width = seats.shape
    distances = np.abs(np.arange(seats.size)[:, None] // width - np.arange(courts))
    # Of two who could go, the one who ranks nearer to the other court does.
    nearness = np.abs(np.arange(seats.size)[:, None] + 0.5 - (np.arange(courts) + 0.5) * width)
    places = (distances > 0) * (MOVED + DISTANCE * distances**2 / courts + nearness)
    costs, steps = Costs(tonight, courts, 1, places), min(MOST_STEPS, MOST_SWAPS // seats.size**2)
    return improve(costs, seats.reshape(1, -1), steps, np.random.default_rng(abs(seed)))[1]
