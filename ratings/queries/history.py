"""One player's past: how their rating moved, and with and against whom."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from league.models import Game, Mode, Participation, Player, Team
from league.queries.players import player_names
from ratings.models import Change, Ladder

# The pages look this far back, so that they cost the same however long someone has played.
CHART_GAMES = 1000
COMPANY_GAMES = 300
MIN_GAMES_TOGETHER = 3
SHOWN = 5

# Each game's day by its id, newest first.
Played = dict[int, date]


def games_of(mode: Mode, player: Player) -> Played:
    """Their confirmed games.

    Filtered here: asked to, a database walks the mode's whole history in order instead of the player's.
    """
    seats = player.participations.order_by("-game__sort_time", "-game_id")
    wanted = (mode.pk, Game.Status.CONFIRMED)
    rows = seats.values_list("game", "game__day", "game__mode", "game__status")
    return {row[0]: row[1] for row in rows if row[2:] == wanted}


def rating_history(ladder: Ladder, player: Player, played: Played) -> list[tuple[int, date, Change]]:
    """(game id, day, change), oldest first."""
    own, games = player.pk, list(played)[:CHART_GAMES]
    teams = dict(ladder.rated_games.filter(game__in=games).values_list("game", "teams"))
    return [
        (game, played[game], Change(*row))
        for game in reversed(games)
        for team in teams.get(game, ())
        for row in team
        if row[0] == own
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


def partners_and_rivals(player: Player, played: Played) -> tuple[list[Company], list[Company]]:
    """Those they win most with, and those they lose most against."""
    own, games = player.pk, list(played)[:COMPANY_GAMES]
    # As one join these take PostgreSQL three times as long.
    ranks = dict(Team.objects.filter(game__in=games).order_by().values_list("pk", "rank"))
    lineups = Participation.objects.filter(game__in=games).order_by().values_list("game", "team", "player")
    everyone = [(game, team, ranks[team], each) for game, team, each in lineups if team in ranks]
    seats = {game: (team, rank) for game, team, rank, each in everyone if each == own}
    # A game edited meanwhile may no longer have the player.
    rows = [row for row in everyone if row[3] != own and row[0] in seats]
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
