"""A table in words, for pages and chats alike."""

from functools import lru_cache

from league.errors import listed
from league.models import RankBy
from league.numbers import format_number
from ratings.models import TableRules
from ratings.tables.ranking import tidy
from ratings.tables.rows import Table, TableRow
from ratings.tables.rules import (
    DIFFERENCE_PER_GAME,
    POINTS,
    POINTS_PER_GAME,
    RATING,
    SCORED,
    SCORED_PER_GAME,
    SET_DIFFERENCE_PER_GAME,
    STAT,
    Rules,
)
from ratings.tables.tallies import Totals

_NAMES = dict(TableRules.TieBreak.choices) | dict(RankBy.choices)
_NAMES |= {
    SCORED_PER_GAME: "Score a game",
    DIFFERENCE_PER_GAME: "Score difference a game",
    SET_DIFFERENCE_PER_GAME: "Difference within the sets, a game",
}
_UNITS = {POINTS_PER_GAME: "points a game", SCORED_PER_GAME: "scored a game"}


def ranking_name(rules: Rules, criterion: str) -> str:
    if criterion == SCORED and not rules.high_score_wins:
        return "Average score"
    return _NAMES.get(criterion) or criterion.removeprefix(STAT).replace("_", " ").capitalize()


# A table has thousands, and few of them change from one result to the next.
@lru_cache(maxsize=4096)
def short_number(value: float) -> str:
    return format_number(tidy(round(value, 2))).replace("-", "−")


def figure_text(table: Table, row: TableRow, criterion: str = "") -> str:
    """The row's figure under this heading, or else the one that ranks it."""
    value, criterion = table.figure_of(row, criterion), criterion or table.rules.rank_by
    if value is None:
        return "–"
    decimals = {RATING: table.decimals, POINTS_PER_GAME: 2, SCORED_PER_GAME: 2}.get(criterion)
    return short_number(value) if decimals is None else f"{value:z.{decimals}f}".replace("-", "−")


def with_unit(figure: str, unit: str) -> str:
    """Such as "21 points", or "1 goal"."""
    if unit == RATING:
        return f"rated {figure}"
    words = _UNITS.get(unit, unit.replace("_", " "))
    is_one = figure == "1" and unit.endswith("s") and not unit.endswith(("ss", "ies", "ches"))
    return f"{figure} {words[:-1] if is_one else words}"


def standing_text(table: Table, row: TableRow) -> str:
    return with_unit(figure_text(table, row), table.unit)


def record_text(totals: Totals) -> str:
    return f"{totals.won}–{totals.drawn}–{totals.lost}"


def rules_text(rules: Rules, with_points: bool = True) -> str:
    """What someone needs to check their own place."""
    first, *others = (ranking_name(rules, each).lower() for each in rules.criteria)
    sentences = [f"Ranked by {', then '.join([first, *others])}."]
    if with_points and {POINTS, POINTS_PER_GAME} & set(rules.criteria):
        win, draw, loss = map(short_number, (rules.win_points, rules.draw_points, rules.loss_points))
        sentences.append(f"A win is worth {win}, a draw {draw} and a loss {loss}.")
        if rules.place_points:
            sentences.append(
                f"Among three or more, the places earn {listed(map(short_number, rules.place_points))}."
            )
    if rules.min_games > 1:
        sentences.append(f"A place takes {rules.min_games} games.")
    return " ".join(sentences)
