"""Restore the balance of teams that are already made, moving as few players as possible."""

from dataclasses import dataclass, replace

import numpy as np

from league.errors import Refusal
from matchmaking.algorithms.candidates import candidates
from matchmaking.algorithms.choice import tolerated
from matchmaking.algorithms.explanation import Proposal, explained
from matchmaking.algorithms.puzzle import Puzzle
from matchmaking.algorithms.request import TeamRequest
from ratings.systems.base import Lineup

# After more swaps than this, people would rather have new teams.
SWAPS = 4
# Seats looked at for each further swap: enough for every pair of swaps in a 16v16.
CELLS = 2_200_000
# Splits carried on to the next swap: every first swap of a 16v16.
BEAM = 256


@dataclass(frozen=True)
class Change:
    proposal: Proposal
    # Who changes team.
    moved: tuple[int, ...]


def substitute(request: TeamRequest, teams: Lineup, leaving: int, joining: int) -> list[Change]:
    """Put `joining` in the place of `leaving`, then `rebalance`. The request rates the new set of players."""
    playing = {player for team in teams for player in team}
    if leaving not in playing:
        raise Refusal(f"{request.names[leaving]} is not in these teams.", code="not_playing")
    if joining in playing:
        raise Refusal(f"{request.names[joining]} is already playing.", code="duplicate_player")
    return rebalance(
        request, [[joining if player == leaving else player for player in team] for team in teams]
    )


def rebalance(request: TeamRequest, teams: Lineup) -> list[Change]:
    """First the smallest change that is within the tolerance of the best teams, then any smaller ones.

    The smaller ones are less level, and end with no change at all unless that breaks a must. The answer is
    exact for two teams of up to 16 players in all, and up to two swaps for two teams of up to 32.
    """
    puzzle = Puzzle(replace(request, sizes=tuple(map(len, teams))))
    start = puzzle.split(teams)
    fresh, proven = candidates(puzzle)
    splits = np.vstack([fresh, _nearby(puzzle, start)])
    gaps = puzzle.gaps(splits)
    order = np.argsort(gaps, kind="stable")
    splits, gaps = splits[order], gaps[order]
    moves = (splits != start).sum(axis=1)
    within = tolerated(puzzle, splits, gaps)
    picks = [np.lexsort((puzzle.preferences.broken(splits[:within]), moves[:within]))[0]]
    while (smaller := moves < moves[picks[-1]]).any():
        picks.append(smaller.argmax())
    proposals = explained(puzzle, list(splits[picks]), splits[0], proven)
    return [
        Change(proposal, tuple(puzzle.players[index] for index in np.flatnonzero(split != start)))
        for proposal, split in zip(proposals, splits[picks], strict=True)
    ]


def _nearby(puzzle: Puzzle, start: np.ndarray) -> np.ndarray:
    """Splits a few swaps away that keep the musts: a beam search, led by musts missed and then the gap."""
    room = CELLS // max(len(start), len(puzzle.musts))
    width = int(np.clip(room // (start[:, None] < start).sum(), 1, BEAM))
    beam = start[None]
    found = [beam[puzzle.musts.broken(beam) == 0]]
    for _ in range(SWAPS):
        splits = np.vstack([_swaps(puzzle, split, room) for split in beam])
        missed = puzzle.musts.breaches(splits).sum(axis=1)
        best = np.lexsort((puzzle.gaps(splits), missed))[:width]
        beam = splits[best]
        found.append(beam[missed[best] == 0])
    return np.vstack(found)


def _swaps(puzzle: Puzzle, split: np.ndarray, most: int) -> np.ndarray:
    one, other = np.nonzero(split[:, None] < split)
    if len(one) > most:
        # Only a swap that touches the strongest or the weakest team can narrow the gap.
        strengths = puzzle.strengths(split[None])[0]
        extreme = np.isin(split, (strengths.argmin(), strengths.argmax()))
        kept = np.lexsort((puzzle.rng.random(len(one)), ~(extreme[one] | extreme[other])))[:most]
        one, other = one[kept], other[kept]
    splits = np.tile(split, (len(one), 1))
    rows = np.arange(len(one))
    splits[rows, one], splits[rows, other] = split[other], split[one]
    return splits
