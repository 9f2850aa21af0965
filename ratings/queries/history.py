"""One player's past: how their rating moved, and with and against whom."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from league.models import Game, Mode, Participation, Player
from league.queries.players import player_names
from ratings.models import Change, Ladder

# The pages look this far back, so that they cost the same however long someone has played.
CHART_GAMES = 1000
COMPANY_GAMES = 300
MIN_GAMES_TOGETHER = 3
SHOWN = 5


def games_of(mode: Mode, player: Player) -> list[int]:
    """The ids of their confirmed games, newest first.

    Filtered here: asked to, a database walks the mode's whole history in order instead of the player's.
    """
    seats = player.participations.order_by("-game__sort_time", "-game_id")
    wanted = (mode.pk, Game.Status.CONFIRMED)
    rows = seats.values_list("game", "game__mode", "game__status")
    return [row[0] for row in rows if row[1:] == wanted]


def rating_history(ladder: Ladder, player: Player, played: list[int]) -> list[tuple[int, date, Change]]:
    """(game id, day, change), oldest first. `played` is from `games_of`."""
    games = played[:CHART_GAMES]
    rated = ladder.rated_games.filter(game__in=games).values_list("game", "game__day", "teams")
    by_game = {row[0]: row for row in rated}
    return [
        (game, day, Change(*row))
        for game, day, teams in (by_game[game] for game in reversed(games) if game in by_game)
        for team in teams
        for row in team
        if row[0] == player.pk
    ]


@dataclass
class Company:
    """A player's results beside, or against, one other."""

    id: int = 0
    name: str = ""
    games: int = 0
    wins: int = 0
    losses: int = 0

    @property
    def draws(self) -> int:
        return self.games - self.wins - self.losses

    @property
    def cautious_rate(self) -> float:
        # Four even games added, so that 3 of 3 ranks below 18 of 20.
        return (self.wins + self.draws / 2 + 2) / (self.games + 4)


def partners_and_rivals(player: Player, played: list[int]) -> tuple[list[Company], list[Company]]:
    """Those they win most with, and those they lose most against."""
    games = Participation.objects.filter(game__in=played[:COMPANY_GAMES]).order_by()
    everyone = list(games.values_list("game", "team", "team__rank", "player"))
    seats = {game: (team, rank) for game, team, rank, each in everyone if each == player.pk}
    # A game edited meanwhile may no longer have the player.
    rows = [row for row in everyone if row[3] != player.pk and row[0] in seats]
    best_opponent: dict[int, int] = {}
    for game, team, rank, _ in rows:
        if team != seats[game][0]:
            best_opponent[game] = min(rank, best_opponent.get(game, rank))

    partners, rivals = defaultdict[int, Company](Company), defaultdict[int, Company](Company)
    for game, team, rank, other in rows:
        own_team, own_rank = seats[game]
        company, to_beat = (
            (partners[other], best_opponent[game]) if team == own_team else (rivals[other], rank)
        )
        company.id = other
        company.games += 1
        company.wins += own_rank < to_beat
        company.losses += own_rank > to_beat

    best, toughest = _top(partners, -1), _top(rivals, 1)
    names = player_names(player.league, [company.id for company in best + toughest])
    for company in best + toughest:
        company.name = names.get(company.id, "")
    return best, toughest


def _top(companies: dict[int, Company], direction: int) -> list[Company]:
    regular = [company for company in companies.values() if company.games >= MIN_GAMES_TOGETHER]
    return sorted(regular, key=lambda company: (direction * company.cautious_rate, company.id))[:SHOWN]
