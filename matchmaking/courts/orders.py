"""Who belongs on the best court, where the results decide that."""

from matchmaking.courts.floor import Floor
from matchmaking.nights.recaps import nights_rules
from ratings.queries.tallies import Scope
from ratings.tables.ranking import ranked
from ratings.tables.tallies import Tallies, count_game


def by_standing(floor: Floor) -> list[int]:
    """By the night's table. Whoever has no game yet goes where their rating puts them."""
    night, tallies = floor.night, Tallies()
    rules = Scope(night.league, night.mode).ranking
    for lobby, teams in floor.results.items():
        count_game(tallies, rules, lobby, night.time.date(), teams)
    rules = nights_rules(rules, floor.plan, {})
    means = floor.forecaster.means()
    by_rating = sorted(floor.available, key=lambda player: -means[player])
    order = list(ranked(rules, {pk: tallies[pk].totals for pk in by_rating if pk in tallies}, {}))
    for place, player in enumerate(by_rating):
        if player not in tallies:
            order.insert(place, player)
    return order


def up_and_down(floor: Floor) -> list[int]:
    """Winners go up a court and losers down. After a draw, the side that stands higher goes up."""
    standing = {player: place for place, player in enumerate(by_standing(floor))}
    seats = 2 * (floor.plan.team_size or 1)
    courts = {player: place // seats + 1 for player, place in standing.items()}
    have_won: set[int] = set()
    for games in floor.rounds:
        have_won = set()
        lowest = max(each.number or 1 for each in games)
        for each in games:
            court, result = each.number or 1, floor.results.get(each.pk, [])
            if len(result) != 2:
                courts |= dict.fromkeys(each.players, court)
                continue
            winners, losers = sorted(
                result, key=lambda team: (team.rank, sum(standing.get(pk, 0) for pk in team.players))
            )
            have_won.update(winners.players)
            courts |= dict.fromkeys(winners.players, max(court - 1, 1))
            courts |= dict.fromkeys(losers.players, min(court + 1, lowest))
    # Those who come back from the bench may crowd a court, and then the last winners keep their place.
    return sorted(standing, key=lambda player: (courts[player], player not in have_won))
