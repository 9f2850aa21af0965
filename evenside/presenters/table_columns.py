"""A table laid out for a page or a terminal."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from evenside.presenters.tables import figure_text, ranking_name, short_number
from ratings.tables.rows import Table, TableRow
from ratings.tables.rules import POINTS, POINTS_PER_GAME, RATING, SCORED, SCORED_PER_GAME, STAT

_SHORT = {POINTS: "Pts", POINTS_PER_GAME: "Avg", SCORED_PER_GAME: "Avg score"}


@dataclass(frozen=True)
class Column:
    heading: str
    meaning: str
    text_of: Callable[[TableRow], str]
    # What the table can be ranked by, if this is such a figure.
    rank_by: str = ""


def columns_of(table: Table, *, is_brief: bool = False) -> list[Column]:
    """The figure that ranks it comes first, where a phone shows it without scrolling."""
    rules = table.rules
    first = _ranking(table, rules.rank_by)
    record = [_total("P", "Played", "played"), _total("W", "Won", "won")]
    if is_brief:
        return [first, *record]
    record += [_total("D", "Drawn", "drawn")] if table.has_draws else []
    record.append(_total("L", "Lost", "lost"))
    stats = [_ranking(table, STAT + stat) for stat in table.counted_stats]
    others = [
        *stats[:1],
        _ranking(table, POINTS),
        *_scores(table),
        *stats[1:],
        _ranking(table, POINTS_PER_GAME),
    ]
    if any(row.rating is not None for row in table.rows):
        others.append(_ranking(table, RATING))
    return [first, *record, *(column for column in others if column.rank_by != rules.rank_by)]


def _scores(table: Table) -> Iterable[Column]:
    if not table.has_scores:
        return
    if not table.rules.high_score_wins:
        yield _ranking(table, SCORED)
        return
    yield _total("+/−", "Score difference", "difference", signed=True)
    yield _ranking(table, SCORED)
    yield _total("Against", "Conceded", "conceded")
    if table.has_set_differences:
        yield _total("In sets", "Difference within the sets", "set_difference", signed=True)


def _ranking(table: Table, criterion: str) -> Column:
    name = ranking_name(table.rules, criterion)
    heading = "For" if criterion == SCORED and table.rules.high_score_wins else _SHORT.get(criterion, name)
    return Column(heading, name, partial(figure_text, table, criterion=criterion), criterion)


def _total(heading: str, meaning: str, name: str, *, signed: bool = False) -> Column:
    def text_of(row: TableRow) -> str:
        value = getattr(row.totals, name)
        return "+" * (signed and round(value, 2) > 0) + short_number(value)

    return Column(heading, meaning, text_of)
