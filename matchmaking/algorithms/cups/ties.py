"""One tie of a cup, and who has won it. Entrants are known by their seeds, from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

GROUP, KNOCKOUT, THIRD_PLACE = "group", "knockout", "third_place"
# As a side: nobody has come through to take it. As a winner: neither side.
NOBODY = 0

# None until it is known.
Sides = tuple[int | None, int | None]


class Source(NamedTuple):
    """Where a side comes from: a `seed`, a place in a `group`, or the `winner` or `loser` of a tie."""

    kind: str
    number: int
    place: int = 0


class Score(NamedTuple):
    """One game, as the first side had it."""

    # 1 for a win, 0 for a draw and -1 for a loss.
    lead: int
    scores: Sequence[float] = ()
    # Within the sets: 6-4, 3-6 gives -1.
    set_difference: int = 0


@dataclass(frozen=True, kw_only=True)
class Tie:
    # From 1 in its cup. A tie comes after those that it depends on.
    number: int
    stage: str
    # From 1 in its stage. The third place is played in the round of the final.
    round: int
    # From 0 down its round of the bracket, with gaps where there are byes.
    position: int = 0
    # From 1, or 0 outside the groups. A round robin is one group.
    group: int = 0
    sources: tuple[Source, Source]
    best_of: int = 1
    sides: Sides = (None, None)
    games: Sequence[Score] = ()
    # Whom an organizer gave it to.
    awarded: int | None = None
    # One of its games has a report that is not settled.
    is_reported: bool = False

    @property
    def is_started(self) -> bool:
        return bool(self.games) or self.awarded is not None or self.is_reported

    @property
    def counted(self) -> Sequence[Score]:
        """After a correction, a tie may have been over before its last game."""
        played = (count for count in range(len(self.games)) if self._winner_after(count) is not None)
        return self.games[: next(played, None)]

    @property
    def wins(self) -> tuple[int, int]:
        leads = [game.lead for game in self.counted]
        return leads.count(1), leads.count(-1)

    @property
    def winner_on_games(self) -> int | None:
        """NOBODY for a draw, which only a group has: a level knockout tie takes another game."""
        return self._winner_after(len(self.counted))

    def other(self, seed: int) -> int | None:
        return self.sides[self.sides[0] == seed]

    def _winner_after(self, count: int) -> int | None:
        lead, to_play = sum(game.lead for game in self.games[:count]), max(self.best_of - count, 0)
        if abs(lead) > to_play:
            return self.sides[lead < 0]
        return NOBODY if self.stage == GROUP and not to_play else None


class Verdict(NamedTuple):
    winner: int
    # NOBODY where neither won.
    loser: int
    # "games", "draw", "walkover", or "decision" where games were played and an organizer named the winner.
    how: str


def verdict_of(tie: Tie, withdrawn: Mapping[int, int]) -> Verdict | None:
    """None while it is open. `withdrawn` numbers those who have withdrawn, the earliest lowest."""
    first, second = tie.sides
    if first is None or second is None:
        return None
    winner, how = tie.winner_on_games, "games"
    if tie.awarded is not None and tie.awarded != winner:
        winner, how = tie.awarded, "decision" if tie.games else "walkover"
    elif winner == NOBODY:
        how = "draw"
    elif winner is None:
        if NOBODY in tie.sides:
            winner = first or second
        elif tie.is_reported or not withdrawn.keys() & {first, second}:
            return None
        else:
            # The later to go had won it by then, and their going must not undo what followed.
            winner = max(first, second, key=lambda seed: withdrawn.get(seed, float("inf")))
        how = "walkover"
    return Verdict(winner, (tie.other(winner) or NOBODY) if winner else NOBODY, how)
