"""Why these teams: the odds, what was given up, and how simpler ways would have done."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from matchmaking.algorithms.greedy import greedy
from matchmaking.algorithms.puzzle import Puzzle, edge_over
from matchmaking.algorithms.request import Teams
from matchmaking.algorithms.rules import compile_rules
from matchmaking.algorithms.wishes import Roles, Wish

# Odd, so that one of them is the median, and enough to place it within a few percent.
RANDOM_SPLITS = 201
# Less than this rounds to nothing in a sentence.
NOTICEABLE = 0.0005


@dataclass(frozen=True)
class Explanation:
    """Each `*_chances` is the win chances of a split to compare with."""

    # The strongest team's lead over the weakest, on the scale of the objective.
    gap: float
    # Win chance given up against the closest split found that keeps the musts.
    given_up: float
    best_chances: tuple[float, ...]
    # The median of many random splits.
    random_chances: tuple[float, ...]
    greedy_chances: tuple[float, ...]
    # The wishes that concern these players. Show a `private` one to organizers only.
    kept: tuple[Wish, ...]
    broken: tuple[Wish, ...]
    roles: Mapping[int, str]


@dataclass(frozen=True)
class Proposal:
    teams: Teams
    chances: tuple[float, ...]
    # Whether the closest possible split is known for certain: this one, or `explanation.given_up` better.
    proven: bool
    explanation: Explanation

    def sentences(self, names: Mapping[int, str], *, organizer: bool = False) -> list[str]:
        """The explanation in plain words. Only organizers hear of private wishes."""
        facts = self.explanation
        playing = {player: names[player] for team in self.teams for player in team}
        lines = [f"The odds are {_odds(self.chances)}."]
        closest = "the closest possible" if self.proven else "the closest found"
        if facts.given_up >= NOTICEABLE:
            lines.append(f"That gives up {100 * facts.given_up:.1f} points of win chance against {closest}.")
        else:
            lines.append(f"That is as level as {closest}.")
        if not self.proven:
            lines.append("There are too many splits to try them all, so a closer one may exist.")
        lines.append(
            f"A typical random split gives {_odds(facts.random_chances)}, "
            f"and the greedy method {_odds(facts.greedy_chances)}."
        )
        for wish in facts.broken:
            if organizer or not wish.private:
                lines.append(f"{'Breaks a must' if wish.must else 'Not kept'}: {wish.describe(playing)}.")
        return lines


def _odds(chances: Sequence[float]) -> str:
    if len(chances) == 2:
        return f"{max(chances):.1%} to {min(chances):.1%}"
    return f"between {min(chances):.1%} and {max(chances):.1%} a team"


def explained(puzzle: Puzzle, splits: Sequence[np.ndarray], best: np.ndarray, proven: bool) -> list[Proposal]:
    request = puzzle.request
    randoms = puzzle.random_splits(RANDOM_SPLITS)
    typical = randoms[np.argsort(puzzle.gaps(randoms))[RANDOM_SPLITS // 2]]
    baseline = puzzle.split(greedy(request.ratings, request.sizes))
    rules = compile_rules(request.wishes, puzzle.players, len(puzzle.sizes))
    role_wishes = [wish for wish in request.wishes if isinstance(wish, Roles)]
    proposals = []
    for split in splits:
        teams, chances = puzzle.teams(split), puzzle.chances(split)
        broken = set(rules.owners[rules.breaches(split[None])[0] > 0])
        casts = [wish.cast(team)[0] for wish in role_wishes for team in teams]
        explanation = Explanation(
            gap=float(puzzle.gaps(split[None])[0]),
            given_up=edge_over(chances, puzzle.chances(best)),
            best_chances=puzzle.chances(best),
            random_chances=puzzle.chances(typical),
            greedy_chances=puzzle.chances(baseline),
            kept=tuple(request.wishes[owner] for owner in sorted(set(rules.owners) - broken)),
            broken=tuple(request.wishes[owner] for owner in sorted(broken)),
            roles={player: role for cast in casts for player, role in cast.items()},
        )
        proposals.append(Proposal(teams, chances, proven, explanation))
    return proposals
