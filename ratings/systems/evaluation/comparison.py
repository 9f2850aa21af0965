"""Which rating suits a league: every system on the same games, and what can honestly be concluded."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

from league.errors import listed
from ratings.systems.base import Match, RatingSystem
from ratings.systems.evaluation.replay import Forecast, Forecaster, Progress, scored_forecasts
from ratings.systems.evaluation.scores import (
    COIN_LOSS,
    CONFIDENCE,
    Estimate,
    Scores,
    game_losses,
    mean_estimate,
    score,
)
from ratings.systems.evaluation.team_rules import TEAM_RULES, TeamRule
from ratings.systems.registry import DEFAULT_SYSTEM, SYSTEMS, create_system

# Losses are lopsided (many small, a few large), so with fewer games Student's interval is too sure.
FEWEST_GAMES = 30
# A smaller difference in log loss is rounding, however steady.
ROUNDING = 1e-9

Finding = Literal["too_few_games", "no_better_than_coin", "close", "clear"]


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    scores: Scores
    # Log loss less the leader's on the same games. The interval allows for the leader having been picked.
    behind: Estimate
    clearly_behind: bool


@dataclass(frozen=True)
class Ranking:
    # Best first. Empty if no game could be scored.
    entries: tuple[Entry, ...]
    finding: Finding
    verdict: str


@dataclass(frozen=True)
class Comparison:
    games: int
    # Those of the second half that had a winner.
    scored_games: int
    systems: Ranking
    # None where every team is one player, since the rules are then all the same.
    team_rules: Ranking | None
    team_rules_from: str


def compare(
    matches: Sequence[Match],
    *,
    build: Callable[[str], RatingSystem[Any]] = create_system,
    prepare: Callable[[RatingSystem[Any], int], None] = lambda system, game: None,
    progress: Progress | None = None,
) -> Comparison:
    """Replay the games through every system, and through each team rule on one system's ratings.

    `build` makes a fresh system from its name, with whatever settings apply. `prepare` is called before each
    game, with its index, to start its newcomers or begin a season.
    """
    systems = {name: build(name) for name in SYSTEMS}
    rules: dict[str, Forecaster] = {}
    if any(len(side.players) > 1 for match in matches for side in match.sides):
        rules = {name: TeamRule(systems[DEFAULT_SYSTEM], rule) for name, rule in TEAM_RULES.items()}

    def between_games(done: int, total: int) -> None:
        for system in systems.values() if done < total else ():
            prepare(system, done)
        if progress and done:
            progress(done, total)

    between_games(0, len(matches))
    forecasts = scored_forecasts({**rules, **systems}, matches, between_games)
    ranking = rank(forecasts, {name: system.title for name, system in systems.items()})
    return Comparison(
        games=len(matches),
        scored_games=ranking.entries[0].scores.games if ranking.entries else 0,
        systems=ranking,
        team_rules=rank(forecasts, {name: name.upper() for name in rules}) if rules else None,
        team_rules_from=DEFAULT_SYSTEM,
    )


def rank(forecasts: Mapping[str, Sequence[Forecast]], titles: Mapping[str, str]) -> Ranking:
    """Rank the forecasters that `titles` names.

    1. Order them by log loss.
    2. Compare each with the leader game by game, which cancels the luck that they shared.
    3. Any of them might have led by chance, so widen the intervals to hold for every pair at once.
    """
    scores = {name: found for name in titles if (found := score(forecasts[name]))}
    if not scores:
        return Ranking((), "too_few_games", "Too few games to tell: none could be scored yet.")
    losses = {name: game_losses(forecasts[name]) for name in scores}
    order = sorted(scores, key=lambda name: fmean(losses[name]))
    best = losses[order[0]]
    confidence = 1 - (1 - CONFIDENCE) / max(math.comb(len(order), 2), 1)
    entries = []
    for name in order:
        behind = mean_estimate([own - led for own, led in zip(losses[name], best, strict=True)], confidence)
        entries.append(Entry(name, titles[name], scores[name], behind, _above_zero(behind, len(best))))
    lead_on_coin = mean_estimate([COIN_LOSS - loss for loss in best], 1 - (1 - CONFIDENCE) / len(order))
    return Ranking(tuple(entries), *_verdict(entries, _above_zero(lead_on_coin, len(best))))


def _above_zero(difference: Estimate, games: int) -> bool:
    return games >= FEWEST_GAMES and difference.low is not None and difference.low > ROUNDING


def _verdict(entries: Sequence[Entry], beats_coin: bool) -> tuple[Finding, str]:
    leader, *others = entries
    close = [entry.title for entry in others if not entry.clearly_behind]
    if len(close) == len(others):
        return "too_few_games", f"Too few games to tell. {leader.title} leads, but that could be luck."
    if not beats_coin:
        return "no_better_than_coin", (
            f"{leader.title} leads, but there are too few games to tell it from a coin toss. "
            "That is also what evenly matched teams look like."
        )
    if close:
        return (
            "close",
            f"{leader.title} leads, but there are too few games to tell it from {listed(close, 'or')}.",
        )
    return "clear", f"{leader.title} predicts these games best, by more than luck would explain."
