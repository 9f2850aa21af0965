"""Stored games as plain results."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from league.models import Game, Mode, Participation
from league.models.games import GameQuerySet
from league.results import GameResult, TeamResult, ranks_from_scores

# A place in played order: (sort time, game id).
Position = tuple[datetime, int]

# Games read at once. Their stats are much of a replay's memory.
CHUNK = 200


class StoredTeam(NamedTuple):
    players: tuple[int, ...]
    rank: int
    score: float | None
    stats: tuple[dict[str, float], ...]
    sets: tuple[int, ...] = ()

    def named(self, names: Mapping[int, str]) -> TeamResult:
        players = tuple(names[player] for player in self.players)
        return TeamResult(players, self.rank, self.score, self.stats, self.sets)

    def with_lines(self, lines: Mapping[int, dict[str, float]]) -> "StoredTeam":
        return self._replace(stats=tuple(lines.get(player, {}) for player in self.players))


def lines_by_player(teams: Sequence[StoredTeam]) -> dict[int, dict[str, float]]:
    return {player: line for team in teams for player, line in zip(team.players, team.stats, strict=False)}


def position_of(game: Game) -> Position:
    return game.sort_time, game.pk


def games_after(games: GameQuerySet, position: Position | None) -> GameQuerySet:
    """In played order."""
    games = games.order_by("sort_time", "id")
    if position is None:
        return games
    return games.filter(sort_time__gte=position[0]).exclude(sort_time=position[0], id__lte=position[1])


def read_history(
    games: GameQuerySet, after: Position | None = None
) -> Iterator[list[tuple[Game, list[StoredTeam]]]]:
    """Games and their teams in played order, a chunk at a time, in bounded memory."""
    while chunk := list(games_after(games, after)[:CHUNK]):
        teams = stored_teams([game.pk for game in chunk])
        # A game deleted between the two queries has no teams.
        yield [(game, teams[game.pk]) for game in chunk if game.pk in teams]
        if len(chunk) < CHUNK:
            return
        after = position_of(chunk[-1])


def stored_teams(game_ids: Sequence[int]) -> dict[int, list[StoredTeam]]:
    rows = Participation.objects.filter(game__in=game_ids).order_by("game_id", "team__number", "id")
    # As text, which Django would otherwise parse a row at a time.
    sets, stats = (Cast(name, TextField()) for name in ("team__sets", "stats"))
    seats = rows.values_list("game_id", "team_id", "team__rank", "team__score", sets, "player_id", stats)
    teams: dict[int, list[StoredTeam]] = defaultdict(list)
    for (game_id, _, rank, score, won), group in groupby(seats, itemgetter(0, 1, 2, 3, 4)):
        *_, players, lines = zip(*group, strict=True)
        teams[game_id].append(
            StoredTeam(players, rank, score, _stat_lines(lines), tuple(json.loads(won)) if won else ())
        )
    return dict(teams)


def as_result(game: Game, teams: Sequence[StoredTeam], names: dict[int, str]) -> GameResult:
    results = tuple(team.named(names) for team in teams)
    return GameResult(results, game.played_at, game.map, game.notes, game.rated, game.is_forfeit)


def result_of(game: Game) -> GameResult:
    names = dict(game.participations.values_list("player", "player__name"))
    return as_result(game, stored_teams([game.pk])[game.pk], names)


def scores_decide(game: Game) -> bool:
    """Whether its ranks say nothing that its scores do not, so that a form can leave them empty."""
    teams = list(game.teams.all())
    scores = [team.score for team in teams if team.score is not None]
    implied = ranks_from_scores(scores, high_score_wins=game.mode.high_score_wins)
    return implied == [team.rank for team in teams]


def has_stat(mode: Mode, name: str) -> bool:
    """Whether any of the mode's games has it."""
    return Participation.objects.filter(game__mode=mode, stats__has_key=name).exists()


def stats_in_use(mode: Mode) -> set[str]:
    return {name for name in mode.stat_names if has_stat(mode, name)}


def all_results(mode: Mode) -> Iterator[GameResult]:
    """A mode's confirmed games in played order, with their players by name."""
    names: dict[int, str] = {}
    for chunk in read_history(mode.games.confirmed()):
        if any(player not in names for _, teams in chunk for team in teams for player in team.players):
            names = dict(mode.league.players.values_list("pk", "name"))
        for game, teams in chunk:
            yield as_result(game, teams, names)


def _stat_lines(texts: Sequence[str | None]) -> tuple[dict[str, float], ...]:
    lines = json.loads(f"[{','.join(text or 'null' for text in texts)}]") if any(texts) else ()
    return tuple(line or {} for line in lines) if any(lines) else ()
