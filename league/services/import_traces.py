"""A file's games and a mode's, as the traces by which they are compared."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.db.models import Q

from league.models import CorrectedRow, Game, League, Mode
from league.names import name_key
from league.queries.games import CHUNK, stored_teams
from league.results import GameResult
from league.sheets.repeats import Trace, result_key, spelling_of
from league.timing import Timing
from league.work.jobs import Progress

TOKEN_PREFIX = "file:"


@dataclass(frozen=True)
class Stored:
    """In played order. With games voided or moved to another mode, so that no file brings them back."""

    ids: list[int]
    traces: list[Trace]
    timings: list[Timing]

    def read_results(self, indexes: Sequence[int]) -> None:
        """Of games on days that the file does not have, which are not read at first."""
        unread = [index for index in indexes if self.traces[index].result is None]
        for start in range(0, len(unread), CHUNK):
            chunk = unread[start : start + CHUNK]
            teams = stored_teams([self.ids[index] for index in chunk])
            for index in chunk:
                self.traces[index] = replace(self.traces[index], **_of_teams(teams[self.ids[index]]))


def trace_of(league: League, game: GameResult, timing: Timing | None, ids: Mapping[str, int]) -> Trace:
    seats = [[ids.get(key, key) for key in map(name_key, team.players)] for team in game.teams]
    teams = [
        (players, team.rank or 1, team.score, team.stats, team.sets)
        for players, team in zip(seats, game.teams, strict=True)
    ]
    day, moment = _when(league, timing)
    return Trace(
        spelling=spelling_of(game), day=day, moment=moment, details=_details(game, teams), **_of_teams(teams)
    )


def read_stored(mode: Mode, file: Sequence[Trace], progress: Progress) -> Stored:
    league = mode.league
    games = league.games.visible().filter(Q(mode=mode) | Q(batch__mode=mode)).order_by("sort_time", "id")
    sources = {pk: first or pk for pk, first in league.imports.values_list("pk", "continues")}
    corrections = CorrectedRow.objects.filter(batch__mode=mode, batch__is_staged=False).order_by("id")
    respelt = dict(corrections.values_list("game", "spelling"))
    columns = (
        "pk",
        "batch",
        "token",
        "status",
        "map",
        "notes",
        "rated",
        "is_forfeit",
        *Timing.__annotations__,
    )
    rows: list[Any] = list(games.values_list(*columns, named=True))
    days = {trace.day for trace in file}
    # An instant falls on the day before or after once the league's time zone has changed.
    near = {day + timedelta(days=shift) for day in days if day for shift in (-1, 0, 1)}
    spellings = {trace.spelling for trace in file}
    stored = Stored([row.pk for row in rows], [], [])
    for start in range(0, len(rows), CHUNK):
        chunk = rows[start : start + CHUNK]
        teams = stored_teams(
            [
                row.pk
                for row in chunk
                if None in days
                or row.day in near
                or row.precision == Game.Precision.UNDATED
                or spellings & {_spelling(row.token), respelt.get(row.pk)}
            ]
        )
        for row in chunk:
            timing = Timing(sort_time=row.sort_time, precision=row.precision, day=row.day, clock=row.clock)
            first, (day, moment) = _spelling(row.token), _when(league, timing)
            trace = Trace(
                spelling=respelt.get(row.pk, first),
                day=day,
                moment=moment,
                source=sources.get(row.batch, 0),
                is_voided=row.status == Game.Status.VOIDED,
                first_spelling=first if row.pk in respelt else "",
                details=_details(row, teams.get(row.pk, ())),
                **(_of_teams(teams[row.pk]) if row.pk in teams else {"result": None}),
            )
            stored.traces.append(trace)
            stored.timings.append(timing)
        progress(start / len(rows))
    return stored


def _spelling(token: str) -> str:
    return token.split(":")[1] if token.startswith(TOKEN_PREFIX) else ""


def _of_teams(teams: Sequence[Any]) -> dict[str, Any]:
    scores = tuple(sorted(score for _, _, score, *_ in teams if score is not None))
    result = result_key([team[:3] for team in teams])
    return {
        "result": result,
        "outcome": result_key([(players, rank, None) for players, rank, *_ in teams]) if scores else result,
        "players": tuple(player for players, *_ in teams for player in players),
        "scores": scores,
        "sets": frozenset(sets for *_, sets in teams if sets) or None,
    }


def _details(game: Any, teams: Sequence[Any]) -> int:
    # Values go in as text, because -1 and -2 have the same hash.
    lines: frozenset[Hashable] = frozenset(
        (player, stat, repr(value + 0.0))
        for players, _, _, stats, _ in teams
        for player, line in zip(players, stats, strict=False)
        for stat, value in line.items()
    )
    sets = frozenset((frozenset(players), sets) for players, *_, sets in teams if sets)
    details = (lines, sets, game.map, game.notes, not game.rated, game.is_forfeit)
    return hash(details) if any(details) else 0


def _when(league: League, timing: Timing | None) -> tuple[date | None, datetime | None]:
    if timing is None or timing["precision"] == Game.Precision.UNDATED:
        return None, None
    if timing["precision"] == Game.Precision.DAY:
        return timing["day"], None
    clock = timing["clock"]
    moment = datetime.combine(timing["day"], clock, league.zone) if clock else timing["sort_time"]
    # Spreadsheets drop fractions of a second.
    return timing["day"], moment.astimezone(UTC).replace(microsecond=0)
