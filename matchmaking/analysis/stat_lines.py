"""Invented Counter-Strike stat lines that agree with a game's score and lean towards the better players.

The rates are near the averages of real amateur games: 0.7 kills, 0.14 assists and 90 damage a round,
a hit in seven shots, and four kills in ten by headshot.
"""

from collections.abc import Sequence

import numpy as np

# A player this much better than a teammate makes e times their kills.
KILL_SCALE = 800.0
# Form on the day, on the Elo scale: one game's line is weak evidence of skill.
FORM_SPREAD = 120.0
DEATH_RATE_IN_ROUNDS_WON = 0.45
DEATH_RATE_IN_ROUNDS_LOST = 0.94
BODY_HITS = {
    "hits_chest": 0.52,
    "hits_stomach": 0.25,
    "hits_left_arm": 0.04,
    "hits_right_arm": 0.09,
    "hits_left_leg": 0.05,
    "hits_right_leg": 0.05,
}

Line = dict[str, float]


def stat_lines(
    skills: Sequence[Sequence[float]], rounds_won: Sequence[int], rng: np.random.Generator
) -> list[tuple[Line, ...]]:
    """A line for each player of two teams. One team's kills add up to the other's deaths."""
    level = np.concatenate(skills).mean()
    edges = [np.exp((rng.normal(team, FORM_SPREAD) - level) / KILL_SCALE) for team in skills]
    deaths = [
        rng.binomial(won, DEATH_RATE_IN_ROUNDS_WON**edge)
        + rng.binomial(lost, DEATH_RATE_IN_ROUNDS_LOST**edge)
        for edge, won, lost in zip(edges, rounds_won, reversed(rounds_won), strict=True)
    ]
    teams = []
    for edge, won, own, theirs in zip(edges, rounds_won, deaths, reversed(deaths), strict=True):
        kills = rng.multinomial(theirs.sum(), edge / edge.sum())
        teams.append(
            tuple(
                {"deaths": float(own[seat])}
                | _line(int(kills[seat]), edge[seat], won, sum(rounds_won), len(theirs), rng)
                for seat in range(len(edge))
            )
        )
    return teams


def _line(kills: int, edge: float, won: int, rounds: int, opponents: int, rng: np.random.Generator) -> Line:
    by_round = rng.multivariate_hypergeometric([opponents] * rounds, kills)
    assists = rng.binomial(rounds, 0.14)
    headshots = rng.binomial(kills, 0.4 ** (1 / edge))
    head_hits = headshots + rng.poisson(0.07 * rounds)
    body_hits = rng.multinomial(kills + rng.poisson(1.2 * kills + 0.5 * rounds), list(BODY_HITS.values()))
    hits = head_hits + body_hits.sum()
    line = {
        "rounds": rounds,
        "kills": kills,
        "assists": assists,
        "damage": 85 * kills + 50 * assists + 25 * rng.poisson(rounds),
        "shots": hits + rng.poisson(6 * hits / edge**0.5 + 1),
        "hits": hits,
        "headshots": headshots,
        "hits_head": head_hits,
        **dict(zip(BODY_HITS, body_hits, strict=True)),
        "three_kills": np.sum(by_round == 3),
        "four_kills": np.sum(by_round == 4),
        "five_kills": np.sum(by_round == 5),
        "first_kills": rng.binomial(np.count_nonzero(by_round), 0.2),
        "clutches_won": rng.binomial(min(won, kills), 0.04),
        "flash_assists": rng.binomial(assists, 0.13),
    }
    return {stat: float(value) for stat, value in line.items()}
