"""A game as the doors show it: its teams with their names, odds and rating changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, prefetch_related_objects

from league.models import Game
from league.queries.games import stored_teams
from league.queries.players import player_names
from league.results import outcome
from matchmaking.lobbies.queries import odds_played
from matchmaking.models import Lobby
from ratings.models import Change, RatedGame


@dataclass(frozen=True)
class SeatView:
    id: int
    name: str
    stats: dict[str, float]
    change: Change | None


@dataclass(frozen=True)
class TeamView:
    number: int
    name: str
    rank: int
    score: float | None
    outcome: str
    chance: float | None
    seats: list[SeatView]
    sets: tuple[int, ...] = ()

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def player_ids(self) -> list[int]:
        return [seat.id for seat in self.seats]

    @property
    def stats(self) -> dict[str, dict[str, float]]:
        return {seat.name: seat.stats for seat in self.seats if seat.stats}

    @property
    def rated_seats(self) -> list[SeatView]:
        return [seat for seat in self.seats if seat.change]


@dataclass(frozen=True)
class GameView:
    game: Game
    teams: list[TeamView]
    rated: RatedGame | None

    @property
    def by_place(self) -> list[TeamView]:
        return sorted(self.teams, key=lambda team: team.rank)

    @property
    def winner(self) -> TeamView | None:
        return next((team for team in self.teams if team.outcome == "won"), None)


def view_games(games: Sequence[Game]) -> list[GameView]:
    """Of any of one league's modes, in a fixed number of queries.

    The odds are the lobby's where there was one, else the forecast.
    """
    if not games:
        return []
    prefetch_related_objects(games, "mode")
    ids = [game.pk for game in games]
    teams = stored_teams(ids)
    names = player_names(
        games[0].mode.league, (player for each in teams.values() for team in each for player in team.players)
    )
    forecasts = RatedGame.objects.filter(game__in=ids, ladder__mode=F("game__mode"), ladder__is_official=True)
    rated = {row.game_id: row for row in forecasts}
    lobby_odds = odds_played(Lobby.objects.filter(game__in=ids))

    def view(game: Game) -> GameView:
        own, forecast = teams[game.pk], rated.get(game.pk)
        changes = forecast.changes if forecast else {}
        odds = lobby_odds.get(game.pk, {})
        # Either may be of other teams: the game can be edited, and its ratings lag a moment behind.
        if odds.keys() != {frozenset(team.players) for team in own}:
            odds = forecast.odds if forecast else {}
        ranks = [team.rank for team in own]
        views = [
            TeamView(
                number,
                game.mode.team_name(number, len(own)),
                team.rank,
                team.score,
                outcome(team.rank, ranks),
                odds.get(frozenset(team.players)),
                [
                    SeatView(
                        player, names[player], team.stats[seat] if team.stats else {}, changes.get(player)
                    )
                    for seat, player in enumerate(team.players)
                ],
                team.sets,
            )
            for number, team in enumerate(own, 1)
        ]
        return GameView(game, views, forecast)

    return [view(game) for game in games if game.pk in teams]
