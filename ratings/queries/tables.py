"""The one table: of a season, of all time, or of any games that were counted, such as a night's."""

from collections.abc import Mapping
from dataclasses import replace

from league.errors import Refusal, listed
from league.models import League, Mode, RankBy
from league.names import name_key
from league.queries.remembering import remembered
from league.stats import columns
from ratings.models import Ladder
from ratings.queries.earlier import ratings_before
from ratings.queries.ladders import official_ladder
from ratings.queries.leaderboard import Leaderboard, leaderboard
from ratings.queries.tallies import Scope, tallies_in
from ratings.tables.ranking import ranked
from ratings.tables.rows import Table, TableRow
from ratings.tables.rules import OF_ONE_MODE, RATING, STAT, Rules
from ratings.tables.tallies import Tallies

_NO_RATINGS = Leaderboard("", [], 0, up_to_date=True)


def table_of(scope: Scope, rank_by: str = "", ladder: Ladder | None = None) -> Table:
    """Ranked as its season or mode says, unless `rank_by` does. Its ratings are official, or the ladder's."""
    rank_by, league = ranking_named(scope.mode, rank_by), scope.league
    versions = League.objects.values_list("revision", "history_version").get(pk=league.pk)
    return remembered(league, (versions, league.today()), _with_moves, scope, rank_by, ladder)


def current_table(league: League, mode: Mode | None, ladder: Ladder | None = None) -> tuple[Scope, Table]:
    """What a group means by "the table": the running season once it has a game, and otherwise all time."""
    today = league.today()
    scope = Scope(league, mode, league.seasons.filter(starts_on__lte=today, ends_on__gte=today).first())
    table = table_of(scope, ladder=ladder)
    if scope.season and not table.rows:
        scope = Scope(league, mode)
        table = table_of(scope, ladder=ladder)
    return scope, table


def ranking_named(mode: Mode | None, name: str) -> str:
    """A stat may be named plainly, unless a ranking has its name."""
    usual = [value for value in RankBy.values if mode or value not in OF_ONE_MODE]
    if not name or name in usual:
        return name
    stats = mode.stat_names if mode else []
    wanted = name.removeprefix(STAT)
    alike = [stat for stat in stats if name_key(stat) == name_key(wanted)]
    if not alike:
        message = f"This table can be ranked by {listed([*usual, *stats])}."
        raise Refusal(message, code="unknown_ranking", field="rank_by")
    return STAT + (wanted if wanted in alike else alike[0])


def as_table(scope: Scope, rules: Rules, tallies: Tallies, ladder: Ladder | None = None) -> Table:
    league, mode = scope.league, scope.mode
    board = leaderboard(mode, ladder, scope.season, with_unrated=False) if mode else _NO_RATINGS
    rated = {row.id: row for row in board.rows if row.games}
    # In the order of their names, which is kept among those who are level.
    everyone = league.players.values_list("pk", "name", "is_guest")
    players = {player[0]: player for player in everyone if player[0] in tallies}
    ratings = {player: row.rating for player, row in rated.items()}
    rows = []
    for player, place in ranked(rules, {pk: tallies[pk].totals for pk in players}, ratings).items():
        tally, own = tallies[player], rated.get(player)
        of_rating = (own.rating, own.gain, own.provisional, own.active) if own else ()
        rows.append(
            TableRow(
                *players[player],
                place,
                tally.totals,
                tally.form,
                None,
                tally.days,
                tally.last_day,
                *of_rating,
            )
        )
    held = {stat for tally in tallies.values() for stat in tally.totals.stats}
    stats = columns(mode.stat_names, sorted(held)) if mode else []
    return Table(rules, rows, stats, mode is None, board.decimals, board.up_to_date)


def _with_moves(scope: Scope, rank_by: str, ladder: Ladder | None) -> Table:
    tallies = tallies_in(scope)
    table = as_table(scope, scope.ranking.ranked_by(rank_by), tallies, ladder)
    if not table.rows or (scope.season and scope.season.has_ended):
        return table
    before = _places_before(table, tallies, scope.mode, ladder)
    rows = [
        replace(row, moved=old - row.place) if row.place and (old := before.get(row.id)) else row
        for row in table.rows
    ]
    return replace(table, rows=rows)


def _places_before(
    table: Table, tallies: Tallies, mode: Mode | None, ladder: Ladder | None
) -> Mapping[int, int | None]:
    """As the latest day of play began."""
    day = max(tally.last_day for tally in tallies.values())
    totals = {pk: tally.earlier if tally.last_day == day else tally.totals for pk, tally in tallies.items()}
    ratings = {row.id: row.rating for row in table.rows if row.rating is not None}
    if mode and RATING in table.rules.criteria:
        if (earlier := ratings_before(ladder or official_ladder(mode), day)) is None:
            return {}
        ratings |= earlier
    return ranked(table.rules, totals, ratings)
