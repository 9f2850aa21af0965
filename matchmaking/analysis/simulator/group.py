"""What the invented players think of each other: their opinions, and their votes for a night's best."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from matchmaking.analysis.records import GameRecord
from matchmaking.analysis.world import World
from ratings.consensus.counting import Voice, count_what_is_due
from ratings.consensus.scores import scores_of
from ratings.consensus.votes import Poll, opinion_of

# Of the error in the consensus, the part that everyone shares and that no number of opinions removes.
SHARED_ERROR = 0.5
# The rest is what is left of the personal errors of this many people.
USUAL_VOICES = 6
# A night's impression is reputation plus these, in deviations of skill: the night's form as everyone saw it,
# each voter's own eye, and the glow of having won every game rather than none.
FORM, EYE, GLOW = 1.0, 1.0, 1.0
TURNOUT = 0.6


class Group:
    """It draws its own lots, so a league is the same with opinions or without.

    `quality` is the correlation with true skill of the average of six people's impressions.
    """

    def __init__(self, world: World, *, voices: int, quality: float, seed: int) -> None:
        self._world, self._quality = world, quality
        self._rng = rng = np.random.default_rng([seed, 1])
        players, error = len(world.games_played), 1 - quality**2
        self._deviation = float(np.std([world.skill(player) for player in range(players)]))
        self._shared = rng.normal(0, math.sqrt(error * SHARED_ERROR), players)
        personal = math.sqrt(error * (1 - SHARED_ERROR) * USUAL_VOICES)
        self._personal = rng.normal(0, personal, (min(voices, world.founders), players))
        # By player: what each of those who give an opinion made of them. Nobody looks twice.
        self._impressions: dict[int, np.ndarray] = {}
        self._voices = [Voice({}) for _ in self._personal]
        self._votes = Voice({}, is_open=True)
        self._polls: list[Poll] = []
        self.consensus: dict[int, float] = {}

    def place(self, players: Iterable[int]) -> dict[int, float]:
        """The first founders add to their orders whoever is new to them. Gives the consensus that changes."""
        new = {p: self._reputation(p) + self._personal[:, p] for p in players if p not in self._impressions}
        self._impressions |= new
        news: dict[int, float] = {}
        for author, voice in enumerate(self._voices if new else ()):
            known = {p: seen[author] for p, seen in self._impressions.items() if p != author}
            order = sorted(known, key=known.__getitem__, reverse=True)
            voice.scores, voice.is_waiting = scores_of([[player] for player in order]), True
            news |= self._count()
        return news

    def vote(self, night: Sequence[GameRecord]) -> dict[int, float]:
        results = defaultdict(list)
        for game in night:
            for team, rank in zip(game.teams, game.ranks, strict=True):
                for player in team:
                    results[player].append(rank == 1)
        players, rng = list(results), self._rng
        seemed = [self._reputation(player) + GLOW * fmean(results[player]) for player in players]
        looks = seemed + rng.normal(0, FORM, len(players)) + rng.normal(0, EYE, (len(players),) * 2)
        np.fill_diagonal(looks, -np.inf)
        choices = looks.argmax(axis=1)[rng.random(len(players)) < TURNOUT]
        self._polls.insert(0, Poll(players, [players[choice] for choice in choices]))
        self._votes.scores, self._votes.weight = opinion_of(self._polls)
        return self._count()

    def _reputation(self, player: int) -> float:
        return self._quality * self._world.skill(player) / self._deviation + float(self._shared[player])

    def _count(self) -> dict[int, float]:
        news = count_what_is_due([*self._voices, self._votes])
        self.consensus |= news
        return news
