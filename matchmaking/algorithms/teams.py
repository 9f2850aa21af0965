"""Teams for one lobby: the way in to the splitter."""

from dataclasses import replace

from league.errors import Refusal
from matchmaking.algorithms.candidates import candidates
from matchmaking.algorithms.choice import choose
from matchmaking.algorithms.explanation import Proposal, explained
from matchmaking.algorithms.puzzle import Puzzle
from matchmaking.algorithms.request import TeamRequest, even_sizes
from ratings.systems.base import Lineup

__all__ = ["Proposal", "TeamRequest", "even_sizes", "explain", "propose"]


def propose(request: TeamRequest) -> list[Proposal]:
    """The best teams, then really different alternatives. All of them keep every must."""
    puzzle = Puzzle(request)
    splits, proven = candidates(puzzle)
    return explained(puzzle, choose(puzzle, splits), splits[0], proven)


def explain(request: TeamRequest, teams: Lineup) -> Proposal:
    """Explain hand-made teams of any sizes. A must that they break is reported, not refused."""
    puzzle = Puzzle(replace(request, sizes=tuple(map(len, teams)), count=1))
    split = puzzle.split(teams)
    try:
        splits, proven = candidates(puzzle)
    except Refusal:
        # No teams of these sizes keep the musts, so compare with the closest teams that ignore them.
        splits, proven = candidates(Puzzle(replace(puzzle.request, wishes=())))
    return explained(puzzle, [split], splits[0], proven)[0]
