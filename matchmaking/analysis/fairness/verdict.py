"""The league's fairness in plain words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from matchmaking.analysis.fairness.advice import advise
from matchmaking.analysis.fairness.calibration import Calibration
from matchmaking.analysis.fairness.hindsight import Estimate, Hindsight
from matchmaking.analysis.fairness.series import GamePoint, summarise
from matchmaking.analysis.records import FEWEST_GAMES

# The stronger side's true chance up to which games are called close, and no more than slightly uneven.
CLOSE, SLIGHT = 0.58, 0.65
# Standard errors. More than the usual two, because one night's games resemble each other.
SURE_TREND = 3.0
# A smaller difference in the favourite's chance is not worth a sentence, however sure.
NOTICEABLE = 0.01
ON_PAPER = "That flatters them, since the same ratings made the teams and gave the odds."


@dataclass(frozen=True, slots=True)
class Verdict:
    # "too_early", "even", "mixed" or "uneven".
    level: str
    # A few words, and then the figure behind them.
    title: str
    headline: str
    details: tuple[str, ...] = ()
    # "unknown", "steady", "better" or "worse".
    trend: str = "unknown"
    advice: tuple[str, ...] = ()


def judge(
    points: Sequence[GamePoint],
    calibration: Calibration,
    hindsight: Hindsight | None,
    *,
    style: str,
    many_sides: bool,
    flagged: int,
    has_opinions: bool,
) -> Verdict:
    if hindsight is None or len(points) < FEWEST_GAMES:
        detail = f"A verdict needs {FEWEST_GAMES} games, and there {_are(len(points))} so far."
        return Verdict("too_early", "It is too early to say whether the games are fair", detail)
    level, title = _level(round(hindsight.favourite.estimate, 2))
    trend, trend_sentence = _trend(points)
    details = *_details(points, hindsight, many_sides), trend_sentence, calibration.sentence, _flags(flagged)
    recent = points[-max(len(points) // 3, FEWEST_GAMES) :]
    advice = advise(recent, calibration, style=style, is_close=level == "even", has_opinions=has_opinions)
    return Verdict(level, title, _headline(hindsight, style, many_sides), details, trend, advice)


def _level(favourite: float) -> tuple[str, str]:
    if favourite <= CLOSE:
        return "even", "The games were probably close"
    if favourite <= SLIGHT:
        return "mixed", "Most games probably had a slight favourite"
    return "uneven", "Most games probably had a clear favourite"


def _headline(hindsight: Hindsight, style: str, many_sides: bool) -> str:
    real, by_lot = hindsight.favourite, hindsight.random_favourite
    side, aim = ("strongest", "finish ahead of the weakest") if many_sides else ("stronger", "win")
    headline = f"The {side} side's real chance to {aim} averaged {_roughly(real)}."
    if style == "solo":
        return headline
    if abs(by_lot.estimate - real.estimate) < NOTICEABLE:
        return f"{headline} Teams drawn by lot would have given much the same."
    return f"{headline} Teams drawn by lot would have given {_roughly(by_lot)}."


def _roughly(chance: Estimate) -> str:
    return f"about {chance.estimate:.0%} (between {100 * chance.low:.0f} and {chance.high:.0%})"


def _details(points: Sequence[GamePoint], hindsight: Hindsight, many_sides: bool) -> Iterator[str]:
    whole, truly = summarise(points), round(10 * hindsight.even_share)
    meaning = (
        "the weakest side having at least a 45% chance against the strongest"
        if many_sides
        else "each side having a 45 to 55% chance"
    )
    yield (f"{f'About {truly} in 10' if truly else 'Hardly any'} games were really even, with {meaning}.")
    is_balanced = 2 * sum(point.origin == "balanced" for point in points) >= len(points)
    yield (
        f"On paper, {whole.even_games:,} of the {whole.games:,} games ({whole.even_share:.0%}) were even, "
        f"and the favourite's chance averaged {whole.favourite:.0%}. {ON_PAPER * is_balanced}"
    ).strip()
    if whole.scored_games:
        yield (
            f"{whole.blowouts:,} of the {whole.scored_games:,} games with a score "
            f"({whole.blowouts / whole.scored_games:.0%}) were blowouts, as one-sided as 13 to 6 or worse."
        )


def _flags(flagged: int) -> str:
    if not flagged:
        return "There is no sign that any one player was hard done by."
    who = "one player" if flagged == 1 else f"{flagged:,} players"
    return f"For {who}, the teams, turns or results show a pattern that is unlikely to be luck."


def _trend(points: Sequence[GamePoint]) -> tuple[str, str]:
    """The last third against the middle one. Early games look even only because nobody is known yet."""
    third = len(points) // 3
    if third < FEWEST_GAMES:
        return "unknown", "It is too early to see a trend."
    before, lately = (
        np.array([point.favourite for point in part])
        for part in (points[-2 * third : -third], points[-third:])
    )
    change = lately.mean() - before.mean()
    error = math.sqrt((before.var(ddof=1) + lately.var(ddof=1)) / third)
    if abs(change) < max(SURE_TREND * error, NOTICEABLE):
        return "steady", "On paper, games have lately been about as even as before."
    facts = (
        f"the favourite's chance averaged {lately.mean():.0%} in the last {third:,} games, "
        f"and {before.mean():.0%} in the {third:,} before"
    )
    if change < 0:
        return "better", f"On paper, games are getting more even: {facts}."
    return (
        "worse",
        f"On paper, games look less even lately: {facts}. Surer ratings can be part of the reason.",
    )


def _are(count: int) -> str:
    return "is 1" if count == 1 else f"are {count or 'none'}"
