"""Adding a score or scorers to a lobby's game, after its result was given."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict
from league.models import Game, Player
from league.queries.games import StoredTeam, as_result, lines_by_player, stored_teams
from league.queries.players import player_names
from league.services.changes import writing
from league.services.games import edit_game
from matchmaking.lobbies.checks import settled
from matchmaking.lobbies.counts import Counts, check_counted_by, news_in, overlaid, read_counts, stats_in
from matchmaking.lobbies.outcomes import Outcome
from matchmaking.lobbies.queries import reload
from matchmaking.models import Lobby, ReportRules

MOST_UNCONFIRMED = 999


def count_afterwards(lobby: Lobby, actor: Actor, stats: Counts, player: Player | None = None) -> None:
    """As an organizer, who may change any of them, or else as this player."""
    with writing(lobby.league):
        reload(lobby)
        if not lobby.game or lobby.game.is_voided:
            raise Conflict("This game's result was taken back meanwhile.", code="changed_meanwhile")
        stats = read_counts(lobby, stats, [seat.player_id for seat in lobby.game.participations.all()])
        if player:
            check_counted_by(lobby.mode, stats_in(stats))
            if not may_add(lobby, player, stats):
                raise settled()
        amend(lobby.game, actor, Outcome([], [], stats=stats))


def takes_additions(lobby: Lobby) -> bool:
    """From its players, for as long as they would have had to answer a report."""
    rules = getattr(lobby.mode, "report_rules", None) or ReportRules()
    if not (lobby.game and lobby.ended_at) or lobby.game.is_voided or lobby.game.is_forfeit:
        return False
    is_in_time = timezone.now() < lobby.ended_at + timedelta(minutes=rules.confirm_minutes)
    return is_in_time and rules.confirmed_by != ReportRules.Confirmer.ORGANIZER


def may_add(lobby: Lobby, player: Player, stats: Counts) -> bool:
    """Nobody confirms it, so a player may count only what nobody has counted for that team."""
    assert lobby.game_id
    teams = stored_teams([lobby.game_id])[lobby.game_id]
    if not (news := news_in(stats, lines_by_player(teams))):
        return True
    team_of = {each: team for team in teams for each in team.players}
    is_uncounted = all(
        each in team_of and not any(line.get(stat) for line in team_of[each].stats) for each, stat in news
    )
    return player.pk in team_of and is_uncounted and takes_additions(lobby) and _is_likely(teams, stats, news)


def _is_likely(teams: Sequence[StoredTeam], stats: Counts, news: Sequence[tuple[int, str]]) -> bool:
    """Anything else takes an organizer."""
    if not all(0 <= stats[player][stat] <= MOST_UNCONFIRMED for player, stat in news):
        return False
    return all(
        sum(stats.get(player, {}).get(stat, 0) for player in team.players) <= team.score
        for stat in {stat for _, stat in news if stat.lower() == "goals"}
        for team in teams
        if team.score is not None and not team.sets
    )


def amend(game: Game, actor: Actor, outcome: Outcome) -> None:
    """Give it the outcome's stats, and its result if it has one. Call it while `writing`."""
    teams: Sequence[StoredTeam] = stored_teams([game.pk])[game.pk]
    lines = overlaid(lines_by_player(teams), outcome.stats)
    teams = outcome.given_to(teams) if outcome.ranks else teams
    names = player_names(game.league, [player for team in teams for player in team.players])
    edit_game(game, actor, as_result(game, [team.with_lines(lines) for team in teams], names))
