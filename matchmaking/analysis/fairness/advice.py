"""What would make a league's games fairer, the most useful first."""

from collections.abc import Iterator, Sequence

from matchmaking.analysis.fairness.calibration import Calibration
from matchmaking.analysis.fairness.series import GamePoint, by_origin, summarise

# With this share of games even on paper, the picking of teams is not what is wrong.
MOSTLY_EVEN = 0.75
# Advice on picking is given when it would have made at least one more game in ten even.
WORTH_CHANGING = 0.1
PICKED = {
    "drafted": "drafted",
    "edited": "edited by hand",
    "balanced": "proposed here",
    "winner_stays": "kept by “winner stays”",
}
OPINIONS = (
    "Ask four or more players who is good. A team's result says little about one player, and the group's "
    "opinions do more for even teams than a season of games."
)
SCORES = "Enter the scores, not only who won. The ratings then learn faster, and this verdict gets surer."
COMPARE = "Compare the rating systems: another may know these players better."
PATIENCE = (
    "What is left is mostly the ratings' own error. It shrinks with more games, with newcomers placed after "
    "their first night, and with votes for each night's best player."
)


def advise(
    recent: Sequence[GamePoint], calibration: Calibration, *, style: str, is_close: bool, has_opinions: bool
) -> tuple[str, ...]:
    """From recent games alone, so that a league which has mended its ways is not told to."""
    advice = list(_on_paper(recent, style))
    if style == "picked" and not has_opinions:
        advice.append(OPINIONS)
    if 2 * summarise(recent).scored_games < len(recent):
        advice.append(SCORES)
    if calibration.verdict in ("overconfident", "underconfident"):
        advice.append(COMPARE)
    return tuple(advice or ["Nothing needs changing." if is_close else PATIENCE])


def _on_paper(recent: Sequence[GamePoint], style: str) -> Iterator[str]:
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
        yield from _on_picking(recent)
        if lately.best_even_share < MOSTLY_EVEN:
            yield (
                f"In {1 - lately.best_even_share:.0%} of recent games no split of the same players was even. "
                "Try larger teams, or an extra player on the weaker side."
            )


def _on_picking(recent: Sequence[GamePoint]) -> Iterator[str]:
    for origin in by_origin(point for point in recent if point.best_favourite is not None):
        played, possible = origin.summary.even_share, origin.summary.best_even_share or 0
        if (possible - played) * origin.summary.games < WORTH_CHANGING * len(recent):
            continue
        which = f" with teams {PICKED[origin.origin]}" if origin.origin in PICKED else ""
        remedy = "Relax some wishes" if origin.origin == "balanced" else "Let Evenside propose the teams"
        yield (
            f"{remedy}. Of the last {origin.summary.games:,} games{which}, {played:.0%} were even on paper; "
            f"the same players, split as well as possible, would have made it {possible:.0%}."
        )
