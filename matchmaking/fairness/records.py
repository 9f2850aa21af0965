"""Stored games as the analysis takes them: with what was known before each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db.models import OuterRef, Subquery

from league.models import Game, Team
from league.queries.games import CHUNK
from league.work.jobs import Progress
from matchmaking.analysis.network.graph import RatedLineup
from matchmaking.analysis.records import GameRecord
from matchmaking.lobbies.queries import odds_played
from matchmaking.models import BenchSeat, Lobby, Ticket
from ratings.models import Change, Ladder

_PLAYER, _MEAN_BEFORE = (Change._fields.index(name) for name in ("player", "mean_before"))


def read_records(
    ladder: Ladder, game_ids: Sequence[int], progress: Progress = lambda share: None
) -> list[GameRecord]:
    """In the order given. A game that the ladder has not yet rated as it now stands may be left out."""
    records: list[GameRecord] = []
    for chunk in _chunks(game_ids, progress):
        records += _with_lobbies(_forecast_records(ladder, chunk))
    return _with_round_benches(records)


def read_lineups(ladder: Ladder, game_ids: Sequence[int], progress: Progress) -> Iterator[RatedLineup]:
    for chunk in _chunks(game_ids, progress):
        teams = dict(ladder.rated_games.filter(game__in=chunk).values_list("game", "teams"))
        yield from (_rated_lineup(teams[game]) for game in chunk if game in teams)


def _chunks(ids: Sequence[int], progress: Progress = lambda share: None) -> Iterator[Sequence[int]]:
    for start in range(0, len(ids), CHUNK):
        progress(start / len(ids))
        yield ids[start : start + CHUNK]


def _rated_lineup(teams: list[list[list[float]]]) -> RatedLineup:
    return (
        [[int(seat[_PLAYER]) for seat in team] for team in teams],
        [[seat[_MEAN_BEFORE] for seat in team] for team in teams],
    )


def _forecast_records(ladder: Ladder, game_ids: Sequence[int]) -> list[GameRecord]:
    results = defaultdict(list)
    for game, *result in Team.objects.filter(game__in=game_ids).values_list("game", "rank", "score"):
        results[game].append(result)
    rows = ladder.rated_games.filter(game__in=game_ids).values_list(
        "game", "teams", "chances", "game__day", "game__precision", "game__batch"
    )
    records = {}
    for game, teams, chances, day, precision, batch in rows:
        if len(results[game]) == len(teams):
            (lineup, ratings), (ranks, scores) = _rated_lineup(teams), zip(*results[game], strict=True)
            records[game] = GameRecord(
                id=game,
                teams=lineup,
                ranks=ranks,
                scores=scores,
                chances=chances,
                ratings=ratings,
                played_at=None if precision == Game.Precision.UNDATED else day,
                origin="imported" if batch else "recorded",
            )
    return [records[game] for game in game_ids if game in records]


def _with_lobbies(records: list[GameRecord]) -> list[GameRecord]:
    """A lobby's odds stand only while the game still has the lobby's teams."""
    ids = [record.id for record in records]
    lobbies = Lobby.objects.filter(game__in=ids)
    facts = {row[0]: row[1:] for row in lobbies.values_list("game", "origin", "best_chances", "turn__round")}
    if not facts:
        return records
    odds, benches, waits = odds_played(lobbies), defaultdict(list), defaultdict[int, dict[int, float]](dict)
    # Games on several courts share a bench, which goes with the first of them.
    games = Lobby.objects.filter(turn=OuterRef("turn"), game__status=Game.Status.CONFIRMED).order_by(
        "game_id"
    )
    seats = BenchSeat.objects.filter(turn__in=lobbies.values("turn"), turn__round=None)
    for game, player in seats.values_list(Subquery(games.values("game")[:1]), "player"):
        benches[game].append(player)
    tickets = Ticket.objects.filter(ready_check__lobby__game__in=ids, outcome=Ticket.Outcome.MATCHED)
    for game, player, joined, ended in tickets.values_list(
        "ready_check__lobby__game", "player", "joined_at", "ended_at"
    ):
        waits[game][player] = ((ended or joined) - joined).total_seconds()

    def with_lobby(record: GameRecord) -> GameRecord:
        origin, best_chances, round_id = facts[record.id]
        teams, shown = [frozenset(team) for team in record.teams], odds.get(record.id, {})
        bench = [player for player in benches[record.id] if not any(player in team for team in teams)]
        record = replace(record, round_id=round_id, bench=bench, waits=waits[record.id])
        if shown.keys() != set(teams):
            return replace(record, origin=Lobby.Origin.EDITED.value)
        return replace(
            record, origin=origin, chances=[shown[team] for team in teams], best_chances=best_chances
        )

    return [with_lobby(record) if record.id in facts else record for record in records]


def _with_round_benches(records: list[GameRecord]) -> list[GameRecord]:
    """Each round's bench goes with its first game, less anyone who came on after all."""
    played = defaultdict[int, set[int]](set)
    for record in records:
        if record.round_id is not None:
            played[record.round_id].update(*record.teams)
    benches = defaultdict(list)
    for chunk in _chunks(list(played)):
        seats = BenchSeat.objects.filter(turn__round__in=chunk)
        for round_id, player in seats.values_list("turn__round", "player"):
            if player not in played[round_id]:
                benches[round_id].append(player)
    return [
        record if record.round_id is None else replace(record, bench=benches.pop(record.round_id, ()))
        for record in records
    ]
