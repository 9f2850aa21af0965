"""The league's fairness in plain words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from matchmaking.analysis.fairness.calibration import Calibration
from matchmaking.analysis.fairness.series import GamePoint, Summary, by_origin, summarise
from matchmaking.analysis.records import FEWEST_GAMES

# The share of even games that earns each word.
MOSTLY_EVEN, OFTEN_EVEN = 0.75, 0.4
# Standard errors. More than the usual two, because one night's games resemble each other.
SURE_TREND = 3.0
# A smaller change in the favourite's chance is not worth a sentence, however sure.
NOTICEABLE_TREND = 0.01
# Advice is given when it would have made at least one more game in ten even.
WORTH_CHANGING = 0.1
PICKED = {
    "drafted": "drafted",
    "edited": "edited by hand",
    "balanced": "proposed here",
    "winner_stays": "kept by “winner stays”",
}
ON_PAPER = (
    "Balanced games look fairer on paper than they are: the same ratings made the teams and judge them, "
    "and ratings are only estimates."
)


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
    points: Sequence[GamePoint], calibration: Calibration, *, style: str, many_sides: bool, flagged: int
) -> Verdict:
    if len(points) < FEWEST_GAMES:
        detail = f"A verdict needs {FEWEST_GAMES} games, and there {_are(len(points))} so far."
        return Verdict("too_early", "It is too early to say whether the games are fair", detail)
    whole = summarise(points)
    level, title = _level(whole.even_share)
    meaning = (
        "the weakest side had at least a 45% chance against the strongest"
        if many_sides
        else "each side had a 45 to 55% chance"
    )
    headline = (
        f"By the ratings, {whole.even_games:,} of the {whole.games:,} games ({whole.even_share:.0%}) were "
        f"even, meaning that {meaning}."
    )
    trend, trend_sentence = _trend(points)
    details = [*_details(whole, many_sides), trend_sentence, calibration.sentence, _flags(flagged)]
    if 2 * sum(point.origin == "balanced" for point in points) >= len(points):
        details.insert(0, ON_PAPER)
    advice = list(_advice(points[-max(len(points) // 3, FEWEST_GAMES) :], style))
    if calibration.verdict in ("overconfident", "underconfident"):
        advice.append("Compare the rating systems: another may know these players better.")
    return Verdict(
        level, title, headline, tuple(details), trend, tuple(advice or ["Nothing needs changing."])
    )


def _level(even_share: float) -> tuple[str, str]:
    if even_share >= MOSTLY_EVEN:
        return "even", "Most games were even"
    if even_share >= OFTEN_EVEN:
        return "mixed", "Some games were even, and many were not"
    return "uneven", "Most games had a favourite"


def _details(whole: Summary, many_sides: bool) -> Iterator[str]:
    side, aim = ("strongest", "finish ahead of the weakest") if many_sides else ("stronger", "win")
    yield f"The {side} side's chance to {aim} averaged {whole.favourite:.0%}."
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
    if abs(change) < max(SURE_TREND * error, NOTICEABLE_TREND):
        return "steady", "Lately games have been about as even as before."
    facts = (
        f"the favourite's chance averaged {lately.mean():.0%} in the last {third:,} games, "
        f"and {before.mean():.0%} in the {third:,} before"
    )
    if change < 0:
        return "better", f"Games are getting more even: {facts}."
    return "worse", f"Games look less even lately: {facts}. Surer ratings can be part of the reason."


def _advice(recent: Sequence[GamePoint], style: str) -> Iterator[str]:
    """From recent games alone, so that a league which has mended its ways is not told to."""
    lately = summarise(recent)
    if lately.even_share >= MOSTLY_EVEN:
        return
    if style == "solo":
        yield "There are no teams to balance. For closer games, match players of like rating."
    elif style == "fixed":
        yield (
            "Teams here stay together, so the odds show the gaps between them rather than unfair picking. "
            "For closer games, match teams of like strength, as divisions do."
        )
    elif lately.best_even_share is None:
        yield "Let Evenside propose the teams: it looks for the most even split of whoever turns up."
    else:
        yield from _advice_on_picking(recent)
        if lately.best_even_share < MOSTLY_EVEN:
            yield (
                f"In {1 - lately.best_even_share:.0%} of recent games no split of the same players was even. "
                "Try larger teams, or an extra player on the weaker side."
            )


def _advice_on_picking(recent: Sequence[GamePoint]) -> Iterator[str]:
    for origin in by_origin(point for point in recent if point.best_favourite is not None):
        played, possible = origin.summary.even_share, origin.summary.best_even_share or 0
        if (possible - played) * origin.summary.games < WORTH_CHANGING * len(recent):
            continue
        which = f" with teams {PICKED[origin.origin]}" if origin.origin in PICKED else ""
        remedy = "Relax some wishes" if origin.origin == "balanced" else "Let Evenside propose the teams"
        yield (
            f"{remedy}. Of the last {origin.summary.games:,} games{which}, {played:.0%} were even; "
            f"the same players, split as well as possible, would have made it {possible:.0%} on paper."
        )


def _are(count: int) -> str:
    return "is 1" if count == 1 else f"are {count or 'none'}"
