"""What an import would do: which games are new, when they were played, and who is new in them."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from league.models import Game, League, Mode
from league.names import name_key
from league.queries.games import CHUNK, stored_teams
from league.results import GameResult
from league.sheets.repeats import Trace, find_repeats, result_key, spelling_of
from league.timing import Timing, after_others_that_day, timing_of, undated_beside
from league.work.jobs import Progress

TOKEN_PREFIX = "file:"


@dataclass(frozen=True, slots=True)
class NewGame:
    result: GameResult
    timing: Timing
    spelling: str


@dataclass(frozen=True)
class Plan:
    games: list[NewGame]
    already_there: int
    # Of the league's players, by the key of every name that they go by.
    player_ids: dict[str, int]
    # By key, in their first spelling.
    new_names: dict[str, str]
    digest: str
    # The first import of the file that this one is a later copy of.
    continues: int | None
    notices: list[str]


def plan_import(
    mode: Mode, games: Sequence[GameResult], repeats: str | None = None, progress: Progress = lambda _: None
) -> Plan:
    """`repeats` overrules what the file suggests: "skip" games like stored ones, or "add" them all."""
    league, ids = mode.league, known_names(mode.league)
    timings = [timing_of(league, game.played_at) if game.played_at else None for game in games]
    file = []
    for game, timing in zip(games, timings, strict=True):
        teams = [
            ([ids.get(name_key(name), name) for name in team.players], team.rank or 1, team.score)
            for team in game.teams
        ]
        file.append(Trace(result_key(teams), spelling_of(game), *_when(league, timing)))
        progress(0)
    digest = hashlib.sha256("".join(trace.spelling for trace in file).encode()).hexdigest()
    stored, stored_timings = _stored(mode, file, progress)
    is_copy = repeats == "skip" or mode.imports.filter(is_staged=False, digest=digest).exists()
    found = find_repeats(file, [] if repeats == "add" else stored, is_copy=is_copy)

    known = {index: stored_timings[match] for index, match in found.pairs.items()}
    placed = enumerate(_placed(league, timings, known, stored_timings))
    new = [NewGame(games[i], timing, file[i].spelling) for i, timing in placed if i not in known]
    new_names: dict[str, str] = {}
    for name in dict.fromkeys(name for game in new for team in game.result.teams for name in team.players):
        if name_key(name) not in ids:
            new_names.setdefault(name_key(name), name)
    notices = [] if repeats else list(_notices(file, stored, found.pairs))
    continues = min(found.copied_sources - {0}, default=None)
    return Plan(new, len(known), ids, new_names, digest, continues, notices)


def known_names(league: League) -> dict[str, int]:
    """Players' ids by the keys of their names, their aliases, and the names that they had before."""
    current = dict(league.players.values_list("key", "pk"))
    renames = league.events.filter(action="player.changed", before__has_key="name").order_by("id")
    present = set(current.values())
    former = {
        name_key(before["name"]): player
        for before, player in renames.values_list("before", "subject_id")
        if player in present
    }
    return former | dict(league.aliases.values_list("key", "player")) | current


def _when(league: League, timing: Timing | None) -> tuple[date | None, datetime | None]:
    if timing is None or timing["precision"] == Game.Precision.UNDATED:
        return None, None
    if timing["precision"] == Game.Precision.DAY:
        return timing["day"], None
    clock = timing["clock"]
    moment = datetime.combine(timing["day"], clock, league.zone) if clock else timing["sort_time"]
    # Spreadsheets drop fractions of a second.
    return timing["day"], moment.astimezone(UTC).replace(microsecond=0)


def _stored(mode: Mode, file: Sequence[Trace], progress: Progress) -> tuple[list[Trace], list[Timing]]:
    """With voided games, and those moved to another mode, so that a file does not bring them back."""
    games = mode.league.games.visible().filter(Q(mode=mode) | Q(batch__mode=mode)).order_by("sort_time", "id")
    sources = {pk: first or pk for pk, first in mode.league.imports.values_list("pk", "continues")}
    rows: list[Any] = list(
        games.values_list("pk", "batch", "token", "status", *Timing.__annotations__, named=True)
    )
    days = {trace.day for trace in file}
    # An instant falls on the day before or after once the league's time zone has changed.
    near = {day + timedelta(days=shift) for day in days if day for shift in (-1, 0, 1)}
    traces, timings = [], []
    for start in range(0, len(rows), CHUNK):
        chunk = rows[start : start + CHUNK]
        teams = stored_teams(
            [r.pk for r in chunk if None in days or r.day in near or r.precision == Game.Precision.UNDATED]
        )
        for row in chunk:
            timing = Timing(sort_time=row.sort_time, precision=row.precision, day=row.day, clock=row.clock)
            result = result_key([team[:3] for team in teams[row.pk]]) if row.pk in teams else None
            spelling = row.token.split(":")[1] if row.token.startswith(TOKEN_PREFIX) else ""
            source, is_voided = sources.get(row.batch, 0), row.status == Game.Status.VOIDED
            traces.append(Trace(result, spelling, *_when(mode.league, timing), source, is_voided))
            timings.append(timing)
        progress(start / len(rows))
    return traces, timings


def _placed(
    league: League, timings: Sequence[Timing | None], known: dict[int, Timing], stored: Sequence[Timing]
) -> Iterator[Timing]:
    """An undated game follows the row before it, stored or new. Those at the top precede the first other."""
    latest = {timing["day"]: timing["sort_time"] for timing in stored}
    anchors = (known.get(index) or timing for index, timing in enumerate(timings))
    previous = next(filter(None, anchors), None) or timing_of(league, timezone.now())
    if known:
        # Among equal times a newer id comes later.
        previous = {**previous, "sort_time": previous["sort_time"] - timedelta(microseconds=1)}
    for index, timing in enumerate(timings):
        if index in known:
            previous = known[index]
        elif timing is None:
            previous = undated_beside(previous)
        else:
            previous = after_others_that_day(timing, latest.get(timing["day"]))
            latest[timing["day"]] = max(previous["sort_time"], latest.get(timing["day"], timing["sort_time"]))
        yield previous


def _notices(file: Sequence[Trace], stored: Sequence[Trace], pairs: dict[int, int]) -> Iterator[str]:
    """Only undated games leave room for doubt."""
    paired = set(pairs.values())
    unpaired = {game.result for index, game in enumerate(stored) if index not in paired}
    undated = [index for index, game in enumerate(file) if game.day is None]
    if skipped := sum(index in pairs for index in undated):
        yield f"Undated games taken for ones the league has, as they come in the same order: {skipped:,}."
    if added := sum(index not in pairs and file[index].result in unpaired for index in undated):
        yield f"Undated games taken for rematches, though the league has the same result: {added:,}."
