"""Rotation over courts: the mixer beside the lot, open play beside a plain queue, and speed."""

import argparse
import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from statistics import fmean

import numpy as np

from benchmarks.split import timed
from matchmaking.algorithms.bench import TurnCount, choose_bench
from matchmaking.algorithms.rotation.mixer import plan_rounds
from matchmaking.algorithms.rotation.open_play import next_game
from matchmaking.algorithms.rotation.ordered import seat_in_order
from matchmaking.algorithms.rotation.request import (
    MAX_COURTS,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_TEAM_SIZE,
    CourtRound,
    Game,
    RotationRequest,
)
from matchmaking.algorithms.wishes import Roles, Together

# Players, courts and rounds.
CLUB_NIGHTS = [(14, 3, 7), (18, 4, 8), (24, 6, 10)]
WHOLE_ROTATIONS = [(8, 2, 7), (9, 2, 9), (12, 3, 11), (13, 3, 13), (16, 4, 15)]
NEAR_THE_LIMIT = [
    (5, 1, 5),
    (6, 1, 7),
    (7, 1, 10),
    (10, 2, 11),
    (11, 2, 13),
    (20, 5, 17),
    (32, 8, 28),
    (8, 2, 10),
]
# Players and courts.
OPEN_NIGHTS = [(10, 2), (14, 3), (16, 3), (19, 3), (26, 4)]
GAMES_A_COURT = 10


def club(count: int, courts: int, seed: int, team_size: int = 2) -> RotationRequest:
    ratings = dict(enumerate(np.random.default_rng([count, seed]).normal(1500, 200, count).tolist()))
    names = {player: str(player) for player in ratings}
    return RotationRequest(ratings=ratings, names=names, courts=courts, team_size=team_size, seed=seed)


def after(request: RotationRequest, played: CourtRound) -> RotationRequest:
    turns = request.turns.after(played.bench, request.ratings.keys() - set(played.bench))
    return replace(request, past=[*request.past, *played.games], turns=turns, seed=request.seed + 1)


