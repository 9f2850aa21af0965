"""One player's past: how their rating moved, and with and against whom."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from league.models import Participation, Player, Team
from league.queries.players import player_names
from ratings.models import Change, Ladder, RatedGame
from ratings.queries.results import Result, outcome_against

# The pages look this far back, so that they cost the same however long someone has played.
CHART_GAMES = 1000
COMPANY_GAMES = 300
MIN_GAMES_TOGETHER = 3
SHOWN = 5


class OwnForecast(NamedTuple):
    # Every team's.
    chances: list[float]
    change: Change


def own_forecasts(games: QuerySet[RatedGame], player: Player) -> dict[int, OwnForecast]:
    """By game. One that was just edited may not have the player yet, and is left out."""
    # Parsing everyone's rows is much slower than finding the one that opens with the player's id.
    opening, decoder = f"[{player.pk},", json.JSONDecoder()
    rows = games.values_list("game", "chances", Cast("teams", TextField()))
    return {
        game: OwnForecast(chances, Change(*decoder.raw_decode(teams, teams.index(opening))[0]))
        for game, chances, teams in rows.iterator()
        if opening in teams
    }


def rating_history(
    ladder: Ladder, player: Player, results: Sequence[Result]
) -> list[tuple[int, date, Change]]:
    """(game id, day, change), oldest first."""
    latest = results[:CHART_GAMES]
    forecasts = own_forecasts(ladder.rated_games.filter(game__in=[each.game for each in latest]), player)
    return [
        (each.game, each.day, forecasts[each.game].change)
        for each in reversed(latest)
        if each.game in forecasts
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


def partners_and_rivals(player: Player, results: Sequence[Result]) -> tuple[list[Company], list[Company]]:
    """Those they win most with, and those they lose most against."""
    latest = {result.game: result for result in results[:COMPANY_GAMES]}
    # As one join these take PostgreSQL three times as long.
    teams = Team.objects.filter(game__in=latest).order_by().values_list("pk", "number", "rank")
    places = {team: (number, rank) for team, number, rank in teams}
    seats = Participation.objects.filter(game__in=latest).exclude(player=player).order_by()

    partners, rivals = defaultdict[int, Company](Company), defaultdict[int, Company](Company)
    for game, team, other in seats.values_list("game", "team", "player"):
        # A game edited meanwhile has new teams.
        if team not in places:
            continue
        own, (number, rank) = latest[game], places[team]
        is_partner = number == own.team_number
        company = partners[other] if is_partner else rivals[other]
        result = own.outcome if is_partner else outcome_against(own.rank, rank)
        company.id = other
        company.games += 1
        company.wins += result == "won"
        company.losses += result == "lost"

    best, toughest = _top(partners, -1), _top(rivals, 1)
    names = player_names(player.league, [company.id for company in best + toughest])
    for company in best + toughest:
        company.name = names.get(company.id, "")
    return best, toughest


def _top(companies: dict[int, Company], direction: int) -> list[Company]:
    regular = [company for company in companies.values() if company.games >= MIN_GAMES_TOGETHER]
    return sorted(regular, key=lambda company: (direction * company.cautious_rate, company.id))[:SHOWN]
