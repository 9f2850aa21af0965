"""Tables and honours, wherever a page shows them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from django import template
from django.template.context import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from evenside.presenters.explanations import why_it_shifts
from evenside.presenters.honours import reason_for, title_of
from evenside.presenters.table_columns import Column, columns_of
from evenside.presenters.tables import record_text, rules_text, short_number, standing_text
from league.actors import Actor
from league.models import Player
from ratings.tables.rows import Table, TableRow
from ratings.tables.rules import RATING

register = template.Library()
register.filter(reason_for)
register.filter(title_of)
register.filter(record_text)
register.filter(rules_text)
register.filter(short_number)
register.filter(standing_text)
register.filter(why_it_shifts)


class Line(NamedTuple):
    row: TableRow
    address: str
    cells: SafeString


@dataclass(frozen=True)
class OwnLine:
    line_of: Callable[[Any], Line]
    player: Player | None

    def seen_by(self, actor: Actor) -> "OwnLine":
        return replace(self, player=actor.player)

    @property
    def line(self) -> Line:
        return self.line_of(self.player)


@register.inclusion_tag("tables/table.html", takes_context=True)
def standings(
    context: Context,
    table: Table,
    rows: Sequence[TableRow],
    *,
    brief: bool = False,
    sortable: bool = False,
    with_ratings: bool = True,
    with_own: bool = False,
) -> dict[str, Any]:
    """`with_own` adds the visitor's row if it is not among these, so that it is never pages away."""
    visit, columns = context["visit"], columns_of(table, is_brief=brief)
    columns = [column for column in columns if with_ratings or column.rank_by != RATING]
    # Reversing an address for each row would be most of a long table's time.
    path, _, query = visit.url("players", overall=1 if table.is_overall else None).partition("?")

    def line(row: TableRow) -> Line:
        return Line(row, f"{path}{row.id}/{query and '?' + query}", _cells(columns, row))

    return {
        "request": visit.request,
        "table": table,
        "columns": columns,
        "rows": list(map(line, rows)),
        "others": table.by_player.keys() - {row.id for row in rows} if with_own else (),
        "own_line": OwnLine(lambda player: line(table.by_player[player.pk]), visit.player),
        "visit": visit,
        "sortable": sortable,
        "has_gains": not brief and any(row.gain is not None for row in table.rows),
        "has_bench": not brief and any(row.sat_out for row in table.rows),
    }


@register.filter
def form_guide(row: TableRow) -> SafeString:
    return _form_guide(*(result.outcome for result in row.form))


@cache
def _form_guide(*words: str) -> SafeString:
    marks = format_html_join("", '<i class="{}"></i>', ((word,) for word in words))
    return format_html(
        '<span class="form" role="img" aria-label="Lately {}">{}</span>', ", ".join(words), marks
    )


@register.filter
def movement(places: int) -> SafeString:
    way, arrow = ("up", "▲") if places > 0 else ("down", "▼")
    return format_html(
        '<small class="gain {0}" role="img" aria-label="{0} {2}">{1}{2}</small>', way, arrow, abs(places)
    )


def _cells(columns: Sequence[Column], row: TableRow) -> SafeString:
    texts = (column.text_of(row) + "?" * (column.rank_by == RATING and row.provisional) for column in columns)
    return format_html('<td class="num">{}</td>' * len(columns), *texts)
