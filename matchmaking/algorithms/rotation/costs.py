"""What some rounds cost, and how every swap within a round would change that.

Rounds are rows of seats: the teams in order, two to a court, and then the bench.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from matchmaking.algorithms.rotation.tonight import Tonight, meeting_costs, odds_cost


class Cost(NamedTuple):
    """Compared in this order."""

    wishes: float
    # Of partners, or of opponents in singles. A pair's second repeat counts 2, its third 3, and so on.
    # Those that the number of pairs forces are left out.
    repeats: float
    opponents_and_odds: float


class Tally(NamedTuple):
    cost: Cost
    partners: np.ndarray
    opponents: np.ndarray
    gaps: np.ndarray


class Costs:
    def __init__(self, tonight: Tonight, courts: int, rounds: int, places: np.ndarray | None = None) -> None:
        """`places` is a further cost for each player on each court, which counts with the wishes."""
        self.tonight, self.courts, self.places = tonight, courts, places
        size, count = tonight.team_size, len(tonight.players)
        self.size, self.count, self.seated = size, count, 2 * size * courts
        self.bound = tonight.wishes.bind
        # The bench is one more team, which has no members and faces nobody.
        self.team = np.minimum(np.arange(count) // size, 2 * courts)
        self.playing = self.team < 2 * courts
        self.members = np.eye(2 * courts + 1)[self.team] * self.playing[:, None]
        self.facing = np.eye(2 * courts + 2)[self.team ^ 1, :-1]
        self.side = self.playing * (1 - 2.0 * (self.team % 2))
        self.mates = (self.team[:, None] == self.team) & self.playing & ~np.eye(count, dtype=bool)
        self.rivals = (self.team[:, None] ^ 1) == self.team
        self.mate_seats, self.rival_seats = np.nonzero(self.mates), np.nonzero(self.rivals)
        self.loose = ~tonight.wishes.fixed
        meetings = tonight.opponents.sum() + rounds * self.rivals.sum()
        most = tonight.opponents.max() + rounds
        # In singles, opponents count as repeats instead.
        self.meeting = meeting_costs(most, meetings / (count * (count - 1))) * (size > 1)
        self.meetings = np.cumsum(self.meeting) - self.meeting
        self.before = self._repetition(tonight.partners, tonight.opponents)
        if not self.bound:
            counts, related = (tonight.partners, self.mates) if size > 1 else (tonight.opponents, self.rivals)
            self.before[0] += _least_repeats(counts[np.triu_indices(count, 1)], rounds * related.sum() // 2)
        self.team_side = 1 - 2.0 * (np.arange(2 * courts) % 2)

    def forget_opponents_and_odds(self) -> None:
        """A search then drifts freely among equally fresh rounds, and so finds the last few new partners."""
        self.tonight = replace(self.tonight, strengths=np.zeros(self.count))
        self.meeting[:] = self.meetings[:] = self.before[1] = 0

    def tally(self, seats: np.ndarray) -> Tally:
        tonight = self.tonight
        partners = tonight.partners + self._pairs(seats, self.mate_seats) * self.loose
        opponents = tonight.opponents + self._pairs(seats, self.rival_seats)
        playing = seats[:, : self.seated]
        gaps = np.zeros((len(seats), self.courts + 1))
        signed = tonight.strengths[playing] * self.side[: self.seated]
        gaps[:, :-1] = signed.reshape(len(seats), self.courts, -1).sum(2)
        wishes = tonight.wishes.of_teams(playing.reshape(-1, self.size)).sum() if self.bound else 0.0
        if self.places is not None:
            wishes += self.places[playing, self.team[: self.seated] // 2].sum()
        repeats, meetings = self._repetition(partners, opponents) - self.before
        return Tally(Cost(wishes, repeats, meetings + odds_cost(gaps).sum()), partners, opponents, gaps)

    def changes(self, seats: np.ndarray, tally: Tally, repeat_cost: float) -> tuple[np.ndarray, np.ndarray]:
        """For each round, the change from swapping any two seats, and from swapping any two teams."""
        pairs = seats[:, :, None] * self.count + seats[:, None, :]
        # What two players cost as partners and as opponents, given every round but this one.
        as_mates = (tally.partners.take(pairs) - self.mates * self.loose.take(pairs)) * repeat_cost
        met = tally.opponents.take(pairs) - self.rivals
        as_rivals = self.meeting.take(met) if self.size > 1 else met * repeat_cost
        if self.bound:
            as_mates += self.tonight.wishes.sharing.take(pairs)
        against = as_rivals @ self.facing
        joining = as_mates @ self.members + against
        if self.bound:
            joining[:, :, :-1] += self.tonight.wishes.playing[seats][:, :, None]
        if self.places is not None:
            placed = np.repeat(self.places[seats], 2, axis=2)
            joining[:, :, :-1] += placed
            against[:, :, :-1] += placed
        # Each [round, a, b] is for the player in seat a, who takes seat b.
        moves = joining.take(self.team, axis=2) - as_mates * self.playing + as_rivals * self.rivals
        moves -= moves.diagonal(axis1=1, axis2=2).copy()[:, :, None]
        strengths = self.tonight.strengths[seats]
        moves += _odds_changes(strengths, tally.gaps[:, self.team // 2], self.side, self.rivals)
        if self.tonight.wishes.needs.size:
            moves += self._role_changes(seats)
        team_moves = (self.members.T @ against)[:, :-1, :-1]
        team_moves -= team_moves.diagonal(axis1=1, axis2=2).copy()[:, :, None]
        gaps = np.repeat(tally.gaps[:, :-1], 2, axis=1)
        team_moves += _odds_changes((strengths @ self.members)[:, :-1], gaps, self.team_side)
        return moves + moves.swapaxes(1, 2), team_moves + team_moves.swapaxes(1, 2)

    def _role_changes(self, seats: np.ndarray) -> np.ndarray:
        wishes = self.tonight.wishes
        willing = wishes.willing[seats]
        others = (self.members.T @ willing)[:, self.team] - willing
        wanted = (others < wishes.needs) * wishes.prices * self.playing[:, None]
        return (wanted * willing).sum(2)[:, None, :] - willing @ wanted.swapaxes(1, 2)

    def _pairs(self, seats: np.ndarray, related: tuple[np.ndarray, ...]) -> np.ndarray:
        pairs = seats.take(related[0], axis=1) * self.count + seats.take(related[1], axis=1)
        return np.bincount(pairs.ravel(), minlength=self.count**2).reshape(self.count, self.count)

    def _repetition(self, partners: np.ndarray, opponents: np.ndarray) -> np.ndarray:
        counts = partners if self.size > 1 else opponents
        return np.array([(counts * (counts - 1)).sum() / 4, self.meetings.take(opponents).sum() / 2])


def _least_repeats(counts: np.ndarray, meetings: int) -> int:
    """What these further meetings would cost if each went to a pair that had met least."""
    cost = level = 0
    while meetings:
        taken = min(meetings, int((counts <= level).sum()))
        cost, meetings, level = cost + taken * level, meetings - taken, level + 1
    return cost


def _odds_changes(
    strengths: np.ndarray, gaps: np.ndarray, side: np.ndarray, rivals: np.ndarray | int = 0
) -> np.ndarray:
    """On the court of b, when a takes its place. Rivals move one gap twice as far, and share that."""
    shifts = (strengths[:, :, None] - strengths[:, None, :]) * (side * (1 + rivals))
    return (odds_cost(gaps[:, None, :] + shifts) - odds_cost(gaps)[:, None, :]) / (1 + rivals)
