"""Play a season, night by night."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from league.errors import Refusal, listed
from matchmaking.algorithms.request import REMEMBERED_GAMES, recent_history
from matchmaking.algorithms.teams import TeamRequest
from matchmaking.analysis.records import GameRecord, record_before
from matchmaking.analysis.simulator.group import Group
from matchmaking.analysis.simulator.matchers import MATCHERS
from matchmaking.analysis.world import World
from ratings.systems.base import RatingSystem
from ratings.systems.settings import setting
from ratings.systems.transfer import eased_mean

GAMES_A_NIGHT = 4
POINTS_TO_WIN = 13
# Games times players in a game, which keeps a season to a minute or two. More than two teams need a search
# for every split, so they get fewer games.
MOST_SEATS = 50_000
MOST_GAMES_OF_MANY_TEAMS = 1_000


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """Make one from outside data with `parse_settings`, which checks the bounds."""

    matcher: str = setting("surest", "How teams are made")
    players: int = setting(30, "Players in the league", low=2, high=1_000)
    games: int = setting(400, "Games in the season", low=1, high=5_000)
    team_size: int = setting(5, "Players in a team", low=1, high=12)
    team_count: int = setting(2, "Teams in a game", low=2, high=4)
    spread: float = setting(200.0, "Spread of true skill, in Elo points", low=10, high=1_000)
    improvement: float = setting(100.0, "What a newcomer learns, in Elo points", low=0, high=1_000)
    late_share: float = setting(0.3, "Share of players who join during the season", low=0, high=0.9)
    scores: bool = setting(True, "Games have scores")
    stats: bool = setting(False, "Games have Counter-Strike stats")
    ease_newcomers: bool = setting(False, "Match newcomers as weaker than their rating")
    opinions: int = setting(0, "Players who give an opinion", low=0, high=12)
    opinion_quality: float = setting(
        0.85, "How well the group judges skill: 1 is perfectly, 0 not at all", low=-1, high=1
    )
    votes: bool = setting(False, "Each night has a vote for the best player")
    seed: int = setting(0, "Seed: another number gives another season", low=0, high=2**31 - 1)

    def __post_init__(self) -> None:
        if not isinstance(self.matcher, str) or self.matcher not in MATCHERS:
            message = f"There is no matcher “{self.matcher}”. Choose {listed(MATCHERS, 'or')}."
            raise Refusal(message, code="unknown_matcher", field="matcher")
        if self.players < self.seats:
            message = f"{self.team_count} teams of {self.team_size} need at least {self.seats} players."
            raise Refusal(message, code="too_few_players", field="players")
        most = MOST_SEATS // self.seats if self.team_count == 2 else MOST_GAMES_OF_MANY_TEAMS
        if self.games > most:
            message = f"With teams like these a season has at most {most:,} games."
            raise Refusal(message, code="simulation_too_large", field="games")
        if self.stats and (self.team_count != 2 or not self.scores):
            raise Refusal("Stats need two teams and scores.", code="bad_setting", field="stats")

    @property
    def seats(self) -> int:
        return self.team_size * self.team_count

    def create_world(self) -> World:
        return World(
            self.players,
            seed=self.seed,
            spread=self.spread,
            late_share=self.late_share,
            improvement=self.improvement,
        )

    def create_group(self, world: World) -> Group:
        return Group(world, voices=self.opinions, quality=self.opinion_quality, seed=self.seed)


def play_season(
    scenario: Scenario, world: World, system: RatingSystem[Any], group: Group | None = None
) -> Iterator[tuple[GameRecord, list[float]]]:
    """Each game's record and its true win chances, given once the system has learnt from it."""
    rng, matcher = random.Random(scenario.seed), MATCHERS[scenario.matcher]
    group = group or scenario.create_group(world)
    here: list[int] = []
    latest: deque[GameRecord] = deque(maxlen=REMEMBERED_GAMES)
    for number in range(scenario.games):
        if number % GAMES_A_NIGHT == 0:
            # Founders know each other, and a newcomer is placed after their first night.
            known = [p for p, games in enumerate(world.games_played) if games or p < world.founders]
            news = group.place(known)
            if scenario.votes and latest:
                news |= group.vote(list(latest)[:GAMES_A_NIGHT])
            if news:
                system.hear(news)
            here = world.turnout(number / scenario.games, at_least=scenario.seats)
        means = {
            player: eased_mean(system, player, world.games_played[player])
            if scenario.ease_newcomers
            else system.skill(player).mean
            for player in here
        }
        # `here` is a line: the front plays, and then goes to the back.
        order = sorted(here, key=lambda p: abs(means[p] - means[here[0]])) if matcher.by_skill else here
        playing = rng.sample(order[: scenario.seats], scenario.seats)
        bench = [player for player in here if player not in playing]
        here = bench + playing
        lineup = matcher.split(
            TeamRequest(
                ratings={player: means[player] for player in playing},
                names={player: str(player) for player in playing},
                sizes=(scenario.team_size,) * scenario.team_count,
                team_terms=system.team_terms,
                win_chances=system.win_chances,
                covariance=system.covariance,
                count=1,
                tolerance=matcher.tolerance,
                history=recent_history((game.teams, game.chances) for game in latest if matcher.tolerance),
                seed=rng.getrandbits(31),
            )
        )
        truth = world.win_chances(lineup)
        match = world.play(lineup, points=POINTS_TO_WIN if scenario.scores else None, stats=scenario.stats)
        record = record_before(system, match, id=number + 1, origin=matcher.origin, bench=bench)
        latest.appendleft(record)
        system.update(match)
        yield record, truth
