"""Who has earned what in a season."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations

from league.models import Participation
from league.queries.games import read_history
from league.results import outcome
from league.timing import before_day
from matchmaking.honours.votes import Ballot
from matchmaking.models import BestPlayerVote, Honour, Night
from ratings.queries.history import MIN_GAMES_TOGETHER, Company
from ratings.queries.tables import table_of
from ratings.queries.tallies import Scope
from ratings.tables.ranking import tidy
from ratings.tables.rows import Table

Kind = Honour.Kind

# An honour that more share singles nobody out. A title is shared by however many are level.
MOST_SHARING = 4
# A rating moves this much by luck alone in fewer.
GAMES_TO_IMPROVE = 5


def honours_in(scope: Scope) -> list[Honour]:
    """Not yet saved, and in the order in which they are shown."""
    table = table_of(scope)
    if not table.rows:
        return []
    honours = [
        Honour(kind=Kind.CHAMPION, player_id=row.id, figure=table.figure_of(row) or 0, unit=table.unit)
        for row in table.leaders
    ]
    if scope.mode:
        pairs = _pairs(scope)
        honours += [
            *_top_scorers(table, has_teams=bool(pairs)),
            *_most_improved(scope, table),
            *_best_pairs(pairs),
        ]
    honours += _highest(Kind.MOST_NIGHTS, {row.id: row.days for row in table.rows if row.days > 1}, "nights")
    honours += _highest(Kind.PLAYERS_PLAYER, _nights_as_best(scope), "awards")
    for honour in honours:
        assert scope.season
        honour.season, honour.mode = scope.season, scope.mode
    return honours


def _highest(kind: Kind, figures: Mapping[int, float], unit: str) -> list[Honour]:
    best = tidy(max(figures.values(), default=0))
    winners = [player for player, figure in figures.items() if tidy(figure) == best]
    if best <= 0 or len(winners) > MOST_SHARING:
        return []
    return [Honour(kind=kind, player_id=player, figure=best, unit=unit) for player in winners]


def _top_scorers(table: Table, *, has_teams: bool) -> list[Honour]:
    """A team's score says nothing of who scored."""
    if stat := next(iter(table.counted_stats), None):
        return _highest(Kind.TOP_SCORER, {row.id: row.totals.stats.get(stat, 0) for row in table.rows}, stat)
    if has_teams or not table.rules.high_score_wins:
        return []
    return _highest(Kind.TOP_SCORER, {row.id: row.totals.scored for row in table.rows}, "scored")


def _most_improved(scope: Scope, table: Table) -> list[Honour]:
    """A newcomer's rating only finds its level, so they come into it only where everyone is new."""
    assert scope.mode and scope.season
    enough = max(GAMES_TO_IMPROVE, table.rules.min_games)
    gains = {row.id: row.gain for row in table.rows if row.gain is not None and row.totals.played >= enough}
    earlier = scope.mode.games.counted().filter(day__lt=scope.season.starts_on)
    seats = Participation.objects.filter(game__in=earlier.order_by(), player__in=gains).order_by()
    known = set(seats.values_list("player", flat=True).distinct()) or gains.keys()
    return _highest(
        Kind.MOST_IMPROVED, {player: gains[player] for player in gains if player in known}, "gain"
    )


def _pairs(scope: Scope) -> dict[tuple[int, int], Company]:
    """Of games that two played on one side, against somebody."""
    pairs = defaultdict[tuple[int, int], Company](Company)
    for chunk in read_history(scope.games.filter(is_forfeit=False)):
        for _, teams in chunk:
            ranks = [team.rank for team in teams]
            for team in teams if len(teams) > 1 else ():
                result = outcome(team.rank, ranks)
                for pair in combinations(sorted(team.players), 2):
                    record = pairs[pair]
                    record.games += 1
                    record.wins += result == "won"
                    record.losses += result == "lost"
    return pairs


def _best_pairs(pairs: Mapping[tuple[int, int], Company]) -> Iterator[Honour]:
    keys = {
        pair: (tidy(record.cautious_rate), record.games)
        for pair, record in pairs.items()
        if record.games >= MIN_GAMES_TOGETHER and record.wins > record.losses
    }
    best = max(keys.values(), default=None)
    winners = sorted(pair for pair, key in keys.items() if key == best)
    for group, pair in enumerate(winners if 2 * len(winners) <= MOST_SHARING else ()):
        record = pairs[pair]
        for player in pair:
            yield Honour(
                kind=Kind.BEST_PAIR,
                player_id=player,
                group=group,
                figure=record.wins,
                unit="won",
                out_of=record.games,
            )


def _nights_as_best(scope: Scope) -> Counter[int]:
    assert scope.season
    season, zone = scope.season, scope.league.zone
    voted = BestPlayerVote.objects.filter(night__mode__in=scope.modes).values("night")
    nights = Night.objects.filter(pk__in=voted, active_at__gte=before_day(season.starts_on))
    return Counter(
        player
        for night in nights.select_related("mode", "league")
        if season.starts_on <= night.time.astimezone(zone).date() <= season.ends_on
        for player in Ballot(night).winners
    )
