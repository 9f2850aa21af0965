"""Finding queries that go through a league's whole history, by the steps that SQLite takes for each."""

from contextlib import contextmanager
from datetime import UTC, datetime

from django.db import connection
from django.db.models import F

from league.models import Event, Game, League
from matchmaking.models import Lobby, ReadyCheck, Ticket, Turn
from ratings.services.subtotals import renew_subtotals

PADDING = 30_000
# Even through an index alone, a row takes three.
MOST_STEPS = 2 * PADDING
_COUNTED_BY = 1000


def pad_history(queue, player):
    """With bare rows from long ago, which nothing has any reason to read."""
    mode, league, then = queue.mode, queue.league, datetime(2001, 1, 1, tzinfo=UTC)
    game = Game(league=league, mode=mode, sort_time=then, day=then.date(), precision=Game.Precision.INSTANT)
    turn = Turn.objects.create(mode=mode)
    lobby = Lobby(league=league, mode=mode, turn=turn, queue=queue, status="cancelled", map="Old")
    event = Event(league=league, action="game.recorded", subject_id=0)
    check = ReadyCheck(queue=queue, status=ReadyCheck.Status.PASSED, teams=[], deadline=then)
    times = dict.fromkeys(["joined_at", "expires_at", "ended_at"], then)
    ticket = Ticket(queue=queue, player=player, outcome=Ticket.Outcome.LEFT, **times)
    for row in (game, lobby, event, check, ticket):
        _copy(row)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE league_game SET sort_time = datetime(day, id || ' seconds') WHERE id < 0")
    League.objects.filter(pk=league.pk).update(revision=F("revision") + 1)
    renew_subtotals(league, [mode], lambda: None)


def _copy(row):
    """Under ids below every other."""
    row.pk, options = 0, row._meta
    row.save(force_insert=True)
    columns = ", ".join(f'"{field.column}"' for field in options.concrete_fields if not field.primary_key)
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted LIMIT {PADDING}) "
            f"INSERT INTO {options.db_table} (id, {columns}) "
            f"SELECT -n, {columns} FROM {options.db_table}, counted WHERE id = 0"
        )


@contextmanager
def long_queries():
    """The set of those inside it that take more than `MOST_STEPS`."""
    found, latest = set(), {}

    def begin(execute, sql, *rest):
        latest.update(sql=sql, steps=0)
        return execute(sql, *rest)

    def step():
        latest["steps"] = latest.get("steps", 0) + _COUNTED_BY
        if latest["steps"] > MOST_STEPS:
            found.add(latest["sql"])

    connection.connection.set_progress_handler(step, _COUNTED_BY)
    try:
        with connection.execute_wrapper(begin):
            yield found
    finally:
        connection.connection.set_progress_handler(None, 0)
