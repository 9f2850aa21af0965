"""Storing a whole history: staged in short transactions, then published in one step."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.utils import timezone

from league.errors import Conflict
from league.models import Game, ImportBatch, League, Mode, Player
from league.names import clean_name, name_key
from league.queries.games import position_of
from league.queries.players import players_named
from league.results import GameResult
from league.services.changes import Actor, log_event, writing
from league.services.games import save_teams, with_ids
from league.services.leagues import check_stat_names, learn_stat_names
from league.signals import history_changed
from league.timing import Timing, after_others_that_day, timing_of, undated_beside
from league.work.jobs import Progress
from league.work.leases import hold

# SQLite has one writer: a chunk this size keeps others waiting for a fraction of a second.
GAMES_A_CHUNK = 500


@dataclass(frozen=True)
class ImportReport:
    added: int
    already_there: int
    new_players: int


def import_games(
    mode: Mode,
    actor: Actor,
    games: Sequence[GameResult],
    *,
    name: str,
    stat_names: Sequence[str] = (),
    progress: Progress = lambda share: None,
) -> ImportReport:
    """Add the games that earlier imports did not. They are in played order and have passed `checked`."""
    league = mode.league
    timings = list(_timings(league, games))
    check_stat_names(list(dict.fromkeys([*mode.stat_names, *stat_names])))
    with hold("import", league.pk) as lease:
        if lease is None:
            raise Conflict("Another import into this league is running. Try again when it ends.", code="busy")
        _discard_unfinished(league)
        known = set(mode.games.exclude(token="").values_list("token", flat=True))
        new = [row for row in zip(games, timings, _tokens(mode, games), strict=True) if row[2] not in known]
        if not new:
            return ImportReport(0, len(games), 0)
        with writing(league):
            ids, new_players = _player_ids(league, [game for game, _, _ in new])
            batch = league.imports.create(mode=mode, name=name[:200])
        for start in range(0, len(new), GAMES_A_CHUNK):
            with writing(league):
                lease.renew()
                _stage(batch, new[start : start + GAMES_A_CHUNK], ids)
            progress(min(1, (start + GAMES_A_CHUNK) / len(new)))
        with writing(league):
            lease.renew()
            learn_stat_names(mode, actor, stat_names)
            batch.games.update(status=Game.Status.CONFIRMED)
            log_event(
                league, actor, "file.imported", batch, after={"games": len(new), "new_players": new_players}
            )
            first = batch.games.earliest("sort_time", "id")
            history_changed.send(Game, league=league, mode=mode, since=position_of(first))
        return ImportReport(len(new), len(games) - len(new), new_players)
    raise Conflict("The import was interrupted and stored nothing. Try again.", code="interrupted")


def _timings(league: League, games: Sequence[GameResult]) -> Iterator[Timing]:
    """An undated game follows the one before it; those at the top precede the first dated one."""
    first: date | datetime = next((game.played_at for game in games if game.played_at), timezone.now())
    previous = timing_of(league, first)
    for game in games:
        if game.played_at is None:
            previous = undated_beside(previous)
        else:
            timing = timing_of(league, game.played_at)
            previous = after_others_that_day(
                timing, previous["sort_time"] if previous["day"] == timing["day"] else None
            )
        yield previous


def _tokens(mode: Mode, games: Sequence[GameResult]) -> Iterator[str]:
    """The same for a game in every copy of its file. Identical rematches are told apart by counting."""
    seen: Counter[str] = Counter()
    for game in games:
        teams = sorted((sorted(map(name_key, team.players)), team.rank, team.score) for team in game.teams)
        digest = hashlib.sha256(repr((mode.pk, str(game.played_at), teams)).encode()).hexdigest()[:32]
        seen[digest] += 1
        yield f"file:{digest}:{seen[digest]}"


def _player_ids(league: League, games: Sequence[GameResult]) -> tuple[dict[str, int], int]:
    names = dict.fromkeys(name for game in games for team in game.teams for name in team.players)
    players = players_named(league, names)
    new: dict[str, Player] = {}
    for name in names:
        if name not in players:
            key = name_key(name)
            players[name] = new.setdefault(key, Player(league=league, name=clean_name(name), key=key))
    Player.objects.bulk_create(new.values())
    return {name: player.pk for name, player in players.items()}, len(new)


def _stage(batch: ImportBatch, rows: Sequence[tuple[GameResult, Timing, str]], ids: dict[str, int]) -> None:
    games = Game.objects.bulk_create(
        Game(
            league_id=batch.league_id,
            mode_id=batch.mode_id,
            batch_id=batch.pk,
            status=Game.Status.STAGED,
            token=token,
            map=result.map,
            notes=result.notes,
            rated=result.rated,
            **timing,
        )
        for result, timing, token in rows
    )
    teams = (
        with_ids(result, [ids[name] for team in result.teams for name in team.players])
        for result, _, _ in rows
    )
    save_teams(list(zip(games, teams, strict=True)))


def _discard_unfinished(league: League) -> None:
    with writing(league):
        league.imports.filter(games__status=Game.Status.STAGED).delete()
