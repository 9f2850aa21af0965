"""What a night has come to so far. `evenside.presenters.recaps.recap_text` words it for a chat."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.models import Game, Mode, Participation
from league.queries import without_index
from league.queries.games import StoredTeam, stored_teams
from matchmaking.models import CourtPlan, Cup, Night
from matchmaking.models.nights import EARLY
from matchmaking.nights.queries import entered_meanwhile, lobbies_of
from matchmaking.nights.turns import turns_taken
from ratings.models import RatedGame
from ratings.queries.tables import as_table, ranking_named
from ratings.queries.tallies import Scope
from ratings.tables.rows import Table, TableRow
from ratings.tables.rules import RATING, Rules
from ratings.tables.tallies import Tallies, Tally, count_game


@dataclass(frozen=True)
class Recap:
    night: Night
    # In played order.
    games: list[Game]
    teams: dict[int, list[StoredTeam]]
    names: dict[int, str]
    # With those who only sat out, who have no place. Gains are over the games rated so far.
    table: Table
    # Of a night on courts, once it is over: all who share first place.
    winners: list[TableRow]
    # The last that had its courts, and the games of cups that the table leaves out.
    cup: Cup | None
    left_out: set[int]

    @property
    def has_results_to_come(self) -> bool:
        return lobbies_of(self.night).awaiting_result().exists()


def games_of(night: Night) -> QuerySet[Game]:
    """Those of its lobbies, and those that its players recorded by hand meanwhile, of any title."""
    is_ours = Q(league=night.league) if night.league.has_titles else Q(mode=night.mode)
    theirs = Participation.objects.filter(game=OuterRef("pk"), player__attendances__night=night)
    meanwhile = Game.objects.filter(
        is_ours,
        Exists(theirs),
        entered_meanwhile(),
        sort_time__range=(max(night.since, night.time - EARLY), min(night.ends_at, timezone.now())),
    )
    # Given an "or" of the two, PostgreSQL reads every game.
    ids = lobbies_of(night).order_by().values("game").union(meanwhile.order_by().values("pk"))
    is_wanted = without_index(is_ours & Q(status=Game.Status.CONFIRMED))
    return Game.objects.filter(is_wanted, pk__in=ids).order_by("sort_time", "id")


def recap(night: Night, rank_by: str = "") -> Recap:
    games = list(games_of(night))
    teams = stored_teams([game.pk for game in games])
    games = [game for game in games if game.pk in teams]
    for game in games:
        if game.mode_id == night.mode_id:
            game.mode = night.mode
    scope = _scope_of(night, games)

    sat_out = Counter(player for turn in turns_taken(night) if turn.has_game for player in turn.sat_out)
    came = [*sat_out, *(player for sides in teams.values() for side in sides for player in side.players)]
    tallies = {player: Tally() for player in came}
    courts = CourtPlan.objects.filter(night=night).select_related("cup").first()
    plan, left_out = _plan_to_rank_by(courts, night, games) if courts and not rank_by else (None, set[int]())
    counted = [game for game in games if game.pk not in left_out]
    for game in counted:
        rules = scope.rules[game.mode_id]
        if rules.counts(game.rated, game.is_forfeit):
            count_game(tallies, rules, game.pk, game.day, teams[game.pk])
    rules = nights_rules(scope.ranking, plan, tallies).ranked_by(ranking_named(scope.mode, rank_by))
    table, gains = as_table(replace(scope, season=None), rules, tallies), _gains(scope.mode, counted)
    rows = [replace(row, gain=gains.get(row.id), sat_out=sat_out[row.id], active=True) for row in table.rows]
    table = replace(table, rows=rows)
    winners = table.leaders if plan and night.is_over else []
    names = {row.id: row.name for row in rows}
    return Recap(night, games, teams, names, table, winners, courts.cup if courts else None, left_out)


def _plan_to_rank_by(plan: CourtPlan, night: Night, games: list[Game]) -> tuple[CourtPlan | None, set[int]]:
    """And the games that it leaves out: a cup has a winner of its own, beside that of the other games."""
    played = lobbies_of(night).filter(game__in=games).values_list("game", "tie", "total")
    of_cups = {game for game, tie, _ in played if tie}
    totals = [total for _, tie, total in played if not tie]
    if plan.way == CourtPlan.Way.CUP:
        if not totals:
            return None, set()
        plan.total = next(filter(None, totals), None)
    return plan, of_cups


def nights_rules(rules: Rules, plan: CourtPlan | None, tallies: Tallies) -> Rules:
    """A night is won on the night, and not by the ratings that people came with."""
    rules = replace(rules.without([RATING]), min_games=1)
    if plan is None:
        return rules
    most = max((tally.totals.played for tally in tallies.values()), default=0)
    return rules.per_game(most, by_score=bool(plan.total))


def _scope_of(night: Night, games: list[Game]) -> Scope:
    """Whose rules it goes by."""
    modes, day = {game.mode_id for game in games}, night.time.astimezone(night.league.zone).date()
    season = night.league.seasons.filter(starts_on__lte=day, ends_on__gte=day).first()
    if modes <= {night.mode_id}:
        return Scope(night.league, night.mode, season)
    return Scope(night.league, games[0].mode if len(modes) == 1 else None, season)


def _gains(mode: Mode | None, games: list[Game]) -> dict[int, float]:
    gains: dict[int, float] = defaultdict(float)
    for rated in RatedGame.objects.filter(game__in=games, ladder__mode=mode, ladder__is_official=True):
        for player, change in rated.changes.items():
            gains[player] += change.gain
    return gains