def by_lot(request: RotationRequest) -> CourtRound:
    size = request.team_size
    sizes = [size] * 2 * min(request.courts, len(request.ratings) // (2 * size))
    bench = choose_bench(list(request.ratings), request.names, sizes, request.turns, seed=request.seed)
    courts = np.random.default_rng(request.seed).permutation(bench.playing).reshape(-1, 2, size).tolist()
    return CourtRound(tuple((tuple(left), tuple(right)) for left, right in courts), bench.sitting)


def in_turn(
    draw: Callable[[RotationRequest], CourtRound], request: RotationRequest, rounds: int
) -> list[CourtRound]:
    played = []
    for _ in range(rounds):
        played.append(draw(request))
        request = after(request, played[-1])
    return played


WAYS: dict[str, Callable[[RotationRequest, int], list[CourtRound]]] = {
    "At once": plan_rounds,
    "Round by round": partial(in_turn, lambda request: plan_rounds(request, 1)[0]),
    "Random": partial(in_turn, by_lot),
}


def measured(games: Sequence[Game], ratings: Mapping[int, float]) -> tuple[int, int, float]:
    """Repeated partners, the most meetings of two opponents, and the favourite's mean chance."""
    partners = Counter(frozenset(pair) for game in games for team in game for pair in combinations(team, 2))
    opponents = Counter(frozenset(pair) for game in games for pair in product(*game))
    means = [[fmean(ratings[player] for player in team) for team in game] for game in games]
    favourite = fmean(1 / (1 + 10 ** (-abs(left - right) / 400)) for left, right in means)
    return partners.total() - len(partners), max(opponents.values()), favourite


def span(values: np.ndarray) -> str:
    return f"{values.min():.0f}" + (f" to {values.max():.0f}" if np.ptp(values) else "")


def mixer_table(nights: Sequence[tuple[int, int, int]], seeds: int) -> Iterator[str]:
    yield (
        "| Players, courts, rounds | Planned | Repeated partners | Most meetings of two opponents "
        "| Mean favourite | On the worst night | Time |\n|---|---|---|---|---|---|---|"
    )
    for (count, courts, rounds), (way, plan) in product(nights, WAYS.items()):
        rows = []
        for seed in range(seeds):
            request = club(count, courts, 100 * seed)
            seconds, played = timed(partial(plan, request, rounds))
            rows.append(
                (*measured([game for each in played for game in each.games], request.ratings), seconds)
            )
        repeats, meetings, favourite, times = np.array(rows).T
        yield (
            f"| {count}, {courts}, {rounds} | {way} | {span(repeats)} | {span(meetings)} "
            f"| {favourite.mean():.1%} | {favourite.max():.1%} | {np.median(times):.1f} s |"
        )


def first_in_line(request: RotationRequest, waited: Mapping[int, int]) -> Game:
    a, b, c, d = np.random.default_rng(len(request.past)).permutation(list(request.ratings)[:4]).tolist()
    return (a, b), (c, d)


def open_night(
    request: RotationRequest, choose: Callable[[RotationRequest, Mapping[int, int]], Game | None]
) -> tuple[list[Game], int]:
    """Games last 8 to 20 minutes. Returns them, and the most that started while one player waited."""
    rng = np.random.default_rng(request.seed)
    waited, played, longest = dict.fromkeys(request.ratings, 0), Counter[int](), 0
    games: list[Game] = []
    courts: list[tuple[float, tuple[int, ...]]] = [(0.0, ())] * request.courts
    while len(games) < GAMES_A_COURT * request.courts:
        now, finished = heapq.heappop(courts)
        waited |= dict.fromkeys(finished, 0)
        free = {player: request.ratings[player] for player in waited}
        game = choose(replace(request, ratings=free, past=games, turns=TurnCount(played=played)), waited)
        assert game
        players = (*game[0], *game[1])
        games.append(game)
        played.update(players)
        longest = max(longest, *waited.values())
        # The opening games start together, so they count as one.
        waited = {player: wait + 1 if now else 1 for player, wait in waited.items() if player not in players}
        heapq.heappush(courts, (now + rng.uniform(8, 20), players))
    return games, longest


def open_table(seeds: int) -> Iterator[str]:
    yield (
        "| Players, courts | Next game | Different foursomes | Repeated partners | Mean favourite "
        "| Most games less fewest | Longest wait, in games started |\n|---|---|---|---|---|---|---|"
    )
    ways = {
        "Open play": next_game,
        "First four": first_in_line,
    }
    for (count, courts), (way, choose) in product(OPEN_NIGHTS, ways.items()):
        rows = []
        for seed in range(seeds):
            request = club(count, courts, seed)
            games, longest = open_night(request, choose)
            repeats, _, favourite = measured(games, request.ratings)
            played = np.bincount(np.ravel(games), minlength=count)
            foursomes = {frozenset(left + right) for left, right in games}
            rows.append((len(foursomes) / len(games), repeats, favourite, np.ptp(played), longest))
        different, repeated, chance, uneven, waits = np.array(rows).T
        yield (
            f"| {count}, {courts} | {way} | {different.mean():.0%} | {span(repeated)} | {chance.mean():.1%} "
            f"| {span(uneven)} | {waits.max():.0f} |"
        )


def with_past(request: RotationRequest, rounds: int) -> RotationRequest:
    for _ in range(rounds):
        request = after(request, by_lot(request))
    return request


def with_wishes(request: RotationRequest) -> RotationRequest:
    """Two roles, and a fifth of the players in fixed pairs."""
    roles = Roles(
        {"Woman": 1, "Man": 1}, {player: [("Woman", "Man")[player % 2]] for player in request.ratings}
    )
    pairs = [Together((player, player + 1)) for player in range(0, len(request.ratings) - 1, 10)]
    return replace(request, wishes=[roles, *pairs])


def speed_table() -> Iterator[str]:
    yield "| Work | No wishes | Roles and fixed pairs |\n|---|---|---|"
    largest = with_past(club(MAX_PLAYERS, MAX_COURTS, 0), 8)
    large_teams = with_past(club(MAX_PLAYERS, MAX_COURTS, 0, MAX_TEAM_SIZE), 8)
    one, most = partial(plan_rounds, rounds=1), partial(plan_rounds, rounds=MAX_ROUNDS)
    in_order, waiting = partial(seat_in_order, order=range(MAX_PLAYERS)), partial(next_game, waited={})
    works: list[tuple[str, Callable[[RotationRequest], object], RotationRequest]] = [
        ("The ninth round for 40 players", one, with_past(club(40, 10, 0), 8)),
        ("The same on 5 courts", one, with_past(club(40, 5, 0), 8)),
        ("The ninth round for 200", one, with_past(club(200, 50, 0), 8)),
        (f"{MAX_ROUNDS} rounds for 22", most, club(22, 5, 0)),
        (f"{MAX_ROUNDS} rounds for {MAX_PLAYERS}", most, largest),
        (f"The same in teams of {MAX_TEAM_SIZE}", most, large_teams),
        (f"A round in order for {MAX_PLAYERS}", in_order, largest),
        (f"The same in teams of {MAX_TEAM_SIZE}", in_order, large_teams),
        (f"A game of open play among {MAX_PLAYERS}", waiting, largest),
    ]
    for title, work, request in works:
        times = [timed(partial(work, each))[0] for each in (request, with_wishes(request))]
        yield f"| {title} | {times[0]:.2f} s | {times[1]:.2f} s |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--only", choices=["nights", "whole", "limit", "open", "speed"])
    options = parser.parse_args()
    tables = {
        "nights": mixer_table(CLUB_NIGHTS, options.seeds),
        "whole": mixer_table(WHOLE_ROTATIONS, options.seeds),
        "limit": mixer_table(NEAR_THE_LIMIT, options.seeds),
        "open": open_table(options.seeds),
        "speed": speed_table(),
    }
    for name, table in tables.items():
        if options.only in (None, name):
            print(*table, "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
