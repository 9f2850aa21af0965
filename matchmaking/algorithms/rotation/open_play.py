"""One game for a court that has come free, among those who are waiting."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from matchmaking.algorithms.rotation.one_game import among_opponents, among_partners, best_game, odds_costs
from matchmaking.algorithms.rotation.request import Game, RotationRequest, check_limits
from matchmaking.algorithms.rotation.tonight import Tonight, meeting_costs, read_tonight
from matchmaking.algorithms.rotation.wish_costs import MUST, PREFERENCE, followed
from matchmaking.algorithms.wishes import Roles, Spread, parties

# How many beyond the first gameful in the line are considered.
REACH = 8
# In second meetings of opponents: a repeated partner, two from one game who go on together again, each game
# that a player has had, and each game that a player has waited.
PARTNER, COMPANY, PLAYED, WAITED = 30.0, 3.0, 12.0, 4.0


def next_game(request: RotationRequest, waited: Mapping[int, int]) -> Game | None:
    """`request.ratings` holds those who are free, in the order in which they came free.

    When exactly one gameful waits, taking turns strictly keeps every foursome together all night. So up
    to half of a game that would be replayed may be given to players who have just come off.
    """
    check_limits(request)
    seats = 2 * request.team_size
    free = [player for player in request.ratings if player not in request.resting]
    if len(free) < seats:
        return None
    waits = _line(request, {player: waited.get(player, 0) for player in free})
    # Only this game is known, so a group is spread over its two teams and not over the whole night's.
    others = [wish for wish in request.wishes if not isinstance(wish, Spread)]
    tonight = read_tonight(replace(request, wishes=others), _considered(request, list(waits)))
    wait = np.array([waits[player] for player in tonight.players])
    # First come, first served would have had them on a court by now.
    overdue = np.maximum(wait - (len(free) - 1) // seats, 0)
    played = np.array([request.turns.played.get(player, 0) for player in tonight.players])
    turn = PLAYED * played - WAITED * wait
    together = _last_together(request, tonight)
    replay = (wait > 0).sum() == seats and together[np.ix_(wait > 0, wait > 0)].all()
    may_cut_in = request.team_size if replay else 0
    company = COMPANY * (together & ~tonight.wishes.fixed)
    as_partners = PARTNER * tonight.partners + company
    meeting = meeting_costs(tonight.opponents.max(), tonight.opponents.mean())
    as_opponents = meeting[tonight.opponents] + company

    def judge(games: np.ndarray) -> list[np.ndarray]:
        wishes = tonight.wishes.of_teams(games).sum(1) + _spread_costs(request, tonight, games)
        mixing = among_partners(as_partners, games) + among_opponents(as_opponents, games)
        return [
            # A broken must costs at least half of `MUST`, and all the preferences less than a quarter.
            wishes // (MUST / 4),
            np.maximum((wait[games] == 0).sum((1, 2)), may_cut_in),
            wishes,
            -overdue[games].sum((1, 2)),
            mixing + odds_costs(tonight, games) + turn[games].sum((1, 2)),
        ]

    return tonight.game(best_game(range(len(wait)), request.team_size, judge))


def _line(request: RotationRequest, waited: Mapping[int, int]) -> dict[int, int]:
    """How long each has waited, longest first. A party stands where its first member does."""
    seats = 2 * request.team_size
    # Far longer than a game takes, so the missing partner must be resting.
    patience = 3 * request.courts + len(waited) // seats + 2
    party_of = {
        player: party if len(party) <= request.team_size else [player]
        for party in parties({*request.names, *waited}, request.wishes)
        for player in party
    }
    line: dict[int, int] = {}
    expecting = []
    for player in sorted(waited, key=lambda player: -waited[player]):
        members = [member for member in party_of[player] if member in waited]
        if player in line:
            continue
        if len(members) < len(party_of[player]) and waited[player] <= patience:
            expecting.append(player)
        else:
            line |= dict.fromkeys([player, *members], waited[player])
    needed = [player for player in expecting if player not in line][: max(seats - len(line), 0)]
    return line | {player: waited[player] for player in needed}


def _considered(request: RotationRequest, line: list[int]) -> list[int]:
    """The front of the line, the first few who can play each role, and the parties of all these."""
    chosen = set(line[: 2 * request.team_size + REACH])
    for wish in followed(request.wishes):
        if isinstance(wish, Roles):
            for role, quota in wish.quotas.items():
                willing = [p for p in line if role in wish.choices.get(p, ()) or p in wish.flexible]
                chosen.update(willing[: 2 * min(quota, request.team_size) + 1])
    for party in parties(line, request.wishes):
        if len(party) <= request.team_size and chosen.intersection(party):
            chosen.update(party)
    return [player for player in line if player in chosen]


def _spread_costs(request: RotationRequest, tonight: Tonight, games: np.ndarray) -> np.ndarray:
    costs = np.zeros(len(games))
    for wish in request.wishes:
        if isinstance(wish, Spread):
            counts = np.isin(tonight.players, wish.players)[games].sum(2)
            costs += np.abs(counts[:, 0] - counts[:, 1]) // 2 * (MUST if wish.must else PREFERENCE)
    return costs


def _last_together(request: RotationRequest, tonight: Tonight) -> np.ndarray:
    """Whether two players' latest game was the same one."""
    latest = {player: at for at, game in enumerate(request.past) for team in game for player in team}
    games = np.array([latest.get(player, -1 - at) for at, player in enumerate(tonight.players)])
    return games[:, None] == games
