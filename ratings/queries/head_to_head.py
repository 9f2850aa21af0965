"""Two players' games against each other and together, from the first one's side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from league.errors import Refusal
from league.models import Mode, Player
from league.results import ResultWord
from ratings.models import Ladder
from ratings.queries.ladders import load_forecaster
from ratings.queries.results import Result, counted_seats, outcome_against

LAST_MEETINGS = 5


class Meeting(NamedTuple):
    game: int
    outcome: ResultWord
    score: float | None
    rival_score: float | None


@dataclass(frozen=True)
class Meetings:
    games: int
    wins: int
    draws: int
    losses: int
    # Of the games in which both sides have a score, and None without any.
    scored: float | None
    conceded: float | None
    # Newest first.
    last_games: list[int]


@dataclass(frozen=True)
class HeadToHead:
    against: Meetings
    together: Meetings
    chance: float

    @property
    def other_chance(self) -> float:
        return 1 - self.chance


def head_to_head(
    mode: Mode, ladder: Ladder, player: Player, other: Player, results: Sequence[Result]
) -> HeadToHead:
    """`results` are all of the first player's. Among many teams, to finish ahead of the other is to win."""
    if player == other:
        raise Refusal(f"Choose someone other than {player.name}.", code="same_player", field="with")
    seats = (
        counted_seats(mode, other).order_by().values_list("game", "team__number", "team__rank", "team__score")
    )
    theirs = {seat[0]: seat[1:] for seat in seats}
    against, together = [], []
    for own in results:
        if own.game not in theirs:
            continue
        team_number, rank, score = theirs[own.game]
        if team_number == own.team_number:
            together.append(Meeting(own.game, own.outcome, own.score, own.rival_score))
        else:
            against.append(Meeting(own.game, outcome_against(own.rank, rank), own.score, score))
    system = load_forecaster(ladder, [player.pk, other.pk]).system
    chance, _ = system.win_chances([[player.pk], [other.pk]])
    return HeadToHead(_summed(against), _summed(together), chance)


def _summed(meetings: Sequence[Meeting]) -> Meetings:
    counts = Counter(meeting.outcome for meeting in meetings)
    scores = [(own, rival) for _, _, own, rival in meetings if own is not None and rival is not None]
    return Meetings(
        games=len(meetings),
        wins=counts["won"],
        draws=counts["drew"],
        losses=counts["lost"],
        scored=round(fsum(own for own, _ in scores), 6) if scores else None,
        conceded=round(fsum(rival for _, rival in scores), 6) if scores else None,
        last_games=[meeting.game for meeting in meetings[:LAST_MEETINGS]],
    )
